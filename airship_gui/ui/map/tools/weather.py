"""The weather brush. It adds to the selected zone if that has the brush's weather, and otherwise starts a zone."""

from dataclasses import replace

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign, item_by_id
from airship_gui.campaign.edits import zone_edits
from airship_gui.hexes.areas import encloses
from airship_gui.hexes.grid import Hex
from airship_gui.hexes.region import Mask, Region
from airship_gui.text.weather import weather_text
from airship_gui.ui.editors.weather_picker import WeatherPicker
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.fields import check_field
from airship_gui.ui.kit.widgets import box, column, label
from airship_gui.ui.map.panels.zone_list import ZoneList
from airship_gui.ui.map.tools.area import AreaTool, Paint
from airship_gui.world.zones import Zone


class WeatherTool(AreaTool):
    hint = "Drag to paint weather · Shift-drag erases · Esc starts a new zone · right-drag to pan"

    def options(self) -> QWidget:
        self.picker, self.zones = WeatherPicker(self.session, with_eraser=True), ZoneList(self.session)
        self._only_selected = check_field("Only the selected zone")
        self._only_selected.hide()
        self.hidden = check_field("Hidden from the players", toggled=lambda _: self._brush_changed())
        self.hidden.setToolTip("What you paint acts on the ship, but the players see no sign of it.")
        self._selection = Changes()
        self.picker.changed.connect(self._brush_changed)
        self.session.scene_changed.connect(self._follow_selection)
        self._follow_selection()
        page = column(
            label("Weather brush", "heading"), self.picker, self._only_selected, self.hidden, self.shape_options()
        )
        page.addWidget(self.zones, 1)
        return box(page)

    def _brush_changed(self) -> None:
        self._only_selected.setVisible(self.picker.weather is None)
        self.hidden.setVisible(self.picker.weather is not None)
        zone = item_by_id(self.session.campaign.zones, self.session.scene.selected)
        if zone and self.picker.weather and not self._matches(zone):
            self.session.select(None)

    def _matches(self, zone: Zone) -> bool:
        return (zone.weather, zone.hidden) == (self.picker.weather, self.hidden.isChecked())

    def _follow_selection(self) -> None:
        zone = item_by_id(self.session.campaign.zones, self.session.scene.selected)
        changed = self._selection.changed(zone and zone.id, zone and zone.weather, zone and zone.hidden)
        if changed and zone and self.picker.weather:
            self.picker.show_weather(zone.weather)
            self.hidden.setChecked(zone.hidden)

    def tint(self) -> QColor | None:
        return (
            QColor(self.session.campaign.book.kinds[weather.kind].color) if (weather := self.picker.weather) else None
        )

    def fillable(self, start: Hex) -> Mask:
        """The zone under the pointer if erasing; inside a ring of the selected zone; else the patch of terrain."""
        campaign, clock, grid = self.session.campaign, self.session.shown_clock, self.grid
        zone = item_by_id(campaign.zones, self.session.scene.selected)
        if self.picker.weather is None and (over := campaign.forecast.zones_at(start, clock)):
            return over[-1].region_at(grid, clock).mask(0, 0, grid.columns, grid.rows)
        if zone and self._matches(zone):
            outside = ~zone.region_at(grid, clock).mask(0, 0, grid.columns, grid.rows)
            if encloses(grid, outside, start):
                return outside
        return super().fillable(start)

    def begin(self, erasing: bool) -> tuple[str, Paint]:
        session, weather, clock = self.session, self.picker.weather, self.session.shown_clock
        selected = item_by_id(session.campaign.zones, session.scene.selected)
        if weather is None or erasing:
            only = selected.id if selected and (self._only_selected.isChecked() or weather) else None
            return "Erase weather", lambda campaign, region: zone_edits.erase(campaign, region, clock, only)
        fresh = replace(zone_edits.new_zone(weather), hidden=self.hidden.isChecked())
        zone = selected if selected and self._matches(selected) else fresh
        session.select(zone.id)

        def paint(campaign: Campaign, region: Region) -> Campaign:
            return zone_edits.paint(campaign, item_by_id(campaign.zones, zone.id) or zone, region, clock)

        return f"Paint {weather_text(weather, session.campaign.book)}", paint
