"""Asking for a file, without stopping the event loop."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def ask_for_file(
    parent: QWidget,
    title: str,
    filters: Sequence[str],
    start: Path,
    chosen: Callable[[Path], object],
    saving: bool = False,
) -> QFileDialog:
    """`start` is a folder to open in or, when saving, the suggested file, whose suffix is added if none is typed."""
    dialog = QFileDialog(parent, title, str(start.parent if saving else start))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(list(filters))
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(start.suffix)
        dialog.selectFile(start.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    dialog.open()
    return dialog
