"""The terrain brush."""

from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.edits.map_edits import paint_terrain
from airship_gui.drawing.map_painter import terrain_swatch
from airship_gui.text.places import ground_text
from airship_gui.ui.kit.fields import Tiles
from airship_gui.ui.kit.widgets import box, column, label
from airship_gui.ui.map.tools.area import AreaTool, Paint
from airship_gui.world.terrain import TERRAIN_CODES, TERRAIN_KINDS


class TerrainTool(AreaTool):
    hint = "Drag to paint terrain · right-drag to pan"

    def options(self) -> QWidget:
        ratio = self.window.devicePixelRatioF()
        names = sorted(TERRAIN_CODES, key=lambda name: name == "blank")
        self.kinds = Tiles({name: (name.capitalize(), QIcon(terrain_swatch(name, 34, ratio))) for name in names}, 3, 34)
        self._ground = label(look="muted", wrap=True)
        self.kinds.picked.connect(self._describe)
        self.session.changed.connect(self._describe)
        self._describe()
        return box(column(label("Terrain brush", "heading"), self.kinds, self._ground, self.shape_options(), 1))

    def _describe(self) -> None:
        ground = self.session.campaign.book.terrain_ground[self.kinds.chosen]
        self._ground.setText(f"{self.kinds.chosen.capitalize()}: {ground_text(ground)}")

    def tint(self) -> QColor:
        return QColor(TERRAIN_KINDS[TERRAIN_CODES[self.kinds.chosen]].ink)

    def begin(self, erasing: bool) -> tuple[str, Paint]:
        name = self.kinds.chosen
        return f"Paint {name}", lambda campaign, region: paint_terrain(campaign, region, name)
