"""The window's end of one warm, low-priority process that works out odds, routes and reach."""

import multiprocessing
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any

from airship_gui.planning.jobs import Job, Update, packed, serve
from airship_gui.voyage.state import State
from airship_gui.world.world import World

_DIED = "The background process stopped twice during this work. It may have run out of memory."


class Worker:
    """No method waits for the process. `on_update` is called on another thread, so hand it on with a queued signal.

    Both threads sleep on a pipe or a queue, so an idle worker costs no CPU.
    """

    def __init__(self, on_update: Callable[[Update], None]) -> None:
        self._on_update = on_update
        self._tickets, self._lock = count(1), threading.RLock()
        self._latest: dict[str, int] = {}
        self._open: dict[str, tuple[Job, World]] = {}
        self._process: BaseProcess | None = None
        # These belong to the sending thread.
        self._orders: Connection | None = None
        self._sent: World | None = None
        self._retried: set[int] = set()
        self._tasks: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._tasks.put(self._connection)
        self._sender = threading.Thread(target=self._run_tasks, name="worker sender", daemon=True)
        self._reader: threading.Thread | None = None
        self._sender.start()

    @property
    def pid(self) -> int | None:
        return process.pid if (process := self._process) else None

    def submit(self, channel: str, work: Callable[..., object], state: State, world: World, **options: Any) -> int:
        """Runs `work(state, world, progress=…, **options)` in place of the channel's last job, and returns its ticket.

        `work` is a module's function. If it returns an iterator, its items come back as partial results.
        """
        with self._lock:
            job = Job(channel, next(self._tickets), work, state, options)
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

    def _connection(self) -> Connection:
        if self._orders is None:
            context = multiprocessing.get_context("spawn")
            (their_orders, orders), (news, their_news) = context.Pipe(duplex=False), context.Pipe(duplex=False)
            process = context.Process(target=serve, args=(their_orders, their_news), name="navigator", daemon=True)
            with their_orders, their_news:
                process.start()
            self._process, self._orders, self._sent = process, orders, None
            self._reader = threading.Thread(target=self._read, args=(news,), name="worker reader", daemon=True)
            self._reader.start()
        return self._orders

    def _send(self, message: object) -> None:
        # If the process has died, the reader notices and has the open jobs sent again.
        with suppress(OSError):
            if self._orders:
                self._orders.send(message)

    def _send_job(self, job: Job, world: World) -> None:
        if self._latest.get(job.channel) == job.ticket:
            try:
                self._connection()
                self._send((job, packed(world, self._sent)))
                self._sent = world
            except Exception:
                self._report(Update(job.channel, job.ticket, "failed", traceback.format_exc()))

    def _report(self, update: Update) -> None:
        with self._lock:
            if not self.is_current(update) or update.channel not in self._open:
                return
            if update.status not in ("progress", "partial"):
                del self._open[update.channel]
        self._on_update(update)

    def _read(self, news: Connection) -> None:
        with news, suppress(EOFError, OSError):
            while True:
                self._report(news.recv())
        self._tasks.put(self._restart)

    def _stop_process(self) -> None:
        if self._process and self._orders and self._reader:
            self._process.kill()
            self._process.join()
            self._orders.close()
            self._reader.join()
        self._process = self._orders = self._reader = None

    def _restart(self) -> None:
        """Each open job gets one more try, so a job that kills the process cannot do so for ever."""
        self._stop_process()
        with self._lock:
            jobs = list(self._open.values())
        for job, world in jobs:
            if job.ticket in self._retried:
                self._report(Update(job.channel, job.ticket, "failed", _DIED))
            else:
                self._send_job(job, world)
        self._retried = {job.ticket for job, _ in jobs}
