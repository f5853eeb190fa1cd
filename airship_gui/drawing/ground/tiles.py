"""The ground as cached square tiles, redrawn where it changed and within a budget of time for each frame."""

import math
import time
from dataclasses import dataclass, field
from typing import TypeAlias

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from airship_gui.drawing.ground.content import GroundContent
from airship_gui.drawing.ground.far import paint_far_ground
from airship_gui.drawing.ground.near import MARGIN, paint_near_ground
from airship_gui.drawing.outlines import Box, box_over, shared_box
from airship_gui.drawing.surface import Surface
from airship_gui.drawing.viewport import Viewport

Index: TypeAlias = tuple[int, int]
NEAR_FROM_SCALE = 8
_NEAR_SIDE, _FAR_SIDE = 256, 384
_SPARE_BYTES = 12 * 2**20
_MOST_KEPT_BYTES = 64 * 2**20
_MOST_CHANGES = 24
# Older tiles are not worth stretching by more than this.
_MOST_STRETCH = 5


def paint_ground(surface: Surface, ground: GroundContent) -> None:
    (paint_near_ground if surface.scale >= NEAR_FROM_SCALE else paint_far_ground)(surface, ground)


@dataclass
class _Level:
    """The tiles of one zoom. `stale` gives those that are out of date, and how urgent each is: lowest first."""

    scale: float
    ratio: float
    tiles: dict[Index, QImage] = field(default_factory=dict)
    stale: dict[Index, int] = field(default_factory=dict)

    @property
    def side(self) -> int:
        return _NEAR_SIDE if self.scale >= NEAR_FROM_SCALE else _FAR_SIDE

    def view(self, index: Index) -> Viewport:
        side = self.side / self.ratio
        size = math.ceil(side)
        x, y = ((place * side + size / 2) / self.scale for place in index)
        return Viewport((x, y), self.scale, size, size)

    def draw(self, index: Index, ground: GroundContent) -> None:
        image = QImage(self.side, self.side, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(self.ratio, self.ratio)
            paint_ground(Surface(painter, self.view(index)), ground)
        self.tiles[index] = image
        self.stale.pop(index, None)

    def mark_stale(self, ground: GroundContent, changes: list[Box] | None) -> None:
        for index in self.tiles if changes != [] else ():
            if changes is None or len(changes) > _MOST_CHANGES:
                self.stale.setdefault(index, 1)
                continue
            bounds = self.view(index).bounds()
            for urgency, margin in ((1, MARGIN + 1), (0, 0)):
                box = box_over(ground.grid, bounds, margin)
                if not any(shared_box(box, change) for change in changes):
                    break
                self.stale[index] = min(urgency, self.stale.get(index, 1))


class GroundTiles:
    def __init__(self) -> None:
        self._ground: GroundContent | None = None
        self._level = _Level(0, 0)
        # The last zoom to be finished. It is stretched over the gaps in the present one.
        self._older: _Level | None = None
        self._due: list[Index] = []

    def refine(self) -> bool:
        """Draws the most urgent tile that the last frame lacked, and tells whether more are due."""
        if self._due and self._ground:
            self._level.draw(self._due.pop(0), self._ground)
        return bool(self._due)

    def paint(self, surface: Surface, ground: GroundContent, budget_ms: float | None) -> bool:
        """Paints the ground, and tells whether every tile on screen is up to date."""
        zooming = self._catch_up(surface, ground)
        level, side = self._level, self._level.side
        x, y = (round(part * surface.ratio) for part in surface.view.origin)
        width, height = math.ceil(surface.view.width * surface.ratio), math.ceil(surface.view.height * surface.ratio)
        columns, rows = (
            range(-start // side, (span - start - 1) // side + 1) for start, span in ((x, width), (y, height))
        )
        places = {(column, row): QPoint(x + column * side, y + row * side) for row in rows for column in columns}
        middle = QPoint(width - side, height - side) / 2
        due = [
            index for index in places if budget_ms is not None and (index in level.stale or index not in level.tiles)
        ]
        self._due = sorted(
            due, key=lambda index: (level.stale.get(index, 0), (places[index] - middle).manhattanLength())
        )
        if budget_ms is not None and not zooming:
            self._refine_for(budget_ms)
        if budget_ms is not None and (gaps := [place for index, place in places.items() if index not in level.tiles]):
            self._fill_gaps(surface, ground, [QRect(place.x(), place.y(), side, side) for place in gaps])
        with surface.device_pixels():
            for index, place in places.items():
                if budget_ms is None and (index in level.stale or index not in level.tiles):
                    level.draw(index, ground)
                if index in level.tiles:
                    surface.painter.drawImage(place, level.tiles[index])
                    # A huge export streams through; a screen's tiles move to the young end.
                    tile = level.tiles.pop(index)
                    if budget_ms is not None or len(places) * tile.sizeInBytes() <= _MOST_KEPT_BYTES:
                        level.tiles[index] = tile
        for index in list(level.tiles)[: -len(places) - _SPARE_BYTES // (4 * side * side)]:
            del level.tiles[index]
            level.stale.pop(index, None)
        settled = budget_ms is None or all(index in level.tiles and index not in level.stale for index in places)
        if settled:
            self._older = None
        return settled

    def _catch_up(self, surface: Surface, ground: GroundContent) -> bool:
        """Catches up with edits and the zoom, and tells whether the zoom has just changed."""
        old, self._ground = self._ground, ground
        if old is None or not old.may_stand_in_for(ground):
            self._level, self._older = _Level(surface.scale, surface.ratio), None
            return False
        changes = old.changes(ground)
        self._level.mark_stale(ground, changes)
        if changes != []:
            self._older = None
        if (self._level.scale, self._level.ratio) == (surface.scale, surface.ratio):
            return False
        if self._older is None:
            self._older = self._level
        self._level = _Level(surface.scale, surface.ratio)
        return True

    def _refine_for(self, budget_ms: float) -> None:
        started, done = time.perf_counter(), 1
        while self.refine() and (time.perf_counter() - started) * 1000 * (done + 1) / done <= budget_ms:
            done += 1

    def _fill_gaps(self, surface: Surface, ground: GroundContent, gaps: list[QRect]) -> None:
        painter, older, bare = surface.painter, self._older, QRegion()
        for gap in gaps:
            bare += gap
        bare &= QRectF(0, 0, surface.view.width * surface.ratio, surface.view.height * surface.ratio).toAlignedRect()
        stretched = []
        stretch = surface.scale * surface.ratio / (older.scale * older.ratio) if older else 0
        if older and 1 / _MOST_STRETCH < stretch < _MOST_STRETCH:
            (x, y), side = (part * surface.ratio for part in surface.view.origin), older.side * stretch
            for (column, row), tile in older.tiles.items():
                left, top = round(x + column * side), round(y + row * side)
                place = QRect(left, top, round(x + (column + 1) * side) - left, round(y + (row + 1) * side) - top)
                if bare.intersects(place):
                    stretched.append((place, tile))
                    bare -= place
        if not bare.isEmpty():
            # Drafted at half size, since it is rough anyway.
            area, shrink = bare.boundingRect(), 2 * surface.ratio
            image = QImage(
                math.ceil(area.width() / shrink), math.ceil(area.height() / shrink), QImage.Format.Format_RGB32
            )
            covers = QRectF(area.x(), area.y(), image.width() * shrink, image.height() * shrink)
            view = Viewport(
                surface.view.to_plane(covers.center() / surface.ratio), surface.scale / 2, image.width(), image.height()
            )
            with QPainter(image) as rough:
                paint_far_ground(Surface(rough, view), ground, draft=True)
            stretched.insert(0, (covers.toRect(), image))
        with surface.device_pixels():
            for place, tile in stretched:
                painter.drawImage(place, tile)
