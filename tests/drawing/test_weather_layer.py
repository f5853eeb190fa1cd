import random
from dataclasses import replace

import numpy as np
import pytest

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits import zone_edits
from airship_gui.drawing.map_painter import MapPainter
from airship_gui.drawing.scene import Scene
from airship_gui.hexes.areas import stroke
from airship_gui.hexes.region import Region
from airship_gui.rules.weather import Weather
from airship_gui.world.zones import Drift
from tests.builders import ICING, STORM, make_map, make_zone, vortex, wind
from tests.drawing.rendering import color_at, patch, render, view_of

LAND = Campaign(map=make_map(*["." * 9] * 5))
VIEW = view_of(Scene(LAND), 44)


def sky(*zones, **options):
    return render(Scene(replace(LAND, zones=zones), labels=False, **options), VIEW)


def covered(pixels):
    """The columns of the middle row that look other than fair."""
    points = [LAND.map.grid.centre((column, 2)) for column in range(9)]
    fair = sky()
    return [
        at for at, point in enumerate(points) if (color_at(pixels, VIEW, point) != color_at(fair, VIEW, point)).any()
    ]


def test_a_zone_is_drawn_where_and_while_it_holds():
    storm = make_zone(STORM, 1, 2, row=2, starts_hour=8, ends_hour=20, drift=Drift(90, 2))
    assert [covered(sky(storm, clock=hour * 60)) for hour in (7, 8, 14, 20)] == [[], [1, 2], [4, 5], []]


def test_a_selected_zone_is_ghosted_before_it_starts():
    storm = make_zone(STORM, 3, 4, row=2, starts_hour=8)
    ghost, real = (sky(storm, selected=storm.id, clock=hour * 60) for hour in (6, 8))
    assert covered(ghost) == [3, 4]
    assert ghost.sum() > real.sum()


def test_the_later_zone_of_a_layer_wins_and_other_layers_stack():
    point = LAND.map.grid.centre((4, 2))
    fog, under = make_zone(Weather("fog"), 4, 5, row=2), (2, 3, 4)
    over_cloud, over_ice = (sky(make_zone(weather, *under, row=2), fog) for weather in (Weather("cloudy"), ICING))
    assert np.array_equal(patch(over_cloud, VIEW, point), patch(sky(fog), VIEW, point))
    assert not np.array_equal(patch(over_ice, VIEW, point), patch(sky(fog), VIEW, point))


def test_every_weather_and_wind_looks_different():
    kinds = [Weather("clear"), Weather("cloudy"), Weather("fog"), STORM, ICING, vortex(1)]
    winds = [wind("weak", 90), wind("strong", 90), wind("strong", 270), wind("strong", "head")]
    assert len({sky(make_zone(weather, 4, row=2)).tobytes() for weather in kinds + winds}) == 10


def test_a_hidden_zone_looks_different_to_the_gm():
    storm = make_zone(STORM, 3, 4, row=2)
    assert covered(sky(replace(storm, hidden=True))) == [3, 4]
    assert not np.array_equal(sky(replace(storm, hidden=True)), sky(storm))


@pytest.mark.parametrize("others", [0, 60])
def test_a_huge_zone_covers_the_view_however_many_others_there_are(others):
    huge = make_zone(ICING, 0, runs=Region.of_runs((row, -900, 900) for row in range(-900, 900)))
    small = (make_zone(STORM, 0, id=str(number)) for number in range(others))
    assert covered(sky(huge, *small)) == list(range(9))


def test_weather_can_be_switched_off_and_an_empty_zone_draws_nothing():
    assert np.array_equal(sky(make_zone(STORM, 3, row=2), weather=False), sky())
    assert np.array_equal(sky(make_zone(STORM, 3, runs=Region())), sky())


@pytest.mark.parametrize(("scale", "count"), [(7, 60), (14, 12), (60, 12)])
@pytest.mark.parametrize("ratio", [1, 1.5])
def test_weather_edited_under_a_still_view_looks_as_if_drawn_afresh(scale, count, ratio):
    chance, campaign, painter = random.Random(scale), Campaign(map=make_map(*["." * 60] * 44)), MapPainter()
    grid, view, spread = campaign.map.grid, view_of(Scene(campaign), scale), min(20, 200 // scale)

    def blot():
        hex = 30 + chance.randint(-spread, spread), 22 + chance.randint(-spread, spread)
        return stroke(grid, hex, hex, chance.randint(0, 3))

    for _ in range(count):
        zone = zone_edits.new_zone(chance.choice([STORM, ICING, vortex(1), wind("weak", 90)]))
        campaign = zone_edits.paint(campaign, replace(zone, drift=chance.choice([None, Drift(90, 1)])), blot(), 0)
    for turn in range(15):
        zone = chance.choice(campaign.zones)
        campaign = (
            zone_edits.paint(campaign, zone, blot(), campaign.clock),
            zone_edits.erase(campaign, blot(), campaign.clock),
            zone_edits.reorder(campaign, zone.id, 3),
            zone_edits.move(campaign, zone, (1, -1)),
            replace(campaign, clock_hour=campaign.clock_hour + 1),
        )[turn % 5]
        scene = Scene(campaign, selected=campaign.zones[0].id if turn > 8 else None)
        # Blending through the film rounds a little differently.
        assert np.abs(render(scene, view, painter, 50, ratio) - render(scene, view, ratio=ratio)).max() <= 6
