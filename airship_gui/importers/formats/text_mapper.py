"""Reads Text Mapper maps, on their own or in an Obsidian note."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Hex, Layout
from airship_gui.importers.findings import Findings, check_terrain_count, one_line
from airship_gui.importers.imported import HOLE, ImportedMap, SourceTerrain
from airship_gui.importers.secrecy import is_invisible, says_secret
from airship_gui.importers.vocabulary import guess_settled, guess_terrain, place_word, way_kind
from airship_gui.world.hex_map import Numbering

_MOST_LINES, _MOST_UNREAD = 1_000_000, 20_000
_LONGEST_LINE = 50_000
_AT = r"(?:(-?\d{2,9})\.(-?\d{2,9})(?:\.(\d{2,9}))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_HEX_LINE = re.compile(rf"{_AT}(?:\s+(?P<rest>.*))?")
_PATH_LINE = re.compile(rf"(?P<points>{_AT}(?:-{_AT})+)\s+(?P<type>[^\s\"“]+)(?P<rest>.*)")
_WAYPOINT = re.compile(rf"(?:^|-){_AT}")
_WORLD_LINE = re.compile(r"(.{0,60}?)\s*(\d\d)(\d\d)\s+([A-EX])[0-9A-Z]{6}-[0-9A-Z]\b")
_STYLE_LINE = re.compile(r"#|<|(?:text|glow|label|license|url)\s|\S+\s+(?:attributes|path|xml|lib)\s")
_ATTRIBUTES = re.compile(r"(?:(label)|(\S+)\s+(?:path\s+)?attributes)\s(.*)")
_SWITCHED_OFF = re.compile(r"""(?<![\w-])(?:display|visibility)\s*[=:]\s*["']?(?:none|hidden|collapse)\b""")
_OPACITY = re.compile(r"""(?<![\w-])opacity\s*[=:]\s*["']?(\d*\.?\d+)""")
_QUOTED = re.compile(
    r"(?:(?<![\w-])([\w-]++)=)?[\"“„]([^\"“”]*+)[\"”“](?:\s*\d+\b)?((?:\s*(?:rotate|translate|scale|skew[XY]|matrix)\([^()]*\))*)"
)
_FENCE = re.compile(r"[>\s]*+(?:`{3,}+|~{3,}+)\s*+(\S*)")
_LAYOUTS: dict[tuple[bool, bool], Layout] = {
    (False, False): "even-q",
    (False, True): "odd-q",
    (True, False): "even-r",
    (True, True): "odd-r",
}
# What a background colour stands for in a hex with no terrain icon.
_COLORS = {
    **dict.fromkeys(("light-green", "green", "light-soil", "soil", "dark-soil"), "plains"),
    **dict.fromkeys(("blue-green", "grey", "dark-grey", "gray", "dark-gray"), "swamp"),
    "dark-green": "forest",
    "dust": "desert",
    "light-grey": "tundra",
    "light-gray": "tundra",
}


