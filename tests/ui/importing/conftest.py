import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.ui.driver import LEFT, PLAIN


@pytest.fixture
def drop(gm):
    """Drops a file or an address on the window, and tells whether it was welcome."""

    def drop(what):
        data = QMimeData()
        data.setUrls([QUrl(what) if isinstance(what, str) else QUrl.fromLocalFile(what)])
        rest = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data, LEFT, PLAIN
        entering = QDragEnterEvent(QPointF(600, 300), *rest)
        QApplication.sendEvent(gm.window.windowHandle(), entering)
        if entering.isAccepted():
            QApplication.sendEvent(gm.window.windowHandle(), QDropEvent(QPointF(600, 300), *rest))
        return entering.isAccepted()

    return drop


@pytest.fixture
def shown(qtbot):
    """Waits for a dialog of some class to be in front."""

    def shown(kind):
        qtbot.waitUntil(lambda: isinstance(QApplication.activeModalWidget(), kind), timeout=20_000)
        return QApplication.activeModalWidget()

    return shown
