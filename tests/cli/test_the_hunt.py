"""The fourth sample shows what it is there to show: encounters, a sighting, and a chase that can be won."""

from dataclasses import replace

import pytest

from airship_gui.bundled import MAPS
from airship_gui.campaign.files.storage import load
from airship_gui.campaign.playing import play
from airship_gui.rules.dice import Roller
from airship_gui.voyage import actions, steering
from tests.builders import acted, events, flown

HUNT = MAPS / "the-hunt.airship"
# When the Shrike usually first comes into sight, with a few minutes to spare.
SIGHTED = 9 * 60 + 15
ESCAPES = {
    "boost": (actions.set_boost, 20),
    "jettison": (actions.change_cargo, -200),
    "cloud": (steering.replot, [(13, 23), (17, 24), (25, 24), (28, 20), (30, 9)]),
}


def test_most_unattended_voyages_arrive_with_an_encounter_and_a_sighting(airship):
    flights = [airship("fly", HUNT, "--seed", seed, "--json").json for seed in range(20)]

    def has(flight, kind, words=""):
        return any(line["kind"] == kind and words in line["title"] for line in flight["log"])

    counts = {
        "arrived": sum(flight["outcome"] == "arrived" for flight in flights),
        "encounter": sum(has(flight, "encounter") for flight in flights),
        "sighting": sum(has(flight, "sighting", "Shrike") for flight in flights),
        "both": sum(has(flight, "encounter") and has(flight, "sighting", "Shrike") for flight in flights),
    }
    assert min(counts.values()) >= 15, counts


@pytest.fixture(scope="module")
def chases():
    hunt = load(HUNT)
    return [play.run(replace(hunt, dice=Roller(seed)), "end", SIGHTED).campaign for seed in range(8)]


def caught(campaigns):
    return sum(bool(events(flown(campaign), "meeting")) for campaign in campaigns)


def test_a_party_that_does_nothing_is_caught(chases):
    assert caught(chases) == 8


@pytest.mark.parametrize("escape", ESCAPES)
def test_each_way_out_usually_works(chases, escape):
    assert caught(acted(chase, *ESCAPES[escape]) for chase in chases) <= 3
