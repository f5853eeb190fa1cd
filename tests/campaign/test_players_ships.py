"""A GM's own ship, and a hidden zone over one that the players know."""

from dataclasses import replace

from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.campaign import Fog
from airship_gui.campaign.edits.ship_edits import add_ship, new_ship, select_ship
from airship_gui.campaign.players.view import players_campaign
from airship_gui.campaign.playing import play
from airship_gui.rules.weather import Weather
from tests.builders import ACE, flown, log_text, make_campaign, make_field, make_ship, make_table, make_zone, wind
from tests.campaign.fleets import PATROL, lines_of, lookout, open_sky, other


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


def merchant():
    return other((20, 0), (23, 0), orders=PATROL, scripted=False, crew=(ACE, lookout(50)))


def test_a_merchant_on_patrol_shows_the_players_nothing():
    campaign = replace(open_sky(merchant()), fog=Fog(True, 2), airfields=(make_field(22, row=1, hidden=True),))
    played = play.run(campaign, until=campaign.clock + 240).campaign
    assert played.ship.id == "wren" and lines_of(played, "gull", "entered")
    assert played.airfields[0].hidden and (21, 0) not in played.fog.revealed
    assert players_campaign(select_ship(played, "gull")).ship.id == "wren"


def test_a_merchant_on_patrol_meets_no_encounters_unless_it_is_the_partys_only_ship():
    table = make_table()
    campaign = replace(open_sky(merchant()), encounter_tables=(table,))
    played = play.run(campaign, "end", campaign.clock + 300).campaign
    assert lines_of(played, "wren", "encounter") and not lines_of(played, "gull", "encounter")
    alone = replace(campaign, ships=campaign.ships[1:], selected_ship="gull")
    assert lines_of(play.run(alone, "end", campaign.clock + 300).campaign, "gull", "encounter")


def test_a_fuel_stop_does_not_mark_a_hidden_airfield():
    fields = make_field(6, row=4, hidden=True), make_field(9, row=4)
    campaign = replace(open_sky(), airfields=fields)
    ship = campaign.ship.plotted([(4, 4), (6, 4), (9, 4), (14, 4)], stops=[(6, 4), (9, 4)])
    assert players_campaign(campaign.with_ship(ship)).ship.course.stops == ((9, 4),)
