"""The briefing's course: its warnings, its nav log, and the notes pinned along it."""

from collections.abc import Iterator

from airship_gui.exports.pages import (
    BAD,
    QUIET,
    RIGHT,
    TINT,
    Block,
    Words,
    column_widths,
    heading,
    paragraph,
    table,
    table_row,
)
from airship_gui.planning.nav_log import COLUMNS, hex_cells, leg_cells
from airship_gui.planning.plan import Leg, Plan, PlannedHex
from airship_gui.planning.plan_warnings import place_name

_CHECKS = COLUMNS.index("Checks")
_MOST_PLAIN_HEXES, _MOST_WARNINGS = 100, 30
_WARNING_TINT = "#fbeeea"


def warning_blocks(plan: Plan, width: float) -> Iterator[Block]:
    if plan.warnings:
        yield heading("Warnings", width)
    for hex, text, help in plan.warnings[:_MOST_WARNINGS]:
        cells = Words(plan.world.map.label(hex), color=BAD, bold=True), Words(text), Words(help, color=QUIET)
        yield table_row(cells, (72, width * 0.66 - 72, width * 0.34), _WARNING_TINT, pad=4)
    if (more := len(plan.warnings) - _MOST_WARNINGS) > 0:
        yield paragraph(Words(f"And {more:,} more, each marked on the map.", color=BAD), width)


def _is_notable(plan: Plan, row: PlannedHex) -> bool:
    before = plan.hexes[max(0, row.path_index - plan.start.path_index - 1)]
    return bool(row.checks) or row.camp or row.stop or row.weather != before.weather or row is plan.hexes[-1]


def _cells(plan: Plan, row: PlannedHex) -> list[Words]:
    cells = [Words(text, 9) for text in hex_cells(plan, row)]
    if any(check.chance < 0.5 for check in row.checks):
        cells[_CHECKS] = cells[_CHECKS]._replace(color=BAD)
    return cells


def _leg_row(plan: Plan, leg: Leg, width: float) -> Block:
    where, course, *_, notes = leg_cells(plan, leg)
    cells = Words(f"Leg {leg.number}: {where}", 9, bold=True), Words(f"{course} · {notes}", 9, QUIET, align=RIGHT)
    return table_row(cells, (width * 0.62, width * 0.38), TINT)._replace(leads=True)


def nav_log_blocks(plan: Plan, width: float) -> Iterator[Block]:
    whole, turns = len(plan.hexes) <= _MOST_PLAIN_HEXES, set(plan.world.waypoint_indices)
    shown = [row for row in plan.hexes if whole or row.path_index in turns or _is_notable(plan, row)]
    cells, legs = [_cells(plan, row) for row in shown], {leg.number: leg for leg in plan.legs}
    widths, rows = column_widths(COLUMNS, cells, width), []
    for row, texts in zip(shown, cells, strict=True):
        if leg := legs.pop(row.leg, None):
            rows.append(_leg_row(plan, leg, width))
        rows.append(table_row(texts, widths))
    scope = "Every hex" if whole else "Hexes with a check, a rest or a change of weather"
    yield heading("Nav log", width, f"{scope}, if all goes well. Chances are for one try.")
    yield from table(COLUMNS, widths, rows)


def note_blocks(plan: Plan, width: float) -> Iterator[Block]:
    order = {hex: at for at, hex in reversed(list(enumerate(plan.world.path[plan.start.path_index :])))}
    notes = sorted((note for note in plan.world.notes if note.hex in order), key=lambda note: order[note.hex])
    if notes:
        yield heading("Notes on the way", width)
    for note in notes:
        place = place_name(plan.world, note.hex) + " · hidden" * note.hidden
        yield table_row((Words(place, bold=True), Words(note.text)), (width * 0.2, width * 0.8))
