"""The slide graph (KG-S): a parent comes before its child with weight 1, a sibling before the next with 0.2."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

import networkx as nx

from fusion.clues import Clue, ClueGraph, ClueName, add_clue
from kg_core.graph import PARENT_WEIGHT, SIBLING_WEIGHT, Mention
from kg_core.outline import Document
from kg_core.text import display_width, fold, has_han

_SHORT_LINE = 50  # columns


@dataclass
class _Node:
    """A line of a deck's tree: the concepts that it is about, and those that it names at all."""

    line: int
    subjects: list[str]
    named: set[str]
    children: list["_Node"] = field(default_factory=list)


def slide_graph(documents: Sequence[Document], mentions: Sequence[Mention]) -> ClueGraph:
    """The edges of all decks, each with its `weight` and `clues`. `documents` are in teaching order."""
    by_line: dict[tuple[int, int], list[Mention]] = defaultdict(list)
    spellings: dict[str, set[str]] = defaultdict(set)
    for mention in mentions:
        by_line[mention.document, mention.line].append(mention)
        text = documents[mention.document].lines[mention.line].text
        spellings[mention.concept].add(fold(text[mention.start : mention.end]))
    graph: ClueGraph = nx.DiGraph()
    taught: set[str] = set()
    for index, deck in enumerate(documents):
        if deck.role == "slides":
            for source, target, weight, line in _edges([], _deck_tree(deck, index, by_line, taught)):
                if weight == PARENT_WEIGHT and _is_head_of(spellings[target], spellings[source]):
                    continue
                name: ClueName = "slide_parent" if weight == PARENT_WEIGHT else "slide_sibling"
                add_clue(graph, source, target, Clue(name, index, line), weight)
    _settle_directions(graph)
    return graph


def _is_head_of(short: set[str], long: set[str]) -> bool:
    """Under "Binary trees", a line that says "tree" only uses the shorter word: it teaches no kind of binary tree."""
    return any(whole.endswith(head if has_han(head) else f" {head}") for head in short for whole in long - short)


def _deck_tree(
    deck: Document, index: int, by_line: Mapping[tuple[int, int], list[Mention]], taught: set[str]
) -> list[_Node]:
    """The deck as one tree: its title, its sections, its slides' titles, their lines. It adds to `taught`."""
    root = _Node(0, [], set())
    cover = section = root  # what a section, and what a slide's title, hangs under
    nodes: dict[int, _Node] = {}
    same_text: dict[tuple[int, str], _Node] = {}  # by parent, so that a repeated title or line counts once
    section_names = dict(deck.sections)
    for page, lines in groupby(enumerate(deck.lines), lambda entry: entry[1].page):
        if page in section_names:
            section = cover
        on_this_slide: set[str] = set()
        for at, line in (entry for entry in lines if entry[1].teaches):
            own = by_line.get((index, at), [])
            subjects = _subjects(line.text, own, taught if line.level else set())
            on_this_slide.update(subjects)
            above = deck.parents[at]
            parent = section if above is None else nodes[above]
            node = _Node(at, subjects, {mention.concept for mention in own})
            nodes[at] = same_text.setdefault((id(parent), line.text), node)
            if nodes[at] is node:
                parent.children.append(node)
            if line.level == 0 and len(nodes) == 1 and line.text == deck.title:
                cover = section = node
            elif line.level == 0 and page in section_names and line.text in section_names[page]:
                section = nodes[at]
        taught |= on_this_slide
    return root.children


def _subjects(text: str, named: Sequence[Mention], taught: set[str]) -> list[str]:
    """What a line is about: its subjects or, in a short line that has none, whatever is new in it.

    What an earlier slide taught is only being used, unless the line defines it or is little more than its name.
    """
    new = [mention for mention in named if mention.concept not in taught]
    about = [
        mention
        for mention in named
        if mention.role == "defined"
        or (mention.role == "subject" and (mention in new or 3 * (mention.end - mention.start) >= len(text)))
    ]
    if not about and display_width(text) <= _SHORT_LINE and all(mention.role == "use" for mention in named):
        about = new
    return list(dict.fromkeys(mention.concept for mention in about))


def _with_concepts(nodes: Sequence[_Node], parents: Sequence[str]) -> Iterator[_Node]:
    """A line with no concept of its own is left out, and its children move up."""
    for node in nodes:
        if any(subject not in parents for subject in node.subjects) or (len(parents) > 1 and node.subjects):
            yield node
        else:
            yield from _with_concepts(node.children, parents)


def _edges(parents: Sequence[str], nodes: Sequence[_Node]) -> Iterator[tuple[str, str, float, int]]:
    siblings: list[tuple[str, int, Sequence[str]]] = []
    for node in _with_concepts(nodes, parents):
        own_parents = [parent for parent in parents if parent in node.named] or parents
        subjects = [subject for subject in node.subjects if subject not in parents]
        yield from ((parent, child, PARENT_WEIGHT, node.line) for parent in own_parents for child in subjects)
        siblings += [(subject, node.line, own_parents) for subject in subjects]
        yield from _edges(subjects or own_parents, node.children)
    for (first, _, its_parents), (second, line, own_parents) in pairwise(siblings):
        if first != second and (not parents or set(its_parents) & set(own_parents)):
            yield first, second, SIBLING_WEIGHT, line


def _settle_directions(graph: ClueGraph) -> None:
    """Seen both ways, the higher weight wins, then the larger count, then the direction taught first."""

    def strength(source: str, target: str) -> tuple[float, int, int, int, str]:
        edge = graph.edges[source, target]
        first = min((clue.document, clue.line) for clue in edge["clues"])
        return edge["weight"], len(edge["clues"]), -first[0], -first[1], source

    graph.remove_edges_from(
        [(a, b) for a, b in graph.edges if graph.has_edge(b, a) and strength(a, b) < strength(b, a)]
    )
