"""Exporting a voyage's log, and copying it for a chat."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from airship_gui.campaign.past import PastVoyage, whole_voyage
from airship_gui.errors import Refusal
from airship_gui.exports.audience import copy_name
from airship_gui.exports.logs import Logbook, as_chat, log_file, logbook
from airship_gui.text.dates import clock_text
from airship_gui.text.quantities import title_of
from airship_gui.ui.document.document import Document
from airship_gui.ui.exporting.export_dialog import ExportDialog, Job
from airship_gui.ui.kit.fields import Dropdown
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.session import Session
from airship_gui.voyage.log import Voyage

_FORMATS = {".md": "Markdown", ".csv": "CSV, for a spreadsheet"}
_PREVIEWED_LINES = 300
_FOR_CHAT = "A file holds every line. The copy for a chat leaves out the hourly fuel, and hexes where nothing changes."


def _voyages(session: Session) -> list[PastVoyage | Voyage]:
    if not (voyages := session.campaign.every_voyage[::-1]):
        raise Refusal("There is no log yet. Fly a voyage first.")
    return voyages


def _copy(session: Session, book: Logbook) -> None:
    QGuiApplication.clipboard().setText(as_chat(book))
    session.said.emit(f"{copy_name(book.players)} of the log is on the clipboard.")


def copy_log(session: Session, players: bool) -> None:
    """Of the latest voyage."""
    _copy(session, logbook(session.campaign, whole_voyage(_voyages(session)[0]), players))


class LogDialog(ExportDialog):
    def __init__(self, parent: QWidget, session: Session, document: Document) -> None:
        self._voyages = _voyages(session)
        super().__init__(parent, session, document, "log")
        names = {
            at: f"{title_of(each.state.outcome or 'so far')}, "
            f"{clock_text(each.state.clock, session.campaign.calendar)} · {each.ship_name}"
            for at, each in enumerate(self._voyages)
        }
        self.voyage = self.form.add("Voyage", Dropdown(names).on_pick(lambda _: self.refresh()))
        self.format = self.form.add("Format", Dropdown(_FORMATS).on_pick(lambda _: self.refresh()))
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Preview")
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setMinimumSize(560, 360)
        self.copy = self.add_button("Copy for a chat", self._copy_and_close)
        self.lay_out(label(_FOR_CHAT, "muted", wrap=True), self.text)

    @property
    def formats(self) -> Mapping[str, str]:
        return {self.format.chosen: ""} | _FORMATS

    def _book(self) -> Logbook:
        return logbook(self.session.campaign, whole_voyage(self._voyages[self.voyage.chosen]), self.players)

    def job(self, suffix: str) -> Job:
        return partial(log_file, self._book(), suffix)

    def preview(self) -> None:
        self.text.clear()
        self.copy.setEnabled(False)
        book = self._book()
        self.copy.setEnabled(True)
        start = replace(book, most_lines=_PREVIEWED_LINES)
        self.text.setPlainText(log_file(start, self.format.chosen).decode("utf-8-sig"))

    def _copy_and_close(self) -> None:
        _copy(self.session, self._book())
        self.reject()
