"""A tile for each kind of weather. The campaign's own come below the printed ones, with room for their names."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QToolButton

from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.weather_kinds import PrintedKind, WeatherKind, WeatherLook
from airship_gui.ui.kit.checks import scroll_to
from airship_gui.ui.kit.fields import Tiles
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.kit.theme import current_theme
from airship_gui.ui.kit.widgets import box, literal, scrolled, tip

LOOK_ICONS: dict[WeatherLook, str] = {
    "sun": "weather-sunny",
    "cloud": "weather-cloudy",
    "fog": "weather-fog",
    "wind": "weather-windy",
    "frost": "snowflake",
    "storm": "weather-lightning",
    "vortex": "weather-tornado",
    "rain": "weather-pouring",
    "dust": "weather-dust",
    "sparks": "creation",
}
_ROW_PX, _GAP_PX, _ICON_AND_PADDING_PX = 28, 4, 34
# Half a row shows that there are more to scroll to.
_MOST_ROWS = 3.5


def kind_ink(kind: WeatherKind) -> QColor:
    """Its color, light enough to be read on a dark panel."""
    color = QColor(kind.color)
    if current_theme() == "dark":
        color.setHslF(color.hslHueF(), color.hslSaturationF(), max(color.lightnessF(), 0.66))
    return color


class KindTiles(Tiles[str | None]):
    """None is the eraser."""

    def __init__(self, book: Rulebook, with_eraser: bool) -> None:
        printed = (kind for kind in book.kinds.values() if isinstance(kind, PrintedKind))
        options: dict[str | None, tuple[str, QIcon]] = {
            kind.kind: (kind.label, icon(LOOK_ICONS[kind.look])) for kind in printed
        }
        if with_eraser:
            options[None] = "Erase", icon("eraser")
        super().__init__(options, 4 if with_eraser else len(options))
        self._names: dict[QToolButton, str] = {}
        self._across = 2 if with_eraser else 3
        if book.own_kinds:
            self._add_own(book.own_kinds)

    def _add_own(self, kinds: tuple[WeatherKind, ...]) -> None:
        own = QGridLayout()
        own.setContentsMargins(0, 0, 0, 0)
        own.setSpacing(_GAP_PX)
        self._across = min(self._across, len(kinds))
        for at, kind in enumerate(kinds):
            tile = self.new_tile(kind.kind, literal(kind.name), icon(LOOK_ICONS[kind.look]))
            tile.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            tile.setProperty("look", "wide tile")
            tile.setIconSize(QSize(16, 16))
            tile.setFixedHeight(_ROW_PX)
            tile.setToolTip(tip(kind.name))
            tile.setAccessibleName(kind.name)
            self._names[tile] = kind.name
            own.addWidget(tile, *divmod(at, self._across))
        area = scrolled(box(own))
        area.setFixedHeight(int(min(own.rowCount(), _MOST_ROWS) * (_ROW_PX + _GAP_PX)) - _GAP_PX)
        self.grid.addWidget(area, self.grid.rowCount(), 0, 1, -1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() // self._across - _ICON_AND_PADDING_PX
        for tile, name in self._names.items():
            tile.ensurePolished()
            tile.setText(literal(tile.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room)))
        if self.buttons[self.chosen] in self._names:
            scroll_to(self.buttons[self.chosen])
