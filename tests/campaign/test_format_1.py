"""A format-1 campaign that uses every feature must open for ever. Never regenerate the file to make these pass."""

from fractions import Fraction

import pytest

from airship_gui.campaign.files.file_format import decode
from airship_gui.campaign.files.picture_header import pixel_size
from airship_gui.campaign.files.storage import load
from airship_gui.campaign.playing import play, rewinding
from airship_gui.rules.dice import Dice, Roller
from airship_gui.text.log import word
from airship_gui.world.picture import Alignment
from tests.campaign.files import FORMAT_1, GONE, changed, old_tree, refusal_of


@pytest.fixture(scope="module")
def campaign():
    return load(FORMAT_1)


def test_the_map_and_its_picture(campaign):
    map = campaign.map
    assert (campaign.name, map.columns, map.rows, map.layout) == ("The Salt Marches ⛅", 8, 4, "even-r")
    assert map.terrain.counts() == {"plains": 18, "hills": 2, "mountains": 2, "forest": 4, "water": 5, "swamp": 1}
    assert (map.terrain[4, 2], map.label((0, 1))) == ("swamp", "01.10")
    assert [(place.name, place.hidden) for place in map.places] == [("Brinewick", False), ("قلعة الريح", True)]
    assert (map.ways[0].kind, map.ways[0].hexes) == ("river", ((3, 0), (3, 1), (3, 2)))
    assert (pixel_size(map.picture), map.picture.alignment) == ((88, 40), Alignment(10.25, 6.1, 10.1, 8.7))


def test_the_weather(campaign):
    trades, storm, twister, ice, *_ = campaign.zones
    assert {zone.weather.kind for zone in campaign.zones} == set(campaign.book.kinds)
    assert (trades.weather.from_, storm.name) == (Fraction(495, 2), "<b>Grumbler</b>")
    assert (set(storm.runs), twister.hidden, twister.weather.ef) == ({(2, 1), (2, 2), (3, 2)}, True, 1)
    assert (ice.starts_hour, ice.ends_hour, ice.drift.hours_per_hex) == (6, 30, Fraction(4, 3))
    assert set(ice.region_at(campaign.map.grid, 10 * 60)) == {(1, 0), (2, 0), (3, 0)}


def test_the_airfields_and_notes(campaign):
    brinewick, mill, glade = campaign.airfields
    assert (brinewick.runways[1].ground, mill.name) == (("uneven", "muddy"), "=Mill")
    assert (glade.hidden, glade.sells_fuel, glade.clearing.outline[2]) == (True, False, (520.5, 150))
    assert (campaign.notes[0].hex, campaign.notes[0].text) == ((6, 1), "A bell tolls.\nNobody is near.")


def test_the_rules_and_the_table(campaign):
    book = campaign.rules.book
    assert (book.wind_stalls, book.lightning_damage, book.size_squares["huge"]) == (True, Dice(2, 6), Fraction(2, 5))
    assert book.wind_speed == {"weak": 5, "average": 20, "strong": 30}
    assert (campaign.table.asks, campaign.table.hidden_rolls) == (("vortex",), ("lightning",))
    assert (campaign.fog.enabled, campaign.fog.sight, len(campaign.fog.revealed)) == (True, 1, 24)
    assert (set(campaign.route_limits.no_fly), campaign.route_limits.most_ef) == ({(4, 0), (5, 0)}, 1)


def test_the_ships(campaign):
    moth, wren = campaign.ships
    assert (moth.hex, moth.fuel_oz, moth.vtol, moth.buoyant, moth.pilot.proficient) == ((6, 2), 3, True, True, False)
    assert (wren.hull, wren.max_hull, wren.fuel_oz, wren.tank_oz, wren.load_lb) == (100, 120, 45, 48, Fraction(641, 2))
    assert [(person.name, person.damage) for person in wren.crew] == [("Ada", 10), ("Bröm", 12)]
    assert (wren.course.stops, wren.course.takeoff.speed, wren.course.landing.short_field) == (((3, 1),), 50, True)
    assert wren.alternatives[0].waypoints == ((0, 1), (4, 3), (7, 1))


def test_the_voyage_resumes_at_its_vortex_check(campaign):
    roll = play.pending_prompt(campaign)
    assert (campaign.ship.name, campaign.clock, campaign.ship_dice) == ("Wren", Fraction(31805, 42), Roller(7, 13))
    assert (roll.kind, roll.who, roll.modifier, roll.dcs[0].total) == ("vortex", "Ada", 12, 15)
    assert (campaign.voyage.hull_damage, campaign.state.fuel_used) == (10, 21)


def test_the_log_rewinds_to_the_fight(campaign):
    assert word(campaign.voyage.log[6], campaign.map, campaign.book).detail == "Harpies"
    back = rewinding.rewind(campaign, 6)
    assert (back.clock, back.ship.hull, back.ship.fuel_oz, back.state.hex) == (537, 110, 27, (1, 1))


def test_the_journal(campaign):
    (past,) = campaign.journal
    assert (past.ship_id, past.state.outcome, past.state.elapsed) == ("moth", "arrived", 72)
    assert past.voyage.track == [(7, 2), (6, 2)]


def test_a_file_written_by_hand_flies():
    written = """{"format": 1,
      "map": {"columns": 3, "rows": 1, "layout": "odd-r", "terrain": {"legend": {".": "plains"}, "rows": ["..."]}},
      "ships": [{"name": "Gull", "size": "large", "speed": 60, "hull": 80, "fuel_oz": 24, "fuel_oz_per_hour": 3,
                 "crew": [{"name": "Ada", "piloting": 30}], "course": {"waypoints": [[0, 0], [2, 0]]}}],
      "rules": {"hazards": false}}"""
    state = play.fly_alone(decode(written.encode()), Roller(1)).voyage.state
    assert (state.outcome, state.elapsed, state.fuel_used) == ("arrived", 120, 6)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("voyage.state.fule", 1, "voyage.state: there is no key called “fule”. Did you mean “fuel”?"),
        ("voyage.state.came_from", GONE, "voyage.state.came_from: should be the hex beside the one being entered."),
        ("voyage.state.vortex", "pased", "voyage.state.vortex: should be passed or failed, not “pased”."),
        ("voyage.state.harm", {"cause": "hail"}, "voyage.state.harm.cause: should be lightning, vortex, solid"),
        ("voyage.log.2.state.clock", "noon", "voyage.log[2].state.clock: "),
        ("journal.0.log.1.event.kind", "fule", "journal[0].log[1].event.kind: "),
        ("journal", {}, "journal: should be a list in [ ]."),
        ("voyge", {}, "there is no key called “voyge”. Did you mean “voyage”?"),
        ("voyages", [], "there is no key called “voyages” in format 1. Did you mean “voyage”?"),
    ],
)
def test_a_fault_is_named_at_the_old_files_own_keys(path, value, message):
    assert refusal_of(changed(path, value, old_tree())).startswith(message)
