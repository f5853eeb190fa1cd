"""Finds the steps at which a picture's lines repeat as a grid of flat-topped hexes would."""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import fft, ndimage

from airship_gui.hexes.grid import LINE_SPACING, Point
from airship_gui.importers.pictures.grid_lines import Planes

# Anything finer is more likely a texture, such as waves, than a grid.
LEAST_STEP = 12
_MOST_STRETCH = 1.45
_CANDIDATES = 8
_MOST_REPEATS = 6
_MOST_SKEW = 0.05
_NUDGES = np.array(list(product((0, -1, 1), repeat=4))).reshape(-1, 2, 2)


class Spacing(NamedTuple):
    """`lean` is how far the grid drifts right for each pixel down, and `slope` how far down for each pixel right."""

    across: float
    down: float
    lean: float
    slope: float


def likeness(planes: Planes) -> Planes:
    """How like itself the picture's slanted lines are at each shift, indexed [down, across], wrapping round."""
    shape = [fft.next_fast_len(side * 3 // 2, real=True) for side in planes.shape[1:]]
    fine = planes[1:] - ndimage.uniform_filter(planes[1:], (0, 11, 11))
    power = (np.abs(fft.rfft2(fine, shape)) ** 2).sum(axis=0)
    alike: Planes = fft.irfft2(power, shape)
    return alike


def likely_steps(alike: Planes) -> list[Point]:
    """A grid repeats toward all six neighbours. These are the strongest such steps, then the smallest fair ones."""
    across, half = np.arange(alike.shape[1] // 3), np.arange(alike.shape[0] // 6)[:, None]
    vertical = ndimage.maximum_filter1d(alike[:, [-2, -1, 0, 1, 2]].max(axis=1), 3)[2 * half]
    right, left = (ndimage.maximum_filter(alike[half, sign * across], 2) for sign in (1, -1))
    score = np.minimum(np.minimum(right, left), vertical) + 0.01 * (alike[half, across] + alike[half, -across])
    stretch = across / np.maximum(2 * half * LINE_SPACING, 1)
    plausible = (2 * half >= LEAST_STEP) & (stretch < _MOST_STRETCH) & (stretch > 1 / _MOST_STRETCH)
    rows, columns = (plausible & (score > 0) & (score == ndimage.maximum_filter(score, 5))).nonzero()
    strengths = score[rows, columns]
    strongest = np.argsort(-strengths)[: _CANDIDATES // 2].tolist()
    fair = (strengths > strengths.max(initial=0) / 12).nonzero()[0][:_CANDIDATES].tolist()
    return [(float(columns[at]), 2.0 * rows[at]) for at in dict.fromkeys(strongest + fair)]


def sharpened(alike: Planes, across: float, down: float) -> Spacing:
    """The steps to a small part of a pixel, and their skew, by matching ever more distant repeats."""
    most = np.array([alike.shape[1] / 3 / across, alike.shape[0] / 3 / (down / 2)])
    # Its columns are the shifts of one column and of half a row.
    basis, reach = np.diag([across, down / 2]), 2.0
    while True:
        limits = np.maximum(np.minimum(reach, most), 1)
        i, j = np.meshgrid(_spread(-limits[0], limits[0]), _spread(0, limits[1]))
        # A hex's centre is an even number of columns and half rows away.
        j = j + (i + j) % 2
        repeats = np.stack([i, j])[:, (i != 0) | (j != 0)]
        for pixels in (1.2, 0.5, 0.15):
            for _ in range(2):
                trials = basis + _NUDGES * pixels / limits
                shifts = (trials @ repeats).swapaxes(0, 1)[::-1]
                # Smoothed, since straight lines between samples would favour whole pixels.
                totals = ndimage.map_coordinates(alike, shifts, order=2, mode="grid-wrap", prefilter=False)
                basis = trials[totals.sum(axis=1).argmax()]
        if reach >= most.max():
            (across, lean), (slope, half) = basis.tolist()
            return Spacing(across, 2 * half, lean / half, slope / across)
        reach *= 2


def repeats_as_hexes(alike: Planes, spacing: Spacing) -> bool:
    """The lines repeat at each near hex, unlike at a fraction of the true steps, but not between, unlike squares."""
    across, down, lean, slope = spacing
    if down < LEAST_STEP - 1 or across < down / 2 or max(abs(lean), abs(slope)) > _MOST_SKEW:
        return False

    def at(columns: int, halves: int) -> float:
        x, y = columns * across, halves * down / 2
        rows, shifts = (round(step) + np.arange(-1, 2) for step in (y + slope * x, x + lean * y))
        return float(alike[(rows % alike.shape[0])[:, None], shifts % alike.shape[1]].max())

    near = [(0, 2), (1, 1), (-1, 1), (2, 0), (1, 3), (-1, 3), (0, 4), (2, 2), (-2, 2)]
    hexes = [at(i, j) for i, j in near if abs(i) * across < alike.shape[1] / 4 and j * down < alike.shape[0] / 2]
    return bool(hexes) and min(hexes) > 0.2 * np.median(hexes).item() and max(at(1, 0), at(1, 2)) < 0.8 * max(hexes)


def straightened(planes: Planes, spacing: Spacing) -> Planes:
    """With the skew of a scan taken out about the middle, which is where a square-on fit should be exact."""
    if max(abs(spacing.lean), abs(spacing.slope)) * max(planes.shape) < 2:
        return planes
    skew, middle = np.array([[1, spacing.slope], [spacing.lean, 1]]), np.array(planes.shape[1:]) / 2
    return np.stack([ndimage.affine_transform(plane, skew, middle - skew @ middle, order=0) for plane in planes])


def _spread(first: float, last: float) -> list[int]:
    """Whole numbers in a range, thinned if there are many."""
    return sorted(set(np.linspace(int(first), int(last), 2 * _MOST_REPEATS + 1).round().astype(int).tolist()))
