"""Weather zones: a tinted, patterned fill, an outline, symbols, a drift arrow and a name."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import get_args

import numpy as np
from PySide6.QtGui import QColor, QPen, QTransform

from airship_gui.drawing.lettering import Labels, Style, label
from airship_gui.drawing.palette import PAPER, dark_shade, faded, mixed
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.surface import Art, Hatch, Surface, dashes
from airship_gui.drawing.symbols import drift_arrow, weather_symbol, wind_arrow
from airship_gui.drawing.viewport import Viewport
from airship_gui.drawing.weather.zone_shapes import ShownZone, ZoneShape
from airship_gui.hexes.grid import Floats, Point
from airship_gui.rules.rulebook import Rulebook, Strength
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import WeatherLook
from airship_gui.text.quantities import joined
from airship_gui.text.weather import weather_text, zone_title

_OPACITY: dict[WeatherLook, float] = {
    "sun": 0.15,
    "cloud": 0.3,
    "fog": 0.58,
    "wind": 0.13,
    "storm": 0.36,
    "vortex": 0.32,
    "frost": 0.3,
    "rain": 0.32,
    "dust": 0.42,
    "sparks": 0.3,
}
# The lines' slope, color (by default the weather's dark shade) and opacity.
_HATCHES: dict[WeatherLook, tuple[Hatch, str, float]] = {
    "fog": ("level", "#7d878b", 0.3),
    "storm": ("rising", "", 0.22),
    "frost": ("falling", "#ffffff", 0.34),
    "rain": ("falling", "", 0.2),
    "dust": ("level", "", 0.2),
}
_SYMBOL_GAP, _LARGEST_SYMBOL = 62, 24
_LONE_SYMBOL_WITHIN = 300
_MOST_NAMES = 16


@lru_cache(maxsize=64)
def _fill(look: WeatherLook, color: str, in_force: bool, crowded: bool) -> tuple[QColor, Hatch | None, QColor | None]:
    tint = mixed(color, "#ffffff", 0.83) if look == "fog" else color
    if crowded or not in_force:
        return faded(tint, 0.5 if in_force else 0.1), None, None
    if look not in _HATCHES:
        return faded(tint, _OPACITY[look]), None, None
    hatch, line, opacity = _HATCHES[look]
    return faded(tint, _OPACITY[look]), hatch, faded(line or dark_shade(color), opacity)


@lru_cache(maxsize=512)
def _symbol(weather: Weather, look: WeatherLook, color: str) -> Art:
    if weather.strength and weather.from_ is not None and not isinstance(weather.from_, str):
        return Art(wind_arrow, (float(weather.from_) + 180, get_args(Strength).index(weather.strength) + 1, color))
    return Art(weather_symbol, (look, color))


def drawn_area(view: Viewport, zones: list[ShownZone]) -> Floats:
    """For each zone, the left, top, right and bottom on screen of all that `paint_weather` draws of it."""
    bounds = np.array([zone.shape.bounds for zone in zones]) + np.tile([zone.offset for zone in zones], 2)
    spill = _LARGEST_SYMBOL * 1.5
    area: Floats = bounds * view.scale + np.tile(view.origin, 2) + (-spill, -spill, spill, spill)
    return area


def split_off_selected(scene: Scene, zones: list[ShownZone]) -> tuple[list[ShownZone], list[ShownZone]]:
    """The others, and the selected zone, which is drawn over them."""
    selected = [each for each in zones if each.zone.id == scene.selected]
    return [each for each in zones if each.zone.id != scene.selected] if selected else zones, selected


def paint_weather(surface: Surface, scene: Scene, zones: list[ShownZone]) -> None:
    for part in split_off_selected(scene, zones):
        _paint_zones(surface, scene, part)


def _paint_zones(surface: Surface, scene: Scene, zones: list[ShownZone]) -> None:
    painter, scale, (x, y) = surface.painter, surface.scale, surface.view.origin
    width = min(0.9 + scale * 0.035, 2.6)
    for zone, kind, shape, offset, in_force, crowded in zones:
        selected = zone.id == scene.selected
        outline, edges = shape.outline(scale)
        path = QTransform(scale, 0, 0, scale, x + offset[0] * scale, y + offset[1] * scale).map(outline)
        broken = zone.hidden or not in_force
        surface.wash(path, *_fill(kind.look, kind.color, in_force, crowded))
        if (crowded or scale < 7) and not selected and in_force:
            painter.strokePath(path, _hairline(kind.color, broken, surface.ratio))
            continue
        edges, reach = edges + offset * 2, max(shape.lattice.stride, 14 / scale)
        if selected:
            surface.lines(edges, PAPER, width + 4, reach)
        if broken:
            edges = dashes(edges, max(1, round(scale / 26)), 0.45) if scale >= 14 else edges[::2]
        surface.lines(edges, dark_shade(kind.color) if in_force else kind.color, width + selected, reach)
    _paint_symbols(surface, scene, zones)


@lru_cache(maxsize=64)
def _hairline(color: str, dashed: bool, ratio: float) -> QPen:
    line = QPen(QColor(dark_shade(color)), 1 / ratio)
    if dashed:
        line.setDashPattern([4 * ratio, 3 * ratio])
    return line


def _paint_symbols(surface: Surface, scene: Scene, zones: list[ShownZone]) -> None:
    scale, (x, y) = surface.scale, surface.view.origin
    size, lone = min(round(7 + scale * 0.14), _LARGEST_SYMBOL), defaultdict(list)
    for zone, kind, shape, (dx, dy), in_force, crowded in zones:
        narrowest = min(zone.runs.box[2:]) * scale
        if crowded and narrowest < _LONE_SYMBOL_WITHIN:
            if narrowest >= size * 1.5 and in_force:
                lone[_symbol(zone.weather, kind.look, kind.color)].append(
                    (x + (shape.middle[0] + dx) * scale, y + (shape.middle[1] + dy) * scale)
                )
        elif narrowest >= size:
            layer = scene.campaign.book.kinds.layers[kind.layer]
            gap = _SYMBOL_GAP * (0.7 if kind.look == "vortex" else 1) * (1.3 if crowded or scale < 12 else 1)
            spacing = max(round(gap / scale), 1 if scale > gap * 1.3 else 2)
            spacing = spacing if spacing <= 4 else 2 ** round(math.log2(spacing))
            # With a symbol in every hex, each layer has its own side of it.
            aside = 0.24 if spacing == 1 and kind.look != "vortex" else 0
            nudge = dx + aside * math.sin(layer * 1.7), dy + aside * math.cos(layer * 1.7)
            surface.painter.setOpacity(1 if in_force else 0.45)
            surface.mark(_symbol(zone.weather, kind.look, kind.color), size, shape.spots(spacing, layer % 4) + nudge)
    surface.painter.setOpacity(1)
    for art, spots in lone.items():
        surface.stamp(art, size, spots)


def _name(shown: ShownZone, book: Rulebook) -> str:
    """A named zone also says what its symbols cannot: its EF number, or a wind that has no bearing."""
    zone, weather = shown.zone, shown.zone.weather
    detail = (
        f"EF{weather.ef}" if weather.ef is not None else isinstance(weather.from_, str) and weather_text(weather, book)
    )
    return joined(
        zone_title(zone, book), zone.name and detail, zone.hidden and "hidden", not shown.in_force and "not in force"
    )


@lru_cache(maxsize=4 * _MOST_NAMES)
def _leading_point(shape: ZoneShape, scale: float, heading: int, beyond: float) -> Floats:
    """So many pixels ahead of the zone's rim, where it lies at its start."""
    rim, ahead = shape.outline(scale)[1][:, :2], (math.sin(math.radians(heading)), -math.cos(math.radians(heading)))
    lead = (rim - shape.middle) @ ahead - np.abs((rim - shape.middle) @ (ahead[1], -ahead[0]))
    tip: Floats = rim[lead.argmax()] + np.multiply(ahead, beyond / scale)
    return tip


