from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from airship_gui.campaign.edits.ship_edits import plot
from airship_gui.planning.routing.reach import stream_reach
from airship_gui.world.route_limits import RouteLimits
from tests.builders import ACE, PILOT, STORM, flown, make_campaign, make_field, make_map, make_zone, painted, vortex
from tests.ui.navigator.desk import choose, turn_to, until

STORMY = make_campaign(".....", [make_zone(STORM, 2)], crew=(ACE,), hull=3)


def at_routes(start, campaign):
    gm = start(campaign)
    gm.press("C")
    return gm, gm.window.navigator.routes


def search(gm, goal):
    routes = gm.window.navigator.routes
    gm.push(goal)
    until(gm, lambda: "running" not in (routes.request.status, routes.weighing.status))
    return routes.message.text()


def test_a_route_is_an_ordinary_course_and_one_undo_step(start):
    gm, _ = at_routes(start, STORMY)
    assert search(gm, "Fastest").startswith(
        "This course is already the fastest: arrives Day 1, 10:00. 83% chance to arrive. Main risk: wrecked by"
    )
    assert search(gm, "Safest") == (
        "Safest route: arrives Day 1, 11:00. 100% chance to arrive.\n"
        "Against the old course: 1 h later, chance 83% → 100%, average damage 1 → 0, 3 oz more fuel."
    )
    assert (2, 0) not in gm.campaign.world.path and gm.session.undo_stack.count() == 1
    gm.press("Ctrl+Z")
    assert gm.campaign.ship == STORMY.ship


def test_limits_are_saved_and_the_one_that_blocks_is_named(start):
    gm, routes = at_routes(start, painted(painted(STORMY, make_zone(STORM, 2, row=1)), make_zone(STORM, 2, row=2)))
    for limit in ("No thunderstorm", "No vortex over EF4"):
        gm.push("Route limits")
        choose(gm, limit)
    assert routes.limits.ruled_out == ["thunderstorm", "vortices over EF4", "impossible checks"]
    assert (gm.campaign.route_limits.avoid, gm.campaign.route_limits.most_ef) == (("thunderstorm",), 4)
    assert "every way there meets a zone of thunderstorm" in search(gm, "Fastest")
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert routes.limits.ruled_out == ["impossible checks"] and not routes.message.isVisible()


def test_a_refusal_for_an_impossible_check_has_the_button_that_allows_it(start):
    walls = [make_zone(vortex(5), 2, row=row) for row in range(3)]
    gm = start(make_campaign(".....", walls, crew=(PILOT,), hull=1000))
    routes = gm.window.navigator.routes
    gm.menu("Course", "Find the fastest")
    until(gm, routes.allow.isVisible)
    assert "a check that no roll can pass" in routes.message.text()
    gm.click(routes.allow)
    until(gm, lambda: "chance to arrive" in routes.message.text())
    assert gm.campaign.route_limits == RouteLimits(impossible_checks=True) and not routes.allow.isVisible()


def test_a_fastest_route_that_is_later_than_the_old_course_says_why(start):
    gm, _ = at_routes(start, replace(STORMY, route_limits=RouteLimits(avoid=("thunderstorm",))))
    assert "Against the old course, which the limits rule out: 1 h later" in search(gm, "Fastest")


def offer(gm):
    page = gm.window.navigator.nav_log.alternatives
    until(gm, lambda: page.request.result)
    return page.cards


def test_alternatives_are_offered_lit_and_taken_until_the_campaign_changes(start):
    gm = start(STORMY)
    before, tabs = gm.campaign, gm.window.navigator.nav_log.tabs
    gm.menu("Course", "Show alternatives")
    quick, safe = offer(gm)
    assert gm.campaign is before and (quick.name, safe.name) == ("Quick and cheap on fuel", "Safe")
    assert "Day 1, 11:00" in safe.accessibleDescription() and "Main risk: wrecked" in quick.accessibleDescription()
    QTest.mouseMove(gm.window.windowHandle(), safe.mapTo(gm.window, QPoint(20, 20)))
    until(gm, lambda: [(each.in_hand, each.lit) for each in gm.session.scene.offered] == [(True, False), (False, True)])
    gm.click(safe)
    assert gm.campaign.ship.waypoints == gm.session.scene.offered[1].waypoints and safe.in_hand and not quick.in_hand
    assert until(gm, lambda: gm.window.navigator.latest_odds).shares == safe.alternative.odds.shares
    gm.press("Ctrl+Z")
    assert gm.campaign is before and quick.in_hand
    safe.setFocus()
    gm.press("Return")
    assert safe.in_hand and gm.session.undo_stack.count() == 1
    turn_to(gm, "Nav log")
    assert gm.session.scene.offered == ()
    turn_to(gm, "Alternatives")
    assert len(gm.session.scene.offered) == 2
    gm.session.edit("Shorten", plot(gm.campaign, [(0, 0), (3, 0)]))
    assert (gm.session.scene.offered, tabs.count(), tabs.currentIndex()) == ((), 3, 0)


