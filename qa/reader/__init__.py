"""Ti-Reader: which passage answers a question, and in which words."""

from qa.reader.reader import Reader
from qa.reader.reading import Reading, Sentence, Skim

__all__ = ["Reader", "Reading", "Sentence", "Skim"]
