"""Choosing what to take from another campaign: kinds of weather, house rules, the calendar and encounter tables."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.borrowing import borrow, borrow_tables
from airship_gui.campaign.edits.kind_edits import free_name, has_copy_of
from airship_gui.campaign.edits.table_edits import has_table
from airship_gui.campaign.files.storage import load
from airship_gui.rules.calendar import Calendar
from airship_gui.rules.rulebook import Rules, default_entries
from airship_gui.rules.weather_kinds import WeatherKind
from airship_gui.text.dates import calendar_text
from airship_gui.text.encounters import applies_text
from airship_gui.text.quantities import count_text, joined
from airship_gui.text.weather import kind_text
from airship_gui.ui.editors.house_rules import PRESETS
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import check_field
from airship_gui.ui.kit.files import ask_for_file
from airship_gui.ui.kit.widgets import box, column, label, scrolled
from airship_gui.ui.session.reading_dialog import read_then
from airship_gui.ui.session.session import Session
from airship_gui.world.encounters.tables import EncounterTable, table_named

_TITLE = "Take from another campaign"
_MOST_NAMED = 4
_INDENT_PX = 24


def choose_and_borrow(window: QWidget, session: Session, folder: Path) -> None:
    def read(path: Path) -> None:
        read_then(
            window, f"“{path.name}”", partial(load, path), lambda source: BorrowDialog(window, session, source).open()
        )

    session.interrupted.emit()
    ask_for_file(window, _TITLE, ("Campaigns (*.airship)", "All files (*)"), folder, read)


def _rules_text(rules: Rules) -> str:
    changed = [default_entries()[key].label for key in rules.house]
    if len(changed) > _MOST_NAMED:
        changed[_MOST_NAMED:] = [count_text(len(changed) - _MOST_NAMED, "other")]
    return joined(
        f"{PRESETS[rules.preset]}.",
        not rules.hazards and "No hazards are rolled.",
        rules.wind_stalls and "A headwind can stall a ship.",
        changed and f"Changed: {'; '.join(changed)}.",
        by=" ",
    )


class BorrowDialog(Dialog):
    """What would replace something of the GM's own starts unticked."""

    def __init__(self, parent: QWidget, session: Session, source: Campaign) -> None:
        super().__init__(parent, _TITLE, "Take")
        self._session, self._source, self._list, here = session, source, column(spacing=2), session.campaign
        self._ticks: list[QCheckBox] = []
        self.rules = self._offer_setting("House rules", _rules_text(source.rules), source.rules, here.rules, Rules())
        self.calendar = self._offer_setting(
            "Calendar", calendar_text(source.calendar), source.calendar, here.calendar, Calendar()
        )
        self._list.addWidget(label("Weather", "heading"))
        self.kinds = {kind: self._offer_kind(kind) for kind in source.weather_kinds}
        if not self.kinds:
            self._list.addWidget(label("It has no kinds of its own.", "muted"))
        if source.encounter_tables:
            self._list.addWidget(label("Encounter tables", "heading"))
        self.tables = {table: self._offer_table(table) for table in source.encounter_tables}
        self._list.addStretch(1)
        self.fill(label(f"From “{source.name}”", "strong", wrap=True), scrolled(box(self._list)))
        self.resize(560, min(330 + 70 * (len(self.kinds) + len(self.tables)), 600))
        self._review()

    def _offer(self, title: str, about: str, clash: str, is_here: bool, ticked: bool) -> QCheckBox:
        tick = check_field(title, ticked and not is_here, lambda _: self._review())
        tick.setEnabled(not is_here)
        self._ticks.append(tick)
        self._list.addWidget(tick)
        notes = [label("This campaign has the same already." if is_here else about, "muted", wrap=True)]
        if clash and not is_here:
            notes.append(label(clash, "warning", wrap=True))
        lines = column(*notes, spacing=2)
        lines.setContentsMargins(_INDENT_PX, 0, 0, 10)
        self._list.addLayout(lines)
        return tick

    def _offer_setting(self, title: str, about: str, theirs: object, ours: object, usual: object) -> QCheckBox:
        clash = "" if ours == usual else f"In place of this campaign's own {title.lower()}."
        return self._offer(title, about, clash, theirs == ours, not clash)

    def _offer_kind(self, kind: WeatherKind) -> QCheckBox:
        here = self._session.campaign
        name = free_name(here, kind.name)
        clash = "" if name == kind.name else f"That name is in use here, so it comes as “{name}”."
        return self._offer(kind.name, kind_text(self._source.book, kind), clash, has_copy_of(here, kind), True)

    def _offer_table(self, table: EncounterTable) -> QCheckBox:
        here = self._session.campaign
        clash = joined(
            table_named(here.encounter_tables, table.name) and "That name is in use here, so it comes with a number.",
            table.region is not None and "Its region stays behind: paint one here before it is rolled.",
            by=" ",
        )
        return self._offer(table.name, applies_text(table, self._source.book), clash, has_table(here, table), True)

    def _review(self) -> None:
        self.confirm.setEnabled(any(tick.isChecked() for tick in self._ticks))

    def apply(self) -> None:
        source = self._source
        taken = borrow(
            self._session.campaign,
            (kind for kind, tick in self.kinds.items() if tick.isChecked()),
            source.rules if self.rules.isChecked() else None,
            source.calendar if self.calendar.isChecked() else None,
        )
        tables = tuple(table for table, tick in self.tables.items() if tick.isChecked())
        self._session.edit(_TITLE, borrow_tables(taken, source, tables))
