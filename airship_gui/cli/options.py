"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from airship_gui.errors import Refusal

File = Annotated[Path, Argument(metavar="FILE", help="A campaign (.airship). It is never changed.")]
ShipName = Annotated[str | None, Option("--ship", metavar="NAME", help="By default the one under way, else the first.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Force = Annotated[bool, Option("--force", help="Replace the output file if it exists.")]
OUTPUT = "--output", "-o"


def check_range(option: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(f"{option} should be from {least} to {most:,}.")
