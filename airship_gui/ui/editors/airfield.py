"""Editing an airfield: its runways, or the outline of a clearing."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QTabWidget, QWidget

from airship_gui.campaign.edits.map_edits import with_airfield
from airship_gui.rules.maneuvers import Runway, runway_fit
from airship_gui.ui.editors.clearing_editor import GROUNDS, ClearingEditor, ticked_ground
from airship_gui.ui.editors.notice_field import add_notice_field
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.field_rows import FieldRows
from airship_gui.ui.kit.fields import AmountField, Form, check_field, text_field
from airship_gui.ui.kit.widgets import box, column, label, row, scrolled
from airship_gui.ui.session.session import Session
from airship_gui.values import number_text
from airship_gui.world.airfields import Airfield


class _RunwayEditor:
    def __init__(self, runway: Runway) -> None:
        self.length, self.heading = AmountField(runway.length_ft, suffix="ft"), AmountField(runway.heading, 0, 360, "°")
        self.length.setSingleStep(50)
        self.heading.setSingleStep(15)
        self.heading.setWrapping(True)
        self.ground = [check_field("", ground in runway.ground) for ground in GROUNDS]
        self.fields: Sequence[QWidget] = self.length, self.heading, *self.ground

    def value(self) -> Runway:
        return Runway(self.length.amount, self.heading.amount, ticked_ground(self.ground))


class AirfieldDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, airfield: Airfield) -> None:
        campaign = session.campaign
        super().__init__(parent, f"Airfield in {campaign.map.label(airfield.hex)}")
        self._session, self._airfield, form = session, airfield, Form()
        self.name = form.add("Name", text_field(airfield.name))
        self.sells_fuel = check_field("Fuel for sale", airfield.sells_fuel)
        self.hidden = check_field("Hidden from the players", airfield.hidden)
        self.notice_dc = add_notice_field(form, campaign, airfield.notice_dc, self.hidden)
        self.runways = FieldRows(
            ("Length", "Heading", "Uneven", "Muddy"), airfield.runways, _RunwayEditor, "Add a runway", Runway(600), 50
        )
        self.clearing = ClearingEditor(campaign, airfield.clearing)
        self.tabs = QTabWidget()
        self.tabs.addTab(scrolled(box(column(self.runways, margin=8))), "Runways")
        self.tabs.addTab(box(column(self.clearing, margin=8)), "Clearing")
        self.tabs.setCurrentIndex(int(not airfield.runways))
        self.tabs.setMinimumSize(520, 380)
        self.verdict = label(look="strong", wrap=True)
        self.fill(form, row(self.sells_fuel, self.hidden, 1, spacing=18), self.tabs, self.verdict)
        self.runways.changed.connect(self._judge)
        self.clearing.pad.changed.connect(self._outline_drawn)
        self._judge()

    def _outline_drawn(self) -> None:
        # A new field starts with a stock runway, which someone who draws a clearing does not want.
        untouched = (
            self._airfield not in self._session.campaign.airfields and self.runways.values() == self._airfield.runways
        )
        if untouched and self.clearing.clearing:
            self.runways.clear()
        self._judge()

    def _typed(self) -> Airfield:
        return replace(
            self._airfield,
            name=self.name.text().strip(),
            runways=self.runways.values(),
            clearing=self.clearing.clearing,
            sells_fuel=self.sells_fuel.isChecked(),
            hidden=self.hidden.isChecked(),
            notice_dc=self.notice_dc.whole,
        )

    def _judge(self) -> None:
        ship, book = self._session.campaign.ship, self._session.campaign.book
        if not self.runways.editors and not self.clearing.clearing:
            self.verdict.setText("Add a runway, or draw a clearing.")
            return
        longest = max(self._typed().runways_for(self.clearing.beam_ft), key=lambda runway: runway.length_ft)
        text = f"Longest run {number_text(longest.length_ft)} ft"
        if ship:
            takeoff, landing = (runway_fit(book, kind, ship.airframe(book), longest) for kind in ("takeoff", "landing"))
            text += f" · {ship.name}: takeoff {takeoff}, landing {landing}"
        self.verdict.setText(text)

    def apply(self) -> None:
        airfield, campaign = self._typed(), self._session.campaign
        if airfield not in campaign.airfields:
            name = "Edit airfield" if self._airfield in campaign.airfields else "Add airfield"
            self._session.edit(name, with_airfield(campaign, airfield))
        self._session.select(airfield.id)
