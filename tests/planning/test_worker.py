import os
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from queue import SimpleQueue

import pytest

from airship_gui.errors import Refusal
from airship_gui.planning.jobs import prepare_for_planning
from airship_gui.planning.odds.odds import MOST_VOYAGES, find_odds, stream_odds
from airship_gui.planning.routing.routes import find_route
from airship_gui.planning.worker import Worker
from airship_gui.planning.world_changes import changes_since, with_changes
from airship_gui.world.picture import Alignment, Picture
from tests.builders import ICING, STORM, make_campaign, make_zone, painted

STORMY = make_campaign("." * 40, [make_zone(STORM, *range(40))])


class Window:
    def __init__(self):
        self.updates = SimpleQueue()
        self.worker = Worker("navigator", prepare_for_planning, self.updates.put, retry=True, threads=True)

    def submit(self, channel, work, campaign=STORMY, **options):
        return self.worker.submit(channel, partial(work, campaign.state, **options), campaign.world)

    def next(self, *statuses):
        while (update := self.updates.get(timeout=60)).status not in statuses:
            pass
        return update

    def result(self):
        return self.next("done", "refused", "failed")


@pytest.fixture(scope="module")
def window():
    window = Window()
    yield window
    window.worker.close()


def refusing(*given, **options):
    raise Refusal("Not today.")


def running_threads(state, world, progress):
    import threading

    deadline = time.monotonic() + 20
    while threading.active_count() > 2 and time.monotonic() < deadline:
        time.sleep(0.01)
    return threading.active_count()


def die(state, world, progress):
    os._exit(1)


def die_once(state, world, progress, mark):
    if not mark.exists():
        mark.touch()
        os._exit(1)
    return len(world.zones)


def test_results_are_those_of_the_same_work_done_here_as_the_world_changes(window):
    for campaign in (STORMY, icy := painted(STORMY, make_zone(ICING, 3)), icy, replace(icy, zones=())):
        ticket = window.submit("odds", stream_odds, campaign, voyages=300)
        assert window.result()[:4] == ("odds", ticket, "done", find_odds(campaign.state, campaign.world, 300))


def test_a_newer_job_stops_the_older_and_other_channels_run_beside_it(window):
    window.submit("odds", stream_odds, voyages=MOST_VOYAGES)
    early = window.next("partial")
    assert window.worker.is_current(early) and not early.value.complete and early.share < 1
    window.submit("route", find_route)
    assert window.result().value.course.waypoints == ((0, 0), (39, 0))
    ticket = window.submit("odds", running_threads)
    assert not window.worker.is_current(early)
    assert window.result()[1:4] == (ticket, "done", 2)


def test_a_cancelled_job_stops(window):
    window.submit("odds", find_odds, voyages=MOST_VOYAGES)
    window.next("progress")
    window.worker.cancel("odds")
    window.submit("other", running_threads)
    assert window.result()[::3] == ("other", 2)


def test_refusals_and_faults_come_back_as_text(window):
    window.submit("route", refusing)
    assert window.result()[2:4] == ("refused", "Not today.")
    window.submit("route", find_route, misspelt=1)
    assert "TypeError" in window.next("failed").value


def test_a_dead_process_is_restarted_but_not_for_ever(window, tmp_path):
    window.submit("odds", die)
    assert "stopped before it was done" in window.next("refused").value
    window.submit("odds", die_once, mark=tmp_path / "died")
    assert window.result()[2:4] == ("done", 1)


def test_closing_stops_work_under_way():
    window = Window()
    window.submit("odds", find_odds, voyages=MOST_VOYAGES)
    window.next("progress")
    window.worker.close()
    assert window.worker.pid is None
    assert {window.updates.get().status for _ in range(window.updates.qsize())} <= {"progress"}


def test_it_dies_with_its_parent():
    script = (
        "import os, time; from airship_gui.planning.worker import Worker; worker = Worker('idle', int, print)\n"
        "while not worker.pid: time.sleep(0.01)\n"
        "print('started', flush=True); os._exit(0)"
    )
    # The worker inherits the output, so this returns only once the worker too has gone.
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60).stdout == "started\n"
    )


def test_a_picture_never_travels_and_neither_does_what_the_worker_has():
    picture = Picture("png", Alignment(0, 0, 1, 1), "pixels")
    before = replace(STORMY, map=replace(STORMY.map, picture=picture))
    after = painted(before, icing := make_zone(ICING, 3))
    first, second = changes_since(None, before.world), changes_since(before.world, after.world)
    assert first["map"].picture is None
    assert second["zones"] == (0, icing) and not {"map", "ship"} & set(second)
    assert with_changes(with_changes(None, first), second).zones == after.zones
