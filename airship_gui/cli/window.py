"""Opening the window, or saying why it cannot open."""

import builtins
import gc
import os
import sys
from pathlib import Path

from airship_gui.cli.terminal import warn
from airship_gui.errors import Refusal

_INSTEAD = "Without a window, “airship fly FILE” flies a campaign, and “airship --help” lists the rest."


def _has_display() -> bool:
    always = sys.platform in ("win32", "darwin")
    return always or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def open_window(path: Path | None) -> int:
    if not _has_display():
        raise Refusal(f"There is no display to open the window on. {_INSTEAD}")
    # Start-up makes no garbage worth looking for. The window turns the collector back on.
    gc.disable()
    plain_import = builtins.__import__
    try:
        from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
        from PySide6.QtGui import QGuiApplication
    except ImportError as error:
        raise Refusal(f"Qt cannot be loaded: {error}. {_INSTEAD}") from None
    # PySide hooks every later import and reads the module's source, to serve a `__feature__` that is not used here.
    # Measured over 15 starts, leaving the hook on costs 50 to 100 ms of about 800.
    builtins.__import__ = plain_import
    from airship_gui.ui.shell.app import launch

    causes: list[str] = []

    def hear(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        # Qt aborts when the display named is not there, so this is the last chance to leave with a clear word.
        if kind == QtMsgType.QtFatalMsg and not QGuiApplication.primaryScreen():
            cause = (causes or [message])[0].strip().rstrip(".")
            warn(f"The window cannot open: {cause}. {_INSTEAD}")
            os._exit(1)
        if str(context.category).startswith("qt.qpa") and not QGuiApplication.primaryScreen():
            causes.append(message)
        else:
            warn(message)

    before = qInstallMessageHandler(hear)
    try:
        return launch(path)
    finally:
        qInstallMessageHandler(before)
