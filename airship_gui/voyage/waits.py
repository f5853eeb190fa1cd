"""The waits of a course. A ship on the ground sits one out there, and any other hovers."""

from airship_gui.values import Exact
from airship_gui.voyage.events import Event, Step
from airship_gui.voyage.mishaps import stuck
from airship_gui.voyage.nights import LEAST_CAMP_MINUTES, camp_falls_due, day_is_over, resting, rests_until_dawn
from airship_gui.voyage.prompts import Choice
from airship_gui.voyage.state import State
from airship_gui.world.ships import Ship, Wait
from airship_gui.world.world import World

# Aloft or under power, every hour of a wait is worked through and logged.
MOST_HOLD_DAYS = 30


def wait_here(state: State, world: World) -> Wait | None:
    """The wait at the ship's place on its course, unless it is over."""
    wait = world.waits.get(state.path_index)
    return wait if wait and wait.until > state.clock else None


def waits_ahead(state: State, world: World) -> dict[int, Wait]:
    """Those that are not over, each by the first place in the path where the ship can still meet it."""
    first: dict[Wait, int] = {}
    for at, wait in world.waits.items():
        if at >= state.path_index and wait.until > state.clock:
            first.setdefault(wait, at)
    return {at: wait for wait, at in first.items()}


def _ends_on_ground(state: State, world: World, wait: Wait) -> Exact:
    """A night on the ground lasts until dawn, even if the wait ends in its last hour."""
    shortly_before = max(state.down_since, wait.until - LEAST_CAMP_MINUTES)
    if rests_until_dawn(shortly_before, world) and not rests_until_dawn(wait.until, world):
        return max(wait.until, world.book.calendar.next_dawn(shortly_before))
    return wait.until


def waiting_on_ground(state: State, world: World, wait: Wait) -> Step:
    if state.departed_at is None:
        # The voyage begins with its wait, and so does a new day if the last voyage's is over.
        state = state._replace(
            departed_at=state.clock, day_start=None if day_is_over(state, world) else state.day_start
        )
    until = _ends_on_ground(state, world, wait)
    return Step(resting(state, world, until), (Event("ground_wait", until),))


def hovering(state: State, world: World, wait: Wait) -> Step | Choice:
    if wait.until - state.clock > MOST_HOLD_DAYS * 24 * 60:
        return stuck(state, "long_wait")
    until: Exact = wait.until
    if state.phase == "centre" and (due := camp_falls_due(state, world)) is not None:
        # It breaks off to camp, if it can.
        until = min(until, due)
    return Step(state._replace(hold_until=until), (Event("hover", wait.until),))


def released(state: State, world: World, ship: Ship) -> State:
    """Free of a wait that it is serving, if the course of `ship` no longer has that wait."""
    wait = wait_here(state, world)
    if not wait or wait in ship.course.waits or state.came_from or state.hold_until <= state.clock:
        return state
    if state.hold_until not in (
        wait.until,
        camp_falls_due(state, world) if state.aloft else _ends_on_ground(state, world, wait),
    ):
        return state
    if state.aloft or state.day_start is None:
        return state._replace(hold_until=0)
    # The flying day was put back by the whole of the wait.
    return state._replace(hold_until=0, day_start=max(0, state.day_start - (state.hold_until - state.clock)))
