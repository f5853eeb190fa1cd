"""A long list with a search field, in which several rows can be selected."""

import re
import time
from collections.abc import Callable, Collection, Iterator
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.kit.widgets import ENTER_KEYS, column

# A shorter list is read at a glance, and needs the room more than a search field.
_LEAST_SEARCHED = 6
_SLICE_SECONDS = 0.008
# A number goes with the word before it, so that "day 12" does not find every noon.
_TERM = re.compile(r"\S+(?: \d+)?")


def words_of(row: Row) -> str:
    return f"{row.title} {row.detail}".casefold()


class _SearchField(QLineEdit):
    left_for_the_list = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        elif event.key() in (Qt.Key.Key_Down, *ENTER_KEYS):
            self.left_for_the_list.emit()
        else:
            super().keyPressEvent(event)


class SearchList(QWidget):
    """Things go by their number in the whole list, whatever the search leaves out.

    A long search runs in slices between frames. `chose` tells that the user has changed the selection, which a new
    search empties, so that nothing out of sight is ever deleted.
    """

    chose = Signal()

    def __init__(self, name: str, empty: str) -> None:
        super().__init__()
        self.list, self.search, self._empty = RowList(name, empty), _SearchField(), empty
        self.list.setSelectionMode(RowList.SelectionMode.ExtendedSelection)
        self.search.setAccessibleName(f"Search {name.lower()}")
        self.search.setPlaceholderText("Search")
        self.search.setClearButtonEnabled(True)
        self.search.hide()
        self.setLayout(column(self.search, self.list, spacing=4))
        self._count, self._quiet = 0, False
        self._row_at: Callable[[int], Row] = lambda number: Row("")
        self._words_at: Callable[[int], str] = lambda number: ""
        self._shown: list[int] | range = range(0)
        self._wanted: tuple[Collection[int], int | None] = (), None
        self._slices: Iterator[list[int]] = iter(())
        self._next_slice = QTimer(self, singleShot=True, interval=0)
        self._next_slice.timeout.connect(self._search_on)
        self.search.textChanged.connect(self._searched)
        self.search.left_for_the_list.connect(self._enter_the_list)
        self.list.selectionModel().selectionChanged.connect(self._selection_changed)

    @property
    def is_searching(self) -> bool:
        return self._next_slice.isActive()

    def number_at(self, row: int) -> int:
        return self._shown[row]

    @property
    def chosen(self) -> list[int]:
        # Qt's own list of indexes would ask the model about each of them.
        spans = self.list.selectionModel().selection().toList()
        return sorted({self._shown[row] for span in spans for row in range(span.top(), span.bottom() + 1)})

    @property
    def lead(self) -> int | None:
        """The selected thing that has the cursor, or else the first."""
        current = self.list.currentIndex()
        if self.list.selectionModel().isSelected(current):
            return self._shown[current.row()]
        return next(iter(self.chosen), None)

    def show_rows(
        self,
        count: int,
        row_at: Callable[[int], Row],
        words_at: Callable[[int], str] | None = None,
        in_place: bool = False,
    ) -> None:
        """With nothing selected, unless they are the same things `in_place` and there is no search.

        `words_at` gives what is searched, if there is a cheaper way than wording the row.
        """
        self._count, self._row_at = count, row_at
        self._words_at = words_at or (lambda number: words_of(row_at(number)))
        self.search.setVisible(count >= _LEAST_SEARCHED or bool(self.search.text()))
        if in_place and not self.search.text():
            self._show(range(count))
        else:
            self._start_search()

    def choose(self, numbers: Collection[int], lead: int | None = None) -> None:
        """Select those that the search shows."""
        self._wanted = numbers, lead
        rows = [row for row, number in enumerate(self._shown) if number in numbers] if numbers else []
        if [self._shown[row] for row in rows] == self.chosen:
            return
        selection, model, self._quiet = QItemSelection(), self.list.model(), True
        for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            span = [row for _, row in run]
            selection.select(model.index(span[0], 0), model.index(span[-1], 0))
        self.list.pick(next((row for row in rows if self._shown[row] == lead), None))
        self.list.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._quiet = False

    def _selection_changed(self) -> None:
        if not self._quiet:
            self._wanted = set(self.chosen), self.lead
            self.chose.emit()

    def _searched(self) -> None:
        self._start_search()
        self.list.scrollToTop()
        self.chose.emit()

    def _start_search(self) -> None:
        self.choose(())
        self._next_slice.stop()
        if terms := _TERM.findall(" ".join(self.search.text().casefold().split())):
            self._shown, self._slices = [], self._matches(terms)
            self._search_on()
        else:
            self._show(range(self._count))

    def _matches(self, terms: list[str]) -> Iterator[list[int]]:
        """What has been found so far, after each slice. It asks for the next slice itself."""
        found, until = list[int](), time.perf_counter() + _SLICE_SECONDS
        for number in range(self._count):
            if time.perf_counter() > until:
                self._next_slice.start()
                yield found.copy()
                until = time.perf_counter() + _SLICE_SECONDS
            if all(map(self._words_at(number).__contains__, terms)):
                found.append(number)
        yield found

    def _search_on(self) -> None:
        self._show(next(self._slices))
        self.choose(*self._wanted)

    def _show(self, numbers: list[int] | range) -> None:
        self._shown, row_at, self._quiet = numbers, self._row_at, True
        self.list.empty = "Searching…" if self.is_searching else "Nothing matches." if self._count else self._empty
        self.list.show_rows(len(numbers), lambda row: row_at(numbers[row]))
        self._quiet = False
        if not numbers:
            self.list.viewport().update()

    def _enter_the_list(self) -> None:
        self.list.setFocus()
        if self._shown and not self.chosen:
            self.list.setCurrentIndex(self.list.model().index(0, 0))
