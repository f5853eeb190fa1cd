"""Finds a name and a picture for each tile of a Tiled map."""

from bisect import bisect_right
from functools import cached_property
from pathlib import Path, PureWindowsPath

from airship_gui.errors import Refusal
from airship_gui.importers.findings import Findings
from airship_gui.importers.formats.tiled_document import Described, Tile, Tileset
from airship_gui.importers.formats.tiled_files import LinkedFiles, beside
from airship_gui.importers.imported import SourceTerrain, TileImage
from airship_gui.importers.vocabulary import guess_terrain

# The top four bits flip and turn a tile.
GID_BITS = 0x0FFFFFFF
_NAMING_PROPERTIES = ("type", "terrain", "biome", "name")
_MOST_FILES = 500


def _commonest(indices: str | list[int], names: list[Described], first: int) -> str:
    """The terrain that most of a tile's corners and edges are marked with."""
    marks = [mark.strip() for mark in indices.split(",")] if isinstance(indices, str) else list(map(str, indices))
    known = [mark for mark in marks[:8] if mark.isdecimal() and len(mark) < 9 and 0 <= int(mark) - first < len(names)]
    return names[int(max(known, key=known.count)) - first].name if known else ""


class _Tiles:
    def __init__(self, tileset: Tileset, folder: Path) -> None:
        self.tileset, self.folder = tileset, folder
        self.missing_images: set[str] = set()

    @cached_property
    def _by_id(self) -> dict[int, Tile]:
        tiles = self.tileset.tiles
        return tiles if isinstance(tiles, dict) else {tile.id: tile for tile in tiles}

    @cached_property
    def _painted(self) -> dict[int, str]:
        sets = self.tileset.wangsets
        return {tile.tileid: _commonest(tile.wangid, each.colors, 1) for each in sets for tile in each.wangtiles}

    def tile(self, id: int) -> Tile:
        return self._by_id.get(id) or Tile()

    def terrain(self, id: int) -> SourceTerrain:
        tile = self.tile(id)
        names = [tile.type, *map(tile.named, _NAMING_PROPERTIES), PureWindowsPath(tile.image).stem]
        # A terrain brush's name is shared by the tiles at its edges, so it guides the guess but merges nothing.
        hints = [*names, self._painted.get(id, ""), _commonest(tile.terrain, self.tileset.terrains, 0)]
        name = next(filter(str.strip, names), f"{self.tileset.name}#{id}")
        guess = next(filter(None, map(guess_terrain, filter(None, hints))), None)
        return SourceTerrain(name, guess, image=self._image(id, tile))

    def _image(self, id: int, tile: Tile) -> TileImage | None:
        sheet = self.tileset
        if not (path := beside(self.folder, tile.image or sheet.image)):
            self.missing_images |= {tile.image or sheet.image} - {""}
            return None
        if tile.image:
            return TileImage(path)
        across, down = sheet.tilewidth + sheet.spacing, sheet.tileheight + sheet.spacing
        columns = sheet.columns or (sheet.imagewidth - sheet.margin + sheet.spacing) // max(across, 1)
        row, column = divmod(id, max(columns, 1))
        left, top = sheet.margin + column * across, sheet.margin + row * down
        return TileImage(path, (left, top, sheet.tilewidth, sheet.tileheight))


class Tilesets:
    """A tileset file that is missing or broken is listed, and its tiles go by number."""

    def __init__(self, tilesets: list[Tileset], folder: Path, files: LinkedFiles, found: Findings) -> None:
        if sum(bool(tileset.source) for tileset in tilesets) > _MOST_FILES:
            raise Refusal(f"it uses more than {_MOST_FILES} tileset files.")
        self._files, self._found = files, found
        ordered = sorted([Tileset(firstgid=0, name="tile"), *tilesets], key=lambda tileset: tileset.firstgid)
        self._firsts = [tileset.firstgid for tileset in ordered]
        self._tiles = [self._load(each.source, folder) if each.source else _Tiles(each, folder) for each in ordered]

    def _load(self, source: str, folder: Path) -> _Tiles:
        problem = "that are missing or not given by a relative path"
        if path := beside(folder, source):
            if tileset := self._files.read(path, Tileset):
                return _Tiles(tileset, path.parent)
            problem = "that cannot be read"
        self._found.leave_out(f"tilesets {problem}", source)
        return _Tiles(Tileset(name=PureWindowsPath(source).stem, source=source), folder)

    def _at(self, gid: int) -> int:
        return bisect_right(self._firsts, gid & GID_BITS) - 1

    def terrain(self, gid: int) -> SourceTerrain:
        at = self._at(gid)
        return self._tiles[at].terrain((gid & GID_BITS) - self._firsts[at])

    def tile(self, gid: int) -> tuple[Tileset, Tile]:
        """The tileset keeps its `source` only if that file could not be read."""
        at = self._at(gid)
        return self._tiles[at].tileset, self._tiles[at].tile((gid & GID_BITS) - self._firsts[at])

    def list_missing_images(self) -> None:
        """Of the tiles asked for so far."""
        for image in sorted({image for tiles in self._tiles for image in tiles.missing_images}):
            self._found.leave_out("tile pictures that are missing or not given by a relative path", image)

    def alignment(self, gid: int) -> str:
        """The point of a tile object that its position gives."""
        given = self._tiles[self._at(gid)].tileset.objectalignment
        return "bottomleft" if given == "unspecified" else given
