import gzip
import json

import pytest

from airship_gui.errors import Refusal
from airship_gui.importers.conversion import report, to_campaign
from airship_gui.importers.reading import read_map
from airship_gui.importers.vocabulary import guess_from_color, guess_terrain
from tests.importers.samples import TILE_NAMES, azgaar, azgaar_cells, names, read, tiled_json, tmx

REFUSED = {
    "empty": (b"", "empty"),
    "json": ('{"name": "x"}', "not a Worldographer"),
    "svg": ('<?xml version="1.0"?><svg/>', "not a Worldographer"),
    "picture": (b"\x89PNG\r\n\x1a\n\x00\xff", "not a Worldographer"),
    "entities": ('<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', "entities"),
    "deep xml": ("<map>" * 10_000, "nested too deeply"),
    "deep json": ('{"a":' * 100_000, "nested too deeply"),
    "endless text": ("0101 sea\n" * 1_000_001, "over 1,000,000 lines"),
    "cut short": (gzip.compress(tmx().encode())[:-20], "damaged or cut short"),
    "template": ("<template><object/></template>", "a Tiled template"),
    "json template": ('{"type": "template", "object": {}}', "a Tiled template"),
    "bomb": (gzip.compress(bytes(2**20)) * 300, "over 256 MB"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals_name_the_file_and_the_cause(tmp_path, case):
    content, reason = REFUSED[case]
    with pytest.raises(Refusal, match=f"“realm.dat” cannot be imported: .*{reason}"):
        read(tmp_path, content)


@pytest.mark.parametrize("text", [tiled_json(), json.dumps(azgaar(), indent=1), json.dumps(azgaar_cells())])
@pytest.mark.parametrize(
    ("wrapped", "cause"),
    [
        ("```json\n{}\n```", "Markdown code fence"),
        ("# My map\nHere it is:\n~~~\n{}\n~~~", "Markdown code fence"),
        ("// exported\n{}", "line 1 is a comment"),
        ("/* exported\n today */{}", "line 1 is a comment"),
        ("# exported\n{}", "line 1 is a comment"),
        ("var map = {};", "other text comes before the map"),
    ],
)
def test_what_a_json_map_is_wrapped_in_is_named(tmp_path, text, wrapped, cause):
    with pytest.raises(Refusal, match=cause):
        read(tmp_path, wrapped.format(text))


def test_xml_may_follow_a_comment_but_not_a_fence(tmp_path):
    bare = tmx().partition("\n")[2]
    assert names(read(tmp_path, f"<!-- my\nmap -->\n{bare}")) == TILE_NAMES
    with pytest.raises(Refusal, match="Markdown code fence"):
        read(tmp_path, f"```xml\n{bare}\n```")


def test_only_ordinary_files_are_opened(tmp_path):
    with pytest.raises(Refusal, match="not an ordinary file"):
        read_map(tmp_path)
    with pytest.raises(Refusal, match="no such file"):
        read_map(tmp_path / "gone.wxx")


def test_the_gm_maps_what_is_unknown(tmp_path):
    imported, mapping = read(tmp_path, tmx()), {"land#2": "jungle", "grass": "tundra"}
    assert report(imported) == ["Unknown terrain, left blank: “land#2”.", *imported.remarks]
    assert report(imported, mapping) == list(imported.remarks)
    campaign = to_campaign(imported, mapping)
    assert campaign.map.terrain.counts() == {"blank": 1, "jungle": 1, "tundra": 2, "water": 2}
    assert (campaign.name, campaign.fog.enabled) == ("realm", False)
    with pytest.raises(Refusal, match="“cheese” is not a terrain"):
        to_campaign(imported, {"grass": "cheese"})


def test_guesses():
    expected = {
        "Hills Forest Evergreen": "taiga",
        "Hills Grassy": "hills",
        "Flat Wetlands Jungle": "swamp",
        "Flat Desert Coastal": "desert",
        "Water Kelp Forest": "water",
        "Flat Forest Mixed (icy)": "taiga",
        "Mountains Glacier": "mountains",
        "Tropical seasonal forest": "jungle",
        "deep_sea": "water",
        "Underdark Open": None,
    }
    assert {name: guess_terrain(name) for name in expected} == expected
    colors = {(40, 90, 200): "water", (30, 100, 40): "forest", (235, 210, 140): "desert", (250, 250, 255): "ice"}
    assert {color: guess_from_color(*color) for color in colors} == colors
