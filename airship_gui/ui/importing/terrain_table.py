"""The table from another tool's terrains to ours."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QImage, QKeyEvent, QMouseEvent, QPixmap
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from airship_gui.drawing.map_painter import terrain_swatch
from airship_gui.importers.imported import ImportedMap, SourceTerrain
from airship_gui.ui.kit.theme import color
from airship_gui.ui.kit.widgets import tip
from airship_gui.world.terrain import TERRAIN_CODES

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_THEIRS, _HEXES, _OURS = range(3)
_ICON = 24
_ROOT = QModelIndex()


class _Model(QAbstractTableModel):
    def __init__(self, table: "TerrainTable") -> None:
        super().__init__(table)
        self._table = table

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 3

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole:
            return ("In the file", "Hexes", "Becomes")[section]
        return self._alignment(section) if role == _Role.TextAlignmentRole else None

    @staticmethod
    def _alignment(column: int) -> Qt.AlignmentFlag:
        sides = Qt.AlignmentFlag
        return sides.AlignVCenter | (sides.AlignRight if column == _HEXES else sides.AlignLeft)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        table, column = self._table, index.column()
        source = table.rows[index.row()]
        chosen = table.chosen.get(source.name)
        ours = chosen or source.guess
        if role == _Role.DisplayRole:
            doubt = ", by colour" if source.guessed_by_color and not chosen else ""
            becomes = f"{ours.capitalize()}{doubt}" if ours else "Unknown: choose…"
            return (source.name, f"{table.counts[source.name]:,}  ", becomes)[column]
        if role == _Role.DecorationRole and column != _HEXES:
            return table.look_of(source) if column == _THEIRS else table.swatches[ours or "blank"]
        if role == _Role.ForegroundRole and column != _THEIRS:
            return color("muted" if column == _HEXES else "text" if ours else "warning")
        if role == _Role.ToolTipRole and column == _THEIRS:
            return tip(source.name)
        return self._alignment(column) if role == _Role.TextAlignmentRole else None


class TerrainTable(QTableView):
    """`chosen` holds the GM's own choices, by the source's name. A choice goes to every selected row."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[SourceTerrain] = []
        self.counts: dict[str, int] = {}
        self.chosen: dict[str, str] = {}
        self._all: list[SourceTerrain] = []
        self._tiles: dict[str, QImage] = {}
        self._wanted = ""
        names = sorted(TERRAIN_CODES, key=lambda name: name == "blank")
        self.swatches = {name: QIcon(terrain_swatch(name, _ICON, self.devicePixelRatioF())) for name in names}
        self.menu = QMenu(self)
        for name, swatch in self.swatches.items():
            self.menu.addAction(swatch, name.capitalize(), lambda name=name: self._choose(name))
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName("Terrains")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setIconSize(QSize(_ICON, _ICON))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ICON + 4)
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setSectionResizeMode(_THEIRS, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(_HEXES, 72)
        header.resizeSection(_OURS, 180)

    def show_map(self, imported: ImportedMap, tiles: dict[str, QImage]) -> None:
        """The doubtful come first, and then the commonest."""
        self.counts, self._tiles = imported.counts, tiles
        self._all = sorted(
            imported.terrains, key=lambda each: (bool(each.guess), not each.guessed_by_color, -self.counts[each.name])
        )
        self.search(self._wanted)

    def search(self, text: str) -> None:
        """Only the rows with this text in their name or in what they become."""
        self._wanted = wanted = text.strip().casefold()
        self._model.beginResetModel()
        self.rows = [
            each
            for each in self._all
            if wanted in each.name.casefold() or wanted in self.chosen.get(each.name, each.guess or "unknown")
        ]
        self._model.endResetModel()

    def look_of(self, source: SourceTerrain) -> QIcon | None:
        if tile := self._tiles.get(source.name):
            return QIcon(QPixmap.fromImage(tile))
        if not source.color:
            return None
        patch = QPixmap(_ICON - 6, _ICON - 6)
        patch.fill(QColor(source.color))
        return QIcon(patch)

    @property
    def selected(self) -> set[str]:
        spans = (self.selectionModel().selection().at(at) for at in range(self.selectionModel().selection().count()))
        return {each.name for span in spans for each in self.rows[span.top() : span.bottom() + 1]}

    def select(self, source: SourceTerrain) -> None:
        if source in self.rows:
            self.setCurrentIndex(self._model.index(self.rows.index(source), _THEIRS))
            self.setFocus()

    def _choose(self, ours: str) -> None:
        self.chosen |= dict.fromkeys(self.selected, ours)
        self._model.dataChanged.emit(self._model.index(0, _OURS), self._model.index(len(self.rows) - 1, _OURS))
        self.edited.emit()

    def _ask_at(self, row: int) -> None:
        cell = self.visualRect(self._model.index(row, _OURS))
        self.menu.popup(self.viewport().mapToGlobal(cell.bottomLeft() + QPoint(0, 1)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        asks = index.column() == _OURS or event.button() == Qt.MouseButton.RightButton
        if index.isValid() and asks and not event.modifiers():
            if not self.selectionModel().isSelected(index):
                self.setCurrentIndex(index)
            self._ask_at(index.row())
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_F2) and self.selected:
            self._ask_at(max(self.currentIndex().row(), 0))
        else:
            super().keyPressEvent(event)
