"""The journal of past voyages: the list, the log of the one selected, and the map as it was then."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.archive import moment_of, without_past_voyages
from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.past import PastVoyage
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Hex
from airship_gui.text.dates import clock_text
from airship_gui.text.places import place_name
from airship_gui.text.quantities import count_text, joined, title_of
from airship_gui.ui.flight.log_list import LogList
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.rows import Row
from airship_gui.ui.kit.search_list import SearchList
from airship_gui.ui.kit.widgets import ElidedLabel, column, icon_button, row
from airship_gui.ui.session.session import Session
from airship_gui.voyage.log import Voyage

_MOST_TRACKS = 20


def _voyage_row(campaign: Campaign, entry: PastVoyage) -> Row:
    state = entry.state
    start, end = (place_name(campaign, hex) for hex in (entry.start, state.hex))
    detail = joined(entry.ship_name, title_of(state.outcome or "stayed"), clock_text(state.clock, campaign.calendar))
    return Row(f"{start} → {end}", detail, "flag-checkered", "good" if state.outcome == "arrived" else "warning")


def _track(entry: PastVoyage) -> tuple[Hex, ...]:
    try:
        return tuple(entry.voyage.track)
    except Refusal:
        # The GM is told on selecting it.
        return (entry.start,)


class Journal(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._changes = session, Changes()
        self._entries: tuple[PastVoyage, ...] = ()
        self._voyage: Voyage | None = None
        self.voyages = SearchList("Journal", "Voyages that you keep are listed here, with their tracks and logs.")
        self.log = LogList("Log of a past voyage", "")
        self.status = ElidedLabel("muted")
        self._now = icon_button("close", "Back to now", lambda: session.show(then=None))
        self._delete = icon_button("delete-outline", "Delete the selected voyages", self.delete_selected)
        page = column(spacing=2)
        page.addWidget(self.voyages, 1)
        page.addLayout(row(self.status, self._now, self._delete, spacing=0))
        page.addWidget(self.log, 1)
        self.setLayout(page)
        self.voyages.chose.connect(self._show_selected)
        self.voyages.list.deleted.connect(self.delete_selected)
        self.log.picked.connect(self._show_line)
        session.scene_changed.connect(self._refresh)

    @property
    def selected(self) -> list[PastVoyage]:
        return [self._entries[number] for number in self.voyages.chosen] if self.isVisible() else []

    def delete_selected(self) -> None:
        if entries := self.selected:
            loss = f"Deleted {count_text(len(entries), 'voyage')} from the journal"
            change = partial(without_past_voyages, entries=entries)
            self._session.remove("Delete voyages", change, loss, len(entries))

    def showEvent(self, event: QShowEvent) -> None:
        self._changes = Changes()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._session.show(tracks=(), then=None)

    def _show_selected(self) -> None:
        session, selected, self._voyage = self._session, self.selected, None
        if len(selected) == 1:
            try:
                self._voyage = selected[0].voyage
            except Refusal as refusal:
                session.said.emit(str(refusal))
        self.log.show_voyage(self._voyage, session.campaign)
        self.log.show_start()
        self.log.setVisible(self._voyage is not None)
        self._delete.setEnabled(bool(selected))
        session.show(tracks=tuple(map(_track, (selected or self._entries)[:_MOST_TRACKS])), then=None)
        self._show_line(0)
        self._refresh()

    def _show_line(self, line: int) -> None:
        session = self._session
        if not self._voyage:
            return
        session.interrupted.emit()
        try:
            session.show(then=moment_of(session.campaign, self._voyage, line))
        except Refusal as refusal:
            session.said.emit(str(refusal))
        else:
            session.wants_in_view.emit(self._voyage.log[line].state.hex)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        campaign, then = self._session.campaign, self._session.scene.then
        if self._changes.changed(campaign.journal, campaign.book, campaign.airfields, campaign.map.numbering):
            entries = self._entries = campaign.journal[::-1]
            self.voyages.show_rows(len(entries), lambda number: _voyage_row(campaign, entries[number]))
            self._show_selected()
            return
        self._now.setVisible(then is not None)
        self._delete.setVisible(bool(self._entries))
        if then:
            self.status.setText(f"The map shows {clock_text(then.clock, campaign.calendar)}")
        elif selected := len(self.selected):
            self.status.setText(f"{selected:,} of {len(self._entries):,} selected")
        else:
            self.status.setText(count_text(len(self._entries), "voyage") if self._entries else "")
