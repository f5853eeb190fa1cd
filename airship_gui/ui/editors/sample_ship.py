"""Choosing the sample that a new ship starts from."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.kit.widgets import label
from airship_gui.values import number_text
from airship_gui.world.sample_ships import sample_ships


def _row(at: int) -> Row:
    ship = sample_ships()[at]
    facts = [ship.size.capitalize(), f"Speed {ship.speed}", f"hull {ship.hull}", f"{number_text(ship.fuel_oz)} oz"]
    traits = ["VTOL"] * ship.vtol + ["buoyant"] * ship.buoyant
    return Row(ship.name, " · ".join(facts + traits), "airballoon-outline" if ship.buoyant else "airplane", "warning")


class SampleShipDialog(Dialog):
    def __init__(self, parent: QWidget, start_from: Callable[[int], object]) -> None:
        super().__init__(parent, "Add a ship", "Next")
        self.list = RowList("Sample ships")
        self.list.setMinimumHeight(40 * len(sample_ships()) + 6)
        self.list.show_rows(len(sample_ships()), _row)
        self.list.pick(0)
        self.list.doubleClicked.connect(self.accept)
        self.accepted.connect(lambda: start_from(max(0, self.list.currentIndex().row())))
        self.fill(label("Start from a sample, then change anything. They are all inventions.", wrap=True), self.list)
