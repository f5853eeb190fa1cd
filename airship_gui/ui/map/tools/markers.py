"""Two brushes that mark hexes on or off: fog of war, and no-fly hexes for routes."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.map_edits import reveal, set_fog, set_no_fly
from airship_gui.hexes.region import NOWHERE, Region
from airship_gui.ui.kit.fields import Form, Tiles, check_field, whole_field
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.kit.theme import color
from airship_gui.ui.kit.widgets import box, button, column, label
from airship_gui.ui.map.tools.area import AreaTool, Paint


class RevealTool(AreaTool):
    hint = "Drag to lift the fog of war · Shift-drag does the opposite · right-drag to pan"

    def options(self) -> QWidget:
        self.lifting = Tiles({True: ("Reveal", icon("eye-outline")), False: ("Cover", icon("eye-off-outline"))}, 2)
        self.enabled = check_field("Fog of war is on", toggled=lambda on: self._set("Fog of war", enabled=on))
        form = Form()
        self.sight = form.add("Ship sees", whole_field(0, 0, 20, "hexes"))
        self.sight.setKeyboardTracking(False)
        self.sight.valueChanged.connect(lambda sight: self._set("Change sight", sight=sight))
        self.session.changed.connect(self._refresh)
        self._refresh()
        about = (
            "The players' window and exports show only revealed hexes. The fog also lifts around the ship as it flies."
        )
        return box(
            column(
                label("Fog of war", "heading"),
                self.enabled,
                form,
                self.lifting,
                self.shape_options(),
                button("Cover the whole map", lambda: self._set("Cover the map", enabled=True, revealed=NOWHERE)),
                label(about, "muted", wrap=True),
                1,
            )
        )

    def _set(self, name: str, **parts: object) -> None:
        self.session.edit(name, set_fog(self.session.campaign, **parts))

    def _refresh(self) -> None:
        fog = self.session.campaign.fog
        self.enabled.setChecked(fog.enabled)
        self.sight.setValue(fog.sight)

    def begin(self, erasing: bool) -> tuple[str, Paint]:
        lifted = self.lifting.chosen != erasing

        def paint(campaign: Campaign, region: Region) -> Campaign:
            return reveal(set_fog(campaign, enabled=True), region, lifted)

        return "Reveal hexes" if lifted else "Cover hexes", paint


class NoFlyTool(AreaTool):
    hint = "Drag to keep suggested routes out of hexes · Shift-drag does the opposite · right-drag to pan"

    def options(self) -> QWidget:
        self.barring = Tiles({True: ("No-fly", icon("cancel")), False: ("Allow", icon("eraser"))}, 2)
        about = "Suggested routes keep out of these hexes. A course that you plot yourself may still cross them."
        clear = button("Allow everywhere", self._clear)
        page = column(label("No-fly hexes", "heading"), self.barring, self.shape_options(), clear)
        return box(column(page, label(about, "muted", wrap=True), 1))

    def _clear(self) -> None:
        campaign = self.session.campaign
        self.session.edit("Clear no-fly hexes", set_no_fly(campaign, campaign.route_limits.no_fly, False))

    def tint(self) -> QColor:
        return color("bad")

    def begin(self, erasing: bool) -> tuple[str, Paint]:
        barred = self.barring.chosen != erasing
        return "Change no-fly hexes", lambda campaign, region: set_no_fly(campaign, region, barred)
