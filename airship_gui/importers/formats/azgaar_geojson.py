"""Reads the cells GeoJSON of Azgaar's Fantasy Map Generator."""

import math
from functools import cache
from typing import Annotated, Any

import numpy as np
import shapely
from pydantic import BaseModel, Field

from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Floats, Ints
from airship_gui.importers.formats.azgaar import BIOMES, LAND, Overlay, cell_terrain, nearest
from airship_gui.importers.imported import ImportedMap
from airship_gui.importers.source_files import Integer, Number
from airship_gui.values import Exact

# The export's deepest possible sea, which is the only sign of its unit of height.
_DEEPEST_METRES, _DEEPEST_FATHOMS = -990, -541
_MOST_OVERLAP = 20


class _Geometry(BaseModel):
    coordinates: Annotated[list[Annotated[list[tuple[Number, Number]], Field(min_length=3)]], Field(min_length=1)]


class _Properties(BaseModel):
    height: Number
    biome: Integer
    type: str = ""


class _Cell(BaseModel):
    geometry: _Geometry
    properties: _Properties


class _Cells(BaseModel):
    features: list[_Cell]


def _is_cell(feature: object) -> bool:
    return (
        isinstance(feature, dict) and isinstance(feature.get("properties"), dict) and "biome" in feature["properties"]
    )


def _cell_at(rings: list[Floats], overlay: Overlay) -> Ints:
    x, y = overlay.x, overlay.y
    cell_at = np.full(x.shape, -1)
    across, down = x[0].copy(), y[:, 0].copy()
    tests_left = _MOST_OVERLAP * (x.size + len(rings))
    for index, ring in enumerate(rings):
        (left, top), (right, bottom) = ring.min(axis=0), ring.max(axis=0)
        # Odd columns lie lower, so the window starts a row early.
        rows = slice(max(int(down.searchsorted(top)) - 1, 0), int(down.searchsorted(bottom, "right")))
        window = rows, slice(int(across.searchsorted(left)), int(across.searchsorted(right, "right")))
        if (tests_left := tests_left - x[window].size) < 0:
            raise Refusal("its cells lie on top of one another.")
        cell_at[window][shapely.intersects_xy(shapely.Polygon(ring), x[window], y[window])] = index
    return cell_at


def read_azgaar_geojson(document: dict[str, Any], miles_across: float | None, hex_miles: Exact) -> ImportedMap:
    features = document.get("features")
    if not isinstance(features, list) or not any(map(_is_cell, features)):
        raise Refusal(
            "this GeoJSON has no cells, so no terrain. Azgaar's rivers, routes and markers exports are like that: "
            "import its cells GeoJSON or its full JSON."
        )
    cells = _Cells.model_validate(document).features
    rings = [np.array(cell.geometry.coordinates[0]) * (1, -1) for cell in cells]
    corners = np.concatenate(rings)
    (left, top), (width, height) = corners.min(axis=0).tolist(), np.ptp(corners, axis=0).tolist()
    overlay = Overlay((left, top), (width, height), len(cells), None, miles_across, float(hex_miles))

    deepest = min(cell.properties.height for cell in cells)
    unit, metres = ("feet", 0.3048) if deepest < _DEEPEST_METRES else ("metres", 1.0)
    if deepest == _DEEPEST_FATHOMS:
        unit, metres = "fathoms", 1.8288
    overlay.found.remarks += [
        f"The file has no unit of height, so hills and mountains are judged as if it were {unit}.",
        "The cells export has no names, rivers or roads. The full JSON export has them.",
    ]
    terrain_of, terrains = cache(cell_terrain), []
    for cell in cells:
        facts = cell.properties
        biome = BIOMES[facts.biome] if 0 <= facts.biome < len(BIOMES) else f"Biome {facts.biome}"
        if facts.type in ("ocean", "lake") or facts.height < 0:
            level = 0
        else:
            # By default, land is (level − 18)² metres high.
            level = max(LAND, round(18 + math.sqrt(facts.height * metres)))
        terrains.append(terrain_of(biome, level))

    cell_at = _cell_at(rings, overlay)
    if (gaps := cell_at < 0).any():
        # The outer cells leave a ragged edge, which takes after the nearest corner of one.
        owners = np.repeat(np.arange(len(rings)), [len(ring) for ring in rings])
        middles = np.array([ring.mean(axis=0) for ring in rings])[owners]
        cell_at[gaps] = owners[nearest(0.9 * corners + 0.1 * middles, overlay.x[gaps], overlay.y[gaps])]
    return overlay.result(cell_at, terrains)
