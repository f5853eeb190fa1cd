"""The odds of a crew with hit points, against voyages flown one by one."""

import math
from collections import Counter
from dataclasses import replace

import pytest

from airship_gui.campaign.playing.play import fly_alone
from airship_gui.planning.odds import odds as odds_module
from airship_gui.planning.odds.odds import find_odds
from airship_gui.rules.dice import Roller
from airship_gui.rules.rulebook import Rules
from airship_gui.text.odds import crew_harm_text
from airship_gui.world.ships import Person
from tests.builders import ACE, ICING, STORM, events, make_campaign, make_zone

FLOWN = 400
CREW = (
    Person("Ada", piloting=20, hit_points=16, damage=3),
    Person("Cole", piloting=0, proficient=False, hit_points=34),
    Person("Bram", arcana=20, hit_points=10),
    Person("Dot", arcana=3),
)


def stormy(crew=CREW, **house):
    """Two short days with storms on each, and ice at the end."""
    rules = Rules(hazards=False, house={"day_hours": 4, "lightning_strikes_on": 2, **house})
    zones = [make_zone(STORM, 1, 2, 3, 5, 6), make_zone(ICING, 7, 8, 9)]
    return make_campaign("." * 11, zones, rules=rules, crew=crew, hull=900)


@pytest.mark.parametrize("percent", [0, 40, 100])
def test_the_odds_agree_with_voyages_flown_one_by_one(percent):
    campaign, seen = stormy(rest_heals_percent=percent), Counter()
    for seed in range(FLOWN):
        done = fly_alone(campaign, Roller(seed))
        seen[done.voyage.state.outcome] += 1
        seen["down"] += bool(events(done, "down"))
    odds = find_odds(campaign.state, campaign.world, 20_000)
    for key, share in {**odds.shares, "down": odds.chance_down}.items():
        assert seen[key] / FLOWN == pytest.approx(share, abs=3 * math.sqrt(share * (1 - share) / FLOWN) + 0.003), key
    # The crew matters enough here for that to tell.
    tough = stormy(tuple(replace(person, hit_points=None) for person in CREW))
    assert find_odds(tough.state, tough.world, 1000).share("arrived") > odds.share("arrived") + 0.15


def test_one_strike_that_always_downs_the_only_pilot():
    campaign = make_campaign(zones=[make_zone(STORM, 2)], crew=(replace(ACE, hit_points=3),))
    odds = find_odds(campaign.state, campaign.world, 100_000)
    assert odds.chance_down == pytest.approx(1 - odds.share("arrived")) == pytest.approx(1 / 6, abs=0.005)
    assert odds.main_risk.cause == "pilots_down"
    assert crew_harm_text(odds).endswith("17% chance that someone goes down.")


def test_dividing_the_work_changes_nothing(monkeypatch):
    campaign = stormy(rest_heals_percent=40)
    whole = find_odds(campaign.state, campaign.world, 300)
    monkeypatch.setattr(odds_module, "_LARGEST_BATCH", 7)
    monkeypatch.setattr(odds_module, "_MOST_SIZE", 200)
    assert find_odds(campaign.state, campaign.world, 300) == whole
