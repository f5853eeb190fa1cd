"""The briefing's course: its warnings, its nav log, and the notes pinned along it."""

from collections.abc import Iterator

from airship_gui.exports.markup import BAD, QUIET, TINT, Text, cell, heading_row, paragraph, row, table, title_row
from airship_gui.planning.plan import Leg, Plan, PlannedHex
from airship_gui.text.nav_log import COLUMNS, hex_cells, leg_cells
from airship_gui.text.places import place_name
from airship_gui.text.warnings import word_warning

_CHECKS = COLUMNS.index("Checks")
_MOST_PLAIN_HEXES, _MOST_WARNINGS = 100, 30
_WARNING_TINT = "#fbeeea"


def warnings_html(plan: Plan) -> Iterator[str]:
    rows = []
    for hex, text, help in (word_warning(each, plan.world) for each in plan.warnings[:_MOST_WARNINGS]):
        texts = Text(plan.world.map.label(hex), color=BAD, bold=True), Text(text), Text(help, color=QUIET)
        rows.append(row(texts, ("10%", "56%", "34%"), _WARNING_TINT))
    if rows:
        yield table(rows, heading_row("Warnings", 3))
    if (more := len(plan.warnings) - _MOST_WARNINGS) > 0:
        yield paragraph(Text(f"And {more:,} more, each marked on the map.", color=BAD))


def _is_notable(plan: Plan, hex: PlannedHex) -> bool:
    before = plan.hexes[max(0, hex.path_index - plan.start.path_index - 1)]
    return (
        bool(hex.checks or hex.wait) or hex.camp or hex.stop or hex.weather != before.weather or hex is plan.hexes[-1]
    )


def _hex_row(plan: Plan, hex: PlannedHex) -> str:
    texts = [Text(text, 9) for text in hex_cells(plan, hex)]
    if any(check.chance < 0.5 for check in hex.checks):
        texts[_CHECKS] = texts[_CHECKS]._replace(color=BAD)
    return row(texts)


def _leg_row(plan: Plan, leg: Leg) -> str:
    where, course, *_, notes = leg_cells(plan, leg)
    left = cell(Text(f"Leg {leg.number}: {where}", 9, bold=True), f'colspan="{len(COLUMNS) - 3}"')
    right = cell(Text(f"{course} · {notes}", 9, QUIET), 'colspan="3" align="right"')
    return f'<tr bgcolor="{TINT}">{left}{right}</tr>'


def nav_log_html(plan: Plan) -> str:
    whole, turns = len(plan.hexes) <= _MOST_PLAIN_HEXES, set(plan.world.waypoint_indices)
    legs, rows = {leg.number: leg for leg in plan.legs}, []
    for hex in plan.hexes:
        if whole or hex.path_index in turns or _is_notable(plan, hex):
            if leg := legs.pop(hex.leg, None):
                rows.append(_leg_row(plan, leg))
            rows.append(_hex_row(plan, hex))
    scope = "Every hex" if whole else "Hexes with a check, a rest or a change of weather"
    heading = heading_row("Nav log", len(COLUMNS), f"{scope}, if all goes well. Chances are for one try.")
    return table(rows, heading + title_row(COLUMNS))


def notes_html(plan: Plan) -> str:
    order = {hex: at for at, hex in reversed(list(enumerate(plan.world.path[plan.start.path_index :])))}
    notes = sorted((note for note in plan.world.notes if note.hex in order), key=lambda note: order[note.hex])
    rows = []
    for note in notes:
        place = place_name(plan.world, note.hex)
        if note.hidden:
            place += " · hidden"
        rows.append(row((Text(place, bold=True), Text(note.text)), ("20%", "80%")))
    return table(rows, heading_row("Notes on the way", 2)) if rows else ""
