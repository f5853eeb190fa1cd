"""Who rolls each kind of die, and whether the players see it."""

from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QWidget

from airship_gui.campaign.campaign import RollGroup, Table
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import check_field
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.session import Session

_GROUPS: dict[RollGroup, str] = {
    "maneuvers": "Takeoffs and landings",
    "vortex": "Vortex checks",
    "icing": "Icing checks",
    "lightning": "Lightning",
    "hazards": "Hazards and the other pilot",
    "damage": "Damage",
    "repair": "Repair checks",
    "time": "Time lost to aborts and repairs",
}


class TableDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Dice at the table")
        self._session, table, grid = session, session.campaign.table, QGridLayout()
        self.asks = {group: check_field("Ask the table", group in table.asks) for group in _GROUPS}
        self.hidden = {group: check_field("Hide from players", group in table.hidden_rolls) for group in _GROUPS}
        grid.setHorizontalSpacing(24)
        for at, (group, name) in enumerate(_GROUPS.items()):
            grid.addWidget(label(name), at, 0)
            for place, boxes in enumerate((self.asks, self.hidden), 1):
                boxes[group].setAccessibleName(f"{name}: {boxes[group].text()}")
                grid.addWidget(boxes[group], at, place)
        self.add_button("Ask for all", lambda: self._ask(True))
        self.add_button("Ask for none", lambda: self._ask(False))
        about = "The app rolls what it does not ask for. When it asks, type the die, let it roll, or rule it."
        self.fill(label(about, wrap=True), grid)

    def _ask(self, asks: bool) -> None:
        for each in self.asks.values():
            each.setChecked(asks)

    def apply(self) -> None:
        table = Table(
            *(tuple(group for group, each in boxes.items() if each.isChecked()) for boxes in (self.asks, self.hidden))
        )
        if table != self._session.campaign.table:
            self._session.edit("Change who rolls", replace(self._session.campaign, table=table))
