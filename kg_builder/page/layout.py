"""Lays a small acyclic graph out with prerequisites above or, turned sideways, to the left. Units are CSS pixels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf

from kg_builder.page.rows import GAP, Pair, Slot, arrange, assign_rows
from kg_core.text import display_width

NODE_HEIGHT = 30
_MARGIN = 10
_PADDING = 24
_LONGEST_LABEL = 220
_LINK_LENGTH = 56


@dataclass(frozen=True, slots=True)
class Style:
    width: int  # only links that pass through a row can widen it past this
    row_height: int
    most_links: int  # into one node, unless another would be left with none; the shortest are kept
    width_sideways: int = 0  # a drawing whose rows would wrap is turned, if it then fits this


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
    sideways: bool  # prerequisites are to the left, not above
    nodes: tuple[Node, ...]
    links: tuple[Link, ...]


def lay_out(names: Mapping[str, str], pairs: Sequence[Pair], style: Style) -> Drawing:
    """`names` gives each node's name by id, prerequisites first. Nodes with no link are packed underneath."""
    labels = {node: _shortened(name) for node, name in names.items()}
    widths = {node: max(round(_text_width(label)) + _PADDING, 44) for node, label in labels.items()}
    ends = {node for pair in pairs for node in pair}
    linked = {node: width for node, width in widths.items() if node in ends}
    room = style.width - 2 * _MARGIN
    rows, unwrapped = assign_rows(linked, pairs, room), assign_rows(linked, pairs, inf)
    columns = [max(linked[node] for node in linked if unwrapped[node] == at) for at in sorted(set(unwrapped.values()))]
    # Rows that wrap tangle their links. A column never has to, but only so many fit.
    sideways = rows != unwrapped and sum(columns) + _LINK_LENGTH * (len(columns) - 1) <= style.width_sideways
    if sideways:
        widths |= {node: columns[unwrapped[node]] for node in linked}
        slots = {node: Slot(unwrapped[node], NODE_HEIGHT) for node in linked}
        length = min(max((room - sum(columns)) // len(columns), _LINK_LENGTH), 2 * _LINK_LENGTH)
        middles, along = _line_up(columns, length)
    else:
        slots = {node: Slot(rows[node], linked[node]) for node in linked}
        middles, along = _line_up([NODE_HEIGHT] * len(set(rows.values())), style.row_height - NODE_HEIGHT)
    passing = arrange(slots, pairs, style.most_links, inf if sideways else room)
    everything = [*slots.values(), *(slot for via in passing.values() for slot in via)]
    first = min((slot.x - slot.width / 2 for slot in everything), default=0)
    across = round(max((slot.x + slot.width / 2 for slot in everything), default=0) - first)
    width, height = (along, across) if sideways else (across, along)
    loose, loose_width = _pack({node: widths[node] for node in names if node not in ends}, room)
    middle, top = max(width, loose_width) / 2 + _MARGIN, _MARGIN + (height + 2 * GAP if height else 0)

    def centre(slot: Slot) -> tuple[int, int]:
        x, y = (middles[slot.row], slot.x - first) if sideways else (slot.x - first, middles[slot.row])
        return round(x + middle - width / 2), round(y + _MARGIN)

    centres = {node: centre(slot) for node, slot in slots.items()}
    centres |= {node: (round(x + middle), round(y + top)) for node, (x, y) in loose.items()}
    return Drawing(
        round(2 * middle),
        max((y + NODE_HEIGHT // 2 for _, y in [*centres.values(), *map(centre, everything)]), default=0) + _MARGIN,
        sideways,
        tuple(Node(node, labels[node], *centres[node], widths[node]) for node in names),
        tuple(Link(*pair, tuple(map(centre, via))) for pair, via in passing.items()),
    )


def _line_up(sizes: Sequence[int], gap: float) -> tuple[list[float], float]:
    """The centres of things set one after another from 0, and where the last ends."""
    centres, end = [], -gap
    for size in sizes:
        centres.append(end + gap + size / 2)
        end += gap + size
    return centres, max(end, 0)


def _pack(widths: Mapping[str, int], room: int) -> tuple[dict[str, tuple[float, float]], float]:
    """Centres for nodes in rows around x = 0, and the widest row's width."""
    rows, widest = assign_rows(widths, (), room), 0.0
    centres: dict[str, tuple[float, float]] = {}
    for row in set(rows.values()):
        nodes = [node for node in widths if rows[node] == row]
        places, width = _line_up([widths[node] for node in nodes], GAP)
        y = row * (NODE_HEIGHT + GAP) + NODE_HEIGHT / 2
        centres |= {node: (x - width / 2, y) for node, x in zip(nodes, places, strict=True)}
        widest = max(widest, width)
    return centres, widest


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
