"""Reads, unpacks and parses files that may be huge or broken, within limits.

Refusals here and in the readers are clauses, which `read_map` opens with the file's name.
"""

import gzip
import html
import io
import json
import re
import zlib
from pathlib import Path
from typing import Annotated, Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from pydantic import Field

from airship_gui.campaign.files.json_text import read_json
from airship_gui.errors import Refusal
from airship_gui.values import MOST_BYTES

MOST_DEPTH = 60
MOST_NUMBER = 10**8
Number = Annotated[float, Field(ge=-MOST_NUMBER, le=MOST_NUMBER)]
Integer = Annotated[int, Field(ge=-MOST_NUMBER, le=MOST_NUMBER)]
# Parsed, an element or a list takes many times its size on disk.
_MOST_PARTS, _MOST_VALUES = 4_000_000, 30_000_000
# XML 1.1 allows these references, but expat does not.
_CONTROL_REFERENCE = re.compile(r"&#(?:x0*(?:[1-8bcef]|1[0-9a-f])|0*(?:[1-8]|1[124-9]|2[0-9]|3[01]));", re.IGNORECASE)
UNRELATED = "it is not a Worldographer, Tiled, Text Mapper or Azgaar map."
_TOO_BIG = f"it is over {MOST_BYTES // 2**20} MB once unpacked."
_TOO_DEEP = "its parts are nested too deeply for a map."
_TOO_MANY = "it has too many parts to be read as a map."


def number(text: str | None, what: str) -> float:
    try:
        if abs(value := float(text or "")) <= MOST_NUMBER:
            return value
    except ValueError:
        pass
    raise Refusal(f"{what} should be a number of sensible size, not “{(text or '')[:40]}”.")


def unpacked(data: bytes, method: str, most: int = MOST_BYTES) -> bytes:
    """At most `most` + 1 bytes, so that the caller can tell that there are too many without unpacking them."""
    try:
        if method == "gzip":
            return gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1)
        if method == "zlib":
            return zlib.decompressobj().decompress(data, most + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(f"its {method} data is damaged or cut short.") from error
    if method != "zstd":
        raise Refusal(f"its data is packed by “{method[:40]}”, which is not gzip, zlib or zstd.")
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(data).read(most + 1)
    except zstandard.ZstdError as error:
        raise Refusal("its zstd data is damaged or cut short.") from error


def read_bytes(path: Path) -> bytes:
    """An ordinary file's content, unpacked if it is gzipped."""
    try:
        if not path.is_file():
            raise Refusal("it is not an ordinary file." if path.exists() else "there is no such file.")
        if path.stat().st_size > MOST_BYTES:
            raise Refusal(_TOO_BIG)
        with path.open("rb") as file:
            data = file.read(MOST_BYTES)
    except OSError as error:
        raise Refusal(f"it cannot be read ({error.strerror}).") from error
    if data.startswith(b"\x1f\x8b") and len(data := unpacked(data, "gzip")) > MOST_BYTES:
        raise Refusal(_TOO_BIG)
    return data


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return data.decode(json.detect_encoding(data)).lstrip()
    except UnicodeDecodeError as error:
        if b"\0" in data[:4096]:
            raise Refusal(UNRELATED) from error
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"line {line:,} is not UTF-8 text. If this is a map, save it again as UTF-8.") from error


def parse_xml(text: str) -> Element:
    """Entities are refused, and a DTD that the file names is never opened."""
    if text.count("<") + text.count('="') + text.count("='") > _MOST_PARTS:
        raise Refusal(_TOO_MANY)
    builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MOST_DEPTH:
            raise Refusal(_TOO_DEEP)
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def doctype(_name: str, _system: str | None, _public: str | None, has_declarations: bool) -> None:
        if has_declarations:
            raise Refusal("it declares XML entities or rules of its own, which no map needs.")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    try:
        parser.Parse(_CONTROL_REFERENCE.sub(" ", text), True)
    except expat.ExpatError as error:
        raise Refusal(f"its XML is damaged at line {error.lineno:,}: {expat.ErrorString(error.code)}.") from error
    return builder.close()


def _not_a_number(word: str) -> NoReturn:
    raise Refusal(f"it has {word} where a number should be.")


def parse_json(text: str) -> Any:
    return read_json(text.encode(errors="surrogatepass"), _MOST_VALUES, parse_constant=_not_a_number)


def plain_text(markup: str) -> str:
    """The words of a note written in HTML."""
    markup = re.sub(r"(?i)<(?:br|/p|/div|/li|/h\d)\b[^<>]*>", "\n", markup)
    return html.unescape(re.sub(r"&#\d{9,};?|<[^<>]*>", "", markup)).strip()
