"""A to-scale diagram of a takeoff or landing."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from airship_gui.drawing.lettering import Style, font, label, shortened
from airship_gui.drawing.palette import FIT_COLORS, INK, PAPER, WIND, dark_shade, faded
from airship_gui.drawing.ship_art import paint_ship
from airship_gui.drawing.surface import SMOOTH, placed, polygon, set_brush_and_pen
from airship_gui.drawing.symbols import paint_burst, wind_arrow
from airship_gui.hexes.grid import Floats, Hex, Point
from airship_gui.rules.maneuvers import FEET_PER_SQUARE, Approach, Fit, Runway, needs_length, run_needed_ft
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.rules.weather import Weather
from airship_gui.values import Exact, number_text
from airship_gui.world.clearing import clear_runs
from airship_gui.world.world import World

Play: TypeAlias = Literal["none", "takeoff", "landing", "go_around", "abort", "crash"]


@dataclass(frozen=True)
class RunwayInset:
    """What the diagram shows, in feet. `normal_ft` and `short_ft` are None when length does not matter."""

    title: str
    subtitle: str
    kind: ManeuverKind
    runway: Runway | None
    normal_ft: Exact | None
    short_ft: Exact | None
    squares: Exact
    short_dc: int
    footer: str
    crosswind: Weather | None = None
    clearing: tuple[Point, ...] = ()
    run: tuple[Point, Point] | None = None
    play: Play = "none"
    progress: float = 0


def inset_for(world: World, approach: Approach, hex: Hex, footer: str = "") -> RunwayInset:
    book, frame, kind, runway = world.book, world.airframe, approach.kind, approach.runway
    field, measured = world.airfield_at.get(hex), needs_length(book, frame)
    outline: tuple[Point, ...] = ()
    run = None
    if field and field.clearing and runway and runway not in field.runways:
        outline = field.clearing.outline
        runs = clear_runs(outline, float(world.ship.beam_ft(book)))
        run = next(((each.start, each.end) for each in runs if each.heading == runway.heading), None)
    place = field.name if field else f"Hex {world.map.label(hex)}"
    return RunwayInset(
        title=f"{place} · {kind} on {runway.designator if runway else 'open ground'}",
        subtitle=world.ship.size.capitalize(),
        kind=kind,
        runway=runway,
        normal_ft=run_needed_ft(book, kind, frame.squares) if measured else None,
        short_ft=run_needed_ft(book, kind, frame.squares, short=True) if measured else None,
        squares=frame.squares,
        short_dc=book.short_field_dc + (0 if frame.proficient else book.unskilled_penalty),
        footer=footer,
        crosswind=approach.crosswind,
        clearing=outline,
        run=run,
    )


class _Theme(NamedTuple):
    card: str
    text: str
    quiet: str
    grass: str
    woods: str
    rule: QColor


_DARK = _Theme("#20252d", "#ece8df", "#9aa3b0", "#3d5240", "#26332b", faded("#ffffff", 0.16))
_LIGHT = _Theme("#ffffff", INK, "#6b665d", "#e2e8c8", "#b3c7a0", faded(INK, 0.2))
_PAD, _BAR = 12, 17
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Field(NamedTuple):
    """The diagram's scale: feet along and across the run, from its threshold at (x, y), at `zoom` pixels a foot."""

    area: QRectF
    x: float
    y: float
    zoom: float

    def at(self, feet: float | Exact) -> float:
        return self.x + float(feet) * self.zoom


def _write(
    painter: QPainter, rect: QRectF, text: str, color: str, face: QFont, align: Qt.AlignmentFlag = _LEFT
) -> float:
    """Paints a line of text, shortened to fit, and gives its width."""
    text = shortened(text, face, rect.width())
    painter.setFont(face)
    painter.setPen(QColor(color))
    painter.drawText(rect, int(align), text)
    return QFontMetricsF(face).horizontalAdvance(text)


