"""Flying two ships from the window."""

from airship_gui.ui.flight.roll_card import RollCard
from tests.builders import ACE, STORM, asking, make_campaign, make_field, make_ship, make_zone


def two_ships(start, kite=((0, 2), (5, 2))):
    campaign = make_campaign("." * 8, [make_zone(STORM, 3, row=2)], [make_field(0)], crew=(ACE,))
    gm = start(asking(campaign.with_ship(make_ship(*kite, id="kite", name="Kite", crew=(ACE,))), "lightning"))
    gm.hurry()
    return gm


def both_under_way(start):
    gm = two_ships(start)
    gm.click_hex((0, 2))
    gm.fly("U")
    gm.click_hex((0, 0))
    gm.fly("U")
    return gm


def ships_menu(gm):
    panel = gm.window.flight_panel
    menu = panel.ships.menu()
    menu.popup(panel.mapToGlobal(panel.rect().topLeft()))
    entries = [(action.text(), action.isChecked()) for action in menu.actions() if action.isCheckable()]
    gm.press("Esc")
    return entries


def test_two_ships_leave_in_one_minute_and_the_card_says_whose_roll_waits(start):
    gm = both_under_way(start)
    assert (gm.campaign.ship.name, gm.campaign.clock_hour, len(gm.campaign.moving)) == ("Wren", 6, 2)
    gm.fly()
    assert isinstance(gm.card, RollCard) and gm.words(gm.card).count("KITE") == 1
    assert (gm.campaign.clock_hour, gm.window.flight_panel.others.text()) == (8, "Wren: 10.4 mi N (0°), not closing")
    gm.answer("6")
    assert (gm.card.title.text(), gm.campaign.ship.name, gm.campaign.clock_hour) == ("Arrived", "Kite", 11)
    assert ships_menu(gm) == [("Wren\tunder way", False), ("Kite\tarrived", True)]
    gm.fly()
    assert (gm.card.title.text(), gm.campaign.ship.name, gm.campaign.clock_hour) == ("Arrived", "Wren", 13)


def test_a_wait_stops_for_another_ships_roll_and_says_so(start):
    gm = both_under_way(start)
    gm.press("Shift+W")
    gm.enter("3")
    assert isinstance(gm.card, RollCard) and gm.toast.startswith("Kite needs you")
    gm.answer("6")
    gm.fly("Ctrl+End")
    gm.fly("Ctrl+End")
    assert (gm.campaign.ship.name, gm.campaign.clock_hour) == ("Wren", 16)


def test_a_click_selects_a_ship_in_flight(start):
    gm = both_under_way(start)
    gm.fly("H")
    gm.click_hex((1, 2))
    assert gm.campaign.ship.name == "Kite"
    gm.press("Ctrl+Z")
    assert gm.campaign.ship.name == "Wren"


def test_clicks_go_round_the_ships_and_the_airfield_in_one_hex(start):
    gm, picked = two_ships(start, kite=[(0, 0)]), []
    assert ships_menu(gm)[1] == ("Kite\tparked at Field 0 (0101)", False)
    for _ in range(4):
        gm.click_hex((0, 0))
        picked.append(gm.session.scene.selected or gm.campaign.ship.name)
    assert picked == ["field-0-0", "Kite", "field-0-0", "Wren"]


def test_a_ship_that_has_arrived_can_be_dragged_elsewhere(start):
    gm = start(make_campaign(crew=(ACE,)).with_ship(make_ship((0, 2), id="kite")))
    gm.fly("Ctrl+End")
    gm.click_hex((0, 2))
    gm.drag((3, 0), (2, 1))
    assert (gm.campaign.ships[0].hex, len(gm.campaign.journal)) == ((2, 1), 1)