def test_trying_alternatives_in_mid_flight_logs_one_new_course_and_shows_the_players_none(start):
    gm = start(flown(STORMY, 30))
    lines = len(gm.campaign.voyage.log)
    gm.press("Ctrl+Shift+P")
    gm.menu("Course", "Show alternatives")
    quick, safe = offer(gm)
    assert gm.session.scene.offered and not gm.window.players.map.scene.offered
    for card in (safe, quick, safe):
        gm.click(card)
        assert gm.session.plan.summary == card.alternative.route.plan
    assert len(gm.campaign.voyage.log) == lines + 1


def test_a_route_is_followed_by_its_alternatives(start):
    gm, _ = at_routes(start, STORMY)
    search(gm, "Safest")
    assert [card.in_hand for card in offer(gm)] == [False, True]


def test_a_small_tank_gets_a_fuel_stop(start):
    gm, _ = at_routes(start, make_campaign("." * 9, airfields=[make_field(4, sells_fuel=True)], fuel_oz=15))
    assert "1 fuel stop" in search(gm, "Fastest")
    assert gm.campaign.ship.course.stops == ((4, 0),) and gm.session.plan.outcome == "arrived"


def test_a_search_that_is_cancelled_or_overtaken_by_an_edit_changes_nothing(start):
    gm, routes = at_routes(start, STORMY)
    routes.find_route("safest")
    gm.push("Cancel")
    assert not routes.progress.isVisible()
    routes.find_route("safest")
    gm.session.edit("Shorten", plot(gm.campaign, [(0, 0), (3, 0)]))
    assert "stopped" in routes.message.text()
    until(gm, lambda: gm.window.navigator.latest_odds)
    assert gm.campaign.ship.waypoints == ((0, 0), (3, 0)) and gm.session.undo_stack.count() == 1


def test_a_route_asked_for_from_the_menu_is_reported_over_the_map(start):
    gm = start(STORMY)
    gm.menu("Course", gm.window.commands["route_safest"].iconText())
    until(gm, lambda: gm.toast.startswith("Safest route"))
    assert (2, 0) not in gm.campaign.world.path


def test_the_reach_follows_the_fuel_but_not_the_course(start):
    gm, _ = at_routes(start, make_campaign("." * 9, fuel_oz=12))
    gm.push("Shade the ship's reach")
    reach = until(gm, lambda: gm.session.scene.reach)
    assert (reach.hours[0, 3], reach.one_way[0].sum(), reach.there_and_back[0].sum()) == (3, 5, 3)
    gm.session.edit("Shorten", plot(gm.campaign, [(0, 0), (3, 0)]))
    assert gm.session.scene.reach is reach
    gm.session.edit("Drain", gm.campaign.with_ship(replace(gm.campaign.ship, fuel_oz=6)))
    assert gm.session.scene.reach is None
    assert until(gm, lambda: gm.session.scene.reach).one_way[0].sum() == 3
    gm.push("Shade the ship's reach")
    assert gm.session.scene.reach is None


def test_the_bands_of_the_reach_hold_still_while_it_spreads(start):
    wide = make_campaign(night="fly", fuel_oz=3000)
    wide = replace(wide, map=make_map(*["." * 300] * 300))
    gm = start(wide)
    shader, shown = gm.window.navigator.routes.shader, []
    parts = list(stream_reach(wide.state, wide.world))
    for part in parts:
        # As the worker reports them, but without its timing, which may skip any but the last.
        request = shader.request
        request.value, request.fresh, request.status = part, True, "done" if part is parts[-1] else "running"
        request.changed.emit()
        shown.append(gm.session.scene.reach)
    assert len(shown) > 2 and shown[0].furthest_hours * 2 < shown[-1].furthest_hours
    assert len({each.band_hours for each in shown}) == 1
    assert shown[-1].furthest_hours <= 6 * shown[-1].band_hours < shown[-1].furthest_hours * 1.6
