"""The campaigns that everything is timed on."""

import base64
import os
import random
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from airship_gui.bundled import DEMO
from airship_gui.campaign.archive import keep_result, with_clock
from airship_gui.campaign.campaign import Campaign, new_id
from airship_gui.campaign.consistency import with_ids
from airship_gui.campaign.edits.zone_edits import with_generated
from airship_gui.campaign.files.storage import load
from airship_gui.campaign.playing.play import run
from airship_gui.hexes.areas import stroke
from airship_gui.rules.dice import Roller
from airship_gui.rules.maneuvers import Runway
from airship_gui.rules.weather import Weather
from airship_gui.world.airfields import Airfield
from airship_gui.world.hex_map import HexMap
from airship_gui.world.land_generator import generate_land
from airship_gui.world.picture import Alignment, Picture
from airship_gui.world.sample_ships import sample_ships
from airship_gui.world.terrain import Terrain
from airship_gui.world.weather_generator import SEASONS, generate_weather
from airship_gui.world.zones import Drift, Zone

SEED = int(os.environ.get("BENCHMARK_SEED", "11"))
MAPS = ("Demo", "100²", "316²", "1000²", "50 MP")
SIDES = {"100²": 100, "316²": 316, "1000²": 1000}
_ZONES = 200
_WEEK_HOURS = 7 * 24
_KINDS = "clear", "cloudy", "fog", "wind", "thunderstorm", "vortex", "icing", "wind", "wind"
_PICTURE = 8660, 5774


def _zone(grid, chance):
    """A streak whose size follows the map's. Every other one drifts."""
    kind, reach = chance.choice(_KINDS), max(grid.columns // 16, 2)
    details = {"wind": {"strength": "weak", "from_": chance.randrange(360)}, "vortex": {"ef": 0}}.get(kind, {})
    start = chance.randrange(grid.columns), chance.randrange(grid.rows)
    end = grid.clamped(tuple(at + chance.randint(-reach, reach) for at in start))
    drift = Drift(chance.randrange(360), chance.randint(2, 12)) if chance.random() < 0.5 else None
    return Zone(
        weather=Weather(kind, **details), runs=stroke(grid, start, end, chance.randint(1, reach // 2)), drift=drift
    )


def _picture_map(seed):
    width, height = _PICTURE
    blotches = np.frombuffer(random.Random(seed).randbytes(4 * (width // 20) * (height // 20)), np.uint8)
    small = QImage(blotches, width // 20, height // 20, QImage.Format.Format_RGBX8888)
    buffer = QBuffer()
    small.scaled(width, height).save(buffer, "JPEG", 80)
    picture = Picture("jpeg", Alignment(50, 50, 86, 99), base64.b64encode(buffer.data().data()).decode())
    return HexMap(100, 58, "odd-q", Terrain.filled(100, 58, "blank"), picture=picture)


def campaign_on(name, seed):
    """The demo as it ships, or 200 zones and a 100-hex course across the middle of a map."""
    if name == "Demo":
        return replace(load(DEMO), dice=Roller(seed))
    map = generate_land(SIDES[name], SIDES[name], "odd-q", seed) if name in SIDES else _picture_map(seed)
    chance, x, y = random.Random(seed), map.columns // 2, map.rows // 2
    waypoints = (x - 20, y + 10), (x + 20, y + 10), (x + 20, y - 10), (x - 20, y - 10)
    ship = replace(sample_ships()[0], speed=110, hull=2000, max_hull=2000, fuel_oz=900, tank_oz=900).plotted(waypoints)
    fields = tuple(Airfield(name=f"Field {at}", hex=hex, runways=(Runway(900),)) for at, hex in enumerate(waypoints))
    zones = tuple(_zone(map.grid, chance) for _ in range(_ZONES))
    return with_ids(Campaign(name=name, map=map, zones=zones, airfields=fields, ships=(ship,), dice=Roller(seed)))


def with_a_week_of_weather(campaign, week):
    season = SEASONS[week // 13 % len(SEASONS)]
    return with_generated(
        campaign, generate_weather(campaign.map, "temperate", season, week, int(campaign.clock_hour), 7)
    )


def weeks_of(start, weeks):
    """The campaign in that week, each one before it having had its weather generated and a voyage flown and kept.

    Every age ends the same way, at dawn with the first week's weather ahead, so that only the past differs.
    """
    campaign = start
    for week in range(1, weeks):
        campaign = keep_result(run(with_a_week_of_weather(campaign, week), "end").campaign)
        campaign = with_clock(campaign, start.clock_hour + week * _WEEK_HOURS).with_ship(start.ship)
    first, hours = with_a_week_of_weather(start, 0).zones, (weeks - 1) * _WEEK_HOURS
    later = tuple(
        replace(
            zone, id=new_id(), starts_hour=zone.starts_hour + hours, ends_hour=zone.ends_hour and zone.ends_hour + hours
        )
        for zone in first
    )
    return replace(campaign, zones=later)
