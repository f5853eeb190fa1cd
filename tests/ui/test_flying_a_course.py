"""Paint a storm, plot a course, fly it, land short, save, quit, and find it all again."""

from dataclasses import replace

from airship_gui.rules.dice import Roller
from airship_gui.ui.shell.help import ErrorDialog


def test_paint_plot_fly_save_and_find_it_again(start, qtbot, tmp_path):
    gm = start(hints=True)
    gm.session.open(replace(gm.campaign, dice=Roller(3)))
    demo = gm.campaign
    path, grid = demo.world.path, demo.map.grid
    assert "Weather tool" in gm.words(gm.window.hints)

    gm.push("Weather")
    gm.push("Storm")
    gm.drag(path[2], path[4])
    storm = gm.campaign.zones[-1]
    assert storm.weather.kind == "thunderstorm" and len(gm.campaign.zones) == len(demo.zones) + 1
    assert all(hex in storm.runs for hex in path[2:5])
    assert "Course tool" in gm.words(gm.window.hints)

    gm.push("Course")
    gm.push("Clear the course")
    assert gm.session.plan is None
    for waypoint in demo.ship.waypoints[1:]:
        gm.click_hex(waypoint)
    assert gm.campaign.ship.waypoints == demo.ship.waypoints
    assert gm.session.plan.miles == 6 * grid.path_length(demo.ship.waypoints)

    positions, readings, insets = set(), set(), set()

    def watch():
        positions.add(gm.canvas.scene.ship_pose.position)
        readings.add(gm.campaign.ship.fuel_oz)
        insets.add(gm.canvas.scene.inset and gm.canvas.scene.inset.play)

    gm.session.scene_changed.connect(watch)
    gm.hurry()
    gm.push("Fly")
    gm.wait_for_pause()
    while gm.campaign.under_way:
        gm.answer()
    voyage = gm.campaign.voyage
    assert voyage.state.outcome == "arrived" and voyage.track == list(path)
    assert positions - set(map(grid.centre, path)), "the ship glides between centres"
    assert len(readings) > 10 and gm.campaign.ship.fuel_oz == demo.ship.fuel_oz - voyage.state.fuel_used
    assert sum(f"in {demo.map.label(hex)} | d6: " in line for hex in path[2:5] for line in gm.log) == 3
    assert "vs DC 10 and 25" in next(line for line in reversed(gm.log) if line.startswith("Landing"))
    qtbot.waitUntil(lambda: not gm.window.flight.effects.active)
    inset = gm.canvas.scene.inset
    assert inset.play == "landing" and inset.short_ft <= inset.runway.length_ft < inset.normal_ft
    assert "takeoff" in insets and not gm.window.hints.isVisible()

    gm.push("Keep the result")
    gm.press("Ctrl+S")
    gm.choose_file(tmp_path / "ours")
    saved = gm.campaign
    assert not gm.window.isWindowModified() and not gm.window.findChild(ErrorDialog)
    gm.press("Ctrl+Q")
    assert not gm.window.isVisible()

    again = start()
    assert again.window.document.path == tmp_path / "ours.airship"
    assert again.campaign == saved and [past.voyage for past in again.campaign.journal] == [voyage]
