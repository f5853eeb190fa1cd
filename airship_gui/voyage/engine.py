"""The one engine: it runs a voyage to its next prompt, or to any minute. Whoever calls it brings the dice."""

from collections.abc import Callable
from typing import get_args

from airship_gui.values import Exact
from airship_gui.voyage import cruise, ground
from airship_gui.voyage.checks import next_check, read_again, sinks
from airship_gui.voyage.events import Step
from airship_gui.voyage.fuel import fuel_is_due, pay_hour
from airship_gui.voyage.maneuvering import maneuver_step, wait_cut_short
from airship_gui.voyage.mending import check_mending
from airship_gui.voyage.mishaps import falling, offer_harm, pay_aloft, roll_harm, without_a_pilot
from airship_gui.voyage.prompts import Prompt
from airship_gui.voyage.state import ManeuverPhase, Phase, State
from airship_gui.world.world import World

_INSTANT: dict[Phase, Callable[[State, World], Step | Prompt]] = {
    "ready": ground.set_out,
    "camped": ground.break_camp,
    "landed": ground.after_landing_here,
    "stopped": ground.at_stop,
    "repair_time": ground.roll_repair_time,
    "repair": ground.check_repair,
    "mend": check_mending,
    "centre": cruise.at_centre,
    "leaving": cruise.leave,
    **dict.fromkeys(get_args(ManeuverPhase), maneuver_step),
}
# Dice already in the air land before any more time passes.
_NEVER_HELD = ("repair_time", "going_around")


def _hold(state: State, world: World, until: Exact | None) -> Step | Prompt | None:
    """Time passing outside a step: a camp, a go-around, a repair, or the GM's fight or wait."""
    if fuel_is_due(state):
        if state.maneuver and not (state.aloft and state.phase == "hazard"):
            return pay_hour(state, world) or wait_cut_short(state, state.maneuver)
        if state.aloft:
            return pay_aloft(state, world)
        return pay_hour(state, world) or Step(state._replace(engine_on=False))
    if state.aloft and not state.maneuver and sinks(state, world):
        return falling(state, world, "stall")
    goal = min(state.hold_until, state.paid_until) if state.engine_on else state.hold_until
    if state.aloft:
        if (reading := state.read_at + world.book.reading_minutes) <= state.clock:
            return Step(read_again(state))
        goal = min(goal, reading)
    elif visit := ground.next_threat(state, world):
        if visit.starts <= state.clock:
            return ground.threatened(state, visit)
        goal = min(goal, visit.starts)
    if until is not None:
        if state.clock >= until:
            return None
        goal = min(goal, until)
    if goal < state.hold_until:
        return Step(state._replace(clock=goal))
    rested = state._replace(clock=goal, hold_until=0)
    return ground.thaw(rested, world) or Step(rested)


def tick(state: State, world: World, until: Exact | None = None) -> Step | Prompt | None:
    """The smallest thing that happens next. None if the voyage is over, or only time past `until` is left."""
    if state.phase == "ended":
        return None
    if state.harm:
        return roll_harm(state, world, state.harm)
    if world.ship.pilots_are_down and (helpless := without_a_pilot(state, world)):
        return helpless
    if state.reading:
        return next_check(state, world, state.reading)
    if state.threat:
        return offer_harm(state, state.threat)
    if state.phase == "moving":
        return cruise.move(state, world, until)
    if state.hold_until and state.hold_until > state.clock and state.phase not in _NEVER_HELD:
        return _hold(state, world, until)
    return _INSTANT[state.phase](state, world)