@dataclass
class _Statements:
    """`hexes` holds the words of each line for a hex, one line of text for each.

    A label comes with the words of its line, and a path with its type, other words and label. `unseen` holds the
    words that are styled to be invisible.
    """

    hexes: dict[Hex, str] = field(default_factory=dict)
    labels: list[tuple[Hex, str, str]] = field(default_factory=list)
    paths: list[tuple[list[Hex], str, str, str]] = field(default_factory=list)
    includes: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    unseen: set[str] = field(default_factory=set)
    left_out: Counter[tuple[str, str]] = field(default_factory=Counter)
    unread: int = 0

    def add(self, line: str) -> None:
        if match := _HEX_LINE.fullmatch(line):
            self._hex(*_position(match), match["rest"] or "")
        elif match := _PATH_LINE.match(line):
            points = [_position(point) for point in _WAYPOINT.finditer(match["points"])]
            if any(level for _, level in points):
                self.left_out["lines on other levels", match["type"]] += 1
            else:
                others, label, _ = _parts(match["rest"])
                self.paths.append(([hex for hex, _ in points], match["type"], others, label))
        elif (words := line.split(maxsplit=2))[0] == "include":
            self.includes += words[1:2]
        elif words[0] == "option" and words[1:]:
            self.options[words[1]] = "".join(words[2:])
        elif words[0] == "other":
            self.left_out["free drawings and text", re.sub(r"<[^<>]*>", "", line[5:]).strip()[:40]] += 1
        elif (match := _ATTRIBUTES.match(line)) and _is_unseen(match[3]):
            self.unseen.add(match[1] or match[2])
        elif _STYLE_LINE.match(line):
            pass
        elif match := _WORLD_LINE.match(line):
            self._hex((int(match[2]), int(match[3])), 0, f'starport-{match[4]} "{match[1]}"')
        else:
            self.unread += 1
            self.left_out["lines that are not understood", line[:40] if self.unread < 100 else "…"] += 1

    def _hex(self, hex: Hex, level: int, rest: str) -> None:
        if level:
            self.left_out["hexes on other levels", f"level {level}"] += 1
            return
        words, label, extras = _parts(rest)
        self.hexes[hex] = f"{self.hexes[hex][-500:]}\n{words}" if hex in self.hexes else words
        if label:
            self.labels.append((hex, words, label))
        for extra in extras:
            self.left_out["extra text in hexes", extra] += 1

    def hides(self, words: str) -> bool:
        return says_secret(words) or not self.unseen.isdisjoint(words.split())

    def public(self, lines: str) -> str:
        """A hex's lines without the secret ones, and without invisible words."""
        kept = (line.split() for line in lines.split("\n") if not says_secret(line))
        return "\n".join(" ".join(word for word in line if word not in self.unseen) for line in kept).strip()


def _is_unseen(attributes: str) -> bool:
    opacity = _OPACITY.search(attributes)
    return bool(_SWITCHED_OFF.search(attributes) or (opacity and is_invisible(float(opacity[1]))))


def _position(match: re.Match[str]) -> tuple[Hex, int]:
    x, y, level = match.group(1, 2, 3) if match[1] else match.group(4, 5, 6)
    return (int(x), int(y)), int(level or 0)


def _shown(label: str) -> str:
    """Obsidian writes a link before the label."""
    return label.rpartition("|")[2].strip()


@lru_cache(maxsize=4096)
def _parts(rest: str) -> tuple[str, str, tuple[str, ...]]:
    """A hex line's words, its label and its other texts."""
    label, extras = "", []
    for key, text, transform in _QUOTED.findall(rest):
        if not label and key in ("", "name") and not transform:
            label = _shown(text)
        else:
            extras.append(text)
    return " ".join(_QUOTED.sub(" ", rest).split()), label, tuple(extras)


def _guess(lines: str) -> str | None:
    """A later line draws over an earlier one, and an icon says more than the colour behind it."""
    for line in reversed(lines.split("\n")):
        colors = [_COLORS[word] for word in line.lower().split() if word in _COLORS]
        if guess := guess_terrain(line) or next(reversed(colors), None):
            return guess
    return guess_settled(lines) if lines.strip() else "blank"


def _blocks(lines: list[str]) -> list[list[str]]:
    """An Obsidian note's maps. A block may sit in a quote or a callout."""
    blocks: list[list[str]] = []
    inside = False
    for line in lines:
        if fence := _FENCE.match(line):
            if inside := fence[1].lower() == "text-mapper":
                blocks.append([])
        elif inside:
            blocks[-1].append(line.lstrip("> \t"))
    return blocks


def _numbering(first: Hex, pattern: str) -> Numbering:
    if match := re.search(r"\{([XY])\}(.{0,3})\{[XY]\}", pattern):
        return Numbering(*first, match[2] if match[2].isprintable() else "", match[1] == "Y")
    return Numbering(*first)


