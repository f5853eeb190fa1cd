"""Inside the worker process: a thread for each job, each stopping at its next breath once it is superseded."""

import gc
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any, Literal, NamedTuple, TypeAlias

from airship_gui.errors import Refusal
from airship_gui.voyage.state import State
from airship_gui.world.hex_map import HexMap
from airship_gui.world.world import World
from airship_gui.world.zones import Zone

Status: TypeAlias = Literal["progress", "partial", "done", "refused", "failed"]
_FIRST_NEWS_SECONDS, _NEWS_SECONDS = 0.06, 0.25
_BELOW_NORMAL_PRIORITY = 0x4000


class Update(NamedTuple):
    """`value` is the result if "partial" or "done", the message if "refused", and a traceback if "failed"."""

    channel: str
    ticket: int
    status: Status
    value: Any = None
    share: float = 1.0


class Job(NamedTuple):
    channel: str
    ticket: int
    work: Callable[..., object]
    state: State
    options: dict[str, Any]


class WorldChanges(NamedTuple):
    """A world, less what the worker already has: None for the same as last time, a number for a zone's old place."""

    map: HexMap | None
    zones: tuple[Zone | int, ...] | None
    rest: tuple[Any, ...]


def packed(world: World, last: World | None) -> WorldChanges:
    def bare(map: HexMap) -> HexMap:
        return replace(map, picture=None, places=(), ways=())

    known = {id(zone): at for at, zone in enumerate(last.zones)} if last else {}
    return WorldChanges(
        None if last and last.map is world.map else bare(world.map),
        None if last and last.zones is world.zones else tuple(known.get(id(zone), zone) for zone in world.zones),
        (world.airfields, (), world.book, world.ship),
    )


def unpacked(changes: WorldChanges, last: World | None) -> World:
    map, zones = changes.map or (last and last.map), last.zones if last else ()
    assert map
    if changes.zones is not None:
        zones = tuple(zones[zone] if isinstance(zone, int) else zone for zone in changes.zones)
    return World(map, zones, *changes.rest)


class _Superseded(Exception):
    pass


def _run(job: Job, world: World, wanted: dict[str, int], send: Callable[[Update], None]) -> None:
    done, news_at = 0.0, time.monotonic() + _FIRST_NEWS_SECONDS
    unsent: list[object] = []

    def progress(share: float) -> None:
        nonlocal done, news_at
        if wanted.get(job.channel) != job.ticket:
            raise _Superseded
        if (now := time.monotonic()) >= news_at:
            done = max(done, share)
            send(
                Update(
                    job.channel, job.ticket, "partial" if unsent else "progress", unsent[0] if unsent else None, done
                )
            )
            news_at = now + (_NEWS_SECONDS if unsent else _FIRST_NEWS_SECONDS)
            unsent.clear()

    try:
        result = job.work(job.state, world, progress=progress, **job.options)
        if isinstance(result, Iterator):
            stream, result = result, None
            for result in stream:
                unsent[:] = [result]
        send(Update(job.channel, job.ticket, "done", result))
    except _Superseded:
        pass
    except Refusal as refusal:
        send(Update(job.channel, job.ticket, "refused", str(refusal)))
    except Exception:
        send(Update(job.channel, job.ticket, "failed", traceback.format_exc()))


def _step_aside() -> None:
    """The window comes first, and Ctrl+C is its business."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL_PRIORITY)
    else:
        os.nice(10)


def serve(orders: Connection, news: Connection) -> None:
    """Until the parent's end of the pipe closes, which it does however the parent ends."""
    _step_aside()
    # Loaded now, so that the first job does not wait for them.
    from airship_gui.planning import compare  # noqa: F401
    from airship_gui.planning.routing import reach, routes  # noqa: F401

    gc.freeze()
    # A search gives up the interpreter at each NumPy call, and odds running beside it would keep it for this long.
    sys.setswitchinterval(0.0001)
    wanted: dict[str, int] = {}
    sending, world = threading.Lock(), None

    def send(update: Update) -> None:
        with sending, suppress(OSError):
            news.send(update)

    with suppress(EOFError, OSError):
        while True:
            match orders.recv():
                case Job() as job, WorldChanges() as changes:
                    wanted[job.channel], world = job.ticket, unpacked(changes, world)
                    threading.Thread(target=_run, args=(job, world, wanted, send), daemon=True).start()
                case channel:
                    wanted.pop(channel, None)
    # Jobs in mid-array would only slow an orderly exit, and nothing here needs saving.
    os._exit(0)
