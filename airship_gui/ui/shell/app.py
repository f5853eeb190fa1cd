"""Starting the window, and what happens when something unexpected goes wrong in it."""

import gc
import platform
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer, qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from airship_gui.bundled import DEMO, RESOURCES, version
from airship_gui.campaign.files.backups import is_backup
from airship_gui.campaign.files.document_file import open_campaign, recovery_folder
from airship_gui.campaign.files.recovery import abandoned
from airship_gui.errors import Refusal
from airship_gui.ui.session.preferences import recent_files
from airship_gui.ui.shell.help import ErrorDialog
from airship_gui.ui.shell.window import MainWindow


def _last_used() -> Path | None:
    for last in recent_files()[:1]:
        try:
            return last if last.is_file() else None
        except OSError:
            # Opening it will say why it cannot be reached.
            return last
    return None


def _window_on(path: Path) -> MainWindow:
    try:
        campaign, stamp = open_campaign(path)
        window = MainWindow(campaign)
    except Refusal:
        raise
    except Exception as error:
        # The last campaign is opened at every start, so a fault that it brings out would stop them all.
        raise Refusal(f"{path.name} brought out a fault in the program: {error!r}.") from error
    if not is_backup(path):
        window.document.attach(path, stamp)
    return window


def open_window(path: Path | None) -> MainWindow:
    """On `path`, else on the campaign last used, else on a copy of the demo."""
    path, window, refusal = path or _last_used(), None, None
    try:
        window = _window_on(path) if path else None
    except Refusal as error:
        refusal = error
    window = window or MainWindow(open_campaign(DEMO)[0])
    window.show()
    document = window.document
    if path and refusal:
        document.will_not_open(path, refusal)
    QTimer.singleShot(0, window, lambda: document.offer_recovery(abandoned(recovery_folder())))
    return window


def report_error(window: MainWindow, error: BaseException) -> None:
    window.flight.pause()
    document = window.document
    try:
        copy = document.autosave.recovery.write(window.session.campaign, document.path, document.stamp)
        kept = f"Your campaign is safe: a recovery copy is at {copy}"
    except Exception as problem:  # The same fault may well spoil the copy, and the report must still be shown.
        kept = f"A new recovery copy could not be written ({problem}). Undo the last step, then save."
    system = f"Airship Navigator {version()}, Python {platform.python_version()}, Qt {qVersion()}"
    # A fault in painting would otherwise open a report for every frame.
    if not window.findChild(ErrorDialog):
        ErrorDialog(
            window, kept, f"{system}, {platform.platform()}\n\n{''.join(traceback.format_exception(error))}"
        ).open()


def tune_interpreter() -> None:
    # Each call into Qt gives up the interpreter, and a save in the background would keep it for this long.
    sys.setswitchinterval(0.0002)
    # What is loaded by now lives for good, and sweeping it again would cost a frame.
    gc.freeze()
    # A plan leaves thousands of objects that all die with it, and the usual threshold would sweep them in every frame.
    gc.set_threshold(20_000)
    gc.enable()


def launch(path: Path | None) -> int:
    application = QApplication.instance() or QApplication(["airship"])
    QApplication.setWindowIcon(QIcon(str(RESOURCES / "art" / "icon.svg")))
    window = open_window(path)

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        if isinstance(error, KeyboardInterrupt):
            window.close()
        else:
            report_error(window, error)

    sys.excepthook = hook
    tune_interpreter()
    return application.exec()
