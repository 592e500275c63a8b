"""What can be a concept's name, and which of its spellings to show."""

import re
from collections import Counter
from functools import lru_cache

from kg_core.text import HAN, fold, has_han, name_key, singular

# The furniture of any course. None of these is a concept, whatever the subject.
_FURNITURE = frozenset(
    map(
        name_key,
        re.split(
            r"\s*[,\n]\s*",
            """example, exercise, summary, introduction, overview, outline, agenda, conclusion, review, recap, chapter
            section, figure, table, slide, page, lecture, lesson, homework, advantage, question, answer, note
            problem, solution, step, result, objective, learning objective, glossary, reference, appendix, definition
            application, terminology, concept, topic, thing, way, idea, part, detail, case, approach, technique, tip
            示例, 例子, 例题, 实例, 举例, 练习, 习题, 作业题, 小结, 总结, 本章小结, 简介, 概述, 引言, 绪论, 目录, 内容
            问题, 答案, 步骤, 结果, 目标, 概念, 基本概念, 定义, 性质, 特点, 应用, 思考, 注意, 说明, 参考文献, 公式
            定理, 证明, 推论, 引理, 原理, 优点, 缺点, 作用, 使用, 实现, 介绍, 技术, 方式, 情况, 部分, 形式, 过程
            和, 与, 或, 及, 可""",
        ),
    )
)
_OPEN_ENDED = re.compile(
    r"^(?:the|an?|of|and|or|to|this|that|these|your|our|its|each|other|some)\s|\s(?:the|an?|of|and|or|to|for|with|is)$"
    r"|^[的了地是]|^[和与或及在这该](?=...)|[的了与及是可]$(?<!许可)(?<!认可)"
)
_SYMBOL = re.compile(r"[a-zα-ω]\d*|[a-zα-ω]_\w{1,3}|[a-z]{0,2}[α-ω]\w{0,2}|[\W\d_]+|\d\w{0,3}")
_STRAY_SIGN = re.compile(r"""[,;:!?，。；：、！？=<>{}\[\]|\\"“”$%^~@\ue000-\uf8ff]|\.\s|\s[+*/]\s""")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b(?!['’]s|\.\w)")
_SPACE_BY_HAN = re.compile(rf"(?<=[{HAN}])\s+|\s+(?=[{HAN}])")


@lru_cache(maxsize=1 << 14)
def tidy_name(text: str) -> str:
    name = _SPACE_BY_HAN.sub("", " ".join(text.split())).strip(""" .,:;，。：；、"“”‘’'-–—""")
    return re.sub(r"(?:\(\)|['’]s)$", "", name)


@lru_cache(maxsize=1 << 14)
def is_plausible_name(name: str) -> bool:
    """False for course furniture, symbols and broken fragments."""
    folded = fold(name)
    return bool(
        name
        and len(name) <= (24 if has_han(name) else 60)
        and name.count(" ") < 6
        and folded.count("(") == folded.count(")")
        and not _SYMBOL.fullmatch(folded)
        and not _STRAY_SIGN.search(name)
        and not (_OPEN_ENDED.search(folded) and not name.split()[0].isupper())  # "OR gate" is whole
        and name_key(name) not in _FURNITURE
    )


def shown_spellings(in_prose: Counter[str], titled: Counter[str], words: Counter[str]) -> list[str]:
    """A candidate's spellings that differ in more than case or number. The first is how running text would write it.

    `words` counts the course's words in mid-sentence.
    """
    spellings: dict[str, str] = {}
    for name, _ in (*in_prose.most_common(), *titled.most_common()):
        spelling = name if has_han(name) else _in_dictionary_form(name, words)
        spellings.setdefault(" ".join(map(name_key, re.split("[ -]", spelling))), spelling)
    return list(spellings.values())


def _in_dictionary_form(name: str, words: Counter[str]) -> str:
    """Without a heading's capitals and without a plural, as far as the course shows that it can do without."""
    capitalised = _CAPITALISED.findall(name)
    lower = [words[word.lower()] + words[singular(word.lower())] for word in capitalised]
    is_proper = bool(lower) and name.startswith(capitalised[0]) and words[capitalised[0]] > 3 * lower[0] + 2  # Python
    if all(lower) and not is_proper:
        name = _CAPITALISED.sub(lambda word: word[0].lower(), name)
    last = re.search(r"\b[a-z]+$", name)
    if last and " of " not in name and words[singular(last[0])]:
        return name[: last.start()] + singular(last[0])
    return re.sub(r"(?<=[A-Z]{2})s$", "", name)
