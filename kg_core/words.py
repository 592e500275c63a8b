"""Chinese word boundaries."""

from functools import lru_cache


@lru_cache(maxsize=1 << 15)
def chinese_words(text: str) -> tuple[tuple[str, str], ...]:
    """`text` cut into words, each with its part of speech in jieba's tags. Joined, the words are `text`."""
    import rjieba

    return tuple(rjieba.tag(text))


@lru_cache(maxsize=1 << 15)
def is_dictionary_word(word: str) -> bool:
    """Whether the segmenter knows `word`, rather than guessing that its characters belong together."""
    import rjieba

    return len(rjieba.cut(word, False)) == 1