def read_text_mapper(text: str) -> ImportedMap | None:
    """None if the text is no such map."""
    if text.count("\n") > _MOST_LINES or text.count("\r") > _MOST_LINES:
        raise Refusal(f"it has over {_MOST_LINES:,} lines, which is the limit for a Text Mapper map.")
    lines = text.replace("\r", "\n").split("\n")
    blocks = _blocks(lines) if "```" in text or "~~~" in text else []
    said = _Statements()
    for line in blocks[0] if blocks else lines:
        if line := line[:_LONGEST_LINE].strip():
            said.add(line)
            if said.unread > _MOST_UNREAD + len(said.hexes):
                return None
    if any("gridmapper" in name.lower() for name in said.includes):
        raise Refusal("it includes Gridmapper's icons, so it is a square-grid dungeon, and only hex maps can be flown.")
    if not said.hexes:
        if said.includes and not said.unread:
            include = one_line(said.includes[0])
            raise Refusal(f"it has no hexes. If they are in “{include}”, which is never fetched, import that file.")
        return None
    indices = {words: index for index, words in enumerate(dict.fromkeys(said.hexes.values()))}
    check_terrain_count(len(indices))
    # A secret drawn over public ground must not change it.
    terrains = [SourceTerrain(words, _guess(said.public(words) or words)) for words in indices]
    # Any text may have a line that starts with four digits, so a map must show some other sign of being one.
    known = sum(bool(terrain.name and (terrain.guess or place_word(terrain.name))) for terrain in terrains)
    styled = blocks or said.includes or said.paths or " attributes " in text
    if not styled and (not (known or said.labels) or (said.unread > len(said.hexes) and 2 * known <= len(terrains))):
        return None
    said.left_out["the note's other maps", "text-mapper block"] = len(blocks[1:])
    pattern = said.options.get("coordinates-format", "{X}{Y}" if blocks else "{X}.{Y}")
    return _built(said, indices, terrains, pattern)


def _built(said: _Statements, indices: dict[str, int], terrains: list[SourceTerrain], pattern: str) -> ImportedMap:
    positions = np.array(list(said.hexes))
    (left, top), (columns, rows) = positions.min(axis=0).tolist(), (np.ptp(positions, axis=0) + 1).tolist()
    layout = _LAYOUTS["horizontal" in said.options, "swap-even-odd" in said.options]
    found = Findings(layout, columns, rows, (left, top))
    cells = np.full((rows, columns), HOLE, np.int32)
    cells[positions[:, 1] - top, positions[:, 0] - left] = [indices[words] for words in said.hexes.values()]
    secret = [index for words, index in indices.items() if words.strip() and not said.public(words)]
    found.secret |= np.isin(cells, secret)
    for hex, words, label in said.labels:
        hidden = said.hides(words) or "label" in said.unseen
        found.symbol(said.hexes[hex] if hidden else said.public(said.hexes[hex]), label, hex, hidden)
    labelled = {hex for hex, _, _ in said.labels}
    # A volcano is already the hex's terrain.
    settled = {words for words in indices if (place := place_word(words)) and place[0] != "volcano"}
    for hex, words in said.hexes.items():
        if words in settled and hex not in labelled:
            hidden = not place_word(public := said.public(words))
            found.symbol(words if hidden else public, "", hex, hidden)
    for waypoints, word, others, label in said.paths:
        if kind := way_kind(word):
            hidden = said.hides(f"{word} {others}")
            found.way(kind, waypoints, "" if "label" in said.unseen and not hidden else label, hidden)
        else:
            found.leave_out("lines that are not a river, road, trail or border", word)
    for name in said.includes:
        found.leave_out("included files, which are never opened", name)
    for (what, which), count in said.left_out.items():
        found.leave_out(what, which, count)
    return found.result("Text Mapper", cells, terrains, _numbering((left, top), pattern))