def _clearing_along_run(inset: RunwayInset) -> Floats:
    """The outline, turned so that the clear run lies along x from (0, 0)."""
    if not inset.clearing:
        return np.zeros((0, 2))
    start = inset.run[0] if inset.run else inset.clearing[0]
    turn = math.radians(inset.runway.heading if inset.runway else 90)
    axes = np.array([[math.sin(turn), math.cos(turn)], [-math.cos(turn), math.sin(turn)]])
    turned: Floats = (np.array(inset.clearing, np.float64) - start) @ axes
    return turned


def _laid_out(rect: QRectF, inset: RunwayInset, clearing: Floats) -> _Field | None:
    """The field's place and scale in `rect`, or None if the words leave it no room."""
    below = 17 + (_BAR + 3) * max(1, len(needed_runs(inset))) + 18 * bool(inset.footer)
    area = rect.adjusted(_PAD, 30, -_PAD, -6 - below)
    if area.width() < 40 or area.height() < 16:
        return None
    ship = float(inset.squares) * FEET_PER_SQUARE
    needed = float(inset.normal_ft or 3 * ship)
    # A very long runway runs off the edge, or the ship would be a speck.
    length = min(float(inset.runway.length_ft), 5 * needed) if inset.runway else 0
    corners = np.vstack((clearing, [(-0.6 * ship, -0.42 * ship), (max(length, needed) + 0.6 * ship, 0.42 * ship)]))
    (west, north), (east, south) = corners.min(0), corners.max(0)
    zoom = min((area.width() - 8) / (east - west), (area.height() - 8) / (south - north))
    middle = area.center()
    return _Field(area, middle.x() - (west + east) / 2 * zoom, middle.y() - (north + south) / 2 * zoom, zoom)


def _paint_runway(painter: QPainter, field: _Field, runway: Runway, half: float, paved: bool) -> None:
    strip = QRectF(field.x, field.y - half, float(runway.length_ft) * field.zoom, 2 * half)
    soil = "#7a6244" if "muddy" in runway.ground else "#8c8367" if runway.ground else "#6d7178"
    set_brush_and_pen(painter, soil if paved else faded("#f4e9b8", 0.35), PAPER if paved else "#b9a65c", 1)
    painter.drawRect(strip & field.area.adjusted(-2, -2, 2, 2))
    if not paved or strip.width() < 50:
        return
    for x in (strip.left() + 3, strip.right() - 10):
        for key in (-0.6, -0.2, 0.2, 0.6):
            painter.fillRect(QRectF(x, field.y + (key - 0.1) * half, 7, 0.2 * half), QColor(PAPER))
    number = QRectF(strip.left() + 13, field.y - 8, 20, 16)
    _write(painter, number, runway.designator, PAPER, font(10, bold=True))
    for x in range(round(number.right()), round(min(strip.right() - 20, field.area.right())), 14):
        painter.fillRect(QRectF(x, field.y - 0.7, 8, 1.4), QColor(PAPER))


def _paint_squares(painter: QPainter, field: _Field, theme: _Theme, axis: QRectF) -> None:
    """The grid, and its distances along `axis`. Squares too small to see are drawn ten to one."""
    area, feet = field.area, FEET_PER_SQUARE * 10 ** max(0, math.ceil(math.log10(4 / (FEET_PER_SQUARE * field.zoom))))
    side = feet * field.zoom
    every = next(step for step in (1, 2, 5, 10) if step * side >= 38)
    for line in range(math.ceil((area.left() - field.x) / side), math.floor((area.right() - field.x) / side) + 1):
        x = round(field.x + line * side)
        painter.fillRect(QRectF(x, area.top(), 1, area.height()), theme.rule)
        if line >= 0 and line % every == 0 and x < area.right() - 12:
            box, text = QRectF(x - 30, axis.top(), 60, axis.height()), f"{line * feet:,}" if line else "0 ft"
            _write(painter, box, text, theme.quiet, font(10), Qt.AlignmentFlag.AlignCenter)
    for y in np.arange(area.top() + (field.y + side / 2 - area.top()) % side, area.bottom(), side).tolist():
        painter.fillRect(QRectF(area.left(), round(y), area.width(), 1), theme.rule)


