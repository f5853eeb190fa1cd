"""Which part of the plane is on screen, and how large."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from airship_gui.hexes.grid import Floats, Point
from airship_gui.hexes.region import Mask

Bounds: TypeAlias = tuple[float, float, float, float]
LEAST_SCALE, MOST_SCALE = 0.1, 320.0


@dataclass(frozen=True)
class Viewport:
    """A view of the plane. `scale` is logical pixels for each unit of the plane, which is one hex across."""

    centre: Point
    scale: float
    width: int
    height: int

    @property
    def origin(self) -> Point:
        """Where the plane's (0, 0) is on screen."""
        return self.width / 2 - self.centre[0] * self.scale, self.height / 2 - self.centre[1] * self.scale

    @property
    def screens(self) -> int:
        """How many screens it would fill. An export has room for that many times the labels."""
        return max(1, self.width * self.height // (1920 * 1080))

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    @property
    def transform(self) -> QTransform:
        """From the plane to the screen."""
        return QTransform(self.scale, 0, 0, self.scale, *self.origin)

    def bounds(self, margin: float = 0) -> Bounds:
        """Left, top, right and bottom on the plane, with a margin in its units."""
        (x, y), across, down = self.centre, self.width / 2 / self.scale + margin, self.height / 2 / self.scale + margin
        return x - across, y - down, x + across, y + down

    def to_screen(self, point: Point) -> QPointF:
        x, y = self.origin
        return QPointF(x + point[0] * self.scale, y + point[1] * self.scale)

    def to_plane(self, point: QPointF) -> Point:
        x, y = self.origin
        return (point.x() - x) / self.scale, (point.y() - y) / self.scale

    def panned(self, dx: float, dy: float) -> "Viewport":
        """The view with the map dragged by so many pixels."""
        return replace(self, centre=(self.centre[0] - dx / self.scale, self.centre[1] - dy / self.scale))

    def zoomed(self, factor: float, about: QPointF | None = None) -> "Viewport":
        """The view zoomed so that the point under `about`, by default the middle, stays where it is."""
        scale = min(max(self.scale * factor, LEAST_SCALE), MOST_SCALE)
        (x, y), kept = self.centre if about is None else self.to_plane(about), self.scale / scale
        return replace(self, scale=scale, centre=(x + (self.centre[0] - x) * kept, y + (self.centre[1] - y) * kept))

    def shows(self, points: Floats, margin: float = 0) -> Mask:
        """Which points of the plane, or edges by their start, are within a margin of so many pixels."""
        left, top, right, bottom = self.bounds(margin / self.scale)
        x, y = points[:, 0], points[:, 1]
        return (x >= left) & (x <= right) & (y >= top) & (y <= bottom)

    def fitted(self, bounds: Bounds, margin: float = 0) -> "Viewport":
        """The view that shows all of `bounds`, with a margin in pixels."""
        left, top, right, bottom = bounds
        across = max(self.width - 2 * margin, 1) / max(right - left, 1)
        down = max(self.height - 2 * margin, 1) / max(bottom - top, 1)
        return replace(self, centre=((left + right) / 2, (top + bottom) / 2), scale=min(across, down))
