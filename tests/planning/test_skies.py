import random
from fractions import Fraction

import numpy as np
import pytest

from airship_gui.planning.routing.skies import Skies
from tests.builders import START
from tests.planning.lands import random_land


@pytest.mark.parametrize("seed", range(20))
def test_many_hexes_at_once_have_the_sky_that_the_engine_reads(seed):
    world, chance = random_land(seed, moving=True, icing=True).world, random.Random(seed)
    grid = world.map.grid
    skies = Skies(grid, world.zones, world.book.kinds, START)
    for day in (0, 2, 1):
        clocks = [START + day * 1440 + Fraction(chance.randrange(48) * 90, 3) for _ in range(grid.columns * grid.rows)]
        tops = skies.everywhere(np.array(clocks, float))
        for number, clock in enumerate(clocks):
            sky = world.forecast.sky(divmod(number, grid.columns)[::-1], clock)
            assert {skies.zones[top - 1].id for top in tops[:, number] if top} == {each.zone for each in sky.top}
