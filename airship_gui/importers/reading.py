"""The way in: picks a reader by what a file holds, whatever it is called."""

import re
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from airship_gui.errors import Refusal
from airship_gui.importers.findings import one_line, writable
from airship_gui.importers.formats.text_mapper import read_text_mapper
from airship_gui.importers.formats.worldographer import read_worldographer
from airship_gui.importers.imported import ImportedMap
from airship_gui.importers.source_files import UNRELATED, parse_json, parse_xml, read_text
from airship_gui.rules.rulebook import USUAL_HEX_MILES
from airship_gui.values import Exact

_TILED_PARTS = {part: f"it is a Tiled {part}. Import the map that uses it." for part in ("tileset", "template")}
# A note or a Text Mapper file may open with a bracket too.
_XML = re.compile(r"(?s)(?:<!--.*?-->\s*+)*+<(\?xml|!DOCTYPE|map\b|tileset\b|template\b)")
_JSON = re.compile(r'[\[\s]*+\{\s*["}]|\[\[\[')
_MAP_WITHIN = re.compile(
    r'"(?:tilewidth|mapName|pack|gridCells)"\s*:|"FeatureCollection"|<map\s[^<>]{0,2000}?[oO]rientation='
)
_FENCE = re.compile(r"^[> \t]*+(?:```|~~~)", re.MULTILINE)
_COMMENT = re.compile(r"^[{\[ \t]*+(?://|/\*|#|<!--)", re.MULTILINE)
_AZGAAR_SAVE = re.compile(r"[\d.]+\|File can be loaded in azgaar")


def read_map(
    path: Path, *, miles_across: float | None = None, layer: int | None = None, hex_miles: Exact = USUAL_HEX_MILES
) -> ImportedMap:
    """`miles_across` sets an Azgaar map's width; `layer` indexes a Tiled map's `layers`, and is taken as the ground."""
    try:
        found = _read(path, miles_across, layer, hex_miles)
    except Refusal as refusal:
        raise Refusal(f"“{one_line(path.name)}” cannot be imported: {writable(str(refusal))}") from refusal
    if miles_across is not None and found.miles_across is None:
        found = replace(found, remarks=(*found.remarks, "The scale was not used: this map has hexes of its own."))
    return replace(found, name=found.name or one_line(path.stem), hex_miles=hex_miles)


def _read(path: Path, miles_across: float | None, layer: int | None, hex_miles: Exact) -> ImportedMap:
    text = read_text(path)
    if not text:
        raise Refusal("it is empty.")
    if _AZGAAR_SAVE.match(text):
        raise Refusal("it is Azgaar's own save file. In the generator, export the full JSON and import that.")
    try:
        if _XML.match(text):
            return _read_xml(text, path.parent, layer)
        if _JSON.match(text):
            return _read_json(text, path.parent, miles_across, layer, hex_miles)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        where = one_line(" › ".join(map(str, problem["loc"])))
        raise Refusal(f"its “{where}” is wrong ({problem['msg'].lower()}).") from error
    if found := read_text_mapper(text):
        return found
    raise Refusal(_why_unread(text))


def _why_unread(text: str) -> str:
    if not (within := _MAP_WITHIN.search(text)):
        return UNRELATED
    if _FENCE.search(text, 0, within.start()):
        return "the map is inside a Markdown code fence. Save only what is between the fence's lines, and import that."
    if comment := _COMMENT.search(text, 0, within.start()):
        line = text.count("\n", 0, comment.start()) + 1
        return f"line {line:,} is a comment, which the map's format does not allow. Delete it and import again."
    return "other text comes before the map. Delete it and import again."


# The Tiled and Azgaar readers build their schemas when imported, so they are imported only when needed.
def _read_xml(text: str, folder: Path, layer: int | None) -> ImportedMap:
    root = parse_xml(text)
    if root.tag == "map" and "hexOrientation" in root.attrib:
        return read_worldographer(root)
    if root.tag == "map" and "orientation" in root.attrib:
        from airship_gui.importers.formats.tiled import read_tiled
        from airship_gui.importers.formats.tiled_document import from_xml

        return read_tiled(from_xml(root), folder, layer)
    raise Refusal(_TILED_PARTS.get(root.tag, UNRELATED))


def _read_json(text: str, folder: Path, miles_across: float | None, layer: int | None, hex_miles: Exact) -> ImportedMap:
    document = parse_json(text)
    if not isinstance(document, dict):
        raise Refusal(UNRELATED)
    if "orientation" in document and "layers" in document:
        from airship_gui.importers.formats.tiled import read_tiled

        return read_tiled(document, folder, layer)
    if document.get("type") == "FeatureCollection":
        from airship_gui.importers.formats.azgaar_geojson import read_azgaar_geojson

        return read_azgaar_geojson(document, miles_across, hex_miles)
    if "info" in document and document.keys() & {"pack", "cells", "gridCells", "settings"}:
        from airship_gui.importers.formats.azgaar_json import read_azgaar_json

        return read_azgaar_json(document, miles_across, hex_miles)
    raise Refusal(_TILED_PARTS.get("tileset" if "tilecount" in document else str(document.get("type")), UNRELATED))
