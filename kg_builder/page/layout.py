"""Lays a small acyclic graph out in rows, prerequisites above, after Sugiyama. Units are CSS pixels."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from kg_core.text import display_width

NODE_HEIGHT = 30
_MARGIN = 10
_GAP = 12
_PADDING = 24
_LONGEST_LABEL = 220
_SWEEPS = 3
_ROW_SHARE = 0.9  # the rest of a row is for the links that pass through it
Pair = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    label: str
    x: int  # of its centre
    y: int
    width: int


@dataclass(frozen=True, slots=True)
class Link:
    source: str
    target: str
    via: tuple[tuple[int, int], ...]  # where it crosses the rows between its ends


@dataclass(frozen=True, slots=True)
class Drawing:
    width: int
    height: int
    nodes: tuple[Node, ...]
    links: tuple[Link, ...]


@dataclass(eq=False, slots=True)
class _Slot:
    """A place in a row, for a node or for a link that passes."""

    row: int
    width: int = 0
    x: float = 0
    above: list["_Slot"] = field(default_factory=list)
    below: list["_Slot"] = field(default_factory=list)


def lay_out(names: Mapping[str, str], pairs: Sequence[Pair], width: int, row_height: int) -> Drawing:
    """`names` gives each node's name by id, prerequisites first. Only links that pass can widen a row past `width`."""
    labels = {node: _shortened(name) for node, name in names.items()}
    widths = {node: max(round(_text_width(label)) + _PADDING, 44) for node, label in labels.items()}
    slots = {node: _Slot(row, widths[node]) for node, row in _assign_rows(widths, pairs, width).items()}
    rows: list[list[_Slot]] = [[] for _ in range(max((slot.row + 1 for slot in slots.values()), default=0))]
    for slot in slots.values():
        rows[slot.row].append(slot)
    trunks: defaultdict[str, list[_Slot]] = defaultdict(list)
    passing = {pair: _thread(slots[pair[0]], slots[pair[1]], trunks[pair[0]], rows) for pair in pairs}
    _arrange(rows, width - 2 * _MARGIN)
    heights, y = [], _MARGIN + NODE_HEIGHT // 2
    for row in rows:
        heights.append(y)
        y += row_height if any(slot.below for slot in row) else NODE_HEIGHT + _GAP
    everything = [slot for row in rows for slot in row]
    left = min((slot.x - slot.width / 2 for slot in everything), default=0) - _MARGIN
    right = max((slot.x + slot.width / 2 for slot in everything), default=0) + _MARGIN

    def centre(slot: _Slot) -> tuple[int, int]:
        return round(slot.x - left), heights[slot.row]

    return Drawing(
        round(right - left),
        max(heights, default=0) + NODE_HEIGHT // 2 + _MARGIN,
        tuple(Node(node, labels[node], *centre(slots[node]), widths[node]) for node in names),
        tuple(Link(*pair, tuple(map(centre, via))) for pair, via in passing.items()),
    )


def _text_width(text: str) -> float:
    """An estimate for 14-pixel type, since each computer has its own fonts."""
    return sum(
        14 if display_width(char) > 1 else 4.5 if char in " iljtfrI.,-'()" else 12 if char in "mwMW" else 8.2
        for char in text
    ) + 1.5 * sum(map(str.isupper, text))


def _shortened(name: str) -> str:
    label = name[:60]
    while _text_width(label) > _LONGEST_LABEL:
        label = label[:-1]
    return name if label == name else label.rstrip() + "…"


def _assign_rows(widths: Mapping[str, int], pairs: Sequence[Pair], width: int) -> dict[str, int]:
    """Each node in the first row under its prerequisites that has room. Nodes with no link come last."""
    before, after = defaultdict(list), defaultdict(list)
    for source, target in pairs:
        before[target].append(source)
        after[source].append(target)
    rows: dict[str, int] = {}
    used: defaultdict[int, int] = defaultdict(int)

    def fits(node: str, row: int) -> bool:
        return not used[row] or used[row] + widths[node] <= _ROW_SHARE * (width - 2 * _MARGIN)

    def put(node: str, row: int) -> None:
        while not fits(node, row):
            row += 1
        rows[node] = row
        used[row] += widths[node] + _GAP

    linked = [node for node in widths if before[node] or after[node]]
    for node in linked:
        put(node, max((rows[source] + 1 for source in before[node]), default=0))
    for node in reversed(linked):  # moving down shortens more links than it lengthens
        if len(after[node]) > len(before[node]):
            lower = range(min(rows[target] for target in after[node]) - 1, rows[node], -1)
            if (row := next((row for row in lower if fits(node, row)), None)) is not None:
                used[rows[node]] -= widths[node] + _GAP
                put(node, row)
    last = max(rows.values(), default=-1)
    for node in [node for node in widths if node not in rows]:
        put(node, last + 1)
    in_use = {row: index for index, row in enumerate(sorted(set(rows.values())))}
    return {node: in_use[row] for node, row in rows.items()}


def _thread(source: _Slot, target: _Slot, trunk: list[_Slot], rows: list[list[_Slot]]) -> list[_Slot]:
    """Joins two slots, through one in each row between them. All links from `source` share its `trunk`."""
    for row in range(source.row + 1 + len(trunk), target.row):
        trunk.append(_Slot(row))
        rows[row].append(trunk[-1])
    via = trunk[: target.row - source.row - 1]
    for upper, lower in pairwise([source, *via, target]):
        if lower not in upper.below:
            upper.below.append(lower)
            lower.above.append(upper)
    return via


def _arrange(rows: list[list[_Slot]], width: int) -> None:
    """Sweeps down and up, drawing each slot towards its neighbours, which untangles and straightens the links."""
    for row in rows:
        _place(row, dict.fromkeys(row, 0.0), width)
    for _ in range(_SWEEPS):
        for row in reversed(rows):
            _place(row, {slot: _middle(slot.below or slot.above or [slot]) for slot in row}, width)
        for row in rows:
            _place(row, {slot: _middle(slot.above or slot.below or [slot]) for slot in row}, width)
    for row in [*reversed(rows), *rows]:
        _place(row, {slot: _middle(slot.above + slot.below or [slot]) for slot in row}, width)


def _middle(slots: list[_Slot]) -> float:
    return sum(slot.x for slot in slots) / len(slots)


def _place(row: list[_Slot], wanted: Mapping[_Slot, float], width: int) -> None:
    """Puts each slot as near to where it wants to be as it can without overlap, by pooling adjacent violators."""
    row.sort(key=wanted.__getitem__)
    gap = min(max((width - sum(slot.width for slot in row)) / (2 * len(row)), _GAP), 3 * _GAP)
    offsets, packed = [], 0.0
    pools: list[tuple[float, int]] = []  # of slots that touch: the sum of their wanted shifts, and their count
    for slot in row:
        offsets.append(packed + slot.width / 2)
        packed += slot.width + gap
        total, count = wanted[slot] - offsets[-1], 1
        while pools and pools[-1][0] / pools[-1][1] > total / count:
            total, count = total + pools[-1][0], count + pools.pop()[1]
        pools.append((total, count))
    span = packed - gap
    half = max(width, span) / 2
    shifts = (min(max(total / count, -half), half - span) for total, count in pools for _ in range(count))
    for slot, offset, shift in zip(row, offsets, shifts, strict=True):
        slot.x = offset + shift
