"""Times every feature, and writes the table in docs/performance.md. It needs a display and Tiled."""

import compileall
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import qVersion
from PySide6.QtGui import QGuiApplication

from airship_gui.campaign.files.storage import save
from benchmarks.campaigns import MAPS, SEED, SIDES, campaign_on
from benchmarks.commands import every_command
from benchmarks.figures import duration, verdict
from benchmarks.importing import import_seconds
from benchmarks.long_campaign import long_campaign_table
from benchmarks.navigator import against_yardsticks
from benchmarks.startup import ours_and_bare
from benchmarks.whole_map import ours_and_tiled

ROOT = Path(__file__).parents[1]
PAGE, MARK = ROOT / "docs" / "performance.md", "## Results"
FRAME = 0.016


def megabytes(amount):
    return f"{amount:.0f} MB"


def row(work, cells, target="", met=None, show=duration):
    shown = [show(cells[name]) if name in cells else "" for name in MAPS]
    return "| " + " | ".join([work, *shown, target, verdict(met)]) + " |"


def measure(path):
    with tempfile.TemporaryDirectory() as home:
        copy = shutil.copy(path, home)
        command, environment = [sys.executable, "-m", "benchmarks.window", copy], os.environ | {"AIRSHIP_HOME": home}
        window = subprocess.run(command, check=True, stdout=subprocess.PIPE, cwd=ROOT, env=environment)
    return json.loads(window.stdout) | {"commands": dict(every_command(path))}


def window_rows(figures):
    def across(*keys):
        cells = figures
        for key in keys:
            cells = {name: each[key] for name, each in cells.items()}
        return cells

    for gesture in figures["Demo"]["frames"]:
        cells = across("frames", gesture)
        met = max(cells.values()) < FRAME and cells["1000²"] <= 1.5 * cells["100²"]
        yield row(gesture, cells, "under 16 ms; 1000² within 1.5× of 100²", met)
    limits = {"First odds on screen": (0.25, MAPS), "Save": (0.3, ["1000²"]), "Open": (0.3, ["1000²"])}
    for job in figures["Demo"]["jobs"]:
        cells, (most, maps) = across("jobs", job), limits.get(job, (None, ()))
        target = f"under {duration(most)}{' at 1000²' * (len(maps) == 1)}" if most else ""
        yield row(job, cells, target, most and all(cells[name] < most for name in maps))
    memory, undo, paints = across("memory"), across("undo"), across("idle paints")
    yield row("Peak memory of the window", memory, "under 350 MB at 1000²", memory["1000²"] < 350, megabytes)
    yield row("Memory of the worker, after odds", across("worker"), show=megabytes)
    yield row("Added by 1,000 brush strokes", undo, "under 100 MB", max(undo.values()) < 100, megabytes)
    yield row("Repaints in 3 idle seconds", paints, "none", not any(paints.values()), str)
    yield row("CPU in 3 idle seconds", across("idle cpu"), "none", max(across("idle cpu").values()) < 0.005)
    yield from (row(f"`{command}`", across("commands", command)) for command in figures["Demo"]["commands"])


def fleet_row():
    timed = subprocess.run([sys.executable, "-m", "benchmarks.fleet"], check=True, stdout=subprocess.PIPE, cwd=ROOT)
    seconds = float(timed.stdout)
    return row("Flight with twenty ships", {"Demo": seconds}, "under 16 ms", seconds < FRAME)


def peer_rows(folder):
    drawn = {name: ours_and_tiled(campaign_on(name, SEED).map) for name in SIDES}
    ratios = {name: theirs / ours for name, (ours, theirs) in drawn.items()}
    yield row("Whole map drawn cold", {name: ours for name, (ours, _) in drawn.items()})
    met = ratios["316²"] >= 2 and ratios["1000²"] >= 10
    yield row("Its speed against Tiled", ratios, "2× at 316², 10× at 1000²", met, "{:.1f}×".format)
    imports = {name: import_seconds(folder, SIDES[name]) for name in ("100²", "316²")}
    met = imports["100²"] < 1 and imports["316²"] <= 10 * imports["100²"]
    yield row("`airship import`, Worldographer", imports, "under 1 s; no worse than linear", met)
    ours, bare = ours_and_bare()
    target = f"within 4× of a bare window ({duration(bare)}): {ours / bare:.1f}×"
    yield row("Start to the demo on screen", {"Demo": ours}, target, ours <= 4 * bare)
    for work, ours, yardstick, theirs, least in against_yardsticks():
        target = f"{least}× the speed of {yardstick} ({duration(theirs)}): {theirs / ours:.1f}×"
        yield row(f"{work}: {duration(ours)}", {}, target, theirs / ours >= least)


def main():
    if not shutil.which("tmxrasterizer"):
        sys.exit("The benchmarks need tmxrasterizer, which comes with Tiled.")
    application, figures = QGuiApplication([]), {}
    # An installed copy has its bytecode.
    compileall.compile_dir(ROOT / "airship_gui", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        for name in MAPS:
            print(f"Timing {name}…", file=sys.stderr)
            save(campaign_on(name, SEED), path := Path(folder, "timed.airship"))
            figures[name] = measure(path)
        rows = [*window_rows(figures), fleet_row(), *peer_rows(Path(folder))]
    processor = next(
        line.split(":")[1].strip() for line in Path("/proc/cpuinfo").read_text().splitlines() if "model name" in line
    )
    machine = (
        f"One run on {os.cpu_count()} cores of an {processor}, with Python {platform.python_version()} and "
        f"Qt {qVersion()} ({application.platformName()}, software raster)."
    )
    table = "\n".join([f"| Work | {' | '.join(MAPS)} | Target | Met |", "|---" * (len(MAPS) + 3) + "|", *rows])
    print("Timing a long campaign…", file=sys.stderr)
    table += f"\n\n### A long campaign\n\n{long_campaign_table()}"
    method = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    PAGE.write_text(f"{method}{MARK}\n\n{machine}\n\n{table}\n", encoding="utf-8")
    print(table)


if __name__ == "__main__":
    main()
