import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from airship_gui.campaign.files.storage import load
from airship_gui.rules.rulebook import Rules
from airship_gui.voyage.actions import set_boost
from airship_gui.world.hex_map import Numbering
from airship_gui.world.ships import Person
from tests.builders import STORM, acted, flown, make_campaign, make_field, make_ship, make_zone, scripted, vortex

STORMY = make_campaign("......", [make_zone(STORM, 2, 3)])
READERS = ["plan", "fly", "odds", "route", "info"]


def in_a_process(*words, **environment):
    kept = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and not key.startswith("QT_")}
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, env=kept | environment, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("command", READERS)
def test_a_command_prints_names_as_text_and_leaves_its_file_alone(airship, saved, command):
    name = "[bold]<b>\x1b[2J\n{0}\u202e🎈"
    path = saved(make_campaign(airfields=[make_field(3, name=name)], name=name))
    before, ran = path.read_bytes(), airship(command, path)
    assert (ran.status, ran.error, path.read_bytes()) == (0, "", before)
    assert "[bold]<b>�[2J {0}�🎈" in ran.out
    assert not re.search("[\x1b\u202e]", ran.out + airship(command, path, "--json").out)


@pytest.mark.parametrize("command", ["plan", "odds"])
def test_a_course_that_arrives_only_with_luck_says_so(airship, saved, command):
    pilot = Person(name="Ada", piloting=5)
    path = saved(make_campaign("....", [make_zone(vortex(3), 1, 2)], [], Rules(), crew=(pilot,), hull=100))
    out, found = airship(command, path).out, airship(command, path, "--json").json
    assert "% chance to arrive. Main risk: wrecked by the EF3 vortex at 0201 (97%)." in out
    assert not re.search("^Arrives", out, re.MULTILINE)
    assert (found["outcomes"]["wrecked"], found["main_risk"]["share"]) == pytest.approx((0.97, 0.97), abs=0.007)
    assert (found["main_risk"]["weather"], found["main_risk"]["hex"]) == ("vortex EF3", [1, 0])


def test_the_plan_lists_hexes_and_warnings(airship, saved):
    out = airship("plan", saved(make_campaign(fuel_oz=6)), "--hexes").out
    assert re.search(r"0201 +090° +60 +Day 1, 07:00 +3 oz", out)
    assert "! The tank runs dry in 0301" in out


def test_fly_prints_a_fresh_seed_that_flies_the_voyage_again(airship, saved):
    path = saved(STORMY)
    first, second = (airship("fly", path, "--json").json for _ in range(2))
    assert first["seed"] != second["seed"]
    assert airship("fly", path, "--json", "--seed", first["seed"]).json == first
    assert [line["roll"]["kind"] for line in first["log"] if "roll" in line].count("lightning") == 2
    assert "with seed 7" in airship("fly", path, "--seed", 7).out


def test_a_voyage_under_way_is_continued_with_totals_for_all_of_it(airship, saved):
    campaign = scripted(make_campaign(zones=[make_zone(STORM, 1)]), 20, 1, 17)
    path = saved(replace(campaign, ships=(make_ship((0, 1), (1, 1), id="kite", name="Kite"), *campaign.ships)))
    plan, flight, odds = (airship(command, path, "--json").json for command in ("plan", "fly", "odds"))
    assert (plan["elapsed_minutes"], flight["elapsed_minutes"], odds["mean_elapsed_minutes"]) == (180, 180, 180)
    assert (flight["hull_damage"], odds["mean_hull_damage"]) == (17, 17)
    for command in ("plan", "fly", "route"):
        assert airship(command, path, "--ship", " kite", "--json").json["elapsed_minutes"] == 60


def test_with_none_under_way_the_first_ship_is_meant(airship, saved):
    ships = (make_ship((0, 1), (1, 1), id="kite", name="Kite"), *STORMY.ships)
    assert airship("plan", saved(replace(STORMY, ships=ships, selected_ship="wren")), "--json").json["ship"] == "Kite"


@pytest.mark.parametrize("minutes", [None, 30])
def test_a_saved_route_is_an_ordinary_course(airship, saved, tmp_path, minutes):
    path, output = saved(flown(STORMY, minutes) if minutes else STORMY), tmp_path / "routed.airship"
    route = airship("route", path, "--no-storms", "-o", output, "--json").json
    assert len(route["waypoints"]) > 2
    assert (airship("plan", output, "--json").json | {"goal": "fastest"}).items() >= route.items()
    assert bool(load(output).under_way) == bool(minutes)


@pytest.mark.parametrize("limit", [("--max-ef", 1), ("--no-vortices",), ("--avoid", "0201")])
def test_route_takes_limits(airship, saved, limit):
    path = saved(make_campaign("...", [make_zone(vortex(2), 1)], speed=40, night="fly"))
    assert [1, 0] not in [row["hex"] for row in airship("route", path, *limit, "--json").json["hexes"]]


def test_a_hex_to_avoid_is_numbered_as_the_map_numbers_it(airship, saved):
    path = saved(replace(STORMY, map=replace(STORMY.map, numbering=Numbering(-3, 10, "-", row_first=True))))
    assert [1, 0] not in [row["hex"] for row in airship("route", path, "--avoid", "10--02", "--json").json["hexes"]]


