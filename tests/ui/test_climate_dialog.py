from dataclasses import replace

from airship_gui.rules.calendar import sample_calendars
from airship_gui.rules.weather_kinds import WeatherKind
from airship_gui.world.climate import Frequency
from tests.builders import ACE, make_campaign


def test_a_climate_is_set_undone_and_removed(start):
    gm = start(replace(make_campaign("." * 12, crew=(ACE,)), weather_kinds=(WeatherKind(kind="ash", name="Ash"),)))
    gm.menu("Map", "Climate")
    assert gm.dialog.season.isVisible()
    gm.pick(gm.dialog.name, "Arctic")
    gm.fill(gm.named("Days between: Ash"), 1)
    gm.push("OK")
    made = gm.campaign
    assert (made.climate.name, made.climate.own) == ("arctic", (Frequency("ash", 1),))
    assert {"Polar wind", ""} <= {zone.name for zone in made.zones}
    gm.press("Ctrl+Z")
    assert not gm.campaign.zones and not gm.campaign.climate
    gm.press("Ctrl+Shift+Z")
    gm.menu("Map", "Climate")
    gm.push("OK")
    assert gm.campaign is made
    gm.menu("Map", "Climate")
    gm.push("Remove the climate")
    assert not gm.campaign.zones and not gm.campaign.climate


def test_a_calendar_with_seasons_leaves_none_to_choose(start):
    gm = start(replace(make_campaign(), calendar=sample_calendars()["Ours"]))
    gm.menu("Map", "Climate")
    assert not gm.dialog.season.isVisible() and "The seasons follow the calendar." in gm.words()
