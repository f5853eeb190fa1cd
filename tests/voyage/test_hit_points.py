from dataclasses import replace

import pytest

from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.rewinding import rewind
from airship_gui.errors import Refusal
from airship_gui.planning.rehearsal import rehearse
from airship_gui.rules.rulebook import Rules
from airship_gui.voyage import actions
from airship_gui.world.ships import Person
from tests.builders import (
    ACE,
    ICING,
    STORM,
    acted,
    events,
    flown,
    log_text,
    make_campaign,
    make_zone,
    scripted,
    to_prompt,
)

ADA = replace(ACE, hit_points=10)
COLE = Person("Cole", piloting=25, hit_points=30)


def hurt(campaign, amount, *places):
    return acted(campaign, actions.damage, amount, hull=False, crew=places)


def left(campaign):
    return [person.hit_points_left for person in campaign.ship.crew]


def test_lightning_downs_the_pilot_and_the_next_takes_the_helm():
    struck = scripted(make_campaign(zones=[make_zone(STORM, 1)], crew=(ADA, COLE)), 30, "fail", 12)
    assert {"Down: Ada | At 0 hit points", "Cole takes the helm"} <= set(log_text(struck))
    assert (left(struck), play.pending_prompt(struck).who) == ([0, 18], "Cole")
    line = next(at for at, line in enumerate(struck.voyage.log) if line.event.roll and line.event.roll.kind == "damage")
    assert rewind(struck, line - 1).ship.pilot == ADA


def test_with_no_pilot_left_the_landing_is_forced_at_plus_0_and_not_proficient():
    falling = scripted(make_campaign(zones=[make_zone(STORM, 1)], crew=(ADA,)), 30, "fail", 10)
    assert play.pending_prompt(falling).reason == "pilots_down"
    assert flown(hurt(falling, -1, 0)).voyage.state.outcome == "arrived"
    landing = scripted(falling, "force_landing")
    roll, book = play.pending_prompt(landing), landing.book
    assert (roll.modifier, roll.dcs[0].total) == (0, book.routine_dc["landing"] + book.unskilled_penalty)
    assert scripted(landing, 20).voyage.state.outcome == "forced_down"


def test_a_person_with_no_hit_points_is_never_down_and_no_rest_heals_them():
    done = flown(hurt(flown(make_campaign("." * 16, crew=(ACE,)), 30), 5000, 0))
    assert (done.voyage.state.outcome, done.ship.pilot.damage) == ("arrived", 5000)


def test_the_next_best_caster_takes_over():
    crew = ACE, Person("Bram", arcana=9, hit_points=5), Person("Dot", arcana=2)
    campaign = hurt(make_campaign(zones=[make_zone(ICING, 1)], crew=crew), 5, 1)
    assert log_text(campaign)[-1] == "Dot takes over the casting"
    assert play.pending_prompt(scripted(campaign, 30)).who == "Dot"


def test_someone_who_is_down_cannot_be_given_the_helm():
    with pytest.raises(Refusal, match="Cole is down"):
        acted(hurt(make_campaign(crew=(ADA, COLE)), 99, 1), actions.swap_pilot, 1)


@pytest.mark.parametrize(("percent", "after"), [(100, [10, 30]), (25, [3, 26]), (0, [0, 18])])
def test_a_night_in_camp_heals_by_the_house_rule(percent, after):
    rules = Rules(hazards=False, house={"rest_heals_percent": percent})
    campaign = hurt(flown(make_campaign("." * 16, crew=(ADA, COLE), rules=rules), 30), 12, 0, 1)
    done = flown(campaign)
    assert left(done) == after
    assert events(done, "landing")[0].roll.who == ("Ada" if percent else "Cole")
    assert flown(flown(flown(campaign, 900), 1333)).voyage == done.voyage


def test_harm_in_the_night_starts_the_rest_again():
    camp = make_campaign("." * 16, crew=(ADA,))
    early, late = (hurt(flown(camp, minutes), 10, 0) for minutes in (13 * 60, 19 * 60))
    assert flown(early).voyage.state.outcome == list(rehearse(early.state, early.world))[-1].after.outcome == "arrived"
    morning = to_prompt(late)
    assert play.pending_prompt(morning).reason == "pilots_down"
    assert flown(acted(morning, actions.hold, 180)).voyage.state.outcome == "arrived"
