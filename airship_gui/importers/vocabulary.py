"""Guesses our terrain, kind of place or kind of way from another tool's words and colours."""

import colorsys
import re
from collections.abc import Mapping
from typing import TypeVar

from airship_gui.world.hex_map import PlaceKind, WayKind

Kind = TypeVar("Kind", bound=str)

# The first line that matches wins, so what most hinders a landing comes first: wooded hills are forest.
_TERRAINS = {
    "water": "underwater kelp reef shoal",
    "volcano": "volcano volcanic lava",
    "mountains": "mountain moutain mount peak alpine crag",
    "ice": "ice icy glacier snow snowy snowfield frozen arctic",
    "swamp": "swamp marsh wetland fen bog mire mud mangrove",
    "jungle": "jungle tropical",
    "taiga": "taiga fir evergreen pine conifer coniferous boreal",
    "forest": "forest forested rainforest tree wood wooded woodland deciduous grove",
    "badlands": "badland broken dead canyon mesa waste wasteland barren",
    "hills": "hill hilly highland foothill",
    "desert": "desert dune sand sandy cactus beach",
    "tundra": "tundra",
    "farmland": "farmland farm field cultivated crop orchard vineyard",
    "plains": "plain grass grassy grassland savanna savannah steppe prairie meadow pasture grazing shrubland scrub "
    "scrubland brushland bush moor heath clear island",
}
_OPEN_WATER = {"water": "water ocean sea lake marine wave"}
# These count only when nothing else does: "Desert Coastal" is desert.
_HINTS = {
    "water": "coast coastal shallow river boat ship",
    "hills": "cave",
    "badlands": "rock rocky stone",
    "plains": "flat dirt land",
    "blank": "blank empty border default unknown unexplored",
}
_PLACES: dict[PlaceKind, str] = {
    "ruin": "ruin ruined",
    "city": "city capital metropolis",
    "town": "town port starport",
    "village": "village thorp hamlet house hut",
    "castle": "castle keep fort fortress tower citadel stronghold",
    "landmark": "shrine temple church cathedral monastery cave dungeon mine pyramid lighthouse inn camp bridge "
    "oasis monolith tomb volcano",
}
_WAYS: dict[WayKind, str] = {
    "river": "river stream creek brook canal",
    "trail": "trail track footpath trade communication",
    "road": "road highway street",
    "border": "border boundary frontier",
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def words_of(text: str) -> set[str]:
    """The words of "DeepSea_hills2", in lower case, each also as if it were a plural."""
    words = [word.lower() for word in _WORD.findall(text[:500])]
    return {form for word in words for form in (word, word.removesuffix("s"), word.removesuffix("es"))}


def _match(table: Mapping[Kind, str], words: set[str]) -> tuple[str, Kind] | None:
    return next(((key, kind) for kind, keys in table.items() for key in keys.split() if key in words), None)


def guess_terrain(name: str) -> str | None:
    words = words_of(name)
    found = _match(_TERRAINS, words)
    if _match(_OPEN_WATER, words) and not (found and found[1] in ("ice", "swamp", "volcano", "mountains")):
        return "water"
    if found and found[1] == "ice" and words & {"forest", "tree", "wood", "fir", "pine", "taiga"}:
        return "taiga"
    found = found or _match(_HINTS, words)
    return found[1] if found else None


def guess_settled(name: str) -> str | None:
    """Where a hex shows only a settlement, it is taken to stand on open ground."""
    found = place_word(name)
    return "plains" if found and found[1] not in ("ruin", "landmark") and not found[0].endswith("port") else None


def guess_from_color(red: int, green: int, blue: int, *, white_capped: bool = False) -> str:
    """Our terrain for a tile's average colour, each part from 0 to 255. Land with a white cap is a peak."""
    turn, saturation, value = colorsys.rgb_to_hsv(red / 255, green / 255, blue / 255)
    hue = turn * 360
    if value < 0.12:
        return "blank"
    if saturation < 0.14:
        return "ice" if value > 0.82 else "mountains"
    if 170 <= hue < 265:
        return "water"
    if white_capped:
        return "mountains"
    if 68 <= hue < 170:
        return "plains" if value >= 0.6 else "forest" if saturation > 0.3 else "swamp"
    if 22 <= hue < 68:
        return "desert" if value > 0.75 else "plains" if hue > 55 else "hills"
    return "swamp" if 265 <= hue < 330 else "badlands"


def place_word(symbol: str) -> tuple[str, PlaceKind] | None:
    """The word in an icon's name that makes it a place, and the kind of place."""
    return _match(_PLACES, words_of(symbol))


def way_kind(*texts: str) -> WayKind | None:
    """By the first text that names one."""
    return next((found[1] for text in texts if (found := _match(_WAYS, words_of(text)))), None)
