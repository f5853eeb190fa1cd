"""Checks a campaign's picture from its base64 text and its header, without unpacking it."""

import base64
import io
import re
import warnings
from contextlib import suppress

from airship_gui.campaign.files.json_text import first_mark
from airship_gui.errors import Refusal
from airship_gui.world.picture import MOST_PIXELS, Picture

_PIECE = 1 << 20
_MOST_READS = 100_000
_HEAD = 1 << 16
# As Qt draws them: 90 pixels to the inch, and any other unit is a pixel.
_SVG_UNITS = {"mm": 90 / 25.4, "cm": 90 / 2.54, "in": 90}


class _PictureBytes(io.BytesIO):
    """A picture's file. It ends after so many reads, because Pillow would go through a padded header byte by byte."""

    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        return super().read(size) if self.reads < _MOST_READS else b""


def _decoded(text: str) -> _PictureBytes:
    file = _PictureBytes()
    with suppress(ValueError):
        # In pieces, so that the window's thread can run between them.
        for start in range(0, len(text), _PIECE):
            file.write(base64.b64decode(text[start : start + _PIECE], validate=True))
        if 4 * ((file.tell() + 2) // 3) == len(text):
            return file
    raise Refusal("map.picture.base64: the picture is damaged. It should be base64 text, with no spaces or breaks.")


def _raster_size(file: _PictureBytes, format: str) -> tuple[int, int] | None:
    from PIL import Image, ImageFile

    # Qt draws a picture whose metadata is damaged or huge, and the limit on pixels is our own.
    ImageFile.LOAD_TRUNCATED_IMAGES, Image.MAX_IMAGE_PIXELS = True, None
    with suppress(OSError, ValueError), warnings.catch_warnings(action="ignore"):
        return Image.open(file, formats=[format]).size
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
    file = _decoded(picture.base64)
    file.seek(0)
    head = file.read(_HEAD)
    if picture.format == "svg":
        return _svg_size(head) if first_mark(head) == b"<" else None
    return _raster_size(file, picture.format)


def check_picture(picture: Picture) -> None:
    width, height = pixel_size(picture) or (0, 0)
    if not width * height:
        raise Refusal(f"map.picture.base64: this is not a picture in the {picture.format.upper()} format.")
    if width * height > MOST_PIXELS:
        raise Refusal(
            f"map.picture: it is {width:,} × {height:,} pixels, and the limit is {MOST_PIXELS // 10**6} megapixels."
        )
