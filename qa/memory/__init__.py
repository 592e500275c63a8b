"""DMN+: which sentences an answer rests on."""

from qa.memory.memory import Memory

__all__ = ["Memory"]
