"""Times the demo at three ages, and prints the table: python -m benchmarks.long_campaign. It needs a display.

Given a campaign file, it times that in the real window and prints the figures as JSON.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from airship_gui.bundled import DEMO
from airship_gui.campaign.files.storage import save
from airship_gui.ui.editors.past_weather import PastWeatherDialog
from airship_gui.ui.session.preferences import settings
from airship_gui.ui.shell.app import tune_interpreter
from benchmarks.campaigns import SEED, campaign_on, weeks_of, with_a_week_of_weather
from benchmarks.figures import duration, verdict
from benchmarks.window import FRAME, RIGHT, Bench

WEEKS = {"Week 1": 1, "2 years": 104, "20 years": 1040}
ROUNDS = 5
_LONGEST_HOLD = 0.05


def cpu_seconds(act):
    """Of the window's thread."""
    started = time.thread_time()
    act()
    return time.thread_time() - started


class AgeBench(Bench):
    def frames(self, send):
        """The CPU time from each input until it is painted, and the mean of all that a frame takes, idle work too."""
        times = []

        def painted(frame):
            send(frame)
            QApplication.processEvents()

        frames = super().frames
        whole = cpu_seconds(lambda: frames(lambda frame: times.append(cpu_seconds(lambda: painted(frame)))))
        return times, whole / len(times)

    def longest_hold(self, act, done):
        """The most CPU time, of any thread, that went by without a turn of the event loop."""
        marks = [time.process_time()]

        def is_done():
            marks.append(time.process_time())
            return done()

        act()
        self.wait(is_done)
        return max(np.diff(marks))

    def save_hold(self):
        """The first save, which has no earlier text to reuse, asked for while an autosave is running."""
        document = self.window.document
        self.session.edit("Rename", replace(self.start, name="Renamed"))
        self.idle(0.3)

        def save_twice():
            document.autosave.now()
            document.save()

        return self.longest_hold(save_twice, lambda: not document.unsaved and not document.background.busy)

    def opening(self):
        before, painted, started = self.session.campaign, self.paints, time.process_time()
        self.window.document.open(self.path)
        self.wait(lambda: self.session.campaign is not before and self.paints > painted)
        return time.process_time() - started

    def planning(self):
        def plan_at(speed):
            self.session.edit("Speed", self.start.with_ship(replace(self.start.ship, speed=speed)))
            assert self.session.plan

        self.reset()
        return np.median([cpu_seconds(lambda speed=speed: plan_at(speed)) for speed in range(60, 100)])

    def generating(self):
        self.reset()
        seconds = cpu_seconds(lambda: self.session.edit("Generate", with_a_week_of_weather(self.start, 1)))
        assert len(self.session.campaign.zones) > len(self.start.zones)
        return seconds

    def past_weather(self):
        started, dialog = time.thread_time(), PastWeatherDialog(self.window, self.session)
        dialog.open()
        QTest.qWaitForWindowExposed(dialog)
        yield "Open Past weather", time.thread_time() - started
        self.wait(lambda: dialog.map.settled)
        zones = dialog.zones
        hold = self.longest_hold(lambda: zones.search.setText("wind"), lambda: not zones.is_searching)
        yield "Longest hold in a search of it", hold
        dialog.reject()

    def figures(self):
        yield "Longest hold in a save", self.save_hold()
        yield "Open", self.opening()
        for name, tool, button in (("Weather brush", "weather", ()), ("Pan", "select", (RIGHT,))):
            self.reset(tool)
            times, mean = self.drag(self.orbit, *button)
            yield f"{name}, mean frame", mean
            yield f"{name}, 95th percentile", np.percentile(times, 95)
        yield "An edit and its plan", self.planning()
        yield "Generate a week's weather", self.generating()
        yield from self.past_weather()


def time_window(path):
    application = QApplication([])
    settings().setValue("hinted", True)
    bench = AgeBench(path)
    tune_interpreter()
    figures = dict(bench.figures())
    bench.window.close_without_asking()
    application.processEvents()
    print(json.dumps(figures))


def _plan_seconds(path):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    subprocess.run([sys.executable, "-m", "airship_gui", "plan", path], check=True, stdout=subprocess.DEVNULL)
    return spent() - before


def _measure(path):
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "benchmarks.long_campaign", shutil.copy(path, home)]
        window = subprocess.run(command, check=True, stdout=subprocess.PIPE, env=os.environ | {"AIRSHIP_HOME": home})
    return json.loads(window.stdout) | {"`airship plan`": _plan_seconds(path)}


def _target(work, first, second, last, demo):
    if work.endswith(("mean frame", "its plan")):
        return f"2 years within 1.2× of week 1: {second / first:.2f}×", second <= 1.2 * first
    if work.endswith("percentile"):
        return "60 frames a second at 20 years", last < FRAME
    if work == "`airship plan`":
        return f"2 years within 1.5× of the demo ({duration(demo)}): {second / demo:.2f}×", second <= 1.5 * demo
    if work == "Longest hold in a save":
        return f"under {duration(_LONGEST_HOLD)}", max(first, second, last) < _LONGEST_HOLD
    return "", None


def long_campaign_table():
    """Each figure is the best of several rounds, in which the ages take turns."""
    rounds, demo = {age: [] for age in WEEKS}, []
    with tempfile.TemporaryDirectory() as folder:
        paths = {age: Path(folder, f"{weeks}.airship") for age, weeks in WEEKS.items()}
        for age, weeks in WEEKS.items():
            save(weeks_of(campaign_on("Demo", SEED), weeks), paths[age])
        for _ in range(ROUNDS):
            demo.append(_plan_seconds(DEMO))
            for age, path in paths.items():
                rounds[age].append(_measure(path))
        sizes = [f"{path.stat().st_size / 2**20:.2f} MB" for path in paths.values()]
    rows = [["Work", *WEEKS, "Target", "Met"], ["---"] * (len(WEEKS) + 3), ["File", *sizes, "", ""]]
    for work in rounds["Week 1"][0]:
        best = [min(figures[work] for figures in each) for each in rounds.values()]
        target, met = _target(work, *best, min(demo))
        rows.append([work, *map(duration, best), target, verdict(met)])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        time_window(Path(sys.argv[1]))
    else:
        print(long_campaign_table())
