"""The fields of a weather's look and color, and a patch of map that shows them."""

from dataclasses import replace
from typing import get_args

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QToolButton, QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.kind_edits import fitted_weather
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.surface import placed
from airship_gui.drawing.symbols import disc
from airship_gui.hexes.region import Region
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import WeatherKind, WeatherLook
from airship_gui.ui.editors.kind_tiles import LOOK_ICONS
from airship_gui.ui.kit.fields import Tiles
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.kit.map_view import MapView
from airship_gui.ui.kit.widgets import column, icon_button, row
from airship_gui.world.land_generator import LAND_STYLES, generate_land
from airship_gui.world.zones import Zone

_COLORS = {
    "Sand": "#b98a4e",
    "Ember": "#e8742c",
    "Blood": "#b3263a",
    "Rose": "#e265b0",
    "Violet": "#a04de0",
    "Indigo": "#4659d6",
    "Aqua": "#2fbfd4",
    "Venom": "#62b52f",
    "Ash": "#5d5a5c",
}
_SWATCH_PX = 20


class LookFields(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.color = _COLORS["Sand"]
        looks = {look: (look.capitalize(), icon(LOOK_ICONS[look])) for look in get_args(WeatherLook)}
        self.looks = Tiles[WeatherLook](looks, 5)
        self.looks.picked.connect(self.changed)
        self._swatches = {color: self._swatch(name, color) for name, color in _COLORS.items()}
        self._other = icon_button("palette-outline", "Another color", self._ask_for_color)
        self._other.setCheckable(True)
        self.setLayout(column(self.looks, row(*self._swatches.values(), 1, self._other, spacing=2)))

    def _swatch(self, name: str, color: str) -> QToolButton:
        ratio, radius = self.devicePixelRatio(), _SWATCH_PX / 2
        picture = QPixmap(QSize(_SWATCH_PX, _SWATCH_PX) * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter, placed(painter, radius, radius, radius):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            disc(painter, color, color, 0.1)
        swatch = icon_button("circle", name, lambda: self.choose_color(color))
        swatch.setIcon(QIcon(picture))
        swatch.setIconSize(QSize(_SWATCH_PX, _SWATCH_PX))
        swatch.setProperty("look", "swatch")
        swatch.setCheckable(True)
        return swatch

    def choose_color(self, color: str) -> None:
        self.color = color
        for its, swatch in self._swatches.items():
            swatch.setChecked(its == color)
        self._other.setChecked(color not in self._swatches)
        self.changed.emit()

    def _ask_for_color(self) -> None:
        dialog = QColorDialog(QColor(self.color), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda color: self.choose_color(color.name()))
        dialog.rejected.connect(lambda: self.choose_color(self.color))
        dialog.open()


class KindPreview(MapView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(380, 230)
        self._land = replace(generate_land(24, 18, "odd-q", 7, next(iter(LAND_STYLES))), places=())
        grid, middle = self._land.grid, (12, 9)
        hexes = ((column, row) for column in range(grid.columns) for row in range(grid.rows))
        self._patch = Region.of(hex for hex in hexes if grid.distance(hex, (11, 9)) + grid.distance(hex, (13, 8)) <= 4)
        x, y = grid.centre(middle)
        self.fit((x - 4, y - 2.9, x + 4, y + 2.5))

    def show_kind(self, kind: WeatherKind) -> None:
        zone = Zone(id="sample", weather=fitted_weather(Weather(kind.kind), kind), runs=self._patch)
        campaign = Campaign(map=self._land, weather_kinds=(kind,), zones=(zone,))
        self.set_scene(Scene(campaign, numbers=False, scale_bar=False))
