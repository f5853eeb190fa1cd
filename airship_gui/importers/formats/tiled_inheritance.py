"""What a Tiled layer, tile or object inherits from its groups, template, tile and class, and whether it is secret."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from airship_gui.hexes.grid import Point
from airship_gui.importers.findings import Findings, counted, one_line
from airship_gui.importers.formats.tiled_document import Described, Layer, MapObject, Project, Template, Tileset
from airship_gui.importers.formats.tiled_files import LinkedFiles, beside
from airship_gui.importers.formats.tiled_tilesets import Tilesets
from airship_gui.importers.secrecy import is_invisible, properties_hide, says_secret
from airship_gui.importers.vocabulary import place_word


class PlacedLayer(NamedTuple):
    """A layer with what it inherits from its groups. `title` has their names before its own."""

    layer: Layer
    title: str = ""
    offset: Point = (0, 0)
    opacity: float = 1
    hidden: bool = False


class WholeObject(NamedTuple):
    """An object with what it inherits, and the tilesets in which its tile is numbered."""

    thing: MapObject
    tilesets: Tilesets
    hidden: bool


def _alpha(color: str) -> float:
    """Of #AARRGGBB."""
    match = re.fullmatch(r"#?([0-9a-fA-F]{2})[0-9a-fA-F]{6}", color.strip())
    return int(match[1], 16) / 255 if match else 1


class Classes:
    """The default properties of classes, which are kept in the nearest project at or above the map's folder."""

    def __init__(self, folder: Path, files: LinkedFiles) -> None:
        self._folder, self._files = folder.absolute(), files
        self.unreadable_project = ""

    @cached_property
    def _defaults(self) -> dict[str, dict[str, str]]:
        found = (sorted(folder.glob("*.tiled-project")) for folder in (self._folder, *self._folder.parents))
        defaults: dict[str, dict[str, str]] = {}
        for path in next(filter(None, found), list[Path]()):
            if project := self._files.read(path, Project):
                defaults |= {each.name: Described(properties=each.members).custom for each in project.propertyTypes}
            else:
                self.unreadable_project = path.name
        return defaults

    def marks_secret(self, *lineage: Described) -> bool:
        """By the class and properties of the last, which overrides those before it."""
        name = next((each.type for each in reversed(lineage) if each.type), "")
        properties = dict(self._defaults.get(name, {})) if name else {}
        for each in lineage:
            properties |= each.custom
        return says_secret(name) or properties_hide(properties)

    def tile_is_secret(self, tileset: Tileset, *lineage: Described) -> bool:
        return self.marks_secret(tileset) or self.marks_secret(*lineage)


def placed_layers(layers: list[Layer], classes: Classes, group: PlacedLayer | None = None) -> Iterator[PlacedLayer]:
    """Every layer, from the bottom up. Nothing inside a secret group can make itself public."""
    group = group or PlacedLayer(Layer())
    for layer in layers:
        opacity = group.opacity * layer.opacity * _alpha(layer.tintcolor)
        unseen = group.hidden or not layer.visible or is_invisible(opacity)
        placed = PlacedLayer(
            layer,
            " / ".join(filter(None, (group.title, one_line(layer.name)))),
            (group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety),
            opacity,
            unseen or says_secret(layer.name) or classes.marks_secret(layer),
        )
        yield placed
        yield from placed_layers(layer.layers, classes, placed)


class Objects:
    """Completes a map's objects. One that inherits from a file that cannot be read may be secret, so it is hidden."""

    def __init__(self, folder: Path, files: LinkedFiles, tilesets: Tilesets, classes: Classes, found: Findings) -> None:
        self._folder, self._files, self._tilesets, self._classes, self._found = folder, files, tilesets, classes, found
        self._templates: dict[str, tuple[MapObject, Tilesets] | None] = {}
        self._unread: Counter[str] = Counter()

    def _template(self, reference: str) -> tuple[MapObject, Tilesets] | None:
        if reference not in self._templates:
            self._templates[reference] = None
            path = beside(self._folder, reference)
            # Tiled has no templates of templates, so what such a one inherits is unknown.
            if path and (template := self._files.read(path, Template)) and not template.object.template:
                tilesets = Tilesets(
                    [template.tileset] if template.tileset else [], path.parent, self._files, self._found
                )
                self._templates[reference] = template.object, tilesets
        return self._templates[reference]

    def whole(self, own: MapObject, placed: PlacedLayer) -> WholeObject:
        thing, tilesets, unread = own, self._tilesets, ""
        lineage: list[Described] = [own]
        if own.template and (template := self._template(own.template)):
            base, tilesets = template[0], self._tilesets if own.gid else template[1]
            overrides = {field: getattr(own, field) for field in own.model_fields_set}
            thing = base.model_copy(update=overrides | {"type": own.type or base.type, "gid": own.gid or base.gid})
            lineage.insert(0, base)
        elif own.template:
            unread = own.template
        if thing.gid:
            tileset, tile = tilesets.tile(thing.gid)
            secret = self._classes.tile_is_secret(tileset, tile, *lineage)
            unread = unread or tileset.source
            kind = thing.type or tile.type
            # Scenery's tiles have names too, but those are no place's.
            name = thing.name or (tile.named("name") if place_word(kind) else "")
            thing = thing.model_copy(update={"type": kind, "name": name})
        else:
            secret = self._classes.marks_secret(*lineage)
        if thing.type:
            unread = unread or self._classes.unreadable_project
        if unread:
            self._unread[one_line(unread)] += 1
        unseen = not thing.visible or is_invisible(placed.opacity * thing.opacity * _alpha(thing.text.color))
        return WholeObject(thing, tilesets, placed.hidden or unseen or secret or bool(unread))

    def list_unread_files(self) -> None:
        if self._unread:
            self._found.remarks.append(
                "Objects may be secret, and so are hidden, if their template, tileset or project "
                f"cannot be found or read: {counted(self._unread)}."
            )
