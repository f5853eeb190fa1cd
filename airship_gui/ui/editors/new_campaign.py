"""Starting a campaign on a blank map or a generated land."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign, new_id
from airship_gui.drawing.scene import Scene
from airship_gui.hexes.grid import MOST_SIDE, Layout
from airship_gui.ui.editors.scale import add_scale_field
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import Dropdown, Form, text_field, titled, whole_field
from airship_gui.ui.kit.map_view import MapView
from airship_gui.ui.kit.theme import color
from airship_gui.ui.kit.widgets import box, column, icon_button, label, row
from airship_gui.ui.session.background import Background
from airship_gui.world.hex_map import HexMap
from airship_gui.world.land_generator import LAND_STYLES, generate_land
from airship_gui.world.sample_ships import sample_ships
from airship_gui.world.terrain import Terrain

LAYOUT_NAMES: dict[Layout, str] = {
    "odd-q": "Flat tops, second column low",
    "even-q": "Flat tops, first column low",
    "odd-r": "Pointy tops, second row right",
    "even-r": "Pointy tops, first row right",
}
_BLANKS = {"plains": "Blank: all plains", "water": "Blank: all sea"}
_MOST_SEED = 999_999


def ready_to_play(campaign: Campaign, typed_name: str) -> Campaign:
    """A new campaign, named, and with a sample ship to plot a course for."""
    return replace(campaign, name=typed_name.strip() or "Untitled", ships=(replace(sample_ships()[0], id=new_id()),))


class NewCampaignDialog(Dialog):
    def __init__(self, parent: QWidget, create: Callable[[Campaign], object]) -> None:
        super().__init__(parent, "New campaign", "Create")
        self._create, self._background, form = create, Background(self), Form()
        self._made: tuple[object, HexMap] | None = None
        self._accepting = False
        self.name = form.add("Name", text_field("", "Untitled"))
        self.land = form.add("Land", Dropdown(titled(LAND_STYLES) | _BLANKS))
        self.seed = whole_field(secrets.randbelow(_MOST_SEED), 0, _MOST_SEED)
        self.seed.setAccessibleName("Seed")
        another = icon_button(
            "dice-multiple-outline", "Another land", lambda: self.seed.setValue(secrets.randbelow(_MOST_SEED))
        )
        form.addRow(label("Seed"), row(self.seed, another))
        self.columns = form.add("Columns", whole_field(60, 1, MOST_SIDE))
        self.rows = form.add("Rows", whole_field(40, 1, MOST_SIDE))
        self.hexes = form.add("Hexes", Dropdown(LAYOUT_NAMES))
        self.hexes.setMinimumWidth(230)
        self.scale = add_scale_field(form)
        self.scale.valueChanged.connect(self._describe)
        self._status = label(look="muted", wrap=True)
        self.preview = MapView()
        self.preview.setAccessibleName("Preview")
        self.preview.setMinimumSize(480, 360)
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._generate)
        for signal in (
            self.seed.valueChanged,
            self.columns.valueChanged,
            self.rows.valueChanged,
            self.land.activated,
            self.hexes.activated,
        ):
            signal.connect(lambda: self._pause.start())
        page = row(box(column(form, self._status, 1)), spacing=16)
        page.addWidget(self.preview, 1)
        self.fill(page)
        self._generate()

    def _wanted(self) -> tuple[int, int, Layout, int, str]:
        return self.columns.value(), self.rows.value(), self.hexes.chosen, self.seed.value(), self.land.chosen

    def _generate(self) -> None:
        columns, rows, layout, _, land = wanted = self._wanted()

        def make() -> HexMap:
            return (
                HexMap(columns, rows, layout, Terrain.filled(columns, rows, land))
                if land in _BLANKS
                else generate_land(*wanted)
            )

        self.seed.setEnabled(land not in _BLANKS)
        self._status.setText("Making the land…")
        self._background.run(make, lambda map: self._show(wanted, map), self.complain, channel="land")

    def _scaled(self, map: HexMap) -> Campaign:
        return Campaign(map=replace(map, hex_miles=self.scale.amount))

    def _describe(self) -> None:
        if not self._made:
            return
        map = self._made[1]
        across, down = (round(side * self.scale.amount) for side in (map.columns, map.rows))
        self._status.setText(f"About {across:,} by {down:,} miles. A sample ship comes with it.")
        self.preview.set_scene(Scene(self._scaled(map), backdrop=color("backdrop").name()))

    def _show(self, wanted: object, map: HexMap) -> None:
        self._made = wanted, map
        self._describe()
        self.preview.fit()
        if self._accepting:
            self.accept()

    def accept(self) -> None:
        self._accepting = True
        if self._made and self._made[0] == self._wanted():
            super().accept()
            self._create(ready_to_play(self._scaled(self._made[1]), self.name.text()))
        elif self._pause.isActive():
            self._pause.stop()
            self._generate()
