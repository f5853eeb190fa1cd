"""Orders, lookouts and a chase, played in the window."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox

from airship_gui.campaign.playing.foresight import find_crossings
from airship_gui.rules.calendar import DAY
from airship_gui.ui.flight.lookout_cards import LookoutCard
from airship_gui.ui.navigator.log_page import LogPage
from airship_gui.ui.navigator.strip import Strip
from tests.builders import ACE, asking, events, flown, make_field, make_map
from tests.campaign.fleets import PATROL, PURSUE, lookout, open_sky, other, with_and_without_secrets


def hunted(start, perception=50, **pirate):
    gull = other((0, 4), **{"orders": PURSUE, "hidden": True, "speed": 120} | pirate)
    gm = start(open_sky(gull, crew=(ACE, lookout(perception))))
    gm.hurry()
    return gm


def test_a_pirate_is_given_orders_sighted_met_and_fought(start):
    gm = hunted(start, orders=None)
    gm.click_hex((0, 4))
    gm.menu("Course", "Orders")
    gm.pick(gm.named("Orders", gm.card), "Pursue Wren")
    gm.push("Apply", gm.card)
    gm.click_hex((4, 4))
    gm.fly()
    assert gm.card.title.text() == "Sighted Gull in 0405"
    assert gm.card.text.text() == "16.5 mi W (270°), closing in 2 h 45 min.\nIt pursues Wren."
    gm.fly("Return")
    assert gm.card.title.text().startswith("Met Gull")
    assert "closing" not in gm.card.text.text()
    assert find_crossings(gm.campaign) == []
    met = gm.campaign.clock
    gm.push("Fight", gm.card)
    gm.enter("20")
    assert gm.campaign.clock == met + 2
    assert [each.log[-1].event.other.name for each in gm.campaign.voyages] == ["Gull", "Wren"]


def test_a_pirate_that_cannot_leave_its_lair_is_warned_of_and_then_named(start):
    campaign = open_sky(other((0, 4), orders=None, scripted=False, hidden=True, crew=(ACE,)))
    gm = start(replace(campaign, map=make_map(*["~" + "." * 23] * 9)))
    gm.hurry()
    gm.choose_ship("Gull")
    gm.menu("Course", "Orders")
    gm.pick(gm.named("Orders", gm.card), "Pursue Wren")
    assert "It cannot take off from 0105: it is water" in gm.words(gm.card)
    gm.click(scripted := gm.card.findChild(QCheckBox))
    assert "cannot take off" not in gm.words(gm.card)
    gm.click(scripted)
    gm.push("Apply", gm.card)
    gm.choose_ship("Wren")
    gm.fly("H")
    assert gm.window.flight_panel.others.text() == "Gull: grounded at 0105"


def test_a_ram_and_a_blow_land_on_the_other_ship(start):
    gm = start(open_sky(other((4, 4), orders=None, size="large")))
    gm.press("Shift+D")
    gm.pick(gm.named("To", gm.card), "Gull's hull")
    gm.push("Apply", gm.card)
    assert [ship.hull for ship in gm.campaign.ships] == [200, 190]
    gm.press("Shift+C")
    assert gm.named("We hit", gm.card).currentText() == "Something smaller"
    gm.push("Apply", gm.card)
    dealt = next(line.event.amount for line in gm.campaign.voyage.log if line.event.kind == "collision")
    assert gm.campaign.ships[1].hull == 190 - dealt < 190


def test_the_table_types_the_lookouts_die(start):
    campaign = replace(open_sky(crew=(ACE, lookout(3))), airfields=(make_field(9, row=4, hidden=True),))
    gm = start(asking(campaign, "lookouts"))
    gm.hurry()
    gm.fly()
    assert isinstance(gm.card, LookoutCard)
    assert gm.log[-1] == "Perception for Field 9 | Waiting for the table's roll"
    gm.answer("11")
    assert any(line.startswith("Perception failed for Field 9") for line in gm.log)
    assert isinstance(gm.card, LookoutCard)
    gm.answer("12")
    assert gm.card.title.text() == "Sighted Field 9 in 1005"
    gm.push("Show and wait", gm.card)
    assert (gm.campaign.airfields[0].hidden, gm.window.flight.playing) == (False, False)


def test_the_nav_log_names_the_meeting_and_the_forecast_moves_the_pirate(start, qtbot):
    gm = hunted(start)
    page, session = gm.window.findChild(LogPage), gm.window.session
    qtbot.waitUntil(lambda: bool(page.outlook.traffic.crossings))
    assert page.table.rows.index(0, 0).data() == "Meets Gull in 0805, Day 1, 09:15"
    gm.window.findChild(Strip).setValue(8 * 60)
    assert session.scene.other_poses["gull"].position == gm.campaign.map.grid.centre((4, 4))


def test_the_players_window_looks_the_same_with_and_without_an_unnoticed_ship(start, qtbot):
    gm = hunted(start, perception=-50, speed=75)
    gm.window.toggle_players()
    players, session, pictures = gm.window.players, gm.window.session, []
    for campaign in (gm.campaign, replace(gm.campaign, ships=gm.campaign.ships[:1])):
        session.open(campaign)
        gm.activate()
        for _ in range(7):
            gm.fly("H")
        # The view glides after the ship in real time, so it is put squarely on it.
        players.follow(True)
        qtbot.waitUntil(lambda: players.map.settled and not players.effects.active)
        pictures.append((players.grab().toImage(), any(line.event.sighting for line in gm.campaign.voyage.log)))
    assert [rolled for _, rolled in pictures] == [True, False]
    assert pictures[0][0] == pictures[1][0]


def test_with_every_extra_on_the_players_window_shows_nothing_unshown(start, qtbot):
    secret, plain = (flown(campaign, 700) for campaign in with_and_without_secrets(0))
    assert events(secret, "encounter") and len(events(secret, "perception")) > len(events(plain, "perception"))

    def picture(campaign):
        window = start(campaign).window
        window.toggle_players()
        window.players.follow(True)
        qtbot.waitUntil(lambda: window.players.map.settled and not window.players.effects.active)
        return window.players.grab().toImage()

    assert picture(secret) == picture(plain)


def test_the_window_follows_a_patrol_whose_early_weeks_go_to_the_journal(start):
    cutter = other((2, 1), (20, 1), orders=PATROL, night="camp")
    gm = start(flown(replace(open_sky(cutter), selected_ship="gull"), 27 * DAY))
    gm.window.toggle_players()
    gm.activate()
    before = gm.campaign
    gm.fly("Ctrl+End")
    assert (len(before.journal), len(gm.campaign.journal)) == (0, 1)
    assert gm.log[0].startswith("Gull is in") and len(gm.log) == len(gm.campaign.voyage.log) < len(before.voyage.log)
    gm.press("Ctrl+Z")
    assert gm.campaign == before and len(gm.log) == len(before.voyage.log)
