"""Thumbnails of a Tiled map's tiles, and guesses from their colours. No widgets: it runs off the UI thread."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage

from airship_gui.drawing.pictures import decode_picture
from airship_gui.errors import Refusal
from airship_gui.importers.imported import ImportedMap, SourceTerrain
from airship_gui.importers.source_files import read_bytes
from airship_gui.importers.vocabulary import guess_from_color
from airship_gui.ui.importing.picture_file import pixels_of
from airship_gui.world.picture import raster_format

_THUMBNAIL_SIDE = 56
_WHITE, _CAP_SHARE = 200, 0.15


def _sheet(path: Path) -> QImage | None:
    try:
        data = read_bytes(path)
        return decode_picture(data if raster_format(data) or data.startswith((b"GIF8", b"BM")) else b"")
    except Refusal:
        return None


def thumbnails(imported: ImportedMap) -> dict[str, QImage]:
    """By the source terrain's name, for the tiles whose pictures can be read."""
    by_sheet: dict[Path, dict[str, tuple[int, int, int, int] | None]] = defaultdict(dict)
    for terrain in imported.terrains:
        if terrain.image:
            by_sheet[terrain.image.path][terrain.name] = terrain.image.box
    made = {}
    for path, boxes in by_sheet.items():
        if sheet := _sheet(path):
            for name, box in boxes.items():
                on_sheet = box is None or all(0 <= each <= max(sheet.width(), sheet.height()) for each in box)
                if on_sheet and not (part := QRect(*box) & sheet.rect() if box else sheet.rect()).isEmpty():
                    made[name] = _thumbnail(sheet.copy(part))
    return made


def _thumbnail(tile: QImage) -> QImage:
    modes = Qt.TransformationMode
    # Small tiles are pixel art, which smoothing would blur.
    mode = modes.SmoothTransformation if tile.width() > _THUMBNAIL_SIDE else modes.FastTransformation
    return tile.scaled(_THUMBNAIL_SIDE, _THUMBNAIL_SIDE, Qt.AspectRatioMode.KeepAspectRatio, mode)


def _is_white_capped(pixels: NDArray[np.uint8]) -> bool:
    """Much white in the upper half of what is drawn and little in the lower, unlike a white outline or background."""
    drawn = np.flatnonzero(pixels[:, :, 3].any(axis=1))
    upper, lower = np.array_split(pixels[drawn[0] : drawn[-1] + 1], 2)
    above, below = (np.count_nonzero(half.min(axis=2) > _WHITE) for half in (upper, lower))
    return bool(above > _CAP_SHARE * np.count_nonzero(upper[:, :, 3]) and above > 3 * below)


def with_color_guesses(imported: ImportedMap, tiles: dict[str, QImage]) -> ImportedMap:
    """A tile whose name says nothing is guessed from its average colour."""

    def guessed(terrain: SourceTerrain) -> SourceTerrain:
        if terrain.guess or terrain.name not in tiles:
            return terrain
        image = tiles[terrain.name].convertToFormat(QImage.Format.Format_RGBA8888_Premultiplied)
        pixels = pixels_of(image)
        *sums, alpha = pixels.sum(axis=(0, 1)).tolist()
        if not alpha:
            return terrain
        red, green, blue = (min(255, 255 * each // alpha) for each in sums)
        color = QColor(red, green, blue).name()
        return replace(
            terrain,
            guess=guess_from_color(red, green, blue, white_capped=_is_white_capped(pixels)),
            color=color,
            guessed_by_color=True,
        )

    return replace(imported, terrains=tuple(map(guessed, imported.terrains)))
