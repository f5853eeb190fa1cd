"""When things go wrong: damage, crashes, and the last chances before a forced landing or giving up."""

from airship_gui.rules.crashes import crash_dice
from airship_gui.rules.weather import Weather, check_damage
from airship_gui.values import Exact
from airship_gui.voyage.events import Event, Reason, Result, Step, ending
from airship_gui.voyage.fuel import pay_hour
from airship_gui.voyage.prompts import Choice, Roll
from airship_gui.voyage.state import Harm, Maneuver, State
from airship_gui.world.world import World


def crashing(state: State, speed: Exact, into_ship: bool = False) -> Step:
    return Step(state._replace(maneuver=None, harm=Harm(obstacle="equal" if into_ship else "solid", speed=speed)))


def roll_harm(state: State, world: World, harm: Harm) -> Step | Roll:
    """Whoever answers takes the damage off the hull; the voyage only needs to know whether any is left."""
    book = world.book
    if harm.weather:
        dice, multiplier = check_damage(book, harm.weather, harm.passed), 1
    else:
        dice, multiplier = crash_dice(book, harm.speed), book.crash_multiplier[harm.obstacle]

    def then(result: Result) -> Step:
        if result == "wrecked":
            return ending(state, "wrecked", "hull")
        if harm.weather:
            return Step(state._replace(harm=None))
        return ending(state, "crashed", "crash" if harm.obstacle == "solid" else "collision")

    if not dice or not dice.number * multiplier:
        return then("survived")
    roll = Roll("damage", dice, then, "survived", ((world.ship.hull, "wrecked"),), "survived", multiplier=multiplier)
    if not harm.weather:
        return roll
    return roll._replace(weather=harm.weather, sources=world.forecast.sky(state.hex, state.clock).sources(harm.weather))


def offer_harm(state: State, weather: Weather) -> Choice:
    """Weather has reached a ship on the ground. It makes no check, so the damage is the GM's to give."""
    met = state._replace(threat=None)
    return Choice("threat", {"ride_out": Step(met), "take_damage": Step(met._replace(harm=Harm(weather)))})


def falling(state: State, world: World, reason: Reason) -> Choice:
    """The GM's chance to save the ship. Once the cause is gone, the engine no longer asks."""
    landing = Maneuver("landing", "forced", may_abort=False)
    forced = state._replace(phase="attempt", maneuver=landing, reading=None, coming_down=None, hold_until=0)
    if not state.engine_on and (nearer := state.nearer_hex(world)) != state.hex:
        back = max(0, state.path_index - 1)
        forced = forced._replace(hex=nearer, path_index=back, came_from=None, left=0, open_ground=False)
    return Choice("falling", {"force_landing": Step(forced, (Event("forced", reason=reason),))}, reason)


def stuck(state: State, reason: Reason, **others: Step) -> Choice:
    return Choice("stuck", {"end": ending(state, "stuck", reason), **others}, reason)


def grounded(state: State, reason: Reason) -> Choice:
    return Choice("grounded", {"end": ending(state, "grounded", reason)}, reason)


def without_a_pilot(state: State, world: World) -> Choice | None:
    """With every pilot down. None if the ship is safe on the ground, or already coming down."""
    if state.aloft:
        is_falling = state.maneuver and state.maneuver.purpose == "forced"
        return None if is_falling else falling(state, world, "pilots_down")
    return grounded(state, "pilots_down") if state.maneuver else None


def pay_aloft(state: State, world: World) -> Step | Choice:
    return pay_hour(state, world) or (
        stuck(state, "adrift") if world.ship.buoyant else falling(state, world, "no_fuel")
    )
