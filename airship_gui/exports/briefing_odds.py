"""The briefing's odds: each outcome's share, plots of damage and arrival, and where trips go wrong."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from airship_gui.drawing.palette import INK
from airship_gui.exports.pages import (
    BAD,
    BLUE,
    CAUTION,
    CENTRE,
    GOOD,
    LEFT,
    QUIET,
    RIGHT,
    TINT,
    Block,
    Words,
    abreast,
    heading,
    plain_table,
    rule,
    stacked,
)
from airship_gui.planning.odds.odds import Histogram, Odds
from airship_gui.planning.plan_warnings import place_name
from airship_gui.values import exact
from airship_gui.voyage.phrases import clock_text, percent_text, title_of
from airship_gui.voyage.state import Outcome
from airship_gui.world.world import World

_COLORS: dict[Outcome, str] = {"arrived": GOOD, "forced_down": CAUTION, "crashed": BAD, "wrecked": "#6e221c"}
_GAP, _BARS, _PLOT_HEIGHT = 22, 16, 70


def _title(text: str, width: float) -> Block:
    return Block(17, lambda painter: Words(text, bold=True).write(painter, 0, 0, width))


def _outcome(odds: Odds, outcome: Outcome, width: float) -> Block:
    share = odds.share(outcome)
    figure = percent_text(share, 1)

    def draw(painter: QPainter) -> None:
        Words(title_of(outcome), 9).write(painter, 0, 0, width)
        Words(f"{figure} ± {max(0.1, odds.margin(outcome) * 100):.1f}", 9, align=RIGHT).write(painter, 0, 0, width)
        painter.fillRect(QRectF(0, 12, width, 5), QColor(TINT))
        painter.fillRect(QRectF(0, 12, max(width * share, share > 0), 5), QColor(_COLORS.get(outcome, QUIET)))

    return Block(22, draw)


def _plot(title: str, bars: Histogram, mark: Callable[[int], str], caption: str, width: float) -> Block:
    first, step, shares = bars

    def draw(painter: QPainter) -> None:
        pitch, base = width / max(1, len(shares)), _PLOT_HEIGHT + 11
        for at, share in enumerate(shares):
            height, wide = max(share > 0, _PLOT_HEIGHT * share / max(shares)), min(pitch - 1.5, 26)
            middle = (at + 0.5) * pitch
            painter.fillRect(QRectF(middle - wide / 2, base - height, wide, height), QColor(BLUE))
            if at == shares.index(max(shares)):
                Words(percent_text(share), 8, QUIET, align=CENTRE).write(painter, middle - 20, 0, 40)
        rule(painter, 0, base, width, INK)
        ends = {LEFT: 0, RIGHT: len(shares) - 1} if len(shares) > 1 else {CENTRE: 0} if shares else {}
        for side, at in ends.items():
            Words(mark(int(first) + at * step), 8, QUIET, align=side).write(painter, 0, base + 3, width)
        Words(caption, 8).write(painter, 0, base + 17, width, wrap=True)

    return stacked([_title(title, width), Block(_PLOT_HEIGHT + 52, draw)])


def _arrival_caption(odds: Odds) -> str:
    half, most = odds.arrival_by(0.5), odds.arrival_by(0.95)
    if half is None or most is None:
        return "No voyage arrives."
    if half == most:
        return f"Nearly all are in by {clock_text(exact(most))}."
    return f"Half by {clock_text(exact(half))}; 95% by {clock_text(exact(most))}."


def odds_blocks(odds: Odds, world: World, width: float) -> Iterator[Block]:
    yield heading("Odds", width, f"From {odds.voyages:,} unattended voyages, with 95% margins")
    third = (width - 2 * _GAP) / 3
    met = [outcome for outcome, share in odds.shares.items() if share or outcome == "arrived"]
    outcomes = stacked([_title("Outcome", third), *(_outcome(odds, outcome, third) for outcome in met)])
    mean = f"{odds.mean_hull_damage:,.1f} on average, and {max(odds.damage_counts):,} at worst."
    damage = _plot("Hull damage", odds.damage_histogram(_BARS), "{:,}".format, mean, third)
    arrival = _plot("Arrival", odds.arrival_histogram(_BARS), clock_text, _arrival_caption(odds), third)
    yield abreast([outcomes, damage, arrival], third + _GAP)
    if spots := odds.worst_trouble:
        texts = (
            (place_name(world, hex), percent_text(share), title_of(outcome or ""), f"{damage:,.1f}")
            for hex, share, outcome, damage in spots
        )
        heads = "Where it goes wrong", "Voyages that end here", "Mostly", "Mean hull lost"
        yield stacked(plain_table(heads, [[Words(text, 9) for text in row] for row in texts], width))
