"""Small random campaigns, and a search by trial and error that the navigator's routes are held against.

It shares nothing with the navigator's search: it changes courses at random, and the engine flies each.
"""

import math
import random
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from airship_gui.campaign.campaign import Campaign
from airship_gui.hexes.areas import stroke
from airship_gui.hexes.grid import LAYOUTS
from airship_gui.planning.odds.odds import find_odds
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.reach import find_reach
from airship_gui.planning.routing.routes import find_route
from airship_gui.planning.routing.trials import Proposal, keeps_to, trial
from airship_gui.rules.dice import Dice
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import Effect, WeatherCheck, WeatherKind
from airship_gui.voyage.actions import set_boost
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import Person, Wait
from airship_gui.world.zones import Drift, Zone
from tests.builders import ICING, MAGE, STORM, acted, flown, make_field, make_map, make_ship, vortex, wind

SAND = WeatherCheck(
    every="hour", skill="piloting", dc=12, pass_=Effect(speed_percent=50), fail=Effect(Dice(2, 6), speed_percent=0)
)
KINDS = (
    WeatherKind(kind="sandstorm", name="Sandstorm", speed=-10, no_camp=True, check=SAND),
    WeatherKind(kind="hail", name="Hail", check=WeatherCheck(die=Dice(1, 4), fails_on=2, fail=Effect(Dice(2, 4)))),
    WeatherKind(kind="ley", name="Ley line", speed=25),
)
LIMITS = (*[RouteLimits()] * 5, RouteLimits(avoid=("thunderstorm",)), RouteLimits(most_ef=-1, avoid=("sandstorm",)))


class Verdict(NamedTuple):
    """By how much the best rival beats the fastest route, and the safest."""

    refused: bool
    hides_a_route: bool = False
    minutes: float = 0
    points: float = 0


def _zone(chance, number, grid):
    source = chance.choice((*range(0, 360, 30), "head", "cross"))
    winds = [wind(chance.choice(("weak", "average", "strong")), source)] * 4
    own = Weather(chance.choice(KINDS).kind)
    weather = chance.choice((*winds, STORM, STORM, vortex(chance.randrange(5)), vortex(0), ICING, own, own))
    ends = [(chance.randrange(grid.columns), chance.randrange(grid.rows)) for _ in range(2)]
    starts = chance.choice((0, chance.randrange(20), Fraction(chance.randrange(80), 4)))
    return Zone(
        id=str(number),
        weather=weather,
        runs=stroke(grid, *ends, chance.randint(0, 2)),
        starts_hour=starts,
        ends_hour=chance.choice((None, max(starts, 6) + chance.randint(1, 14), max(starts, 6) + chance.randint(1, 40))),
        drift=chance.choice((None, Drift(chance.randrange(360), Fraction(chance.randint(2, 10), 2)))),
    )


