"""When things go wrong: damage, crashes, and the last chances before a forced landing or giving up."""

from airship_gui.rules.crashes import crash_dice
from airship_gui.rules.weather import vortex_damage
from airship_gui.values import Exact
from airship_gui.voyage.events import Event, Reason, Result, Step, ending
from airship_gui.voyage.fuel import pay_hour
from airship_gui.voyage.prompts import Choice, Roll
from airship_gui.voyage.state import Harm, Maneuver, Phase, State
from airship_gui.world.world import World

HURTS_CREW = ("lightning", "vortex")


def harmed(state: State, harm: Harm, resume: Phase) -> Step:
    return Step(state._replace(phase="harm", harm=harm, resume=resume))


def crashing(state: State, speed: Exact, into_ship: bool = False) -> Step:
    return harmed(state._replace(maneuver=None), Harm("equal" if into_ship else "solid", speed), "crashed")


def roll_harm(state: State, world: World) -> Step | Roll:
    """Whoever answers takes the damage off the hull; the voyage only needs to know whether any is left."""
    book, harm = world.book, state.harm or Harm("solid")
    sources: tuple[str, ...] = ()
    multiplier = 1
    if harm.cause == "lightning":
        dice, sources = book.lightning_damage, world.forecast.sky(state.hex, state.read_at).sources("thunderstorm")
    elif harm.cause == "vortex":
        dice, sources = (
            vortex_damage(book, int(harm.force)),
            world.forecast.sky(state.hex, state.read_at).sources("vortex"),
        )
    else:
        dice, multiplier = crash_dice(book, harm.force), book.crash_multiplier[harm.cause]

    def then(result: Result) -> Step:
        if result == "wrecked":
            return ending(state, "wrecked", "hull")
        if state.resume == "crashed":
            return ending(state, "crashed", "crash" if harm.cause == "solid" else "collision")
        return Step(state._replace(phase=state.resume, harm=None, resume="ready"))

    if not dice.number * multiplier:
        return then("survived")
    bands = ((world.ship.hull, "wrecked"),)
    return Roll(
        "damage", dice, then, "survived", bands, "survived", multiplier=multiplier, sources=sources, cause=harm.cause
    )


def falling(state: State, reason: Reason) -> Choice:
    """The GM's chance to save the ship. Once the cause is gone, the engine no longer asks."""
    forced = state._replace(phase="attempt", maneuver=Maneuver("landing", "forced", may_abort=False), hold_until=0)
    return Choice("falling", {"force_landing": Step(forced, (Event("forced", reason=reason),))}, reason)


def stuck(state: State, reason: Reason, **others: Step) -> Choice:
    return Choice("stuck", {"end": ending(state, "stuck", reason), **others}, reason)


def grounded(state: State, reason: Reason) -> Choice:
    return Choice("grounded", {"end": ending(state, "grounded", reason)}, reason)


def pay_aloft(state: State, world: World) -> Step | Choice:
    return pay_hour(state, world) or (stuck(state, "adrift") if world.ship.buoyant else falling(state, "no_fuel"))
