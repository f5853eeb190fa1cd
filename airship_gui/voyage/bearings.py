"""Where one ship lies from another: range, bearing and closing time."""

import math
from typing import NamedTuple

from airship_gui.hexes.grid import Hex, Point
from airship_gui.values import Exact, exact, ratio
from airship_gui.voyage.events import Step
from airship_gui.voyage.state import State
from airship_gui.world.world import World


class Motion(NamedTuple):
    """A place on the plane, and the hexes a minute at which it changes."""

    position: Point
    velocity: Point = (0, 0)


class Fix(NamedTuple):
    """`closing` is the minutes in which the two would meet at this rate, if they are closing at all."""

    miles: Exact
    bearing: int
    closing: int | None


def motion_of(state: State, world: World) -> Motion:
    """At a hex's centre, aloft, it is that of the step about to be flown."""
    grid, is_held = world.map.grid, state.hold_until > state.clock or state.maneuver is not None
    if state.came_from:
        start, end, share, speeds = state.came_from, state.hex, state.progress(world), state.speeds(world)
    elif state.aloft and not state.outcome and state.path_index + 1 < len(world.path):
        start, end, share = state.hex, world.path[state.path_index + 1], 0.0
        sky = world.forecast.sky(end, state.clock)
        speeds = world.speeds(sky, world.headings[state.path_index], state.ice, state.boost)
    else:
        return Motion(grid.centre(state.hex))
    (x, y), (to_x, to_y) = grid.centre(start), grid.centre(end)
    pace = 0 if is_held else float(speeds.ground_speed / world.book.step_effort)
    return Motion((x + (to_x - x) * share, y + (to_y - y) * share), ((to_x - x) * pace, (to_y - y) * pace))


def fix_on(ours: Motion, theirs: Motion, hex_miles: Exact) -> Fix:
    x, y = (there - here for here, there in zip(ours.position, theirs.position, strict=True))
    across, down = (their - our for our, their in zip(ours.velocity, theirs.velocity, strict=True))
    gap = math.hypot(x, y)
    rate = -(x * across + y * down) / gap if gap > 1e-9 else 0
    closing = math.ceil(round(gap / rate, 6)) if rate > 1e-6 else None
    return Fix(exact(round(gap * float(hex_miles), 1)), round(math.degrees(math.atan2(x, -y))) % 360, closing)


def border_minute(before: State, step: Step, world: World) -> Exact | None:
    """When the ship crosses into the hex that it is entering, if that is before the step's end."""
    after, half = step.state, ratio(world.book.step_effort, 2)
    if after.clock == before.clock or not after.left < half < before.left:
        return None
    return exact(before.clock + ratio((after.clock - before.clock) * (before.left - half), before.left - after.left))


class Berth(NamedTuple):
    """The hex that a ship is in and, once it is over the border in mid-step, the one that it has just left."""

    hex: Hex
    left: Hex | None = None


def berth_of(state: State, world: World) -> Berth:
    hex = state.nearer_hex(world)
    return Berth(hex, state.came_from if hex == state.hex else None)


def have_just_passed(ours: Berth, theirs: Berth) -> bool:
    """Two ships that cross one border in the same minute, head on, meet without ever sharing a hex."""
    return (ours.hex, ours.left) == (theirs.left, theirs.hex)
