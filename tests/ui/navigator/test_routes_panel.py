from dataclasses import replace

from airship_gui.campaign.edits.ship_edits import plot
from tests.builders import ACE, STORM, make_campaign, make_field, make_zone, painted
from tests.ui.navigator.desk import until

STORMY = make_campaign(".....", [make_zone(STORM, 2)], crew=(ACE,), hull=3)


def at_routes(start, campaign):
    gm = start(campaign)
    gm.press("C")
    return gm, gm.window.navigator.routes


def search(gm, goal):
    routes = gm.window.navigator.routes
    gm.push(goal)
    until(gm, lambda: routes.request.status != "running")
    return routes.message.text()


def test_a_route_is_an_ordinary_course_and_one_undo_step(start):
    gm, _ = at_routes(start, STORMY)
    assert search(gm, "Fastest") == "This course is already the fastest: 24 mi, 4 h aloft, 12 oz."
    assert search(gm, "Safest") == "Safest route: 30 mi, 5 h aloft, 15 oz."
    assert (2, 0) not in gm.campaign.world.path and gm.session.undo_stack.count() == 1
    gm.press("Ctrl+Z")
    assert gm.campaign.ship == STORMY.ship


def test_limits_are_saved_and_the_one_that_blocks_is_named(start):
    gm, routes = at_routes(start, painted(painted(STORMY, make_zone(STORM, 2, row=1)), make_zone(STORM, 2, row=2)))
    gm.push("No thunderstorm")
    gm.pick(routes.vortex, "over EF4")
    assert (gm.campaign.route_limits.avoid, gm.campaign.route_limits.most_ef) == (("thunderstorm",), 4)
    assert "every way there meets a zone of thunderstorm" in search(gm, "Fastest")
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert (
        not routes.avoided["thunderstorm"].isChecked() and routes.vortex.chosen == 5 and not routes.message.isVisible()
    )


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
