from dataclasses import replace

import numpy as np
import pytest

from airship_gui.campaign.campaign import Campaign, Fog
from airship_gui.drawing.map_painter import MapPainter, terrain_swatch
from airship_gui.drawing.palette import BACKDROP
from airship_gui.drawing.scene import ReachShading, Scene
from airship_gui.hexes.areas import stroke
from airship_gui.hexes.grid import LAYOUTS
from airship_gui.hexes.region import Region
from airship_gui.world.hex_map import HexMap, Way
from airship_gui.world.land_generator import generate_land
from airship_gui.world.terrain import TERRAIN_KINDS, Terrain
from tests.drawing.rendering import color_at, patch, pixels_of, render, rgb, view_of

PLAIN = {"numbers": False, "grid_lines": False, "scale_bar": False}


def repainted(campaign, region, name):
    return replace(campaign, map=replace(campaign.map, terrain=campaign.map.terrain.painted(region, name)))


def plains(layout="odd-q", side=12):
    return Campaign(map=HexMap(side, side, layout, Terrain.filled(side, side, "plains")))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("scale", [7, 9, 24])
@pytest.mark.parametrize("hex", [(5, 5), (6, 6)])
def test_terrain_is_drawn_on_its_own_hex_near_and_far(layout, scale, hex):
    before = Scene(plains(layout), **PLAIN)
    after, view = (
        replace(before, campaign=repainted(before.campaign, Region.of([hex]), "blank")),
        view_of(before, scale),
    )
    lighter = np.maximum(render(after, view) - render(before, view), 0)[..., 2]
    rows, columns = np.indices(lighter.shape) + 0.5
    middle = view.to_screen(before.grid.centre(hex))
    found = np.average(columns, weights=lighter), np.average(rows, weights=lighter)
    assert found == pytest.approx((middle.x(), middle.y()), abs=max(1.3, scale * 0.1))


@pytest.mark.parametrize("scale", [3, 9, 20, 70])
@pytest.mark.parametrize("ratio", [1, 1.5])
def test_a_view_edited_and_moved_settles_to_the_picture_drawn_afresh(scale, ratio):
    campaign = Campaign(map=generate_land(40, 30, "even-r", 3), fog=Fog(True))
    grid, painter, dice = campaign.map.grid, MapPainter(), np.random.default_rng(scale)
    view = view_of(Scene(campaign), scale * 1.3, (560, 400))
    render(Scene(campaign), view, painter, ratio=ratio)
    view = view.zoomed(1 / 1.3)
    for name in ("water", "mountains", "plains", "water"):
        start = 14 + int(dice.integers(12)), 10 + int(dice.integers(10))
        region = stroke(grid, start, (start[0] + 1, start[1]), int(dice.integers(3)))
        campaign = repainted(campaign, region, name)
        if name == "mountains":
            campaign = replace(campaign, fog=Fog(True, revealed=stroke(grid, (20, 15), (22, 15), 2)))
        if name == "plains":
            campaign = replace(campaign, map=replace(campaign.map, ways=(Way("road", ((15, 12), (25, 18))),)))
        view = view.panned(13, -7)
        scene = Scene(campaign)
        assert np.array_equal(render(scene, view, painter, 0.1, ratio), render(scene, view, ratio=ratio))


@pytest.mark.parametrize("scale", [4, 22])
def test_beyond_the_edge_is_the_backdrop(scale):
    scene = Scene(plains(), **PLAIN)
    view = view_of(scene, scale)
    assert np.array_equal(color_at(render(scene, view), view, (-2, 5)), rgb(BACKDROP))


def test_the_sea_is_paler_by_the_shore():
    sea = repainted(plains(), Region.of_runs((row, 3, 11) for row in range(12)), "water")
    view = view_of(scene := Scene(sea, **PLAIN), 24)
    shore, open_sea, deep = (color_at(render(scene, view), view, sea.map.grid.centre((x, 5))).sum() for x in (3, 4, 8))
    assert shore > open_sea > deep


def test_every_terrain_has_a_swatch_with_its_own_glyph():
    swatches = {kind: pixels_of(terrain_swatch(kind.name, 32, 2).toImage())[14:50, 14:50] for kind in TERRAIN_KINDS}
    assert [kind.name for kind, swatch in swatches.items() if (swatch == rgb(kind.color)).all()] == ["blank"]


@pytest.mark.parametrize("scale", [6, 22])
def test_reach_is_shaded_by_hours_and_dimmed_out_of_range(scale):
    hours = np.tile(np.arange(12.0), (12, 1))
    hours[:, 10:] = np.inf
    scene = Scene(plains(side=12), reach=ReachShading(hours, hours < 10, hours < 4), **PLAIN)
    view = view_of(scene, scale, (900, 500))
    near, far, beyond = (color_at(render(scene, view), view, scene.grid.centre((x, 5))) for x in (1, 7, 11))
    assert near[1] > near[0] and far[0] > far[1] and beyond.sum() < min(near.sum(), far.sum())


def test_no_fly_hexes_show_only_when_asked_for():
    campaign = plains()
    barred = replace(campaign, route_limits=replace(campaign.route_limits, no_fly=Region.of([(5, 5)])))
    view, point = view_of(Scene(campaign), 24), campaign.map.grid.centre((5, 5))
    assert np.array_equal(render(Scene(barred), view), render(Scene(campaign), view))
    hatched, plain = (patch(render(Scene(each, no_fly=True), view), view, point) for each in (barred, campaign))
    assert hatched[..., 1].mean() < plain[..., 1].mean() - 15
