"""Small campaigns for tests, and ways to play them."""

from dataclasses import replace

import numpy as np

from airship_gui.campaign.campaign import Campaign, with_item
from airship_gui.campaign.playing import play
from airship_gui.campaign.table import roll_groups
from airship_gui.hexes.region import Region
from airship_gui.importers.encounter_rows import read_rows
from airship_gui.rules.dice import Roller
from airship_gui.rules.maneuvers import Runway
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.weather import Weather
from airship_gui.text.log import word
from airship_gui.voyage.answers import ruled, rulings, typed_dice, typed_total
from airship_gui.voyage.prompts import Roll
from airship_gui.world.airfields import Airfield
from airship_gui.world.encounters.tables import EncounterTable
from airship_gui.world.hex_map import HexMap
from airship_gui.world.ships import Course, Person, Ship
from airship_gui.world.terrain import TERRAIN_CODES, Terrain
from airship_gui.world.zones import Zone

START = 6 * 60
GROUPS = roll_groups(Rules().book.kinds)
LEGEND = {".": "plains", "n": "hills", "s": "swamp", "f": "forest", "^": "mountains", "~": "water"}
PILOT = Person("Ada", piloting=9)
MAGE = Person("Bram", arcana=5, repair=4)
STORM, ICING = Weather("thunderstorm"), Weather("icing")
# Never misses a routine DC, so nothing but the weather decides a voyage.
ACE = Person("Ada", piloting=30)


def wind(strength, source):
    return Weather("wind", strength, source)


def vortex(ef):
    return Weather("vortex", ef=ef)


def make_map(*rows, layout="odd-r"):
    """From rows of `LEGEND` characters."""
    codes = np.array([[TERRAIN_CODES[LEGEND[symbol]] for symbol in row] for row in rows], np.uint8)
    return HexMap(len(rows[0]), len(rows), layout, Terrain.of(codes))


def make_ship(*waypoints, night="camp", stops=(), waits=(), **changes):
    """A Huge ship that crosses a hex an hour."""
    figures = {"id": "wren", "name": "Wren", "size": "huge", "speed": 60, "hull": 200, "fuel_oz": 300}
    course = Course(waypoints, night, stops, waits=waits)
    return Ship(**figures | {"fuel_oz_per_hour": 3, "crew": (PILOT,), "course": course} | changes)


def make_zone(weather, *columns, row=0, **changes):
    """Over some columns of one row."""
    runs = Region.of((column, row) for column in columns)
    return Zone(**{"id": f"{weather.kind}-{columns[0]}-{row}", "weather": weather, "runs": runs} | changes)


def make_field(column, length_ft=1000, heading=90, ground=(), row=0, **changes):
    figures = {"id": f"field-{column}-{row}", "name": f"Field {column}", "hex": (column, row)}
    return Airfield(**figures | {"runways": (Runway(length_ft, heading, ground),)} | changes)


def make_campaign(land="....", zones=(), airfields=(), rules=None, seed=1, **ship):
    """A ship about to fly east along the top row, `land`, with plains below. No hazards are rolled unless asked for."""
    return Campaign(
        rules=rules or Rules(hazards=False),
        map=make_map(land, "." * len(land), "." * len(land)),
        zones=tuple(zones),
        airfields=tuple(airfields),
        ships=(make_ship((0, 0), (len(land) - 1, 0), **ship),),
        dice=Roller(seed),
    )


def asking(campaign, *groups):
    """The table makes these groups of rolls."""
    return replace(campaign, table=replace(campaign.table, asks=groups))


def painted(campaign, zone):
    return replace(campaign, zones=with_item(campaign.zones, zone))


def flown(campaign, minutes=None):
    """Unattended, to the end or to so many minutes after `START`."""
    return play.run(campaign, "end", None if minutes is None else START + minutes).campaign


def to_prompt(campaign):
    """On to the next roll or choice, or to the end, with no die rolled."""
    while not play.pending_prompt(campaign) and not (campaign.voyage and campaign.voyage.state.outcome):
        campaign = play.run(campaign, "roll").campaign
    return campaign


def scripted(campaign, *answers):
    """Answers prompts in turn, and stops at the next. A number is a total; text is faces, a ruling or a choice."""
    for given in answers:
        prompt = play.pending_prompt(campaign := to_prompt(campaign))
        if not isinstance(prompt, Roll):
            campaign = play.choose(campaign, given)
        elif isinstance(given, int):
            campaign = play.answer(campaign, typed_total(prompt, str(given)))
        else:
            campaign = play.answer(campaign, (ruled if given in rulings(prompt) else typed_dice)(prompt, given))
    return to_prompt(campaign)


def acted(campaign, action, *arguments, **options):
    """After one of the GM's actions, given the arguments that follow its state and world."""
    return play.act(campaign, lambda state, world: action(state, world, *arguments, **options))


def summary(campaign):
    """The voyage's outcome, minutes and ounces."""
    state = campaign.voyage.state
    return state.outcome, state.elapsed, state.fuel_used


def events(campaign, kind):
    """The log's events of one kind, or its rolls of one kind."""
    logged = (line.event for line in campaign.voyage.log)
    return [event for event in logged if (event.roll.kind if event.roll else event.kind) == kind]


def log_text(campaign):
    worded = (word(line, campaign.map, campaign.book) for line in campaign.voyage.log)
    return [f"{each.title} | {each.detail}".removesuffix(" | ") for each in worded]


def make_table(rows="Harpies", **changes):
    """From its rows as the editor has them. Wherever it applies, it is certain."""
    dice, rows, _ = read_rows(rows)
    return EncounterTable(**{"name": "Sky", "dice": dice, "rows": rows, "chance": (1, 1)} | changes)


def with_tables(campaign, *tables):
    return replace(campaign, encounter_tables=tables)
