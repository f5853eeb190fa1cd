"""A compact table that words and paints only the rows on screen."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from airship_gui.planning.odds.odds import Odds
from airship_gui.ui.kit.icons import paint_icon
from airship_gui.ui.kit.theme import Role, color
from airship_gui.ui.kit.widgets import DELETE_KEYS, ENTER_KEYS, tip
from airship_gui.ui.navigator.painting import STALE_OPACITY, advise, paint_outcomes, rounded, set_type, write

_ROW, _TYPE, _ICON, _PAD, _ODDS_LEFT = 21, 12, 15, 4, 72
_Index = QModelIndex | QPersistentModelIndex


class Column(NamedTuple):
    """A column. `width` is what it needs, and `stretch` its part of any room to spare."""

    title: str
    width: int
    stretch: int = 0


class Cell(NamedTuple):
    """A cell: `icons` (name and colour, "" for the text's), the text, then `aside` in grey or `odds` as a bar."""

    text: str
    role: Role = "text"
    icons: tuple[tuple[str, str], ...] = ()
    aside: str = ""
    odds: Odds | None = None
    link: bool = False


class _Rows(QAbstractTableModel):
    """The table's model. It serves the header, tooltips and screen readers. A row of one cell spans the table."""

    def __init__(self, columns: Sequence[Column], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns, self.count = columns, 0
        self.cells: Callable[[int], Sequence[Cell]] = lambda row: ()
        self.tooltip: Callable[[int, int], str] = lambda row, column: ""

    def rowCount(self, parent: _Index = QModelIndex()) -> int:
        return self.count

    def columnCount(self, parent: _Index = QModelIndex()) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        titled = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.columns[section].title if titled else None

    def cell(self, index: _Index) -> Cell:
        cells = self.cells(index.row()) if 0 <= index.row() < self.count else [Cell("")]
        return cells[min(index.column(), len(cells) - 1)]

    def data(self, index: _Index, role: int = 0) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = f"{self.cell(index).text} {self.cell(index).aside}".strip()
        return text if role == Qt.ItemDataRole.DisplayRole else tip(self.tooltip(index.row(), index.column()) or text)

    def resize(self, count: int) -> None:
        """Not a reset, which would lose the scroll position."""
        if count > self.count:
            self.beginInsertRows(QModelIndex(), self.count, count - 1)
            self.count = count
            self.endInsertRows()
        elif count < self.count:
            self.beginRemoveRows(QModelIndex(), count, self.count - 1)
            self.count = count
            self.endRemoveRows()


class CompactTable(QTableView):
    """The navigator's table. `picked` gives the row that the user chose, or −1. `entered_cell` is the Enter key."""

    picked = Signal(int)
    entered_cell = Signal(QModelIndex)
    deleted = Signal()

    def __init__(self, name: str, columns: Sequence[Column], tooltip: Callable[[int, int], str]) -> None:
        super().__init__()
        self.rows = _Rows(columns, self)
        self.rows.tooltip = tooltip
        self.advice, self.pointed = "", -1
        self._stale = self._filling = False
        self._hovered, self._widened = (-1, -1), (0, 0)
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setMinimumHeight(3 * _ROW)
        sides, titles = self.verticalHeader(), self.horizontalHeader()
        sides.hide()
        sides.setMinimumSectionSize(_ROW)
        sides.setDefaultSectionSize(_ROW)
        titles.setMinimumSectionSize(1)
        titles.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        titles.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        titles.setHighlightSections(False)
        titles.setSectionsClickable(False)
        titles.setFixedHeight(_ROW)

    @property
    def chosen(self) -> int:
        selection = self.selectionModel().selection()
        return -1 if selection.isEmpty() else selection.first().top()

    def show_rows(self, count: int, cells: Callable[[int], Sequence[Cell]], chosen: int, stale: bool = False) -> None:
        self._filling, self._stale = True, stale
        self.rows.cells = cache(cells)
        if count != self.rows.count:
            self.rows.resize(count)
            # Qt would leave this until later, and a scroll to a new row would then fall short.
            self.updateGeometries()
        if chosen != self.chosen:
            self.setAutoScroll(False)
            self.setCurrentIndex(self.rows.index(chosen, max(0, self.currentIndex().column())))
            self.setAutoScroll(True)
        self._filling = False
        self.horizontalHeader().setVisible(count > 0)
        self.viewport().update()

    def text_width(self, text: str) -> int:
        font = self.font()
        font.setPixelSize(_TYPE)
        return QFontMetrics(font).horizontalAdvance(text)

    def make_room(self, column: int, text: str) -> None:
        """Widens a column to hold the text, at the cost of the one that stretches most."""
        more = max(0, self.text_width(text) + 2 * _PAD + 2 - self.rows.columns[column].width)
        if (column, more) != self._widened:
            self._widened = column, more
            self._share_width()

    def point_at(self, row: int) -> None:
        if row != self.pointed:
            self.pointed = row
            if row >= 0:
                self.scrollTo(self.rows.index(row, 0))
            self.viewport().update()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._filling:
            self.picked.emit(self.chosen)

    def currentChanged(self, current: _Index, previous: _Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clearSelection()
            event.ignore()
        elif event.key() in DELETE_KEYS:
            self.deleted.emit()
        elif event.key() in ENTER_KEYS and self.currentIndex().isValid():
            self.selectRow(self.currentIndex().row())
            self.entered_cell.emit(self.currentIndex())
        elif event.text().isdigit():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Off, since it would word every row."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover(self.indexAt(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(QModelIndex())

    def _hover(self, index: QModelIndex) -> None:
        if self._hovered != (index.row(), index.column()):
            self._hovered = index.row(), index.column()
            linked = self.rows.cell(index).link
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if linked else Qt.CursorShape.ArrowCursor)
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()
        super().resizeEvent(event)

    def _share_width(self) -> None:
        columns, (widened, more) = self.rows.columns, self._widened
        widths, stretch = [each.width for each in columns], sum(each.stretch for each in columns)
        widths[widened] += more
        widths[columns.index(max(columns, key=lambda each: each.stretch))] -= more
        spare = self.viewport().width() - sum(widths)
        for at, (each, width) in enumerate(zip(columns, widths, strict=True)):
            part = each.stretch / stretch if spare > 0 else width / sum(widths)
            # A date that is cut short says nothing, so its column does not shrink with the others.
            self.setColumnWidth(at, width if at == widened and more and spare < 0 else int(width + spare * part))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints whole rows, since the nav log is repainted within the frames of a waypoint's drag.

        Measured for 14 rows: 1.4 ms here, and 3.6 ms with a delegate that only calls `super().paint` and adds the
        icons. Such a frame already takes up to 14.4 of its 16 ms.
        """
        area = self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            used = self.rowViewportPosition(self.rows.count - 1) + _ROW if self.rows.count else 0
            if self.advice:
                advise(painter, area.adjusted(0, used, 0, 0), self.advice)
            set_type(painter, _TYPE)
            painter.setOpacity(STALE_OPACITY if self._stale else 1)
            edges = [(self.columnViewportPosition(at), self.columnWidth(at)) for at in range(len(self.rows.columns))]
            first = max(0, self.rowAt(0))
            for row in range(first, min(self.rows.count, first + area.height() // _ROW + 1)):
                self._paint_row(painter, row, QRect(0, self.rowViewportPosition(row), area.width(), _ROW), edges)

    def _paint_row(self, painter: QPainter, row: int, rect: QRect, edges: list[tuple[int, int]]) -> None:
        chosen, cells = row == self.chosen, self.rows.cells(row)
        if chosen or row in (self.pointed, self._hovered[0]):
            painter.fillPath(rounded(rect, 4), color("hover" if chosen else "raised"))
        if row == self.pointed:
            painter.fillPath(rounded(QRect(0, rect.top() + 2, 3, _ROW - 4), 1.5), color("accent"))
        current = self.currentIndex()
        for at, cell in enumerate(cells):
            left, width = edges[at] if len(cells) > 1 else (0, rect.width())
            box = QRect(left, rect.top(), width, _ROW)
            if cell.link and self._hovered == (row, at):
                painter.fillPath(rounded(box, 4), color("line"))
            if self.hasFocus() and (current.row(), min(current.column(), len(cells) - 1)) == (row, at):
                painter.strokePath(rounded(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4), color("accent"))
            _paint_cell(painter, box.adjusted(_PAD, 0, -_PAD, 0), cell)


def _paint_cell(painter: QPainter, rect: QRect, cell: Cell) -> None:
    for name, tint in cell.icons:
        if name and rect.width() >= _ICON:
            paint_icon(painter, QRect(rect.left(), rect.top(), _ICON, _ROW), name, QColor(tint or color(cell.role)))
        rect.adjust(_ICON + 3, 0, 0, 0)
    if text := cell.text:
        # Where icons stand for a list, whole words of it are dropped rather than half of one.
        while len(cell.icons) > 1 and ", " in text and painter.fontMetrics().horizontalAdvance(text) > rect.width():
            text = text.rpartition(", ")[0] + "…"
        taken = write(painter, rect, text, cell.role)
        rect.adjust(max(taken + 6, _ODDS_LEFT) if cell.odds else taken + 6, 0, 0, 0)
    if cell.odds and rect.width() > 20:
        paint_outcomes(painter, rect.adjusted(0, 7, -6, -7), cell.odds)
    elif cell.aside and rect.width() > 20:
        write(painter, rect, cell.aside, "muted")
