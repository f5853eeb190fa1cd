"""The flying day and the night: when a camp is due, and how long it lasts."""

from airship_gui.rules.calendar import DAY
from airship_gui.values import Exact
from airship_gui.voyage.events import Event, Step
from airship_gui.voyage.state import State
from airship_gui.world.world import World

# With less than this to go until dawn, a camp is not worth making.
LEAST_CAMP_MINUTES = 60


def day_is_over(state: State, world: World) -> bool:
    return state.day_start is not None and state.clock >= state.day_start + world.book.day_hours * 60


def rests_until_dawn(clock: Exact, world: World) -> bool:
    """Whether the course is flown by day, and this is one of the hours that it spends on the ground."""
    calendar = world.book.calendar
    last = calendar.dawn - LEAST_CAMP_MINUTES
    return world.ship.course.night == "dawn" and (clock - calendar.dusk) % DAY <= (last - calendar.dusk) % DAY


def camp_is_due(state: State, world: World) -> bool:
    return day_is_over(state, world) if world.ship.course.night == "camp" else rests_until_dawn(state.clock, world)


def camp_falls_due(state: State, world: World) -> Exact | None:
    """The minute at which a camp next does. None if one is due already, or never will be."""
    night = world.ship.course.night
    if night == "fly" or camp_is_due(state, world):
        return None
    if night == "dawn":
        return state.clock + (world.book.calendar.dusk - state.clock) % DAY
    return None if state.day_start is None else state.day_start + world.book.day_hours * 60


def camping(state: State, world: World) -> Step:
    book = world.book
    ends = state.clock + book.camp_hours * 60
    if world.ship.course.night == "dawn":
        ends = book.calendar.next_dawn(state.clock)
    camped = state.set_down()._replace(phase="camped", hold_until=ends, day_start=None)
    return Step(camped, (Event("camp", ends - state.clock),))


def camping_after_landing(state: State, world: World, *events: Event) -> Step:
    """A camp that took a landing roll takes a takeoff roll in the morning."""
    camp = camping(state, world)
    return Step(camp.state._replace(phase="ready"), (*events, *camp.events))


def resting(state: State, world: World, until: Exact) -> State:
    """Waiting on the ground with the engine off. That is no part of the flying day, and a long rest ends the day."""
    added = max(0, until - max(state.clock, state.hold_until))
    is_rested = until - state.down_since >= world.book.camp_hours * 60
    day_start = None if is_rested or state.day_start is None else state.day_start + added
    return state._replace(engine_on=False, hold_until=max(until, state.hold_until), day_start=day_start)
