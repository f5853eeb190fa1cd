"""The GM's actions for a ship on the ground: when it leaves, mending it, and days that pass off the map."""

from dataclasses import replace

from airship_gui.hexes.grid import Hex
from airship_gui.values import MOST_HOURS, Exact
from airship_gui.voyage.actions import Acted, acted, require, require_at_rest
from airship_gui.voyage.events import Event, Step
from airship_gui.voyage.ground import at_stop
from airship_gui.voyage.mending import MOST_SHIFTS, at_work
from airship_gui.voyage.nights import resting
from airship_gui.voyage.state import State
from airship_gui.voyage.steering import course_ahead
from airship_gui.voyage.waits import wait_here
from airship_gui.voyage.watches import watch_of
from airship_gui.world.world import World


def is_staying(state: State) -> bool:
    """Whether the ship is in a camp, at a stop or waiting on the ground, in mid-voyage."""
    if state.aloft or state.departed_at is None or state.harm or state.threat:
        return False
    return state.phase == "stopped" or (state.phase in ("ready", "camped") and state.hold_until > state.clock)


def _as_planned(state: State, world: World) -> Step:
    """A ship that has only just landed at a stop has yet to refuel, and to settle how long it stays."""
    return at_stop(state, world) if state.phase == "stopped" else Step(state)


def leaves(state: State, world: World) -> Exact:
    """When a ship that `is_staying` is due to go."""
    wait = wait_here(state, world)
    return max(state.clock, _as_planned(state, world).state.hold_until, wait.until if wait else 0)


def has_next_watch(state: State, world: World) -> bool:
    """Whether another watch begins before a ship that `is_staying` is due to go."""
    watch = watch_of(state._replace(hold_until=leaves(state, world)), world)
    return watch is not None and watch.number < watch.of


def leave_at(state: State, world: World, clock: Exact) -> Acted:
    """Ends the stay at that minute, earlier or later than planned, even in the dark. No time passes yet."""
    require(is_staying(state), "The ship is not in a camp or at a stop.")
    require(state.clock <= clock <= MOST_HOURS * 60, "Give a time that is not past, and stays on the calendar.")
    (state, events), ship = _as_planned(state, world), world.ship
    if wait := wait_here(state, world):
        waits = tuple(each for each in ship.course.waits if each != wait)
        ship = replace(ship, course=replace(ship.course, waits=waits))
        if state.day_start is not None and state.hold_until >= wait.until > clock:
            # The flying day was put back by the whole of the wait.
            state = state._replace(day_start=max(0, state.day_start - (state.hold_until - clock)))
    if clock > state.hold_until:
        state = resting(state, world, clock)
    state = state._replace(hold_until=clock if clock > state.clock else 0, leaves_at=clock)
    return acted(world, state, *events, Event("leave_at", clock), ship=ship)


def mend(state: State, world: World, shifts: int) -> Acted:
    """The work stops early once the hull is whole."""
    require(world.ship.hull < world.ship.full_hull, "The hull is whole.")
    require(1 <= shifts <= MOST_SHIFTS, f"Give from 1 to {MOST_SHIFTS} shifts.")
    require_at_rest(state)
    working = at_work(state._replace(resume=state.phase, engine_on=False), world, shifts)
    return acted(world, working, Event("mending", total=shifts))


def days_later(state: State, world: World, minutes: Exact, hex: Hex, note: str = "") -> Acted:
    """The ship on the ground in `hex`, so much later, with whatever of its course lies beyond there."""
    require(minutes >= 0 and state.clock + minutes <= MOST_HOURS * 60, "Give a time that stays on the calendar.")
    require(minutes or hex != state.hex, "Give some days, or another place.")
    require(world.map.grid.holds(hex), "That hex is off the map.")
    require(state.harm is None, "Settle the damage first.")
    ahead = course_ahead(state, world)
    beyond = ahead[ahead.index(hex) + 1 :] if hex in ahead else ahead[1:]
    down = state.set_down()
    later = State(
        "ready",
        state.clock + minutes,
        hex,
        state.fuel,
        ice=0 if minutes >= world.book.thaw_minutes else state.ice,
        fuel_used=state.fuel_used,
        departed_at=state.departed_at,
        down_since=down.down_since,
        hurt_at=state.hurt_at,
        broken=state.broken,
    )
    return acted(world, later, Event("days_passed", minutes, note=note), ship=world.ship.plotted((hex, *beyond)))
