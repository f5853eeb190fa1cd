"""The campaign's name, its clock, its scale, and how its hexes are numbered."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.archive import with_clock
from airship_gui.campaign.edits.map_edits import with_scale
from airship_gui.ui.editors.numbering import NumberingFields
from airship_gui.ui.editors.scale import add_scale_field
from airship_gui.ui.kit.clock_fields import ClockField
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import Form, text_field
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.session import Session


class CampaignDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Campaign and hexes")
        self._session, campaign, form = session, session.campaign, Form()
        self.name = form.add("Name", text_field(campaign.name))
        self.clock = form.add("Clock", ClockField(campaign.clock, campaign.calendar))
        self.scale = add_scale_field(form, campaign.map.hex_miles)
        if campaign.moving:
            self.clock.setEnabled(not campaign.moving_by_hand)
            self.scale.setEnabled(False)
            fixed = "On a voyage the scale is fixed. Change the clock with Wait or Set a figure."
            form.add("", label(fixed, "muted", wrap=True))
        self.numbers, self.sample = NumberingFields(form, campaign.map.numbering), label(look="muted")
        self.numbers.changed.connect(self._show_sample)
        self._show_sample()
        self.fill(form, self.sample)

    def _show_sample(self) -> None:
        map = replace(self._session.campaign.map, numbering=self.numbers.numbering)
        self.sample.setText(f"The top left hex is {map.label((0, 0))}, and the next to its right {map.label((1, 0))}.")

    def apply(self) -> None:
        campaign = self._session.campaign
        if self.clock.clock != campaign.clock:
            campaign = with_clock(campaign, self.clock.hours)
        campaign = with_scale(campaign, self.scale.amount)
        if self.numbers.numbering != campaign.map.numbering:
            campaign = replace(campaign, map=replace(campaign.map, numbering=self.numbers.numbering))
        if (name := self.name.text().strip() or "Untitled") != campaign.name:
            campaign = replace(campaign, name=name)
        self._session.edit("Edit campaign", campaign)
