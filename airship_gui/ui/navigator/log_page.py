"""The nav log: totals, warnings, and a row for each leg that opens to its hexes."""

from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QResizeEvent

from airship_gui.hexes.grid import Hex
from airship_gui.planning.plan import Leg, Plan, PlannedHex
from airship_gui.text.dates import brief_clock_text, clock_text
from airship_gui.text.encounters import expected_text
from airship_gui.text.nav_log import totals_text
from airship_gui.text.quantities import duration_text, joined, miles_text, title_of
from airship_gui.text.sightings import crossing_text
from airship_gui.text.warnings import word_warning
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.explain import explain_at
from airship_gui.ui.kit.widgets import ElidedLabel, box, column, icon_button, row, tip
from airship_gui.ui.navigator.log_cells import (
    ARRIVES,
    COLUMNS,
    WHERE,
    Reasons,
    cells_for,
    reasons_for,
    rows_of,
    wait_cell,
)
from airship_gui.ui.navigator.outlook import Outlook, Page
from airship_gui.ui.navigator.overload_button import overload_button
from airship_gui.ui.navigator.table import Cell, CompactTable
from airship_gui.values import number_text

_WARNING_MARGINS = 44


class _Entry(NamedTuple):
    """A row of the table, by its place in the plan's warnings, legs or hexes, or among the crossings."""

    kind: Literal["warning", "help", "leg", "hex", "wait", "crossing"]
    at: int
    hex: Hex | None = None

    @property
    def warns(self) -> bool:
        return self.kind in ("warning", "help")

    def part(self, plan: Plan) -> Leg | PlannedHex:
        return plan.legs[self.at] if self.kind == "leg" else plan.hexes[self.at]

    def hexes(self, plan: Plan) -> tuple[Hex, ...]:
        if self.hex:
            return (self.hex,)
        if self.warns:
            return (plan.warnings[self.at].hex,)
        return tuple(each.hex for each in rows_of(self.part(plan)))


