"""The ground from afar: one small image built from the arrays, a pixel or two for each hex, then stretched."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from airship_gui.drawing.ground.content import GroundContent
from airship_gui.drawing.ground.glyph_layer import paint_sampled_glyphs
from airship_gui.drawing.ground.ways import paint_ways
from airship_gui.drawing.outlines import Box, box_over, pitch, shared_box
from airship_gui.drawing.palette import (
    DANGER,
    FOG_OF_WAR,
    RANGE_INKS,
    REACH_COLORS,
    REACH_OPACITY,
    SEA_INK,
    SEA_SHADES,
    VEIL_OPACITY,
    faded,
    mixed,
)
from airship_gui.drawing.pictures import paint_picture
from airship_gui.drawing.surface import Surface
from airship_gui.hexes.region import Mask
from airship_gui.world.terrain import TERRAIN_CODES, TERRAIN_KINDS, Codes

_WATER = TERRAIN_CODES["water"]
_STAGGER_FROM_SCALE = 2.5
_MOST_DRAFT_HEXES = 60_000
_CLEAR = QColor(0, 0, 0, 0)
# Land is darkened a little, as its glyphs would darken it; the sea's depths and its rim follow.
_LAND = [mixed(kind.color, kind.ink, 0.08) if kind.name != "blank" else kind.color for kind in TERRAIN_KINDS]
_LAND[_WATER] = SEA_SHADES[2]
_COLORS = [*_LAND, SEA_SHADES[1], SEA_SHADES[0], mixed(SEA_SHADES[0], SEA_INK, 0.55)]


def _spread(mask: Mask) -> Mask:
    """The mask grown by one cell. A square's four neighbours are as good as a hex's six at this size."""
    more = mask.copy()
    more[1:] |= mask[:-1]
    more[:-1] |= mask[1:]
    more[:, 1:] |= mask[:, :-1]
    more[:, :-1] |= mask[:, 1:]
    return more


def _with_depths(codes: Codes) -> Codes:
    """The terrain codes with water split by depth, as indices into `_COLORS`."""
    water = codes == _WATER
    near, rings = ~water, np.zeros_like(codes)
    for _ in range(3):
        near = _spread(near)
        rings += near
    shaded: Codes = codes + (rings + (rings > 0) * np.uint8(len(_LAND) - 1 - _WATER)) * water
    return shaded


@lru_cache(maxsize=8)
def _terrain_colors(opacity: float | None) -> list[QColor]:
    if opacity is None:
        return [QColor(color) for color in _COLORS]
    return [_CLEAR, *(faded(kind.color, opacity) for kind in TERRAIN_KINDS[1:])]


def paint_far_ground(surface: Surface, ground: GroundContent, draft: bool = False) -> None:
    """Paints the ground from afar. A draft takes a few milliseconds, and stands in until the tiles are drawn."""
    painter, grid, picture = surface.painter, ground.grid, ground.map.picture
    painter.fillRect(surface.view.rect, QColor(ground.backdrop))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not draft)
    secret = ground.known is not None
    pictured = bool(
        picture and not (draft and secret) and paint_picture(painter, surface.view, surface.ratio, grid, picture)
    )
    if box := shared_box(box_over(grid, surface.view.bounds(), 5), ground.box):
        step = math.ceil(math.sqrt(box[2] * box[3] / _MOST_DRAFT_HEXES)) if draft else 1
        cells = _Cells(surface, ground, box, step)
        codes = ground.codes(box)[0][::step, ::step]
        if not (picture and pictured):
            cells.paint(_with_depths(codes), _terrain_colors(None))
        elif codes.any():
            cells.paint(codes, _terrain_colors(picture.terrain_opacity))
        if not draft:
            if not pictured:
                paint_sampled_glyphs(surface, ground)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_ways(surface, ground.map, ground.for_players, "river", "road", "border")
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            _paint_planning(cells, ground)
        if ground.revealed is not None:
            covered = ~ground.revealed.mask(*box)[::step, ::step]
            # Stretching blurs the fog's edge, so over a picture it starts early enough to hide all that it should.
            covered = _spread(_spread(covered)) if secret and pictured else covered
            cells.paint(covered.view(np.uint8), [_CLEAR, faded(FOG_OF_WAR, 1 if secret else VEIL_OPACITY)])
    if secret and pictured:
        _cover_beyond_map(surface, ground)


def _cover_beyond_map(surface: Surface, ground: GroundContent) -> None:
    left, top, right, bottom = ground.grid.bounds
    inner = surface.view.transform.mapRect(QRectF(left, top, right - left, bottom - top).adjusted(1.2, 1.2, -1.2, -1.2))
    width, height = surface.view.width, surface.view.height
    for strip in (
        QRectF(0, 0, max(inner.left(), 0), height),
        QRectF(0, 0, width, max(inner.top(), 0)),
        QRectF(inner.right(), 0, max(width - inner.right(), 0), height),
        QRectF(0, inner.bottom(), width, max(height - inner.bottom(), 0)),
    ):
        surface.painter.fillRect(strip, QColor(FOG_OF_WAR))


class _Cells:
    """Stretches arrays [row, column] of every `step`th hex of a box over their place on the surface."""

    def __init__(self, surface: Surface, ground: GroundContent, box: Box, step: int) -> None:
        self.surface, self.grid, self.box = surface, ground.grid, box
        self.staggered = step == 1 and surface.scale >= _STAGGER_FROM_SCALE
        (across, down), flat = pitch(self.grid), self.grid.flat_topped
        # Every other line lies half a hex further along. Without the stagger, all lie a quarter further.
        self.first_is_further = self.grid.layout.startswith("even") != bool(box[0 if flat else 1] % 2)
        along = (0 if self.staggered else 0.25) - 0.5 * self.grid.layout.startswith("even")
        x, y = (box[0] - 0.5) * across + along * (not flat), (box[1] - 0.5) * down + along * flat
        extra = 0.5 * self.staggered
        area = QRectF(x, y, box[2] * across + extra * (not flat), box[3] * down + extra * flat)
        self.target = surface.view.transform.mapRect(area)

    def paint(self, indices: Codes, colors: list[QColor]) -> None:
        if self.staggered:
            indices = self._stagger(indices) if self.grid.flat_topped else self._stagger(indices.T).T
        pixels: NDArray[np.uint8] = np.ascontiguousarray(indices)
        height, width = pixels.shape
        image = QImage(pixels.data, width, height, width, QImage.Format.Format_Indexed8)
        image.setColorTable([color.rgba() for color in colors])
        opaque = all(color.alpha() == 255 for color in colors)
        wanted = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
        self.surface.painter.drawImage(self.target, image.convertToFormat(wanted))

    def _stagger(self, indices: Codes) -> Codes:
        doubled = np.repeat(indices, 2, 0)
        bricks = np.concatenate((doubled, doubled[-1:]))
        further = slice(int(not self.first_is_further), None, 2)
        bricks[1:, further] = doubled[:, further]
        return bricks


def _paint_planning(cells: _Cells, ground: GroundContent) -> None:
    left, top, width, height = cells.box
    if reach := ground.reach:
        part = np.s_[top : top + height, left : left + width]
        bands = reach.bands(reach.hours[part], reach.one_way[part])
        for index, within in enumerate((reach.one_way[part], reach.there_and_back[part]), len(REACH_COLORS)):
            bands[within & _spread(~within)] = index
        cells.paint(bands, [*(faded(color, REACH_OPACITY) for color in REACH_COLORS), *map(QColor, RANGE_INKS)])
    if ground.no_fly:
        cells.paint(ground.no_fly.mask(*cells.box).view(np.uint8), [_CLEAR, faded(DANGER, 0.45)])
