"""The tabs under the instruments: this voyage's log, the crew, and the journal of past voyages."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from airship_gui.campaign.playing.encounters import with_shown
from airship_gui.campaign.playing.rewinding import rewind
from airship_gui.text.crew import health_text
from airship_gui.text.dates import clock_text
from airship_gui.text.log import word
from airship_gui.text.quantities import joined
from airship_gui.text.weather import senses_reasons, senses_text
from airship_gui.ui.flight.journal import Journal
from airship_gui.ui.flight.log_list import LogList
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.explain import explain_at
from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.session.session import Session
from airship_gui.voyage.senses import senses_aboard


class Records(QTabWidget):
    def __init__(self, session: Session, corner: QWidget) -> None:
        super().__init__()
        self._session, self._crew_changes = session, Changes()
        self.setAccessibleName("Log, crew and journal")
        self.tabBar().setAccessibleName("Log, crew and journal")
        self.setUsesScrollButtons(False)
        # It gives way to the crew's gauge and odds on a small screen.
        self.setMinimumHeight(150)
        self.log = LogList(
            "Log", "Press Fly, and every die, modifier and DC is written here. Click a line for its rule, or to rewind."
        )
        self.crew = RowList("Crew", "Nobody is aboard. Add a crew with the pencil beside the ship's name.")
        self.journal = Journal(session)
        self.addTab(self.log, "Log")
        self.addTab(self.crew, "Crew")
        self.addTab(self.journal, "Journal")
        self.setCornerWidget(corner)
        for each in (self.log, self.journal.log):
            each.opened.connect(lambda at, each=each: self._explain_line(each, at))
        # A rules challenge is one click, and leaves the keyboard with the roll that is waiting.
        for rows in (self.log, self.journal.log, self.crew):
            rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.crew.opened.connect(self._explain_person)
        self.currentChanged.connect(self._refresh)
        session.changed.connect(self._refresh)
        self._refresh()

    def rewind(self, at: int | None = None) -> None:
        """To a line: by default the selected one, or else the last that would change anything."""
        lines, now = self.log.lines, self._session.campaign.voyage
        at = self.log.currentIndex().row() if at is None else at
        if at < 0:
            at = max((at for at, line in enumerate(lines) if now and line.state != now.state), default=0)
        if self._session.attempt("Rewind", lambda campaign: rewind(campaign, at)):
            self._session.said.emit(
                f"Rewound to {clock_text(self._session.campaign.clock, self._session.campaign.calendar)}."
            )

    def _explain_line(self, log: LogList, at: int) -> None:
        self._session.interrupted.emit()
        campaign, line = self._session.campaign, log.lines[at]
        wording = word(line, campaign.map, campaign.book)
        rewinds: dict[str, Callable[[], object]] = {"Rewind to here": lambda: self.rewind(at)}
        if line.event.roll and at:
            rewinds["To before this roll"] = lambda: self.rewind(at - 1)
        if line.event.kind == "encounter" and not line.event.held:
            name = "Show the players" if line.event.secret else "Hide from the players"
            rewinds[name] = lambda: self._session.attempt(name, lambda now: with_shown(now, at, line.event.secret))
        detail = "\n".join(
            filter(None, [clock_text(line.state.clock, self._session.campaign.calendar), wording.detail])
        )
        actions = rewinds if log is self.log else {}
        explain_at(log, campaign.book, wording.title, line.event.figures, wording.rules, detail, actions)

    def _senses(self, at: int, reasons: bool) -> str:
        campaign = self._session.campaign
        if not campaign.is_placed:
            return ""
        aboard = senses_aboard(campaign.state, campaign.world, campaign.world.ship.crew[at].goggles)
        return senses_reasons(aboard, campaign.book) if reasons else senses_text(aboard)

    def _person_row(self, at: int) -> Row:
        ship = self._session.campaign.world.ship
        person = ship.crew[at]
        skills = ("Piloting", person.piloting), ("Arcana", person.arcana), ("Repair", person.repair)
        title = " · ".join([person.name, *(f"{name} {value:+}" for name, value in skills if value is not None)])
        facts = joined(health_text(person), self._senses(at, reasons=False), person.goggles and "goggles")
        role = "steering" if person is ship.pilot else "auto-fix" if person is ship.caster else "account-outline"
        role = "account-alert-outline" if person.is_down else role
        return Row(title, facts or "unhurt", role, "bad" if person.damage else "muted")

    def _explain_person(self, at: int) -> None:
        campaign = self._session.campaign
        explain_at(
            self.crew, campaign.book, self._person_row(at).title, (), ("senses",), self._senses(at, reasons=True)
        )

    def _refresh(self) -> None:
        campaign = self._session.campaign
        self.log.show_voyage(campaign.voyage, campaign)
        lines = len(self.log.lines) if self.currentIndex() == 1 else 0
        if self._crew_changes.changed(campaign.ship and campaign.world, lines):
            self.crew.show_rows(len(campaign.ship.crew) if campaign.ship else 0, self._person_row)
