"""A list of two-line rows that words only the rows on screen."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from airship_gui.ui.kit.icons import paint_icon
from airship_gui.ui.kit.theme import Role, color, current_theme
from airship_gui.ui.kit.widgets import DELETE_KEYS, ENTER_KEYS, blank_pixmap, tip

_HEIGHT = 40
_SWITCH_WIDTH = 30
_Index = QModelIndex | QPersistentModelIndex


class Row(NamedTuple):
    """`lead` is a short text before the icon, such as a time. `switch` is an icon at the end that can be clicked."""

    title: str
    detail: str = ""
    icon: str = ""
    ink: Role | QColor = "muted"
    lead: str = ""
    switch: str = ""


class _Model(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.count = 0
        self.row_at: Callable[[int], Row] = lambda at: Row("")

    def rowCount(self, parent: _Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else self.count

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        row = self.row_at(index.row())
        text = "\n".join(filter(None, [f"{row.lead} {row.title}".strip(), row.detail]))
        return tip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _Painter(QStyledItemDelegate):
    def __init__(self, view: QListView, model: _Model) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(40, _HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, rect = self._model.row_at(index.row()), option.rect
        painter.save()
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(color("accent") if option.state & QStyle.StateFlag.State_HasFocus else QColor(0, 0, 0, 0))
            painter.setBrush(color("raised" if option.state & QStyle.StateFlag.State_Selected else "panel"))
            painter.drawRoundedRect(rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.drawPixmap(rect.topLeft(), self._picture(row, rect.size()))
        painter.restore()

    def _picture(self, row: Row, size: QSize) -> QPixmap:
        """Kept, since a log that scrolls in flight would set all its text again for each new line."""
        density, picture = self._view.devicePixelRatioF(), QPixmap()
        key = repr((row, size.width(), density, current_theme(), self._view.font().key()))
        if not QPixmapCache.find(key, picture):
            picture = blank_pixmap(size, density)
            with QPainter(picture) as painter:
                self._paint_row(painter, row, QRect(QPoint(), size))
            QPixmapCache.insert(key, picture)
        return picture

    def _paint_row(self, painter: QPainter, row: Row, rect: QRect) -> None:
        small = QFont(self._view.font())
        small.setPixelSize(11)
        left, top = rect.left() + 6, rect.top() + (3 if row.detail else 11)
        right = rect.right() - (_SWITCH_WIDTH if row.switch else 4)
        if row.lead:
            self._text(painter, QRect(left, top, 40, 18), row.lead, small, "muted")
            left += 39
        if row.icon:
            paint_icon(
                painter, QRect(left, top, 17, 18), row.icon, color(row.ink) if isinstance(row.ink, str) else row.ink
            )
            left += 24
        title = QFont(self._view.font())
        if self._view.fontMetrics().horizontalAdvance(row.title[:300]) > right - left:
            title.setPixelSize(12)
        self._text(painter, QRect(left, top, right - left, 18), row.title, title, "text")
        if row.lead and QFontMetrics(small).horizontalAdvance(row.detail[:300]) > right - left:
            left = rect.left() + 6
        self._text(painter, QRect(left, top + 18, right - left, 15), row.detail, small, "muted")
        if row.switch:
            paint_icon(painter, QRect(right + 6, rect.top() + 11, 17, 18), row.switch, color("muted"))

    @staticmethod
    def _text(painter: QPainter, rect: QRect, text: str, font: QFont, role: Role) -> None:
        painter.setFont(font)
        painter.setPen(color(role))
        shown = QFontMetrics(font).elidedText(" ".join(text[:300].split()), Qt.TextElideMode.ElideRight, rect.width())
        painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft, shown)


class RowList(QListView):
    """The signals give a row's number and come only from the user; `opened` is a click or Enter."""

    picked = Signal(int)
    opened = Signal(int)
    switched = Signal(int)
    deleted = Signal(int)

    def __init__(self, name: str, empty: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.empty, self._quiet = empty, False
        self._rows = _Model(self)
        self._in_view: dict[int, Row] = {}
        self.setModel(self._rows)
        self.setItemDelegate(_Painter(self, self._rows))
        self.clicked.connect(lambda index: self.opened.emit(index.row()))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setMinimumHeight(_HEIGHT * 2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def sizeHint(self) -> QSize:
        return QSize(180, _HEIGHT * 2)

    @property
    def rows(self) -> list[Row]:
        return [self._rows.row_at(at) for at in range(self._rows.count)]

    def show_rows(self, count: int, row_at: Callable[[int], Row]) -> None:
        model, self._quiet = self._rows, True
        if count > model.count:
            model.beginInsertRows(QModelIndex(), model.count, count - 1)
            model.count, model.row_at = count, row_at
            model.endInsertRows()
        elif count < model.count:
            model.beginRemoveRows(QModelIndex(), count, model.count - 1)
            model.count, model.row_at = count, row_at
            model.endRemoveRows()
        model.row_at, self._quiet = row_at, False
        if not self.isVisible():
            self._in_view = {}
            return
        first = max(0, self.indexAt(QPoint(1, 1)).row())
        in_view = {at: row_at(at) for at in range(first, min(count, first + self.height() // _HEIGHT + 2))}
        if in_view != self._in_view:
            self._in_view = in_view
            self.viewport().update()

    def pick(self, at: int | None) -> None:
        self._quiet = True
        if at is None:
            self.selectionModel().clear()
        elif at != self.currentIndex().row():
            self.setCurrentIndex(self._rows.index(at))
        self._quiet = False

    def currentChanged(self, current: _Index, previous: _Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._quiet:
            self.picked.emit(current.row())

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt would make the first row current, which is not a pick.
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        on_switch = event.position().x() > self.viewport().width() - _SWITCH_WIDTH
        if index.isValid() and on_switch and self._rows.row_at(index.row()).switch:
            self.switched.emit(index.row())
        elif index.isValid() and index == self.currentIndex():
            self.picked.emit(index.row())
            super().mousePressEvent(event)
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.currentIndex().isValid():
            self.opened.emit(self.currentIndex().row())
        if event.key() in DELETE_KEYS and self.currentIndex().isValid():
            self.deleted.emit(self.currentIndex().row())
        elif event.text().isdigit():
            # It is a die for the card that is waiting, and no search for a row.
            event.ignore()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Off: a stray letter would pick a row, and the Backspace after it would delete that."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().x() > self.viewport().width() - _SWITCH_WIDTH:
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._rows.count:
            with QPainter(self.viewport()) as painter:
                painter.setPen(color("muted"))
                painter.drawText(self.viewport().rect().adjusted(0, 4, -4, 0), Qt.TextFlag.TextWordWrap, self.empty)
