"""A ship on the ground: setting out, breaking camp, fuel stops, repairs, and weather that reaches it."""

from airship_gui.rules.figures import Figure, Term
from airship_gui.voyage.events import Event, Reason, Result, Step, ending
from airship_gui.voyage.fuel import start_engine
from airship_gui.voyage.maneuvering import approach_of
from airship_gui.voyage.mishaps import grounded
from airship_gui.voyage.nights import camp_is_due, camping_after_landing, day_is_over, resting, rests_until_dawn
from airship_gui.voyage.prompts import Choice, Prompt, Roll, check, quantity
from airship_gui.voyage.state import Maneuver, State
from airship_gui.voyage.waits import wait_here, waiting_on_ground
from airship_gui.world.world import World
from airship_gui.world.zones import Visit


def _starts_a_day(state: State, world: World) -> bool:
    """Time on the ground that is too short to sleep through does not, in mid-voyage."""
    rested = state.clock - state.down_since >= world.book.camp_hours * 60
    pausing = state.departed_at is not None and not rested
    return state.day_start is None or (day_is_over(state, world) and not pausing)


def thaw(state: State, world: World) -> Step | None:
    if state.ice and not state.aloft and state.clock - state.down_since >= world.book.thaw_minutes:
        return Step(state._replace(ice=0), (Event("thawed"),))
    return None


def next_threat(state: State, world: World) -> Visit | None:
    """The next weather to reach the ship where it lies, leaving out any that already has."""
    visits = world.forecast.ground_visits(state.hex)
    return next((each for each in visits if each.ends > state.clock and each.zone.id not in state.threats_met), None)


def threatened(state: State, visit: Visit) -> Step:
    weather, id = visit.zone.weather, visit.zone.id
    met = state._replace(threat=weather, threats_met=(*state.threats_met, id))
    return Step(met, (Event("threatened", weathers=(weather,), sources=(id,)),))


def _cannot_leave(state: State, world: World) -> Reason | None:
    ship, way = world.ship, approach_of(state, world)
    if ship.hull == 0:
        return "hull"
    if ship.scripted:
        return None
    if state.broken:
        return "broken"
    if ship.pilot is None:
        return "pilots_down" if ship.pilots_are_down else "no_pilot"
    if way is None:
        return "no_takeoff"
    return "too_slow" if way.speed < world.book.takeoff_speed and not ship.buoyant else None


def _unless_night(state: State, world: World, leaving: Step) -> Step | Choice:
    if not rests_until_dawn(state.clock, world) or state.clock == state.leaves_at:
        return leaving
    dawn = world.book.calendar.next_dawn(state.clock)
    waiting = Step(resting(state, world, dawn), (Event("dawn_wait", dawn - state.clock),))
    return Choice("night", {"wait_for_dawn": waiting, "leave_now": leaving})


def set_out(state: State, world: World) -> Step | Prompt:
    if thawed := thaw(state, world):
        return thawed
    if state.path_index >= len(world.path) - 1:
        return grounded(state, "no_course") if state.departed_at is None else ending(state, "arrived", "landed")
    if wait := wait_here(state, world):
        return waiting_on_ground(state, world, wait)
    leaving = state._replace(
        phase="hazard",
        maneuver=Maneuver("takeoff"),
        departed_at=state.clock if state.departed_at is None else state.departed_at,
        day_start=state.clock if _starts_a_day(state, world) else state.day_start,
    )
    # Judged on the state after paying, since a boost that cannot be paid for is dropped.
    started = start_engine(leaving, world)
    if reason := _cannot_leave(started.state if started else leaving, world):
        return grounded(state, reason)
    if started is None:
        return grounded(state, "no_fuel")
    return _unless_night(state._replace(departed_at=leaving.departed_at), world, started)


def break_camp(state: State, world: World) -> Step | Prompt:
    if state.path_index >= len(world.path) - 1:
        return ending(state, "arrived", "landed")
    if state.ice:
        return Step(state._replace(ice=0), (Event("thawed"),))
    if state.broken:
        return grounded(state, "broken")
    if wait := wait_here(state, world):
        return waiting_on_ground(state, world, wait)
    if world.ship.pilots_are_down:
        return grounded(state, "pilots_down")
    leaving = state._replace(phase="leaving", aloft=True, day_start=state.clock, read_at=state.clock, threats_met=())
    started = start_engine(leaving, world)
    if started is None:
        return Choice("grounded", {"end": ending(state, "forced_down", "no_fuel")}, "no_fuel")
    if world.airspeed(boost=started.state.boost) < world.book.takeoff_speed and not world.ship.buoyant:
        return grounded(state, "too_slow")
    return _unless_night(state, world, Step(started.state, (Event("woke"), *started.events)))


def after_landing_here(state: State, world: World) -> Choice:
    return Choice(
        "landed", {"take_off": Step(state._replace(phase="ready")), "end": ending(state, "arrived", "landed")}
    )


def at_stop(state: State, world: World) -> Step:
    """Down for a fuel stop, or only for a wait, which takes no time of its own and buys nothing."""
    only_waits = world.only_waits_at(state.path_index)
    minutes, events = 0 if only_waits else world.book.stop_minutes, []
    if not only_waits and world.sells_fuel(state.hex) and state.fuel < world.ship.full_tank:
        events.append(Event("refuelled", world.ship.full_tank - state.fuel))
        state = state._replace(fuel=world.ship.full_tank)
    late = camp_is_due(state._replace(clock=state.clock + minutes), world)
    if late and not world.forecast.sky(state.hex, state.clock).against_camp:
        return camping_after_landing(state, world, *events)
    return Step(state._replace(phase="ready").held_for(minutes), tuple(events))


def roll_repair_time(state: State, world: World) -> Roll:
    def then(hours: int) -> Step:
        return Step(state._replace(phase="repair").held_for(hours * 60))

    return quantity("repair_time", world.book.repair_hours, then)


def check_repair(state: State, world: World) -> Roll:
    def then(result: Result) -> Step:
        return Step(state._replace(phase=state.resume, resume="ready", broken=result != "pass"))

    dc = Figure("DC", (Term("a repair", world.book.repair_dc, "repair"),))
    return check("repair", *world.ship.who_repairs, dc, then)
