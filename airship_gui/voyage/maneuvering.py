"""A takeoff or a landing, from the hazard roll to the wheels."""

from airship_gui.rules.dice import D20, D100
from airship_gui.rules.figures import Figure, Term
from airship_gui.rules.maneuvers import Approach, Orders, difficult_dc, maneuver_thresholds, on_open_ground
from airship_gui.rules.rulebook import Hazard
from airship_gui.rules.weather import piloting_dc
from airship_gui.voyage.events import Event, Result, Step, ending
from airship_gui.voyage.mishaps import crashing, grounded, stuck
from airship_gui.voyage.nights import camping_after_landing
from airship_gui.voyage.prompts import Choice, Prompt, Roll, check, quantity
from airship_gui.voyage.state import Maneuver, Purpose, State
from airship_gui.world.world import World

_TAKEOFF = Maneuver("takeoff")


def helm(world: World) -> tuple[str, int]:
    """Who makes a maneuver's Piloting checks, and their modifier."""
    return world.ship.who_checks("piloting") or ("", 0)


def landing(state: State, purpose: Purpose) -> State:
    """The start of a landing. The step just flown is forgotten, so that voyages which differ only in it are one."""
    state = state._replace(phase="hazard", maneuver=Maneuver("landing", purpose), coming_down=None, heading=None)
    return state if state.is_pinned else state._replace(read_at=state.clock, shares=())


def _orders(state: State, world: World) -> Orders:
    maneuver, course, orders = state.maneuver or _TAKEOFF, world.ship.course, Orders()
    if maneuver.kind == "takeoff" and state.path_index == 0:
        orders = course.takeoff
    elif maneuver.kind == "landing" and maneuver.purpose == "course":
        orders = course.landing
    return on_open_ground(orders) if state.open_ground else orders


def approach_of(state: State, world: World) -> Approach | None:
    """How the maneuver under way would be made now. None if there is no legal attempt."""
    airspeed = world.airspeed(state.ice, state.boost)
    return world.approach((state.maneuver or _TAKEOFF).kind, state.hex, state.clock, airspeed, _orders(state, world))


def maneuver_step(state: State, world: World) -> Step | Prompt:
    maneuver, way = state.maneuver or _TAKEOFF, approach_of(state, world)
    if world.ship.scripted:
        return _completed(state, world, maneuver, way)
    if way is None:
        if maneuver.purpose == "forced":
            return crashing(state, world.book.landing_speed)
        return grounded(state, "no_takeoff") if maneuver.kind == "takeoff" else stuck(state, "no_landing")
    match state.phase:
        case "hazard":
            return _roll_hazard(state, world, maneuver)
        case "traffic" | "other_pilot":
            return _dodge_traffic(state, world, way)
        case "missed":
            return _abort_or_keep_going(state, maneuver)
        case "going_around":
            again = state._replace(phase="attempt")
            return quantity("delay", world.book.abort_minutes, lambda wait: Step(again.held_for(wait)))
        case _:
            return _attempt(state, world, maneuver, way)


def _facing(state: State, maneuver: Maneuver, hazard: Hazard) -> State:
    failed = hazard == "equipment_failure"
    return state._replace(
        phase="traffic" if hazard == "air_traffic" else "attempt",
        maneuver=maneuver._replace(hazard=hazard, may_abort=maneuver.may_abort and not failed),
        broken=state.broken or failed,
    )


def _roll_hazard(state: State, world: World, maneuver: Maneuver) -> Step | Roll:
    book, chosen = world.book, _orders(state, world).hazard
    if chosen and book.preset != "5e":
        return Step(_facing(state, maneuver, chosen), (Event("hazard", name=chosen),))
    if not book.rolls_hazards:
        return Step(_facing(state, maneuver, "uneventful"))
    hazards: dict[Result, Hazard] = {hazard: hazard for hazard in book.hazard_table}
    bands = sorted(((low, hazard) for hazard, (low, _) in book.hazard_table.items() if low), reverse=True)
    return Roll(
        "hazard",
        D100,
        lambda name: Step(_facing(state, maneuver, hazards[name])),
        "uneventful",
        tuple(bands),
        bands[-1][1],
    )


