"""Reads the full and PackCells JSON of Azgaar's Fantasy Map Generator."""

import re
import unicodedata
from functools import cache
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import AliasChoices, BaseModel, BeforeValidator, Field

from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Floats, Ints, Point
from airship_gui.importers.formats.azgaar import BIOMES, LAND, Overlay, cell_terrain, nearest
from airship_gui.importers.imported import ImportedMap, SourceTerrain
from airship_gui.importers.secrecy import is_tagged_secret, says_secret
from airship_gui.importers.source_files import Integer, Number, plain_text
from airship_gui.importers.vocabulary import way_kind
from airship_gui.values import Exact
from airship_gui.world.hex_map import PlaceKind

T = TypeVar("T")


def _live(given: object) -> object:
    """Lists hold placeholders (0, null or {}) and things that the user has removed, and null stands for not set."""
    if not isinstance(given, list):
        return given
    kept = (each for each in given if each and isinstance(each, dict) and not each.get("removed"))
    return [{key: value for key, value in each.items() if value is not None} for each in kept]


_Live = Annotated[list[T], BeforeValidator(_live)]
_Position = Annotated[list[Number], Field(min_length=2)]
# The generator's own units, and what people type for them as a custom one.
_MILES = {
    **dict.fromkeys(("mi", "mile"), 1),
    **dict.fromkeys(("km", "kilometer", "kilometre"), 0.621371),
    **dict.fromkeys(("lg", "league"), 3),
    **dict.fromkeys(("vr", "versta"), 0.662879),
    **dict.fromkeys(("nmi", "nautical mile"), 1.150779),
    **dict.fromkeys(("nlg", "nautical league"), 3.452338),
}
# In the generator's population points, which are thousands of people by default.
_CITY, _TOWN = 20, 2


class _Cell(BaseModel):
    p: tuple[Number, Number]
    h: Number
    biome: Integer
    road: Number | None = 0


class _Label(BaseModel):
    group: str | None = ""
    hidden: bool | None = False


class _Named(BaseModel):
    i: Integer = 0
    name: str = ""
    type: str = ""
    group: str = ""
    hidden: bool = False
    label: _Label = _Label()

    @property
    def secret(self) -> bool:
        groups = self.type, self.group, self.label.group or ""
        return bool(self.hidden or self.label.hidden) or any(map(says_secret, groups)) or is_tagged_secret(self.name)


class _Site(_Named):
    """A burg or a marker."""

    x: Number | None = None
    y: Number | None = None
    pinned: bool = False
    capital: Number = 0
    population: Number = 0
    note: str = ""


class _State(_Named):
    pole: _Position | None = None


class _Line(_Named):
    """A river or a route."""

    cells: list[Integer] = []
    points: list[_Position] = []


class _Biome(_Named):
    color: str = ""


class _Pack(BaseModel):
    cells: Annotated[list[_Cell], Field(min_length=1)]
    biomes: _Live[_Biome] = []
    burgs: _Live[_Site] = []
    markers: _Live[_Site] = []
    states: _Live[_State] = []
    rivers: _Live[_Line] = []
    routes: _Live[_Line] = []
    provinces: _Live[Any] = []
    cultures: _Live[Any] = []
    religions: _Live[Any] = []
    zones: _Live[Any] = []


class _Info(BaseModel):
    mapName: str = ""
    width: Number = 0
    height: Number = 0


class _Settings(BaseModel):
    distanceScale: Number = 0
    distanceUnit: str = ""


class _Lattice(BaseModel):
    spacing: Number = 0
    cellsX: Number = 0
    cellsY: Number = 0


class _BiomeTable(BaseModel):
    name: list[str] = list(BIOMES)
    color: list[str] = []


class _Legend(BaseModel):
    id: str = ""
    name: str = ""
    legend: str = ""


class _Export(BaseModel):
    info: _Info
    settings: _Settings = _Settings()
    pack: _Pack = Field(validation_alias=AliasChoices("pack", "cells"))
    grid: _Lattice = _Lattice()
    biomesData: _BiomeTable = _BiomeTable()
    notes: _Live[_Legend] = []


