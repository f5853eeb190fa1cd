"""Searching, selecting and deleting zones, voyages and past weather."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from airship_gui.campaign.archive import past_zones, with_clock
from airship_gui.campaign.past import Packed
from airship_gui.rules.weather import Weather
from airship_gui.voyage.log import Voyage
from tests.builders import ACE, START, flown, make_campaign, make_zone
from tests.ui.driver import LEFT, SHIFT

CTRL = Qt.KeyboardModifier.ControlModifier
FOG = Weather("fog")


def zones(count, **changes):
    zone = make_zone(FOG, 1, **changes)
    return tuple(replace(zone, id=f"z{at}", name=f"{('Mist', 'Haar')[at % 2]} {at}") for at in range(count))


def click_with(rows, at, modifier):
    index = rows.model().index(at, 0)
    rows.scrollTo(index)
    QTest.mouseClick(rows.viewport(), LEFT, modifier, rows.visualRect(index).center())


def search(gm, rows, text):
    gm.fill(rows.search, text)
    gm.qtbot.waitUntil(lambda: not rows.is_searching, timeout=30_000)
    return [row.title for row in rows.list.rows]


def names(gm):
    return [zone.name for zone in gm.campaign.zones]


@pytest.fixture
def listed(start):
    gm = start(make_campaign(zones=zones(8)))
    gm.window.take_up("select")
    return gm, gm.window.tools["select"].zones.rows


@pytest.mark.parametrize("how", ["Del", "Backspace", "button", "menu"])
def test_zones_chosen_with_shift_and_ctrl_are_deleted_in_one_step(listed, how):
    gm, rows = listed
    before = gm.campaign
    gm.click_row(rows.list, 0)
    click_with(rows.list, 3, SHIFT)
    click_with(rows.list, 1, CTRL)
    click_with(rows.list, 6, CTRL)
    if how == "button":
        gm.push("Delete", rows.parent())
    elif how == "menu":
        gm.menu("Edit", "Delete")
    else:
        gm.press(how)
    assert names(gm) == ["Mist 0", "Mist 2", "Haar 3", "Mist 6"]
    assert "Deleted 4 zones" in gm.toast
    gm.press("Ctrl+Z")
    assert gm.campaign is before


def test_select_all_takes_only_what_the_search_shows(listed):
    gm, rows = listed
    assert search(gm, rows, "fog HAAR") == ["Haar 7", "Haar 5", "Haar 3", "Haar 1"]
    gm.press("Down", "Ctrl+A", "Del")
    assert names(gm) == ["Mist 0", "Mist 2", "Mist 4", "Mist 6"]
    assert rows.search.isVisible() and rows.list.empty == "Nothing matches."
    rows.search.setFocus()
    gm.press("Esc")
    assert len(rows.list.rows) == 4


def test_a_new_search_drops_the_selection_and_its_keys_delete_nothing(listed):
    gm, rows = listed
    gm.click_row(rows.list, 0)
    gm.press("Ctrl+A")
    search(gm, rows, "mistt")
    gm.press("Backspace", "Del")
    gm.menu("Edit", "Delete")
    assert len(gm.campaign.zones) == 8


def test_the_eye_of_a_found_row_hides_that_zone(listed):
    gm, rows = listed
    search(gm, rows, "mist 2")
    gm.click_row(rows.list, 0, switch=True)
    assert [zone.name for zone in gm.campaign.zones if zone.hidden] == ["Mist 2"]


def test_shift_and_the_arrows_extend_a_selection_and_a_click_on_the_map_ends_it(listed):
    gm, rows = listed
    gm.click_row(rows.list, 1)
    gm.press("Shift+Down", "Shift+Down")
    assert gm.session.selection == {"z6", "z5", "z4"}
    gm.click_hex((2, 2))
    assert not rows.chosen


@pytest.fixture
def journal(start):
    """Seven voyages a day apart, the first through fog."""
    campaign = first = make_campaign(zones=zones(1, ends_hour=8), crew=(ACE,))
    for day in range(1, 8):
        campaign = with_clock(flown(campaign), 6 + day * 24).with_ship(first.ship)
    gm = start(campaign)
    records = gm.window.flight_panel.records
    records.tabBar().setFocus()
    gm.press("Right", "Right")
    return gm, records.journal


@pytest.mark.parametrize("how", ["Del", "Backspace", "button", "menu"])
def test_voyages_are_deleted_in_one_step(journal, how):
    gm, page = journal
    before = gm.campaign
    gm.click_row(page.voyages.list, 1)
    click_with(page.voyages.list, 3, SHIFT)
    assert len(gm.canvas.scene.tracks) == 3
    if how == "button":
        gm.push("Delete the selected voyages")
    elif how == "menu":
        gm.menu("Voyage", "Delete the selected")
    else:
        gm.press(how)
    assert gm.campaign.journal == (*before.journal[:3], before.journal[6])
    gm.press("Ctrl+Z")
    assert gm.campaign is before


@pytest.mark.parametrize("way_back", ["Esc", "button", "map", "tab", "edit"])
def test_a_voyage_that_is_found_shows_the_weather_of_its_time_until_the_gm_goes_on(journal, way_back):
    gm, page = journal
    assert len(search(gm, page.voyages, "day 1")) == 1
    gm.press("Down")
    assert [zone.name for zone in gm.canvas.scene.campaign.zones] == ["Mist 0"]
    assert page.status.text().startswith("The map shows Day 1") and not gm.campaign.zones
    gm.window.take_up("weather")
    {
        "Esc": lambda: gm.press("Esc"),
        "button": lambda: gm.push("Back to now"),
        "map": lambda: gm.click_hex((2, 2)),
        "tab": lambda: gm.window.flight_panel.records.setCurrentIndex(0),
        "edit": lambda: gm.menu("Map", "Fog of war"),
    }[way_back]()
    assert gm.canvas.scene.campaign is gm.campaign and not gm.campaign.zones


def test_a_line_of_an_old_log_moves_the_map_to_its_minute(journal):
    gm, page = journal
    gm.click_row(page.voyages.list, 6)
    gm.click_row(page.log, len(page.log.lines) - 1)
    then = gm.canvas.scene.campaign
    assert then.clock == gm.campaign.journal[0].state.clock and not then.zones


def test_a_damaged_voyage_says_so_and_can_be_deleted(journal):
    gm, page = journal
    *sound, last = gm.campaign.journal
    gm.session.edit("", replace(gm.campaign, journal=(*sound, replace(last, packed=Packed(Voyage, "AAAA")))))
    gm.click_row(page.voyages.list, 0)
    assert "damaged" in gm.toast
    gm.press("Del")
    assert gm.campaign.journal == tuple(sound)


def past_weather(start, count, batches=1):
    campaign = with_clock(make_campaign(zones=zones(count, starts_hour=2, ends_hour=8)), 30)
    gm = start(replace(campaign, past_weather=campaign.past_weather * batches))
    gm.menu("Map", "Past weather")
    return gm, gm.dialog


def test_past_weather_is_found_looked_at_and_brought_back(start):
    gm, dialog = past_weather(start, 8)
    assert search(gm, dialog.zones, "haar 3") == ["Haar 3"]
    gm.press("Return")
    assert dialog.map.scene.selected == "z3" and dialog.map.scene.minute == 5 * 60
    gm.push("Bring back")
    assert [(zone.name, zone.starts_hour, zone.ends_hour) for zone in gm.campaign.zones] == [("Haar 3", 30, 36)]
    assert len(past_zones(gm.campaign)) == 8


def test_half_of_twenty_thousand_past_zones_are_found_and_deleted_in_one_step(start):
    gm, dialog = past_weather(start, 20, batches=1000)
    before = gm.campaign
    assert len(search(gm, dialog.zones, "mist")) == 10_000
    gm.press("Down", "Ctrl+A", "Backspace")
    assert [zone.name[:4] for zone in past_zones(gm.campaign)] == ["Haar"] * 10_000
    gm.press("Ctrl+Z")
    assert gm.campaign is before


def test_the_exported_map_is_that_of_the_old_voyage_on_show(journal):
    gm, page = journal
    gm.click_row(page.voyages.list, 6)
    gm.menu("File", "Export", "The map as a picture")
    scene, _ = gm.dialog._asked_for()
    assert scene.minute == START and FOG in scene.campaign.forecast.sky((1, 0), START).weathers
