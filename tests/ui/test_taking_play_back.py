"""Rewind, Reset and Fly again take back play and what it showed, and never the GM's own work."""

from dataclasses import replace

import pytest

from airship_gui.campaign.campaign import Fog
from airship_gui.campaign.edits import ship_edits
from airship_gui.campaign.players.view import players_campaign
from airship_gui.hexes.region import Region
from airship_gui.world.hex_map import Place
from tests.builders import ACE, STORM, asking, make_campaign, make_zone

WAYS_BACK = ["Fly again", "Reset", "Rewind"]


def take_back(gm, way):
    """To before the takeoff roll."""
    if way == "Fly again":
        gm.push("Fly again")
    elif way == "Reset":
        gm.press("Ctrl+Shift+R")
    else:
        gm.click_row(gm.window.flight_panel.records.log, 0)
        gm.push("Rewind to here")
    gm.wait_for_pause()


@pytest.mark.parametrize("way", WAYS_BACK)
def test_edits_to_the_ship_stay(start, way):
    gm = start(asking(make_campaign(crew=(ACE,)), "maneuvers"))
    gm.fly("Ctrl+End")
    gm.press("Ctrl+E")
    gm.fill(gm.dialog.name, "Swift")
    gm.fill(gm.dialog.speed, 80)
    gm.click(gm.dialog.hidden)
    gm.push("OK")
    take_back(gm, way)
    ship = gm.campaign.ship
    assert (ship.name, ship.speed, ship.hidden, gm.campaign.state.hex, gm.campaign.clock_hour) == (
        "Swift",
        80,
        True,
        (0, 0),
        6,
    )
    assert players_campaign(gm.campaign).ships == ()


@pytest.mark.parametrize("way", WAYS_BACK)
def test_fog_that_the_ship_lifted_comes_back_and_the_gms_reveals_stay(start, way):
    campaign = asking(make_campaign("." * 9, crew=(ACE,)), "maneuvers")
    gm = start(replace(campaign, fog=Fog(True, 1), map=replace(campaign.map, places=(Place("Abbey", (8, 0)),))))
    before = players_campaign(gm.campaign).fog.revealed
    gm.fly("Ctrl+End")
    assert players_campaign(gm.campaign).map.places
    gm.press("R")
    gm.click_hex((4, 1))
    by_hand = gm.campaign.fog.by_hand
    assert not Region.of([(4, 1)]) - by_hand
    take_back(gm, way)
    known = players_campaign(gm.campaign)
    assert (known.fog.revealed, known.map.places) == (before | by_hand, ())


@pytest.mark.parametrize("has_course", [False, True])
def test_fly_again_mends_a_ship_that_was_wrecked_in_port(start, has_course):
    campaign = asking(make_campaign(crew=(ACE,)), "maneuvers")
    gm = start(campaign if has_course else ship_edits.plot(campaign, [(0, 0)]))
    gm.press("Shift+D")
    gm.enter("500")
    assert gm.card.title.text() == "Wrecked"
    take_back(gm, "Fly again")
    assert (gm.campaign.ship.hull, bool(gm.campaign.moving)) == (200, has_course)


def test_generating_weather_again_replaces_nothing_made_by_hand(start):
    later = make_zone(STORM, 2, hidden=True, starts_hour=29 * 24, ends_hour=30 * 24)
    gm = start(make_campaign("." * 12, [later, make_zone(STORM, 5)]))
    own = gm.campaign.zones
    gm.press("Ctrl+G", "Return")
    first = set(gm.campaign.zones) - set(own)
    gm.press("Ctrl+G")
    gm.click(gm.dialog.clears)
    gm.push("Generate")
    assert first and not first & set(gm.campaign.zones) and gm.campaign.zones[-2:] == own


def test_refuelling_in_port_with_no_course_is_no_failed_voyage(start):
    gm = start(ship_edits.plot(make_campaign(fuel_oz=100, tank_oz=300), [(0, 0)]))
    gm.press("Shift+G", "Return")
    gm.qtbot.waitUntil(lambda: gm.session.planner.of is None or gm.session.planner.of.ship.fuel_oz == 300)
    assert gm.campaign.ship.fuel_oz == 300 and gm.card is None
    assert "Grounded" not in gm.words() and "0%" not in gm.words()


@pytest.mark.parametrize("typed", ["hazard", "Hazards"])
def test_searching_the_house_rules_finds_the_hazard_table(start, typed):
    gm = start(make_campaign())
    gm.menu("Edit", "House rules")
    gm.fill(gm.dialog.search, typed)
    assert gm.named("d% row: uneventful").text() == "1–75"


def test_the_rewind_key_works_while_a_line_is_explained(start):
    gm = start(make_campaign(crew=(ACE,)))
    began = gm.campaign.clock
    gm.fly("Ctrl+End")
    gm.click_row(gm.window.flight_panel.records.log, 0)
    assert gm.front is not gm.window
    gm.press("Ctrl+R")
    assert (gm.front, gm.campaign.clock) == (gm.window, began)
