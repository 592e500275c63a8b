"""DMN+ on the bAbI tasks, with the paper's set-up and no supporting-fact labels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from kg_core.batches import padded
from kg_core.cache import digest, replacing
from kg_core.errors import InputError, ModelError
from kg_core.progress import Progress, log, silent
from kg_core.training import best_device, load_weights, save_model
from kg_core.weights import read_settings
from qa.memory.network import BabiMemory
from qa.memory.settings import MemorySettings
from qa.reader.datasets import expecting, read_data

BATCH = 128
PATIENCE = 20
SOLVED = 0.005  # a validation loss past which more epochs buy nothing
Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Story:
    facts: tuple[Words, ...]
    question: Words
    answer: str  # a list, such as "milk,apple", is one answer


def read_stories(path: Path) -> list[Story]:
    stories: list[Story] = []
    facts: list[Words] = []
    with expecting(path, "a bAbI task"):
        for line in filter(str.strip, read_data(path).splitlines()):
            number, text = line.split(" ", 1)
            if int(number) == 1:
                facts = []
            sentence, *answer = text.split("\t")
            if not (words := tuple(re.findall(r"\w+", sentence.lower()))) or (answer and not facts):
                raise ValueError(f'"{line}" has no words, or no story before it')
            if answer:
                stories.append(Story(tuple(facts), words, answer[0].strip()))
            else:
                facts.append(words)
    if not stories:
        raise InputError(path, "holds no questions. Name a bAbI task's file.")
    return stories


def train(
    stories: Sequence[Story],
    folder: Path,
    *,
    epochs: int,
    most_facts: int,
    l2: float,
    seed: int = 0,
    progress: Progress = silent,
) -> None:
    """Keeps the weights with the least loss on the last tenth of the stories. The same call resumes a cut run."""
    if len(stories) < 10:
        raise ModelError(f"{len(stories)} questions are too few to keep a tenth for validation. Give 10 or more.")
    torch.manual_seed(seed)
    words = sorted({word for story in stories for sentence in (*story.facts, story.question) for word in sentence})
    settings = MemorySettings(words=words, answers=sorted({story.answer for story in stories}), most_facts=most_facts)
    network, cut = BabiMemory(settings).to(best_device()), len(stories) * 9 // 10
    groups = [
        {
            "params": [weight for name, weight in network.named_parameters() if ("bias" in name) == bias],
            "weight_decay": decay,
        }
        for bias, decay in ((False, l2), (True, 0))
    ]
    optimizer = torch.optim.Adam(groups, 1e-3, fused=True)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / f"checkpoint-{digest(stories, most_facts, l2, seed)}.pt"
    losses: list[float] = []
    if checkpoint.is_file():
        weights, moments, losses = torch.load(checkpoint, weights_only=True, map_location="cpu")
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)
        log.info("Resuming after epoch %d.", len(losses))
    while len(losses) < epochs and not _finished(losses):
        network.train()
        for batch in _batches(stories[:cut], Random(seed * epochs + len(losses))):
            optimizer.zero_grad()
            (_loss(network, settings, batch) / BATCH).backward()  # type: ignore[no-untyped-call]
            optimizer.step()
        network.eval()
        with torch.no_grad():
            total = sum(_loss(network, settings, batch).item() for batch in _batches(stories[cut:], Random(0)))
        losses.append(total / (len(stories) - cut))
        if losses[-1] == min(losses):
            save_model(network, asdict(settings), folder)
        with replacing(checkpoint) as scratch:
            torch.save((network.state_dict(), optimizer.state_dict(), losses), scratch)
        log.debug("Epoch %d: validation loss %.4f.", len(losses), losses[-1])
        progress("Training", len(losses), epochs)
    log.info("Stopped after %d epochs. The least validation loss was %.4f.", len(losses), min(losses))
    checkpoint.unlink()


def predict(folder: Path, stories: Sequence[Story]) -> list[str]:
    settings = read_settings(folder, MemorySettings)
    if not settings.words:
        raise ModelError(f"{folder}: this memory was not trained on bAbI. Train one on the task, and name it.")
    network = BabiMemory(settings).to(best_device()).eval()
    load_weights(network, folder)
    with torch.no_grad():
        logits = [network(*_inputs(settings, stories[at : at + BATCH])) for at in range(0, len(stories), BATCH)]
    return [settings.answers[best] for best in torch.cat(logits).argmax(1).tolist()]


def _finished(losses: list[float]) -> bool:
    return bool(losses) and (min(losses) < SOLVED or len(losses) - losses.index(min(losses)) > PATIENCE)


def _batches(stories: Sequence[Story], random: Random) -> Iterator[Sequence[Story]]:
    """Stories of about one length go together, which spares most of the padding."""
    ordered = sorted(stories, key=lambda story: len(story.facts) * random.uniform(0.8, 1.2))
    starts = range(0, len(ordered), BATCH)
    return (ordered[at : at + BATCH] for at in random.sample(starts, len(starts)))


def _loss(network: BabiMemory, settings: MemorySettings, batch: Sequence[Story]) -> Tensor:
    answers = torch.tensor([settings.answers.index(story.answer) for story in batch], device=best_device())
    return torch.nn.functional.cross_entropy(network(*_inputs(settings, batch)), answers, reduction="sum")


def _inputs(settings: MemorySettings, batch: Sequence[Story]) -> list[Tensor]:
    """Words that training never saw are left out."""
    ids = {word: at for at, word in enumerate(settings.words, 1)}
    distinct: dict[Words, int] = {(): 0}
    stories = [[distinct.setdefault(fact, len(distinct)) for fact in s.facts[-settings.most_facts :]] for s in batch]
    questions, sentences = (
        [[ids[word] for word in words if word in ids] or [0] for words in texts]
        for texts in ([story.question for story in batch], distinct)
    )
    return [torch.as_tensor(padded(rows)[0], device=best_device()) for rows in (questions, sentences, stories)]
