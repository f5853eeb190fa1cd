"""A ship on the ground: setting out, camps, fuel stops and repairs."""

from airship_gui.rules.figures import Figure, Term
from airship_gui.voyage.events import Event, Reason, Result, Step, ending
from airship_gui.voyage.fuel import start_engine
from airship_gui.voyage.maneuvering import approach_of
from airship_gui.voyage.mishaps import grounded
from airship_gui.voyage.prompts import Choice, Prompt, Roll, check, quantity
from airship_gui.voyage.state import Maneuver, State
from airship_gui.world.world import World


def _day_is_over(state: State, world: World) -> bool:
    return state.day_start is not None and state.clock >= state.day_start + world.book.day_hours * 60


def camp_is_due(state: State, world: World) -> bool:
    return world.ship.course.night == "camp" and _day_is_over(state, world)


def _starts_a_day(state: State, world: World) -> bool:
    """A stop that is too short to sleep through does not."""
    rested = state.clock - state.down_since >= world.book.camp_hours * 60
    pausing = state.departed_at is not None and state.path_index in world.stop_indices and not rested
    return state.day_start is None or (_day_is_over(state, world) and not pausing)


def camping(state: State, world: World) -> Step:
    minutes = world.book.camp_hours * 60
    return Step(state.set_down()._replace(phase="camped", hold_until=state.clock + minutes), (Event("camp", minutes),))


def thaw(state: State, world: World) -> Step | None:
    if state.ice and not state.aloft and state.clock - state.down_since >= world.book.thaw_minutes:
        return Step(state._replace(ice=0), (Event("thawed"),))
    return None


def _cannot_leave(state: State, world: World) -> Reason | None:
    ship, way = world.ship, approach_of(state, world)
    if ship.hull == 0:
        return "hull"
    if state.broken:
        return "broken"
    if ship.pilot is None:
        return "no_pilot"
    if way is None:
        return "no_takeoff"
    return "too_slow" if way.speed < world.book.takeoff_speed and not ship.buoyant else None


def set_out(state: State, world: World) -> Step | Prompt:
    if thawed := thaw(state, world):
        return thawed
    if state.path_index >= len(world.path) - 1:
        return grounded(state, "no_course") if state.departed_at is None else ending(state, "arrived", "landed")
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
    return started or grounded(state, "no_fuel")


def break_camp(state: State, world: World) -> Step | Prompt:
    if state.path_index >= len(world.path) - 1:
        return ending(state, "arrived", "landed")
    if state.ice:
        return Step(state._replace(ice=0), (Event("thawed"),))
    if state.broken:
        return grounded(state, "broken")
    started = start_engine(state._replace(phase="leaving", aloft=True, day_start=state.clock), world)
    if started is None:
        return Choice("grounded", {"end": ending(state, "forced_down", "no_fuel")}, "no_fuel")
    return Step(started.state, (Event("woke"), *started.events))


def after_landing_here(state: State, world: World) -> Choice:
    return Choice(
        "landed", {"take_off": Step(state._replace(phase="ready")), "end": ending(state, "arrived", "landed")}
    )


def at_stop(state: State, world: World) -> Step:
    airfield, book = world.airfield_at.get(state.hex), world.book
    events = []
    if airfield and airfield.sells_fuel and state.fuel < world.ship.full_tank:
        events.append(Event("refuelled", world.ship.full_tank - state.fuel))
        state = state._replace(fuel=world.ship.full_tank)
    late = camp_is_due(state._replace(clock=state.clock + book.stop_minutes), world)
    if late and world.allows_camp(state.hex, state.clock):
        camp = camping(state, world)
        return Step(camp.state._replace(phase="ready"), (*events, *camp.events))
    return Step(state._replace(phase="ready").held_for(book.stop_minutes), tuple(events))


def roll_repair_time(state: State, world: World) -> Roll:
    def then(hours: int) -> Step:
        return Step(state._replace(phase="repair").held_for(hours * 60))

    return quantity("repair_time", world.book.repair_hours, then)


def check_repair(state: State, world: World) -> Roll:
    def then(result: Result) -> Step:
        return Step(state._replace(phase=state.resume, resume="ready", broken=result != "pass"))

    mechanic, dc = world.ship.mechanic, Figure("DC", (Term("a repair", world.book.repair_dc, "repair"),))
    return check("repair", mechanic.name if mechanic else "", (mechanic and mechanic.repair) or 0, dc, then)
