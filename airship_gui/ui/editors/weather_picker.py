"""Choosing a weather: its kind, a wind's strength and direction, a vortex's EF number."""

from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from airship_gui.rules.rulebook import Rulebook, Strength
from airship_gui.rules.weather import VORTEX_GUSTS_MPH, Weather, WeatherKind, compass_point, vortex_damage, vortex_dc
from airship_gui.ui.kit.fields import AmountField, Dropdown, Tiles, titled
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.kit.widgets import box, column, label, row
from airship_gui.ui.session.session import Session
from airship_gui.values import Exact

WEATHER_ICONS: dict[WeatherKind, str] = {
    "clear": "weather-sunny",
    "cloudy": "weather-cloudy",
    "fog": "weather-fog",
    "wind": "weather-windy",
    "thunderstorm": "weather-lightning",
    "vortex": "weather-tornado",
    "icing": "snowflake",
}
_SOURCES: dict[Exact | str, str] = {
    **{bearing: f"From {compass_point(bearing)}" for bearing in range(0, 360, 45)},
    "bearing": "From a bearing",
    "head": "Always ahead",
    "tail": "Always behind",
    "cross": "Always across",
}


def effect_text(book: Rulebook, weather: Weather | None) -> str:
    if weather is None:
        return "Rubs weather off the map."
    ef = weather.ef or 0
    return {
        "clear": "Advantage on Perception.",
        "cloudy": "Advantage on Stealth.",
        "fog": "Disadvantage on Perception.",
        "wind": f"Up to ±{book.wind_speed[weather.strength or 'weak']} ground speed.",
        "thunderstorm": f"{book.lightning_die} on entering each hex; on a {book.lightning_strikes_on}, "
        f"{book.lightning_damage} lightning.",
        "vortex": f"Piloting DC {vortex_dc(book, ef, True).total}, or no headway and {vortex_damage(book, ef)}.",
        "icing": f"Arcana DC {book.icing_dc} in each hex, or −{book.ice_penalty} Speed.",
    }[weather.kind]


class WeatherPicker(QWidget):
    changed = Signal()

    def __init__(self, session: Session, with_eraser: bool = False) -> None:
        super().__init__()
        self._session = session
        names = {kind: "Storm" if kind == "thunderstorm" else kind.capitalize() for kind in WEATHER_ICONS}
        self.kinds = Tiles[WeatherKind | None](
            {kind: (names[kind], icon(name)) for kind, name in WEATHER_ICONS.items()}
            | ({None: ("Erase", icon("eraser"))} if with_eraser else {}),
            4 if with_eraser else 7,
        )
        self.kinds.choose("thunderstorm")
        self.strength = Dropdown[Strength](titled(get_args(Strength)), "average")
        self.source = Dropdown(_SOURCES, 270)
        self.bearing = AmountField(270, 0, 360, "°")
        self.ef = Dropdown({ef: f"EF{ef} · gusts {gusts} mph" for ef, gusts in enumerate(VORTEX_GUSTS_MPH)}, 1)
        self._wind, self._effect = box(row(self.strength, self.source, spacing=4)), label(look="muted", wrap=True)
        self.setLayout(column(self.kinds, self._wind, self.bearing, self.ef, self._effect, spacing=6))
        self.bearing.setAccessibleName("Bearing that the wind blows from")
        for field, name in ((self.strength, "Wind strength"), (self.source, "Wind direction"), (self.ef, "EF number")):
            field.setAccessibleName(name)
            field.activated.connect(self.changed)
        self.kinds.picked.connect(self.changed)
        self.bearing.editingFinished.connect(self.changed)
        self.changed.connect(self._refresh)
        session.changed.connect(self._describe)
        self._refresh()

    @property
    def weather(self) -> Weather | None:
        """None is the eraser."""
        match self.kinds.chosen:
            case None:
                return None
            case "wind":
                source = self.bearing.amount if self.source.chosen == "bearing" else self.source.chosen
                return Weather("wind", self.strength.chosen, source)  # type: ignore[arg-type]
            case "vortex":
                return Weather("vortex", ef=self.ef.chosen)
            case kind:
                return Weather(kind)

    def show_weather(self, weather: Weather) -> None:
        self.kinds.choose(weather.kind)
        if weather.from_ is not None:
            self.strength.choose(weather.strength)
            self.source.choose(weather.from_ if weather.from_ in _SOURCES else "bearing")
            if not isinstance(weather.from_, str):
                self.bearing.setValue(float(weather.from_))
        if weather.ef is not None:
            self.ef.choose(weather.ef)
        self._refresh()

    def _describe(self) -> None:
        self._effect.setText(effect_text(self._session.campaign.rules.book, self.weather))

    def _refresh(self) -> None:
        kind = self.kinds.chosen
        self._wind.setVisible(kind == "wind")
        self.bearing.setVisible(kind == "wind" and self.source.chosen == "bearing")
        self.ef.setVisible(kind == "vortex")
        self._describe()
