"""The editor of one encounter table: its rows as text, and where it applies."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QGridLayout, QPlainTextEdit, QWidget

from airship_gui.campaign.edits.table_edits import with_table
from airship_gui.errors import Refusal
from airship_gui.importers.encounter_cells import file_text
from airship_gui.importers.encounter_rows import read_rows
from airship_gui.rules.dice import Roller
from airship_gui.text.encounters import key_text, rows_text, size_text
from airship_gui.text.quantities import capitalized, joined, percent_text
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import Dropdown, Form, check_field, text_field, titled, whole_field
from airship_gui.ui.kit.files import ask_for_file
from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.kit.widgets import box, button, column, label, row, scrolled
from airship_gui.ui.session.session import Session
from airship_gui.world.encounters.calls import names_in
from airship_gui.world.encounters.rolling import TableThrow
from airship_gui.world.encounters.tables import (
    MOST_NAME,
    MOST_WEIGHT,
    EncounterTable,
    Hours,
    Rolled,
    TableRow,
    table_named,
)
from airship_gui.world.terrain import TERRAIN_CODES

_ROLLED: dict[Rolled, str] = {
    "aloft": "For each hex flown",
    "camp": "For each watch in camp",
    "both": "For each hex and each watch",
    "called": "Only when called",
}
_HOURS: dict[Hours, str] = {"any": "Day and night", "day": "By day", "night": "By night"}
_EXAMPLE = "Type or paste rows from a book, a spreadsheet or Markdown, such as: 01–05 2d4 harpies"
_HELP = "Dice in a row are rolled, and [Name] rolls the table of that name. For weights, start a row like 3×."
_NEW = EncounterTable(name="Encounters", rows=(TableRow("Nothing"),))
_MOST_TRIED = 300


def _ticks(options: Mapping[str, str], ticked: Collection[str]) -> tuple[dict[str, QCheckBox], QGridLayout]:
    ticks, grid = {key: check_field(text, key in ticked) for key, text in options.items()}, QGridLayout()
    grid.setSpacing(2)
    for at, tick in enumerate(ticks.values()):
        grid.addWidget(tick, *divmod(at, 2))
    return ticks, grid


def _ticked(ticks: Mapping[str, QCheckBox]) -> tuple[str, ...]:
    return tuple(key for key, tick in ticks.items() if tick.isChecked())


class EncounterTableDialog(Dialog):
    """What it makes of the text is listed beside it, so that a misread row is seen before it is kept."""

    def __init__(self, parent: QWidget, session: Session, table: EncounterTable | None = None) -> None:
        super().__init__(parent, "Encounter table", "OK" if table else "Add")
        self._session, self._old, self._start = session, table, table or _NEW
        self._file_name = ""
        self.name = text_field(table.name if table else "", most=MOST_NAME)
        self.text = QPlainTextEdit(rows_text(table) if table else "")
        self.text.setAccessibleName("Rows")
        self.text.setPlaceholderText(_EXAMPLE)
        self.text.setTabChangesFocus(True)
        self.text.setTabStopDistance(64)
        self.read = RowList("The rows as they are read")
        self.size_read, self.tried = label(look="heading"), label(wrap=True)
        self.tried.hide()
        form = Form()
        form.add("Name", self.name)
        tools = row(button("Open a CSV…", self._choose_file), button("Try a roll", self._try), 1)
        typing = column(form, self.text, label(_HELP, "muted", wrap=True), tools)
        columns = row(typing, column(self.size_read, self.read), self._where(), spacing=16)
        columns.setStretch(0, 3)
        columns.setStretch(1, 2)
        self.fill(columns, self.tried)
        self.resize(1040, 560)
        self.text.textChanged.connect(self._review)
        self._review()
        self.text.setFocus()

    def _where(self) -> QWidget:
        table, form = self._start, Form()
        self.rolled = form.add("Rolled", Dropdown(_ROLLED, table.rolled))
        self.times, self.out_of = (
            whole_field(table.chance[0], 0, MOST_WEIGHT),
            whole_field(table.chance[1], 1, MOST_WEIGHT),
        )
        self.times.setAccessibleName("Chance")
        self.out_of.setAccessibleName("Out of")
        form.addRow(label("Chance"), row(self.times, label("in"), self.out_of))
        self.hours = form.add("Hours", Dropdown(_HOURS, table.hours))
        self.terrain, terrain = _ticks(titled(TERRAIN_CODES), table.terrain)
        kinds = {id: kind.name for id, kind in self._session.campaign.book.kinds.items()}
        self.weather, weather = _ticks(kinds, table.weather)
        limits = box(column(label("Only over", "heading"), terrain, label("Only in", "heading"), weather))
        about = label("With none ticked, it applies to any.", "muted", wrap=True)

        def enable() -> None:
            for each in (self.times, self.out_of, self.hours, limits):
                each.setEnabled(self.rolled.chosen != "called")

        self.rolled.currentIndexChanged.connect(enable)
        enable()
        side = scrolled(box(column(form, limits, about, 1)))
        side.setFixedWidth(290)
        return side

    def _with_rows(self) -> tuple[EncounterTable, str]:
        """The table with only its rows changed, and the name that the text offers."""
        text = self.text.toPlainText()
        if self._old and text == rows_text(self._old):
            return self._old, self._old.name
        dice, rows, title = read_rows(text)
        offered = (title or self._file_name)[:MOST_NAME].strip() or self._start.name
        return replace(self._start, dice=dice, rows=rows), offered

    def _review(self) -> None:
        rows: list[Row] = []
        try:
            table, offered = self._with_rows()
        except (Refusal, ValueError) as problem:
            self.complain(problem if self.text.toPlainText().strip() else "")
            self.size_read.setText("")
        else:
            self.complain("")
            self.name.setPlaceholderText(offered)
            self.size_read.setText(size_text(table))
            rows = [self._row(each, share) for each, share in zip(table.rows, table.shares, strict=True)]
        self.read.show_rows(len(rows), rows.__getitem__)

    def _row(self, read: TableRow, share: float) -> Row:
        tables = self._session.campaign.encounter_tables
        unknown = next((name for name in names_in((read,)) if not table_named(tables, name)), None)
        remark = f"no table is called “{unknown}”" if unknown else read.is_nothing and "play goes on"
        detail = joined(key_text(read), percent_text(share), remark)
        return Row(read.text, detail, "alert" if unknown else "", "warning")

    def _choose_file(self) -> None:
        filters = "Tables (*.csv *.tsv *.txt *.md)", "All files (*)"
        ask_for_file(self, "Open a table", filters, Path.home(), self._open)

    def _open(self, path: Path) -> None:
        try:
            text = file_text(path)
        except Refusal as refusal:
            self.complain(refusal)
            return
        self._file_name = path.stem
        # Unlike setting the text, this leaves what was there for Ctrl+Z.
        self.text.selectAll()
        self.text.insertPlainText(text)

    def _table(self) -> EncounterTable:
        table, offered = self._with_rows()
        return replace(
            table,
            name=" ".join(self.name.text().split()) or offered,
            rolled=self.rolled.chosen,
            chance=(self.times.value(), self.out_of.value()),
            hours=self.hours.chosen,
            terrain=_ticked(self.terrain),
            weather=_ticked(self.weather),
        )

    def _try(self) -> None:
        try:
            table, _ = self._with_rows()
        except (Refusal, ValueError) as problem:
            self.complain(problem)
            return
        result = TableThrow(Roller.fresh(), self._session.campaign.encounter_tables).result_of(table)
        self.tried.setText(capitalized(result[:_MOST_TRIED]))
        self.tried.show()

    def apply(self) -> None:
        name = "Change an encounter table" if self._old else "Add an encounter table"
        self._session.edit(name, with_table(self._session.campaign, self._table(), self._old))
