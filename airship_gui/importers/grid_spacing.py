"""Finds the steps at which a picture's lines repeat as a grid of flat-topped hexes would."""

import numpy as np
from scipy import fft, ndimage

from airship_gui.hexes.grid import LINE_SPACING, Point
from airship_gui.importers.grid_lines import Planes

LEAST_STEP = 10
_MOST_STRETCH = 1.45
_CANDIDATES = 6
_MOST_REPEATS = 14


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
    vertical = ndimage.maximum_filter1d(alike[:, [-1, 0, 1]].max(axis=1), 3)[2 * half]
    right, left = (ndimage.maximum_filter(alike[half, sign * across], 2) for sign in (1, -1))
    score = np.minimum(np.minimum(right, left), vertical) + 0.01 * (alike[half, across] + alike[half, -across])
    stretch = across / np.maximum(2 * half * LINE_SPACING, 1)
    plausible = (2 * half >= LEAST_STEP) & (stretch < _MOST_STRETCH) & (stretch > 1 / _MOST_STRETCH)
    rows, columns = (plausible & (score > 0) & (score == ndimage.maximum_filter(score, 5))).nonzero()
    strengths = score[rows, columns]
    strongest = np.argsort(-strengths)[: _CANDIDATES // 2].tolist()
    fair = (strengths > strengths.max(initial=0) / 5).nonzero()[0][:_CANDIDATES].tolist()
    return [(float(columns[at]), 2.0 * rows[at]) for at in dict.fromkeys(strongest + fair)]


def sharpened(alike: Planes, across: float, down: float) -> Point:
    """The steps to a small part of a pixel, by matching ever more distant repeats."""
    trials = np.linspace(-1, 1, 9)
    most = min(alike.shape[1] / 3 / across, 1e4), min(alike.shape[0] / 3 / (down / 2), 1e4)
    reach = 2.0
    while True:
        columns, halves = (min(reach, limit) for limit in most)
        i, j = np.meshgrid(_spread(-columns, columns), _spread(0, halves))
        j = j + (i + j) % 2
        # A hex's centre is an even number of columns and half rows away.
        i, j = i[(i != 0) | (j != 0)], j[(i != 0) | (j != 0)]
        acrosses, downs = across + trials * 2 / max(columns, 1), down + trials * 4 / max(halves, 1)
        ys, xs = np.broadcast_arrays(downs[:, None, None] / 2 * j, acrosses[:, None] * i)
        totals = ndimage.map_coordinates(alike, [ys, xs], order=1, mode="grid-wrap").sum(axis=2)
        row, column = divmod(int(totals.argmax()), len(trials))
        across, down = float(acrosses[column]), float(downs[row])
        if reach >= max(most):
            return across, down
        reach *= 2


def _spread(first: float, last: float) -> list[int]:
    """Whole numbers in a range, thinned if there are many."""
    return sorted(set(np.linspace(int(first), int(last), 2 * _MOST_REPEATS + 1).round().astype(int).tolist()))
