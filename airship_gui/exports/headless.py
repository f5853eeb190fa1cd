"""Starting Qt in a process that draws but shows no window."""

import sys
from functools import cache

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QGuiApplication


@cache
def start_qt() -> QCoreApplication:
    # Windows and macOS always have a display, and only their own platforms know their fonts.
    platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
    return QGuiApplication.instance() or QGuiApplication(["airship", *platform])