def ship_in_play(inset: RunwayInset) -> tuple[float, float, float]:
    """Feet from the threshold, height from 0 to 1, and degrees off the runway's line."""
    ship, time = float(inset.squares) * FEET_PER_SQUARE, min(max(inset.progress, 0), 1)
    run = float(inset.normal_ft or 0)
    run = min(run, float(inset.runway.length_ft)) if inset.runway else run
    stop, slowing = max(run - ship / 2, ship / 2), 1 - (1 - time) ** 2
    match inset.play:
        case "takeoff":
            return ship / 2 + (run * 1.3) * time**2, max(0, (time - 0.75) * 4) if run else time, 0
        case "landing":
            return -ship + (stop + ship) * slowing, max(0, 1 - time * (4 if run else 1)), 0
        case "go_around":
            return -ship + (run + 2.5 * ship) * time, min(1, 0.15 + abs(time - 0.4) * 2), -25 * max(0, time - 0.6)
        case "abort":
            return ship / 2 + (stop - ship / 2) * time**2 * (3 - 2 * time), 0, 0
        case "crash":
            start = -ship if inset.kind == "landing" else ship / 2
            return start + (stop - start) * slowing, max(0, 1 - 3 * time) * (start < 0), 70 * max(0, time - 0.4)
    return ship / 2 if inset.kind == "takeoff" else stop, 0, 0


def _paint_wind(painter: QPainter, area: QRectF, inset: RunwayInset, wind: Weather) -> None:
    heading = inset.runway.heading if inset.runway else 90
    toward = 180 if wind.from_ is None or isinstance(wind.from_, str) else wind.from_ + 270 - heading
    with placed(painter, area.right() - 13, area.top() + 13, 9):
        wind_arrow(painter, float(toward), 1, WIND)
    art = label(f"{wind.strength} crosswind", Style(10, dark_shade(WIND)))
    with placed(painter, area.right() - 24 - art.reach[0], area.top() + 12):
        art.draw(painter, *art.details)


def _half_length(inset: RunwayInset, field: _Field) -> float:
    return float(inset.squares) * FEET_PER_SQUARE * field.zoom / 2


def _paint_field(painter: QPainter, field: _Field, inset: RunwayInset, clearing: Floats) -> None:
    painter.setClipRect(field.area, Qt.ClipOperation.IntersectClip)
    if inset.runway:
        _paint_runway(painter, field, inset.runway, max(_half_length(inset, field) * 0.5, 7), paved=not len(clearing))
    if inset.crosswind:
        _paint_wind(painter, field.area, inset, inset.crosswind)


def needed_runs(inset: RunwayInset) -> list[tuple[Exact, Fit, str]]:
    """The normal and the short-field run: feet, how it suits the runway, and the words for it."""
    if inset.normal_ft is None or inset.short_ft is None:
        return []
    runs: list[tuple[Exact, Fit, str]] = []
    options: tuple[tuple[str, Exact, Fit, str], ...] = (
        ("Normal", inset.normal_ft, "normal", "fits"),
        ("Short field", inset.short_ft, "short", f"DC {inset.short_dc}"),
    )
    for name, feet, fit, verdict in options:
        lacking = feet - inset.runway.length_ft if inset.runway else 0
        words = f"{name} {number_text(feet)} ft: {f'needs {number_text(lacking)} more' if lacking > 0 else verdict}"
        runs.append((feet, "too short" if lacking > 0 else fit, words))
    return runs


