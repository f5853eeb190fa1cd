"""Where the data that ships with the program lives."""

import tomllib
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
MAPS = _ROOT / "maps"
DEMO = MAPS / "demo.airship"


def version() -> str:
    # Slow to import, and seldom wanted.
    from importlib import metadata

    return metadata.version("airship-navigator")


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / f"{name}.toml").read_text(encoding="utf-8"))
