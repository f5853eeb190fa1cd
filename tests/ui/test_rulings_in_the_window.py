"""Camps, open ground, waits and pauses, as the GM meets them."""

from dataclasses import replace

import pytest

from airship_gui.campaign.edits import ship_edits
from airship_gui.campaign.table import Table
from tests.builders import ACE, STORM, asking, events, make_campaign, make_field, make_zone, vortex


@pytest.fixture
def hurried(start):
    def hurried(campaign, **changes):
        gm = start(replace(campaign, **changes))
        gm.hurry()
        return gm

    return hurried


def with_a_stop(**field):
    campaign = make_campaign(airfields=[make_field(1, **field)], crew=(ACE,))
    return ship_edits.plot(campaign, [(0, 0), (1, 0), (3, 0)], [(1, 0)])


@pytest.mark.parametrize(("key", "arrives"), [("1", 33), ("2", 21)])
def test_at_night_the_ship_waits_for_dawn_or_leaves_at_the_gms_word(hurried, key, arrives):
    gm = hurried(make_campaign("...." if key == "1" else "..", night="dawn", crew=(ACE,)), clock_hour=20)
    gm.fly()
    assert gm.card.title.text() == "It is night"
    gm.fly(key)
    assert (gm.card.title.text(), gm.campaign.clock_hour) == ("Arrived", arrives)


def test_camp_here_and_a_vortex_that_reaches_the_camp(hurried):
    gm = hurried(
        make_campaign(zones=[make_zone(vortex(5), 1, starts_hour=22, ends_hour=23)], night="dawn", crew=(ACE,))
    )
    gm.fly("N")
    gm.fly("Shift+N")
    assert gm.card.title.text() == "Camp in 0201 · watch 1 of 6"
    gm.fly("Return")
    assert (gm.card.title.text(), gm.campaign.clock_hour) == ("Vortex EF5 reaches the ship", 22)
    gm.fly("2")
    assert gm.card.title.text() == f"{200 - gm.campaign.ship.hull} damage to the ship and crew"
    gm.fly("Return")
    assert (gm.card.title.text(), gm.campaign.clock_hour) == ("Arrived", 32)


def test_land_here_flies_back_to_the_nearer_centre(hurried):
    gm = hurried(make_campaign(crew=(ACE,)))
    gm.press("M")
    gm.answer("70")
    gm.fly("Shift+L")
    assert (gm.card.title.text(), gm.campaign.state.hex, gm.campaign.clock) == ("On the ground", (1, 0), 360 + 80)


def test_a_field_that_is_too_short_offers_its_open_ground(hurried):
    gm = hurried(make_campaign("..", airfields=[make_field(1, 100)], crew=(ACE,)))
    gm.fly()
    gm.push("Use open ground")
    gm.fly("Space")
    assert gm.card.title.text() == "Arrived"


def test_a_day_waited_at_the_takeoff_roll_burns_nothing_more(hurried):
    gm = hurried(asking(make_campaign(crew=(ACE,)), "maneuvers"))
    gm.fly()
    gm.press("Shift+W")
    gm.enter("24")
    assert (gm.campaign.clock_hour, gm.campaign.ship.fuel_oz) == (30, 297)
    gm.fly("Ctrl+End")
    assert "3 h ·" in gm.card.text.text()


def test_play_pauses_when_the_apps_lightning_hurts_someone_whatever_is_ticked(hurried):
    gm = hurried(
        make_campaign("." * 16, [make_zone(STORM, *range(16))], night="fly", crew=(ACE,)), table=Table(pauses=())
    )
    gm.fly()
    (hit,) = events(gm.campaign, "damage")
    assert gm.card.title.text() == f"{hit.roll.total} damage to the ship and crew"


@pytest.mark.parametrize(("sells", "words"), [(True, "A fuel stop"), (False, "no fuel is sold")])
def test_play_pauses_at_a_fuel_stop(hurried, sells, words):
    gm = hurried(with_a_stop(sells_fuel=sells))
    gm.fly()
    assert (gm.card.title.text(), gm.campaign.clock_hour) == ("Landed at Field 1", 7)
    assert words in gm.card.text.text()


def test_the_gm_chooses_what_else_pauses_play(hurried):
    gm = hurried(with_a_stop(), zones=(make_zone(vortex(0), 3),))
    gm.press("Ctrl+D")
    gm.push("A stop or a camp")
    gm.push("Flying into weather with a check")
    gm.push("OK")
    gm.fly()
    assert gm.card.title.text().startswith("Entering") and gm.campaign.clock_hour == 9


def at_the_last_field(start, land="..", **ship):
    gm = start(make_campaign(land, airfields=[make_field(1, 100)], crew=(ACE,), **ship))
    gm.press("A")
    gm.click_hex((1, 0))
    return gm, gm.named("Runway")


def test_the_runway_picker_offers_open_ground_last(start):
    gm, runway = at_the_last_field(start)
    assert [runway.itemText(at) for at in range(runway.count())] == ["Pilot's choice", "09 · 100 ft", "Open ground"]
    gm.pick(runway, "Open ground")
    assert gm.campaign.ship.course.landing.open_ground and gm.canvas.scene.inset.title.endswith("open ground")
    gm.press("Ctrl+Z")
    assert runway.currentText() == "09 · 100 ft"
    gm.pick(runway, "Open ground")
    gm.fly("Ctrl+End")
    assert gm.card.title.text() == "Arrived"


def test_the_runway_picker_offers_no_open_ground_in_a_forest(start):
    _, runway = at_the_last_field(start, ".f")
    assert runway.count() == 2


@pytest.mark.parametrize(
    ("ship", "typed", "ordered"), [({}, 29, None), ({}, 30, 30), ({"vtol": True}, 5, 5), ({"buoyant": True}, 19, 19)]
)
def test_a_landing_speed_under_30_is_refused_unless_the_ship_can_hover(start, ship, typed, ordered):
    gm, runway = at_the_last_field(start, **ship)
    speed = gm.named("Speed", runway.parent())
    gm.fill(speed, typed)
    gm.press("Return")
    assert gm.campaign.ship.course.landing.speed == speed.whole == ordered
    assert ("below Speed 30" in gm.toast) == (ordered is None)
