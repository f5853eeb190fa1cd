"""A campaign's own kinds of weather in flight. The ship crosses a hex an hour."""

from dataclasses import replace

import pytest

from airship_gui.campaign.playing import play
from airship_gui.rules.dice import Dice
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import Effect, WeatherCheck, WeatherKind
from tests.builders import (
    ACE,
    ICING,
    MAGE,
    START,
    STORM,
    flown,
    make_campaign,
    make_zone,
    scripted,
    summary,
    vortex,
    wind,
)


def kind(id, **row):
    return WeatherKind(kind=id, name=id.title(), **row)


def checked(id, every="hex", skill="piloting", **effects):
    return kind(id, check=WeatherCheck(every=every, skill=skill, dc=10, **effects))


def under(*kinds, printed=(), **options):
    """One step, into a hex that has all of these."""
    weathers = [*(Weather(each.kind) for each in reversed(kinds)), *printed]
    campaign = make_campaign("..", [make_zone(each, 1) for each in weathers], **{"crew": (ACE,)} | options)
    return replace(campaign, weather_kinds=kinds)


def checks(campaign):
    lines = [line for line in campaign.voyage.log if line.event.roll and line.event.weathers]
    return [(line.event.roll.kind, line.state.clock - START) for line in lines if line.event.roll.kind != "damage"]


@pytest.mark.parametrize(
    ("speeds", "printed", "minutes"),
    [((-20,), (), 90), ((-20, -10), (), 120), ((30,), (wind("strong", "head"),), 60), ((-50,), (), 360)],
)
@pytest.mark.parametrize("wind_stalls", [False, True])
def test_its_speed_is_added_with_the_winds_and_never_stalls(speeds, printed, minutes, wind_stalls):
    kinds = [kind(f"own{at}", speed=speed) for at, speed in enumerate(speeds)]
    done = flown(under(*kinds, printed=printed, rules=Rules(hazards=False, wind_stalls=wind_stalls)))
    assert summary(done)[:2] == ("arrived", minutes)


def test_its_checks_follow_the_printed_ones_in_the_campaigns_order_and_hourly_ones_come_again():
    kinds = checked("zinc", "hour"), checked("ash"), checked("mana", "hour")
    crew = ACE, replace(MAGE, arcana=30)
    done = flown(under(*kinds, printed=(vortex(0), STORM, ICING), crew=crew))
    on_entering = [(roll, 0) for roll in ("icing", "lightning", "vortex", "zinc", "ash", "mana")]
    assert checks(done) == [*on_entering, ("vortex", 60), ("zinc", 60), ("mana", 60)]


def test_a_check_with_nobody_to_make_it_fails_and_its_damage_hits_the_ship_and_each_person():
    mana = checked("mana", skill="arcana", fail=Effect(damage=Dice(2, 6)))
    waiting = scripted(under(mana, crew=(ACE, replace(ACE, name="Bo"))), "pass")
    assert str(play.pending_prompt(waiting).dice) == "2d6"
    ship = scripted(waiting, 7).ship
    assert (ship.hull, [person.damage for person in ship.crew]) == (193, [7, 7])


HALF = Effect(speed_percent=50)


@pytest.mark.parametrize(
    ("kinds", "printed", "minutes"),
    [
        ((checked("ash", pass_=HALF),), (), 90),
        ((checked("ash", "hour", pass_=HALF),), (), 120),
        ((checked("ash", pass_=HALF), checked("mana", pass_=HALF)), (), 105),
        ((checked("ash", "hour", pass_=HALF),), (vortex(0),), 240),
        ((checked("ash", pass_=Effect(speed_percent=200)),), (wind("strong", "tail"),), 20),
        ((checked("ash", skill="arcana", fail=Effect(speed_percent=0)),), (), 120),
    ],
)
def test_a_share_of_speed_lasts_until_the_next_reading_and_shares_multiply(kinds, printed, minutes):
    assert summary(flown(under(*kinds, printed=printed)))[:2] == ("arrived", minutes)
