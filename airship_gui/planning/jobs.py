"""The inside of a worker process: it runs the jobs, each of which stops at its next `progress` call once replaced."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Literal, NamedTuple, TypeAlias

from airship_gui.errors import Refusal
from airship_gui.planning.world_changes import with_changes
from airship_gui.world.world import World

Status: TypeAlias = Literal["progress", "partial", "done", "refused", "failed"]
OUT_OF_MEMORY = "The work stopped before it was done. It may have run out of memory."
_PROGRESS_SECONDS, _PARTIAL_SECONDS = 0.06, 0.25
_BELOW_NORMAL_PRIORITY = 0x4000


class Update(NamedTuple):
    """A job's report. `value` is a result if "partial" or "done", a message if "refused", a traceback if "failed"."""

    channel: str
    ticket: int
    status: Status
    value: Any = None
    share: float = 1.0


class Job(NamedTuple):
    """A request to the process. `work` is a pickled function."""

    channel: str
    ticket: int
    work: bytes


class _Cancelled(Exception):
    pass


def _run(job: Job, world: World | None, tickets: dict[str, int], send: Callable[[Update], None]) -> None:
    done, report_at = 0.0, time.monotonic() + _PROGRESS_SECONDS
    unsent: list[object] = []

    def report(status: Status, value: object, share: float = 1.0) -> None:
        send(Update(job.channel, job.ticket, status, value, share))

    def progress(share: float) -> None:
        nonlocal done, report_at
        if tickets.get(job.channel) != job.ticket:
            raise _Cancelled
        if (now := time.monotonic()) >= report_at:
            done, report_at = max(done, share), now + (_PARTIAL_SECONDS if unsent else _PROGRESS_SECONDS)
            if unsent:
                report("partial", unsent.pop(), done)
            else:
                report("progress", None, done)

    try:
        work = pickle.loads(job.work)
        result = work(world, progress=progress) if world else work(progress=progress)
        if isinstance(result, Iterator):
            stream, result = result, None
            for result in stream:
                unsent[:] = [result]
        report("done", result)
    except _Cancelled:
        pass
    except Refusal as refusal:
        report("refused", str(refusal))
    except MemoryError:
        report("refused", OUT_OF_MEMORY)
    except Exception:
        report("failed", traceback.format_exc())


def prepare_for_planning() -> None:
    """Sets up the navigator's process: below the window in priority, and with its modules loaded."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL_PRIORITY)
    else:
        os.nice(10)
    from airship_gui.planning import compare  # noqa: F401
    from airship_gui.planning.routing import reach, routes  # noqa: F401

    gc.freeze()
    # A search gives up the interpreter at each NumPy call, and odds running beside it would keep it for this long.
    sys.setswitchinterval(0.0001)


def serve(requests: Connection, updates: Connection, prepare: Callable[[], object], threads: bool) -> None:
    """The process's main loop. It runs until the parent's end of the pipe closes, however the parent ends."""
    # Ctrl+C is for the window.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    prepare()
    tickets: dict[str, int] = {}
    sending, world = threading.Lock(), None

    def send(update: Update) -> None:
        with sending, suppress(OSError):
            updates.send(update)

    with suppress(EOFError, OSError):
        while True:
            match requests.recv():
                case Job() as job, changes:
                    tickets[job.channel] = job.ticket
                    world = with_changes(world, changes) if changes else None
                    if threads:
                        threading.Thread(target=_run, args=(job, world, tickets, send), daemon=True).start()
                    else:
                        _run(job, world, tickets, send)
                case cancelled_channel:
                    tickets.pop(cancelled_channel, None)
    # Jobs in mid-array would only slow an orderly exit, and nothing here needs saving.
    os._exit(0)
