"""The steps of Sugiyama's method: which row each node stands in, and where along it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf

GAP = 12
_SWEEPS = 3
_ROW_SHARE = 0.95  # the rest of a row is for the links that pass through it
Pair = tuple[str, str]


@dataclass(eq=False, slots=True)
class Slot:
    """A place in a row, for a node or for a link that passes."""

    row: int
    width: int = 0
    x: float = 0
    above: list["Slot"] = field(default_factory=list)
    below: list["Slot"] = field(default_factory=list)


def assign_rows(widths: Mapping[str, int], pairs: Sequence[Pair], room: float) -> dict[str, int]:
    """Each node in the first row under its prerequisites that has room. `widths` lists prerequisites first."""
    before, after = defaultdict(list), defaultdict(list)
    for source, target in pairs:
        before[target].append(source)
        after[source].append(target)
    rows: dict[str, int] = {}
    used: defaultdict[int, int] = defaultdict(int)

    def fits(node: str, row: int) -> bool:
        return not used[row] or used[row] + widths[node] <= _ROW_SHARE * room

    def put(node: str, row: int) -> None:
        while not fits(node, row):
            row += 1
        rows[node] = row
        used[row] += widths[node] + GAP

    for node in widths:
        put(node, max((rows[source] + 1 for source in before[node]), default=0))
    for node in reversed(list(widths)):  # moving down shortens more links than it lengthens
        if len(after[node]) > len(before[node]):
            lower = range(min(rows[target] for target in after[node]) - 1, rows[node], -1)
            if (row := next((row for row in lower if fits(node, row)), None)) is not None:
                used[rows[node]] -= widths[node] + GAP
                put(node, row)
    in_use = {row: index for index, row in enumerate(sorted(set(rows.values())))}
    return {node: in_use[row] for node, row in rows.items()}


def _thread(source: Slot, target: Slot, trunk: list[Slot], rows: list[list[Slot]]) -> list[Slot]:
    """Joins two slots, through one in each row between them. All links from `source` share its `trunk`."""
    for row in range(source.row + 1 + len(trunk), target.row):
        trunk.append(Slot(row))
        rows[row].append(trunk[-1])
    via = trunk[: target.row - source.row - 1]
    for upper, lower in pairwise([source, *via, target]):
        if lower not in upper.below:
            upper.below.append(lower)
            lower.above.append(upper)
    return via


def arrange(slots: Mapping[str, Slot], pairs: Sequence[Pair], most_links: int, room: float) -> dict[Pair, list[Slot]]:
    """Sets each slot's `x`. Gives each node's shortest links, with the slots that they pass through."""
    rows: list[list[Slot]] = [[] for _ in {slot.row for slot in slots.values()}]
    for slot in slots.values():
        rows[slot.row].append(slot)
    trunks: defaultdict[str, list[Slot]] = defaultdict(list)
    passing = {}
    by_length = sorted(pairs, key=lambda pair: slots[pair[1]].row - slots[pair[0]].row)
    for source, target in by_length:
        if len(slots[target].above) < most_links:
            passing[source, target] = _thread(slots[source], slots[target], trunks[source], rows)
    for source, target in by_length:
        if not slots[source].above and not slots[source].below:  # it would seem to stand alone
            passing[source, target] = _thread(slots[source], slots[target], trunks[source], rows)
    _untangle(rows, room)
    return passing


def _untangle(rows: list[list[Slot]], width: float) -> None:
    """Sweeps down and up, drawing each slot towards its neighbours, which untangles and straightens the links."""
    for row in rows:
        _place(row, dict.fromkeys(row, 0.0), width)
    for _ in range(_SWEEPS):
        for row in reversed(rows):
            _place(row, {slot: _middle(slot.below or slot.above or [slot]) for slot in row}, width)
        for row in rows:
            _place(row, {slot: _middle(slot.above or slot.below or [slot]) for slot in row}, width)
    for row in reversed(rows):
        _place(row, {slot: _middle(slot.below or [slot]) for slot in row}, width)


def _middle(slots: list[Slot]) -> float:
    return sum(slot.x for slot in slots) / len(slots)


def _place(row: list[Slot], wanted: Mapping[Slot, float], width: float) -> None:
    """Puts each slot as near to where it wants to be as it can without overlap, by pooling adjacent violators."""
    row.sort(key=wanted.__getitem__)
    spare = 0 if width == inf else width - sum(slot.width for slot in row)
    gap = min(max(spare / (2 * len(row)), GAP), 3 * GAP)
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
