"""Rewrites Qt's SVG, which repeats every symbol and every style in full, into a small and portable one."""

import base64
import html
import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple, cast
from xml.etree.ElementTree import Element, XMLPullParser, tostring

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QFont, QFontInfo, QImage, QImageWriter

from airship_gui.exports.frames import Frame

_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_STILL = "matrix(1,0,0,1,0,0)"
_PIECE, _MOST_PNG_LETTERS, _JPEG_QUALITY = 2**20, 2**20, 88
# Characters that a name may hold, but XML may not.
_NOT_XML = re.compile(rb"[\0-\t\v-\x1f]|\xef\xbf[\xbe\xbf]")
_FINE_DIGITS = re.compile(r"(?<=\.\d\d)\d+(?![\de])")
_DEFAULTS = {
    *(("vector-effect", "none"), ("font-weight", "400"), ("font-style", "normal"), ("stroke-width", "1")),
    *((name, "1") for name in ("opacity", "fill-opacity", "stroke-opacity")),
}
_ADDRESS = "{http://www.w3.org/1999/xlink}href"
_XML_NAMES = {
    _ADDRESS: "xlink:href",
    "{http://www.w3.org/XML/1998/namespace}space": "xml:space",
}


class _Shape(NamedTuple):
    """One shape or text, with all that it inherits."""

    clip: str
    transform: str
    style: dict[str, str]
    tag: str
    own: dict[str, str]
    text: str = ""


def _attributes(named: dict[str, str]) -> str:
    return "".join(
        f' {_XML_NAMES.get(name, name)}="{html.escape(value)}"'
        for name, value in named.items()
        if (name, value) not in _DEFAULTS
    )


@cache
def _families(listed: str) -> str:
    """A font list with a fallback. Qt's name for the system's font means nothing to other programs."""
    if listed == QFont().family():
        return f"'{QFontInfo(QFont()).family()}', sans-serif"
    return ", ".join([*(f"'{name}'" for name in listed.split(",")), "serif" if "," in listed else "sans-serif"])


def _parsed(raw: bytes) -> Iterator[tuple[str, Element]]:
    """The XML's elements, a piece at a time, since the whole tree of a large map would take gigabytes."""
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    text = _NOT_XML.sub(b"", raw)
    for at in range(0, len(text), _PIECE):
        parser.feed(text[at : at + _PIECE])
        yield from cast("Iterator[tuple[str, Element]]", parser.read_events())


def _style(group: Element) -> dict[str, str]:
    kept = ("fill", "opacity") if group.get("stroke") == "none" else ("fill", "opacity", "stroke")
    return {name: value for name, value in group.items() if name.startswith(kept)}


def _shapes(raw: bytes, definitions: list[Element]) -> Iterator[_Shape]:
    """Each shape, with the style that Qt puts on the group around it and the clip on the group around that."""
    around: list[Element] = []
    for event, element in _parsed(raw):
        if event == "start":
            element.tag = element.tag.rpartition("}")[2]
            around.append(element)
            continue
        tag = around.pop().tag
        if tag == "defs":
            definitions += element
        elif tag == "g":
            around[-1].remove(element)
        elif around and (group := around[-1]).tag == "g":
            place, style = (around[-2].get("clip-path", ""), group.get("transform", _STILL)), _style(group)
            if tag == "text":
                spot = {axis: element.attrib.pop(axis) for axis in "xy"}
                looks = {"font-family": _families(element.attrib["font-family"]), "opacity": style.get("opacity", "1")}
                yield _Shape(*place, element.attrib | looks, tag, spot, element.text or "")
            else:
                yield _Shape(*place, style, tag, element.attrib)


def _joined(lines: list[_Shape]) -> _Shape:
    """The strokes as one path. Qt writes each short stroke as an element of its own."""
    path, end = [], ""
    for line in lines:
        first, *others = line.own["points"].split()
        path.append(f"{'' if first == end else f'M{first}'} {' '.join(others)}")
        end = others[-1] if others else ""
    return lines[0]._replace(tag="path", own={"fill": "none", "d": "".join(path)})


def _compressed(address: str) -> str:
    """An embedded picture, made smaller. Qt's PNG of a painted map is too long for some readers."""
    if len(address) <= _MOST_PNG_LETTERS:
        return address
    image, buffer = QImage.fromData(base64.b64decode(address.partition(",")[2])), QBuffer()
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(_JPEG_QUALITY)
    if image.hasAlphaChannel() or not writer.write(image):
        return address
    return f"data:image/jpeg;base64,{base64.b64encode(buffer.data().data()).decode()}"


def _element(shape: _Shape, fine: bool) -> str:
    if shape.tag == "image":
        return f"<image{_attributes(shape.own | {_ADDRESS: _compressed(shape.own[_ADDRESS])})}/>"
    own = _attributes(shape.own)
    own = own if fine else _FINE_DIGITS.sub("", own)
    return f"<text{own}>{html.escape(shape.text)}</text>" if shape.tag == "text" else f"<{shape.tag}{own}/>"


def _drawing(shapes: list[_Shape]) -> str:
    """The SVG of shapes that share a transform, to a hundredth of a pixel unless that may enlarge them."""
    fine, parts = not shapes[0].transform.startswith("matrix(1,0,0,1,"), []
    for style, alike in groupby(shapes, lambda shape: shape.style):
        parts.append(f"<g{_attributes(style)}>")
        for is_line, run in groupby(alike, lambda shape: shape.tag == "polyline"):
            same_tag = list(run)
            parts += (_element(shape, fine) for shape in ([_joined(same_tag)] if is_line else same_tag))
        parts.append("</g>")
    return "".join(parts)


def tidied(raw: bytes, title: str, frame: Frame) -> bytes:
    definitions: list[Element] = []
    drawn = [
        (clip, transform, sys.intern(_drawing(list(shapes))))
        for (clip, transform), shapes in groupby(_shapes(raw, definitions), lambda shape: shape[:2])
    ]
    counts = Counter(drawing for _, transform, drawing in drawn if transform != _STILL)
    ids = {drawing: f"s{at}" for at, (drawing, count) in enumerate(counts.items()) if count > 1}
    box = f"0 0 {frame.width / frame.ratio:.8g} {frame.height / frame.ratio:.8g}"
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg {_NAMESPACES} version="1.1" width="{frame.width}" height="{frame.height}" viewBox="{box}">',
        f"<title>{html.escape(title)}</title>",
        "<defs>",
        *(tostring(each, "unicode") for each in definitions),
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
