"""Camps and stops as scenes, hit points, and what comes after a crash, through the window."""

from dataclasses import replace

import pytest

from airship_gui.campaign.files.storage import load, save
from airship_gui.campaign.players.view import players_campaign
from airship_gui.campaign.playing.rewinding import rewind
from airship_gui.world.ships import Person
from tests.builders import ACE, STORM, asking, log_text, make_campaign, make_field, make_ship, make_zone, scripted

ADA, COLE = replace(ACE, hit_points=10), Person("Cole", piloting=25, repair=4, hit_points=30)
ACTIONS = "Voyage", "The GM's actions"


@pytest.fixture
def hurried(start):
    def hurried(campaign):
        gm = start(campaign)
        gm.hurry()
        return gm

    return hurried


@pytest.fixture
def at_dusk(hurried):
    gm = hurried(replace(make_campaign(crew=(ADA, COLE), night="dawn"), clock_hour=17))
    gm.fly()
    return gm


def seen(gm):
    return gm.card.title.text(), gm.campaign.clock_hour


def reopened(campaign, folder):
    save(campaign, folder / "saved.airship")
    return load(folder / "saved.airship")


def test_a_routine_night_is_one_key_and_logs_no_watch(at_dusk):
    at_dusk.fly("Return")
    assert seen(at_dusk) == ("Arrived", 32)
    assert not any("Watch" in line for line in at_dusk.log)


def test_the_key_for_the_next_watch_does_not_take_off_in_the_last(at_dusk):
    at_dusk.push("Watch by watch")
    for _ in range(3):
        at_dusk.fly("2")
    assert (at_dusk.campaign.clock_hour, at_dusk.campaign.state.aloft) == (26, False)


def test_the_watches_pass_one_by_one_across_a_save(at_dusk, hurried, tmp_path):
    at_dusk.push("Watch by watch")
    assert seen(at_dusk) == ("Camp in 0201 · watch 1 of 3", 18)
    at_dusk.fly("2")
    gm = hurried(reopened(at_dusk.campaign, tmp_path))
    assert seen(gm) == ("Camp in 0201 · watch 2 of 3", 22)
    gm.fly("2")
    assert (seen(gm), "Next watch" in gm.card.buttons) == (("Camp in 0201 · watch 3 of 3", 26), False)
    assert gm.log[-1] == "Watch 3 begins | 4 h"
    gm.press("Ctrl+R")
    assert seen(gm) == ("Camp in 0201 · watch 2 of 3", 22)
    gm.fly("Return")
    assert seen(gm) == ("Arrived", 32)


def test_the_ship_leaves_later_or_at_once(at_dusk):
    gm = at_dusk
    gm.push("Watch by watch")
    gm.push("Leave at…")
    gm.fill(gm.named("Hour"), 10)
    gm.enter()
    assert "10:00" in gm.card.text.text()
    gm.fly("Return")
    assert seen(gm) == ("Arrived", 36)
    gm.press("Ctrl+Z", "Ctrl+Z")
    gm.push("Leave now")
    gm.wait_for_pause()
    assert seen(gm) == ("The flying day is over", 19)


def test_a_stop_can_be_cut_short(hurried):
    campaign = make_campaign(airfields=[make_field(1)], crew=(ACE,))
    gm = hurried(campaign.with_ship(campaign.ship.plotted([(0, 0), (1, 0), (3, 0)], [(1, 0)])))
    gm.fly()
    assert (seen(gm), "08:00" in gm.card.text.text()) == (("Landed at Field 1", 7), True)
    gm.push("Leave now")
    gm.wait_for_pause()
    assert seen(gm) == ("Arrived", 9)


