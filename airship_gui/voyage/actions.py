"""What the GM may do to a voyage at any moment. Each action gives a new state, a new ship and its log events.

One that cannot be done raises a `Refusal` that says why.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.errors import Refusal
from airship_gui.rules.figures import Figure, Term
from airship_gui.values import MOST_AMOUNT, MOST_HOURS, Exact, number_text, ratio
from airship_gui.voyage.events import Event, Step, ending
from airship_gui.voyage.fuel import fuel_is_due, pay_boost, start_engine
from airship_gui.voyage.nights import resting
from airship_gui.voyage.state import State
from airship_gui.voyage.waits import MOST_HOLD_DAYS, released
from airship_gui.world.ships import Person, Ship
from airship_gui.world.world import World

Settable: TypeAlias = Literal["fuel", "hull", "ice", "speed", "cargo", "clock"]


class Acted(NamedTuple):
    state: State
    ship: Ship
    events: tuple[Event, ...]


Action: TypeAlias = Callable[[State, World], Acted]


def acted(world: World, state: State, *events: Event, ship: Ship | None = None) -> Acted:
    ship = ship or world.ship
    if ship.hull == 0 < world.ship.hull:
        state, events = ending(state, "wrecked", "hull", *events)
    return Acted(state, ship, events)


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refusal(otherwise)


def _takeoff_called_off(state: State) -> State:
    if not state.maneuver:
        return state
    never_left = not state.path_index and state.down_since <= (state.departed_at or 0)
    return state._replace(
        phase="ready", maneuver=None, hold_until=0, departed_at=None if never_left else state.departed_at
    )


def hold(state: State, world: World, minutes: Exact, fight: bool = False, note: str = "") -> Acted:
    """A fight or a wait: the ship keeps its place while the clock runs, burning fuel if the engine is on.

    A wait on the ground stops the engine, and calls off a takeoff. In flight a hold follows any other that a roll has
    held up. In a camp, a repair or a go-around it is part of that time.
    """
    queued = max(0, state.hold_until - state.clock) if state.aloft and not state.maneuver else 0
    held = state.held_for(queued + minutes)
    if not state.aloft and not fight:
        held = resting(_takeoff_called_off(state), world, state.clock + minutes)
    require(minutes > 0 and held.hold_until <= MOST_HOURS * 60, "Give a time above zero that stays on the calendar.")
    require(
        queued + minutes <= MOST_HOLD_DAYS * 24 * 60 or not (held.aloft or held.engine_on),
        f"A ship waits at most {MOST_HOLD_DAYS} days unless it is on the ground with the engine off.",
    )
    return acted(world, held, Event("fight" if fight else "wait", minutes, note=note))


def fight_rounds(state: State, world: World, rounds: int, note: str = "") -> Acted:
    return hold(state, world, ratio(rounds * world.book.round_seconds, 60), fight=True, note=note)


def set_boost(state: State, world: World, bonus: int) -> Acted:
    """0 switches it off. With the engine off, or a new hour due, it is paid for along with that hour."""
    require(0 <= bonus <= 1000, "A boost should be from 0 to 1,000.")
    state = state._replace(boost=bonus)
    paid = pay_boost(state, world) if bonus and state.engine_on and not fuel_is_due(state) else Step(state)
    if paid is None:
        raise Refusal(f"The boost needs {number_text(world.ship.boost_oz(world.book))} oz, and the tank has less.")
    return acted(world, paid.state, Event("boost", bonus), *paid.events)


def set_engine(state: State, world: World, on: bool) -> Acted:
    require(on != state.engine_on, f"The engine is already {'running' if on else 'stopped'}.")
    require(on or not state.maneuver, "The engine cannot be stopped during a takeoff or landing.")
    done = start_engine(state, world) if on else Step(state._replace(engine_on=False))
    if done is None:
        raise Refusal("The tank holds less than an hour's fuel.")
    return acted(world, done.state, Event("engine", int(on)), *done.events)


def _require_aboard(ship: Ship, *places: int) -> None:
    require(all(0 <= place < len(ship.crew) for place in places), f"That person is not aboard {ship.name}.")


def _hurt(person: Person, amount: int) -> Person:
    """Nobody falls below 0 hit points, so any healing brings them round."""
    most = person.hit_points or MOST_AMOUNT
    return replace(person, damage=min(max(min(person.damage, most) + amount, 0), most))


def with_damage(ship: Ship, hull: int, crew: dict[int, int]) -> Ship:
    """`crew` maps places in the crew list to their damage. Negative amounts heal."""
    people = tuple(_hurt(person, crew[at]) if at in crew else person for at, person in enumerate(ship.crew))
    return replace(ship, hull=min(max(ship.hull - hull, 0), ship.full_hull), crew=people)


def damage(
    state: State, world: World, amount: int, hull: bool = True, crew: Sequence[int] = (), note: str = ""
) -> Acted:
    """To the hull and to each of `crew`, by place in the list. A negative amount heals."""
    require(amount and (hull or crew), "Give an amount, and someone or something to take it.")
    _require_aboard(world.ship, *crew)
    ship = with_damage(world.ship, amount * hull, dict.fromkeys(crew, amount))
    event = Event("damaged" if amount > 0 else "healed", abs(ship.hull - world.ship.hull), "hull" if hull else "", note)
    event = event._replace(total=abs(amount), people=tuple(ship.crew[at].name for at in crew))
    return acted(world, state, event, ship=ship)


def deal(state: State, world: World, amount: int, note: str = "") -> Acted:
    """Only the line that says what this ship did to another."""
    return acted(world, state, Event("dealt", amount, note=note))


def change_cargo(state: State, world: World, pounds: Exact, note: str = "") -> Acted:
    """Load, or with a negative weight jettison."""
    cargo = world.ship.cargo_lb + pounds
    require(cargo >= 0, f"There is only {number_text(world.ship.cargo_lb)} lb of cargo aboard.")
    require(pounds and cargo <= MOST_AMOUNT, "Give a weight above zero that a ship could hold.")
    ship = replace(world.ship, cargo_lb=cargo)
    event = Event("cargo", pounds, note=note, figures=(ship.airspeed(world.book, state.ice, state.boost),))
    return acted(world, state, event, ship=ship)


def swap_pilot(state: State, world: World, place: int) -> Acted:
    _require_aboard(world.ship, place)
    crew = world.ship.crew
    require(crew[place].piloting is not None, f"{crew[place].name} has no Piloting modifier.")
    require(not crew[place].is_down, f"{crew[place].name} is down.")
    ship = replace(world.ship, crew=(crew[place], *crew[:place], *crew[place + 1 :]))
    return acted(world, state, Event("pilot", name=crew[place].name), ship=ship)


def refit(state: State, world: World, ship: Ship) -> Acted:
    """Any change to the ship that leaves its waypoints alone."""
    orders_only = replace(ship, course=world.ship.course, alternatives=world.ship.alternatives) == world.ship
    event, state = Event("ordered" if orders_only else "refitted"), released(state, world, ship)
    return acted(world, state._replace(fuel=ship.fuel_oz, broken=ship.needs_repair), event, ship=ship)


def de_ice(state: State, world: World) -> Acted:
    require(state.ice, "There is no ice on the ship.")
    return acted(world, state._replace(ice=0), Event("deiced"))


def refuel(state: State, world: World, ounces: Exact | None = None) -> Acted:
    """By default, and at most, to the brim."""
    room = world.ship.full_tank - state.fuel
    added = room if ounces is None else min(ounces, room)
    require(added > 0, "The tank is full." if room <= 0 else "Give an amount above zero.")
    return acted(world, state._replace(fuel=state.fuel + added), Event("refuelled", added))


def require_at_rest(state: State) -> None:
    require(state.phase not in ("repair_time", "repair", "mend"), "A repair is already under way.")
    require(
        not state.harm and state.phase in ("ready", "stopped", "landed", "camped"),
        "Repairs need the ship at rest on the ground.",
    )


def repair(state: State, world: World) -> Acted:
    """One try at an equipment failure. The parts are bought once, before the first."""
    require(state.broken, "There is no equipment failure to repair. For damage, mend the hull.")
    require_at_rest(state)
    ship, book = world.ship, world.book
    parts = Event("parts", ratio((ship.price_gp or 0) * book.parts_percent, 100))
    if ship.purchase_dc is not None:
        terms = Term("the ship", ship.purchase_dc, "repair"), Term("parts", -book.parts_purchase_dc, "repair")
        parts = parts._replace(figures=(Figure("Purchase DC", terms).floored("repair"),))
    working = state._replace(phase="repair_time", resume=state.phase, engine_on=False)
    return Acted(working, replace(ship, parts_bought=True), () if ship.parts_bought else (parts,))


def set_figure(state: State, world: World, figure: Settable, value: Exact, note: str = "") -> Acted:
    """The clock is in minutes, and only goes forward: the ship skips that time, as it was."""
    ship = world.ship
    most = {"speed": 10_000, "ice": 100, "clock": MOST_HOURS * 60}.get(figure, MOST_AMOUNT)
    require(0 <= value <= most, f"The {figure} should be from 0 to {most:,}.")
    require(value == int(value) or figure in ("fuel", "cargo", "clock"), f"The {figure} should be a whole number.")
    match figure:
        case "fuel":
            state, ship = state._replace(fuel=value), replace(ship, tank_oz=max(ship.full_tank, value))
        case "hull":
            ship = replace(ship, hull=int(value), max_hull=max(ship.full_hull, int(value)))
        case "ice":
            state = state._replace(ice=int(value))
        case "speed":
            ship = replace(ship, speed=int(value))
        case "cargo":
            ship = replace(ship, cargo_lb=value)
        case "clock":
            require(value >= state.clock, "The clock cannot be set back. Rewind the log instead.")
            state = state.skipped_to(value)
    return acted(world, state, Event("set", value, figure, note), ship=ship)
