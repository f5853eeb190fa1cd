"""Shown while a file is read off the UI thread."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QProgressBar, QWidget

from airship_gui.errors import Refusal
from airship_gui.ui.kit.dialog import Dialog, Question
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.background import Background

T = TypeVar("T")


def busy_bar() -> QProgressBar:
    bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
    bar.setAccessibleName("Working")
    return bar


def read_then(window: QWidget, what: str, job: Callable[[], T], then: Callable[[T], object]) -> None:
    """A refusal gives its reason. If the GM cancels, nothing follows."""
    dialog = Dialog(window, "Reading", "Cancel", cancel="")
    dialog.confirm.setProperty("look", "")
    dialog.fill(label(f"Reading {what}…", wrap=True), busy_bar())
    background = Background(dialog)
    dialog.finished.connect(lambda: background.cancel("read"))

    def done(result: T) -> None:
        dialog.accept()
        then(result)

    def refused(refusal: Refusal) -> None:
        dialog.accept()
        Question(window, "That file cannot be used", str(refusal)).open()

    dialog.open()
    background.run(job, done, refused, channel="read")
