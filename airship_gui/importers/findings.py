"""Collects what a reader finds, in the source's own hex numbers, and keeps it within what a campaign can hold."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from airship_gui.errors import Refusal
from airship_gui.hexes.grid import MOST_SIDE, Grid, Hex, Layout, Point
from airship_gui.hexes.region import Mask, Region
from airship_gui.importers.imported import HOLE, Cells, ImportedMap, SourceTerrain
from airship_gui.importers.secrecy import is_tagged_secret
from airship_gui.importers.visibility import LayerVisibility, Share
from airship_gui.importers.vocabulary import place_word
from airship_gui.world.hex_map import Numbering, Place, PlaceKind, Way, WayKind
from airship_gui.world.notes import Note

MOST_TERRAINS = 50_000
MOST_MARKS = 100_000
MOST_WAY_HEXES = 500_000
_MOST_FIRST_NUMBER = 99_999
_LONGEST_NAME, _LONGEST_NOTE = 200, 20_000
_EXAMPLES = 12
_MOST_MARKERS_ALIKE = 20
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_OTHER_PARITY: dict[Layout, Layout] = {"odd-q": "even-q", "even-q": "odd-q", "odd-r": "even-r", "even-r": "odd-r"}


def writable(text: str) -> str:
    """Without the characters that a file or a terminal cannot take."""
    return _UNWRITABLE.sub("", text)


def one_line(text: str) -> str:
    """Text as a name: single spaces, nothing that a file cannot hold, and not too long."""
    return writable(" ".join(text[:_LONGEST_NOTE].split()))[:_LONGEST_NAME].strip()


def counted(names: Counter[str]) -> str:
    """The commonest few, as “a” ×3, “b” and 4 more."""
    shown = [f"“{name}” ×{count:,}" if count > 1 else f"“{name}”" for name, count in names.most_common(_EXAMPLES)]
    more = f" and {len(names) - _EXAMPLES:,} more" if len(names) > _EXAMPLES else ""
    return ", ".join(shown) + more


def check_size(columns: int, rows: int) -> None:
    if columns < 1 or rows < 1:
        raise Refusal("the map has no hexes.")
    if max(columns, rows) > MOST_SIDE:
        raise Refusal(f"the map is {columns:,}×{rows:,} hexes, and the limit is {MOST_SIDE:,}×{MOST_SIDE:,}.")


def check_terrain_count(count: int) -> None:
    if count > MOST_TERRAINS:
        raise Refusal(f"the map has more than {MOST_TERRAINS:,} different terrains.")


def layout_from(layout: Layout, first: Hex) -> Layout:
    """The layout of the same hexes when `first` becomes [0, 0]."""
    return _OTHER_PARITY[layout] if first[0 if layout.endswith("q") else 1] % 2 else layout


class Findings:
    """`layout` and every hex given are in the source's numbers, in which the top left hex is `first`.

    `secret` marks the hexes whose terrain is for the GM only, and `terrain_layer_at` indexes `terrain_layers` with the
    layer that gave it. Both are indexed [row, column] from the top left.
    """

    def __init__(self, layout: Layout, columns: int, rows: int, first: Hex = (0, 0)) -> None:
        check_size(columns, rows)
        self.source_grid = Grid(columns, rows, layout)
        self.grid = Grid(columns, rows, layout_from(layout, first))
        self.first = first
        self.remarks: list[str] = []
        self.secret: Mask = np.zeros((rows, columns), bool)
        self.terrain_layers = ["Terrain"]
        self.terrain_layer_at: Cells = np.zeros((rows, columns), np.int32)
        self._places: list[tuple[Place, str]] = []
        self._ways: list[tuple[Way, str]] = []
        self._notes: list[Note] = []
        self._left_out: dict[str, Counter[str]] = {}
        self._strange: dict[str, list[tuple[Hex, bool, str]]] = {}
        self._way_hexes = 0

    def leave_out(self, what: str, which: str, count: int = 1) -> None:
        if count:
            self._left_out.setdefault(what, Counter())[one_line(which) or "unnamed"] += count

    def hexes_at(self, points: Sequence[Point]) -> list[Hex]:
        """The hexes under points on the plane of the source's grid."""
        columns, rows = self.source_grid.hexes_at(*np.array(points, float).reshape(-1, 2).T)
        return list(zip(columns.tolist(), rows.tolist(), strict=True))

    def _ours(self, hex: Hex) -> Hex:
        return hex[0] - self.first[0], hex[1] - self.first[1]

    def _name(self, text: str) -> str:
        if len(text.strip()) > _LONGEST_NAME:
            self.leave_out(f"the ends of names over {_LONGEST_NAME} characters", text[:30])
        return one_line(text)

    def _admits(self, hex: Hex, name: str) -> bool:
        if len(self._places) + len(self._notes) >= MOST_MARKS:
            raise Refusal(f"the map has more than {MOST_MARKS:,} places and notes.")
        if not (on_map := self.grid.holds(self._ours(hex))):
            self.leave_out("places and notes off the map", name)
        return on_map

    def place(self, name: str, hex: Hex, kind: PlaceKind, hidden: bool = False, layer: str = "") -> None:
        if self._admits(hex, name):
            place = Place(self._name(name), self._ours(hex), kind, hidden or is_tagged_secret(name))
            self._places.append((place, layer or "Places"))

    def symbol(self, symbol: str, name: str, hex: Hex, hidden: bool = False, layer: str = "") -> None:
        """A place whose kind is told by the name of its icon. An icon that is neither named nor known waits."""
        word, kind = place_word(symbol) or ("", "landmark")
        if name.strip() or word:
            # A settlement's marker speaks for itself, but all landmarks look alike.
            self.place(name.strip() or word.capitalize() * (kind == "landmark"), hex, kind, hidden, layer)
        else:
            self._strange.setdefault(symbol, []).append((hex, hidden, layer))

    def _settle_strange_icons(self) -> None:
        """One that is used a few times marks something. One that is used all over is scenery."""
        for symbol, uses in self._strange.items():
            if len(uses) > _MOST_MARKERS_ALIKE:
                self.leave_out("symbols used as scenery", symbol, len(uses))
                continue
            for hex, hidden, layer in uses:
                self.place(symbol, hex, "landmark", hidden, layer)

    def note(self, text: str, hex: Hex) -> None:
        text = writable(text).strip()
        if text and self._admits(hex, text[:30]):
            self.leave_out(f"the ends of notes over {_LONGEST_NOTE:,} characters", text[:30], len(text) > _LONGEST_NOTE)
            self._notes.append(Note(id=f"note-{len(self._notes) + 1}", hex=self._ours(hex), text=text[:_LONGEST_NOTE]))

    def way(
        self, kind: WayKind, waypoints: Sequence[Hex], name: str = "", hidden: bool = False, layer: str = ""
    ) -> None:
        """Joins the waypoints, and keeps each stretch that lies on the map."""
        ours = [self._ours(hex) for hex in waypoints]
        self._way_hexes += self.grid.path_length(ours)
        if self._way_hexes > MOST_WAY_HEXES:
            raise Refusal(f"its rivers and roads are over {MOST_WAY_HEXES:,} hexes long in all.")
        stretches = [tuple(hexes) for on_map, hexes in groupby(self.grid.path(ours), self.grid.holds) if on_map]
        hidden = hidden or is_tagged_secret(name)
        ways = [Way(kind, hexes, self._name(name), hidden) for hexes in stretches if len(hexes) > 1]
        self._ways += [(way, layer or "Lines") for way in ways]
        if not ways:
            self.leave_out("lines that cross fewer than two hexes of the map", name or kind)

    def _visibility(self, cells: Cells) -> tuple[LayerVisibility, ...]:
        """What lies wholly under the fog counts as hidden."""
        layers: dict[str, LayerVisibility] = {}

        def share(layer: str, hidden: bool) -> Share:
            if layer not in layers:
                layers[layer] = LayerVisibility(one_line(layer) or "Terrain", Share(), Share())
            return layers[layer].hidden if hidden else layers[layer].shown

        def fogged(*hexes: Hex) -> bool:
            return all(self.secret[row, column] for column, row in hexes)

        for hidden in (False, True):
            owners = self.terrain_layer_at[(cells != HOLE) & (self.secret == hidden)]
            counts = np.bincount(owners, minlength=len(self.terrain_layers)).tolist()
            for layer, count in zip(self.terrain_layers, counts, strict=True):
                share(layer, hidden).add("hex", count=count)
        for place, layer in self._places:
            share(layer, place.hidden or fogged(place.hex)).add("place", place.name)
        for way, layer in self._ways:
            share(layer, way.hidden or fogged(*way.hexes)).add("line", way.name)
        for note in self._notes:
            share("Notes", note.hidden).add("note")
        return tuple(layers.values())

    def result(
        self, format: str, cells: Cells, terrains: Sequence[SourceTerrain], numbering: Numbering, name: str = ""
    ) -> ImportedMap:
        """Terrains of one name are merged, unused ones dropped, and the commonest put first."""
        if max(abs(numbering.first_column), abs(numbering.first_row)) > _MOST_FIRST_NUMBER:
            raise Refusal(f"its hex numbers start beyond {_MOST_FIRST_NUMBER:,}.")
        self._settle_strange_icons()
        counts = np.bincount(cells[cells != HOLE], minlength=len(terrains)).tolist()
        names = [one_line(terrain.name) or "(no terrain)" for terrain in terrains]
        totals: Counter[str] = Counter()
        named: dict[str, SourceTerrain] = {}
        for terrain, clean, count in zip(terrains, names, counts, strict=True):
            if count:
                totals[clean] += count
                named.setdefault(clean, replace(terrain, name=clean))
        order = {clean: index for index, clean in enumerate(sorted(totals, key=lambda each: (-totals[each], each)))}
        # The last entry is where the index HOLE points.
        merged = np.array([*(order.get(clean, HOLE) for clean in names), HOLE], np.int32)[cells]
        merged.flags.writeable = False
        return ImportedMap(
            format=format,
            name=one_line(name),
            grid=self.grid,
            cells=merged,
            terrains=tuple(named[clean] for clean in order),
            numbering=numbering,
            places=tuple(place for place, _ in self._places),
            ways=tuple(way for way, _ in self._ways),
            secret=Region.of_mask(self.secret),
            visibility=self._visibility(cells),
            notes=tuple(self._notes),
            remarks=(*self.remarks, *(f"Left out {what}: {counted(which)}." for what, which in self._left_out.items())),
        )
