"""Exporting the flight briefing."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from airship_gui.exports.briefing import BriefingOptions, briefing_pdf
from airship_gui.exports.pages import Paper
from airship_gui.ui.document.document import Document
from airship_gui.ui.exporting.export_dialog import ExportDialog, Job
from airship_gui.ui.kit.fields import Dropdown
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.preferences import settings
from airship_gui.ui.session.session import Session

_PAPERS: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}
_LETTER_LANDS = QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico


class BriefingDialog(ExportDialog):
    def __init__(self, parent: QWidget, session: Session, document: Document) -> None:
        super().__init__(parent, session, document, "briefing")
        usual = settings().value("paper", "letter" if QLocale().territory() in _LETTER_LANDS else "a4")
        self.paper = self.form.add("Paper", Dropdown[Paper](_PAPERS, "letter" if usual == "letter" else "a4"))
        self.paper.on_pick(lambda paper: settings().setValue("paper", paper))
        ship = session.campaign.ship
        contents = "The map alone, since there is no ship yet."
        if ship and session.campaign.has_course:
            contents = f"The course of {ship.name} on the map, ship and crew, nav log, odds and runways."
        elif ship:
            contents = f"The map, and {ship.name} with its crew. Plot a course to add a nav log, odds and runways."
        self.lay_out(label(contents, "muted", wrap=True))

    @property
    def formats(self) -> Mapping[str, str]:
        return {".pdf": "PDF"}

    def job(self, suffix: str) -> Job:
        return partial(briefing_pdf, replace(self.session.campaign), BriefingOptions(self.players, self.paper.chosen))
