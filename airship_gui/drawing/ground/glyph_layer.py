"""Scattering terrain glyphs: one a hex close up, and from afar a sample that marks out ranges and woods."""

import math
from collections import defaultdict

import numpy as np

from airship_gui.drawing.ground.content import GroundContent
from airship_gui.drawing.ground.terrain_glyphs import VARIANTS, glyph
from airship_gui.drawing.outlines import Lattice, box_over, grown
from airship_gui.drawing.surface import Surface
from airship_gui.hexes.grid import Ints
from airship_gui.hexes.region import Mask
from airship_gui.world.terrain import TERRAIN_CODES, TERRAIN_KINDS, Codes

EVERY_HEX_FROM_SCALE, _SAMPLED_FROM_SCALE = 11, 2.5
_SAMPLE_GAP, _SAMPLE_SCALE = 25, 19
_WATER, _BLANK = TERRAIN_CODES["water"], TERRAIN_CODES["blank"]
_STANDS_OUT = np.array([kind.name not in ("blank", "plains", "farmland", "tundra", "water") for kind in TERRAIN_KINDS])


def _scatter(columns: Ints, rows: Ints) -> Ints:
    """A number for each hex that looks random and never changes."""
    mix = (columns * 73_856_093 ^ rows * 19_349_663) & 0xFFFFFFF
    return (mix ^ mix >> 13) * 1_274_126_177 >> 16


def paint_glyphs(surface: Surface, lattice: Lattice, codes: Codes, shown: Mask) -> None:
    noise = _scatter(lattice.columns, lattice.rows)
    calm = (codes == _WATER) & (grown(codes != _WATER) | (noise % 5 > 0))
    _stamp(surface, lattice, codes, noise, shown & ~calm & (codes != _BLANK), surface.scale)


def paint_sampled_glyphs(surface: Surface, ground: GroundContent) -> None:
    if surface.scale < _SAMPLED_FROM_SCALE:
        return
    box = box_over(ground.grid, surface.view.bounds(), 5)
    lattice = Lattice(ground.grid, box, math.ceil(_SAMPLE_GAP / surface.scale))
    codes = lattice.pick(*ground.codes(box))
    inland = lattice.within((1, 1, ground.map.columns - 2, ground.map.rows - 2)) & lattice.within(box)
    _stamp(surface, lattice, codes, _scatter(lattice.columns, lattice.rows), inland & _STANDS_OUT[codes], _SAMPLE_SCALE)


def _stamp(surface: Surface, lattice: Lattice, codes: Codes, noise: Ints, wanted: Mask, scale: float) -> None:
    """Stamps the `wanted` hexes' glyphs, as large as they would be on hexes of that scale."""
    rs, qs = np.nonzero(wanted)
    if not len(rs):
        return
    noise, stray = noise[rs, qs], 0.006 if lattice.stride == 1 else 0.4 / surface.scale
    points = lattice.centres(rs, qs) + (np.column_stack((noise >> 4, noise >> 8)) % 16 - 7.5) * stray
    seen = surface.view.shows(points, scale / 2 + 2)
    sorts = codes[rs, qs].astype(np.int64) * VARIANTS + (noise >> 12) % VARIANTS
    spots = defaultdict(list)
    for sort, spot in zip(sorts[seen].tolist(), surface.on_screen(points[seen]).tolist(), strict=True):
        spots[sort].append(spot)
    # Stepped sizes let one set of stamps serve many zooms.
    size = 1.06 ** math.floor(math.log(scale / 100, 1.06))
    for sort in sorted(spots):
        surface.stamp(glyph(sort // VARIANTS, sort % VARIANTS, scale), size, spots[sort])
