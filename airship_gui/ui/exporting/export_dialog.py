"""What every export's dialog does: ask whose copy it is and where it goes, then make it and write it."""

import os
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QDialog, QLayout, QProgressBar, QWidget

from airship_gui.errors import Refusal
from airship_gui.exports.audience import copy_name, file_ending
from airship_gui.exports.files import check_target, write_export
from airship_gui.exports.headless import prepare_for_exports
from airship_gui.planning.jobs import Update
from airship_gui.planning.worker import Worker
from airship_gui.ui.document.document import Document
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import Form, Tiles
from airship_gui.ui.kit.files import ask_for_file
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.kit.widgets import box, column, label, row
from airship_gui.ui.session.background import Background
from airship_gui.ui.session.preferences import settings
from airship_gui.ui.session.session import Session

# A `partial` of a module's function, which is called with `progress=` and gives the file's contents.
Job: TypeAlias = Callable[..., bytes]
_SIDE_WIDTH = 330
_FOR_PLAYERS = "Nothing hidden or under the fog. Safe to hand out."
_FOR_GM = "Shows your secrets. Not for the players."


class ExportDialog(Dialog):
    """A subclass adds its fields to `form`, calls `lay_out`, and gives the `job`. It opens on the players' copy."""

    _reported = Signal(object)

    def __init__(self, parent: QWidget, session: Session, document: Document, what: str) -> None:
        super().__init__(parent, f"Export the {what}")
        session.interrupted.emit()
        self.session, self._document, self.what = session, document, what
        self._background = Background(self)
        self._worker: Worker | None = None
        # Where the file that is being made will go.
        self._target: Path | None = None
        self.form = Form()
        pictures = {True: icon("account-group-outline"), False: icon("eye-lock-outline")}
        self.audience = Tiles({players: (copy_name(players), each) for players, each in pictures.items()}, 2)
        self.audience.picked.connect(self.refresh)
        self._safe, self._secret = label(_FOR_PLAYERS, "muted", wrap=True), label(_FOR_GM, "bad", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.progress.hide()
        self._reported.connect(self._on_update, Qt.ConnectionType.QueuedConnection)

    @property
    def players(self) -> bool:
        return self.audience.chosen

    @property
    def formats(self) -> Mapping[str, str]:
        """Each suffix with its name, the chosen one first."""
        raise NotImplementedError

    def job(self, suffix: str) -> Job:
        """Raises a `Refusal` if the fields ask for what cannot be made."""
        raise NotImplementedError

    def preview(self) -> None:
        """Show what the fields ask for."""

    def exported(self, path: Path) -> None:
        self.session.said.emit(f"{copy_name(self.players)} saved as {path.name}.")

    def lay_out(self, notes: QWidget, preview: QWidget | None = None) -> None:
        self._fields = box(column(self.audience, self._safe, self._secret, self.form, notes, 1))
        self._fields.setFixedWidth(_SIDE_WIDTH if preview else _SIDE_WIDTH + 70)
        self.fill(row(self._fields, *[preview] if preview else [], spacing=16), self.progress)
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        self.refresh()

    def refresh(self) -> None:
        self._safe.setVisible(self.players)
        self._secret.setVisible(not self.players)
        self.confirm.setText("Export the players' copy…" if self.players else "Export the GM's copy…")
        problem = ""
        try:
            self.preview()
        except Refusal as refusal:
            problem = str(refusal)
        self.complain(problem)
        self.confirm.setEnabled(not problem)

    def accept(self) -> None:
        suffix, name = next(iter(self.formats.items()))
        suggested = self._document.suggested(file_ending(self.what, self.players, suffix))
        last = Path(str(settings().value("exports", suggested.parent)))
        # Unlike Path.is_dir, this is simply false for a folder that cannot be read.
        start = last / suggested.name if os.path.isdir(last) else suggested  # noqa: PTH112
        title = f"{copy_name(self.players)} of the {self.what}"
        # It gets ready while the GM chooses the file.
        self._start_worker()
        ask_for_file(self, title, [f"{name} (*{suffix})"], start, self._make, saving=True)

    def _start_worker(self) -> Worker:
        if self._worker is None:
            self._worker = Worker("export", partial(prepare_for_exports, QFont().family()), self._reported.emit)
        return self._worker

    def _make(self, path: Path) -> None:
        try:
            if (suffix := path.suffix.lower()) not in self.formats:
                raise Refusal(f"{path.name} was not saved: its name should end in {' or '.join(self.formats)}.")
            check_target(path)
            self._start_worker().submit("export", self.job(suffix))
        except Refusal as refusal:
            self.complain(refusal)
            return
        self._set_busy(True)
        self._target = path

    def _on_update(self, update: Update) -> None:
        if self._target is None:
            return
        if update.status == "progress":
            self.progress.setRange(0, 100)
            self.progress.setValue(round(update.share * 100))
            return
        path, self._target = self._target, None
        if update.status == "done":
            self._write(path, update.value)
        elif update.status == "refused":
            self._failed(Refusal(update.value))
        else:
            print(update.value, file=sys.stderr)
            self._failed(Refusal(f"The export failed on a fault in the program: {update.value.splitlines()[-1]}."))

    def _set_busy(self, busy: bool) -> None:
        self.complain("")
        self._fields.setEnabled(not busy)
        self.confirm.setEnabled(not busy)
        self.progress.setRange(0, 0)
        self.progress.setVisible(busy)

    def _write(self, path: Path, data: bytes) -> None:
        def written(_: None) -> None:
            settings().setValue("exports", str(path.absolute().parent))
            self.done(QDialog.DialogCode.Accepted)
            self.exported(path)

        self._background.run(lambda: write_export(path, data), written, self._failed)

    def _failed(self, refusal: Refusal) -> None:
        self._set_busy(False)
        self.complain(refusal)

    def done(self, result: int) -> None:
        if self._target:
            self.session.said.emit("The export was cancelled.")
        if self._worker:
            self._worker.close()
        self._worker = self._target = None
        # A file that is already being written is finished, and reported.
        self._background.finish()
        super().done(result)
