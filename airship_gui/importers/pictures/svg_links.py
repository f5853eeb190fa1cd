"""Takes out of an SVG whatever would make a renderer open another file or address."""

import base64
import io
import re
from collections import Counter
from collections.abc import Mapping
from xml.sax import SAXException, parseString
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl

from airship_gui.errors import Refusal
from airship_gui.importers.findings import one_line
from airship_gui.world.picture import raster_format

_EMBEDDED = re.compile(r"\s*data:[^,]*;base64,")
_MOST_DEPTH, _MOST_NESTED_SVGS = 200, 2


class _Copier(XMLGenerator):
    def __init__(self, copy: io.StringIO, root: Mapping[str, str], nesting: int) -> None:
        super().__init__(copy, "utf-8", short_empty_elements=True)
        self.links: Counter[str] = Counter()
        self._root, self._nesting = root, nesting
        self._open: list[str] = []

    def processingInstruction(self, target: str, data: str) -> None:
        if target == "xml-stylesheet":
            self.links["a style sheet"] += 1

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        tag, kept = name.rpartition(":")[2], dict(attrs.items())
        if not self._open:
            if tag != "svg":
                raise Refusal("it is not a PNG, JPEG, WebP or SVG picture.")
            kept |= self._root
        if len(self._open) > _MOST_DEPTH:
            raise Refusal("its parts are nested too deeply for a picture.")
        for key in [key for key in kept if key.rpartition(":")[2] == "href"]:
            link = kept.pop(key)
            if link.startswith("#") and tag not in ("image", "feImage"):
                kept[key] = link
            elif embedded := self._embedded(link):
                kept[key] = embedded
            elif tag != "a":
                self.links[one_line(link[:80])] += 1
                # Qt complains of an image with no link each time that it draws one.
                name = "g" if tag == "image" else name
        self._open.append(name)
        super().startElement(name, AttributesImpl(kept))

    def endElement(self, name: str) -> None:
        super().endElement(self._open.pop())

    def _embedded(self, link: str) -> str | None:
        """Qt goes by what the data holds, not by its stated type, and follows the links of an SVG within an SVG."""
        if not (head := _EMBEDDED.match(link)):
            return None
        try:
            data = base64.b64decode(link[head.end() :])
            if not (format := raster_format(data)):
                if self._nesting >= _MOST_NESTED_SVGS:
                    return None
                data, links = self_contained(data, nesting=self._nesting + 1)
                self.links += links
        except (ValueError, Refusal):
            return None
        return f"data:image/{format or 'svg+xml'};base64,{base64.b64encode(data).decode()}"


def self_contained(data: bytes, root: Mapping[str, str] | None = None, nesting: int = 0) -> tuple[bytes, Counter[str]]:
    """The SVG as UTF-8, with `root` set on its outer element, and the links that were taken out."""
    copier = _Copier(copy := io.StringIO(), root or {}, nesting)
    try:
        parseString(data, copier)
    except (SAXException, ValueError, LookupError) as error:
        raise Refusal("it is damaged, or is not a PNG, JPEG, WebP or SVG picture.") from error
    return copy.getvalue().encode(), copier.links
