"""Which zones show, and the shape of each where no later zone of its layer overrides it."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np
from PySide6.QtGui import QPainterPath

from airship_gui.drawing.caches import SizedCache, by_identity
from airship_gui.drawing.outlines import Box, Lattice, Loops, box_over, grown, pitch, shared_box
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.surface import path_of
from airship_gui.drawing.viewport import Bounds, Viewport
from airship_gui.hexes.grid import Floats, Grid, Point
from airship_gui.hexes.region import Mask, Region
from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.weather_kinds import WeatherKind
from airship_gui.world.zones import Zone

Shifted: TypeAlias = tuple[Region, tuple[int, int]]
_MOST_CELLS = 16_000
# With more zones than this on screen, a later zone hides an earlier one by its denser fill, not by cutting it.
_MOST_CUT = 36


@dataclass(frozen=True, eq=False)
class ZoneShape:
    """Where the zone lies at its start, on the plane."""

    lattice: Lattice
    mask: Mask
    loops: Loops
    middle: Point
    bounds: Bounds
    _outlines: dict[int, tuple[QPainterPath, Floats]] = field(default_factory=dict)
    _spots: dict[tuple[int, int], Floats] = field(default_factory=dict)

    def outline(self, scale: float) -> tuple[QPainterPath, Floats]:
        """As a path and as edges, with no more points than can be seen."""
        step = 2 ** max(0, math.ceil(math.log2(6 / scale / self.lattice.stride)))
        if step not in self._outlines:
            loops = self.loops.inset(0.03) if step == 1 else self.loops.thinned(step)
            self._outlines[step] = path_of(loops), loops.edges
        return self._outlines[step]

    def spots(self, spacing: int, phase: int) -> Floats:
        """Evenly spread hexes for symbols: at least one. Layers differ in `phase`, so that theirs do not coincide."""
        if (spacing, phase) not in self._spots:
            lattice = self.lattice
            every = max(1, spacing // lattice.stride)
            q, r = (
                lattice.q // lattice.stride + phase % 2 * every // 2,
                lattice.r // lattice.stride + phase // 2 * every // 2,
            )
            # Where the symbols are larger than the hexes, they keep off the rim.
            room = (
                self.mask & ~grown(np.pad(~self.mask, 1, constant_values=True))[1:-1, 1:-1]
                if spacing > 3
                else self.mask
            )
            spots = lattice.centres(*np.nonzero(room & (q % every == 0) & (r % every == 0)))
            small = spacing > 1 and self.mask.sum() < 10
            self._spots[spacing, phase] = spots if len(spots) and not small else np.array([self.middle])
        return self._spots[spacing, phase]


class ShownZone(NamedTuple):
    """`offset` is how far it has drifted on the plane, and `crowded` that it is not cut by later zones."""

    zone: Zone
    kind: WeatherKind
    shape: ZoneShape
    offset: Point
    in_force: bool
    crowded: bool


_shapes: SizedCache[list[ZoneShape]] = SizedCache(
    24 * 2**20, lambda found: 2000 + sum(10 * shape.mask.size + 120 * len(shape.loops.points) for shape in found)
)


def _shape(grid: Grid, region: Region, box: Box, covers: tuple[Shifted, ...], known: Shifted | None) -> list[ZoneShape]:
    """Empty if nothing of the zone is left."""
    lattice = Lattice(grid, box, 2 ** max(0, math.ceil(math.log2(box[2] * box[3] / _MOST_CELLS) / 2)))
    mask = lattice.of(region)
    for cover in covers:
        mask &= ~lattice.of(*cover)
    if known:
        mask &= lattice.of(*known)
    centres = lattice.centres(*np.nonzero(mask))
    if not len(centres):
        return []
    x, y = centres[np.abs(centres - centres.mean(0)).sum(1).argmin()].tolist()
    loops = lattice.outline(mask)
    (left, top), (right, bottom) = loops.points.min(0).tolist(), loops.points.max(0).tolist()
    return [ZoneShape(lattice, mask, loops, (x, y), (left, top, right, bottom))]


@by_identity
def _table(zones: tuple[Zone, ...], setting: tuple[Grid, Rulebook]) -> tuple[Floats, Floats]:
    """Each zone's bounds on the plane, generously, and the number of its layer."""
    grid, book = setting
    boxes = np.array([zone.runs.box for zone in zones], np.float64)
    bounds = np.hstack((boxes[:, :2] - 1, boxes[:, :2] + boxes[:, 2:])) * np.tile(pitch(grid), 2)
    return bounds, np.array([book.kinds.layers[book.kinds[zone.weather.kind].layer] for zone in zones], np.float64)


def _window(grid: Grid, zone: Zone, view: Viewport, offset: Point) -> Box | None:
    """A large zone is traced only around the view, in steps, so that a small pan reuses the shape."""
    box = zone.runs.box
    if box[2] * box[3] <= _MOST_CELLS:
        return box if box[2] else None
    step = 2 ** max(3, math.ceil(math.log2(200 / view.scale)))
    left, top, right, bottom = view.bounds()
    x, y, width, height = box_over(grid, (left - offset[0], top - offset[1], right - offset[0], bottom - offset[1]), 3)
    return shared_box(
        box, (x // step * step, y // step * step, (width // step + 2) * step, (height // step + 2) * step)
    )


def shown_zones(scene: Scene, view: Viewport) -> list[ShownZone]:
    """In the order to draw them."""
    grid, zones, book = scene.grid, scene.campaign.zones, scene.campaign.book
    if not zones:
        return []
    holds, shift_q, shift_r = scene.campaign.forecast.placed_at(scene.minute)
    shifts = np.column_stack((shift_q, shift_r))
    wanted = holds.copy()
    for at, zone in enumerate(zones) if scene.selected or scene.for_players else ():
        wanted[at] = (
            (wanted[at] and not zone.hidden) if scene.for_players else (wanted[at] or zone.id == scene.selected)
        )
    offsets = shifts @ np.array(grid.axes)
    bounds, layers = _table(zones, (grid, book))
    bounds, seen = bounds + np.tile(offsets, 2), view.bounds(1)
    near = np.flatnonzero(wanted & (bounds[:, :2] < seen[2:]).all(1) & (bounds[:, 2:] > seen[:2]).all(1))
    near = near[np.argsort(layers[near], kind="stable")]
    crowded, shown = len(near) > _MOST_CUT, []
    if not crowded:
        meets = (bounds[near, None, :2] < bounds[near, 2:]).all(2)
        overrides = np.triu(meets & meets.T & (layers[near, None] == layers[near]) & holds[near] & holds[near, None], 1)
    moves, known = shifts[near].tolist(), scene.known
    for order, (at, (x, y)) in enumerate(zip(near.tolist(), offsets[near].tolist(), strict=True)):
        zone, (q, r) = zones[at], moves[order]
        if box := _window(grid, zone, view, (x, y)):
            later = () if crowded else np.flatnonzero(overrides[order]).tolist()
            covers = tuple((zones[near[each]].runs, (moves[each][0] - q, moves[each][1] - r)) for each in later)
            key = grid, zone.runs, box, covers, None if known is None else (known, (-q, -r))
            for shape in _shapes.get(key, lambda: _shape(*key)):  # noqa: B023 (called at once)
                shown.append(ShownZone(zone, book.kinds[zone.weather.kind], shape, (x, y), bool(holds[at]), crowded))
    return shown
