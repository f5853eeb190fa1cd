"""The parts of Tiled's JSON format that matter here, and its XML format put into the same shape."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal
from xml.etree.ElementTree import Element

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from airship_gui.importers.source_files import Integer, Number

Gid = Annotated[int, Field(ge=0, lt=2**32)]
_Size = Annotated[int, Field(ge=0, le=100_000)]
_MOST_NESTING = 8
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


class Property(BaseModel):
    name: str = ""
    value: Any = None


def _as_text(pairs: Iterable[tuple[str, Any]], within: str = "") -> Iterator[tuple[str, str]]:
    """The members of a property that is itself a class are named after it."""
    for name, value in pairs:
        if isinstance(value, dict) and within.count(".") < _MOST_NESTING:
            yield from _as_text(value.items(), f"{within}{name}.")
        elif isinstance(value, str | int | float):
            yield within + name.strip(), str(value)


class Described(BaseModel):
    name: str = ""
    type: str = Field(default="", validation_alias=AliasChoices("type", "class"))
    # Before Tiled 1.2, properties were an object.
    properties: list[Property] | dict[str, Any] = []

    @property
    def custom(self) -> dict[str, str]:
        """Custom properties as text, by their names."""
        given = self.properties
        return dict(_as_text(given.items() if isinstance(given, dict) else ((each.name, each.value) for each in given)))

    def named(self, key: str) -> str:
        """A custom property, whatever the case of its name."""
        return next((value for name, value in self.custom.items() if name.lower() == key), "")


class Tile(Described):
    id: Gid = 0
    image: str = ""
    terrain: str | list[Integer] = ""


class WangTile(BaseModel):
    tileid: Gid
    wangid: str | list[Integer]


class WangSet(BaseModel):
    colors: list[Described] = []
    wangtiles: list[WangTile] = []


class Tileset(Described):
    # In JSON, "type" is the kind of file.
    type: str = Field(default="", validation_alias="class")
    firstgid: Gid = 1
    source: str = ""
    image: str = ""
    tilewidth: _Size = 0
    tileheight: _Size = 0
    columns: _Size = 0
    imagewidth: _Size = 0
    margin: _Size = 0
    spacing: _Size = 0
    objectalignment: str = "unspecified"
    # Before Tiled 1.2, tiles were keyed by their ids.
    tiles: list[Tile] | dict[Gid, Tile] = []
    terrains: list[Described] = []
    wangsets: list[WangSet] = []


class Vertex(BaseModel):
    x: Number
    y: Number


class Text(BaseModel):
    text: str = ""
    color: str = ""


class MapObject(Described):
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    gid: Gid = 0
    visible: bool = True
    opacity: Number = 1
    template: str = ""
    polyline: list[Vertex] = []
    polygon: list[Vertex] = []
    text: Text = Text()


class Template(BaseModel):
    object: MapObject = Field(validation_alias=AliasChoices("object", AliasPath("objects", 0)))
    tileset: Tileset | None = Field(default=None, validation_alias=AliasChoices("tileset", AliasPath("tilesets", 0)))


class CustomType(BaseModel):
    name: str = ""
    members: list[Property] = []


class Project(BaseModel):
    propertyTypes: list[CustomType] = []


class Chunk(BaseModel):
    x: Integer = 0
    y: Integer = 0
    width: Integer = 0
    height: Integer = 0
    # Checked as an array, which is much faster than number by number.
    data: Any = None


class Layer(Described, Chunk):
    kind: str = Field(default="", validation_alias="type")
    type: str = Field(default="", validation_alias="class")
    visible: bool = True
    opacity: Number = 1
    tintcolor: str = ""
    offsetx: Number = 0
    offsety: Number = 0
    encoding: str = ""
    compression: str = ""
    chunks: list[Chunk] = []
    objects: list[MapObject] = []
    layers: list["Layer"] = []


class TiledMap(BaseModel):
    width: Integer = 0
    height: Integer = 0
    tilewidth: Annotated[_Size, Field(ge=2)]
    tileheight: Annotated[_Size, Field(ge=2)]
    hexsidelength: _Size = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    infinite: bool = False
    tilesets: list[Tileset] = []
    layers: list[Layer]


def _data(element: Element, encoding: str) -> object:
    return (element.text or "") if encoding else ",".join(tile.get("gid", "0") for tile in element.iterfind("tile"))


def _value(custom: Element) -> object:
    if members := custom.findall("properties/property"):
        return {member.get("name", ""): _value(member) for member in members}
    return custom.get("value", custom.text)


def from_xml(element: Element) -> dict[str, Any]:
    """Any element of a map, tileset or template. Numbers stay text, which the models convert."""
    shaped: dict[str, Any] = {}
    lists: dict[str, list[object]] = {"layers": []}
    for child in element:
        tag = child.tag
        if tag in _LAYER_TYPES and element.tag in ("map", "group"):
            lists["layers"].append(from_xml(child) | {"type": _LAYER_TYPES[tag]})
        elif tag in ("tileset", "tile", "object", "wangtile", "wangcolor"):
            lists.setdefault("colors" if tag == "wangcolor" else f"{tag}s", []).append(from_xml(child))
        elif tag in ("wangsets", "terraintypes"):
            lists["terrains" if tag == "terraintypes" else tag] = [from_xml(each) for each in child]
        elif tag == "properties":
            lists[tag] = [{"name": each.get("name", ""), "value": _value(each)} for each in child]
        elif tag == "image":
            shaped |= {"image": child.get("source", ""), "imagewidth": child.get("width", 0)}
        elif tag in ("polyline", "polygon"):
            lists[tag] = [dict(zip("xy", pair.split(","), strict=False)) for pair in child.get("points", "").split()]
        elif tag == "text":
            shaped[tag] = child.attrib | {"text": child.text or ""}
        elif tag == "data":
            encoding = child.get("encoding", "")
            shaped |= child.attrib | {"data": _data(child, encoding)}
            lists["chunks"] = [chunk.attrib | {"data": _data(chunk, encoding)} for chunk in child.iterfind("chunk")]
    return element.attrib | shaped | lists
