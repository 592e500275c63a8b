"""What can be a concept's name, and which of its spellings to show."""

import re
from collections import Counter

from kg_core.text import HAN, fold, has_han, name_key, singular

# The furniture of any course. None of these is a concept, whatever the subject.
_FURNITURE = frozenset(
    map(
        name_key,
        re.split(
            r"\s*[,\n]\s*",
            """example, exercise, summary, introduction, overview, outline, agenda, conclusion, review, recap, chapter
            section, figure, table, slide, page, lecture, lesson, homework, assignment question, question, answer, note
            problem, solution, step, result, objective, learning objective, glossary, reference, appendix, definition
            application, property of, concept, topic, thing, way, idea, part, detail, case, approach, technique, tip
            示例, 例子, 例题, 实例, 举例, 练习, 习题, 作业题, 小结, 总结, 本章小结, 简介, 概述, 引言, 绪论, 目录, 内容
            问题, 答案, 步骤, 结果, 目标, 概念, 基本概念, 定义, 性质, 特点, 应用, 思考, 注意, 说明, 参考文献, 公式
            定理, 证明, 推论, 引理, 原理, 优点, 缺点, 作用, 使用, 实现, 介绍, 技术, 方式, 情况, 部分, 形式, 过程""",
        ),
    )
)
_OPEN_ENDED = re.compile(
    r"^(?:the|an?|of|and|or|to|this|that|these|your|our|its|each|other|some)\s|\s(?:the|an?|of|and|or|to|for|with|is)$"
    r"|^[的了地是]|^[和与或及在这该](?=...)|[的了与及是]$"
)
_SYMBOL = re.compile(r"[a-zα-ω]\d*|[a-zα-ω]_\w{1,3}|[a-z]{0,2}[α-ω]\w{0,2}|[\W\d_]+|\d\w{0,3}")
_STRAY_SIGN = re.compile(r"""[,;:!?，。；：、！？=<>{}\[\]|\\"“”$%^~@\ue000-\uf8ff]|\.\s|\s[+*/]\s""")
_SPACE_BY_HAN = re.compile(rf"(?<=[{HAN}])\s+|\s+(?=[{HAN}])")


def tidy_name(text: str) -> str:
    name = _SPACE_BY_HAN.sub("", " ".join(text.split())).strip(""" .,:;，。：；、"“”‘’'-–—""")
    return name.removesuffix("()")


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


def shown_spelling(in_prose: Counter[str], titled: Counter[str]) -> str:
    """The spelling that running text prefers, in the singular if the course ever writes it so."""
    spellings = [*sorted(in_prose, key=lambda name: -in_prose[name]), *sorted(titled, key=lambda name: -titled[name])]
    if not in_prose:
        spellings.sort(key=lambda name: sum(map(str.isupper, name)) if name != name.lower() else 0)
    name = spellings[0]
    singulars = [other for other in spellings if not _is_plural(other)]
    if _is_plural(name) and singulars:
        stem = singulars[0]
        return stem.lower() if name.islower() else stem
    return name


def _is_plural(name: str) -> bool:
    word = name.split()[-1].split("-")[-1].lower()
    return singular(word) != word
