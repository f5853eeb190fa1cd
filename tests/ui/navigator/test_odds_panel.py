import os
from dataclasses import replace

import pytest

from airship_gui.campaign.edits.ship_edits import plot
from airship_gui.planning.odds.odds import find_odds
from airship_gui.rules.rulebook import Rules
from airship_gui.ui.navigator.navigator import Navigator
from airship_gui.ui.navigator.same_odds import same_odds
from airship_gui.voyage.state import Trip
from airship_gui.world.zones import Drift
from tests.builders import ACE, ICING, STORM, flown, make_campaign, make_field, make_map, make_zone, painted
from tests.ui.navigator.desk import until

STORMY = make_campaign(zones=[make_zone(STORM, 2)], airfields=[make_field(3)], crew=(ACE,), hull=3)


def odds_of(gm):
    return until(gm, lambda: gm.window.navigator.latest_odds)


def test_the_odds_follow_edits_that_matter_and_spend_no_dice(start):
    gm = start(STORMY)
    navigator, chart = gm.window.navigator, gm.window.navigator.odds.chart
    first = odds_of(gm)
    assert first.share("wrecked") == pytest.approx(1 / 6, abs=0.015)
    assert chart.accessibleDescription().startswith(f"Arrived {first.share('arrived'):.0%} ±0.7, Wrecked")
    gm.session.edit("Paint", painted(gm.campaign, make_zone(ICING, 1, row=2)))
    assert navigator.latest_odds is first and not chart.stale
    gm.session.edit("Shorten", plot(gm.campaign, [(0, 0), (1, 0)]))
    assert navigator.latest_odds is None and chart.stale and navigator.odds.status.text() == "updating…"
    assert odds_of(gm).share("arrived") == 1 and not chart.stale
    assert gm.campaign.dice == STORMY.dice
    gm.session.edit("Clear", plot(gm.campaign, [(0, 0)]))
    assert chart.odds is None and "Course tool" in chart.advice


def test_the_main_risk_and_the_harm_to_the_crew_are_shown_while_there_are_any(start):
    gm = start(STORMY)
    odds_of(gm)
    risk = gm.window.navigator.odds.risk
    assert risk.isVisible() and risk.text().startswith("Main risk: wrecked by the thunderstorm at 0301 (1")
    assert "Crew damage: 3." in risk.text()
    gm.session.edit("Shorten", plot(gm.campaign, [(0, 0), (1, 0)]))
    assert not risk.isEnabled()
    odds_of(gm)
    assert not risk.isVisible()


def test_trouble_spots_are_switched_on_the_map_and_leave_it_when_stale(start):
    gm = start(STORMY)
    wrecked = odds_of(gm).share("wrecked")
    assert gm.session.scene.trouble == {}
    gm.push("Trouble spots")
    assert gm.session.scene.trouble == {(2, 0): wrecked} and gm.window.commands["show_trouble"].isChecked()
    with gm.qtbot.waitSignal(gm.session.wants_in_view) as wanted:
        gm.push("Go to the next trouble spot")
    assert wanted.args == [(2, 0)]
    gm.session.edit("Shorten", plot(gm.campaign, [(0, 0), (2, 0)]))
    assert gm.session.scene.trouble == {}


def test_a_flight_asks_for_odds_by_the_log_line_and_not_by_the_frame(start, monkeypatch):
    gm = start(make_campaign("." * 10, crew=(ACE,)))
    odds_of(gm)
    odds, asked, frames = gm.window.navigator.odds.request, [], []
    request = odds.request
    monkeypatch.setattr(odds, "request", lambda *given, **options: asked.append(request(*given, **options)))
    gm.session.changed.connect(lambda: frames.append(gm.campaign.clock))
    gm.window.flight.set_pace(20)
    gm.press("Space")
    until(gm, lambda: len(frames) > 20)
    assert len(asked) <= len(gm.campaign.voyage.log) < len(frames)
    assert gm.window.navigator.odds.status.text().startswith("as of")
    gm.press("Space")
    assert odds_of(gm).share("arrived") == 1
    assert gm.window.navigator.odds.status.text() == f"{odds_of(gm).voyages:,} voyages"


def test_odds_under_way_count_the_damage_already_taken(start):
    campaign = flown(make_campaign("." * 30, [make_zone(STORM, *range(1, 20))], crew=(ACE,), night="fly"), 20 * 60)
    assert campaign.voyage.hull_damage > 0
    assert odds_of(start(campaign)).mean_hull_damage == campaign.voyage.hull_damage


def test_the_worker_waits_for_the_first_paint_and_stops_with_the_window(start, qtbot):
    gm = start(STORMY)
    unshown = type(gm.window.centralWidget())()
    qtbot.addWidget(unshown)
    waiting = Navigator(unshown, gm.session)
    odds_of(gm)
    assert waiting.link.worker is None
    pid = gm.window.navigator.link.worker.pid
    gm.window.close_without_asking()
    with pytest.raises(ProcessLookupError):
        os.getpgid(pid)


@pytest.mark.parametrize(
    ("edited", "same"),
    [
        (painted(STORMY, replace(STORMY.zones[0], name="Gale", hidden=True)), True),
        (painted(STORMY, make_zone(ICING, 1, row=2)), True),
        (replace(STORMY, map=make_map("....", "~~~~", "^^^^")), True),
        (replace(STORMY, airfields=(make_field(3, name="Abbey"), make_field(1, row=2))), True),
        (STORMY.with_ship(replace(STORMY.ship, name="Lark", alternatives=(STORMY.ship.course,))), True),
        (painted(STORMY, make_zone(STORM, 1, row=1, drift=Drift(330, 1))), False),
        (painted(STORMY, replace(STORMY.zones[0], ends_hour=7)), False),
        (replace(STORMY, zones=()), False),
        (replace(STORMY, map=make_map("~...", "....", "....")), False),
        (replace(STORMY, airfields=(make_field(3, length_ft=100),)), False),
        (replace(STORMY, rules=Rules()), False),
        (replace(STORMY, clock_hour=9), False),
        (STORMY.with_ship(replace(STORMY.ship, hull=2)), False),
    ],
)
def test_only_edits_that_cannot_matter_keep_the_odds(edited, same):
    before, after = (Trip(each.state, each.world, 0) for each in (STORMY, edited))
    assert same_odds(before, after) == same_odds(after, before) == same
    if same:
        assert find_odds(*before[:2], 200) == find_odds(*after[:2], 200)


def test_hidden_odds_rest_unless_their_trouble_spots_are_on_the_map(start):
    gm = start(STORMY)
    navigator, first = gm.window.navigator, odds_of(gm)
    navigator.odds.hide()
    assert navigator.latest_odds is first
    gm.session.edit("Paint", painted(gm.campaign, make_zone(STORM, 1)))
    assert navigator.latest_odds is None and navigator.odds.request.value is first
    gm.window.commands["show_trouble"].trigger()
    assert set(until(gm, lambda: navigator.latest_odds and gm.session.scene.trouble)) == {(1, 0), (2, 0)}
