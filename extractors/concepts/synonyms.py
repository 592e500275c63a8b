"""Decides which candidates are one concept. A wrong merge is worse than a duplicate, so doubt keeps them apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from extractors.concepts.aliases import Declaration, abbreviates, initials, is_abbreviation
from extractors.concepts.candidates import Candidate
from extractors.concepts.names import is_plausible_name, tidy_name
from kg_core.text import HAN, fold, has_han, name_key

# Endings that add nothing to a name that is already specific: 梯度下降法, "greedy search algorithm", Sigmoid函数.
_EMPTY_ENDING = re.compile(
    rf"(.{{4,}}?)(?:算法|方法|法|问题|机制|现象|技术)|([a-z][^{HAN}]+)(?:函数|类|模块|算法|方法|语句|关键字|协议|对象|模型|网络|循环)"
    r"|(\S+[ -].+) (?:algorithm|method|problem|technique|approach)"
)
_LOPSIDED, _COMMON = 6, 30


def group_names(
    candidates: Mapping[str, Candidate], declarations: Sequence[Declaration], given: Sequence[Sequence[str]]
) -> list[list[str]]:
    """Each concept's names. The `given` concepts come first, and never merge."""
    shown = {key: candidate.names[0] for key, candidate in candidates.items()}
    count = defaultdict(float, {key: candidate.tagged for key, candidate in candidates.items()})
    groups: list[list[str]] = [list(names) for names in given]
    group_of = {name_key(name): index for index, names in reversed(list(enumerate(given))) for name in names}
    for key, candidate in candidates.items():
        if key not in group_of:
            group_of[key] = len(groups)
            groups.append(list(candidate.names))

    def merge(name: str, alias: str) -> None:
        if name_key(alias) not in group_of:
            group_of[name_key(alias)] = len(groups)
            groups.append([alias])
        kept, gone = sorted((group_of[name_key(name)], group_of[name_key(alias)]))
        if gone >= len(given) and kept != gone and not _spelled_out_differently(groups[kept], groups[gone]):
            group_of.update(dict.fromkeys(map(name_key, groups[gone]), kept))
            groups[kept] += groups[gone]
            groups[gone] = []

    declared = list(_undisputed(declarations, count))
    explained = {name_key(alias) for _, alias in declared}
    for name, alias in [*declared, *_evident(shown, count, explained), *_clipped(shown, count)]:
        if name_key(name) in group_of:
            merge(name, alias)
    return [names for names in groups if names]


def _undisputed(declarations: Sequence[Declaration], count: Mapping[str, float]) -> Iterator[tuple[str, str]]:
    """An alias that several names claim goes to the one that claims it most, as RNN may stand for two networks.

    A name keeps one English name and its variants: the rest belong to longer terms that the tagger cut short.
    """
    claims: dict[str, Counter[str]] = defaultdict(Counter)
    spelled: dict[str, str] = {}
    for declaration in declarations:
        name, alias = tidy_name(declaration.name), tidy_name(declaration.alias)
        if is_plausible_name(name) and is_plausible_name(alias):
            claims[name_key(alias)][name] += 1
            spelled.setdefault(name_key(alias), alias)
    english: dict[str, str] = {}
    # Full names before abbreviations, and the most claimed first.
    for key in sorted(claims, key=lambda key: (is_abbreviation(spelled[key]), -claims[key].total())):
        alias, names = spelled[key], claims[key]
        best, *others = sorted(names, key=lambda name: (-names[name], -count[name_key(name)]))
        if has_han(best) and not has_han(alias):
            if is_abbreviation(alias):
                if best in english and not abbreviates(alias, english[best]):
                    continue
            elif name_key(english.setdefault(best, alias))[:4] != key[:4]:
                continue
        yield best, alias
        if " " in alias:  # two translations of one English phrase, unless one is a piece of the other
            yield from ((best, other) for other in others if other not in best and best not in other)


def _evident(shown: Mapping[str, str], count: Mapping[str, float], explained: set[str]) -> Iterator[tuple[str, str]]:
    """Pairs that need no declaring: a name and its initials, or a name and itself with an empty ending."""
    spelled_out: dict[str, list[str]] = defaultdict(list)
    lengthened: dict[str, list[str]] = defaultdict(list)
    for name in shown.values():
        for short in () if has_han(name) else initials(name):
            spelled_out[short].append(name)
        if ending := _EMPTY_ENDING.fullmatch(fold(name)):
            lengthened[name_key(ending[ending.lastindex or 0])].append(name)
    for key, name in shown.items():
        full = [other for other in spelled_out.get(key, ()) if name not in other]
        if len(name) > 2 and name.isupper() and key not in explained and len(full) == 1:
            yield full[0], name
        longer = lengthened.get(key, [])
        # http模块 and http协议 differ, so "http" is neither; and Node.js is far more than a Node.js模块.
        is_the_only = len(longer) == 1 and count[key] <= _LOPSIDED * count[name_key(longer[0])]
        for other in longer:
            if has_han(name) or " " in name or is_the_only or other.endswith(("函数", "类", "网络", "模型", "算法")):
                yield name, other


def _clipped(shown: Mapping[str, str], count: Mapping[str, float]) -> Iterator[tuple[str, str]]:
    """A course shortens its commonest term inside longer ones: 前馈神经网络 is 前馈网络."""
    for key, name in shown.items():
        common = key[-4:]
        if len(key) >= 6 and has_han(common[0]) and count[common] >= _COMMON and key[:-4] + key[-2:] in shown:
            yield name, shown[key[:-4] + key[-2:]]


def _spelled_out_differently(first: Sequence[str], second: Sequence[str]) -> bool:
    """Two Chinese names that each have an English name of their own are two concepts."""
    if not all(any(map(has_han, names)) for names in (first, second)):
        return False
    ours, theirs = (
        {name_key(name) for name in names if not has_han(name) and not is_abbreviation(name)}
        for names in (first, second)
    )
    return bool(ours and theirs) and not any(a in b or b in a for a in ours for b in theirs)
