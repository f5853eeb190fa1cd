"""The other files that a Tiled map draws on: tilesets, templates, pictures and its project."""

import os.path
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from airship_gui.errors import Refusal
from airship_gui.importers.formats.tiled_document import from_xml
from airship_gui.importers.source_files import parse_json, parse_xml, read_text
from airship_gui.values import MOST_BYTES

Model = TypeVar("Model", bound=BaseModel)


def beside(folder: Path, reference: str) -> Path | None:
    """The ordinary file that a relative path names. Others are never touched, as they may lead to a network share."""
    written = PureWindowsPath(reference)
    if not reference or written.anchor or ":" in reference:
        return None
    path = folder.joinpath(*written.parts)
    # Unlike Path.is_file, this is false for a name that the system rejects.
    return path if os.path.isfile(path) else None  # noqa: PTH113


class LinkedFiles:
    """Reads them, in XML or JSON, within one limit on their size."""

    def __init__(self) -> None:
        self._bytes_left = MOST_BYTES
        self._known: dict[tuple[Path, type], Any] = {}

    def read(self, path: Path, model: type[Model]) -> Model | None:
        """None if it cannot be read. Many templates may share a tileset, which is read once."""
        if (path, model) not in self._known:
            self._known[path, model] = self._parsed(path, model)
        found: Model | None = self._known[path, model]
        return found

    def _parsed(self, path: Path, model: type[Model]) -> Model | None:
        try:
            text = read_text(path)
            self._bytes_left -= len(text)
            if self._bytes_left >= 0:
                return model.model_validate(from_xml(parse_xml(text)) if text.startswith("<") else parse_json(text))
        except (Refusal, ValidationError):
            return None
        raise Refusal(f"its tilesets and templates are over {MOST_BYTES // 2**20} MB in all.")
