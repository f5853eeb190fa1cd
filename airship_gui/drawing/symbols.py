"""The map's symbols for weather, settlements, fields and events. Each fits a circle of radius 1."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from airship_gui.drawing.palette import BRASS, COURSE, DANGER, INK, LIGHTNING, PAPER, SPARK, dark_shade, faded, mixed
from airship_gui.drawing.surface import Color, draw_shape, placed, set_brush_and_pen
from airship_gui.rules.weather_kinds import WeatherLook
from airship_gui.world.hex_map import PlaceKind

BOLT = "M .25 -1 L -.55 .15 -.05 .15 -.25 1 .55 -.25 .05 -.25 Z"
_CLOUD = "M -.55 .4 C -1.1 .4 -1.05 -.25 -.55 -.2 C -.5 -.8 .3 -.85 .42 -.28 C 1.05 -.4 1.15 .4 .55 .4 Z"
_BURST = "M 1 0 L " + " ".join(
    f"{math.cos(n * math.pi / 9) * (0.5 if n % 2 else 1):.2f} {math.sin(n * math.pi / 9) * (0.5 if n % 2 else 1):.2f}"
    for n in range(1, 19)
)
_ROOF = "#b5523b"
_ORIGIN = QPointF(0, 0)


def _haloed(painter: QPainter, outline: str, color: str, width: float, fill: str | None = None) -> None:
    draw_shape(painter, outline, None, faded(PAPER, 0.85), width + 0.2)
    draw_shape(painter, outline, fill, color, width)


def disc(painter: QPainter, fill: Color, rim: Color = PAPER, width: float = 0.2, radius: float = 0.9) -> None:
    set_brush_and_pen(painter, fill, rim, width)
    painter.drawEllipse(_ORIGIN, radius, radius)


def weather_symbol(painter: QPainter, look: WeatherLook, color: str) -> None:
    dark = dark_shade(color)
    match look:
        case "sun":
            for turn in range(0, 360, 45):
                with placed(painter, 0, 0, turn=turn):
                    draw_shape(painter, "M 0 .65 L 0 .92", None, dark, 0.13)
            disc(painter, SPARK, dark, 0.1, 0.42)
        case "cloud":
            draw_shape(painter, _CLOUD, "#fbfcfe", dark, 0.1)
        case "fog":
            banks = "M -.7 -.45 Q -.35 -.65 0 -.45 Q .3 -.28 .6 -.45 M -.9 0 Q -.45 -.2 0 0 Q .45 .2 .9 0"
            _haloed(painter, banks + " M -.6 .45 Q -.3 .28 0 .45 Q .35 .65 .7 .45", dark, 0.13)
        case "storm":
            with placed(painter, 0, -0.3):
                draw_shape(painter, _CLOUD, mixed(color, dark, 0.55), mixed(color, "#ffffff", 0.82), 0.08)
            with placed(painter, 0, 0.35, 0.72):
                draw_shape(painter, BOLT, SPARK, dark, 0.09)
        case "vortex":
            funnel = "M -.85 -.7 Q 0 -.4 .85 -.75 M -.65 -.3 Q 0 -.05 .6 -.35 M -.35 .1 Q .1 .28 .5 .05"
            _haloed(painter, funnel + " M -.1 .48 Q .15 .58 .4 .44 M -.05 .86 L .1 .82", dark, 0.17)
        case "frost":
            for color, width in ((dark, 0.26), ("#ffffff", 0.11)):
                for turn in range(0, 360, 60):
                    with placed(painter, 0, 0, turn=turn):
                        draw_shape(painter, "M 0 0 L 0 .88 M -.22 .72 L 0 .5 .22 .72", None, color, width)
        case "wind":
            gusts = "M -.9 -.15 L .3 -.15 C .85 -.15 .7 -.85 .25 -.62 M -.7 .25 L .45 .25 C .95 .25 .85 .9 .4 .7"
            _haloed(painter, gusts, dark, 0.14)
        case "rain":
            _haloed(painter, "M -.4 .4 L -.55 .85 M .05 .4 L -.1 .85 M .5 .4 L .35 .85", dark, 0.13)
            with placed(painter, 0, -0.3):
                draw_shape(painter, _CLOUD, "#fbfcfe", dark, 0.1)
        case "dust":
            _haloed(
                painter, "M -.9 -.35 Q -.3 -.75 .3 -.4 M -.55 .2 Q .1 -.2 .8 .15 M -.85 .7 Q -.3 .35 .2 .65", dark, 0.14
            )
            for x, y in ((0.7, -0.45), (-0.85, 0.2), (0.62, 0.68)):
                with placed(painter, x, y):
                    disc(painter, dark, PAPER, 0.06, 0.15)
        case "sparks":
            star = "M 0 -1 Q .12 -.12 1 0 Q .12 .12 0 1 Q -.12 .12 -1 0 Q -.12 -.12 0 -1"
            for x, y, size in ((-0.2, 0.15, 0.78), (0.58, -0.55, 0.4)):
                with placed(painter, x, y, size):
                    draw_shape(painter, star, mixed(color, "#ffffff", 0.7), dark, 0.1 / size)


def wind_arrow(painter: QPainter, toward: float, strength: int, color: str) -> None:
    """One head for the lightest wind, and one more for each step up."""
    heads = "".join(f" M -.36 {-0.5 + 0.34 * n} L 0 {-0.92 + 0.34 * n} .36 {-0.5 + 0.34 * n}" for n in range(strength))
    with placed(painter, 0, 0, turn=toward):
        _haloed(painter, "M 0 .92 L 0 -.9" + heads, dark_shade(color), 0.15)


def drift_arrow(painter: QPainter, toward: float, color: str) -> None:
    with placed(painter, 0, 0, turn=toward):
        draw_shape(painter, "M 0 -1 L .65 -.1 .24 -.2 .24 .9 -.24 .9 -.24 -.2 -.65 -.1 Z", color, PAPER, 0.13)


def _house(painter: QPainter, x: float, y: float, size: float) -> None:
    with placed(painter, x, y, size):
        draw_shape(painter, "M -.6 0 L -.6 .7 .6 .7 .6 0 Z", PAPER, INK, 0.12 / size)
        draw_shape(painter, "M -.8 0 L 0 -.75 .8 0 Z", _ROOF, INK, 0.12 / size)


def _spire(painter: QPainter, x: float, y: float) -> None:
    with placed(painter, x, y):
        draw_shape(painter, "M -.2 -.3 L -.2 .6 .2 .6 .2 -.3 Z", PAPER, INK, 0.11)
        draw_shape(painter, "M -.28 -.3 L 0 -.9 .28 -.3 Z", _ROOF, INK, 0.11)


def place_symbol(painter: QPainter, kind: PlaceKind) -> None:
    disc(painter, faded(PAPER, 0.6), faded(PAPER, 0.3), 0.25, 0.95)
    match kind:
        case "village":
            _house(painter, 0, 0, 0.85)
        case "town":
            _spire(painter, 0.35, -0.05)
            _house(painter, -0.3, 0.2, 0.72)
        case "city":
            _spire(painter, 0, -0.15)
            _house(painter, -0.52, -0.05, 0.52)
            _house(painter, 0.52, -0.05, 0.52)
            draw_shape(painter, "M -.92 .25 L .92 .25 .92 .72 -.92 .72 Z", "#e6dcc3", INK, 0.1)
            draw_shape(painter, "M -.17 .72 L -.17 .5 Q 0 .25 .17 .5 L .17 .72 Z", INK)
        case "castle":
            half = [
                (0.8, 0.7),
                (0.8, -0.7),
                (0.62, -0.7),
                (0.62, -0.5),
                (0.48, -0.5),
                (0.48, -0.7),
                (0.3, -0.7),
                (0.3, -0.1),
            ]
            corners = " L ".join(f"{x} {y}" for x, y in [*half, *((-x, y) for x, y in reversed(half))])
            draw_shape(painter, f"M {corners} Z", "#e6dcc3", INK, 0.11)
            draw_shape(painter, "M -.2 .7 L -.2 .35 Q 0 .05 .2 .35 L .2 .7 Z", INK)
        case "ruin":
            walls = "M -.75 .65 L -.75 -.6 -.45 -.75 -.35 -.25 -.1 -.1 -.05 .3 .25 .3 .3 -.3 .55 -.15 .75 .2 .75 .65 Z"
            draw_shape(painter, walls, "#cfc6b4", INK, 0.11)
        case _:
            draw_shape(painter, "M 0 -.9 L .22 -.22 .9 0 .22 .22 0 .9 -.22 .22 -.9 0 -.22 -.22 Z", BRASS, INK, 0.11)


def airfield_symbol(painter: QPainter, headings: tuple[float, ...], rim: str) -> None:
    disc(painter, rim, INK, 0.08, 1.04)
    disc(painter, INK, INK, 0.01, 0.78)
    half = 0.14 if len(headings) == 1 else 0.08
    for heading in headings:
        with placed(painter, 0, 0, turn=heading):
            set_brush_and_pen(painter, PAPER)
            painter.drawRect(QRectF(-half, -0.6, 2 * half, 1.2))
    if not headings:
        draw_shape(painter, "M -.5 -.1 Q -.3 -.6 .2 -.45 Q .65 -.2 .45 .25 Q .1 .6 -.3 .4 Z", None, PAPER, 0.14)


def note_pin(painter: QPainter, hidden: bool) -> None:
    pin = "M 0 1 C -.3 .45 -.68 .1 -.68 -.32 C -.68 -1.2 .68 -1.2 .68 -.32 C .68 .1 .3 .45 0 1 Z"
    draw_shape(painter, pin, "#8f6fb5" if hidden else BRASS, INK, 0.11)
    draw_shape(painter, "M -.28 -.5 L .28 -.5 M -.28 -.2 L .15 -.2", None, PAPER, 0.14)


def camp_symbol(painter: QPainter) -> None:
    disc(painter, "#27304a", PAPER, 0.14)
    draw_shape(painter, "M 0 -.55 L .58 .42 .18 .42 0 -.02 -.18 .42 -.58 .42 Z", "#f7e3a6")


def warning_symbol(painter: QPainter) -> None:
    draw_shape(painter, "M 0 -.9 L .95 .75 -.95 .75 Z", "#f7c548", INK, 0.13)
    draw_shape(painter, "M 0 -.3 L 0 .16 M 0 .47 L 0 .48", None, INK, 0.2)


def stop_symbol(painter: QPainter) -> None:
    disc(painter, COURSE)
    draw_shape(painter, "M 0 -.58 C .2 -.2 .38 0 .38 .2 C .38 .68 -.38 .68 -.38 .2 C -.38 0 -.2 -.2 0 -.58 Z", PAPER)


def wait_symbol(painter: QPainter) -> None:
    disc(painter, COURSE)
    draw_shape(painter, "M -.38 -.52 L .38 -.52 .07 0 .38 .52 -.38 .52 -.07 0 Z", PAPER)


def mishap_symbol(painter: QPainter, lightning: bool) -> None:
    disc(painter, LIGHTNING if lightning else DANGER, PAPER, 0.16)
    if lightning:
        with placed(painter, 0, 0, 0.68):
            draw_shape(painter, BOLT, SPARK)
    else:
        draw_shape(painter, "M -.34 -.34 L .34 .34 M .34 -.34 L -.34 .34", None, PAPER, 0.22)


def paint_burst(painter: QPainter, age: float) -> None:
    for fill, share in (("#e2572b", 1.0), (SPARK, 0.55)):
        with placed(painter, 0, 0, share * (0.6 + 0.6 * math.sqrt(age)), share * 30):
            draw_shape(painter, _BURST, fill)
