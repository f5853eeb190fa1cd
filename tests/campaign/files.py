"""Campaign files for the tests of reading and writing."""

import base64
import json
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.edits.ship_edits import plot, select_ship
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.playing import play
from airship_gui.errors import Refusal

FORMAT_1 = Path(__file__).with_name("format-1.airship")
FORMAT_2 = Path(__file__).with_name("format-2.airship")
GONE = object()


def old_tree():
    return json.loads(FORMAT_1.read_bytes())


def full_tree():
    """The same campaign in today's format."""
    return json.loads(encode(decode(FORMAT_1.read_bytes())))


def lived_in():
    """The bytes of a campaign with its own weather and calendar, a past, and two ships under way."""
    check = {"every": "hour", "skill": "piloting", "dc": 12, "fail": {"speed_percent": 50, "damage": "1d4"}}
    tree = full_tree() | {
        "weather_kinds": [{"kind": "sand", "name": "Sand", "speed": -10, "reaches_ground": True, "check": check}],
        "calendar": {"months": [{"name": "Frost", "days": 30, "season": "Winter"}], "weekdays": ["Sun", "Moon"]},
    }
    for ends_hour in (14, None):
        tree["zones"].append({"weather": {"kind": "sand"}, "runs": [[1, 4, 7]], "ends_hour": ends_hour})
    tree["zones"][0]["ends_hour"] = 14
    campaign = keep_result(play.run(decode(json.dumps(tree).encode()), "end").campaign)
    for ship in campaign.ships:
        campaign = select_ship(campaign.with_ship(replace(ship, fuel_oz=ship.full_tank)), ship.id)
        campaign = plot(campaign, [campaign.state.hex, (0, 1)], [])
        campaign = play.run(campaign, "end", campaign.clock + 20).campaign
    assert len(campaign.moving) == 2 and campaign.past_weather
    return encode(campaign)


def packed(text):
    return base64.b64encode(zlib.compress(text.encode())).decode()


def unpacked(text):
    return json.loads(zlib.decompress(base64.b64decode(text)))


def changed(path, value, tree=None):
    """The full campaign's bytes, with the value at a path such as "ships.0.hull" replaced or `GONE`."""
    parent = tree = tree or full_tree()
    *steps, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("."))
    for step in steps:
        parent = parent[step]
    if value is GONE:
        del parent[last]
    else:
        parent[last] = value
    return json.dumps(tree).encode()


def refusal_of(data):
    with pytest.raises(Refusal) as refused:
        decode(data)
    return str(refused.value)
