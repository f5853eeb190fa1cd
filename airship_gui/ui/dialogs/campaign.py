"""The campaign's name, its clock, and how its hexes are numbered."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.recording import keep_result
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import ClockField, Form, check_field, text_field, whole_field
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session import Session
from airship_gui.world.hex_map import Numbering


class CampaignDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Campaign and hex numbers")
        self._session, campaign, form = session, session.campaign, Form()
        numbering = campaign.map.numbering
        self.name = form.add("Name", text_field(campaign.name))
        self.clock = form.add("Clock", ClockField(campaign.clock))
        if campaign.under_way:
            self.clock.setEnabled(False)
            form.add("", label("On a voyage, change the clock with Wait or Set a figure.", "muted"))
        self.first_column = form.add("First column", whole_field(numbering.first_column, -99_999, 99_999))
        self.first_row = form.add("First row", whole_field(numbering.first_row, -99_999, 99_999))
        self.separator = form.add("Between them", text_field(numbering.separator, "nothing"))
        self.separator.setMaxLength(3)
        self.row_first = form.add("", check_field("The row comes first", numbering.row_first))
        self.sample = label(look="muted")
        for signal in (
            self.first_column.valueChanged,
            self.first_row.valueChanged,
            self.separator.textChanged,
            self.row_first.toggled,
        ):
            signal.connect(self._show_sample)
        self._show_sample()
        self.fill(form, self.sample)

    def _numbering(self) -> Numbering:
        return Numbering(
            self.first_column.value(), self.first_row.value(), self.separator.text(), self.row_first.isChecked()
        )

    def _show_sample(self) -> None:
        map = replace(self._session.campaign.map, numbering=self._numbering())
        self.sample.setText(f"The top left hex is {map.label((0, 0))}, and the next to its right {map.label((1, 0))}.")

    def apply(self) -> None:
        campaign = self._session.campaign
        if self.clock.clock != campaign.clock:
            campaign = replace(keep_result(campaign), clock_hour=self.clock.hours)
        if self._numbering() != campaign.map.numbering:
            campaign = replace(campaign, map=replace(campaign.map, numbering=self._numbering()))
        if (name := self.name.text().strip() or "Untitled") != campaign.name:
            campaign = replace(campaign, name=name)
        self._session.edit("Edit campaign", campaign)
