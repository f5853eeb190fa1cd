"""The brush for the region where an encounter table applies."""

from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.table_edits import with_region
from airship_gui.drawing.map_painter import hexes_outline
from airship_gui.drawing.viewport import Viewport
from airship_gui.errors import Refusal
from airship_gui.hexes.region import NOWHERE, Region
from airship_gui.text.encounters import applies_text
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.fields import Dropdown, Tiles
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.kit.widgets import box, button, column, label
from airship_gui.ui.map.tools.area import AreaTool, Paint
from airship_gui.ui.map.tools.tool import Pointer, draw_preview
from airship_gui.world.encounters.tables import EncounterTable, table_named

_TINT = "#c026d3"
_ABOUT = "Once it has a region, a table is rolled only there. The region shows only while this brush is in hand."


class EncounterRegionTool(AreaTool):
    hint = "Drag to paint where the table applies · Shift-drag does the opposite · right-drag to pan"

    def options(self) -> QWidget:
        self._tables_seen, self._region_seen, self._outline = Changes(), Changes(), QPainterPath()
        self.tables = Dropdown[str]({}).on_pick(self.choose)
        self.tables.setAccessibleName("Encounter table")
        self.painting = Tiles({True: ("Paint", icon("brush")), False: ("Erase", icon("eraser"))}, 2)
        self._applies, self._everywhere = label(wrap=True), button("Apply it everywhere", self._clear)
        self.session.changed.connect(self._follow)
        self.choose("")
        page = column(label("Encounter region", "heading"), self.tables, self._applies, self.painting)
        return box(column(page, self.shape_options(), self._everywhere, label(_ABOUT, "muted", wrap=True), 1))

    @property
    def _table(self) -> EncounterTable | None:
        return table_named(self.session.campaign.encounter_tables, self.tables.currentText())

    def choose(self, name: str) -> None:
        campaign = self.session.campaign
        self.tables.offer({table.name: table.name for table in campaign.encounter_tables}, name)
        table = self._table
        self._applies.setText(applies_text(table, campaign.book) if table else "There are no encounter tables.")
        self._everywhere.setEnabled(table is not None and table.region is not None)
        self.wants_repaint.emit()

    def _follow(self) -> None:
        if self._tables_seen.changed(self.session.campaign.encounter_tables):
            self.choose(self.tables.currentText())

    def _clear(self) -> None:
        if table := self._table:
            self.session.edit("Apply a table everywhere", with_region(self.session.campaign, table, None))

    def tint(self) -> QColor:
        return QColor(_TINT)

    def begin(self, erasing: bool) -> tuple[str, Paint]:
        adds = self.painting.chosen != erasing

        def paint(campaign: Campaign, region: Region) -> Campaign:
            if not (table := self._table):
                raise Refusal("Add a table first, with Edit > Encounter tables.")
            if table.region is None and not adds:
                raise Refusal(f"“{table.name}” has no region to erase. Paint one first.")
            painted = table.region or NOWHERE
            return with_region(campaign, table, painted | region if adds else painted - region)

        return "Paint an encounter region", paint

    def paint(self, painter: QPainter, viewport: Viewport, pointer: Pointer | None) -> None:
        if (table := self._table) and table.region:
            if self._region_seen.changed(table.region, self.session.campaign.map):
                self._outline = hexes_outline(self.grid, table.region)
            draw_preview(painter, viewport, self._outline, self.tint())
        super().paint(painter, viewport, pointer)
