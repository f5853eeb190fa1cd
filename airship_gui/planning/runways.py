"""The chances of a takeoff or a landing, found by following every branch that the engine offers."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import NamedTuple

from airship_gui.hexes.grid import Hex
from airship_gui.planning.rehearsal import chances_of
from airship_gui.rules.figures import Figure
from airship_gui.rules.maneuvers import Approach, Orders, difficult_dc
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.values import Exact
from airship_gui.voyage.engine import tick
from airship_gui.voyage.events import Step
from airship_gui.voyage.prompts import Choice, Roll
from airship_gui.voyage.state import Maneuver, State
from airship_gui.world.world import World

# A pilot can go around again and again, so branches less likely than this are let go.
_NEGLIGIBLE = 1e-9
_TRIES = ("takeoff", "landing")


class Ending(NamedTuple):
    """How a maneuver ends. `neither` is a try to make again or, in the end, a ship that stays on the ground."""

    succeeds: float
    neither: float
    crashes: float


def _ending_of(state: State, kind: ManeuverKind) -> str | None:
    if state.harm and not state.harm.weather:
        return "crashes"
    if state.maneuver:
        return None
    return "succeeds" if state.aloft == (kind == "takeoff") else "neither"


def maneuver_ending(state: State, world: World, option: str = "abort", one_try: bool = False) -> Ending:
    """Of the maneuver under way, for a pilot who takes `option` after every miss."""
    assert state.maneuver
    kind = state.maneuver.kind

    @cache
    def branches(state: State) -> list[tuple[State | str, float]]:
        following = tick(state, world)
        if isinstance(following, Roll):
            steps = [(following.then(result), float(chance)) for result, chance in chances_of(following).items()]
        else:
            assert following
            steps = [(following if isinstance(following, Step) else following.options.get(option, following.usual), 1)]
        tried = "neither" if one_try and isinstance(following, Roll) and following.kind in _TRIES else None
        return [(_ending_of(step.state, kind) or tried or step.state, chance) for step, chance in steps]

    ended, open_states = dict.fromkeys(Ending._fields, 0.0), {state: 1.0}
    while open_states:
        later: dict[State, float] = defaultdict(float)
        for now, weight in open_states.items():
            for branch, chance in branches(now):
                if isinstance(branch, str):
                    ended[branch] += weight * chance
                else:
                    later[branch] += weight * chance
        open_states = {each: weight for each, weight in later.items() if weight > _NEGLIGIBLE}
    whole = sum(ended.values()) or 1
    return Ending(*(share / whole for share in ended.values()))


def choice_odds(state: State, world: World) -> dict[str, Ending]:
    """For the abort or keep going prompt: how each option ends if the pilot sticks to it. Empty at any other."""
    choice = tick(state, world, state.clock)
    if not isinstance(choice, Choice) or choice.kind != "missed":
        return {}
    return {option: maneuver_ending(step.state, world, option) for option, step in choice.options.items()}


@dataclass(frozen=True)
class RunwayChances:
    """`succeeds`, `goes_around` and `crashes` are for one try, with no hazard unless the orders give one.

    All three are 0 on a runway that is too short. `chosen` marks the one that would be used.
    """

    approach: Approach
    difficult: Figure | None
    chosen: bool
    succeeds: float
    goes_around: float
    crashes: float
    _start: tuple[State, World] = field(repr=False, compare=False)

    @cached_property
    def in_the_end(self) -> Ending:
        """With the hazard roll, and as many go-arounds as it takes."""
        return Ending(0, 1, 0) if self.approach.fit == "too short" else maneuver_ending(*self._start)


def runway_chances(
    world: World, hex: Hex, kind: ManeuverKind, clock: Exact, orders: Orders = Orders(), ice: int = 0, boost: int = 0
) -> list[RunwayChances]:
    """One for each runway in the hex, in the order that `Orders.runway` counts them; else one for open ground."""
    ship, airspeed = world.ship, world.airspeed(ice, boost)
    options, chosen = (
        world.approaches(kind, hex, clock, airspeed, orders),
        world.approach(kind, hex, clock, airspeed, orders),
    )
    used = next((at for at in (orders.runway or 0, *range(len(options))) if options[at : at + 1] == [chosen]), None)
    hazard = (orders.hazard if world.book.preset != "5e" else None) or "uneventful"
    start = State("hazard", clock, hex, ship.full_tank, ice=ice, boost=boost, maneuver=Maneuver(kind))
    start = start._replace(
        aloft=kind == "landing", engine_on=True, paid_until=clock + world.book.fuel_minutes, read_at=clock
    )

    def ordered(orders: Orders) -> World:
        course = replace(ship.course, waypoints=(hex,), takeoff=orders, landing=orders)
        return replace(world, ship=replace(ship, hex=hex, course=course))

    found = []
    for at, option in enumerate(options):
        one_try = Ending(0, 0, 0)
        if option.fit != "too short":
            one_try = maneuver_ending(start, ordered(replace(orders, runway=at, hazard=hazard)), one_try=True)
        # The Crosswind hazard's DC is rolled; the figure shows its least.
        difficult = difficult_dc(world.book, option, world.airframe, hazard, world.book.gust_dc.least)
        found.append(
            RunwayChances(option, difficult, at == used, *one_try, (start, ordered(replace(orders, runway=at))))
        )
    return found


def runway_to_show(options: list[RunwayChances]) -> RunwayChances:
    """The one that would be used or, if none is legal, the longest."""
    return max(options, key=lambda each: (each.chosen, each.approach.runway and each.approach.runway.length_ft))
