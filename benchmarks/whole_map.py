"""Times a whole map drawn cold against Tiled's tmxrasterizer, for the same map and picture size.

Neither side is charged for starting up, reading the map or encoding the picture: Tiled's time is the difference
between drawing the map and drawing it with its one layer hidden, both into an uncompressed file. Times are
processor time, the best of five.
"""

import base64
import resource
import subprocess
import tempfile
import time
import zlib
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.map_painter import MapPainter, terrain_swatch
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.viewport import Viewport
from airship_gui.world.hex_map import HexMap
from airship_gui.world.terrain import TERRAIN_KINDS

PICTURE_SIDE = 1920
TILE = 32
RUNS = 5


def write_tiled_map(folder: Path, map: HexMap) -> Path:
    tiles = QImage(TILE * len(TERRAIN_KINDS), TILE, QImage.Format.Format_ARGB32)
    tiles.fill(0)
    with QPainter(tiles) as painter:
        for code, kind in enumerate(TERRAIN_KINDS):
            painter.drawPixmap(code * TILE, 0, terrain_swatch(kind.name, TILE))
    tiles.save(str(folder / "tiles.png"))
    data = base64.b64encode(zlib.compress((map.terrain.codes().astype(np.dtype("<u4")) + 1).tobytes())).decode()
    size = f'width="{map.columns}" height="{map.rows}"'
    (path := folder / "map.tmx").write_text(
        f'<map orientation="hexagonal" {size} tilewidth="{TILE}" tileheight="28" hexsidelength="16" staggeraxis="x" '
        f'staggerindex="odd"><tileset firstgid="1" name="land" tilewidth="{TILE}" tileheight="{TILE}">'
        f'<image source="tiles.png"/></tileset><layer name="land" {size}>'
        f'<data encoding="base64" compression="zlib">{data}</data></layer></map>'
    )
    return path


def tiled_seconds(map: HexMap) -> tuple[float, QSize]:
    with tempfile.TemporaryDirectory() as folder:
        source, picture = write_tiled_map(Path(folder), map), Path(folder) / "map.bmp"

        def run(*options: str) -> float:
            started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            command = ["tmxrasterizer", "--size", str(PICTURE_SIDE), *options, source, picture]
            subprocess.run(command, check=True, capture_output=True)
            return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - started

        bare, full = zip(*((run("--hide-layer", "land"), run()) for _ in range(RUNS)), strict=True)
        return min(full) - min(bare), QImage(str(picture)).size()


def our_seconds(map: HexMap, size: QSize) -> float:
    """A new painter each time, so no tile is cached; the glyphs' stamps are, as Tiled's tileset is."""
    image, times = QImage(size, QImage.Format.Format_RGB32), []
    scene = Scene(Campaign(map=HexMap(map.columns, map.rows, map.layout, map.terrain)), scale_bar=False)
    for _ in range(RUNS):
        started = time.process_time()
        with QPainter(image) as painter:
            MapPainter().paint(painter, scene, Viewport((0, 0), 1, size.width(), size.height()).fitted(map.grid.bounds))
        times.append(time.process_time() - started)
    return min(times)


def ours_and_tiled(map: HexMap) -> tuple[float, float]:
    theirs, size = tiled_seconds(map)
    return our_seconds(map, size), theirs
