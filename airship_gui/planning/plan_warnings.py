"""What is wrong with a plan, and where. `text.warnings` words it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.hexes.grid import Hex
from airship_gui.planning.rehearsal import Turn, check_in, without_sequel
from airship_gui.rules.maneuvers import Orders
from airship_gui.voyage.events import Reason
from airship_gui.voyage.prompts import Roll
from airship_gui.voyage.state import State
from airship_gui.world.world import World

WarningKind: TypeAlias = Literal[
    "impossible",
    "threat",
    "no_fuel_sold",
    "no_stop",
    "back_for_fuel",
    "no_landing",
    "dry_tank",
    "stall",
    "no_headway",
    "grounded",
    "stranded",
]


class PlanWarning(NamedTuple):
    """One problem, with the ship's state as it meets it. `seller` is a field behind it that could refuel it."""

    kind: WarningKind
    hex: Hex
    state: State
    reason: Reason | None = None
    roll: Roll | None = None
    hexes_short: int = 0
    seller: Hex | None = None
    crashes: bool = False


def _dry_tank(state: State, world: World) -> PlanWarning:
    sellers = (hex for hex in reversed(world.path[1 : state.path_index]) if world.sells_fuel(hex))
    seller = next((hex for hex in sellers if hex not in world.ship.course.stops), None)
    return PlanWarning("dry_tank", state.hex, state, hexes_short=len(world.path) - 1 - state.path_index, seller=seller)


def _why_stranded(state: State, world: World) -> Reason | None:
    if not world.approach("takeoff", state.hex, state.clock, world.airspeed(), Orders(open_ground=state.open_ground)):
        return "no_takeoff"
    if world.airspeed() < world.book.takeoff_speed and not world.ship.buoyant:
        return "too_slow"
    return "no_fuel" if state.fuel < world.ship.fuel_oz_per_hour and not world.sells_fuel(state.hex) else None


def _could_have_refuelled(start: State, stopped: State, world: World) -> bool:
    """Whether its first stop is at the very field where it now stands with room in its tank."""
    is_first_stop = stopped.path_index == min(world.stop_indices, default=0) > start.path_index
    has_room = not start.aloft and start.fuel < world.ship.full_tank
    return is_first_stop and has_room and stopped.hex == start.hex and world.sells_fuel(start.hex)


def _ending(turn: Turn, world: World) -> Iterator[PlanWarning]:
    state, reason = turn.before, turn.events[-1].reason
    if turn.after.outcome == "arrived":
        if not world.ship.scripted and (stranded := _why_stranded(turn.after, world)):
            yield PlanWarning("stranded", state.hex, turn.after._replace(ice=0), stranded)
        return
    if turn.after.outcome == "grounded" and reason != "no_course":
        yield PlanWarning("grounded", state.hex, state, reason)
    elif reason in ("adrift", "no_fuel"):
        yield _dry_tank(state, world)
    elif reason == "no_headway":
        yield PlanWarning("no_headway", state.hex, state)
    if len(world.path) > 1 and not world.can_land(world.path[-1], world.ship.course.landing):
        yield PlanWarning("no_landing", world.path[-1], state)


def warnings_for(turns: Sequence[Turn], world: World) -> Iterator[PlanWarning]:
    """In the order that the ship meets them. A check that cannot be passed is named once for each zone or field."""
    named = set()
    for turn in turns:
        state, check = turn.before, check_in(turn)
        if check and (key := (check.kind, check.roll.sources)) not in named and not check.chance:
            named.add(key)
            yield PlanWarning("impossible", state.hex, state, roll=without_sequel(check.roll))
        if state.phase == "stopped" and state.path_index in world.stop_indices and not world.sells_fuel(state.hex):
            yield PlanWarning("no_fuel_sold", state.hex, state)
        if state.phase == "stopped" and _could_have_refuelled(turns[0].before, state, world):
            yield PlanWarning("back_for_fuel", state.hex, state)
        for event in turn.events:
            if event.kind == "threatened":
                yield PlanWarning("threat", state.hex, turn.after)
            elif event.kind == "no_stop":
                yield PlanWarning("no_stop", state.hex, state)
            elif event.kind == "forced":
                warning = PlanWarning("stall", state.hex, state) if event.reason == "stall" else _dry_tank(state, world)
                yield warning._replace(crashes=not world.can_land(turn.after.hex))
    if turns:
        yield from _ending(turns[-1], world)
