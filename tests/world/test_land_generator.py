"""Generated land: repeatable, shaped like a country, and valid at any size."""

from hashlib import sha256
from itertools import pairwise

import numpy as np
import pytest

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import LAYOUTS, Grid
from airship_gui.world.chance import Chance
from airship_gui.world.land_generator import LAND_STYLES, generate_land
from airship_gui.world.land_places import MOST_REGIONS, MOST_SETTLEMENTS
from airship_gui.world.land_ways import MOST_RIVERS


def share(land, *names):
    counts = land.terrain.counts()
    return sum(counts.get(name, 0) for name in names) / (land.columns * land.rows)


def test_a_seed_gives_the_same_land_and_another_seed_another():
    land = generate_land(40, 30, "odd-q", 7)
    assert land == generate_land(40, 30, "odd-q", 7)
    assert (land.terrain.codes() != generate_land(40, 30, "odd-q", 8).terrain.codes()).mean() > 0.4


def test_noise_is_the_same_to_the_last_bit_on_every_machine():
    noise = Chance("pinned", 1).noise(Grid(30, 20, "even-r"), 9)
    assert sha256(noise.astype("<f4").tobytes()).hexdigest()[:16] == "2f6238b7a7337cd0"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_noise_changes_as_fast_along_each_heading(layout):
    grid = Grid(200, 200, layout)
    noise = Chance(layout).noise(grid, 4, 4)
    rows, columns = np.mgrid[2 : -2 + grid.rows, 2 : -2 + grid.columns]
    q, r = grid.to_axial(columns, rows)
    slopes = [
        np.abs(noise[grid.from_axial(q + dq, r + dr)[::-1]] - noise[rows, columns]).mean()
        for dq, dr in grid.steps.values()
    ]
    assert max(slopes) / min(slopes) < 1.08


def test_each_style_has_its_own_character():
    lands = {style: generate_land(60, 40, "odd-r", 3, style) for style in LAND_STYLES}
    assert 0.25 < share(lands["continent"], "water") < 0.45
    assert share(lands["continent"], "forest") > 0.08
    assert share(lands["archipelago"], "water") > 0.6
    assert share(lands["highlands"], "mountains", "hills") > 0.4
    assert share(lands["desert"], "desert", "badlands") > 0.4
    assert share(lands["arctic"], "tundra", "ice", "taiga") > 0.3


def test_ranges_have_foothills_and_swamps_lie_low():
    land = generate_land(90, 70, "even-q", 2)
    hexes = [(column, row) for column in range(90) for row in range(70)]

    def beside(name):
        around = (
            land.terrain[near] for hex in hexes if land.terrain[hex] == name for near in land.grid.neighbours(hex)
        )
        return [other for other in around if other != name]

    assert beside("mountains").count("hills") > 0.8 * len(beside("mountains"))
    assert "mountains" not in beside("swamp")
    assert "water" in beside("swamp")


@pytest.mark.parametrize(("seed", "layout"), list(enumerate(LAYOUTS)))
def test_rivers_run_from_the_hills_to_water_and_roads_stay_dry(seed, layout):
    land = generate_land(70, 50, layout, seed)
    assert {way.kind for way in land.ways} == {"river", "road"}
    reaching_water = set()
    for way in land.ways:
        assert all(land.grid.distance(*step) == 1 for step in pairwise(way.hexes))
        assert "water" not in [land.terrain[hex] for hex in way.hexes[:-1]]
        if way.kind == "river":
            assert land.terrain[way.hexes[0]] in ("hills", "badlands")
            assert land.terrain[way.hexes[-1]] == "water" or way.hexes[-1] in reaching_water
            reaching_water.update(way.hexes)
    assert all(land.terrain[place.hex] != "water" for place in land.places if place.kind != "region")


@pytest.mark.parametrize("style", LAND_STYLES)
@pytest.mark.parametrize("size", [(1, 1), (1, 30), (30, 1), (2, 2), (7, 5), (300, 4)])
def test_any_size_makes_a_map_that_saves_and_opens(style, size):
    for seed, layout in enumerate(LAYOUTS):
        land = generate_land(*size, layout, seed - 1, style)
        assert decode(encode(Campaign(map=land))).map == land


def test_a_big_map_has_a_bounded_number_of_places_and_rivers_each_with_its_own_name():
    land = generate_land(400, 400, "odd-q", 1)
    rivers = [way for way in land.ways if way.kind == "river"]
    assert 100 < len(land.places) <= MOST_SETTLEMENTS + MOST_REGIONS
    assert 30 < len(rivers) <= MOST_RIVERS
    names = [thing.name for thing in (*land.places, *rivers)]
    assert all(names)
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    ("arguments", "cause"), [((9, 9, "odd-q", 1, "moon"), "moon"), ((2001, 9, "odd-q", 1), "2,000")]
)
def test_what_cannot_be_generated_is_refused(arguments, cause):
    with pytest.raises(Refusal, match=cause):
        generate_land(*arguments)
