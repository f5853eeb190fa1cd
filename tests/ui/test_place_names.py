from dataclasses import replace

from airship_gui.campaign.players.view import players_campaign
from airship_gui.text.places import place_name, short_name
from airship_gui.world.hex_map import Place
from tests.builders import make_campaign


def test_a_hex_goes_by_its_place_unless_that_is_a_region_or_a_secret():
    campaign = make_campaign()
    places = Place("Highby", (0, 0)), Place("Lair", (1, 0), hidden=True), Place("The Fens", (2, 0), "region")
    campaign = replace(campaign, map=replace(campaign.map, places=places))
    assert [short_name(campaign, place.hex) for place in places] == ["Highby", "Lair", "0301"]
    assert [place_name(players_campaign(campaign), place.hex) for place in places] == ["Highby (0101)", "0201", "0301"]