def test_typed_damage_downs_the_pilot_and_the_panel_says_so(hurried, tmp_path):
    gm = hurried(asking(make_campaign(zones=[make_zone(STORM, 1)], crew=(ADA, COLE)), "lightning", "damage"))
    gm.fly()
    gm.answer("1")
    gm.answer("4 4 4")
    assert (gm.card.title.text(), gm.window.flight_panel.gauges.crew.reading) == ("Down: Ada", "Ada down · 1 hurt")
    assert "Cole takes the helm" in gm.card.text.text()
    assert "Cole takes the helm" in log_text(players_campaign(reopened(gm.campaign, tmp_path)))


def test_a_crew_with_no_hit_points_has_no_gauge(start):
    assert not start(make_campaign()).window.flight_panel.gauges.crew.isVisible()


def test_hit_points_are_typed_in_the_ships_editor(start):
    gm = start(make_campaign())
    gm.menu("Course", "Ship and crew")
    gm.fill(gm.named("Hit points", gm.dialog), 21)
    gm.push("OK")
    assert (gm.campaign.ship.pilot.hit_points, gm.window.flight_panel.gauges.crew.reading) == (21, "unhurt")


def test_a_wreck_is_towed_and_mended_with_the_tables_dice(start, tmp_path):
    campaign = make_campaign(zones=[make_zone(STORM, 2, ends_hour=20)], crew=(ADA, COLE))
    gm = start(wrecked := asking(scripted(campaign, 30, "fail", 200), "repair"))
    gm.push("Days pass")
    gm.type("3")
    gm.pick(gm.named("The ship is"), "Another hex")
    gm.fill(gm.named("Hex"), "0909")
    gm.enter()
    assert "no hex “0909”" in gm.card.problem.text()
    gm.fill(gm.named("Hex"), "0102")
    gm.fill(gm.named("Note"), "The oxen are spies")
    gm.enter()
    assert (gm.campaign.state.hex, gm.campaign.clock) == ((0, 1), wrecked.clock + 3 * 24 * 60)
    assert log_text(players_campaign(gm.campaign))[1].startswith("The ship is now in 0102")
    assert "oxen" in gm.log[1] and "oxen" not in str(log_text(players_campaign(gm.campaign)))
    gm.menu(*ACTIONS, "Mend the hull")
    gm.enter("2")
    gm.answer("10")
    gm = start(reopened(gm.campaign, tmp_path))
    gm.answer("11")
    assert (gm.campaign.ship.hull, gm.card) == (20, None)
    assert rewind(gm.campaign, 0).ship == wrecked.ship


def test_people_change_ships_as_they_are_and_no_rewind_copies_them(hurried):
    campaign = make_campaign(crew=(ADA, hurt := replace(COLE, damage=7)))
    gm = hurried(campaign.with_ship(make_ship((0, 1), id="tern", name="Tern", crew=())))
    gm.fly("N")
    gm.menu(*ACTIONS, "Move people")
    gm.enter()
    assert "with no pilot" in gm.card.problem.text()
    gm.pick(gm.named("Who"), "Cole")
    gm.push("Apply")
    for moved in (gm.campaign, rewind(gm.campaign, 0)):
        assert [ship.crew for ship in moved.ships] == [(ADA,), (hurt,)]
    gm.press("Ctrl+Z")
    assert gm.campaign.ship.crew == (ADA, hurt)


def test_an_overloaded_ships_warning_has_a_button_that_fixes_it(hurried):
    gm = hurried(make_campaign(crew=(ACE, Person("Ogre", 900))))
    gm.push("Raise the allowance to 900 lb")
    gm.fly()
    assert seen(gm) == ("Arrived", 9)


def test_the_ships_editor_offers_the_fix_too(start):
    gm = start(make_campaign())
    gm.menu("Course", "Ship and crew")
    gm.fill(gm.dialog.cargo, 2000)
    gm.click(gm.dialog.fix)
    assert not gm.dialog.fix.isVisible()
    gm.push("OK")
    assert gm.campaign.ship.airspeed(gm.campaign.book).total == gm.campaign.book.takeoff_speed
