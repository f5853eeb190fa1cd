"""The briefing's odds: each outcome's share, plots of damage and arrival, and where trips go wrong."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from airship_gui.drawing.palette import INK
from airship_gui.exports.markup import BAD, BLUE, CAUTION, GOOD, QUIET, TINT, Text, heading_row, row, table, title_row
from airship_gui.exports.pages import CENTRE, LEFT, RIGHT, Drawings, rule, write
from airship_gui.planning.odds.odds import Histogram, Odds
from airship_gui.text.dates import brief_clock_text
from airship_gui.text.odds import arrivals_text, mean_damage_text, outcomes_met, sample_text, share_text
from airship_gui.text.places import place_name
from airship_gui.text.quantities import percent_text, title_of
from airship_gui.voyage.state import Outcome
from airship_gui.world.world import World

_COLORS: dict[Outcome, str] = {"arrived": GOOD, "forced_down": CAUTION, "crashed": BAD, "wrecked": "#6e221c"}
_GAP, _BARS, _PLOT_HEIGHT, _OUTCOME_HEIGHT = 22, 16, 70, 22


def _paint_outcomes(odds: Odds, outcomes: list[Outcome], width: float, painter: QPainter) -> None:
    for at, outcome in enumerate(outcomes):
        share, top = odds.share(outcome), at * _OUTCOME_HEIGHT
        write(painter, Text(title_of(outcome), 9), 0, top, width)
        write(painter, Text(share_text(odds, outcome), 9), 0, top, width, RIGHT)
        painter.fillRect(QRectF(0, top + 12, width, 5), QColor(TINT))
        if share:
            painter.fillRect(QRectF(0, top + 12, max(width * share, 1), 5), QColor(_COLORS.get(outcome, QUIET)))


def _paint_histogram(bars: Histogram, mark: Callable[[int], str], width: float, painter: QPainter) -> None:
    first, step, shares = bars
    pitch, base = width / max(1, len(shares)), _PLOT_HEIGHT + 11
    for at, share in enumerate(shares):
        height, wide = max(share > 0, _PLOT_HEIGHT * share / max(shares)), min(pitch - 1.5, 26)
        middle = (at + 0.5) * pitch
        painter.fillRect(QRectF(middle - wide / 2, base - height, wide, height), QColor(BLUE))
        if at == shares.index(max(shares)):
            write(painter, Text(percent_text(share), 8, QUIET), middle - 20, 0, 40, CENTRE)
    rule(painter, 0, base, width, INK)
    ends = {LEFT: 0, RIGHT: len(shares) - 1} if len(shares) > 1 else {CENTRE: 0} if shares else {}
    for side, at in ends.items():
        write(painter, Text(mark(int(first) + at * step), 8, QUIET), 0, base + 3, width, side)


def odds_html(odds: Odds, world: World, width: float, drawings: Drawings) -> Iterator[str]:
    third, calendar = (width - 2 * _GAP) // 3, world.book.calendar

    def column(title: str, height: float, draw: Callable[[QPainter], None], caption: str = "") -> str:
        plot = f'<p style="margin: 4px 0 0 0">{drawings.add(third, height, draw)}</p>'
        return f'<td width="{third}">{Text(title, bold=True).html}{plot}<p>{Text(caption, 8).html}</p></td>'

    met = outcomes_met(odds)
    damage = partial(_paint_histogram, odds.damage_histogram(_BARS), "{:,}".format, third)
    arrival = partial(
        _paint_histogram, odds.arrival_histogram(_BARS), partial(brief_clock_text, calendar=calendar), third
    )
    mean = f"{mean_damage_text(odds.mean_hull_damage)} on average, and {max(odds.damage_counts):,} at worst."
    columns = (
        column("Outcome", len(met) * _OUTCOME_HEIGHT, partial(_paint_outcomes, odds, met, third)),
        column("Hull damage", _PLOT_HEIGHT + 26, damage, mean),
        column("Arrival", _PLOT_HEIGHT + 26, arrival, arrivals_text(odds, calendar)),
    )
    heading = heading_row("Odds", 5, sample_text(odds))
    yield table([heading, f"<tr>{'<td></td>'.join(columns)}</tr>"])
    if spots := odds.worst_trouble:
        texts = (
            (place_name(world, hex), percent_text(share), title_of(outcome or ""), mean_damage_text(damage))
            for hex, share, outcome, damage in spots
        )
        heads = "Where it goes wrong", "Voyages that end here", "Mostly", "Mean hull lost"
        yield table([title_row(heads), *(row(Text(text, 9) for text in each) for each in texts)], space_above=12)
