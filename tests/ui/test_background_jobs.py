"""Work done off the window's thread."""

from threading import Event

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from airship_gui.ui.session.background import Background


def test_a_job_may_end_while_its_dialog_is_being_deleted(qtbot):
    delivered = []
    for _ in range(300):
        owner, go = QObject(), Event()
        Background(owner).run(go.wait, delivered.append, delivered.append)
        owner.deleteLater()
        go.set()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qtbot.wait(20)
    assert not delivered
