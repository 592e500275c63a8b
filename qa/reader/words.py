"""Text cut into sentences, words and the words' smaller units: characters, or Tibetan syllables."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator

from kg_core.text import HAN, fold, sentence_spans

Span = tuple[int, int]
TSHEG = "་"
LONGEST_RUN = 4
_LETTER = "\u0f40-\u0fbc"
_SYLLABLES = rf"[{_LETTER}]+(?:{TSHEG}[{_LETTER}]+)*"
_WORD = re.compile(
    rf"""(?P<chinese>[{HAN}]+) | (?P<tibetan>{_SYLLABLES})
       | \d+(?:[.,]\d+)+ | (?:[^\W{HAN}{_LETTER}]|[\u0300-\u036f])+(?:\+\+|\#)? | [^\s{TSHEG}]""",
    re.VERBOSE,
)


def sentences_of(text: str) -> list[Span]:
    """A line break ends a sentence too, since bullets and headings have no full stop."""
    lines = re.finditer(r".+", text)
    return [(line.start() + start, line.start() + end) for line in lines for start, end in sentence_spans(line[0])]


def words_of(text: str, lexicon: Container[str] = ()) -> list[Span]:
    """Each word and each mark of punctuation. Tibetan syllables join into the longest word in `lexicon`."""
    spans = []
    for match in _WORD.finditer(fold(text)):
        at = match.start()
        if match["chinese"]:
            import rjieba

            words, gap = rjieba.cut(match[0], False), 0  # guessing at unknown words glues names to their neighbours
        elif match["tibetan"]:
            words, gap = list(_longest_matches(match[0].split(TSHEG), lexicon)), 1
        else:
            words, gap = [match[0]], 0
        for word in words:
            spans.append((at, at + len(word)))
            at += len(word) + gap
    return spans


def _longest_matches(syllables: list[str], lexicon: Container[str]) -> Iterator[str]:
    at = 0
    while at < len(syllables):
        runs = (TSHEG.join(syllables[at : at + size]) for size in range(LONGEST_RUN, 1, -1))
        word = next((run for run in runs if run in lexicon), syllables[at])
        yield word
        at += word.count(TSHEG) + 1


def units_of(word: str) -> list[str]:
    return word.split(TSHEG) if re.match(f"[{_LETTER}]", word) else list(word)


def frequent_runs(texts: Iterable[str], at_least: int = 5, cohesion: float = 0.1) -> list[str]:
    """Runs of Tibetan syllables to treat as words: frequent, and at every joint a fair share of both sides' uses."""
    counts: Counter[tuple[str, ...]] = Counter()
    for text in texts:
        for phrase in re.findall(_SYLLABLES, fold(text)):
            syllables = tuple(phrase.split(TSHEG))
            for size in range(1, LONGEST_RUN + 1):
                counts.update(syllables[at : at + size] for at in range(len(syllables) - size + 1))

    def holds_together(run: tuple[str, ...]) -> bool:
        return all(counts[run] ** 2 >= cohesion**2 * counts[run[:at]] * counts[run[at:]] for at in range(1, len(run)))

    return sorted(
        TSHEG.join(run) for run, n in counts.items() if len(run) > 1 and n >= at_least and holds_together(run)
    )
