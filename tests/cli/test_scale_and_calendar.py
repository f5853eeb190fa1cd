import json
from dataclasses import replace

import pytest

from airship_gui.campaign.files.storage import load
from airship_gui.rules.calendar import sample_calendars
from tests.builders import make_campaign
from tests.importers.pictures import land
from tests.importers.samples import azgaar


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "realm.txt").write_text("0101 forest\n0202 water\n")
    return path


def test_a_map_is_imported_at_a_scale(airship, source, tmp_path):
    output = tmp_path / "realm.airship"
    assert "2.5 mi a hex" in airship("import", source, "-o", output, "--hex-miles", 2.5).out
    assert load(output).map.hex_miles == 2.5


def test_a_map_with_no_hexes_keeps_its_width_in_large_ones(airship, tmp_path):
    (path := tmp_path / "realm.json").write_text(json.dumps(azgaar()))
    answer = airship("import", path, "-o", tmp_path / "realm.airship", "--hex-miles", 24, "--json").json
    assert (answer["miles_across"], answer["columns"]) == (120, 6)


def test_a_picture_is_cut_into_hexes_of_the_scale(airship, qapp, tmp_path):
    land((600, 420)).save(str(path := tmp_path / "plain.png"))
    airship("import", path, "-o", output := tmp_path / "realm.airship", "--miles-across", 600, "--hex-miles", 30)
    map = load(output).map
    assert (map.hex_miles, map.picture.alignment.row_step) == (30, 30)


@pytest.mark.parametrize("miles", ["0", "0.5", "61", "nan", "inf"])
def test_a_scale_out_of_range_is_refused(airship, source, tmp_path, miles):
    output = tmp_path / "realm.airship"
    assert "from 1 to 60" in airship("import", source, "-o", output, "--hex-miles", miles).error
    assert not output.exists()


@pytest.mark.parametrize("command", ["info", "plan", "fly"])
def test_commands_give_dates_in_the_calendar(airship, saved, command):
    said = airship(command, saved(replace(make_campaign(), calendar=sample_calendars()["Ours"]))).out
    assert "1 January" in said and "Day 1" not in said