def read_azgaar_json(document: dict[str, Any], miles_across: float | None, hex_miles: Exact) -> ImportedMap:
    pack = document.get("pack", document.get("cells"))
    if not isinstance(pack, dict) or not pack.get("cells"):
        raise Refusal("this Azgaar export has no cells with biomes, so no terrain. Export the full JSON instead.")
    export = _Export.model_validate(document)
    sites = np.array([cell.p for cell in export.pack.cells])
    # Older exports do not give their size.
    right, bottom = sites.max(axis=0).tolist()
    width = export.info.width or max(export.grid.cellsX * export.grid.spacing, right)
    height = export.info.height or max(export.grid.cellsY * export.grid.spacing, bottom)
    unit = unicodedata.normalize("NFKC", export.settings.distanceUnit).lower().strip(" .").removesuffix("s")
    stated = width * export.settings.distanceScale * _MILES.get(unit, 0)
    overlay = Overlay(
        (0, 0), (width, height), len(sites), stated if stated > 0 else None, miles_across, float(hex_miles)
    )
    _add_places(export, overlay)
    _add_ways(export.pack, overlay)
    for what in ("provinces", "cultures", "religions", "zones"):
        overlay.found.leave_out("areas", what, len(getattr(export.pack, what)))
    cell_at = nearest(sites, overlay.x, overlay.y)
    _put_burgs_ashore(export.pack, sites, overlay, cell_at)
    return overlay.result(cell_at, _terrains(export), export.info.mapName)


def _put_burgs_ashore(pack: _Pack, sites: Floats, overlay: Overlay, cell_at: Ints) -> None:
    """A port stands on the very shore, so its hex's centre may be at sea, where no ship could land.

    A secret one leaves the coast as it is, which would otherwise give it away.
    """
    dry = np.array([cell.h >= LAND for cell in pack.cells])
    points = [(burg.x, burg.y) for burg in pack.burgs if burg.x is not None and burg.y is not None and not burg.secret]
    if points and dry.any():
        cells = np.flatnonzero(dry)[nearest(sites[dry], *np.array(points).T)]
        for (column, row), cell in zip(overlay.hexes(points), cells, strict=True):
            if overlay.found.grid.holds((column, row)) and not dry[cell_at[row, column]]:
                cell_at[row, column] = cell


def _terrains(export: _Export) -> list[SourceTerrain]:
    names, colors = dict(enumerate(export.biomesData.name)), dict(enumerate(export.biomesData.color))
    for biome in export.pack.biomes:
        names[biome.i], colors[biome.i] = biome.name, biome.color
    colors = {index: color for index, color in colors.items() if re.fullmatch("#[0-9a-fA-F]{6}", color)}
    terrain_of = cache(cell_terrain)
    return [
        terrain_of(names.get(cell.biome) or f"Biome {cell.biome}", cell.h, colors.get(cell.biome))
        for cell in export.pack.cells
    ]


def _burg_kind(burg: _Site) -> PlaceKind:
    size = burg.population
    return "city" if burg.capital or size >= _CITY else "town" if size >= _TOWN else "village"


def _add_places(export: _Export, overlay: Overlay) -> None:
    found, legends = overlay.found, {note.id: note for note in export.notes}
    for group, sites in (("burg", export.pack.burgs), ("marker", export.pack.markers)):
        # Once any marker is pinned, the generator draws no others.
        only_pinned = any(site.pinned for site in sites)
        for site in sites:
            if site.x is None or site.y is None:
                continue
            hex = overlay.hexes([(site.x, site.y)])[0]
            legend = legends.pop(f"{group}{site.i}", _Legend())
            name = site.name or legend.name or (site.type or group).replace("-", " ").capitalize()
            hidden = site.secret or (only_pinned and not site.pinned)
            if group == "burg":
                found.place(name, hex, _burg_kind(site), hidden, "Burgs")
            else:
                found.symbol(site.type, name, hex, hidden, "Markers")
            if text := plain_text(legend.legend or site.note):
                found.note(f"{name}\n{text}", hex)
    for state in export.pack.states:
        if state.i and state.name:
            found.leave_out("the borders of states", state.name)
            if state.pole:
                hex = overlay.hexes([(state.pole[0], state.pole[1])])[0]
                found.place(state.name, hex, "region", state.secret, "States")
    for legend in legends.values():
        found.leave_out("notes on other things than burgs and markers", legend.name or legend.id)


def _course(line: _Line, pack: _Pack) -> list[Point]:
    if line.points:
        return [(point[0], point[1]) for point in line.points]
    # A river that leaves the map ends in cell −1.
    return [pack.cells[cell].p for cell in line.cells if 0 <= cell < len(pack.cells)]


def _add_ways(pack: _Pack, overlay: Overlay) -> None:
    found = overlay.found
    for river in pack.rivers:
        found.way("river", overlay.hexes(_course(river, pack)), river.name, river.secret, "Rivers")
    for route in pack.routes:
        if kind := way_kind(route.group):
            found.way(kind, overlay.hexes(_course(route, pack)), route.name, route.secret, "Routes")
        else:
            found.leave_out("routes that are not roads or trails", route.group)
    if not pack.routes and any(cell.road for cell in pack.cells):
        found.remarks.append("Left out the roads: this version of the generator does not export their lines.")
