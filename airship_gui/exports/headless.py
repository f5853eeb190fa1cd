"""Starting Qt in a process that draws but shows no window."""

import sys
from functools import cache

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QFont, QGuiApplication


@cache
def start_qt() -> QCoreApplication:
    # Windows and macOS always have a display, and only their own platforms know their fonts.
    platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
    return QGuiApplication.instance() or QGuiApplication(["airship", *platform])


def prepare_for_exports(font_family: str) -> None:
    """Sets up an export's process, with the window's font and with its modules loaded."""
    start_qt()
    QGuiApplication.setFont(QFont(font_family))
    from airship_gui.exports import briefing, logs  # noqa: F401
