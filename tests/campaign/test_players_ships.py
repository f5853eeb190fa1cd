"""A GM's own ship, and a hidden zone over one that the players know."""

from dataclasses import replace

from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.campaign import Fog
from airship_gui.campaign.edits.ship_edits import add_ship, new_ship
from airship_gui.campaign.players.view import players_campaign
from airship_gui.rules.weather import Weather
from tests.builders import ACE, flown, log_text, make_campaign, make_ship, make_zone, wind


def test_a_second_ship_under_fog_is_the_gms_and_shows_nothing():
    campaign = replace(make_campaign("." * 12), fog=Fog(True, 1))
    before = players_campaign(campaign)
    raid = flown(add_ship(campaign, new_ship(campaign, make_ship((11, 2), (1, 0), crew=(ACE,), name="Raider"))))
    assert raid.ship.name == "Raider" and raid.voyage.state.outcome == "arrived"
    for state in (raid, keep_result(raid)):
        assert players_campaign(state) == replace(before, clock_hour=raid.clock_hour)


def test_the_players_keep_their_own_ship_while_a_hidden_one_is_in_hand():
    rival = replace(make_campaign("." * 12), fog=Fog(True, 1))
    ours = keep_result(flown(add_ship(rival, make_ship((11, 2), (9, 2), id="ours", crew=(ACE,)))))
    before = players_campaign(ours)
    assert [ship.id for ship in before.ships] == ["ours"]
    assert players_campaign(add_ship(ours, make_ship((5, 0), (6, 0), id="raider", hidden=True))) == before


def test_weather_under_a_hidden_zone_is_what_the_players_read():
    known = [make_zone(wind("average", "tail"), 1), make_zone(Weather("clear"), 1)]
    secret = [make_zone(weather, 1, id=weather.kind, hidden=True) for weather in (wind("weak", "head"), Weather("fog"))]
    without, covered = (flown(make_campaign("...", zones, crew=(ACE,)), 10) for zones in (known, known + secret))
    assert log_text(players_campaign(covered)) == log_text(without)
    assert log_text(covered)[-1].startswith("Entering 0201 · fog, weak headwind | Ground speed 50")
