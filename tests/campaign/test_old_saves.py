"""Campaigns that release 0.1.0 saved in mid-play, each beside what that release said of it. Never regenerate them."""

import json
from pathlib import Path

import pytest

from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.files.storage import load
from airship_gui.campaign.past import whole_voyage
from airship_gui.campaign.playing import play, rewinding
from airship_gui.text.log import word
from airship_gui.voyage.prompts import Choice, Roll

SAVES = sorted(Path(__file__).with_name("saved-by-0.1.0").glob("*.airship"))
assert SAVES
pytestmark = pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)


def said_of(path):
    return json.loads(path.with_suffix(".json").read_bytes())


def prompt_facts(prompt):
    if isinstance(prompt, Choice):
        return [prompt.kind, list(prompt.options)]
    if isinstance(prompt, Roll):
        dcs = [str(dc.total) for dc in prompt.dcs]
        return [prompt.kind, str(prompt.dice), prompt.who, prompt.modifier, prompt.multiplier, dcs]
    return None


def standing(campaign):
    ship, prompt = campaign.ship, play.pending_prompt(campaign)
    return {
        "ship": ship.name,
        "clock": str(campaign.clock),
        "hex": list(campaign.state.hex),
        "fuel": str(ship.fuel_oz),
        "hull": ship.hull,
        "ice": campaign.state.ice,
        "hurt": [person.damage for person in ship.crew],
        "waiting": prompt_facts(prompt),
        "roll": list(play.app_roll(campaign)[0].faces) if isinstance(prompt, Roll) else None,
    }


def worded(campaign, lines):
    wordings = (word(line, campaign.map, campaign.book) for line in lines)
    return [f"{each.title} | {each.detail}" for each in wordings]


def test_it_opens_with_the_same_logs_and_the_same_roll_waiting(path):
    campaign, said = load(path), said_of(path)
    lines = [line for voyage in campaign.every_voyage for line in whole_voyage(voyage).log]
    assert (standing(campaign), worded(campaign, lines)) == (said["now"], said["logs"])
    assert decode(encode(campaign)) == campaign


def test_it_rewinds_to_every_line(path):
    campaign = load(path)
    rewound = [standing(rewinding.rewind(campaign, line)) for line in range(len(campaign.voyage.log))]
    assert rewound == said_of(path)["rewinds"]


def test_it_flies_on_as_it_would_have(path):
    campaign = load(path)
    flown = campaign if campaign.voyage.state.outcome else play.run(campaign, "end").campaign
    assert flown.voyage.state.outcome
    assert worded(flown, flown.voyage.log[len(campaign.voyage.log) :][:3]) == said_of(path)["next_lines"]
