"""Checks a campaign's picture from its base64 text and its header, without unpacking it."""

import base64
import re
import string
import struct
from contextlib import suppress

from airship_gui.campaign.files.json_text import first_mark
from airship_gui.errors import Refusal
from airship_gui.world.picture import MOST_PIXELS, Picture, raster_format

_ALPHABET = (string.ascii_letters + string.digits + "+/").encode()
_PIECE = 1 << 20
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_JPEG_SEGMENTS = 10_000
_HEAD = 1 << 16
# As Qt draws them: 90 pixels to the inch, and any other unit is a pixel.
_SVG_UNITS = {"mm": 90 / 25.4, "cm": 90 / 2.54, "in": 90}


def _is_base64(text: str) -> bool:
    end = len(text) - text[-2:].count("=")
    pieces = (text[start : min(start + _PIECE, end)] for start in range(0, end, _PIECE))
    well_formed = text.isascii() and len(text) % 4 == 0 and not text[end:].strip("=")
    return well_formed and not any(piece.encode().translate(None, _ALPHABET) for piece in pieces)


def _bytes_at(text: str, start: int, count: int) -> bytes:
    group, skipped = divmod(start, 3)
    return base64.b64decode(text[4 * group : 4 * (group + count // 3 + 2)])[skipped : skipped + count]


def _jpeg_size(text: str) -> tuple[int, int] | None:
    at = 2
    for _ in range(_MOST_JPEG_SEGMENTS):
        mark, kind, length, _, height, width = struct.unpack(">BBHBHH", _bytes_at(text, at, 9))
        if mark != 0xFF or kind in (0, 0xFF):
            at += 1
        elif kind in _JPEG_FRAMES:
            return width, height
        else:
            at += 2 + length
    return None


def _webp_size(head: bytes) -> tuple[int, int] | None:
    match head[12:16]:
        case b"VP8 ":
            width, height = struct.unpack_from("<HH", head, 26)
            return width & 0x3FFF, height & 0x3FFF
        case b"VP8L":
            (bits,) = struct.unpack_from("<I", head, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"VP8X":
            return int.from_bytes(head[24:27], "little") + 1, int.from_bytes(head[27:30], "little") + 1
    return None


def _svg_side(stated: str, boxed: float) -> float:
    found = re.fullmatch(r"([0-9.e+]+) *([a-z%]*)", stated.strip().lower())
    return float(found[1]) * (_SVG_UNITS | {"%": boxed / 100}).get(found[2], 1) if found else 0


def _svg_size(head: bytes) -> tuple[int, int]:
    """One pixel if its outer element does not say: then only drawing it can tell."""
    from xml.parsers import expat

    parser, elements = expat.ParserCreate(), list[dict[str, str]]()
    parser.StartElementHandler = lambda _, attributes: elements.append(attributes)
    with suppress(expat.ExpatError, ValueError, LookupError):
        parser.Parse(head)
    with suppress(ValueError, IndexError, OverflowError):
        root = elements[0]
        _, _, across, down = map(float, root.get("viewBox", "0 0 0 0").replace(",", " ").split())
        stated = _svg_side(root.get("width", ""), across), _svg_side(root.get("height", ""), down)
        width, height = stated if all(stated) else (across, down)
        return max(1, round(width)), max(1, round(height))
    return 1, 1


def pixel_size(picture: Picture) -> tuple[int, int] | None:
    """Width and height, or None if it is not a picture of its format."""
    head = _bytes_at(picture.base64, 0, _HEAD)
    if picture.format != (raster_format(head) or "svg"):
        return None
    with suppress(struct.error):
        match picture.format:
            case "png" if head[12:16] == b"IHDR":
                return struct.unpack_from(">II", head, 16)
            case "jpeg":
                return _jpeg_size(picture.base64)
            case "webp":
                return _webp_size(head)
            case "svg" if first_mark(head) == b"<":
                return _svg_size(head)
    return None


def check_picture(picture: Picture) -> None:
    if not _is_base64(picture.base64):
        raise Refusal("map.picture.base64: the picture is damaged. It should be base64 text, with no spaces or breaks.")
    width, height = pixel_size(picture) or (0, 0)
    if not width * height:
        raise Refusal(f"map.picture.base64: this is not a picture in the {picture.format.upper()} format.")
    if width * height > MOST_PIXELS:
        raise Refusal(
            f"map.picture: it is {width:,} × {height:,} pixels, and the limit is {MOST_PIXELS // 10**6} megapixels."
        )
