"""The main window's three columns, and remembering their sizes between runs."""

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from airship_gui.ui.session.preferences import settings

_USUAL_SIZE = QSize(1600, 960)


def _splitter(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    """The part with size 0 takes whatever room is left."""
    splitter = QSplitter(orientation)
    splitter.setHandleWidth(1)
    splitter.setChildrenCollapsible(False)
    for at, (part, size) in enumerate(sizes.items()):
        splitter.addWidget(part)
        splitter.setStretchFactor(at, int(not size))
    splitter.setSizes([size or 100 for size in sizes.values()])
    return splitter


class WindowLayout:
    def __init__(self, window: QMainWindow, tools: QWidget, map: QWidget, nav_log: QWidget, flight: QWidget) -> None:
        map.setMinimumSize(240, 160)
        middle = _splitter(Qt.Orientation.Vertical, {map: 0, nav_log: 184})
        whole = _splitter(Qt.Orientation.Horizontal, {tools: 236, middle: 0, flight: 316})
        window.setCentralWidget(whole)
        self._window, self._splitters = window, {"middle": middle, "whole": whole}
        self._panels = {"tool_panel_hidden": tools, "nav_log_hidden": nav_log}

    def restore(self) -> None:
        window, saved = self._window, settings()
        window.resize(_USUAL_SIZE.boundedTo(window.screen().availableSize()))
        geometry = saved.value("geometry")
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)) and window.size() != _USUAL_SIZE:
            window.setWindowState(Qt.WindowState.WindowMaximized)
        for key, splitter in self._splitters.items():
            if isinstance(state := saved.value(key), QByteArray):
                splitter.restoreState(state)
        for key, panel in self._panels.items():
            if saved.value(key) in (True, "true"):
                panel.hide()

    def remember(self) -> None:
        saved = settings()
        saved.setValue("geometry", self._window.saveGeometry())
        for key, splitter in self._splitters.items():
            saved.setValue(key, splitter.saveState())
        for key, panel in self._panels.items():
            saved.setValue(key, panel.isHidden())
