"""What floats in the map's corners: the scale bar, the legend of reach, and the runway inset."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from airship_gui.drawing.lettering import Labels, font
from airship_gui.drawing.palette import INK, PAPER, RANGE_INKS, REACH_COLORS, faded, mixed
from airship_gui.drawing.runway_inset import RunwayInset, paint_inset_card, paint_inset_ship
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.surface import Art, Surface, draw_shape, pen, set_brush_and_pen
from airship_gui.drawing.viewport import Viewport
from airship_gui.text.quantities import miles_text

_GAP = 12
_INSET_SIZE = 390, 204
_LONGEST_BAR = 150


def scale_bar_miles(scale: float, hex_miles: float) -> float:
    """The longest round number of hexes, or else of miles, that fits."""
    within_a_hex = (miles for miles in (0.05, 0.1, 0.25, 0.5, 1, 3, 10, 20) if miles < hex_miles)
    rounds = [*within_a_hex, *(hex_miles * step * 10**power for power in range(4) for step in (1, 2, 5))]
    return max((miles for miles in rounds if miles / hex_miles * scale <= _LONGEST_BAR), default=rounds[0])


def _card(painter: QPainter, across: float, down: float) -> None:
    set_brush_and_pen(painter, faded(PAPER, 0.93), faded(INK, 0.35), 1)
    painter.drawRoundedRect(QRectF(0.5 - across, 0.5 - down, 2 * across - 1, 2 * down - 1), 5, 5)
    painter.setFont(font(11))


def _scale_bar(painter: QPainter, miles: float, length: int) -> None:
    across = length / 2 + 52
    _card(painter, across, 13)
    for part in range(3 if miles in (3, 6, 30) else 2):
        step = length / (3 if miles in (3, 6, 30) else 2)
        set_brush_and_pen(painter, PAPER if part % 2 else INK, INK, 1)
        painter.drawRect(QRectF(26 - across + part * step, -2.5, step, 5))
    painter.drawText(QPointF(length + 33 - across, 4), miles_text(miles, in_full=miles < 1000))
    painter.translate(13 - across, 0)
    draw_shape(painter, "M 0 -8 L 4.5 7 0 4 -4.5 7 Z", PAPER, INK, 1)
    draw_shape(painter, "M 0 -8 L 4.5 7 0 4 Z", INK)


def _reach_legend(painter: QPainter, band_hours: int) -> None:
    _card(painter, 104, 42)
    painter.setPen(QColor(INK))
    painter.drawText(QPointF(-94, -26), "Hours to reach")
    for band, color in enumerate(REACH_COLORS[:-1]):
        painter.fillRect(QRectF(-94 + band * 30, -20, 30, 9), QColor(mixed(color, PAPER, 0.35)))
        painter.drawText(
            QRectF(-84 + band * 30, -10, 40, 14), Qt.AlignmentFlag.AlignCenter, str(band_hours * (band + 1))
        )
    for y, color, name in zip((15, 30), RANGE_INKS, ("One way", "There and back"), strict=True):
        line = pen(color, 2)
        line.setStyle(Qt.PenStyle.DashLine if name == "One way" else Qt.PenStyle.SolidLine)
        painter.setPen(line)
        painter.drawLine(QPointF(-93, y), QPointF(-68, y))
        painter.setPen(QColor(INK))
        painter.drawText(QPointF(-60, y + 4), name)


def _inset(painter: QPainter, inset: RunwayInset, width: float, height: float) -> None:
    paint_inset_card(painter, QRectF(-width / 2, -height / 2, width, height), inset)


def inset_rect(scene: Scene, view: Viewport) -> QRectF:
    """The runway inset's place: at the bottom right, unless the ship is there."""
    width, height = min(_INSET_SIZE[0], view.width - 2 * _GAP), min(_INSET_SIZE[1], view.height - 2 * _GAP)
    rect = QRectF(view.width - _GAP - width, view.height - _GAP - height, width, height)
    if scene.ship_pose:
        ship = view.to_screen(scene.ship_pose.position)
        if rect.adjusted(-40, -40, 40, 40).contains(ship) and ship.x() > view.width / 2:
            rect.moveLeft(_GAP)
    return rect


def _has_room_for_inset(view: Viewport) -> bool:
    return min(view.width, view.height) > 120


def paint_overlays(surface: Surface, scene: Scene, overlays: list[tuple[Art, QPointF]]) -> None:
    for art, middle in overlays:
        surface.stamp(art, 1, ((middle.x(), middle.y()),))
    if scene.inset and _has_room_for_inset(surface.view):
        paint_inset_ship(surface.painter, inset_rect(scene, surface.view), scene.inset)


def place_overlays(surface: Surface, scene: Scene, labels: Labels) -> list[tuple[Art, QPointF]]:
    """Each overlay and its middle. Their room is taken before any label is placed."""
    view, overlays, on_left = surface.view, [], True
    if scene.inset and _has_room_for_inset(view):
        rect = inset_rect(scene, view)
        reach = rect.width() / 2 + 1, rect.height() / 2 + 1
        still = replace(scene.inset, play="none", progress=0)
        overlays.append((Art(_inset, (still, rect.width(), rect.height()), reach), rect.center()))
        on_left = rect.left() > _GAP
    stacked = []
    if scene.scale_bar:
        miles = scale_bar_miles(view.scale, hex_miles := float(scene.campaign.map.hex_miles))
        length = round(miles / hex_miles * view.scale)
        stacked.append(Art(_scale_bar, (miles, length), (math.ceil(length / 2) + 52, 13)))
    if scene.reach:
        stacked.append(Art(_reach_legend, (scene.reach.band_hours,), (104, 42)))
    bottom: float = view.height - _GAP
    for art in stacked:
        across, down = art.reach
        overlays.append((art, QPointF(_GAP + across if on_left else view.width - _GAP - across, bottom - down)))
        bottom -= 2 * down + 6
    for art, middle in overlays:
        labels.keep_clear(middle.x(), middle.y(), *art.reach)
    return overlays
