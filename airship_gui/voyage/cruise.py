"""One step of a course: a stop or a camp, fuel, entering the next hex, and the crossing itself."""

from functools import lru_cache

from airship_gui.rules.weather import Sky
from airship_gui.values import Exact, exact, ratio
from airship_gui.voyage.checks import read_again, sinks
from airship_gui.voyage.events import Event, Step
from airship_gui.voyage.fuel import fuel_is_due
from airship_gui.voyage.maneuvering import landing
from airship_gui.voyage.mishaps import falling, pay_aloft, stuck
from airship_gui.voyage.nights import camp_is_due, camping
from airship_gui.voyage.prompts import Choice, Prompt
from airship_gui.voyage.state import Reading, State
from airship_gui.voyage.waits import hovering, wait_here
from airship_gui.world.world import Speeds, World

_ENTERING = Reading(entering=True)


def _can_land(state: State, world: World) -> bool:
    """A ship uses the open ground beside an airfield only where the table has chosen it."""
    return (state.open_ground and world.has_open_ground(state.hex)) or world.can_land(state.hex)


def _at_days_end(state: State, world: World, passed: tuple[Event, ...]) -> Step | Choice:
    leaving = state._replace(phase="leaving")
    if world.is_easy_camp(state.hex, state.clock, state.open_ground):
        return Choice("day_end", {"camp": camping(state, world), "fly_on": Step(leaving, passed)})
    bad_weather = world.forecast.sky(state.hex, state.clock).against_camp
    flying_on = Step(leaving, (*passed, Event("no_camp", sources=bad_weather)))
    if bad_weather or not _can_land(state, world):
        return flying_on
    return Choice("hard_camp", {"fly_on": flying_on, "land_and_camp": Step(landing(state, "camp"))})


def at_centre(state: State, world: World) -> Step | Prompt:
    if not state.engine_on and sinks(state, world):
        return falling(state, world, "stall")
    wait = wait_here(state, world) if world.waits else None
    if state.path_index >= len(world.path) - 1:
        return hovering(state, world, wait) if wait and not state.coming_down else Step(landing(state, "course"))
    if state.coming_down == "camp" and world.is_easy_camp(state.hex, state.clock, state.open_ground):
        return camping(state, world)
    if state.coming_down:
        return Step(landing(state, state.coming_down))
    passed: tuple[Event, ...] = ()
    if state.path_index in world.stop_indices:
        if _can_land(state, world):
            return Step(landing(state, "stop"))
        passed = (Event("no_stop"),)
    is_due = camp_is_due(state, world)
    camps = wait and is_due and world.is_easy_camp(state.hex, state.clock, state.open_ground)
    if wait and not wait.aloft and not camps and _can_land(state, world):
        return Step(landing(state, "stop"))
    if is_due:
        return _at_days_end(state, world, passed)
    return Step(state._replace(phase="leaving"), passed) if passed else leave(state, world)


@lru_cache(maxsize=4096)
def _entered(sky: Sky, speeds: Speeds, effort: Exact) -> Event:
    """With the ship's speed, and with the sky as the GM and as the players know it."""
    stack = [*(each for each in sky.shown if each not in sky.top), *sky.top]
    return Event(
        "entered",
        ratio(effort, speeds.ground_speed) if speeds.ground_speed else 0,
        figures=(speeds.ground,),
        weathers=tuple(each.weather for each in stack),
        sources=tuple(each.zone for each in stack),
    )


def _pinned_at_centre(state: State, world: World) -> Step | Choice:
    """A failed check holds the ship until the next reading. `entered_at` is when that began."""
    state = state._replace(entered_at=state.entered_at or state.clock)
    if state.clock < (due := state.read_at + world.book.reading_minutes):
        return Step(state._replace(hold_until=due))
    if state.clock - state.entered_at >= world.book.stuck_minutes:
        return stuck(state, "no_headway", keep_trying=Step(read_again(state)._replace(entered_at=0)))
    return Step(read_again(state))


def leave(state: State, world: World) -> Step | Prompt:
    if state.path_index >= len(world.path) - 1 or (not state.engine_on and sinks(state, world)):
        return at_centre(state, world)
    if fuel_is_due(state):
        return pay_aloft(state, world)
    if world.waits and (wait := wait_here(state, world)):
        return hovering(state, world, wait)
    if state.shares and state.is_pinned:
        return _pinned_at_centre(state, world)
    hex = world.path[state.path_index + 1]
    state = state._replace(
        phase="moving",
        hex=hex,
        path_index=state.path_index + 1,
        came_from=state.hex,
        heading=world.headings[state.path_index],
        left=world.book.step_effort,
        entered_at=state.clock,
        read_at=state.clock,
        reading=_ENTERING,
        shares=(),
        open_ground=False,
    )
    events = (_entered(world.forecast.sky(hex, state.clock), state.speeds(world), world.book.step_effort),)
    if notes := world.notes_at.get(hex):
        return Step(state, (*events, *(Event("note", note=note.text, sources=(note.id,)) for note in notes)))
    return Step(state, events)


def _read_in_mid_step(state: State, world: World) -> Step | Prompt:
    read = read_again(state)
    before, now = (world.forecast.sky(state.hex, clock).pushing for clock in (state.read_at, state.clock))
    events: tuple[Event, ...] = ()
    if before is not now and [each.weather for each in before] != [each.weather for each in now]:
        pushing = tuple(each.weather for each in now)
        sources = tuple(each.zone for each in (*now, *before))
        events = (Event("wind", figures=(read.speeds(world).ground,), weathers=pushing, sources=sources),)
    if state.clock - state.entered_at >= world.book.stuck_minutes:
        return stuck(state, "no_headway", keep_trying=Step(read._replace(entered_at=state.read_at), events))
    return Step(read, events)


def _arrived(state: State, clock: Exact) -> Step:
    return Step(state._replace(phase="centre", clock=clock, came_from=None, left=0, entered_at=0))


def move(state: State, world: World, until: Exact | None) -> Step | Prompt | None:
    clock, reading = state.clock, state.read_at + world.book.reading_minutes
    # A ship that turns where it failed a check sits out the hour, even with no way left to cover.
    sits_out = not state.left and any(share.failed for share in state.shares)
    if not state.left and not sits_out:
        return _arrived(state, clock)
    if fuel_is_due(state):
        return pay_aloft(state, world)
    if clock >= reading:
        return _read_in_mid_step(state, world)
    speeds = state.speeds(world)
    if speeds.sinks:
        return falling(state, world, "stall")
    if until is not None and clock >= until:
        return None
    goal = state.paid_until if state.engine_on and state.paid_until < reading else reading
    speed = 0 if sits_out else speeds.ground_speed
    if until is not None:
        goal = min(goal, until)
    if state.hold_until and state.hold_until > clock:
        goal, speed = min(goal, state.hold_until), 0
    covered = speed * (goal - clock)
    if speed and covered >= state.left:
        return _arrived(state, ratio(clock * speed + state.left, speed))
    return Step(state._replace(clock=goal, left=exact(state.left - covered)))