def test_nothing_is_overwritten_unasked_and_the_input_never(airship, saved, tmp_path):
    path, output = saved(STORMY), tmp_path / "other.airship"
    output.write_text("precious")
    assert "--force" in airship("route", path, "-o", output).error
    assert output.read_text() == "precious"
    assert "is the input" in airship("route", path, "-o", tmp_path / "." / path.name, "--force").error
    assert airship("route", path, "-o", output, "--force").status == 0
    assert load(output).ship.waypoints == STORMY.ship.waypoints


def test_a_boost_that_the_gm_left_on_stays_on_unattended(airship, saved):
    # 30 minutes at 60, then two and a half hexes at 100; both hours cost 3 oz, and 3 more for the boost.
    game = saved(acted(flown(make_campaign(), 30), set_boost, 40))
    for report in (airship("plan", game, "--json").json, airship("fly", game, "--json").json):
        assert (report["elapsed_minutes"], report["fuel_used_oz"]) == (120, 12)
    odds = airship("odds", game, "--json").json
    assert (odds["mean_elapsed_minutes"], odds["mean_fuel_used_oz"]) == (120, 12)


def test_info_lists_only_the_ship_asked_for(airship, saved):
    game = saved(make_campaign().with_ship(make_ship((0, 2), id="kite", name="Kite")))
    assert [ship["name"] for ship in airship("info", game, "--json").json["ships"]] == ["Wren", "Kite"]
    assert [ship["name"] for ship in airship("info", game, "--ship", "kite", "--json").json["ships"]] == ["Kite"]


def test_info_counts_the_terrain(airship, saved):
    info = airship("info", saved(make_campaign("..~^")), "--json").json
    assert (info["columns"], info["rows"], info["layout"]) == (4, 3, "odd-r")
    assert info["terrain_counts"] == {"plains": 10, "water": 1, "mountains": 1}


def test_import_maps_terrain_and_lists_what_it_does_not_know(airship, tmp_path):
    source, output = tmp_path / "land.txt", tmp_path / "land.airship"
    source.write_text("0101 forest\n0201 zorp\n0301 blick\n")
    ran = airship("import", source, "-o", output, "--terrain", "ZORP=Swamp")
    assert re.search("Unknown terrain.*blick", ran.out)
    assert load(output).map.terrain.counts() == {"forest": 1, "swamp": 1, "blank": 1}
    assert "already exists" in airship("import", source, "-o", output).error
    assert "no layer called" in airship("import", source, "-o", output, "--force", "--layer", "x").error


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("plna FILE", "Did you mean “plan”?"),
        ("xyzzy", "The commands are plan, fly"),
        ("FILE odds", "The command comes first"),
        ("missing.airship", "no file called"),
        ("x" * 5000, "no command or file"),
        ("plan missing.airship", "cannot be read"),
        ("plan FILE --ship Ghost", "no ship called “Ghost”. The campaign has Wren."),
        ("fly FILE --seed -1", "--seed should be from 0"),
        ("odds FILE --voyages 0", "--voyages should be from 1"),
        ("odds FILE --voyages 1000000000", "to 10,000,000"),
        ("route FILE --avoid 0909", "runs from 0101 to 0603"),
        ("route FILE --goal prettiest", "fastest"),
        ("route FILE -o /no/such/folder/x.airship", "was not saved"),
        ("import FILE -o /no/such/folder/x.airship", "cannot be imported"),
        ("plan FILE --jsno", "--json"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_gets_one_message(airship, saved, words, message):
    path = saved(STORMY)
    ran = airship(*(path if word == "FILE" else word for word in words.split()))
    assert ran.status and not ran.out
    assert message in ran.error


def test_the_version(airship):
    assert re.fullmatch(r"Airship Navigator \d+\.\d+\.\d+\n", airship("--version").out)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display")
def test_with_no_display_it_points_to_fly():
    ran = in_a_process("-m", "airship_gui")
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert "airship fly" in ran.stderr


def test_a_display_that_qt_cannot_use_gets_a_message_and_no_abort():
    ran = in_a_process("-m", "airship_gui", QT_QPA_PLATFORM="nonesuch")
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert "nonesuch" in ran.stderr
    assert "airship fly" in ran.stderr


def test_a_file_alone_opens_the_window_on_it(airship, saved, monkeypatch):
    opened = []
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setattr("airship_gui.ui.shell.app.launch", lambda path: opened.append(path) or 3)
    assert [airship().status, airship(path := saved(STORMY)).status] == [3, 3]
    assert opened == [None, path]


def test_a_command_loads_neither_qt_nor_scipy_and_survives_an_ascii_terminal(saved):
    ran = in_a_process("-X", "importtime", "-m", "airship_gui", "plan", saved(STORMY), PYTHONIOENCODING="ascii")
    assert "arrives at 0601" in ran.stdout
    assert "numpy" in ran.stderr
    assert not re.search("PySide6|scipy|shapely", ran.stderr)
