"""The weather that is over: searching it, looking at it, bringing it back and deleting it."""

from dataclasses import replace
from functools import cache

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.archive import sky_at
from airship_gui.campaign.edits.zone_edits import brought_back
from airship_gui.campaign.past import PastZones
from airship_gui.drawing.scene import Scene
from airship_gui.errors import Refusal
from airship_gui.text.dates import clock_text
from airship_gui.text.quantities import count_text
from airship_gui.ui.editors.zone_row import zone_row
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.map_view import MapView
from airship_gui.ui.kit.rows import Row
from airship_gui.ui.kit.search_list import SearchList, words_of
from airship_gui.ui.kit.widgets import ElidedLabel, column, label, row
from airship_gui.ui.session.session import Session
from airship_gui.values import ratio
from airship_gui.world.zones import MOST_ZONES

_ABOUT = "Weather that is over is kept here for the logs and maps of old voyages. Bring back starts a copy of it now."
_EMPTY = "No weather is over yet. A zone comes here once it has ended and any voyage through it has been kept."
_DAMAGED = Row("Damaged in the file", "A backup may have it.", "alert", "warning")


class PastWeatherDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Past weather", "Close", cancel="")
        self._session, self._past = session, PastZones(())
        self.zones, self.map, self.status = SearchList("Past weather", _EMPTY), MapView(), ElidedLabel("muted")
        self.zones.setFixedWidth(340)
        self.map.setMinimumSize(480, 380)
        self._bring_back = self.add_button("Bring back", self.bring_back)
        self._delete = self.add_button("Delete", self.delete_selected)
        self._undo = self.add_button("Undo", self.undo)
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo)
        self._steps = 0
        sky = column(spacing=4)
        sky.addWidget(self.map, 1)
        sky.addWidget(self.status)
        self.fill(label(_ABOUT, "muted"), row(self.zones, sky, spacing=12))
        self.zones.chose.connect(self._show_selected)
        self.zones.list.deleted.connect(self.delete_selected)
        self._list()
        self.zones.search.setFocus()

    def _list(self) -> None:
        campaign = self._session.campaign
        past = self._past = PastZones(campaign.past_weather)

        def row_at(number: int) -> Row:
            return zone_row(zone, campaign, is_past=True) if (zone := past.at(number)) else _DAMAGED

        self.zones.show_rows(len(past), row_at, cache(lambda number: words_of(row_at(number))))
        self._undo.setEnabled(self._steps > 0)
        self._show_selected()

    def _show_selected(self) -> None:
        campaign, lead, count = self._session.campaign, self.zones.lead, len(self.zones.chosen)
        self._bring_back.setEnabled(count > 0)
        self._delete.setEnabled(count > 0)
        self.complain("")
        status = f"{count:,} of {len(self._past):,} selected" if count else count_text(len(self._past), "zone")
        scene = Scene(replace(campaign, zones=(), ships=(), voyages=()), handles=False)
        if lead is not None and (zone := self._past.at(lead)):
            # Halfway through, since a front begins and ends off the map.
            clock = ratio((zone.starts_hour + (zone.ends_hour or 0)) * 60, 2)
            try:
                scene = Scene(sky_at(campaign, clock), selected=zone.id, handles=False)
                status += f" · The map shows {clock_text(clock, campaign.calendar)}"
            except Refusal as refusal:
                self.complain(refusal)
        self.map.set_scene(replace(scene, backdrop=self._session.scene.backdrop))
        self.status.setText(status)

    def bring_back(self) -> None:
        # One more than could ever fit is enough to be refused, and the rest stay packed.
        zones = [zone for number in self.zones.chosen[::-1][: MOST_ZONES + 1] if (zone := self._past.at(number))]
        if not zones:
            return
        try:
            campaign = brought_back(self._session.campaign, zones)
        except Refusal as refusal:
            self.complain(refusal)
            return
        self._session.edit("Bring back weather", campaign)
        self._session.select(campaign.zones[-1].id)
        self._session.said.emit(f"Brought back {count_text(len(zones), 'zone')}, starting now.")
        self.accept()

    def delete_selected(self) -> None:
        if numbers := self.zones.chosen:
            campaign = replace(self._session.campaign, past_weather=self._past.without(numbers))
            self._session.edit("Delete past weather", campaign)
            self._steps += 1
            self._list()
            self.status.setText(f"Deleted {count_text(len(numbers), 'zone')}.")

    def undo(self) -> None:
        """Only what was done here, since the rest of the campaign is out of sight."""
        if self._steps:
            self._steps -= 1
            self._session.undo()
            self._list()
