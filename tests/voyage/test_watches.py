from dataclasses import replace

import pytest

from airship_gui.campaign.table import Table
from airship_gui.rules.rulebook import Rules
from tests.builders import ACE, events, flown, make_campaign, make_field, summary


def watching(campaign):
    return replace(campaign, table=Table(pauses=("watch",)))


def watches(campaign):
    """The hour at which each began, its number and its hours."""
    lines = (line for line in campaign.voyage.log if line.event.kind == "watch")
    return [(line.state.clock / 60, line.event.total, line.event.amount / 60) for line in lines]


def stopping(land, column):
    campaign = make_campaign(land, airfields=[make_field(column)], crew=(ACE,))
    first, last = campaign.ship.waypoints
    return campaign.with_ship(campaign.ship.plotted((first, (column, 0), last), [(column, 0)]))


NIGHTS = {
    "camp": make_campaign("." * 16, crew=(ACE,)),
    "dawn": make_campaign("." * 16, crew=(ACE,), night="dawn"),
    "stop": stopping("." * 16, 12),
}


@pytest.mark.parametrize("night", NIGHTS)
def test_a_night_has_three_watches_that_change_nothing_else(night):
    plain, watched = flown(NIGHTS[night]), flown(watching(NIGHTS[night]))
    assert watches(watched) == [(18, 1, 4), (22, 2, 4), (26, 3, 4)]
    assert tuple(line for line in watched.voyage.log if line.event.kind != "watch") == plain.voyage.log
    assert summary(watched) == summary(plain)


def test_a_wait_for_dawn_has_watches_of_the_house_rules_length():
    rules = Rules(hazards=False, house={"watch_hours": 3})
    campaign = replace(make_campaign(night="dawn", crew=(ACE,), rules=rules), clock_hour=23)
    assert watches(flown(watching(campaign))) == [(23, 1, 3), (26, 2, 3), (29, 3, 1)]


def test_a_fuel_stop_by_day_has_none():
    done = flown(watching(stopping("....", 1)))
    assert len(events(done, "landed")) == 2
    assert not watches(done)


def test_splitting_time_changes_no_watch():
    campaign = watching(NIGHTS["camp"])
    whole = flown(campaign)
    for minutes in (720, 800, 960, 961, 1200, 1440):
        campaign = flown(campaign, minutes)
    assert flown(campaign).voyage == whole.voyage