def small_campaign(seed):
    """Moving and timed weather, own kinds, camps, fuel stops, limits, a boost, and sometimes a ship under way."""
    chance = random.Random(seed)
    columns, rows = chance.randint(6, 13), chance.randint(2, 6)
    start, end = (0, chance.randrange(rows)), (columns - 1, chance.randrange(rows))
    ground = [[chance.choice("......ns~~f") for _ in range(columns)] for _ in range(rows)]
    map = make_map(*("".join(row) for row in ground), layout=chance.choice(LAYOUTS))
    hexes = {start, end, *((chance.randrange(columns), chance.randrange(rows)) for _ in range(chance.randint(0, 3)))}
    fields = [
        make_field(
            column, chance.choice((900, 900, 900, 320)), chance.randrange(0, 180, 30), row=row, id=f"f{column}-{row}"
        )
        for column, row in sorted(hexes)
    ]
    pilot, tank = Person("Ada", piloting=chance.choice((5, 7, 9, 12))), chance.choice((24, 36, 48, 300))
    ship = make_ship(
        start,
        end,
        night=chance.choice(("camp", "dawn", "fly")),
        speed=chance.choice((40, 50, 60, 70, 90)),
        hull=chance.choice((40, 100, 200)),
        fuel_oz=chance.choice((tank, tank, tank * 2 // 3)),
        tank_oz=tank,
        crew=chance.choice(((pilot,), (pilot, MAGE))),
    )
    campaign = Campaign(
        rules=Rules(hazards=chance.random() < 0.5, wind_stalls=chance.random() < 0.1),
        clock_hour=chance.choice((6, 6, 9, 15)),
        map=map,
        weather_kinds=KINDS,
        zones=tuple(_zone(chance, number, map.grid) for number in range(chance.randint(2, 8))),
        airfields=tuple(fields),
        ships=(ship,),
        route_limits=chance.choice(LIMITS),
    )
    if chance.random() < 0.2:
        campaign = acted(campaign, set_boost, 10)
    if chance.random() < 0.2:
        later = flown(campaign, campaign.clock - 360 + chance.randint(10, 150))
        campaign = later if later.under_way and later.state.hex != end else campaign
    return campaign


def _changed(chance, campaign, proposal):
    """With one thing different: a waypoint, a stop or a wait."""
    grid, (waypoints, stops, waits) = campaign.map.grid, map(list, proposal)
    at, now = chance.randrange(1, len(waypoints)), math.ceil(campaign.clock / 60)
    match chance.choice(("add", "add", "move", "drop", "stop", "wait", "wait", "shift", "shift", "unwait")):
        case "add":
            near = chance.choice(grid.line(waypoints[at - 1], waypoints[at]))
            waypoints.insert(at, chance.choice([hex for hex in grid.within(near, 2) if grid.holds(hex)]))
        case "move" if at < len(waypoints) - 1:
            waypoints[at] = chance.choice(grid.neighbours(waypoints[at]))
        case "drop" if at < len(waypoints) - 1:
            del waypoints[at]
        case "stop":
            waypoints.insert(at, hex := chance.choice(campaign.airfields).hex)
            stops.append(hex)
        case "wait":
            waypoints.insert(at, hex := chance.choice(grid.line(waypoints[at - 1], waypoints[at])))
            waits.insert(
                0,
                Wait(
                    chance.choice((hex, waypoints[0])),
                    now + chance.choice((chance.randint(1, 12), chance.randint(1, 46))),
                    chance.random() < 0.5,
                ),
            )
        case "shift" if waits:
            wait = waits.pop(chance.randrange(len(waits)))
            hour = max(0, wait.until_hour + Fraction(chance.choice((-240, -60, -15, -5, 5, 15, 60, 240)), 60))
            waits.insert(0, replace(wait, until_hour=hour))
        case "unwait" if waits:
            del waits[chance.randrange(len(waits))]
    waypoints = [hex for at, hex in enumerate(waypoints) if not at or hex != waypoints[at - 1]]
    waits = {wait.hex: wait for wait in reversed(waits) if wait.hex in waypoints}
    return Proposal(tuple(waypoints), tuple({stop for stop in stops if stop in waypoints[1:-1]}), tuple(waits.values()))


def rivals(campaign, seed, tries, starts=()):
    """The plans of courses that arrive within the limits. It works on from the best so far, and from `starts`."""
    chance, state, world = random.Random(seed), campaign.state, campaign.world
    pool, found = [Proposal((state.hex, world.path[-1])), *starts], {}
    for _ in range(tries):
        best = min(found, key=lambda each: found[each].end.clock, default=pool[0])
        proposal = chance.choice((best, chance.choice(pool), chance.choice(list(found) or pool)))
        for _ in range(chance.randint(1, 3)):
            proposal = _changed(chance, campaign, proposal)
        plan = trial(state, world, proposal)
        if plan.outcome == "arrived" and keeps_to(plan, campaign.route_limits):
            found[proposal] = plan
    return found


def chance_of(plan, voyages, seed=7):
    return find_odds(plan.start, plan.world, voyages, seed).share("arrived")


def verdict(seed, tries=400, weighed=12):
    campaign = small_campaign(seed)
    state, world, limits = campaign.state, campaign.world, campaign.route_limits
    if isinstance(fastest := find_route(state, world, limits), NoRoute):
        return Verdict(True, hides_a_route=bool(rivals(campaign, seed, 2 * tries)))
    courses = fastest.course, find_route(state, world, limits, "safest").course
    found = list(rivals(campaign, seed, tries, courses).values())
    fastest, safest = (trial(state, world, course) for course in courses)
    sample = random.Random(seed).sample(found, min(weighed, len(found)))
    rival = max([fastest, *sample], key=lambda plan: chance_of(plan, 200, seed=3))
    minutes = fastest.end.clock - min(plan.end.clock for plan in (fastest, *found))
    # Only a rival that seems to be ahead is worth a large sample.
    for voyages in (1000, 10_000):
        if (points := 100 * (chance_of(rival, voyages) - chance_of(safest, voyages))) < 0.5:
            break
    return Verdict(False, False, float(minutes), points)


def reach_against_routes(seed, most=8):
    """For some hexes, the minutes to each by its fastest route and by the reach. No fuel is sold."""
    campaign = small_campaign(seed)
    fields = tuple(replace(field, sells_fuel=False) for field in campaign.airfields)
    campaign = replace(campaign, airfields=fields)
    state, world, limits = campaign.state, campaign.world, campaign.route_limits
    if isinstance(reach := find_reach(state, world, limits), NoRoute):
        return []
    # Reach is of being over a hex, so it can be compared only where the landing is never in doubt.
    hexes = [(int(column), int(row)) for row, column in np.ndindex(reach.hours.shape)]
    plains = [hex for hex in hexes if world.map.terrain[hex] == "plains" and hex not in (state.hex, *world.airfield_at)]
    pairs = []
    for column, row in random.Random(seed).sample(plains, min(most, len(plains))):
        route = find_route(state, world, limits, end=(column, row))
        pairs.append(
            (
                math.inf if isinstance(route, NoRoute) else float(route.plan.minutes),
                60 * float(reach.hours[row, column]),
            )
        )
    return pairs
