"""Rewrites Qt's SVG, which repeats every symbol and every style in full, into a small and portable one."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, tostring
from xml.sax.saxutils import escape, quoteattr

from PySide6.QtGui import QFont, QFontInfo

from airship_gui.exports.frames import Frame
from airship_gui.exports.text import without_controls

_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_STILL = "matrix(1,0,0,1,0,0)"
_FINE_DIGITS = re.compile(r"(?<=\.\d\d)\d+(?![\de])")
_DEFAULTS = {
    *(("vector-effect", "none"), ("font-weight", "400"), ("font-style", "normal"), ("stroke-width", "1")),
    *((name, "1") for name in ("opacity", "fill-opacity", "stroke-opacity")),
}
_XML_NAMES = {
    "{http://www.w3.org/1999/xlink}href": "xlink:href",
    "{http://www.w3.org/XML/1998/namespace}space": "xml:space",
}


class _Mark(NamedTuple):
    """One shape or text, with all that it inherits."""

    clip: str
    transform: str
    style: dict[str, str]
    tag: str
    own: dict[str, str]
    text: str = ""


def _attributes(named: dict[str, str]) -> str:
    return "".join(
        f" {_XML_NAMES.get(name, name)}={quoteattr(value)}"
        for name, value in named.items()
        if (name, value) not in _DEFAULTS
    )


def _families(listed: str) -> str:
    """Qt's name for the system's font means nothing to other programs, and they need a fallback."""
    if listed == QFont().family():
        return f"'{QFontInfo(QFont()).family()}', sans-serif"
    return ", ".join([*(f"'{name}'" for name in listed.split(",")), "serif" if "," in listed else "sans-serif"])


def _marks(group: Element, clip: str = "") -> Iterator[_Mark]:
    clip, transform = group.get("clip-path", clip), group.get("transform", _STILL)
    style = {name: value for name, value in group.items() if name.startswith(("fill", "stroke", "opacity"))}
    if style.get("stroke") == "none":
        style = {name: value for name, value in style.items() if not name.startswith("stroke-")}
    for child in group:
        if child.tag == "g":
            yield from _marks(child, clip)
        elif child.tag == "text":
            looks = {name: value for name, value in child.items() if name not in ("x", "y")}
            looks |= {"font-family": _families(looks["font-family"]), "opacity": style.get("opacity", "1")}
            yield _Mark(clip, transform, looks, "text", {axis: child.attrib[axis] for axis in "xy"}, child.text or "")
        elif child.tag not in ("defs", "title", "desc"):
            yield _Mark(clip, transform, style, child.tag, child.attrib)


def _joined(lines: list[_Mark]) -> _Mark:
    """Qt writes each short stroke as an element of its own."""
    path, end = [], ""
    for line in lines:
        first, *others = line.own["points"].split()
        path.append(f"{'' if first == end else f'M{first}'} {' '.join(others)}")
        end = others[-1] if others else ""
    return lines[0]._replace(tag="path", own={"fill": "none", "d": "".join(path)})


def _element(mark: _Mark, fine: bool) -> str:
    own = _attributes(mark.own)
    own = own if fine or mark.tag == "image" else _FINE_DIGITS.sub("", own)
    return f"<text{own}>{escape(mark.text)}</text>" if mark.tag == "text" else f"<{mark.tag}{own}/>"


def _drawing(marks: list[_Mark]) -> str:
    """Of marks that share a transform. Hundredths of a pixel will do, unless that may enlarge them."""
    fine, parts = not marks[0].transform.startswith("matrix(1,0,0,1,"), []
    for style, alike in groupby(marks, lambda mark: mark.style):
        parts.append(f"<g{_attributes(style)}>")
        for is_line, run in groupby(alike, lambda mark: mark.tag == "polyline"):
            shapes = list(run)
            parts += (_element(mark, fine) for mark in ([_joined(shapes)] if is_line else shapes))
        parts.append("</g>")
    return "".join(parts)


def tidied(raw: str, title: str, frame: Frame) -> bytes:
    root = fromstring(without_controls(raw.replace("\n", " ")))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    drawn = [
        (clip, transform, _drawing(list(marks)))
        for (clip, transform), marks in groupby(_marks(root), lambda mark: mark[:2])
    ]
    counts = Counter(drawing for _, transform, drawing in drawn if transform != _STILL)
    ids = {drawing: f"s{at}" for at, (drawing, count) in enumerate(counts.items()) if count > 1}
    box = f"0 0 {frame.width / frame.ratio:.8g} {frame.height / frame.ratio:.8g}"
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg {_NAMESPACES} version="1.1" width="{frame.width}" height="{frame.height}" viewBox="{box}">',
        f"<title>{escape(title)}</title>",
        "<defs>",
        *(tostring(each, "unicode") for each in root.iterfind("defs/*")),
        *(f'<g id="{id}">{drawing}</g>' for drawing, id in ids.items()),
        "</defs>",
    ]
    for clip, clipped in groupby(drawn, lambda each: each[0]):
        lines.append(f'<g clip-path="{clip}">' if clip else "<g>")
        for _, transform, drawing in clipped:
            if drawing in ids:
                lines.append(f'<use xlink:href="#{ids[drawing]}" transform="{transform}"/>')
            else:
                lines.append(drawing if transform == _STILL else f'<g transform="{transform}">{drawing}</g>')
        lines.append("</g>")
    return "\n".join([*lines, "</svg>", ""]).encode()