@lru_cache(maxsize=4 * _MOST_NAMES)
def _name_spots(shape: ZoneShape, offset: Point, view: Viewport) -> list[Point]:
    """On screen, the best first: over the top of the zone, under its foot, in its middle, then to each side."""
    rim, middle = shape.outline(view.scale)[1][:, :2] + offset, np.add(shape.middle, offset)
    rim = rim[view.shows(rim, -12)]
    off_centre = np.abs(rim[:, 0] - middle[0]) * 0.6
    ends = [rim[(side * rim[:, 1] + off_centre).argmin()] for side in (1, -1)] if len(rim) else []
    spots = [view.to_screen((x, y)) for x, y in (*ends, middle)]
    lifts = (-9, 9, 0)[-len(spots) :]
    return [(at.x() + dx, at.y() + lift) for dx in (0, -40, 40) for at, lift in zip(spots, lifts, strict=True)]


def name_zones(surface: Surface, scene: Scene, zones: list[ShownZone], labels: Labels) -> None:
    """Drift arrows, and names along the outlines: the selected zone first, then the most dangerous."""
    scale = surface.scale
    large = [each for each in reversed(zones) if each.zone.id == scene.selected or not each.crowded or scale >= 14]
    for shown in sorted(large, key=lambda each: each.zone.id != scene.selected)[: _MOST_NAMES * surface.view.screens]:
        zone, color = shown.zone, dark_shade(shown.kind.color)
        if zone.drift and scale >= 3:
            heading, size = round(zone.drift.toward), min(round(7 + scale * 0.12), 15)
            tip = _leading_point(shown.shape, scale, heading, size) + shown.offset
            for x, y in surface.mark(Art(drift_arrow, (heading, color)), size, tip[None]):
                labels.keep_clear(x, y, size * 0.7, size * 0.7)
        if scene.labels:
            art = label(_name(shown, scene.campaign.book), Style(12 if scale >= 24 else 11, color))
            labels.place([art], _name_spots(shown.shape, shown.offset, surface.view))
