import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from airship_gui.bundled import DEMO
from airship_gui.campaign.files.storage import load
from airship_gui.ui.session.preferences import settings
from airship_gui.ui.shell.app import open_window
from airship_gui.ui.shell.window import MainWindow
from tests.ui.driver import Gm


@pytest.fixture(autouse=True)
def _with_file_dialogs_that_events_can_reach(qapp):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)


@pytest.fixture
def start(qtbot):
    """Opens the window on a campaign or, as the program does, on a path or on nothing, and gives its GM."""
    windows = []

    def start(what=None, hints=False):
        if not hints:
            settings().setValue("hinted", True)
        window = MainWindow(what) if hasattr(what, "map") else open_window(what)
        windows.append(window)
        window.showNormal()
        window.resize(1366, 740)
        qtbot.waitExposed(window)
        return Gm(qtbot, window)

    yield start
    for window in windows:
        while front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            front.close()
        window.close_without_asking()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def gm(start):
    """At the demo."""
    return start(load(DEMO))


@pytest.fixture
def window(gm):
    return gm.window