def _dodge_traffic(state: State, world: World, way: Approach) -> Roll:
    book, clear = world.book, Step(state._replace(phase="attempt"))
    base = Term("Air Traffic", book.traffic_dc, "air_traffic")
    if state.phase == "other_pilot":
        collision, their_dc = crashing(state, way.speed, into_ship=True), Figure("DC", (base,))
        return check(
            "other_pilot", "", book.traffic_modifier, their_dc, lambda got: clear if got == "pass" else collision
        )
    steps: dict[Result, Step] = {
        "pass": clear,
        "miss": Step(state._replace(phase="other_pilot")),
        "crash": crashing(state, way.speed),
    }
    dc = piloting_dc(book, "DC", world.airframe.proficient, base)
    bands = (int(dc.total), "pass"), (int(dc.total) - book.difficult_crash_miss + 1, "miss")
    return check("traffic", *helm(world), dc, steps.__getitem__)._replace(bands=bands, lowest="crash")


def _attempt(state: State, world: World, maneuver: Maneuver, way: Approach) -> Step | Roll:
    book, airframe = world.book, world.airframe
    if maneuver.hazard == "equipment_failure" and maneuver.kind == "takeoff":
        dc = piloting_dc(
            book, "DC", airframe.proficient, Term("Equipment Failure", book.equipment_dc, "equipment_failure")
        )
        stopped, crash = ending(state, "grounded", "broken"), crashing(state, way.speed)
        return check("abort_check", *helm(world), dc, lambda result: stopped if result == "pass" else crash)
    if maneuver.hazard == "crosswind" and maneuver.gust is None:
        return quantity("gust", book.gust_dc, lambda dc: Step(state._replace(maneuver=maneuver._replace(gust=dc))))
    difficult = difficult_dc(book, way, airframe, maneuver.hazard, maneuver.gust or 0, maneuver.kept_going)
    dcs = tuple(dc for dc in (way.routine, difficult) if dc)
    if not dcs:
        return _completed(state, world, maneuver, way)

    def then(result: Result) -> Step:
        if result == "pass":
            return _completed(state, world, maneuver, way)
        if result == "crash":
            return crashing(state, way.speed)
        return Step(
            state._replace(phase="missed" if result == "miss" else "attempt", maneuver=maneuver._replace(gust=None))
        )

    sources = _airfield_ids(state, world)
    if way.crosswind and way.routine:
        sources += world.forecast.sky(state.hex, state.clock).sources(way.crosswind)
    bands, (who, modifier) = maneuver_thresholds(book, maneuver.kind, way.routine, difficult), helm(world)
    return Roll(
        maneuver.kind, D20, then, bands=bands, lowest="crash", who=who, modifier=modifier, dcs=dcs, sources=sources
    )


def _abort_or_keep_going(state: State, maneuver: Maneuver) -> Step | Choice:
    pressing_on = state._replace(phase="attempt", maneuver=maneuver._replace(kept_going=maneuver.kept_going + 1))
    keep_going = Step(pressing_on, (Event("kept_going"),))
    if not maneuver.may_abort:
        return keep_going
    abort = Step(state._replace(phase="going_around", maneuver=maneuver._replace(kept_going=0)), (Event("aborted"),))
    return Choice("missed", {"abort": abort, "keep_going": keep_going})


def wait_cut_short(state: State, maneuver: Maneuver) -> Step | Choice:
    """The fuel for a go-around cannot be paid."""
    if maneuver.kind == "takeoff":
        return grounded(state, "no_fuel")
    return Step(state._replace(hold_until=0, maneuver=maneuver._replace(may_abort=False)), (Event("no_more_aborts"),))


def _airfield_ids(state: State, world: World) -> tuple[str, ...]:
    return (airfield.id,) if (airfield := world.airfield_at.get(state.hex)) else ()


def _completed(state: State, world: World, maneuver: Maneuver, way: Approach | None) -> Step:
    airfield = world.airfield_at.get(state.hex)
    event = Event("landed", name=airfield.name if airfield else "", sources=_airfield_ids(state, world))
    if maneuver.kind == "takeoff":
        aloft = state._replace(phase="leaving", aloft=True, maneuver=None, hold_until=0, read_at=state.clock)
        return Step(aloft._replace(threats_met=()), (event._replace(kind="took_off"),))
    # It takes off again from where it came down.
    state = state._replace(open_ground=bool(airfield and way and way.runway is None))
    if maneuver.purpose == "forced":
        return ending(state, "forced_down", "landed", event)
    if state.path_index >= len(world.path) - 1:
        return ending(state, "arrived", "landed", event)
    if maneuver.purpose == "camp":
        return camping_after_landing(state, world, event)
    down = state.set_down()._replace(phase="stopped" if maneuver.purpose == "stop" else "landed")
    # A wait is only a pause in the flight, so a boost stays switched on.
    only_waits = maneuver.purpose == "stop" and world.only_waits_at(state.path_index)
    return Step(down._replace(boost=state.boost) if only_waits else down, (event,))
