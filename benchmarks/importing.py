"""Times `airship import` as a whole process, on Worldographer maps of 10,000 and 100,000 hexes."""

import gzip
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIDES = 100, 316
RUNS = 5
MOST_SECONDS = 1.0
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


def seconds_to_import(source: Path, campaign: Path) -> float:
    command = [sys.executable, "-c", "from airship_gui.cli import main; main()"]
    started = time.perf_counter()
    subprocess.run([*command, "import", str(source), "-o", str(campaign)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main() -> int:
    medians = []
    with tempfile.TemporaryDirectory() as folder:
        for side in SIDES:
            write_map(source := Path(folder, f"{side}.wxx"), side)
            times = [seconds_to_import(source, Path(folder, f"{side}-{run}.airship")) for run in range(RUNS)]
            medians.append(statistics.median(times))
            print(f"{side}×{side}: {medians[-1]:.2f} s, the median of {RUNS} runs")
    growth, hexes = medians[1] / medians[0], (SIDES[1] / SIDES[0]) ** 2
    print(f"{hexes:.0f} times the hexes take {growth:.1f} times as long")
    if missed := medians[0] >= MOST_SECONDS or growth > hexes:
        print(f"Missed: the first should take under {MOST_SECONDS:.0f} s, and time should grow no faster than hexes.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
