"""Routes longer than the tank: a search from field to field, each hop within the fuel aboard."""

import heapq
from itertools import count

from airship_gui.hexes.grid import Hex
from airship_gui.planning.plan import Plan, on_course
from airship_gui.planning.progress import Progress
from airship_gui.planning.routing.airspace import Airspace
from airship_gui.planning.routing.flights import endurance
from airship_gui.planning.routing.frozen import cheapest, step_costs, waypoints_for
from airship_gui.planning.routing.trials import about_to_leave, trial
from airship_gui.planning.routing.wavefront import Wavefront
from airship_gui.planning.runways import runway_chances
from airship_gui.values import Exact
from airship_gui.voyage.state import State
from airship_gui.world.world import World

# A stop takes no time aloft, so without this the fastest route would land at every field on its way.
_STOP = 0.01
_FEW_FIELDS = 12


def fuel_sellers(space: Airspace) -> list[Hex]:
    """Where this ship can land and buy fuel."""
    fields = space.world.airfields
    return [field.hex for field in fields if field.sells_fuel and space.world.can_land(field.hex)]


def _risk_of_stopping(world: World, hex: Hex, clock: Exact) -> float:
    """That the landing or the takeoff crashes, however many tries they take."""
    tries = (way for kind in ("landing", "takeoff") for way in runway_chances(world, hex, kind, clock) if way.chosen)
    return sum(way.crashes / ((way.crashes + way.succeeds) or 1) for way in tries)


def _estimates(space: Airspace, caution: float, hexes: set[Hex], end: Hex) -> dict[Hex, float]:
    """The cost from each hex to the end, which decides the order that fields are tried in."""
    if space.skies.still and not space.ices:
        totals, _ = cheapest(space, step_costs(space, space.skies.everywhere(0), caution), end, toward=True)
        return {hex: float(totals[space.number(hex)]) for hex in hexes}
    # Counting on a tailwind all the way never misses the best chain, but it tries nearly every field.
    still_air = float(space.world.airspeed())
    step = (
        float(space.world.book.step_effort) / still_air if len(hexes) > _FEW_FIELDS and still_air else space.least_step
    )
    return {hex: space.grid.distance(hex, end) * step for hex in hexes}


def route_with_stops(
    space: Airspace, caution: float, state: State, leaving: State, end: Hex, progress: Progress
) -> tuple[Plan | None, Hex]:
    """The cheapest such route, if any; and of the places where the ship can fill up, the nearest to `end`."""
    world, grid, order = space.world, space.grid, count()
    waiting = {*fuel_sellers(space), end} - {state.hex}
    estimates, filled = _estimates(space, caution, waiting, end), [state.hex]
    queue: list[tuple[float, int, float, Hex, tuple[Hex, ...], list[Hex], tuple[Hex, ...]]] = []

    def hop_on(leaving: State, cost: float, waypoints: tuple[Hex, ...], stops: tuple[Hex, ...]) -> None:
        wave = Wavefront(space, caution, leaving, endurance(space, leaving))
        wave.spread(lambda _: progress(1 - len(waiting) / len(estimates)))
        for hex in sorted(waiting):
            if hop := wave.path_to(hex):
                further = cost + wave.cost_to(hex)
                if hex != end:
                    further += _STOP + (caution and caution * _risk_of_stopping(world, hex, leaving.clock))
                hope = further + estimates[hex]
                heapq.heappush(queue, (hope, next(order), further, hex, waypoints, hop, stops))

    hop_on(leaving, 0, (state.hex,), ())
    while queue:
        _, _, cost, hex, waypoints, hop, stops = heapq.heappop(queue)
        if hex not in waiting:
            continue
        waypoints += waypoints_for(grid, hop)[1:]
        if hex == end:
            if (plan := trial(state, world, waypoints, stops)).outcome == "arrived":
                return plan, end
        elif again := about_to_leave(
            *on_course(state, world, (*waypoints, end), (*stops, hex)), grid.path_length(waypoints)
        ):
            waiting.remove(hex)
            filled.append(hex)
            hop_on(again, cost, waypoints, (*stops, hex))
    return None, min(filled, key=lambda hex: grid.distance(hex, end))