class LogPage(Page):
    def __init__(self, outlook: Outlook) -> None:
        super().__init__(outlook)
        self._entries: list[_Entry] = []
        self._chosen: _Entry | None = None
        self._pointed: Hex | None = None
        # The legs that are not as `_all_open` has the rest.
        self._flipped: set[int] = set()
        self._all_open = False
        self.totals = ElidedLabel(right=True)
        self.totals.setStyleSheet("font-size: 12px")
        self.every_hex = icon_button("unfold-more-horizontal", "Show every hex", self._open_all)
        self.every_hex.setCheckable(True)
        self.fix = overload_button(self, self.session)
        self.tools = box(row(self.fix, self.totals, self.every_hex))
        self.table = CompactTable("Nav log", COLUMNS, self._tooltip)
        self.setLayout(column(self.table))
        self._tables_seen = Changes()
        self.session.changed.connect(self._follow_tables)
        outlook.traffic.changed.connect(self.refresh_if_shown)
        self.table.picked.connect(self._pick)
        self.table.clicked.connect(self._open)
        self.table.entered_cell.connect(self._open)

    def _follow_tables(self) -> None:
        if self._tables_seen.changed(self.session.campaign.encounter_tables):
            self.refresh_if_shown()

    def refresh(self) -> None:
        plan = self.outlook.plan
        self._entries = self._list(plan) if plan else []
        if self.outlook.flying or self._chosen not in self._entries:
            self._choose(None)
        elif self._chosen:
            self._choose(self._chosen)
        chosen = self._entries.index(self._chosen) if self._chosen else -1
        self.table.advice = "" if plan else self.outlook.advice
        self.table.show_rows(len(self._entries), partial(self._cells, plan, self._entries), chosen, self.outlook.behind)
        if self.outlook.flying:
            self.table.scrollToTop()
        self.table.pointed = self._row_of(self._pointed)
        if plan:
            dates = (brief_clock_text(each.clock, plan.world.book.calendar) for each in (plan.start, plan.end))
            self.table.make_room(ARRIVES, max(dates, key=self.table.text_width))
        self._show_totals(plan)
        self.every_hex.setEnabled(plan is not None)

    def _show_totals(self, plan: Plan | None) -> None:
        if not plan or self.outlook.behind:
            whole = brief = "Working out the plan…" if plan else ""
        else:
            expected = expected_text(self.session.campaign, plan)
            whole, brief = _headlines(plan, expected)
        self.totals.setText(whole if self.table.text_width(whole) <= self.totals.width() else brief)
        self.totals.setToolTip(tip(whole))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh_if_shown()

    def retire(self) -> None:
        self._choose(None)

    def point_at(self, hex: Hex | None) -> None:
        if hex != self._pointed:
            self._pointed = hex
            if self.isVisible():
                self.table.point_at(self._row_of(hex))

    def _is_open(self, leg: int) -> bool:
        return self._all_open != (leg in self._flipped)

    def _list(self, plan: Plan) -> list[_Entry]:
        entries, room = [], self.width() - _WARNING_MARGINS
        for at, warning in enumerate(plan.warnings):
            _, text, help = word_warning(warning, plan.world)
            # What would help gets a row of its own rather than be cut short.
            entries += [_Entry("warning", at), *[_Entry("help", at)] * (self.table.text_width(text + help) > room)]
        crossings = list(enumerate(self.outlook.traffic.crossings))
        entries += [_Entry("crossing", at, each.hex) for at, each in crossings if not each.gap]
        for at, leg in enumerate(plan.legs):
            entries += self._leg_entries(plan, at, leg)
        entries += [_Entry("crossing", at, each.hex) for at, each in crossings if each.gap]
        return entries if plan.legs else entries + [_Entry("hex", at) for at in range(len(plan.hexes))]

    def _leg_entries(self, plan: Plan, at: int, leg: Leg) -> list[_Entry]:
        """A wait follows the hex where it is served. One where the ship now is comes before the leg."""
        entries = [_Entry("leg", at)]
        for each in leg.rows:
            if self._is_open(at):
                entries.append(_Entry("hex", each))
            if plan.hexes[each].wait:
                entries.insert(len(entries) if each else 0, _Entry("wait", each))
        return entries

    def _row_of(self, hex: Hex | None) -> int:
        """The row of a hex or, while its leg is closed, of that."""
        plan = self.outlook.plan
        at = next((at for at, each in enumerate(plan.hexes) if each.hex == hex), None) if plan and hex else None
        if not plan or at is None:
            return -1
        leg = next((number for number, leg in enumerate(plan.legs) if at in leg.rows), None)
        return self._entries.index(_Entry("hex", at) if leg is None or self._is_open(leg) else _Entry("leg", leg))

    def _cells(self, plan: Plan | None, entries: list[_Entry], at: int) -> tuple[Cell, ...]:
        assert plan
        if (entry := entries[at]).kind == "wait":
            return (wait_cell(plan, plan.hexes[entry.at]),)
        if entry.kind == "crossing":
            crossing = self.outlook.traffic.crossings[entry.at]
            return (Cell(crossing_text(crossing, self.session.campaign), "text", (("binoculars", ""),)),)
        if not entry.warns:
            return cells_for(plan, entry.part(plan), self._is_open(entry.at))
        _, text, help = word_warning(plan.warnings[entry.at], plan.world)
        if entry.kind == "help":
            return (Cell(help, "text", (("", ""),)),)
        aside = "" if _Entry("help", entry.at) in entries[at + 1 : at + 2] else help
        return (Cell(text, "warning" if plan.outcome == "arrived" else "bad", (("alert", ""),), aside),)

    def _reasons(self, at: int, column: int) -> Reasons | None:
        plan, entry = self.outlook.plan, self._entries[at]
        if plan and entry.kind == "wait":
            return Reasons(wait_cell(plan, plan.hexes[entry.at]).text, rules=("waits",))
        return reasons_for(plan, entry.part(plan), column) if plan and entry.kind in ("leg", "hex") else None

    def _tooltip(self, at: int, column: int) -> str:
        reasons = self._reasons(at, column)
        return f"{reasons}\nClick for the rule." if reasons else ""

    def _choose(self, entry: _Entry | None) -> None:
        plan = self.outlook.plan
        if entry or self._chosen:
            self._chosen = entry
            self.session.show(lit=entry.hexes(plan) if entry and plan else ())

    def _pick(self, at: int) -> None:
        self._choose(self._entries[at] if at >= 0 else None)
        self._bring_into_view()

    def _bring_into_view(self) -> None:
        if self._chosen and (lit := self.session.scene.lit):
            self.session.wants_in_view.emit(lit[len(lit) // 2])

    def _open(self, index: QModelIndex) -> None:
        entry = self._entries[index.row()]
        if entry.kind == "leg" and index.column() == WHERE:
            self._flipped ^= {entry.at}
            self.refresh()
            if self._is_open(entry.at):
                self.table.scrollTo(self.table.rows.index(index.row(), WHERE), CompactTable.ScrollHint.PositionAtTop)
        elif reasons := self._reasons(index.row(), index.column()):
            explain_at(self.table, self.session.campaign.book, *reasons)
        else:
            self._pick(index.row())

    def _open_all(self) -> None:
        self._all_open, self._flipped = self.every_hex.isChecked(), set()
        self.refresh()


def _headlines(plan: Plan, expected: str) -> tuple[str, str]:
    """In full, and for where that does not fit."""
    ending = "If all goes well:" if plan.outcome == "arrived" else title_of(plan.outcome)
    ending += f" {clock_text(plan.end.clock, plan.world.book.calendar)}"
    length = "" if expected else joined(miles_text(plan.miles), duration_text(plan.minutes))
    brief = joined(ending, length, f"{number_text(plan.fuel_oz)} oz", expected)
    return joined(ending, totals_text(plan), expected), brief
