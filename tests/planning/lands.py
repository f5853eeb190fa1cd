"""Campaigns with seeded, random weather, for the searches' property tests."""

import random
from dataclasses import replace
from fractions import Fraction

from airship_gui.campaign.campaign import Campaign
from airship_gui.errors import Refusal
from airship_gui.hexes.areas import stroke
from airship_gui.hexes.grid import LAYOUTS
from airship_gui.hexes.region import Region
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.trials import trial
from airship_gui.rules.rulebook import Rules
from airship_gui.text.routes import no_route_text
from airship_gui.world.zones import Drift, Zone
from tests.builders import ACE, ICING, MAGE, STORM, make_map, make_ship, vortex, wind


def open_land(columns, rows, start, end, zones=(), airfields=(), **ship):
    map, ship = make_map(*["." * columns] * rows), make_ship(start, end, **{"crew": (ACE,)} | ship)
    return Campaign(rules=Rules(hazards=False), map=map, zones=tuple(zones), airfields=tuple(airfields), ships=(ship,))


def belt(weather, column, rows, **changes):
    """Down one column."""
    return Zone(id=f"belt-{column}", weather=weather, runs=Region.of((column, row) for row in rows), **changes)


def random_land(seed, moving=False, icing=False, **ship):
    chance = random.Random(seed)
    columns, rows = chance.randint(6, 16), chance.randint(5, 12)
    start, end = (0, chance.randrange(rows)), (columns - 1, chance.randrange(rows))
    ground = [[chance.choice("...n~f") for _ in range(columns)] for _ in range(rows)]
    ground[start[1]][start[0]] = ground[end[1]][end[0]] = "."
    map, zones = make_map(*("".join(row) for row in ground), layout=chance.choice(LAYOUTS)), []
    for number in range(chance.randint(3, 12)):
        source = chance.choice((*range(0, 360, 15), "head", "tail", "cross"))
        winds = [wind(chance.choice(("weak", "average", "strong")), source)] * 5
        weather = chance.choice((*winds, STORM, vortex(chance.randrange(4)), *[ICING] * icing))
        ends = [(chance.randrange(columns), chance.randrange(rows)) for _ in range(2)]
        zone = Zone(id=str(number), weather=weather, runs=stroke(map.grid, *ends, chance.randint(0, 2)))
        if moving and chance.random() < 0.8:
            drift, starts = Drift(chance.randrange(360), Fraction(chance.randint(1, 12), 2)), chance.randrange(12)
            lasts = chance.choice((None, starts + chance.randint(1, 30)))
            zone = replace(zone, drift=chance.choice((drift, drift, None)), starts_hour=starts, ends_hour=lasts)
        zones.append(zone)
    figures = {"speed": chance.choice((40, 50, 70, 90)), "night": chance.choice(("camp", "fly")), "fuel_oz": 3000}
    ship = make_ship(start, end, **figures | {"crew": chance.choice(((ACE,), (ACE, MAGE)))} | ship)
    return Campaign(rules=Rules(hazards=False, wind_stalls=seed % 4 == 0), map=map, zones=tuple(zones), ships=(ship,))


def unless_blocked(found, campaign):
    """What a search found; if there is no route, a Refusal in the words that the GM reads."""
    if isinstance(found, NoRoute):
        raise Refusal(no_route_text(found, campaign.state, campaign.world))
    return found


def plan_of(campaign, route):
    return trial(campaign.state, campaign.world, route.course)
