"""Five ships aloft with every extra switched on. Set AIRSHIP_HUNTS to try more seeds."""

import os
from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.past import whole_voyage
from airship_gui.campaign.players.view import PlayersView
from airship_gui.campaign.playing import play, rewinding
from airship_gui.campaign.playing.happenings import held_happening
from tests.builders import GROUPS, asking, flown
from tests.campaign.fleets import answered, everything, with_and_without_secrets

SEEDS = range(int(os.environ.get("AIRSHIP_HUNTS", 1)))


@cache
def in_one_go(seed):
    return flown(everything(seed))


def story(campaign):
    """All that play decides. Whether a voyage or a zone has been put away yet is no part of that."""
    voyages = sorted(map(whole_voyage, campaign.every_voyage), key=lambda voyage: (voyage.ship_id, voyage.began))
    dice = [campaign.dice_of(ship) for ship in campaign.ships]
    return campaign.clock, campaign.ships, voyages, dice, campaign.fog, campaign.map, campaign.airfields, campaign.notes


def is_over(campaign):
    return bool((voyage := campaign.voyage_of("wren")) and voyage.state.outcome)


def test_every_extra_comes_into_play():
    voyages = [voyage for seed in SEEDS for voyage in story(in_one_go(seed))[2]]
    kinds = {line.event.kind for voyage in voyages for line in voyage.log}
    assert kinds >= {"encounter", "sighting", "meeting", "steered", "watch", "ground_wait", "rested", "down"}


@pytest.mark.parametrize("seed", SEEDS)
def test_splitting_time_at_random_minutes_changes_nothing(seed):
    campaign, chance = everything(seed), Random(seed)
    while not is_over(campaign):
        minutes = Fraction(chance.randint(1, 700), chance.choice([1, 7, 10]))
        campaign = play.run(campaign, "end", campaign.clock + minutes).campaign
    assert story(campaign) == story(in_one_go(seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_saving_and_loading_at_every_prompt_changes_nothing(seed):
    campaign, prompts = asking(everything(seed), *GROUPS), 0
    while not is_over(campaign) or held_happening(campaign):
        if not held_happening(campaign) and not play.pending_prompt(campaign):
            campaign = play.run(replace(campaign, selected_ship="wren")).campaign
        if held_happening(campaign) or play.pending_prompt(campaign):
            campaign, prompts = answered(decode(encode(campaign))), prompts + 1
    assert prompts > 10
    assert story(campaign) == story(in_one_go(seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_flying_on_after_a_rewind_changes_nothing(seed):
    whole = in_one_go(seed)
    for line in Random(seed).sample(range(len(whole.voyage.log) - 1), 3):
        assert story(flown(rewinding.rewind(whole, line))) == story(whole), line


@pytest.mark.parametrize("seed", SEEDS)
def test_the_players_know_nothing_of_what_they_have_not_been_shown(seed):
    campaigns = with_and_without_secrets(seed)
    while not is_over(campaigns[0]):
        campaigns = [play.run(each, "end", each.clock + 170).campaign for each in campaigns]
        secret, plain = (PlayersView()(each) for each in campaigns)
        assert secret == plain
    assert any(line.event.kind == "encounter" for line in campaigns[0].voyage.log)
    assert any(line.event.sighting.id == "ghost" for line in campaigns[0].voyage.log if line.event.sighting)
