"""The one painter behind the canvas, the player window and every export."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap, QPolygonF

from airship_gui.drawing.course_layer import (
    label_offered,
    label_trouble,
    label_waits,
    paint_course_marks,
    paint_courses,
    paint_highlights,
)
from airship_gui.drawing.effects import paint_flash
from airship_gui.drawing.ground.content import GroundContent
from airship_gui.drawing.ground.terrain_glyphs import glyph
from airship_gui.drawing.ground.tiles import GroundTiles, paint_ground
from airship_gui.drawing.lettering import Labels
from airship_gui.drawing.outlines import region_loops
from airship_gui.drawing.overlays import paint_overlays, place_overlays
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.ship_art import paint_ship
from airship_gui.drawing.sites_layer import paint_sites, place_captions
from airship_gui.drawing.surface import SMOOTH, Art, Surface, blank_image, path_of, placed, set_brush_and_pen
from airship_gui.drawing.viewport import Viewport
from airship_gui.drawing.weather.cached_layer import CachedWeather
from airship_gui.drawing.weather.layer import name_zones, paint_weather
from airship_gui.drawing.weather.zone_shapes import ShownZone, shown_zones
from airship_gui.hexes.grid import Grid
from airship_gui.hexes.region import Region
from airship_gui.world.terrain import TERRAIN_CODES, TERRAIN_KINDS

_MOST_FLATTENED_SIDE = 4096


class MapPainter:
    """The painter of one view, with its cached tiles and weather. For an SVG or a PDF it draws vectors instead."""

    def __init__(self) -> None:
        self._tiles, self._weather = GroundTiles(), CachedWeather()

    def paint(self, painter: QPainter, scene: Scene, viewport: Viewport, budget_ms: float | None = None) -> bool:
        """Paints the scene, at full quality unless given a budget. False means that `refine` can improve it."""
        with placed(painter, 0, 0):
            painter.setClipRect(viewport.rect, Qt.ClipOperation.IntersectClip)
            surface, ground, settled = Surface(painter, viewport), GroundContent.of(scene), True
            if surface.vector:
                _paint_vector_ground(surface, ground)
            else:
                settled = self._tiles.paint(surface, ground, budget_ms)
            if not scene.weather:
                zones = []
            elif budget_ms is None or surface.vector:
                paint_weather(surface, scene, zones := shown_zones(scene, viewport))
            else:
                zones = self._weather.paint(surface, scene)
            _paint_above_weather(surface, scene, zones)
        return settled

    def refine(self) -> bool:
        """A millisecond or two of the work that the last budget left over. True while there is more."""
        return self._tiles.refine()


def _paint_vector_ground(surface: Surface, ground: GroundContent) -> None:
    view = surface.view
    if ground.map.picture and ground.known is not None:
        # Fog merely drawn over a picture could be lifted off it in an editor, so the two are flattened.
        ratio = min(2, _MOST_FLATTENED_SIDE / max(view.width, view.height))
        image = blank_image(math.ceil(view.width * ratio), math.ceil(view.height * ratio))
        with QPainter(image) as painter:
            painter.scale(ratio, ratio)
            paint_ground(Surface(painter, view), ground)
        surface.painter.drawImage(view.rect, image)
    else:
        paint_ground(surface, ground)
    surface.painter.setRenderHints(SMOOTH)


def _paint_above_weather(surface: Surface, scene: Scene, zones: list[ShownZone]) -> None:
    labels, pose = Labels(surface), scene.ship_pose
    paint_highlights(surface, scene)
    paint_courses(surface, scene, labels)
    field_captions, other_captions = paint_sites(surface, scene, labels)
    paint_course_marks(surface, scene, labels)
    overlays = place_overlays(surface, scene, labels)
    size = min(16 + surface.scale * 0.3, 54)
    ship = surface.view.to_screen(pose.position) if pose else QPointF()
    ship_shows = pose is not None and surface.view.rect.adjusted(-80, -80, 80, 80).contains(ship)
    # Labels make way for a ship on the ground, but do not jump about as one flies past.
    if pose and ship_shows and not pose.aloft:
        labels.keep_clear(ship.x(), ship.y(), size * 0.6, size * 0.6, if_possible=True)
    place_captions(labels, field_captions)
    label_offered(surface, scene, labels)
    label_waits(surface, scene, labels)
    name_zones(surface, scene, zones, labels)
    place_captions(labels, other_captions)
    label_trouble(surface, scene, labels)
    labels.paint()
    if pose and ship_shows:
        details = 0, 0, size * (1 if pose.aloft else 0.85), pose.bearing, pose.aloft
        surface.stamp_finely(Art(paint_ship, details, (size * 1.6, size * 1.6)), ship.x(), ship.y())
    for flash in scene.flashes:
        paint_flash(surface, scene.grid, flash)
    paint_overlays(surface, scene, overlays)


def hexes_outline(grid: Grid, region: Region) -> QPainterPath:
    """The outline of some hexes, in the plane's units: map it with `Viewport.transform`."""
    return path_of(region_loops(grid, region))


def terrain_swatch(name: str, size: int, ratio: float = 1) -> QPixmap:
    """One hex of a terrain, for a button `size` logical pixels square."""
    swatch, code = QPixmap(round(size * ratio), round(size * ratio)), TERRAIN_CODES[name]
    swatch.setDevicePixelRatio(ratio)
    swatch.fill(Qt.GlobalColor.transparent)
    with QPainter(swatch) as painter, placed(painter, size / 2, size / 2, size / 118):
        painter.setRenderHints(SMOOTH)
        set_brush_and_pen(painter, TERRAIN_KINDS[code].color, TERRAIN_KINDS[code].ink, 3)
        painter.drawPolygon(QPolygonF([QPointF(x, y) * 100 for x, y in Grid(1, 1, "odd-q").corners]))
        art = glyph(code, 0, size)
        art.draw(painter, *art.details)
    return swatch
