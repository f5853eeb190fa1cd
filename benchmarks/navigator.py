"""Times plans, odds, routes and reach against their yardsticks: `python benchmarks/navigator.py [--large]`."""

import random
import sys
import time
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

import networkx
import numpy as np

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.storage import load
from airship_gui.hexes.areas import stroke
from airship_gui.planning.nav_log import nav_log
from airship_gui.planning.odds import find_odds, stream_odds
from airship_gui.planning.plan import make_plan
from airship_gui.planning.reach import find_reach
from airship_gui.planning.routes import find_route
from airship_gui.planning.routing.airspace import Airspace
from airship_gui.planning.routing.frozen import step_costs
from airship_gui.planning.worker import Worker
from airship_gui.rules.dice import Roller
from airship_gui.rules.weather import Weather
from airship_gui.voyage.answers import rolled_by_app
from airship_gui.voyage.engine import advance
from airship_gui.voyage.prompts import Roll
from airship_gui.world.hex_map import HexMap
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import Course, Person, Ship
from airship_gui.world.terrain import Terrain
from airship_gui.world.zones import Drift, Zone

GRAND_TOUR = Path(__file__).parents[1] / "tests" / "cases" / "grand-tour.airship"


def stormy_land(side, zones, moving, end=None):
    """Four zones in five are winds, and each is a streak up to a fifth of the map long."""
    chance, map = random.Random(side), HexMap(side, side, "odd-q", Terrain.filled(side, side, "plains"))
    painted = []
    for number in range(zones):
        wind = Weather("wind", chance.choice(("weak", "average", "strong")), chance.randrange(0, 360, 15))
        other = chance.choice((Weather("thunderstorm"), Weather("icing"), Weather("vortex", ef=0)))
        start = chance.randrange(side), chance.randrange(side)
        finish = map.grid.clamped(tuple(at + chance.randint(-side // 5, side // 5) for at in start))
        runs = stroke(map.grid, start, finish, chance.randint(2, side // (15 if number % 5 else 40) + 2))
        drift = Drift(chance.randrange(360), chance.randint(2, 12))
        weather = wind if number % 5 else other
        painted.append(Zone(id=str(number), weather=weather, runs=runs, drift=drift if moving else None))
    crew, course = (Person("Pilot", piloting=12, arcana=8),), Course(((0, 0), end or (side - 1, side - 1)))
    ship = Ship(
        name="Ship", size="huge", speed=80, hull=400, fuel_oz=9000, fuel_oz_per_hour=3, crew=crew, course=course
    )
    return Campaign(map=map, zones=tuple(painted), ships=(ship,))


def seconds(work, campaign, repeats=3):
    """The least CPU time of a few runs, each with nothing remembered from the last."""
    times = []
    for _ in range(repeats):
        fresh = replace(campaign, zones=tuple([*campaign.zones]))  # noqa: C409 (a new tuple, so a new forecast)
        started = time.process_time()
        work(fresh.state, fresh.world)
        times.append(time.process_time() - started)
    return min(times)


def one_by_one(start, world, voyages=500):
    """The bare engine, with dice but no log."""
    for seed in range(voyages):
        state, dice, hull = start, Roller(seed), world.ship.hull
        while prompt := advance(state, world).prompt:
            if not isinstance(prompt, Roll):
                state = prompt.usual.state
                continue
            rolled, dice = rolled_by_app(prompt, dice)
            hull -= rolled.total if prompt.kind == "damage" else 0
            state = prompt.then("wrecked" if hull <= 0 else rolled.result).state


def networkx_seconds(campaign):
    """It is handed the cost of every step ready made, and only builds its graph and searches it."""
    space = Airspace(campaign.world, RouteLimits(), campaign.clock)
    costs = step_costs(space, space.skies.everywhere(float(campaign.clock)), space.tolls())
    columns = np.arange(space.size).repeat(6), space.neighbours.ravel(), costs[space.neighbours, np.arange(6)].ravel()
    edges = list(zip(*(column.tolist() for column in columns), strict=True))

    def search(state, world):
        graph = networkx.DiGraph()
        graph.add_weighted_edges_from(edges)
        networkx.dijkstra_path(graph, 0, space.size - 1)

    return seconds(search, campaign, 2)


def first_odds_seconds(campaign):
    """On the wall clock, from the submission to a warm worker until the first odds are back."""
    updates = SimpleQueue()
    worker = Worker(updates.put)
    try:
        other = load(GRAND_TOUR)
        worker.submit("warm", find_odds, other.state, other.world, voyages=1)
        while updates.get().status != "done":
            pass
        started = time.perf_counter()
        worker.submit("odds", stream_odds, campaign.state, campaign.world)
        while updates.get().status == "progress":
            pass
        return time.perf_counter() - started
    finally:
        worker.close()


def rows(large=False):
    """Work, its seconds, its yardstick, and the most seconds that the target allows, if there is one."""
    tour, trip = load(GRAND_TOUR), stormy_land(100, 60, moving=True, end=(99, 51))
    plain = seconds(one_by_one, tour)
    yield "10,000 voyages of grand-tour", seconds(find_odds, tour), f"500 one by one: {plain * 1000:,.0f} ms", plain
    yield "A 100-hex plan in moving weather", seconds(make_plan, trip, 9), "a frame", 0.016
    logged = seconds(lambda state, world: (nav_log(plan := make_plan(state, world)), plan.warnings), trip, 9)
    yield "The same with its warnings and whole nav log", logged, "a frame", 0.016
    yield "Its first odds, through the worker", first_odds_seconds(trip), "250 ms", 0.25
    for name, moving, ratio in (("still", False, 20), ("moving", True, 5)):
        land = stormy_land(300, 60, moving)
        theirs, ours = networkx_seconds(land), seconds(find_route, land, 5)
        yardstick = f"networkx: {theirs * 1000:,.0f} ms, {theirs / ours:.1f}× (target {ratio}×)"
        yield f"Corner to corner on 300×300, {name} weather", ours, yardstick, theirs / ratio
    for name, moving in (("still", False), ("moving", True)) * large:
        land = stormy_land(1000, 200, moving)
        yield f"Corner to corner on 1000×1000, {name} weather", seconds(find_route, land, 1), "", None
        yield f"Reach on 1000×1000, {name} weather", seconds(find_reach, land, 1), "", None


def main():
    missed = False
    print("| Work | Time | Yardstick | Met |\n|---|---|---|---|")
    for work, took, yardstick, allowed in rows("--large" in sys.argv):
        met = "" if allowed is None else "yes" if took <= allowed else "NO"
        missed |= met == "NO"
        print(f"| {work} | {took * 1000:,.1f} ms | {yardstick} | {met} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
