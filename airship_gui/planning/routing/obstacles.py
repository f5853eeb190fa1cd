"""What stands in the way of any route. `text.routes` words it."""

from typing import Literal, NamedTuple, TypeAlias

from airship_gui.hexes.grid import Hex
from airship_gui.planning.plan_warnings import PlanWarning
from airship_gui.world.route_limits import RouteLimits

Obstacle: TypeAlias = Literal[
    "one_hex",
    "engine_off",
    "cannot_leave",
    "already_there",
    "no_landing",
    "no_fly",
    "fuel",
    "too_long",
    "limits",
    "impossible",
    "weather",
]


class NoRoute(NamedTuple):
    """`limits` are those that block the way, and `nearest` is as far as fuel stops lead.

    `fuel_matters` says that a way round would open with more fuel.
    """

    cause: Obstacle
    end: Hex
    warning: PlanWarning | None = None
    limits: RouteLimits = RouteLimits()
    nearest: Hex | None = None
    weather_moves: bool = False
    fuel_matters: bool = False
