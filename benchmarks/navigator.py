"""Times plans, odds, routes and reach against their yardsticks."""

import random
import time
from dataclasses import replace
from pathlib import Path

import networkx
import numpy as np

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.storage import load
from airship_gui.hexes.areas import stroke
from airship_gui.planning.odds.odds import find_odds
from airship_gui.planning.plan import make_plan
from airship_gui.planning.routing.airspace import Airspace
from airship_gui.planning.routing.frozen import step_costs
from airship_gui.planning.routing.routes import find_route
from airship_gui.rules.dice import Roller
from airship_gui.rules.weather import Weather
from airship_gui.voyage.answers import rolled_by_app
from airship_gui.voyage.engine import tick
from airship_gui.voyage.prompts import Choice, Roll
from airship_gui.world.hex_map import HexMap
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import Course, Person, Ship
from airship_gui.world.terrain import Terrain
from airship_gui.world.zones import Drift, Zone

GRAND_TOUR = Path(__file__).parents[1] / "tests" / "cases" / "grand-tour.airship"


def stormy_land(side, zones, moving, end=None, seed=0):
    """Four zones in five are winds, and each is a streak up to a fifth of the map long."""
    chance, map = random.Random(side + seed), HexMap(side, side, "odd-q", Terrain.filled(side, side, "plains"))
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
        while prompt := tick(state, world):
            if not isinstance(prompt, Roll):
                state = (prompt.usual if isinstance(prompt, Choice) else prompt).state
                continue
            rolled, dice = rolled_by_app(prompt, dice)
            hull -= rolled.total if prompt.kind == "damage" else 0
            state = prompt.then("wrecked" if hull <= 0 else rolled.result).state


def networkx_seconds(campaign):
    """It is handed the cost of every step ready made, and only builds its graph and searches it."""
    space = Airspace(campaign.world, RouteLimits(), campaign.state)
    costs = step_costs(space, space.skies.everywhere(float(campaign.clock)))
    columns = np.arange(space.size).repeat(6), space.neighbours.ravel(), costs[space.neighbours, np.arange(6)].ravel()
    edges = list(zip(*(column.tolist() for column in columns), strict=True))

    def search(state, world):
        graph = networkx.DiGraph()
        graph.add_weighted_edges_from(edges)
        networkx.dijkstra_path(graph, 0, space.size - 1)

    return seconds(search, campaign, 2)


def against_yardsticks():
    """Work, our seconds, the yardstick's name and seconds, and the least ratio wanted."""
    tour = load(GRAND_TOUR)
    yield "10,000 voyages of grand-tour", seconds(find_odds, tour), "500 flown one by one", seconds(one_by_one, tour), 1
    yield (
        "A 100-hex plan in moving weather",
        seconds(make_plan, stormy_land(100, 60, True, (99, 51)), 9),
        "a frame",
        0.016,
        1,
    )
    for name, moving, ratio in (("still", False, 20), ("moving", True, 5)):
        land = stormy_land(300, 60, moving)
        work = f"Corner-to-corner route, 300², {name} weather"
        yield work, seconds(find_route, land, 5), "networkx", networkx_seconds(land), ratio
