"""Campaigns survive being written and read, and a bad file gets one message with its place and cause."""

import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.files.writer import written
from airship_gui.campaign.playing import play, rewinding
from airship_gui.errors import Refusal
from airship_gui.values import MOST_HOURS
from tests.campaign.files import FORMAT_1, GONE, changed, full_tree, refusal_of

TEXT = FORMAT_1.read_text(encoding="utf-8")
CAMPAIGN = decode(FORMAT_1.read_bytes())
NEW = {key: value for key, value in full_tree().items() if key not in ("voyages", "journal")}


def test_saving_twice_gives_the_same_bytes_and_an_equal_campaign():
    first = encode(CAMPAIGN)
    assert decode(first) == CAMPAIGN
    assert encode(CAMPAIGN) == encode(decode(first)) == first


def test_a_save_after_others_is_the_same_as_a_first_save():
    flown = play.run(CAMPAIGN, "end").campaign
    for campaign in (CAMPAIGN, flown, rewinding.rewind(flown, 3), replace(flown, zones=flown.zones[:2:-1]), CAMPAIGN):
        assert encode(campaign) == b"".join(written(campaign).pieces) + b"\n"
        assert decode(encode(campaign)) == campaign


def test_only_what_changed_is_written_again():
    before = written(CAMPAIGN)
    faded = replace(CAMPAIGN.map, picture=replace(CAMPAIGN.map.picture, terrain_opacity=0.1))
    after = written(replace(play.run(CAMPAIGN, "end").campaign, map=faded), before)
    kept = {id(piece) for piece in before.pieces}
    fresh = b"".join(piece for piece in after.pieces if id(piece) not in kept)
    assert b'"ended"' in fresh
    assert not any(old in fresh for old in (b"Harpies", b"legend", b"Grumbler", faded.picture.base64.encode()))


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-16"),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        f"\n\n{TEXT.rstrip()}".encode(),
        json.dumps(full_tree(), indent="\t", sort_keys=True).replace("/", "\\/").encode(),
        changed("ships.1.size", " Huge"),
        changed("ships.1.hull", 100.0),
        changed("ships.1.hull", "100"),
    ],
    ids=["bom", "crlf", "utf-16", "utf-16-be", "blank lines", "reformatted", "capital", "point zero", "quoted"],
)
def test_a_file_resaved_or_retyped_opens_the_same(data):
    assert decode(data) == CAMPAIGN


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("ships.1.crew.1.piloting", "good", "ships[1].crew[1].piloting: should be a whole number, not “good”."),
        ("ships.1.hull", True, "ships[1].hull: should be a whole number, not “true”."),
        ("ships.1.hull", -5, "ships[1].hull: should be at least 0, not -5."),
        ("ships.1.speed", 10**9, "ships[1].speed: should be at most 10,000, not 1000000000."),
        ("ships.1.speed", float("nan"), "ships[1].speed: should be an ordinary number, not NaN."),
        ("ships.1.fuel_oz", float("inf"), "ships[1].fuel_oz: should be from 0 to 1,000,000."),
        ("ships.1.cargo_lb", "1,200", 'ships[1].cargo_lb: should be a number such as 1200, 2.5 or "1/3".'),
        ("ships.1.speed", GONE, "ships[1]: “speed” is missing."),
        ("ships.1.hull", 500, "ships[1]: “hull” should not be more than “max_hull”."),
        ("ships.1.name", "x" * 201, "ships[1].name: has 201 characters, and the limit is 200."),
        ("ships.0.hex", [1], "ships[0].hex: the list has too few numbers."),
        ("ships.0.hex", [8, 0], "ships[0].hex: [8, 0] is off the map, which runs from [0, 0] to [7, 3]."),
        ("ships.0.id", "trades", "ships[0].id: “trades” is used twice."),
        (
            "ships.0.course.night",
            "cmap",
            "ships[0].course.night: should be dawn, camp or fly, not “cmap”. Did you mean “camp”?",
        ),
        ("zones.0.weather.form", 9, "zones[0].weather: there is no key called “form”. Did you mean “from”?"),
        ("zones.0.runs.0", [1, 5, 2], "zones[0].runs: the run [1, 5, 2] ends before it starts."),
        ("zones.2.weather.ef", GONE, "zones[2].weather: vortex needs “ef”."),
        ("zones", {}, "zones: should be a list in [ ], not keys and values."),
        ("Zones", [], "there is no key called “Zones”. Did you mean “zones”?"),
        ("fog.xyz", 1, "fog: there is no key called “xyz”. The keys here are enabled, sight, revealed, by_hand."),
        ("voyages.0.state.fule", 1, "voyages[0].state: there is no key called “fule”. Did you mean “fuel”?"),
        (
            "voyages.0.state.came_from",
            GONE,
            "voyages[0].state.came_from: should be the hex beside the one being entered.",
        ),
        ("rules.house.icing_cd", 5, "rules.house: there is no rule called “icing_cd”. Did you mean “icing_dc”?"),
        ("map.columns", 2001, "map.columns: should be at most 2,000, not 2001."),
        ("map.picture.alignment.x", float("nan"), "map.picture.alignment.x: should be an ordinary number, not NaN."),
        ("map.terrain.rows.1", "...?....", "map.terrain: “?” at column 3 of rows[1] is not in the legend."),
        ("map.terrain.legend.h", "\ud800", "It holds half of a character, \\ud800. Delete that."),
        ("map.terrain.rows.1", "...\0....", "map.terrain: “�” at column 3 of rows[1] is not in the legend."),
        ("format", "1", "format: should be the number 2, not “1”."),
        ("format", GONE, '“format” is missing. A campaign starts with "format": 2.'),
    ],
)
def test_a_fault_is_named_with_its_place(path, value, message):
    assert refusal_of(changed(path, value)) == message


