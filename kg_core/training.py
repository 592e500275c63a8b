"""What training any of our models takes: a device, a loop that resumes, and a folder of weights."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from kg_core.cache import digest, replacing
from kg_core.errors import ModelError
from kg_core.progress import Progress, log, silent
from kg_core.weights import SETTINGS_FILE, WEIGHTS_FILE

Batch = TypeVar("Batch")
CHECKPOINT_SECONDS = 60


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def mixed_precision() -> torch.autocast:
    """bfloat16 where the hardware has it. Elsewhere it would be slower than float32."""
    device = best_device().type
    fast = torch.cuda.is_bf16_supported() if device == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device, torch.bfloat16, enabled=fast)


def trained_weights(model: nn.Module) -> dict[str, Tensor]:
    """What we learn: everything but the frozen encoder."""
    return {name: weight for name, weight in model.named_parameters() if weight.requires_grad}


def save_model(model: nn.Module, settings: Mapping[str, object], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / WEIGHTS_FILE) as scratch:
        save_file({name: weight.detach().half().cpu() for name, weight in trained_weights(model).items()}, scratch)
    with replacing(folder / SETTINGS_FILE) as scratch:
        scratch.write_text(json.dumps(settings, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def load_weights(model: nn.Module, folder: Path) -> None:
    try:
        weights = load_file(folder / WEIGHTS_FILE)
        model.load_state_dict({name: weights[name] for name in trained_weights(model)}, strict=False)
    except Exception as error:  # a damaged file, a missing tensor or a wrong shape
        raise ModelError(f"{folder}: the weights are damaged or do not fit the model. Train it again.") from error


def fit(
    model: nn.Module,
    epochs: Sequence[Sequence[Batch]],
    loss_of: Callable[[Batch], Tensor],
    folder: Path,
    *,
    run: object,
    learning_rate: float,
    after_epoch: Callable[[int], object] = lambda epoch: None,
    progress: Progress = silent,
) -> None:
    """Trains with AdamW, warm-up and linear decay, and resumes from `folder` if the same `run` was cut short there.

    `run` stands for the data and settings. `after_epoch` is the place to measure and to save.
    """
    weights = trained_weights(model)
    total = sum(map(len, epochs))
    optimizer = torch.optim.AdamW(weights.values(), learning_rate, weight_decay=0.01)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, done = folder / f"checkpoint-{digest(run, total)}.pt", 0
    if checkpoint.is_file():
        state = torch.load(checkpoint, weights_only=True, map_location="cpu")
        model.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        done = state["step"]
        log.info("Resuming at step %d of %d.", done, total)
    step, saved = 0, time.monotonic()
    for epoch, batches in enumerate(epochs, 1):
        model.train()
        for batch in batches:
            step += 1
            if step <= done:
                continue
            optimizer.param_groups[0]["lr"] = learning_rate * min(step / (0.05 * total), (total - step + 1) / total)
            optimizer.zero_grad()
            loss_of(batch).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(weights.values(), 1.0)
            optimizer.step()
            if time.monotonic() - saved >= CHECKPOINT_SECONDS:
                with replacing(checkpoint) as scratch:
                    torch.save({"weights": weights, "optimizer": optimizer.state_dict(), "step": step}, scratch)
                saved = time.monotonic()
            progress("Training", step, total)
        if step >= done:
            model.eval()
            after_epoch(epoch)
    checkpoint.unlink(missing_ok=True)
