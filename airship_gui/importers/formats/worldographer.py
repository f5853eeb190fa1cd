"""Reads Worldographer maps, classic and 2025."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from airship_gui.errors import Refusal
from airship_gui.hexes.grid import LINE_SPACING, Hex, Layout, Point
from airship_gui.importers.findings import Findings, check_terrain_count, one_line
from airship_gui.importers.imported import Cells, ImportedMap, SourceTerrain
from airship_gui.importers.secrecy import is_invisible, is_no, is_yes, says_secret
from airship_gui.importers.source_files import number, plain_text
from airship_gui.importers.vocabulary import guess_from_color, guess_terrain, place_word, way_kind
from airship_gui.world.hex_map import Numbering, WayKind

_LAYOUTS: dict[str, Layout] = {"COLUMNS": "odd-q", "ROWS": "odd-r"}
# Positions are in a space where every hex is this wide and this high.
_HEX = 300
_CURVE_STEPS = 8
# Terrain, elevation, a decimal that only early versions write, icy and GM-only.
_TILE = re.compile(r"^ *(\d{1,9})\t[^\t\n]*\t(?:\d*\.\d*\t)?([01]|true|false)\t([01]|true|false)\b", re.MULTILINE)
_LEVELS = ("isWorld", "isContinent", "isKingdom", "isProvince")


def read_worldographer(root: Element) -> ImportedMap:
    orientation, tiles = root.get("hexOrientation", "").strip().upper(), root.find("tiles")
    if orientation not in _LAYOUTS:
        grid = "a square grid" if orientation == "SQUARE" else f"the unknown grid “{one_line(orientation)}”"
        raise Refusal(f"this Worldographer map has {grid}, and only hex maps can be flown.")
    if tiles is None:
        raise Refusal("this Worldographer map has no <tiles>.")
    size = (int(number(tiles.get(key), key)) for key in ("tilesWide", "tilesHigh"))
    return _Reader(root, tiles, Findings(_LAYOUTS[orientation], next(size), next(size))).read()


def _text(label: Element | None) -> str:
    return "" if label is None else "".join(label.itertext()).strip()


def _is_unseen(element: Element) -> bool:
    """Switched off or see-through. A colour is red, green, blue and opacity."""
    opacities = element.get("opacity", ""), "".join(element.get("color", "").split(",")[3:])
    faint = any(re.fullmatch(r"\d*\.?\d+", each.strip()) and is_invisible(float(each)) for each in opacities)
    return faint or is_no(element.get("isVisible", ""))


class _Reader:
    def __init__(self, root: Element, tiles: Element, found: Findings) -> None:
        self.root, self.tiles, self.found = root, tiles, found
        self.terrains: dict[tuple[str, bool], int] = {}
        self.unseen_layers = {each.get("name") for each in root.iter("maplayer") if _is_unseen(each)}

    def read(self) -> ImportedMap:
        cells = self._tiles()
        self._hide_unseen_ground(cells)
        self._extra_terrain(cells)
        self._places()
        self._shapes()
        self._notes()
        self._remarks()
        names = [f"{name} (icy)" if icy else name for name, icy in self.terrains]
        terrains = [SourceTerrain(name, guess_terrain(name.rpartition("/")[2])) for name in names]
        return self.found.result("Worldographer", cells, terrains, self._numbering())

    def _index(self, name: str, icy: bool) -> int:
        check_terrain_count(len(self.terrains))
        return self.terrains.setdefault((name, icy), len(self.terrains))

    def _tiles(self) -> Cells:
        table = self.root.findtext("terrainmap", "").strip().split("\t")
        names = {index.strip(): name.strip() for name, index in zip(table[::2], table[1::2], strict=False)}
        grid, columns = self.found.grid, self.tiles.findall("tilerow")
        if len(columns) != grid.columns:
            raise Refusal(f"it should have {grid.columns:,} columns of tiles, but has {len(columns):,}.")
        # Each distinct tile is worked out once: its terrain's index, doubled, plus one if it is GM-only.
        codes: dict[tuple[str, str, str], int] = {}
        coded = np.empty((grid.rows, grid.columns), np.int32)
        # A <tilerow> is a column, in both orientations.
        for at, column in enumerate(columns):
            text = (column.text or "").strip()
            tiles = _TILE.findall(text) if text.count("\n") <= 3 * grid.rows else []
            if len(tiles) != grid.rows:
                raise Refusal(f"column {at:,} should have {grid.rows:,} readable tiles, but has {len(tiles):,}.")
            for tile in [tile for tile in dict.fromkeys(tiles) if tile not in codes]:
                index, icy, gm_only = tile
                codes[tile] = 2 * self._index(names.get(index, f"Terrain {index}"), is_yes(icy)) + is_yes(gm_only)
            coded[:, at] = [codes[tile] for tile in tiles]
        self.found.secret |= coded % 2 == 1
        return coded // 2

    def _hide_unseen_ground(self, cells: Cells) -> None:
        """The ground is drawn on two layers of fixed names."""
        for (name, _), index in self.terrains.items():
            if ("Terrain Water" if "Water" in name else "Terrain Land") in self.unseen_layers:
                self.found.secret |= cells == index

    def _extra_terrain(self, cells: Cells) -> None:
        """Terrain stacked on other layers fills blank hexes only."""
        blank = {index for (name, _), index in self.terrains.items() if guess_terrain(name) == "blank"}
        for layer in self.root.iterfind("extraTerrain/mapLayer"):
            title = layer.get("name", "")
            self.found.terrain_layers.append(title)
            for extra in layer.iterfind("terrainAndLocation"):
                x, _, y = extra.get("location", "").partition(",")
                left, top = self._point(x, y)
                column, row = self._hexes([(left + _HEX / 2, top + _HEX / 2)])[0]
                name = extra.get("name", "")
                if self.found.grid.holds((column, row)) and cells[row, column] in blank:
                    cells[row, column] = self._index(name, is_yes(extra.get("icy", "")))
                    self.found.terrain_layer_at[row, column] = len(self.found.terrain_layers) - 1
                    self.found.secret[row, column] |= is_yes(extra.get("gmOnly", "")) or self._hides(title)
                else:
                    self.found.leave_out("terrain stacked on other terrain", name)

    @staticmethod
    def _point(x: str | None, y: str | None) -> Point:
        return number(x, "a position's x"), number(y, "a position's y")

    def _hexes(self, points: list[Point]) -> list[Hex]:
        line = LINE_SPACING / 0.75
        across, down = (line, 1.0) if self.found.grid.flat_topped else (1.0, line)
        return self.found.hexes_at([((x / _HEX - 0.5) * across, (y / _HEX - 0.5) * down) for x, y in points])

    def _on_this_level(self, level: str | None, name: str) -> bool:
        """Another level's positions are at a scale that the file does not make plain."""
        if not (same := level in (None, "", "null", self.tiles.get("viewLevel", level))):
            self.found.leave_out("things placed at another view level", name)
        return same

    def _hex(self, location: Element | None, name: str) -> Hex | None:
        if location is None:
            self.found.leave_out("things with no position", name)
        elif self._on_this_level(location.get("viewLevel"), name):
            return self._hexes([self._point(location.get("x"), location.get("y"))])[0]
        return None

    def _hides(self, layer: str) -> bool:
        return layer in self.unseen_layers or says_secret(layer)

    def _is_marked(self, element: Element) -> bool:
        named = any(says_secret(element.get(key, "")) for key in ("tags", "style", "type"))
        gm_only = is_yes(element.get("isGMOnly", ""))
        return gm_only or named or _is_unseen(element) or self._hides(element.get("mapLayer", ""))

    def _hidden(self, element: Element) -> bool:
        """Marked, or shown at other view levels only."""
        here = element.get(f"is{self.tiles.get('viewLevel', '').capitalize()}", "")
        return self._is_marked(element) or (is_no(here) and any(is_yes(element.get(each, "")) for each in _LEVELS))

    def _places(self) -> None:
        for feature in self.root.iterfind("features/feature"):
            label, symbol = feature.find("label"), feature.get("type", "").rpartition("/")[2]
            name = _text(label)
            # The label's own position may be a hex away.
            if hex := self._hex(feature.find("location"), name or symbol):
                hidden = self._hidden(feature) or (label is not None and bool(name) and self._is_marked(label))
                self.found.symbol(symbol, name, hex, hidden, feature.get("mapLayer", ""))
        for label in self.root.iterfind("labels/label"):
            if (name := _text(label)) and (hex := self._hex(label.find("location"), name)):
                _, kind = place_word(label.get("style", "")) or ("", "region")
                self.found.place(name, hex, kind, self._hidden(label), label.get("mapLayer", ""))

    def _strokes(self, shape: Element) -> Iterator[list[Point]]:
        stroke: list[Point] = []
        for step in shape.iterfind("p"):
            end = self._point(step.get("x"), step.get("y"))
            if step.get("type") == "m" and stroke:
                yield stroke
                stroke = []
            if step.get("type") == "c" and stroke:
                handles = [self._point(step.get(f"cx{n}"), step.get(f"cy{n}")) for n in (1, 2)]
                t = np.arange(1, _CURVE_STEPS) / _CURVE_STEPS
                weights = np.stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3], axis=1)
                stroke += [(x, y) for x, y in (weights @ np.array([stroke[-1], *handles, end])).tolist()]
            stroke.append(end)
        yield stroke + stroke[:1] if shape.get("type") == "Polygon" else stroke

    @staticmethod
    def _way_kind(shape: Element) -> WayKind | None:
        """By its tags or layer; failing those, an untagged blue line is a river."""
        if kind := way_kind(shape.get("tags", ""), shape.get("mapLayer", "")):
            return kind
        color = re.match(r"(0\.\d+|1\.0),(0\.\d+|1\.0),(0\.\d+|1\.0),", shape.get("strokeColor", ""))
        if color and shape.get("type") == "Path" and not shape.get("tags", "").strip():
            red, green, blue = (int(float(part) * 255) for part in color.groups())
            return "river" if guess_from_color(red, green, blue) == "water" else None
        return None

    def _shapes(self) -> None:
        for shape in self.root.iterfind("shapes/shape"):
            tags, kind = shape.get("tags", "").strip(), self._way_kind(shape)
            if not kind:
                self.found.leave_out(
                    "shapes not tagged as a river, road, trail or border", tags or shape.get("type", "")
                )
            elif self._on_this_level(shape.get("currentShapeViewLevel"), tags):
                name, hidden = tags if " " in tags else "", self._hidden(shape)
                for stroke in self._strokes(shape):
                    self.found.way(kind, self._hexes(stroke), name, hidden, shape.get("mapLayer", ""))

    def _notes(self) -> None:
        for note in self.root.iterfind("notes/note"):
            title = note.get("title", "")
            location = note if "x" in note.attrib else note.find("location")
            if location is None and len(key := note.get("key", "").split(",")) == 3:
                location = Element("location", dict(zip(("viewLevel", "x", "y"), key, strict=True)))
            if hex := self._hex(location, title):
                self.found.note(f"{title}\n{plain_text(_text(note))}", hex)

    def _remarks(self) -> None:
        if self.root.get("mapProjection") == "ICOSAHEDRAL":
            self.found.remarks.append("The map is an unfolded globe. A ship cannot cross from one cut edge to another.")
        for other in self.root.findall("tiles")[1:]:
            self.found.leave_out("the terrain of other view levels", other.get("viewLevel", ""))
        if self.root.find("informations/information") is not None:
            self.found.remarks.append("Left out the lore under World Info.")

    def _numbering(self) -> Numbering:
        grid = next(self.root.iter("gridandnumbering"), Element("gridandnumbering"))
        column, row = (int(number(grid.get(key, "0"), key)) for key in ("numberFirstCol", "numberFirstRow"))
        return Numbering(column, row, grid.get("numberSeparator", ".")[:3], grid.get("numberOrder") == "ROW_COL")
