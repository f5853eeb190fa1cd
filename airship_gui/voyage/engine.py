"""The one engine: it runs a voyage to its next prompt, or to any minute. Whoever calls it brings the dice."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from airship_gui.rules.speed import stalls
from airship_gui.values import Exact
from airship_gui.voyage import cruise, ground
from airship_gui.voyage.events import Step
from airship_gui.voyage.fuel import fuel_is_due, pay_hour
from airship_gui.voyage.maneuvering import maneuver_step, wait_cut_short
from airship_gui.voyage.mishaps import falling, pay_aloft, roll_harm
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
    "centre": cruise.at_centre,
    "leaving": cruise.leave,
    "icing": cruise.check_icing,
    "stall": cruise.check_stall,
    "lightning": cruise.check_lightning,
    "vortex": cruise.check_vortex,
    "blown": cruise.blown,
    "harm": roll_harm,
    "crashed": roll_harm,
    **dict.fromkeys(get_args(ManeuverPhase), maneuver_step),
}
# Dice already in the air land before any more time passes. In mid-step it passes in `move`, where the readings are.
_NEVER_HELD = ("harm", "repair_time", "going_around", "icing", "stall", "lightning", "vortex", "blown")


def _hold(state: State, world: World, until: Exact | None) -> Step | Prompt | None:
    """Time passing outside a step: a camp, a go-around, a repair, or the GM's fight or wait."""
    if fuel_is_due(state):
        if state.maneuver and not (state.aloft and state.phase == "hazard"):
            return pay_hour(state, world) or wait_cut_short(state, state.maneuver)
        if state.aloft:
            return pay_aloft(state, world)
        return pay_hour(state, world) or Step(state._replace(engine_on=False))
    if state.aloft and not state.maneuver and stalls(world.book, state.speeds(world).airspeed, 0, world.ship.buoyant):
        return falling(state, "stall")
    if until is not None and state.clock >= until:
        return None
    goal = min(
        time for time in (state.hold_until, until, state.paid_until if state.engine_on else None) if time is not None
    )
    if goal < state.hold_until:
        return Step(state._replace(clock=goal))
    rested = state._replace(clock=goal, hold_until=0)
    return ground.thaw(rested, world) or Step(rested)


def tick(state: State, world: World, until: Exact | None = None) -> Step | Prompt | None:
    """The smallest thing that happens next. None if the voyage is over, or only time past `until` is left."""
    if state.phase == "ended":
        return None
    if state.phase == "moving":
        return cruise.move(state, world, until)
    if state.hold_until and state.hold_until > state.clock and state.phase not in _NEVER_HELD:
        return _hold(state, world, until)
    return _INSTANT[state.phase](state, world)


class Progress(NamedTuple):
    state: State
    steps: list[Step]
    prompt: Prompt | None


def advance(state: State, world: World, until: Exact | None = None) -> Progress:
    """Run to the next prompt, the minute `until`, or the voyage's end."""
    steps = []
    while isinstance(following := tick(state, world, until), Step):
        steps.append(following)
        state = following.state
    return Progress(state, steps, following)
