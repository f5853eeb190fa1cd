"""Routes through weather that holds still, where a step always costs the same and Dijkstra's search is exact."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from airship_gui.hexes.grid import Floats, Grid, Hex, Ints
from airship_gui.planning.routing.airspace import HOVER, Airspace
from airship_gui.planning.routing.skies import Tops

_ROUNDING = 1e-9


def step_costs(space: Airspace, tops: Tops, caution: float = 0, for_ice: float = np.inf) -> Floats:
    """Indexed [hex entered, heading]: minutes, and `caution` more for a whole hull. Infinite where there is no way.

    Ice slows every later step, which this search cannot follow, so a step that ices the ship costs `for_ice` more.
    """
    book, skies = space.world.book, space.sky_numbers(tops)
    effort, hour, harms = float(book.step_effort), book.reading_minutes, space.tolls[:2, :, 0, :, None].sum(axis=0)
    speeds = space.speeds[:, 0, :, 0, :HOVER]
    later, first = np.maximum(speeds, 0).transpose(1, 0, 2)
    with np.errstate(divide="ignore", invalid="ignore"):
        tolls = np.where(np.isinf(harms), np.inf, harms * caution)
        minutes = np.where(first * hour >= effort, effort / first, hour + (effort - first * hour) / later)
        readings = np.ceil(minutes / hour - _ROUNDING)
        costs = minutes + tolls[:, 1] + np.where(readings > 1, tolls[:, 0] * (readings - 1), 0)
    # The ship gives up at the first reading that falls due once its time is out.
    is_stuck = readings > -(-book.stuck_minutes // hour)
    costs += np.where(space.ice_after[:, 0].any(axis=1, keepdims=True), for_ice, 0)
    by_hex: Floats = np.where(is_stuck | (speeds[:, 1] < 0), np.inf, costs).take(skies, axis=0)
    return by_hex


def cheapest(space: Airspace, costs: Floats, hex: Hex, toward: bool = False) -> tuple[Floats, Ints]:
    """The cost from a hex to every other, and the hex before each; or toward it, and the hex after each."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    near = space.neighbours
    # Searching backward, a step to a neighbour stands for the step from it, on the opposite heading.
    weights = np.roll(costs, 3, axis=1) if toward else costs[near, np.arange(6)]
    graph = csr_array(
        (weights.ravel(), near.ravel(), np.arange(0, near.size + 1, 6, dtype=np.int32)), (space.size,) * 2
    )
    totals, links = dijkstra(graph, indices=[space.number(hex)], return_predecessors=True)
    return totals[0], links[0].astype(np.int64)


def waypoints_for(
    grid: Grid, path: Sequence[Hex], as_good: Callable[[list[Hex], int, int], bool] | None = None
) -> tuple[Hex, ...]:
    """Splits a path at its widest bend until each part is a straight line, or `as_good` takes the line instead."""
    x, y = grid.centres(*np.array(path).T)
    kept, ends = [0], [len(path) - 1]
    while ends:
        first, last = kept[-1], ends[-1]
        line = grid.line(path[first], path[last])
        if line == list(path[first : last + 1]) or (as_good and as_good(line, first, last)):
            kept.append(ends.pop())
        else:
            inner = slice(first + 1, last)
            bend = (x[inner] - x[first]) * (y[last] - y[first]) - (y[inner] - y[first]) * (x[last] - x[first])
            ends.append(first + 1 + int(np.abs(bend).round(6).argmax()))
    return tuple(path[at] for at in kept)


def frozen_route(space: Airspace, tops: Tops, caution: float, start: Hex, end: Hex) -> tuple[Hex, ...] | None:
    costs = step_costs(space, tops, caution)
    totals, before = cheapest(space, costs, start)
    numbers = [space.number(end)]
    if not np.isfinite(totals[numbers[0]]):
        return None
    while before[numbers[-1]] >= 0:
        numbers.append(int(before[numbers[-1]]))
    numbers.reverse()

    def as_good(line: list[Hex], first: int, last: int) -> bool:
        left, entered = np.array(list(pairwise(map(space.number, line)))).T
        steps = space.neighbours[left] == entered[:, None]
        saved = totals[numbers[last]] - totals[numbers[first]] - costs[entered][steps].sum()
        return bool(steps.sum() == len(entered) and saved >= -_ROUNDING * (1 + totals[numbers[last]] / 1000))

    # Of the many paths that tie, the search finds a zigzag; people want the straight one.
    return waypoints_for(space.grid, [space.hex(number) for number in numbers], as_good)
