import json

import pytest

from airship_gui.importers.secrecy import is_tagged_secret, properties_hide, says_secret
from tests.importers.samples import azgaar, read, worldographer

SECRET = (
    "GM|Game Master|GameMaster|gamemaster's|G.M.|D.M. only|DMs notes|DM's|DM’s|gm_only|GMNotes|gmnotes|GMONLY|GMs|"
    "notesForDM|gm2|Dungeon Master|Referee|Referee's map|Secrets|secretdoors|TOP SECRET|Spoilers|Hidden things|Private|"
    "Keeper|Keeper's notes|Judge only|Not for players|Don't show|undiscovered"
)
PUBLIC = (
    "Kingdom|Admin|Landmarks|Badminton|Pigment|Dogma|DMZ|Secretary|Privateers|Hideouts|Lighthouse keeper|Game trails|"
    "Masters|Players|Big Mountains|Old Mines|Reference|Reefs|No spoilers|Non-secret|Spoiler-free|Gmünd|"
)


def hidden(imported):
    return {thing.name: thing.hidden for thing in (*imported.places, *imported.ways)}


def test_secret_words_however_they_are_spelt():
    assert [name for name in SECRET.split("|") if not says_secret(name)] == []
    assert [name for name in PUBLIC.split("|") if says_secret(name)] == []


def test_a_things_own_name_needs_a_tag():
    tagged = ["Lair (secret)", "[GM] Ambush", "Hidden: cave", "Lair - hidden from players", "DM note"]
    plain = ["Hidden Valley", "Secret Cove", "Hidden Valley: north gate", "Gate (Hidden Valley)", "Edmonton"]
    assert [name for name in tagged + plain if is_tagged_secret(name)] == tagged


def test_properties():
    hiding = [("Secret", "True"), ("isGMOnly", "1"), ("hidden", "yes"), ("playerVisible", "false"), ("audience", "GM")]
    other = [("secret", "false"), ("GM notes", "A spy"), ("public", "true"), ("name", "Hidden Valley"), ("port", "0")]
    assert [pair for pair in hiding + other if properties_hide(dict([pair]))] == hiding


@pytest.mark.parametrize(
    ("attributes", "secret"),
    [
        ('isGMOnly="TRUE"', True),
        ('mapLayer="Off"', True),
        ('mapLayer="Clear"', True),
        ('mapLayer="Game Master"', True),
        ('style="GM note"', True),
        ('color="0.0,0.0,0.0,0.0"', True),
        ('isWorld="false" isKingdom="true"', True),
        ('mapLayer="Kingdom" color="0.0,0.0,0.0,1.0" isWorld="true" isKingdom="false"', False),
    ],
)
def test_worldographer_things(tmp_path, attributes, secret):
    at = '<location x="150" y="150"/>'
    things = (
        '<maplayer name="Off" isVisible="False"/><maplayer name="Clear" isVisible="true" opacity="0.0"/>'
        f'<features><feature type="City" {attributes}>{at}<label>Ys</label></feature></features>'
        f"<labels><label {attributes}>{at}Moor</label></labels>"
        f'<shapes><shape tags="Old road" {attributes}><p x="150" y="150"/><p x="150" y="450"/></shape></shapes>'
    )
    assert hidden(read(tmp_path, worldographer(things))) == dict.fromkeys(("Ys", "Moor", "Old road"), secret)


def test_worldographer_terrain_on_unseen_and_secret_layers(tmp_path):
    imported = read(tmp_path, worldographer('<maplayer name="Terrain Water" isVisible="false"/>'))
    assert set(imported.secret) == {(0, 0), (1, 1)}
    extra = '<mapLayer name="G.M."><terrainAndLocation name="Flat Swamp" location="225,150"/></mapLayer>'
    imported = read(tmp_path, worldographer(f"<extraTerrain>{extra}</extraTerrain>"))
    assert [each.cells for each in imported.visibility] == [
        ("Terrain", "5 hexes", "nothing"),
        ("G.M.", "nothing", "1 hex"),
    ]


def test_text_mapper_words_and_styles(tmp_path):
    lines = [
        '0101 forest "Hidden Valley"',
        '0101 secret volcano "Lair"',
        '0201 swamp gm-only "Mire"',
        '0301 hill den "Den"',
        '0401 hill "Tor (DM)"',
        '0101-0201 secret-trail "Run"',
        '0101-0201 road "Lane" hidden',
        '0101-0201 border "March"',
        '0101-0201 river "Ouse"',
        'den attributes style="display: none"',
        'border path attributes opacity="0"',
        'river path attributes fill-opacity="0"',
    ]
    imported = read(tmp_path, "\n".join(lines))
    assert [name for name, secret in hidden(imported).items() if not secret] == ["Hidden Valley", "Ouse"]
    assert len(hidden(imported)) == 9
    assert imported.terrains[imported.cells[0, 0]].guess == "forest"
    assert set(imported.secret) == {(1, 0)}


def test_text_mapper_labels_switched_off(tmp_path):
    imported = read(tmp_path, 'label visibility="hidden"\n0101 hill "Tor"\n0201 hill\n0101-0201 road "Lane"')
    assert hidden(imported) == {"Tor": True, "": False}


def test_azgaar_flags_groups_and_pins(tmp_path):
    document, at = azgaar(), {"x": 150, "y": 150}
    document["pack"] |= {
        "burgs": [at | {"name": "Ys"}, at | {"name": "Den", "group": "gm_only"}, at | {"name": "Pit", "hidden": True}],
        "markers": [at | {"i": 1, "name": "Inn", "pinned": True}, at | {"i": 2, "name": "Lair"}],
        "routes": [{"name": "Run", "group": "route-secret-trails", "cells": [1, 3]}],
    }
    found = hidden(read(tmp_path, json.dumps(document)))
    assert found == {"Ys": False, "Den": True, "Pit": True, "Inn": False, "Lair": True, "Aa": False, "Run": True}


@pytest.mark.parametrize(("label", "secret"), [({"hidden": True}, True), ({"group": "GM"}, True), ({"dx": 1}, False)])
def test_azgaar_labels(tmp_path, label, secret):
    document = azgaar()
    document["pack"]["burgs"][1]["label"] = label
    assert hidden(read(tmp_path, json.dumps(document)))["Ys"] == secret
