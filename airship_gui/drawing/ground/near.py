"""The ground close up: soft shapes of terrain, outlined coasts, glyphs, grid lines and hex numbers."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFontMetricsF

from airship_gui.drawing.ground.content import GroundContent
from airship_gui.drawing.ground.glyph_layer import EVERY_HEX_FROM_SCALE, paint_glyphs, paint_sampled_glyphs
from airship_gui.drawing.ground.ways import paint_ways
from airship_gui.drawing.lettering import font
from airship_gui.drawing.outlines import Lattice, Loops, box_over, grown, wobbled
from airship_gui.drawing.palette import (
    BEACH,
    DANGER,
    FOG_OF_WAR,
    INK,
    PAPER,
    RANGE_INKS,
    REACH_COLORS,
    REACH_OPACITY,
    SEA_INK,
    SEA_SHADES,
    VEIL_OPACITY,
    faded,
)
from airship_gui.drawing.pictures import paint_picture
from airship_gui.drawing.scene import ReachShading
from airship_gui.drawing.surface import Surface, dashes
from airship_gui.hexes.region import Mask
from airship_gui.world.terrain import TERRAIN_CODES, TERRAIN_KINDS, Codes

# How many hexes beyond its edge a piece of the map depends on: the sea's depth looks furthest.
MARGIN = 4
GRID_FROM_SCALE, NUMBERS_FROM_SCALE = 13, 40
_WATER = TERRAIN_CODES["water"]


def paint_near_ground(surface: Surface, ground: GroundContent) -> None:
    painter, grid, picture = surface.painter, ground.grid, ground.map.picture
    lattice = Lattice(grid, box_over(grid, surface.view.bounds(), MARGIN))
    on_map, codes = lattice.within(ground.box), lattice.pick(*ground.codes(lattice.box))
    shown = on_map & lattice.within(box_over(grid, surface.view.bounds(), 1))
    painter.fillRect(surface.view.rect, QColor(ground.backdrop))
    pictured = picture is not None and paint_picture(painter, surface.view, surface.ratio, grid, picture)
    if picture and pictured:
        _paint_tints(surface, lattice, codes, shown, picture.terrain_opacity)
        paint_ways(surface, ground.map, ground.for_players, "river")
    elif shown.any():
        _paint_terrain(surface, ground, lattice, codes)
        if surface.scale >= EVERY_HEX_FROM_SCALE:
            paint_glyphs(surface, lattice, codes, shown)
        else:
            paint_sampled_glyphs(surface, ground)
    paint_ways(surface, ground.map, ground.for_players, "road", "trail", "border")
    if ground.reach:
        _paint_reach(surface, ground, ground.reach, lattice, on_map)
    if ground.no_fly:
        barred = lattice.outline(lattice.of(ground.no_fly))
        surface.wash(surface.path(barred), faded(DANGER, 0.12), "falling", faded(DANGER, 0.6))
        surface.lines(barred.edges, DANGER, 1.5)
    if ground.revealed is not None:
        covered = ~lattice.of(ground.revealed) | ~on_map
        _paint_fog(surface, lattice.outline(covered if ground.for_players else covered & on_map), ground)
    if not pictured and not on_map.all():
        beyond = lattice.outline(~on_map)
        surface.fill(beyond, ground.backdrop)
        surface.lines(beyond.edges, "#59544b", 1.2)
    unknown = ~lattice.of(ground.known) if ground.known is not None else ~on_map
    for part, color in ((shown & ~unknown, INK), (shown & unknown, PAPER)):
        if part.any():
            _paint_grid(surface, ground, lattice, part, color)


def _paint_tints(surface: Surface, lattice: Lattice, codes: Codes, shown: Mask, opacity: float) -> None:
    codes = codes * shown
    present = np.flatnonzero(np.bincount(codes.ravel())[1:]) + 1
    if len(present):
        loops, ranges = lattice.outlines(codes == present[:, None, None])
        for code, span in zip(present.tolist(), ranges, strict=True):
            surface.fill(loops.part(*span), faded(TERRAIN_KINDS[code].color, opacity))
    if len(present) and surface.scale >= EVERY_HEX_FROM_SCALE:
        surface.painter.setOpacity(min(1, opacity * 1.5))
        paint_glyphs(surface, lattice, codes, shown & (codes != _WATER))
        surface.painter.setOpacity(1)


def _paint_terrain(surface: Surface, ground: GroundContent, lattice: Lattice, codes: Codes) -> None:
    """Paints each kind of terrain, reaching under the later kinds so that rounded outlines leave no gaps."""
    needed = lattice.within(box_over(ground.grid, surface.view.bounds(), 2))
    base, *others = np.flatnonzero(np.bincount(codes[needed])).tolist()
    kinds = np.array([code for code in others if code != _WATER], np.uint8)[:, None, None]
    lands = grown(codes == kinds) & (codes >= kinds)
    offshore = grown(codes != _WATER)
    seas = np.stack((codes == _WATER, ~offshore, ~grown(offshore)))
    loops, ranges = lattice.outlines(np.concatenate((lands, seas)) & needed)
    loops = Loops(wobbled(loops.relaxed(0.3 if surface.scale >= 14 else 0.5).points, 0.035), loops.starts)
    for _ in range((surface.scale >= 14) + (surface.scale >= 44) + (surface.scale >= 130)):
        loops = loops.rounded()
    *patches, coast, open_sea, deep_sea = (loops.part(*span) for span in ranges)
    surface.painter.fillRect(surface.view.rect, QColor(TERRAIN_KINDS[base].color))
    for code, patch in zip(kinds.ravel().tolist(), patches, strict=True):
        surface.fill(patch, TERRAIN_KINDS[code].color)
    has_coast, fine = len(coast.points) > 0, surface.scale >= 14
    if has_coast and fine:
        surface.lines(coast.edges, BEACH, surface.scale * 0.15)
    paint_ways(surface, ground.map, ground.for_players, "river")
    if has_coast:
        for sea, color in zip((coast, open_sea, deep_sea), SEA_SHADES, strict=True):
            surface.fill(sea, color)
        for distance, opacity in ((0.12, 0.42), (0.26, 0.2)) if fine else ():
            surface.hairlines(coast.inset(distance).edges, faded(SEA_INK, opacity * min(surface.ratio, 1.5)))
        surface.lines(coast.edges, SEA_INK, min(0.7 + surface.scale * 0.022, 2.6))


def _paint_reach(surface: Surface, ground: GroundContent, reach: ReachShading, lattice: Lattice, on_map: Mask) -> None:
    one_way, there_and_back = (
        lattice.pick(mask, ground.box) & on_map for mask in (reach.one_way, reach.there_and_back)
    )
    bands = reach.bands(lattice.pick(reach.hours, ground.box), one_way)
    masks = [(bands == band) & on_map for band in range(len(REACH_COLORS))]
    loops, ranges = lattice.outlines(np.stack([*masks, one_way, there_and_back]))
    for color, span in zip(REACH_COLORS, ranges, strict=False):
        surface.fill(loops.part(*span), faded(color, REACH_OPACITY))
    surface.lines(dashes(loops.part(*ranges[-2]).edges), RANGE_INKS[0], 2)
    surface.lines(loops.part(*ranges[-1]).edges, RANGE_INKS[1], 2.2)


def _paint_fog(surface: Surface, fog: Loops, ground: GroundContent) -> None:
    surface.fill(fog, faded(FOG_OF_WAR, 1 if ground.for_players else VEIL_OPACITY))
    if ground.for_players and (picture := ground.map.picture):
        # Smoothing spreads each of the picture's pixels, so the fog reaches as far to hide them.
        pixel = surface.scale / min(picture.alignment.pixels_per_unit(ground.grid))
        surface.lines(fog.edges, FOG_OF_WAR, 2 + 4 * max(pixel, 1))
    else:
        surface.lines(fog.edges, "#596273", 2 if ground.for_players else 1)


def _paint_grid(surface: Surface, ground: GroundContent, lattice: Lattice, shown: Mask, color: str) -> None:
    rs, qs = np.nonzero(shown)
    centres, strength = lattice.centres(rs, qs), 1 if color == INK else 0.5
    if ground.grid_lines and surface.scale >= GRID_FROM_SCALE:
        corners = np.array(ground.grid.corners)
        edges = np.hstack((centres, centres))[:, None] + np.hstack((corners[:3], corners[1:4]))
        opacity = min(0.05 + surface.scale * 0.003, 0.19) * min(surface.ratio, 1.6) * strength
        surface.hairlines(edges.reshape(-1, 4), faded(color, opacity))
    if ground.numbers and surface.scale >= NUMBERS_FROM_SCALE:
        face = font(min(round(4 + surface.scale * 0.085), 14))
        metrics, seen = QFontMetricsF(face), surface.view.shows(centres, surface.scale * 0.6)
        surface.painter.setFont(face)
        surface.painter.setPen(faded(color, 0.38 * strength))
        columns, rows = (np.broadcast_to(each, shown.shape)[rs, qs][seen] for each in (lattice.columns, lattice.rows))
        drop = metrics.capHeight() - surface.scale * (0.45 if ground.grid.flat_topped else 0.41)
        for column, row, (x, y) in zip(
            columns.tolist(), rows.tolist(), surface.on_screen(centres[seen]).tolist(), strict=True
        ):
            label = ground.map.label((column, row))
            surface.painter.drawText(QPointF(x - metrics.horizontalAdvance(label) / 2, y + drop), label)
