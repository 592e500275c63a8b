"""How a body of text uses each concept: where it teaches it, and which others it calls on there."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from fusion.clues import Clue
from kg_core.graph import Concept, Mention, Term
from kg_core.matching import NameMatcher
from kg_core.outline import Document, Role
from kg_core.text import sentence_at

Place = tuple[int, int]
"""A document's index, and a line's index in it."""

_LEANS = 2  # a section leans on a concept that this many of its lines name
_CROWDED_LINE = 40  # more concepts than this in a line say nothing of any pair
_LIST_JOINT = re.compile(
    r"\s*(?:[（(][^)）]*[)）])?\s*(?:[,，、/]|和|与|及|以及|或者?|,?\s*(?:and|or|vs\.?)\s(?:the |an? )?)\s*"
)


@dataclass
class Usage:
    """One concept in the text. The mappings go by the other concept's id."""

    term: Term
    rank: int
    first_named: Place
    introduced: Place
    home: Place  # the heading of the section that introduces it
    start: float = 0.0  # the position of its introduction, from 0 to 1
    defines: int = 0  # how many other concepts' definitions or names use it
    centre: float = 0.0  # the mean position of its mentions, from 0 to 1
    lines: int = 0
    sections: int = 0
    weight: float = 0.0  # of its lines: those that teach it count for more
    together: Counter[str] = field(default_factory=Counter)  # lines shared
    leans_on: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))  # their weight
    listed_with: Counter[str] = field(default_factory=Counter)
    first_company: set[str] = field(default_factory=set)  # in the line that introduces it
    in_home: Counter[str] = field(default_factory=Counter)  # lines of its own sections that name the other
    in_best_definition: set[str] = field(default_factory=set)
    in_definitions: Counter[str] = field(default_factory=Counter)
    in_name: set[str] = field(default_factory=set)
    in_headings: dict[str, int] = field(default_factory=dict)  # how many headings up the other stands
    clues: defaultdict[str, dict[str, Clue]] = field(default_factory=lambda: defaultdict(dict))  # one of each kind

    def note(self, other: str, clue: Clue) -> None:
        self.clues[other].setdefault(clue.name, clue)


def measure_usage(
    documents: Sequence[Document],
    terms: Sequence[Term],
    concepts: Sequence[Concept],
    mentions: Sequence[Mention],
    role: Role,
) -> dict[str, Usage]:
    """The usage of each concept that the documents of `role` name. `terms` and `concepts` run in step."""
    own = (mention for mention in mentions if documents[mention.document].role == role)
    lines = _distinct_lines(documents, {at: list(group) for at, group in groupby(own, lambda m: (m.document, m.line))})
    sections: dict[Place, list[Place]] = defaultdict(list)
    section_of = _sections(documents, list(lines))
    places: dict[str, list[Place]] = defaultdict(list)
    for place, named in lines.items():
        sections[section_of[place]].append(place)
        for concept_id in dict.fromkeys(mention.concept for mention in named):
            places[concept_id].append(place)
    position = {place: index / len(lines) for index, place in enumerate(lines)}
    files = {document.file: index for index, document in enumerate(documents)}
    usages = {}
    for term, concept in zip(terms, concepts, strict=True):
        if concept.id not in places:
            continue
        where = places[concept.id]
        taught = [(files[at.file], at.line) for at in concept.taught_at if at.role == role]
        taught = [place for place in taught if place in lines] or where[:1]
        homes = list(dict.fromkeys(section_of[place] for place in taught))
        usage = usages[concept.id] = Usage(term, concept.rank, where[0], taught[0], homes[0])
        usage.start = position[taught[0]]
        usage.centre = sum(position[place] for place in where) / len(where)
        usage.lines, usage.sections = len(where), len({section_of[place] for place in where})
        for place in where:
            _read_line(usage, concept, documents[place[0]], lines[place], section_of[place] in homes)
        _read_home(usage, [lines[place] for home in homes for place in sections[home]])
        opening = next(
            (place for place in where if place >= taught[0] and documents[place[0]].lines[place[1]].kind == "text"),
            taught[0],
        )
        usage.first_company = {mention.concept for mention in lines[opening]}
        _read_headings(usage, concept.id, documents[taught[0][0]], lines)
    _read_names(usages, [concept for concept in concepts if concept.id in usages])
    for usage in usages.values():
        for other in {*usage.in_definitions, *usage.in_name}:
            usages[other].defines += 1
    return usages


