"""Times the real window on one campaign file, and prints the figures as JSON: python -m benchmarks.window FILE."""

import json
import math
import multiprocessing
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from airship_gui.planning.odds.odds import stream_odds
from airship_gui.ui.navigator.strip import Strip
from airship_gui.ui.session.preferences import settings
from airship_gui.ui.shell.app import open_window, tune_interpreter

FRAME = 1 / 60
FRAMES = 90
LEFT, RIGHT, PLAIN = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.KeyboardModifier.NoModifier


def megabytes(pid="self", key="VmHWM"):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status[key].split()[0]) / 1024


class Bench(QObject):
    def __init__(self, path):
        super().__init__()
        self.path, self.window, self.paints = path, open_window(path), 0
        self.session, self.canvas, self.navigator = self.window.session, self.window.canvas, self.window.navigator
        self.window.showNormal()
        self.window.resize(1920, 1080)
        self.canvas.installEventFilter(self)
        self.loop, self.alarm = QEventLoop(), QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self.alarm.timeout.connect(self.loop.quit)
        self.start = self.session.campaign
        self.wait(lambda: self.canvas.settled and self.navigator.latest_odds)

    def eventFilter(self, watched, event):
        self.paints += event.type() == QEvent.Type.Paint
        return False

    def idle(self, seconds):
        self.alarm.start(int(seconds * 1000))
        self.loop.exec()

    def wait(self, done, most=180):
        """Seconds until `done`, and the longest that the event loop was held up meanwhile."""
        started = last = time.perf_counter()
        held = 0
        while not done():
            self.idle(0.001)
            held, last = max(held, time.perf_counter() - last), time.perf_counter()
            assert last - started < most, "it never finished"
        return time.perf_counter() - started, held

    def point(self, widget, x, y):
        return widget.mapTo(self.window, QPoint(round(x), round(y)))

    def orbit(self, frame):
        """About 15 pixels a frame, around the middle of the map."""
        middle, angle = self.canvas.rect().center(), frame / 18
        return self.point(self.canvas, middle.x() + 330 * math.cos(angle), middle.y() + 200 * math.sin(angle))

    def keep_odds_running(self):
        if self.navigator.latest_odds and not self.session.flying:
            trip = self.navigator.outlook.trip
            self.navigator.odds.request.request(stream_odds, trip.state, trip.world, 0)

    def frames(self, send):
        """Inputs fall due 60 times a second. Each is timed from when it was due until the window has been painted."""
        times, due = [], time.perf_counter()
        for frame in range(FRAMES):
            self.keep_odds_running()
            if (spare := due - time.perf_counter()) > 0:
                self.idle(spare)
            started, painted = min(due, time.perf_counter()), self.paints
            send(frame)
            QApplication.processEvents()
            if self.paints > painted:
                times.append(time.perf_counter() - started)
            due = max(due + FRAME, time.perf_counter())
        assert len(times) > FRAMES / 10, "the gesture changed nothing on the map"
        return times

    def drag(self, path, button=LEFT):
        handle = self.window.windowHandle()
        QTest.mousePress(handle, button, PLAIN, path(0))
        times = self.frames(lambda frame: QTest.mouseMove(handle, path(frame + 1)))
        QTest.mouseRelease(handle, button, PLAIN, path(FRAMES))
        return times

    def reset(self, tool="select", scale=None):
        """Back to the campaign as it was opened, with the course in view."""
        self.window.flight.pause()
        self.session.open(self.start)
        self.window.take_up(tool)
        if scale:
            self.canvas.set_viewport(replace(self.canvas.viewport, scale=scale))
        elif scale == 0:
            self.canvas.fit()
        self.wait(lambda: self.canvas.settled and not self.window.document.background.busy)

    def at_each_zoom(self, tool, gesture):
        """Close up, with the course in view, and with the whole map in view."""
        times = []
        for scale in (70, None, 0):
            self.reset(tool, scale)
            times += gesture()
        return times

    def zoom(self):
        self.reset(scale=120)
        at = QPointF(self.orbit(0))

        def turn(frame):
            QTest.wheelEvent(self.window.windowHandle(), at, QPoint(0, -60 if frame < FRAMES / 2 else 60))

        return self.frames(turn) + self.frames(lambda frame: turn(FRAMES - frame))

    def drag_waypoint(self):
        self.reset("course")
        on_map = self.canvas.viewport.to_screen(self.start.map.grid.centre(self.start.ship.waypoints[1]))
        held = self.point(self.canvas, on_map.x(), on_map.y())
        return self.drag(lambda frame: held + (self.orbit(frame) - self.orbit(0)) / 2)

    def drag_forecast(self):
        strip = self.window.findChild(Strip)
        return self.drag(lambda frame: self.point(strip, 10 + frame * (strip.width() - 20) / FRAMES, 10))

    def fly(self):
        flight = self.window.flight
        clock = flight.findChild(QTimer, options=Qt.FindChildOption.FindDirectChildrenOnly)

        def tick(frame):
            # The flight's own timer is the input here, so it is fired by hand when each frame is due.
            if not flight.playing:
                card = self.window.flight_panel.card.content
                QTest.keyClick(card, Qt.Key.Key_Return) if card else flight.fly()
            clock.stop()
            flight.effects.skip_maneuvers()
            clock.timeout.emit()

        return self.frames(tick) + self.frames(tick)

    def fly_for_players(self):
        self.reset()
        self.window.toggle_players()
        self.wait(lambda: self.window.players.map.settled)
        times = self.fly()
        self.window.toggle_players()
        return times

    def gestures(self):
        yield "Pan", self.at_each_zoom("select", lambda: self.drag(self.orbit, RIGHT))
        yield "Zoom", self.zoom()
        self.window.take_up("terrain")
        self.window.tools["terrain"].kinds.choose("volcano")
        for name, tool in (("Terrain brush", "terrain"), ("Weather brush", "weather"), ("Fog brush", "reveal")):
            yield name, self.at_each_zoom(tool, lambda: self.drag(self.orbit))
        yield "Waypoint drag", self.drag_waypoint()
        yield "Forecast slider", self.at_each_zoom("select", self.drag_forecast)
        yield "Flight", self.at_each_zoom("select", self.fly)
        yield "Flight with the player window", self.fly_for_players()

    def timed(self, act, done):
        started = time.perf_counter()
        act()
        blocked = time.perf_counter() - started
        return (waited := self.wait(done))[0] + blocked, max(blocked, waited[1])

    def jobs(self):
        document, commands = self.window.document, self.window.commands
        self.reset()
        self.wait(lambda: self.navigator.latest_odds)
        faster = self.start.with_ship(replace(self.start.ship, speed=self.start.ship.speed + 5))
        request, old = self.navigator.odds.request, self.navigator.latest_odds
        odds = self.timed(lambda: self.session.edit("", faster), lambda: request.fresh and request.value is not old)
        yield "First odds on screen", odds[0]
        self.wait(lambda: self.navigator.latest_odds)
        save = self.timed(commands["save"].trigger, lambda: not document.unsaved)
        self.wait(lambda: not document.background.busy)
        before, painted = self.session.campaign, self.paints
        load = self.timed(
            lambda: document.open(self.path), lambda: self.session.campaign is not before and self.paints > painted
        )
        yield from (("Save", save[0]), ("Open", load[0]), ("Longest pause in a save or open", max(save[1], load[1])))
        for name, id in (("Fastest route", "route_fastest"), ("Safest route", "route_safest")):
            self.reset()
            yield name, self.timed(commands[id].trigger, lambda: self.navigator.routes.request.status != "running")[0]
        self.reset("terrain")
        self.window.tools["terrain"].shapes.choose("fill")
        for name in ("The first fill, which loads SciPy", "A fill"):
            painted = self.paints
            click = partial(QTest.mouseClick, self.window.windowHandle(), LEFT, PLAIN, self.orbit(0))
            yield name, self.timed(click, lambda painted=painted: self.paints > painted)[0]
            self.reset("terrain")
        self.window.tools["terrain"].shapes.choose("brush")
        yield (
            "Reach",
            self.timed(commands["show_reach"].trigger, lambda: self.navigator.routes.shader.request.result)[0],
        )
        commands["show_reach"].trigger()

    def undo_megabytes(self):
        self.reset("terrain", 0)
        before, handle, tiles = megabytes(key="VmRSS"), self.window.windowHandle(), self.window.tools["terrain"].kinds
        for stroke in range(1000):
            tiles.choose(list(tiles.buttons)[stroke % 13])
            QTest.mousePress(handle, LEFT, PLAIN, self.orbit(stroke * 7))
            QTest.mouseMove(handle, self.orbit(stroke * 7 + 3))
            QTest.mouseRelease(handle, LEFT, PLAIN, self.orbit(stroke * 7 + 3))
        assert self.session.undo_stack.count() > 900
        return max(0, megabytes(key="VmRSS") - before)

    def idleness(self):
        self.reset()
        self.wait(lambda: self.navigator.latest_odds)
        self.idle(1.5)
        painted, cpu = self.paints, time.process_time()
        self.idle(3)
        return self.paints - painted, time.process_time() - cpu


def main():
    application = QApplication([])
    settings().setValue("hinted", True)
    bench = Bench(Path(sys.argv[1]))
    tune_interpreter()
    figures = {"frames": {name: float(np.percentile(times, 95)) for name, times in bench.gestures()}}
    figures["worker"] = max(megabytes(child.pid) for child in multiprocessing.active_children())
    figures["jobs"], figures["memory"] = dict(bench.jobs()), megabytes()
    figures["undo"] = bench.undo_megabytes()
    figures["idle paints"], figures["idle cpu"] = bench.idleness()
    bench.window.close_without_asking()
    application.processEvents()
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
