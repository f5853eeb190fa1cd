"""The campaign's climate, and how often its own kinds of weather come."""

import secrets
from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QWidget

from airship_gui.campaign.days_ahead import with_climate
from airship_gui.rules.weather_kinds import WeatherKind
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import Dropdown, Form, OptionalField, check_field, titled, whole_field
from airship_gui.ui.kit.widgets import box, column, label, scrolled
from airship_gui.ui.session.session import Session
from airship_gui.world.climate import MOST_DAYS_APART, Climate, Frequency
from airship_gui.world.weather_generator import CLIMATES, MOST_SEED, SEASONS, season_meant

_MOST_UNSCROLLED = 7
_WHEN = {"": "All year"} | {season: f"In {season}" for season in SEASONS}


class ClimateDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Climate")
        self._session, campaign, form = session, session.campaign, Form()
        shown = campaign.climate or Climate(name=CLIMATES[0], seed=secrets.randbelow(MOST_SEED))
        self.name = form.add("Climate", Dropdown(titled(CLIMATES), shown.name))
        self.season = form.add("Season", Dropdown(titled(SEASONS), shown.season))
        months = campaign.calendar.months
        unnamed = [month for month in months if not season_meant(month.season)]
        form.setRowVisible(self.season, bool(unnamed or not months))
        self.seed = form.add("Seed", whole_field(shown.seed, 0, MOST_SEED))
        self.hidden = form.add("", check_field("Hidden from the players", shown.hidden))
        if not months:
            seasons = "With months in Edit > Calendar, the seasons turn by themselves."
        elif unnamed:
            seasons = f"The season above is for months like {unnamed[0].name}, which name none of the four."
        else:
            seasons = "The seasons follow the calendar."
        what = "A change redraws only the weather to come." if campaign.climate else "Weather comes without end."
        about = label(f"{what} Zones that you edit or delete stay so. {seasons}", "muted", wrap=True)
        self.own: dict[str, tuple[OptionalField, Dropdown[str]]] = {}
        self.fill(form, *self._own_rows(campaign.weather_kinds, shown), about)
        self.setMinimumWidth(480)
        if campaign.climate:
            self.add_button("Remove the climate", self._remove)

    def _own_rows(self, kinds: tuple[WeatherKind, ...], climate: Climate) -> list[QWidget]:
        grid, known = QGridLayout(), {each.kind: each for each in climate.own}
        grid.setContentsMargins(0, 0, 0, 0)
        for at, kind in enumerate(kinds):
            given = known.get(kind.kind)
            days = OptionalField(given.every_days if given else None, "Never", 1, MOST_DAYS_APART, "days", whole=True)
            season = Dropdown(_WHEN, given.season if given else "")
            days.setAccessibleName(f"Days between: {kind.name}")
            season.setAccessibleName(f"Season: {kind.name}")
            self.own[kind.kind] = days, season
            for place, widget in enumerate((label(kind.name, wrap=True), days, season)):
                grid.addWidget(widget, at, place)
                grid.setColumnStretch(place, 1)
        if not kinds:
            return []
        rows = scrolled(box(column(grid, 1))) if len(kinds) > _MOST_UNSCROLLED else box(grid)
        return [label("Your own weather comes about once in", "heading"), rows]

    def _remove(self) -> None:
        loss = "Removed the climate, with its weather to come"
        self._session.remove("Remove the climate", lambda campaign: with_climate(campaign, None), loss)
        self.reject()

    def apply(self) -> None:
        campaign = self._session.campaign
        own = (Frequency(kind, days.whole, season.chosen) for kind, (days, season) in self.own.items() if days.whole)
        climate = replace(
            campaign.climate or Climate(name=self.name.chosen),
            name=self.name.chosen,
            seed=self.seed.value(),
            season=self.season.chosen,
            hidden=self.hidden.isChecked(),
            own=tuple(own),
        )
        if climate != campaign.climate:
            self._session.edit("Set the climate", with_climate(campaign, climate))