def _paint_bars(painter: QPainter, field: _Field, inset: RunwayInset, top: float, theme: _Theme) -> None:
    face, area = font(11, bold=True), field.area
    runs = needed_runs(inset)
    for feet, fit, words in runs:
        bar = QRectF(field.x, top, float(feet) * field.zoom, _BAR)
        set_brush_and_pen(painter, FIT_COLORS[fit])
        painter.drawRoundedRect(bar, 3, 3)
        after = QRectF(bar.right() + 6, top, area.right() - bar.right() - 6, _BAR)
        if QFontMetricsF(face).horizontalAdvance(words) + 10 <= bar.width() or bar.width() > after.width():
            _write(painter, bar.adjusted(5, 0, -2, 0), words, INK, face)
        else:
            _write(painter, after, words, theme.text, font(11))
        top += _BAR + 3
    if not runs:
        _write(painter, QRectF(area.left(), top, area.width(), _BAR), "Length does not matter", theme.quiet, font(11))
    elif inset.runway and (end := field.at(inset.runway.length_ft)) < field.at(runs[0][0]):
        painter.fillRect(QRectF(end - 0.7, field.y, 1.4, area.bottom() + 5 - field.y), QColor(FIT_COLORS["too short"]))


def paint_inset_card(painter: QPainter, rect: QRectF, inset: RunwayInset, light: bool = False) -> None:
    """Paints all of the diagram but the ship. Best at about 390 × 204 pixels or more. `light` suits print."""
    theme, inner = _LIGHT if light else _DARK, rect.adjusted(_PAD, 6, -_PAD, -6)
    with placed(painter, 0, 0):
        painter.setRenderHints(SMOOTH)
        set_brush_and_pen(painter, theme.card, theme.rule, 1)
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        heading = QRectF(inner.left(), inner.top(), inner.width(), 22)
        length = f"{number_text(inset.runway.length_ft)} ft" if inset.runway else ""
        aside = " · ".join(part for part in (length, inset.subtitle) if part)
        taken = _write(painter, heading.adjusted(inner.width() / 2, 0, 0, 0), aside, theme.quiet, font(11), _RIGHT)
        _write(painter, heading.adjusted(0, 0, -taken - 8, 0), inset.title, theme.text, font(12, bold=True))
        _write(
            painter, QRectF(inner.left(), inner.bottom() - 17, inner.width(), 17), inset.footer, theme.text, font(11)
        )
        clearing = _clearing_along_run(inset)
        if not (field := _laid_out(rect, inset, clearing)):
            return
        area = field.area
        painter.fillRect(area, QColor(theme.woods if inset.clearing else theme.grass))
        if inset.clearing:
            set_brush_and_pen(painter, theme.grass, "#7fa06c", 1.2)
            painter.drawPolygon(polygon(clearing * field.zoom + (field.x, field.y)))
        _paint_squares(painter, field, theme, QRectF(area.left(), area.bottom() + 1, area.width(), 15))
        _paint_bars(painter, field, inset, area.bottom() + 17, theme)
        _paint_field(painter, field, inset, clearing)


def paint_inset_ship(painter: QPainter, rect: QRectF, inset: RunwayInset) -> None:
    """Paints the ship over the card, in the same rectangle."""
    if not (field := _laid_out(rect, inset, _clearing_along_run(inset))):
        return
    size, (feet, height, turn) = _half_length(inset, field), ship_in_play(inset)
    with placed(painter, 0, 0):
        painter.setRenderHints(SMOOTH)
        painter.setClipRect(field.area, Qt.ClipOperation.IntersectClip)
        paint_ship(painter, field.at(feet), field.y, size, 90 + turn, height)
        if inset.play == "crash" and inset.progress > 0.6:
            with placed(painter, field.at(feet) + size * 0.5, field.y + size * 0.2, max(size, 12)):
                paint_burst(painter, min(inset.progress, 1) - 0.6)


def paint_printed_inset(painter: QPainter, rect: QRectF, inset: RunwayInset) -> None:
    paint_inset_card(painter, rect, inset, light=True)
    paint_inset_ship(painter, rect, inset)
