"""A key belongs to whatever has the keyboard."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from airship_gui.ui.editors.clearing_editor import InsetEditor
from tests.builders import ACE, STORM, make_campaign, make_field, make_zone

STRAY = "H", "M", "N", "L", "W", "]", "Shift+E", "Shift+D", "Backspace", "Del"


def controls(within):
    return [
        each
        for each in within.findChildren(QWidget)
        if each.isVisible() and each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]


def standing(gm):
    return gm.campaign, gm.card, gm.canvas.tool, gm.window.flight.pace, gm.window.flight.playing


@pytest.mark.parametrize("tool", "VTWAPCR")
def test_no_control_in_the_window_lets_a_key_through(gm, tool):
    gm.press(tool)
    before = standing(gm)
    found = [each for each in controls(gm.window if tool == "V" else gm.window.tool_panel) if each is not gm.canvas]
    assert found
    for control in found:
        control.setFocus()
        gm.press(*STRAY)
        assert standing(gm) == before, control.accessibleName()


@pytest.mark.parametrize("keys", ["Shift+D", "Shift+W", "Shift+C", "Shift+S"])
def test_no_control_in_a_card_lets_a_key_through(gm, keys):
    gm.session.select(gm.campaign.zones[0].id)
    gm.press(keys)
    before = standing(gm)
    for control in controls(gm.card):
        control.setFocus()
        gm.press(*STRAY)
        assert standing(gm) == before, control.accessibleName()


def test_a_letter_in_a_cards_list_picks_from_it(gm):
    gm.press("Shift+D", "Tab", "H")
    assert gm.named("Kind").currentText() == "Healing"


def test_a_key_held_back_says_how_to_reach_the_map_and_ctrl_keys_still_work(gm):
    zones = gm.window.tools["select"].zones.list
    gm.click_row(zones, 0)
    before = gm.campaign
    gm.press("Space")
    assert "Esc" in gm.toast and gm.campaign is before
    gm.press("Backspace")
    assert len(gm.campaign.zones) == len(before.zones) - 1
    gm.press("Ctrl+Z")
    assert gm.campaign is before
    gm.press("Esc", "Space")
    assert gm.campaign.voyage


def test_a_waiting_card_leaves_the_maps_keys_working_but_deletes_nothing(start):
    gm = start(make_campaign(crew=(ACE,), fuel_oz=1, tank_oz=9))
    gm.fly()
    before = gm.campaign
    gm.press("C", "Backspace", "Del")
    assert gm.card.hasFocus() and gm.canvas.tool is gm.window.tools["course"] and gm.campaign is before


@pytest.mark.parametrize("key", ["Backspace", "Del"])
def test_deleting_in_compare_takes_the_kept_course_and_no_zone(gm, key):
    zones = gm.campaign.zones
    gm.session.select(zones[0].id)
    gm.menu("Course", "Keep")
    gm.menu("Course", "Compare courses")
    gm.click_row(gm.named("Courses compared"), 0)
    assert len(gm.campaign.ship.alternatives) == 1
    gm.press(key, key)
    assert not gm.campaign.ship.alternatives and gm.campaign.zones is zones


def test_keys_in_the_clearings_editor_do_not_delete_its_field_or_pan_the_map(start):
    gm = start(make_campaign(airfields=[make_field(1)]))
    gm.click_hex((1, 0))
    gm.menu("Map", "Draw a clearing")
    before, viewport = gm.campaign, gm.canvas.viewport
    gm.press("Backspace", "Left", "H")
    assert gm.canvas.findChild(InsetEditor).isVisible() and gm.campaign is before and gm.canvas.viewport == viewport


@pytest.fixture
def ships_in_a_storm(start):
    campaign = make_campaign("." * 8, [make_zone(STORM, 0, 1, 2, 3)], crew=(ACE,))
    gm = start(campaign.with_ship(replace(campaign.ship, id="other").plotted([(2, 0), (7, 0)])))
    gm.click_hex((1, 0))
    assert gm.session.scene.selected
    return gm


def test_dragging_a_parked_ship_moves_it_and_not_the_weather(ships_in_a_storm):
    gm, before = ships_in_a_storm, ships_in_a_storm.campaign
    gm.drag((2, 0), (3, 0), (5, 0))
    assert gm.campaign.zones is before.zones and gm.campaign.ships[1].waypoints == ((5, 0), (7, 0))
    gm.press("Ctrl+Z")
    assert gm.campaign is before


def test_dragging_the_ship_in_hand_leaves_the_weather(ships_in_a_storm):
    gm, before = ships_in_a_storm, ships_in_a_storm.campaign
    gm.drag((0, 0), (1, 0))
    assert gm.campaign is before


def test_the_map_has_the_keyboard_in_a_campaign_just_opened(gm):
    gm.click_row(gm.window.tools["select"].zones.list, 0)
    gm.window.document.adopt(gm.campaign)
    gm.press("W")
    assert gm.window.canvas.tool is gm.window.tools["weather"]
