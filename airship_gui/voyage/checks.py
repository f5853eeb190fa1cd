"""A reading of the weather: each check that it calls for, in the order of the kinds, and the stall test among them."""

from functools import lru_cache, partial

from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.speed import Share
from airship_gui.rules.weather import DueCheck, Sky, check_dc, thaw_dc
from airship_gui.voyage.events import Event, Result, Step
from airship_gui.voyage.mishaps import falling
from airship_gui.voyage.prompts import Choice, Prompt, Roll, check, never_resumed
from airship_gui.voyage.state import Harm, Reading, State
from airship_gui.world.world import World


def read_again(state: State) -> State:
    """At an hourly reading, which ends what the last one's checks did to the ship's speed."""
    return state._replace(read_at=state.clock, shares=(), reading=Reading())


def _with_ice(state: State, world: World, change: str | None, sources: tuple[str, ...]) -> Step:
    if change == "clear" and state.ice:
        return Step(state._replace(ice=0), (Event("thawed"),))
    if change != "add":
        return Step(state)
    state, events = state._replace(ice=state.ice + 1), [Event("iced", sources=sources)]
    if not state.speeds(world).stalls and state._replace(ice=state.ice + 1).speeds(world).stalls:
        events.append(Event("stall_near", sources=sources))
    return Step(state, tuple(events))


@lru_cache(maxsize=4096)
def _weather_roll(sky: Sky, at: int, book: Rulebook, made_by: tuple[str, int] | None, proficient: bool) -> Roll | None:
    """For one of a sky's checks, whatever the ship's state. None if nobody aboard can make it."""
    due = sky.checks[at]
    name, sources = book.kinds[due.weather.kind].roll, (due.zone,)
    if due.check.die:
        bands = (((due.check.fails_on or 0) + 1, "pass"),)
        return Roll(name, due.check.die, never_resumed, bands=bands, sources=sources, weather=due.weather)
    if not made_by:
        return None
    dc = check_dc(book, due.weather, proficient)
    return check(name, *made_by, dc, never_resumed, sources)._replace(weather=due.weather)


def _checked(state: State, world: World, reading: Reading, due: DueCheck, result: Result) -> Step:
    passed = result == "pass"
    effect, kind, shares = due.check.effect(passed), due.weather.kind, state.shares
    # A share is there already only after a turn, which never improves a failed check.
    if effect.speed_percent != 100 and all(share.kind != kind for share in shares):
        shares += (Share(kind, effect.speed_percent, not passed),)
    harm = Harm(due.weather, passed) if effect.damage else None
    state = state._replace(
        reading=Reading(reading.entering, due.place + 1, reading.also_checked), shares=shares, harm=harm
    )
    return _with_ice(state, world, effect.ice, (due.zone,)) if effect.ice else Step(state)


def _roll_for(state: State, world: World, reading: Reading, sky: Sky, at: int) -> Step | Roll:
    due = sky.checks[at]
    then = partial(_checked, state, world, reading, due)
    roll = _weather_roll(sky, at, world.book, world.ship.who_checks(due.check.skill), world.airframe.proficient)
    return roll._replace(then=then) if roll else then("fail")


def _thaw_roll(state: State, world: World, caster: tuple[str, int]) -> Roll:
    def then(result: Result) -> Step:
        tried = state._replace(reading=Reading(entering=True, checked=1))
        return _with_ice(tried, world, "clear" if result == "pass" else None, ())

    return check("thaw", *caster, thaw_dc(world.book), then)


def next_check(state: State, world: World, reading: Reading) -> Step | Prompt:
    """The reading's next check or, when none is left, the ship going on."""
    if world.ship.scripted:
        return Step(state._replace(reading=None))
    sky = world.forecast.sky(state.hex, state.clock)
    if state.ice and reading.entering and not reading.checked:
        caster = world.ship.who_checks("arcana")
        if caster and not any(each.check.changes_ice for each in sky.checks):
            return _thaw_roll(state, world, caster)
    due = None
    for each in sky.checks:
        has_had_turn = each.place < reading.checked or each.weather.kind in reading.also_checked
        if not has_had_turn and (reading.entering or each.check.every == "hour"):
            due = each
            break
    # Ice is settled first, since it may be what stalls the ship.
    if not (due and due.check.changes_ice) and not state.maneuver and state.speeds(world).stalls:
        return falling(state, world, "stall")
    if due:
        return _roll_for(state, world, reading, sky, sky.checks.index(due))
    going_on = Step(state._replace(reading=None))
    if reading.checked and state.shares and state.is_pinned and state.hold_until <= state.clock and not state.maneuver:
        return Choice("blown", {"try_again": going_on})
    return going_on


def sinks(state: State, world: World) -> bool:
    """Whether the ship is too slow to stay up, whatever the wind. This holds between readings too."""
    return state.speeds(world).sinks
