"""Reads Tiled's hexagonal maps."""

import base64
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import numpy as np

from airship_gui.errors import Refusal
from airship_gui.hexes.grid import LINE_SPACING, Hex, Layout, Point
from airship_gui.importers.findings import Findings, check_size, check_terrain_count, one_line
from airship_gui.importers.formats.tiled_document import Chunk, Layer, MapObject, TiledMap
from airship_gui.importers.formats.tiled_files import LinkedFiles
from airship_gui.importers.formats.tiled_inheritance import Classes, Objects, PlacedLayer, WholeObject, placed_layers
from airship_gui.importers.formats.tiled_tilesets import GID_BITS, Tilesets
from airship_gui.importers.imported import HOLE, Cells, ImportedMap
from airship_gui.importers.secrecy import says_fog_of_war
from airship_gui.importers.source_files import unpacked
from airship_gui.importers.vocabulary import way_kind
from airship_gui.values import MOST_BYTES
from airship_gui.world.hex_map import Numbering

_LAYOUTS: dict[str, Layout] = {"x odd": "odd-q", "x even": "even-q", "y odd": "odd-r", "y even": "even-r"}


class _Patch(NamedTuple):
    left: int
    top: int
    gids: Cells


def _gids(layer: Layer, chunk: Chunk) -> Cells:
    data, count = chunk.data, chunk.width * chunk.height
    problem = Refusal(
        f"the layer “{one_line(layer.name)}” does not hold {chunk.width:,}×{chunk.height:,} tile numbers."
    )
    try:
        if isinstance(data, str) and layer.encoding == "base64":
            packed = base64.b64decode(data)
            gids = np.frombuffer(unpacked(packed, layer.compression, 4 * count) if layer.compression else packed, "<u4")
        elif isinstance(data, str) and data.count(",") <= count:
            gids = np.array(data.strip().rstrip(",").split(","), "<u4")
        elif isinstance(data, list) and set(map(type, data)) == {int}:
            gids = np.array(data, "<u4")
        else:
            raise problem
        return np.asarray(gids.reshape(chunk.height, chunk.width) & GID_BITS, np.int32)
    except (ValueError, OverflowError) as error:
        raise problem from error


def _chunks(layer: Layer, document: TiledMap) -> list[Chunk]:
    if layer.chunks or document.infinite:
        return layer.chunks
    size = {"width": layer.width or document.width, "height": layer.height or document.height}
    return [layer.model_copy(update=size)]


