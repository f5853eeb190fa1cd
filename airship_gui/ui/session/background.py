"""File work and the like, off the UI thread, one job at a time and in order."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from airship_gui.errors import Refusal

T = TypeVar("T")


class _Notifier(QObject):
    """Signals from other threads. It lives for good: a signal of a dialog that is being deleted would crash."""

    job_ended = Signal()


_NOTIFIER = _Notifier()


class Background(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1)
        self._jobs: list[tuple[Future[Any], Callable[[Any], object], Callable[[Refusal], object], str]] = []
        _NOTIFIER.job_ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def is_busy_with(self, channel: str) -> bool:
        return any(its_channel == channel for *_, its_channel in self._jobs)

    def run(
        self, job: Callable[[], T], done: Callable[[T], object], refused: Callable[[Refusal], object], channel: str = ""
    ) -> None:
        """`done` or `refused` is called on the UI thread. A job drops any earlier one on its `channel`."""
        if channel:
            self.cancel(channel)
        future = self._pool.submit(job)
        self._jobs.append((future, done, refused, channel))
        future.add_done_callback(lambda _: _NOTIFIER.job_ended.emit())

    def cancel(self, channel: str) -> None:
        for future, *_, its_channel in self._jobs:
            if its_channel == channel:
                future.cancel()
        self._jobs = [job for job in self._jobs if job[3] != channel]

    def _deliver(self, waiting: bool = False) -> None:
        while self._jobs and (waiting or self._jobs[0][0].done()):
            future, done, refused, _ = self._jobs.pop(0)
            try:
                result = future.result()
            except Refusal as refusal:
                refused(refusal)
            else:
                done(result)

    def finish(self) -> None:
        """Wait for every job, and deliver its result. This holds the window, so it is only for closing."""
        self._deliver(waiting=True)
