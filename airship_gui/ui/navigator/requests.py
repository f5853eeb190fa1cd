"""The panels' requests for the worker process, and their results back on the UI thread."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from airship_gui.voyage.state import State
from airship_gui.world.world import World

if TYPE_CHECKING:
    from airship_gui.planning.jobs import Update
    from airship_gui.planning.worker import Worker

T = TypeVar("T")


class WorkerLink(QObject):
    """Owns the worker, which it starts once the window has been painted so that start-up does not wait for it."""

    started = Signal()
    reported = Signal(object)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.worker: Worker | None = None
        self._starter = QTimer(self, singleShot=True)
        self._starter.timeout.connect(self._start)
        self._closed = False
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            self._starter.start()
        return False

    def _start(self) -> None:
        from airship_gui.planning.jobs import prepare_for_planning
        from airship_gui.planning.worker import Worker

        if not self._closed:
            self.worker = Worker("navigator", prepare_for_planning, self.reported.emit, retry=True, threads=True)
            self.started.emit()

    def close(self) -> None:
        worker, self.worker, self._closed = self.worker, None, True
        if worker:
            worker.close()


class Request(QObject, Generic[T]):
    """One piece of work at a time. `value` outlives its request, for a panel to show faded while it is not `fresh`."""

    changed = Signal()

    def __init__(self, link: WorkerLink, channel: str) -> None:
        super().__init__(link)
        self.value: T | None = None
        self.status: Literal["idle", "running", "done", "refused"] = "idle"
        self.fresh, self.share, self.refusal = False, 0.0, ""
        self._link, self._channel = link, channel
        self._unsent: tuple[Callable[..., object], World] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._send)
        link.started.connect(self._send)
        link.reported.connect(self._on_update, Qt.ConnectionType.QueuedConnection)

    @property
    def result(self) -> T | None:
        """Finished, and for the latest request."""
        return self.value if self.status == "done" else None

    def request(self, work: Callable[..., object], state: State, world: World, wait_ms: int, **options: Any) -> None:
        """Requests within `wait_ms` of one another share one send, which carries the last of them."""
        self._drop()
        self._unsent = partial(work, state, **options), world
        self.status = "running"
        if not self._timer.isActive() or self._timer.remainingTime() > wait_ms:
            self._timer.start(wait_ms)
        self.changed.emit()

    def cancel(self) -> None:
        if self.status != "idle":
            self._drop()
            self._timer.stop()
            self.changed.emit()

    def forget(self) -> None:
        self.value = None
        self.cancel()

    def _drop(self) -> None:
        if self._link.worker:
            self._link.worker.cancel(self._channel)
        self._unsent, self.status = None, "idle"
        self.fresh, self.share, self.refusal = False, 0.0, ""

    def _send(self) -> None:
        if self._unsent and self._link.worker:
            self._link.worker.submit(self._channel, *self._unsent)
            self._unsent = None

    def _on_update(self, update: "Update") -> None:
        worker = self._link.worker
        if update.channel != self._channel or not worker or not worker.is_current(update):
            return
        self.share = update.share
        if update.status in ("partial", "done"):
            self.value, self.fresh = update.value, True
            self.status = "done" if update.status == "done" else "running"
        elif update.status != "progress":
            self.value, self.fresh, self.status = None, False, "refused"
            self.refusal = update.value.strip().splitlines()[-1]
        self.changed.emit()
        if update.status == "failed":
            # A fault in the worker deserves the same report as one here.
            raise RuntimeError(f"The background work on {self._channel} failed:\n{update.value}")
