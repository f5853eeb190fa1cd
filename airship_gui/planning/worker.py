"""A background process for the window: the navigator keeps one, and each export starts its own.

A busy Python thread would make the window stutter, and only a process can be stopped while it encodes a picture.
"""

import multiprocessing
import pickle
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue

from airship_gui.planning.jobs import OUT_OF_MEMORY, Job, Update, serve
from airship_gui.planning.world_changes import changes_since
from airship_gui.world.world import World


class Worker:
    """The window's end of the process. No method but `close` waits for it, and an idle worker costs no CPU.

    The process calls `prepare` as it starts. `on_update` is called on another thread, so hand it on with a queued
    signal. With `retry`, a job whose process dies gets one more try in a new one. With `threads`, jobs run side by side
    and can be cancelled. Without, each runs on the process's main thread, as Qt needs, and only `close` stops it.
    """

    def __init__(
        self,
        name: str,
        prepare: Callable[[], object],
        on_update: Callable[[Update], None],
        *,
        retry: bool = False,
        threads: bool = False,
    ) -> None:
        self._name, self._prepare, self._on_update = name, prepare, on_update
        self._retry, self._threads = retry, threads
        self._tickets, self._lock = count(1), threading.RLock()
        self._latest: dict[str, int] = {}
        self._open: dict[str, tuple[Job, World | None]] = {}
        self._process: BaseProcess | None = None
        # These belong to the sending thread.
        self._requests: Connection | None = None
        self._sent: World | None = None
        self._retried: set[int] = set()
        self._tasks: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._tasks.put(self._start_process)
        self._sender = threading.Thread(target=self._run_tasks, name="worker sender", daemon=True)
        self._reader: threading.Thread | None = None
        self._sender.start()

    @property
    def pid(self) -> int | None:
        return process.pid if (process := self._process) else None

    def submit(self, channel: str, work: Callable[..., object], world: World | None = None) -> int:
        """Runs `work(progress=…)`, or `work(world, progress=…)`, in place of the channel's last job. Gives its ticket.

        `work` is a `partial` of a module's function. If it returns an iterator, the items come back as partial results.
        """
        job = Job(channel, next(self._tickets), pickle.dumps(work))
        with self._lock:
            self._latest[channel], self._open[channel] = job.ticket, (job, world)
        self._tasks.put(partial(self._send_job, job, world))
        return job.ticket

    def cancel(self, channel: str) -> None:
        with self._lock:
            self._latest.pop(channel, None)
            if self._open.pop(channel, None):
                self._tasks.put(partial(self._send, channel))

    def is_current(self, update: Update) -> bool:
        """False if its job was replaced or cancelled while the update waited in the window's own queue."""
        return self._latest.get(update.channel) == update.ticket

    def close(self) -> None:
        """Nothing more is reported once this returns."""
        with self._lock:
            self._latest.clear()
            self._open.clear()
            if self._process:
                self._process.kill()
        self._tasks.put(None)
        self._sender.join()

    def _run_tasks(self) -> None:
        for task in iter(self._tasks.get, None):
            # A process that cannot be started now is tried again for the next job, which reports the failure.
            with suppress(OSError):
                task()
        self._stop_process()

    def _start_process(self) -> None:
        if self._process is None:
            context = multiprocessing.get_context("spawn")
            their_requests, requests = context.Pipe(duplex=False)
            updates, their_updates = context.Pipe(duplex=False)
            arguments = their_requests, their_updates, self._prepare, self._threads
            process = context.Process(target=serve, args=arguments, name=self._name, daemon=True)
            with their_requests, their_updates:
                process.start()
            self._process, self._requests, self._sent = process, requests, None
            self._reader = threading.Thread(target=self._read, args=(updates,), name="worker reader", daemon=True)
            self._reader.start()

    def _send(self, message: object) -> None:
        # If the process has died, the reader notices and has the open jobs sent again.
        with suppress(OSError):
            if self._requests:
                self._requests.send(message)

    def _send_job(self, job: Job, world: World | None) -> None:
        if self._latest.get(job.channel) == job.ticket:
            try:
                self._start_process()
                self._send((job, changes_since(self._sent, world) if world else None))
                self._sent = world
            except OSError:
                self._report(Update(job.channel, job.ticket, "refused", "The system would not run another process."))
            except Exception:
                self._report(Update(job.channel, job.ticket, "failed", traceback.format_exc()))

    def _report(self, update: Update) -> None:
        with self._lock:
            if not self.is_current(update) or update.channel not in self._open:
                return
            if update.status not in ("progress", "partial"):
                del self._open[update.channel]
        self._on_update(update)

    def _read(self, updates: Connection) -> None:
        with updates, suppress(EOFError, OSError):
            while True:
                self._report(updates.recv())
        self._tasks.put(self._restart)

    def _stop_process(self) -> None:
        if self._process and self._requests and self._reader:
            self._process.kill()
            self._process.join()
            self._requests.close()
            self._reader.join()
        self._process = self._requests = self._reader = None

    def _restart(self) -> None:
        self._stop_process()
        with self._lock:
            jobs = list(self._open.values())
        for job, world in jobs:
            if self._retry and job.ticket not in self._retried:
                self._send_job(job, world)
            else:
                self._report(Update(job.channel, job.ticket, "refused", OUT_OF_MEMORY))
        self._retried = {job.ticket for job, _ in jobs}
