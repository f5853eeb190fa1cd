"""Times `airship import` as a whole process, on a Worldographer map of its own making."""

import gzip
import random
from pathlib import Path

from benchmarks.commands import command_seconds

RUNS = 5
TERRAINS = "Water Ocean", "Flat Farmland", "Flat Forest Deciduous", "Hills", "Mountains", "Flat Swamp"


def write_map(path: Path, side: int) -> None:
    """Random terrain, with a named village for every hundred hexes."""
    dice = random.Random(side)

    def tile() -> str:
        resources = "\t".join(str(dice.randrange(100)) for _ in range(7))
        return f"{dice.randrange(len(TERRAINS))}\t{dice.randrange(9000)}\t0\t0\t{resources}\n"

    table = "\t".join(f"Classic/{name}\t{index}" for index, name in enumerate(TERRAINS))
    columns = "".join(f"<tilerow>\n{''.join(tile() for _ in range(side))}</tilerow>\n" for _ in range(side))
    villages = "".join(
        f'<feature type="Classic/Settlement Village"><location x="{150 + 225 * column}" y="{150 + 300 * row}"/>'
        f"<label><location/>Village {column}, {row}</label></feature>\n"
        for column in range(0, side, 10)
        for row in range(0, side, 10)
    )
    text = (
        f'\ufeff<?xml version="1.1" encoding="utf-16"?>\n<map hexOrientation="COLUMNS"><terrainmap>{table}</terrainmap>'
        f'<tiles tilesWide="{side}" tilesHigh="{side}">{columns}</tiles><features>{villages}</features></map>'
    )
    path.write_bytes(gzip.compress(text.encode("utf-16-be")))


def import_seconds(folder: Path, side: int) -> float:
    write_map(source := folder / f"{side}.wxx", side)
    return command_seconds("import", source, "-o", folder / "imported.airship", "--force", runs=RUNS)
