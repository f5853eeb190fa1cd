"""Measures how well the lines in a picture agree with a grid of flat-topped hexes.

Pointy hexes are found in the transposed picture.
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import fft, ndimage, sparse

from airship_gui.hexes.grid import Floats

Pixels: TypeAlias = NDArray[np.uint8]
Planes: TypeAlias = NDArray[np.float32]
# A hex's bottom, lower right and upper right edge, in steps: its middle from the centre, and half its length.
EDGE_MIDDLES = np.array([(0, 1 / 2), (1 / 2, 1 / 4), (1 / 2, -1 / 4)])
EDGE_HALVES = np.array([(1 / 3, 0), (-1 / 6, 1 / 4), (1 / 6, 1 / 4)])
# Corners are avoided, since printed hexes differ most there.
ALONG_EDGE = np.linspace(-0.7, 0.7, 15)
_NORMALS = (90, 30, -30)
# In levels of 255 a pixel. A gradient well above this counts the same, whether it is bold ink or a faint line.
_FAINT = 2.0


class Lattice(NamedTuple):
    """The centre of any one hex, and the steps from column to column and from row to row."""

    x: float
    y: float
    across: float
    down: float

    def scaled(self, factor: float, left: float = 0, top: float = 0) -> "Lattice":
        return Lattice(left + self.x * factor, top + self.y * factor, self.across * factor, self.down * factor)


class Match(NamedTuple):
    """`contrast` is how far the weakest of the three edges stands out.

    `relief` is that against all other positions of the hex, and `balance` against the strongest edge.
    """

    lattice: Lattice
    contrast: float
    relief: float
    balance: float


def shrunk(image: Pixels, factor: int) -> Planes:
    """The mean of each block of pixels, indexed [colour, row, column]."""
    rows, columns = image.shape[0] // factor, image.shape[1] // factor
    bands = np.zeros((rows, columns * factor, image.shape[2]), np.uint32)
    for row in range(factor):
        bands += image[row : rows * factor : factor, : columns * factor]
    total = np.zeros((image.shape[2], rows, columns), np.float32)
    for column in range(factor):
        total += bands[:, column::factor].transpose(2, 0, 1)
    total /= factor**2
    return total


def edge_planes(colors: Planes) -> Planes:
    """For each of a hex's three edge directions, how much each pixel looks like a line that runs that way."""
    smooth = ndimage.gaussian_filter(colors, (0, 0.7, 0.7))
    down, across = np.gradient(smooth, axis=(1, 2))
    xx, yy, xy = ((a * b).mean(axis=0) for a, b in ((across, across), (down, down), (across, down)))
    # Averaging joins the two sides of a thin line, and cancels noise, which has no one direction.
    cosine, sine, energy = (ndimage.gaussian_filter(each, 1.0) for each in (xx - yy, 2 * xy, xx + yy))
    scale = 1 / (energy + np.float32(_FAINT**2))
    doubled = [math.radians(2 * normal) for normal in _NORMALS]
    # A line 30 degrees off counts for nothing, or a square grid would pass for hexes.
    strength = np.hypot(cosine, sine)
    along = [2 * (cosine * math.cos(angle) + sine * math.sin(angle)) - strength for angle in doubled]
    return np.stack([np.maximum(each * scale, 0) ** 2 for each in along])


def _folding(length: int, period: float, bins: int) -> Planes:
    """A matrix that averages the pixels that lie at each phase of a period."""
    phases = (np.arange(length) + 0.5) / period % 1 * bins
    distances = np.abs((phases - np.arange(bins)[:, None] + bins / 2) % bins - bins / 2)
    weights = np.maximum(1 - distances / max(1, bins / period), 0)
    folding: Planes = (weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-6)).astype(np.float32)
    return folding


def responses(planes: Planes, across: float, down: float) -> Floats:
    """For each direction and each position of a hex's centre within two columns and one row, the edge's contrast."""
    columns, rows = 2 * min(round(across), 128), 2 * min(round(down / 2), 74)
    fold_rows = sparse.csr_array(_folding(planes.shape[1], down, rows))
    fold_columns = sparse.csr_array(_folding(planes.shape[2], 2 * across, columns))
    cell = np.stack([(fold_columns @ (fold_rows @ plane).T).T for plane in planes])
    cell = (cell + np.roll(cell, (rows // 2, columns // 2), (1, 2))) / 2
    # In cycles a step.
    u, v = fft.rfftfreq(columns, 2 / columns), fft.fftfreq(rows, 1 / rows)[:, None]
    edges = [
        np.exp(2j * np.pi * (u * x + v * y)) * np.sinc(2 * ALONG_EDGE[-1] * (u * half_x + v * half_y))
        for (x, y), (half_x, half_y) in zip(EDGE_MIDDLES, EDGE_HALVES, strict=True)
    ]
    # Blurring merges the sides of a thick line; taking away a wider blur leaves only what stands out.
    squared, thin = 2 * np.pi**2 * (u**2 + v**2), 0.018
    band = np.exp(-squared * thin**2) - np.exp(-squared * max(0.08, 3 / down) ** 2)
    found: Floats = fft.irfft2(fft.rfft2(cell) * np.array(edges) * band, (rows, columns))
    return found


def _summit(before: float, at: float, after: float) -> float:
    """Where a parabola through three samples peaks, from the middle one."""
    bend = before - 2 * at + after
    return min(max((before - after) / (2 * bend), -1), 1) if bend < 0 else 0


def best_match(planes: Planes, across: float, down: float) -> Match:
    """The best position for hexes of a given size."""
    each = responses(planes, across, down)
    # A bold line shows as its two sides, and the hex's edge lies between them.
    pixels = min(max(3, 0.042 * down), 0.08 * down)
    widths = 0, pixels * each.shape[1] / down, pixels * each.shape[2] / (2 * across)
    blurred = ndimage.gaussian_filter(each, widths, mode="wrap")
    # Counting the weakest edge again favours whole outlines over a row of letters or a glyph.
    score = blurred.sum(axis=0) + 3 * blurred.min(axis=0)
    row, column = divmod(int(score.argmax()), score.shape[1])
    total = blurred.sum(axis=0)
    x = column + _summit(*total[row].take(range(column - 1, column + 2), mode="wrap").tolist())
    y = row + _summit(*total[:, column].take(range(row - 1, row + 2), mode="wrap").tolist())
    lattice = Lattice(x / score.shape[1] * 2 * across, y / score.shape[0] * down, across, down)
    peaks = np.maximum(blurred[:, row, column], each[:, row, column])
    relief = blurred[:, row, column] / (blurred.std(axis=(1, 2)) + 1e-9)
    return Match(lattice, float(peaks.min()), float(relief.min()), float(peaks.min() / max(peaks.max(), 1e-9)))