def _patches(layer: Layer, document: TiledMap) -> Iterator[_Patch]:
    """Each chunk that has tiles, cut down to them."""
    for chunk in _chunks(layer, document):
        gids = _gids(layer, chunk)
        rows, columns = (np.flatnonzero(gids.any(axis=axis)).tolist() for axis in (1, 0))
        if rows:
            yield _Patch(
                chunk.x + columns[0], chunk.y + rows[0], gids[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            )


def _findings(document: TiledMap, patches: list[_Patch]) -> Findings:
    layout = _LAYOUTS[f"{document.staggeraxis} {document.staggerindex}"]
    if not document.infinite:
        return Findings(layout, document.width, document.height)
    if not patches:
        raise Refusal("this infinite map has no tiles yet.")
    left, top = min(patch.left for patch in patches), min(patch.top for patch in patches)
    right = max(patch.left + patch.gids.shape[1] for patch in patches)
    bottom = max(patch.top + patch.gids.shape[0] for patch in patches)
    return Findings(layout, right - left, bottom - top, (left, top))


def _checked(shaped: dict[str, Any], classes: Classes) -> tuple[TiledMap, list[PlacedLayer]]:
    if (orientation := str(shaped["orientation"]).strip().lower()) != "hexagonal":
        grids = {"orthogonal": "a square", "isometric": "an isometric", "staggered": "a staggered isometric"}
        grid = f"{grids[orientation]} grid" if orientation in grids else f"the unknown grid “{one_line(orientation)}”"
        raise Refusal(f"this Tiled map has {grid}, and only hex maps can be flown.")
    document = TiledMap.model_validate(shaped)
    layers = list(placed_layers(document.layers, classes))
    chunks = [chunk for each in layers if each.layer.kind == "tilelayer" for chunk in _chunks(each.layer, document)]
    for chunk in chunks:
        check_size(chunk.width, chunk.height)
    if 4 * sum(chunk.width * chunk.height for chunk in chunks) > MOST_BYTES:
        raise Refusal(f"its layers are over {MOST_BYTES // 2**20} MB once unpacked.")
    return document, layers


def read_tiled(shaped: dict[str, Any], folder: Path, ground: int | None) -> ImportedMap:
    """The ground is the lowest layer that players see, unless one is chosen. The other layers fill its gaps."""
    files = LinkedFiles()
    classes = Classes(folder, files)
    document, layers = _checked(shaped, classes)
    tiled = [each for each in layers if each.layer.kind == "tilelayer"]
    if ground is not None and not 0 <= ground < len(tiled):
        raise Refusal(f"it has no tile layer number {ground + 1}.")
    order = sorted(range(len(tiled)), key=lambda at: (at != ground, says_fog_of_war(tiled[at].title), tiled[at].hidden))
    stack = [(tiled[at], list(_patches(tiled[at].layer, document))) for at in order]
    found = _findings(document, [patch for _, patches in stack for patch in patches])
    gids = _merged(stack, found)
    used = np.unique(gids[gids > 0])
    check_terrain_count(len(used))
    cells = np.where(gids > 0, np.searchsorted(used, gids), HOLE).astype(np.int32)
    tilesets = Tilesets(document.tilesets, folder, files, found)
    found.secret |= np.isin(gids, [gid for gid in used.tolist() if classes.tile_is_secret(*tilesets.tile(gid))])
    objects = Objects(folder, files, tilesets, classes, found)
    left, top = stack[0][0].offset if stack else (0, 0)
    for each in layers:
        if each.layer.kind == "imagelayer":
            found.leave_out("image layers", each.layer.name)
        placed = each._replace(offset=(each.offset[0] - left, each.offset[1] - top))
        for thing in each.layer.objects:
            _add_object(objects.whole(thing, placed), placed, document, found)
    objects.list_unread_files()
    terrains = [tilesets.terrain(gid) for gid in used.tolist()]
    if not all(terrain.guess or terrain.image for terrain in terrains):
        tilesets.list_missing_images()
    result = found.result("Tiled", cells, terrains, Numbering(*found.first, ","))
    return replace(result, layers=tuple(one_line(each.layer.name) for each in tiled))


def _merged(stack: list[tuple[PlacedLayer, list[_Patch]]], found: Findings) -> Cells:
    gids = np.zeros((found.grid.rows, found.grid.columns), np.int32)
    found.terrain_layers = [placed.title for placed, _ in stack]
    for at, (placed, patches) in enumerate(stack):
        is_fog = says_fog_of_war(placed.title) and not placed.hidden
        for patch in patches:
            left, top = patch.left - found.first[0], patch.top - found.first[1]
            window = np.s_[top : top + patch.gids.shape[0], left : left + patch.gids.shape[1]]
            if min(left, top) < 0 or gids[window].shape != patch.gids.shape:
                raise Refusal(f"the layer “{one_line(placed.layer.name)}” has tiles outside the map.")
            fills = (patch.gids > 0) & (gids[window] == 0)
            gids[window][fills] = patch.gids[fills]
            found.terrain_layer_at[window][fills] = at
            found.secret[window] |= patch.gids > 0 if is_fog else fills & placed.hidden
            covered = int(np.count_nonzero(patch.gids) - np.count_nonzero(fills))
            found.leave_out("tiles stacked on the ground, by layer", placed.layer.name, covered)
    return gids


def _hexes(pixels: list[Point], document: TiledMap, found: Findings) -> list[Hex]:
    flat = document.staggeraxis == "x"
    # "Across" is the axis along which lines of hexes interlock. Tiled halves in whole pixels.
    across, along = (document.tilewidth, document.tileheight)[:: 1 if flat else -1]
    side = min(document.hexsidelength, across)
    slope, along = (across - side) // 2, along // 2 * 2
    shift = 0.5 if document.staggerindex == "odd" else 1
    turned = pixels if flat else [(y, x) for x, y in pixels]
    plane = [((a - slope - side / 2) / (slope + side) * LINE_SPACING, b / along - shift) for a, b in turned]
    plane = plane if flat else [(b, a) for a, b in plane]
    x_pixels, y_pixels = ((slope + side) / LINE_SPACING, along)[:: 1 if flat else -1]
    grid = found.source_grid

    def nearest(point: Point, guess: Hex) -> Hex:
        """Tiled takes the nearest centre in pixels, which near a corner differs if the hexes are not regular."""
        centres = {hex: grid.centre(hex) for hex in (guess, *(grid.moved(guess, by) for by in grid.steps.values()))}
        gaps = {
            hex: math.hypot((x - point[0]) * x_pixels, (y - point[1]) * y_pixels) for hex, (x, y) in centres.items()
        }
        return min(gaps, key=gaps.__getitem__)

    return list(map(nearest, plane, found.hexes_at(plane)))


def _add_object(whole: WholeObject, placed: PlacedLayer, document: TiledMap, found: Findings) -> None:
    thing, tilesets, hidden = whole
    name = thing.name or thing.text.text
    outline = [(vertex.x, vertex.y) for vertex in thing.polyline or thing.polygon + thing.polygon[:1]]
    kind = way_kind(thing.type, placed.layer.name, name) if thing.polyline or thing.polygon else None
    if thing.polyline and not kind:
        found.leave_out("lines that are not a river, road, trail or border", name)
        return
    if not kind:
        outline = [_middle(thing, tilesets)]
    sine, cosine = math.sin(math.radians(thing.rotation)), math.cos(math.radians(thing.rotation))
    left, top = thing.x + placed.offset[0], thing.y + placed.offset[1]
    hexes = _hexes([(left + x * cosine - y * sine, top + x * sine + y * cosine) for x, y in outline], document, found)
    tile = tilesets.terrain(thing.gid).name if thing.gid else PurePosixPath(thing.template).stem
    symbol = thing.type or tile or name
    if kind:
        found.way(kind, hexes, name, hidden, placed.title)
    elif name and (thing.polygon or thing.text.text):
        found.place(name, hexes[0], "region", hidden, placed.title)
    elif symbol or not (thing.polygon or thing.width):
        found.symbol(symbol, name, hexes[0], hidden, placed.title)
    else:
        found.leave_out("shapes with no name, by layer", placed.layer.name)


def _middle(thing: MapObject, tilesets: Tilesets) -> Point:
    """From the object's position, before it is turned."""
    if corners := thing.polygon:
        return sum(each.x for each in corners) / len(corners), sum(each.y for each in corners) / len(corners)
    anchor = tilesets.alignment(thing.gid) if thing.gid else "topleft"
    across, down = ("left" in anchor) - ("right" in anchor), ("top" in anchor) - ("bottom" in anchor)
    return across * thing.width / 2, down * thing.height / 2
