"""Who rolls each kind of die, whether the players see it, and what pauses the flight."""

from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QWidget

from airship_gui.campaign.table import LOOKOUTS, Pause, Table, roll_groups
from airship_gui.text.rolls import group_name
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import check_field
from airship_gui.ui.kit.widgets import box, label, scrolled
from airship_gui.ui.session.session import Session

_MOST_UNSCROLLED = 11
_MOST_UNWRAPPED = 32
_PAUSES: dict[Pause, str] = {
    "note": "A note",
    "stop": "A stop or a camp",
    "fuel": "Low fuel",
    "stall": "Ice close to a stall",
    "ice": "Any ice",
    "weather": "Flying into weather with a check",
    "hazard": "A runway hazard",
    "watch": "Each watch of a night",
    "morning": "Breaking camp",
}


class TableDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Dice and pauses")
        self._session, table, grid = session, session.campaign.table, QGridLayout()
        groups = roll_groups(session.campaign.book.kinds)
        self.asks = {group: check_field("Ask the table", group in table.asks) for group in groups}
        self.hidden = {group: check_field("Hide from players", group in table.hidden_rolls) for group in groups}
        grid.setHorizontalSpacing(24)
        grid.setColumnStretch(0, 1)
        if not any(ship.lookout for ship in session.campaign.ships):
            groups.remove(LOOKOUTS)
        for at, group in enumerate(groups):
            name = group_name(group, session.campaign.book)
            grid.addWidget(label(name, wrap=len(name) > _MOST_UNWRAPPED), at, 0)
            # The players never see a lookout's roll, which would tell them that something is there.
            for place, boxes in enumerate((self.asks,) if group == LOOKOUTS else (self.asks, self.hidden), 1):
                boxes[group].setAccessibleName(f"{name}: {boxes[group].text()}")
                grid.addWidget(boxes[group], at, place)
        self.add_button("Ask for all", lambda: self._ask(True))
        self.add_button("Ask for none", lambda: self._ask(False))
        about = "The app rolls what it does not ask for. When it asks, type the die, let it roll, or rule it."
        self.pauses = {pause: check_field(text, pause in table.pauses) for pause, text in _PAUSES.items()}
        pauses = QGridLayout()
        for at, each in enumerate(self.pauses.values()):
            pauses.addWidget(each, at % 5, at // 5)
        always = label("Play always pauses when a person is hurt. Also pause for:", wrap=True)
        rolls = scrolled(box(grid)) if len(groups) > _MOST_UNSCROLLED else grid
        self.fill(label(about, wrap=True), rolls, label("Pauses", "heading"), always, pauses)
        # Qt would open it at no more than two thirds of the screen, with its rows squeezed.
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))

    def _ask(self, asks: bool) -> None:
        for each in self.asks.values():
            each.setChecked(asks)

    def apply(self) -> None:
        asks, hidden = (
            tuple(key for key, tick in each.items() if tick.isChecked()) for each in (self.asks, self.hidden)
        )
        table = Table(asks, hidden, tuple(pause for pause, tick in self.pauses.items() if tick.isChecked()))
        if table != self._session.campaign.table:
            self._session.edit("Change dice and pauses", replace(self._session.campaign, table=table))
