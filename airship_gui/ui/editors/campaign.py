"""The campaign's name, its clock, and how its hexes are numbered."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.archive import with_clock
from airship_gui.ui.editors.numbering import NumberingFields
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import ClockField, Form, text_field
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.session import Session


class CampaignDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Campaign and hex numbers")
        self._session, campaign, form = session, session.campaign, Form()
        self.name = form.add("Name", text_field(campaign.name))
        self.clock = form.add("Clock", ClockField(campaign.clock))
        if campaign.moving:
            self.clock.setEnabled(False)
            form.add("", label("On a voyage, change the clock with Wait or Set a figure.", "muted"))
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
        if self.numbers.numbering != campaign.map.numbering:
            campaign = replace(campaign, map=replace(campaign.map, numbering=self.numbers.numbering))
        if (name := self.name.text().strip() or "Untitled") != campaign.name:
            campaign = replace(campaign, name=name)
        self._session.edit("Edit campaign", campaign)
