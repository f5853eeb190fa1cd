"""The briefing's course: its warnings, its nav log, and the notes pinned along it."""

from collections.abc import Iterator

from airship_gui.drawing.palette import INK
from airship_gui.exports.pages import BAD, QUIET, RIGHT, TINT, Block, Words, heading, paragraph, table, table_row
from airship_gui.planning.nav_log import COLUMNS, hex_cells, leg_cells
from airship_gui.planning.plan import Plan, PlannedHex
from airship_gui.planning.plan_warnings import place_name

_SHARES = 15.6, 7.6, 19.4, 6.4, 11.6, 7.8, 23.4, 8.2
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


def nav_log_blocks(plan: Plan, width: float) -> Iterator[Block]:
    widths, whole = [width * share / sum(_SHARES) for share in _SHARES], len(plan.hexes) <= _MOST_PLAIN_HEXES

    def hex_row(row: PlannedHex) -> Block:
        cells = [Words(text, 9) for text in hex_cells(plan, row)]
        risky = any(check.chance < 0.5 for check in row.checks)
        cells[_CHECKS] = cells[_CHECKS]._replace(color=BAD if risky else INK)
        return table_row(cells, widths, pad=2.2)

    def rows() -> Iterator[Block]:
        for leg in plan.legs:
            where, course, *_, notes = leg_cells(plan, leg)
            shown = [row for row in leg.hexes if whole or _is_notable(plan, row) or row is leg.hexes[-1]]
            cells = (
                Words(f"Leg {leg.number}: {where}", 9, bold=True),
                Words(f"{course} · {notes}", 9, QUIET, align=RIGHT),
            )
            yield table_row(cells, (width * 0.62, width * 0.38), TINT)._replace(leads=True)
            yield from map(hex_row, shown)
        if not plan.legs:
            yield from map(hex_row, plan.hexes)

    scope = "Every hex" if whole else "Hexes with a check, a rest or a change of weather"
    yield heading("Nav log", width, f"{scope}, if all goes well. Chances are for one try.")
    yield from table(COLUMNS, widths, rows())


def note_blocks(plan: Plan, width: float) -> Iterator[Block]:
    order = {hex: at for at, hex in reversed(list(enumerate(plan.world.path[plan.start.path_index :])))}
    notes = sorted((note for note in plan.world.notes if note.hex in order), key=lambda note: order[note.hex])
    if notes:
        yield heading("Notes on the way", width)
    for note in notes:
        place = place_name(plan.world, note.hex) + " · hidden" * note.hidden
        yield table_row((Words(place, bold=True), Words(note.text)), (width * 0.2, width * 0.8))
