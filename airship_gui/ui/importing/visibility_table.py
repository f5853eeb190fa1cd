"""The table of what the players will see of an imported map, by layer."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from airship_gui.importers.visibility import HEADINGS, LayerVisibility
from airship_gui.ui.kit.theme import color
from airship_gui.ui.kit.widgets import tip


class VisibilityTable(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("What the players will see")
        self.setHeaderLabels(list(HEADINGS))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setFixedHeight(150)
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        self.header().resizeSection(0, 160)

    def show_layers(self, layers: Sequence[LayerVisibility]) -> None:
        self.clear()
        for layer in layers:
            item = QTreeWidgetItem(self, list(layer.cells))
            for column, text in enumerate(layer.cells):
                item.setToolTip(column, tip(text))
            for column, share in enumerate((layer.shown, layer.hidden), 1):
                if not any(share.totals.values()):
                    item.setForeground(column, color("muted"))