def _distinct_lines(documents: Sequence[Document], lines: dict[Place, list[Mention]]) -> dict[Place, list[Mention]]:
    """Without the lines that an animation step repeats."""
    first: dict[tuple[int, str], Place] = {}
    for document, line in lines:
        first.setdefault((document, documents[document].lines[line].text), (document, line))
    return {place: lines[place] for place in first.values() if len(lines[place]) <= _CROWDED_LINE}


def _sections(documents: Sequence[Document], places: Sequence[Place]) -> dict[Place, Place]:
    """The section of each line. Slides with one title are one section, and a slide with none is its own."""
    first: dict[tuple[int, object], Place] = {}
    sections = {}
    for index, line in places:
        document = documents[index]
        heading = document.heading_of(line)
        key: object = heading
        if heading is None or document.role == "slides":
            key = ("page", document.lines[line].page) if heading is None else document.lines[heading].text
        sections[index, line] = first.setdefault((index, key), (index, line if heading is None else heading))
    return sections


def _read_line(usage: Usage, concept: Concept, document: Document, named: list[Mention], at_home: bool) -> None:
    own = [mention for mention in named if mention.concept == concept.id]
    others = {mention.concept: mention for mention in reversed(named) if mention.concept != concept.id}
    weight = 1 + 2 * at_home + 2 * any(mention.role != "use" for mention in own)
    usage.weight += weight
    for other, mention in others.items():
        usage.together[other] += 1
        usage.leans_on[other] += weight
        if at_home or other not in usage.clues:
            usage.note(
                other, Clue("explanation" if at_home else "leaning", mention.document, mention.line, mention.start)
            )
    text = document.lines[named[0].line].text
    for left, right in pairwise(named):
        if concept.id in (left.concept, right.concept) and _LIST_JOINT.fullmatch(text, left.end, right.start):
            usage.listed_with[right.concept if left.concept == concept.id else left.concept] += 1
    for defined in (mention for mention in own if mention.role == "defined"):
        start, end = sentence_at(text, defined.start)
        is_best = concept.definition is not None and text[start:end] in concept.definition
        for mention in (m for m in named if start <= m.start < end and m.concept != concept.id):
            usage.in_definitions[mention.concept] += 1
            usage.note(mention.concept, Clue("definition", mention.document, mention.line, mention.start))
            if is_best:
                usage.in_best_definition.add(mention.concept)


def _read_home(usage: Usage, lines: Sequence[list[Mention]]) -> None:
    for named in lines:
        for other, mention in {mention.concept: mention for mention in reversed(named)}.items():
            usage.in_home[other] += 1
            if usage.in_home[other] == _LEANS and other != usage.term.id:
                usage.note(other, Clue("explanation", mention.document, mention.line, mention.start))


def _read_headings(usage: Usage, concept_id: str, document: Document, lines: dict[Place, list[Mention]]) -> None:
    """The concepts in the headings over the place that introduces this one."""
    index, line = usage.introduced
    heading, depth = document.heading_of(line), 0
    while heading is not None:
        named = [mention.concept for mention in lines.get((index, heading), ())]
        if concept_id not in named:
            depth += bool(named)
            # Under "Stacks and queues", a concept belongs to the one that its own section names.
            for other in named if len(named) == 1 else [other for other in named if usage.in_home[other]]:
                usage.in_headings.setdefault(other, depth)
                usage.note(other, Clue("heading", index, heading))
        heading = document.parents[heading]


def _read_names(usages: dict[str, Usage], concepts: Sequence[Concept]) -> None:
    """Names that contain names: 树 is in 二叉树."""
    matcher = NameMatcher([concept.names for concept in concepts])
    last_characters = {concept.name: index for index, concept in enumerate(concepts) if len(concept.name) == 1}
    for concept in concepts:
        usage = usages[concept.id]
        inside = [index for name in concept.names[:3] for index, _, _ in matcher.find(name, nested=True)]
        if not concept.name.isascii() and concept.name[-1] in last_characters:  # the head of a Chinese compound
            inside.append(last_characters[concept.name[-1]])
        for other in (concepts[index].id for index in inside if concepts[index] is not concept):
            usage.in_name.add(other)
            usage.note(other, Clue("name", *usage.introduced))
