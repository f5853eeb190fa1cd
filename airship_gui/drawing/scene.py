"""Everything that one picture of the map shows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.palette import BACKDROP
from airship_gui.drawing.runway_inset import RunwayInset
from airship_gui.hexes.grid import Floats, Grid, Hex, Point
from airship_gui.hexes.region import Mask, Region
from airship_gui.values import Exact
from airship_gui.voyage.state import State
from airship_gui.world.terrain import Codes
from airship_gui.world.world import World


class Pose(NamedTuple):
    position: Point
    bearing: float
    aloft: bool = True


class Flash(NamedTuple):
    """A short effect over a hex; `age` runs from 0 to 1."""

    hex: Hex
    kind: Literal["lightning", "failed", "crash"]
    age: float
    text: str = ""


class OfferedRoute(NamedTuple):
    """One of the navigator's alternatives. It is `lit` while the GM points at its card."""

    waypoints: tuple[Hex, ...]
    name: str
    color: str
    in_hand: bool = False
    lit: bool = False


@dataclass(frozen=True, eq=False)
class ReachShading:
    """The hours to each hex, as arrays [row, column]. `hours` is infinite where the ship cannot get to.

    The bands span at least `least_hours`, so that they hold still while a search is spreading.
    """

    hours: Floats
    one_way: Mask
    there_and_back: Mask
    least_hours: float = 0

    @cached_property
    def furthest_hours(self) -> float:
        return float(self.hours.max(where=self.one_way & (self.hours < math.inf), initial=0))

    @cached_property
    def band_hours(self) -> int:
        """The hours in each of the six bands of shading, so that they span the one-way range."""
        return max(1, math.ceil(max(self.furthest_hours, self.least_hours) / 6))

    def bands(self, hours: Floats, in_range: Mask) -> Codes:
        """Each hex's band of shading: 0 to 5 by its hours, or 6 if out of range."""
        return np.where(in_range, np.minimum(hours / self.band_hours, 5), 6).astype(np.uint8)


@dataclass(frozen=True)
class Scene:
    """What to draw. `clock` is the minute whose sky is shown, and `pose` overrides that of the ship in hand.

    `other_poses` are those of the other ships at that minute, and `gliding` those that the players watch move.
    `then` is a moment of a past voyage, which the GM's map shows in place of the campaign.
    """

    campaign: Campaign
    clock: Exact | None = None
    pose: Pose | None = None
    other_poses: Mapping[str, Pose] = field(default_factory=dict)
    gliding: Mapping[str, Pose] = field(default_factory=dict)
    selected: str | None = None
    camps: tuple[Hex, ...] = ()
    warnings: tuple[Hex, ...] = ()
    lit: tuple[Hex, ...] = ()
    trouble: Mapping[Hex, float] = field(default_factory=dict)
    other_courses: tuple[tuple[Hex, ...], ...] = ()
    offered: tuple[OfferedRoute, ...] = ()
    tracks: tuple[tuple[Hex, ...], ...] = ()
    reach: ReachShading | None = None
    flashes: tuple[Flash, ...] = ()
    inset: RunwayInset | None = None
    for_players: bool = False
    numbers: bool = True
    grid_lines: bool = True
    weather: bool = True
    labels: bool = True
    scale_bar: bool = True
    handles: bool = True
    no_fly: bool = False
    backdrop: str = BACKDROP
    then: Campaign | None = None

    def afresh(self, campaign: Campaign) -> "Scene":
        """Of another campaign, with the same layers switched on and none of the marks."""
        switches = {key: getattr(self, key) for key in ("numbers", "grid_lines", "weather", "labels", "backdrop")}
        return Scene(campaign, **switches)

    @property
    def grid(self) -> Grid:
        return self.campaign.map.grid

    @property
    def minute(self) -> Exact:
        return self.campaign.clock if self.clock is None else self.clock

    @property
    def known(self) -> Region | None:
        """The only hexes that may be shown, or None if all may."""
        return self.campaign.fog.revealed if self.for_players and self.campaign.fog.enabled else None

    def may_show(self, hex: Hex, hidden: bool = False) -> bool:
        return not self.for_players or (not hidden and (self.known is None or hex in self.known))

    @cached_property
    def ship_pose(self) -> Pose | None:
        campaign = self.campaign
        return self.pose or (pose_of(campaign.state, campaign.world) if campaign.is_placed else None)


def pose_of(state: State, world: World) -> Pose:
    """Where the ship is drawn. At a hex's centre it faces the way on, or at the end the way that it came."""
    grid = world.map.grid
    x, y = grid.centre(state.hex)
    if state.came_from is not None:
        (x0, y0), share = grid.centre(state.came_from), state.progress(world)
        return Pose((x0 + (x - x0) * share, y0 + (y - y0) * share), grid.heading(state.came_from, state.hex), True)
    at = max(0, min(state.path_index, len(world.path) - 2))
    step = world.path[at : at + 2]
    return Pose((x, y), grid.heading(*step) if len(step) == 2 else 90, state.aloft)