def test_a_misspelt_key_is_blamed_and_not_the_one_that_it_leaves_missing():
    message = refusal_of(TEXT.replace('"speed": 50, "hull"', '"sped": 50, "hull"', 1).encode())
    assert message == "ships[0]: there is no key called “sped”. Did you mean “speed”?"


def test_a_ship_that_a_rewind_would_bring_back_is_checked_too():
    at = max(at for at, line in enumerate(CAMPAIGN.voyage.log) if line.ship)
    message = refusal_of(changed(f"voyages.0.log.{at}.ship.alternatives.0.waypoints.1", [9, 9]))
    assert message.startswith(f"voyages[0].log[{at}].ship.alternatives[0].waypoints[1]: [9, 9] is off the map")


def test_a_key_given_twice_is_refused():
    message = refusal_of(TEXT.replace('"name": "Ada"', '"name": "Ada", "name": "Eve"', 1).encode())
    assert message == "ships[1].crew[0]: “name” is given twice. Remove one of them."


def test_a_newer_format_is_refused_as_such_whatever_it_holds():
    assert "format 3, from a newer Airship Navigator" in refusal_of(b'{"format": 3, "planets": []}')


@pytest.mark.parametrize(
    "data", [b"\x1f\x8b\x08\0ab", b"<?xml?><map/>", b"\x89PNG\r\n", b"0101 forest", b'{"tiledversion": "1"}', b"[]"]
)
def test_another_tools_map_is_pointed_to_import(data):
    assert "airship import" in refusal_of(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "The file is empty."),
        (b'// Our game\n{"format": 1}', "A campaign starts with “{”."),
        (b'```json\n{"name": "A", "format": 1}\n```', "A campaign starts with “{”."),
        (b'{"format": 1,\n "name": "A', "line 2, column 10: the file ends too soon."),
        (b'{"format": 1\n "name": ""}', "line 2, column 2: a comma or a closing bracket is missing."),
        (b'{"format": 1,\n // why\n}', "line 2, column 2: a JSON file cannot hold comments."),
        ('{"format":\xa01}'.encode(), "line 1, column 11: there is an invisible character here (U+00A0)."),
        ('{"format": 1,\n"name": "Bröm"}'.encode("cp1252"), "line 2: this is not UTF-8 text."),
    ],
)
def test_broken_text_is_named_with_its_line(data, message):
    assert refusal_of(data).startswith(message)


def test_a_campaign_at_the_last_hour_can_still_be_flown_and_saved():
    flown = play.run(decode(json.dumps(NEW | {"clock_hour": MOST_HOURS}).encode()), "hex").campaign
    assert decode(encode(flown)).clock_hour > MOST_HOURS
    assert "clock_hour" in refusal_of(json.dumps(NEW | {"clock_hour": MOST_HOURS + 1}).encode())


def test_awkward_values_from_the_program_are_saved():
    hour = Fraction(7**1000 + 1, 7**999)
    note = replace(CAMPAIGN.notes[0], hex=(np.int64(2), np.int64(1)), text='"base64": "cut \ud83d')
    again = decode(encode(replace(CAMPAIGN, voyages=(), clock_hour=hour, notes=(note,))))
    assert (again.clock_hour, again.notes[0].hex, again.notes[0].text) == (hour, (2, 1), '"base64": "cut ?')


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"name": "x" * 201}, "name: has 201"),
        ({"ships": ()}, r"voyages\[0\]: its ship"),
        ({"notes": (replace(CAMPAIGN.notes[0], hex=(-9999, 0)),)}, r"notes\[0\].hex\[0\]"),
        ({"map": replace(CAMPAIGN.map, picture=replace(CAMPAIGN.map.picture, base64='"'))}, "map.picture"),
    ],
)
def test_a_campaign_that_would_not_open_is_not_written(change, place):
    encode(CAMPAIGN)
    with pytest.raises(Refusal, match=place):
        encode(replace(CAMPAIGN, **change))
