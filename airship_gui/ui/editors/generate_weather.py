"""Laying days of generated weather."""

import secrets
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.zone_edits import with_generated
from airship_gui.rules.calendar import day_of
from airship_gui.rules.dice_sums import Throw
from airship_gui.text.dates import season_text
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import Dropdown, Form, check_field, titled, whole_field
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.session import Session
from airship_gui.world.weather_generator import CLIMATES, MOST_DAYS, MOST_SEED, SEASONS, generate_weather, season_meant


class GenerateWeatherDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Generate weather", "Generate")
        self._session, form = session, Form()
        season = season_meant(season_text(day_of(session.campaign.clock), session.campaign.calendar))
        self.climate = form.add("Climate", Dropdown(titled(CLIMATES)))
        self.season = form.add("Season", Dropdown(titled(SEASONS), season))
        self.days = form.add("Days", whole_field(3, 1, MOST_DAYS, dice=True))
        self.seed = form.add("Seed", whole_field(secrets.randbelow(MOST_SEED), 0, MOST_SEED))
        self.clears = form.add("", check_field("Replace what was generated for those days"))
        self.clears.setToolTip("Weather that you painted or edited always stays.")
        self.hidden = form.add("", check_field("Hidden from the players"))
        about = "It starts now, as zones that you can edit. Drag the forecast strip to watch them move."
        self.fill(form, label(about, "muted", wrap=True))

    def apply(self) -> None:
        campaign = self._session.campaign
        throw = Throw(campaign.ship_dice)
        days = int(throw.amount(self.days.typed))
        if throw.working:
            campaign = campaign.with_ship_dice(throw.roller)
        self._session.edit("Generate weather", self._generated(campaign, days) if days else campaign)
        if throw.working:
            self._session.said.emit(f"Days of weather, {throw.working}")

    def _generated(self, campaign: Campaign, days: int) -> Campaign:
        made = generate_weather(
            campaign.map,
            self.climate.chosen,
            self.season.chosen,
            self.seed.value(),
            int(campaign.clock_hour),
            days,
            campaign.calendar.dawn_hour,
        )
        hours = (start := int(campaign.clock_hour), start + 24 * days) if self.clears.isChecked() else None
        return with_generated(campaign, [replace(zone, hidden=self.hidden.isChecked()) for zone in made], hours)
