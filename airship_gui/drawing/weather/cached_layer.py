"""The weather of a view that holds still, kept as a see-through image and redrawn only where a zone changed."""

import math
from itertools import takewhile

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from airship_gui.drawing.scene import Scene
from airship_gui.drawing.surface import Surface, blank_image
from airship_gui.drawing.weather.layer import drawn_area, paint_weather, split_off_selected
from airship_gui.drawing.weather.zone_shapes import ShownZone, shown_zones
from airship_gui.world.zones import Zone


def _shared_run(old: list[ShownZone], new: list[ShownZone]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))


def _differing(old: list[ShownZone], new: list[ShownZone]) -> list[ShownZone]:
    """What is left of both once their common start and end are cut off, so that a change of order counts."""
    start = _shared_run(old, new)
    old, new = old[start:][::-1], new[start:][::-1]
    end = _shared_run(old, new)
    return old[end:] + new[end:]


class CachedWeather:
    def __init__(self) -> None:
        self._look: tuple[object, ...] = ()
        self._zones: tuple[Zone, ...] = ()
        self._moment: tuple[object, ...] = ()
        self._shown: list[ShownZone] = []
        self._drawn: list[ShownZone] = []
        self._image: QImage | None = None

    def paint(self, surface: Surface, scene: Scene) -> list[ShownZone]:
        """Gives the zones that show. While the view moves, an image would be no use, so they are drawn directly."""
        look = surface.view, surface.ratio, scene.grid, scene.selected, scene.campaign.book
        moment = scene.campaign.forecast.stretch_at(scene.minute), scene.known
        moved = look != self._look
        if moved or scene.campaign.zones is not self._zones or moment != self._moment:
            self._shown = shown_zones(scene, surface.view)
        self._look, self._zones, self._moment = look, scene.campaign.zones, moment
        # The selected zone is the one being painted or moved, so it stays off the image.
        others, selected = split_off_selected(scene, self._shown)
        if moved or not others:
            self._image = None
            paint_weather(surface, scene, self._shown)
            return self._shown
        if self._image is None:
            view, ratio = surface.view, surface.ratio
            self._image, self._drawn = blank_image(math.ceil(view.width * ratio), math.ceil(view.height * ratio)), []
        if others != self._drawn:
            before, self._drawn = self._drawn, others
            self._redraw(self._image, surface, scene, _differing(before, others))
        with surface.device_pixels():
            surface.painter.drawImage(0, 0, self._image)
        paint_weather(surface, scene, selected)
        return self._shown

    def _redraw(self, image: QImage, surface: Surface, scene: Scene, changed: list[ShownZone]) -> None:
        view, ratio = surface.view, surface.ratio
        areas = drawn_area(view, changed)
        (left, top), (right, bottom) = areas[:, :2].min(0), areas[:, 2:].max(0)
        areas = drawn_area(view, self._drawn)
        touches = (areas[:, :2] < (right + 1, bottom + 1)).all(1) & (areas[:, 2:] > (left - 1, top - 1)).all(1)
        spoilt = QRectF(left * ratio, top * ratio, (right - left) * ratio, (bottom - top) * ratio).toAlignedRect()
        with QPainter(image) as painter:
            painter.setClipRect(spoilt)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.fillRect(spoilt, Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.scale(ratio, ratio)
            zones = [self._drawn[at] for at in np.flatnonzero(touches).tolist()]
            paint_weather(Surface(painter, view), scene, zones)
