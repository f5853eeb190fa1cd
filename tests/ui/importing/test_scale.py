import json
from dataclasses import replace

import pytest

from airship_gui.drawing.overlays import scale_bar_miles
from airship_gui.ui.importing.import_dialog import ImportDialog
from airship_gui.ui.importing.picture_dialog import PictureDialog
from airship_gui.world.land_generator import LAND_STYLES, generate_land
from airship_gui.world.weather_generator import CLIMATES, generate_weather
from tests.builders import ACE, flown, make_campaign
from tests.importers.pictures import land
from tests.importers.samples import azgaar
from tests.ui.importing.test_picture_dialog import drag, on_screen


def test_a_new_map_has_the_scale_that_is_typed(gm, qtbot):
    gm.menu("File", "New")
    gm.fill(gm.named("Scale"), 61)
    gm.push("Create")
    assert "Scale should be from 1 to 60" in gm.words()
    gm.fill(gm.named("Scale"), 24)
    qtbot.waitUntil(lambda: "About 1,440 by 960 miles" in gm.words())
    gm.push("Create")
    qtbot.waitUntil(lambda: gm.campaign.map.hex_miles == 24)


def test_times_follow_the_scale_which_is_fixed_on_a_voyage(start):
    gm = start(make_campaign(crew=(ACE,)))
    before = gm.session.plan.end.elapsed
    gm.menu("Edit", "Campaign")
    gm.fill(gm.named("Scale"), 12)
    gm.push("OK")
    assert gm.session.plan.end.elapsed == before + 3 * 60
    gm = start(flown(gm.campaign, 30))
    gm.menu("Edit", "Campaign")
    assert not gm.named("Scale").isEnabled()


def test_a_map_with_no_hexes_keeps_its_width_at_another_scale(gm, drop, shown, qtbot, tmp_path):
    (path := tmp_path / "realm.json").write_text(json.dumps(azgaar()))
    drop(path)
    dialog = shown(ImportDialog)
    columns = dialog.preview.scene.campaign.map.columns
    gm.fill(dialog.scale, 2)
    gm.push("Import")
    qtbot.waitUntil(lambda: gm.campaign.map.hex_miles == 2)
    assert 3 * columns - 2 <= gm.campaign.map.columns <= 3 * columns


def test_a_picture_gets_hexes_of_the_scale(gm, drop, shown, qtbot, tmp_path):
    land((600, 420)).save(str(path := tmp_path / "plain.jpg"))
    drop(path)
    dialog = shown(PictureDialog)
    qtbot.waitUntil(lambda: "No printed grid" in gm.words(), timeout=30_000)
    drag(dialog.view, on_screen(dialog, (100, 300)), on_screen(dialog, (500, 300)))
    gm.type("60")
    gm.fill(dialog.scale, 3)
    gm.push("Create")
    assert gm.campaign.map.hex_miles == 3
    assert gm.campaign.map.picture.alignment.row_step == pytest.approx(20, abs=0.1)


@pytest.mark.parametrize("hex_miles", [1, 6, 25, 60])
def test_fronts_move_at_the_same_speed_and_keep_coming_at_any_scale(hex_miles):
    map = replace(generate_land(40, 30, "odd-q", 1, next(iter(LAND_STYLES))), hex_miles=hex_miles)
    zones = [zone for seed in range(5) for zone in generate_weather(map, CLIMATES[0], "autumn", seed, 0, 7)]
    fronts = [zone for zone in zones if zone.drift]
    assert {hex_miles / zone.drift.hours_per_hex for zone in fronts} == {3, 4, 6}
    assert any(zone.starts_hour > 48 for zone in fronts)


@pytest.mark.parametrize("hex_miles", [1, 2.5, 6, 25, 60])
def test_the_scale_bar_is_a_readable_length_at_any_zoom(hex_miles):
    for hex_px in (0.5, 3, 20, 100, 160, 400):
        assert 40 <= scale_bar_miles(hex_px, hex_miles) / hex_miles * hex_px <= 150
