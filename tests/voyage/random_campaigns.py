"""Seeded campaigns that between them meet every rule."""

import random
from dataclasses import replace
from fractions import Fraction

from airship_gui.campaign.campaign import Campaign
from airship_gui.hexes.grid import LAYOUTS
from airship_gui.rules.dice import Roller
from airship_gui.rules.rulebook import Rules
from airship_gui.world.zones import Drift
from tests import builders as build

ROWS = {"uneventful": [1, 30], "crosswind": [31, 50], "air_traffic": [51, 75], "rough_runway": [76, 90]}
TROUBLE = {"hazard_table": ROWS | {"equipment_failure": [91, 100]}}


def random_campaign(seed, house=None):
    pick = random.Random(seed).choice
    zones = []
    for number in range(pick(range(6))):
        wind = build.wind(pick(["weak", "average", "strong"]), pick(["head", "cross", *range(0, 360, 50)]))
        weather, first = pick([wind, wind, build.STORM, build.ICING, build.vortex(pick([0, 1, 4]))]), pick(range(7))
        timing = pick([{}, {}, {"ends_hour": Fraction(19, 2)}, {"starts_hour": 6, "drift": Drift(270, Fraction(3, 2))}])
        zones.append(build.make_zone(weather, first, first + 1, row=pick([0, 0, 1]), id=str(number), **timing))
    fields = [build.make_field(0, pick([160, 900])), build.make_field(7, pick([320, 900]), pick([0, 60]), row=1)]
    pilot = replace(build.PILOT, piloting=pick([6, 12, 16]), proficient=pick([True, True, False]), weight_lb=150)
    ship = build.make_ship(
        *[(0, 0), (4, 0), (7, 0), (7, 1)],
        stops=pick([(), ((4, 0),)]),
        speed=pick([45, 60, 70, 95]),
        cargo_lb=pick([0, 0, 110]),
        fuel_oz=pick([9, 21, 300, 300, 300]),
        buoyant=pick([False, False, False, True]),
        crew=pick([(pilot,), (pilot, build.MAGE)]),
    )
    return Campaign(
        rules=Rules(pick(["combined", "combined", "5e", "modern"]), house=TROUBLE | (house or {})),
        map=build.make_map(*("".join(pick("....ns~") for _ in range(8)) for _ in range(2)), layout=pick(LAYOUTS)),
        zones=tuple(zones),
        airfields=tuple(fields),
        ships=(ship,),
        dice=Roller(seed),
    )
