"""Chooses the statements to quote, and joins neighbours into citations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from kg_core.text import display_width
from qa.answer import Citation
from qa.evidence import Statement
from qa.terms import terms_of

BUDGET = 450  # columns: about six lines of a terminal
MOST_CITATIONS = 4
WORTH = 0.005  # the least chance of holding the answer that earns 100 columns
_SHORT = 40
_REPEATS = 0.85
_LEANS_BACK = re.compile(
    r"(?:This|That|These|Those|It|Its|They|Such|Therefore|Thus|Hence|For this reason|As a result)\b"
    r"|这[是样就种些]|它|前者|后者|两者|二者|因此|所以|答[:：]"
)


class Selection:
    """Statements to quote, the best first. They go by their places in the list of all statements."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = statements
        self.leading: list[int] = []  # those that make the short answer
        self.chosen: list[int] = []

    @property
    def room(self) -> int:
        return BUDGET - sum(map(self._width, self.chosen))

    def _width(self, at: int) -> int:
        return display_width(self._statements[at].text) + 1

    def lead_with(self, at: int) -> None:
        self.leading.append(at)
        self.chosen += [at] * (at not in self.chosen)
        self._add_while_room(self._context(at), BUDGET // 2)

    def gist(self) -> list[int]:
        """The leading statements, each with the context that is quoted for it. Neighbours keep their order."""
        places = set(self.leading)
        for _ in range(2):  # from an item to its lead-in, and from there to the other items
            places |= {near for at in places for near in self._context(at) if near in self.chosen}
        if len(self.leading) > 1:
            places = {at for at in places if self._statements[at].row.kind != "code"}
        places.update(self.leading)
        return [at for run in self._best_first(places) for at in run]

    def fill(self, chances: Sequence[float]) -> None:
        """Spends the room on the statements most likely to hold the answer, then on making the quotes read whole."""
        worth = [chance * 100 / (self._width(at) + _SHORT) for at, chance in enumerate(chances)]
        for at in sorted(range(len(worth)), key=lambda at: -worth[at]):
            alone = not any(self.touch(*sorted((at, other))) for other in self.chosen)
            if worth[at] >= WORTH * (2 if alone else 1) and self.is_new(at) and self._fits(at):
                self.chosen.append(at)
        for first, second in pairwise(sorted(self.chosen)):
            if second - first <= 3 and all(self.touch(at, at + 1) for at in range(first, second)):
                self._add_while_room(range(first, second), BUDGET)
        for at in list(self.chosen):
            self._add_while_room(self._context(at), BUDGET)
        self._add_while_room(self._list_around(self.chosen[0]), BUDGET)

    def _fits(self, at: int) -> bool:
        """The last statement may run a little over."""
        runs = len(list(self._runs([*self.chosen, at])))
        return min(self._width(at) * 0.7, 120) <= self.room and runs <= MOST_CITATIONS

    def is_new(self, at: int) -> bool:
        terms = set(terms_of(self._statements[at].text))
        quoted = (set(terms_of(self._statements[other].text)) for other in self.chosen)
        return not any(len(terms & other) >= _REPEATS * len(terms) for other in quoted)

    def _add_while_room(self, places: Iterable[int], limit: int) -> None:
        for at in (at for at in places if at not in self.chosen):
            limit -= self._width(at)
            if limit < 0 or self._width(at) > self.room:
                return
            self.chosen.append(at)

    def touch(self, first: int, second: int) -> bool:
        """Whether nothing stands between the two in the file."""
        if first < 0 or second != first + 1 or second >= len(self._statements):
            return False
        one, other = self._statements[first], self._statements[second]
        return one.hit is other.hit and other.row.line - one.row.line <= 1

    def _onwards(self, at: int) -> Iterator[int]:
        return takewhile(lambda near: self.touch(near - 1, near), range(at + 1, len(self._statements)))

    def _context(self, at: int) -> Iterator[int]:
        """What "this" refers to, the label above a short bullet, and whatever a colon or a label leads into."""
        statement = self._statements[at]
        if self.touch(at - 1, at):
            before = self._statements[at - 1]
            labelled = before.row.level < statement.row.level and self._width(at - 1) < _SHORT
            if labelled or _LEANS_BACK.match(statement.text):
                yield at - 1
        if statement.row.kind == "table":
            yield from self._list_around(at)
        for near in self._onwards(at):
            row, first = self._statements[near].row, self._statements[at + 1].row
            below = row.level > statement.row.level and self._width(at) < _SHORT
            listed = statement.text.endswith((":", "：")) and row.kind == first.kind and row.level >= first.level
            if not (below or listed):
                return
            yield near

    def _list_around(self, at: int) -> Iterator[int]:
        """The rest of a list of short bullets, a table or a block of code."""
        statement = self._statements[at]
        if self._width(at) < 2 * _SHORT and (statement.passage.role == "slides" or statement.row.kind != "text"):
            backwards = takewhile(lambda near: self.touch(near, near + 1), range(at - 1, -1, -1))
            for places in (self._onwards(at), backwards):
                yield from takewhile(lambda near: self._is_sibling(near, at), places)

    def _is_sibling(self, near: int, at: int) -> bool:
        one, other = self._statements[near].row, self._statements[at].row
        heads_others = self.touch(near, near + 1) and self._statements[near + 1].row.level > one.level
        return (
            (one.kind, one.level) == (other.kind, other.level) and self._width(near) < 2 * _SHORT and not heads_others
        )

    def _runs(self, places: Iterable[int]) -> Iterator[list[int]]:
        run: list[int] = []
        for before, at in pairwise([-1, *sorted(places)]):
            if run and not self.touch(before, at):
                yield run
                run = []
            run.append(at)
        yield run

    def _best_first(self, places: Iterable[int]) -> list[list[int]]:
        return sorted(self._runs(places), key=lambda run: min(map(self.chosen.index, run)))

    def citations(self, highlights: dict[int, tuple[int, int]]) -> tuple[Citation, ...]:
        """`highlights` gives some statements a stretch of their row's text to mark."""
        return tuple(self._citation(run, highlights) for run in self._best_first(self.chosen))

    def _citation(self, run: list[int], highlights: dict[int, tuple[int, int]]) -> Citation:
        quote, marks = "", []
        for row, group in groupby(run, lambda at: self._statements[at].row):
            places = list(group)
            start, end = self._statements[places[0]].start, self._statements[places[-1]].end
            if row.kind in ("code", "table"):  # a full stop in a line of these ends nothing
                start, end = row.text.rfind("\n", 0, start) + 1, f"{row.text}\n".index("\n", end)
            quote += "\n" * bool(quote)
            marks += [edge - start + len(quote) for at in places for edge in highlights.get(at, ())]
            quote += row.text[start:end]
        first = self._statements[run[0]]
        return Citation.at(first.passage.locate(first.row), quote, (min(marks), max(marks)) if marks else None)
