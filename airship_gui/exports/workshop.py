"""A process that makes exports for the window.

The painter's caches belong to one thread, Python threads would make the window stutter, and only a process can be
stopped in the middle of encoding a picture.
"""

import multiprocessing
import pickle
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeAlias

from PySide6.QtGui import QFont, QGuiApplication

from airship_gui.errors import Refusal
from airship_gui.exports.headless import start_qt
from airship_gui.planning.progress import Watch

# A `partial` of a module's function, which is called with `watch=`.
Job: TypeAlias = Callable[..., bytes]
_OUT_OF_MEMORY = "The export stopped before it was done. It may have run out of memory: try a smaller one."
_PROGRESS_STEP = 0.01


def _answer(job: Job, line: Connection) -> bytes | str:
    """The file, or why there is none."""
    told = 0.0

    def watch(share: float) -> None:
        nonlocal told
        if share >= told + _PROGRESS_STEP:
            line.send(told := float(share))

    try:
        return job(watch=watch)
    except Refusal as refusal:
        return str(refusal)
    except MemoryError:
        return _OUT_OF_MEMORY
    except Exception as error:
        traceback.print_exc()
        return f"The export failed on a fault in the program: {error!r}."


def _serve(line: Connection, face: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    start_qt()
    QGuiApplication.setFont(QFont(face))
    # Loaded while the GM is still choosing.
    from airship_gui.exports import briefing, logs  # noqa: F401

    with suppress(EOFError, OSError):
        while True:
            line.send(_answer(line.recv(), line))


class Workshop:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._line, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, QFont().family()), name="export", daemon=True)
        with theirs:
            try:
                self._process.start()
            except OSError as error:
                raise Refusal(f"The export could not be started: {error.strerror}.") from None

    @property
    def is_open(self) -> bool:
        return self._process.is_alive()

    def order(self, job: Job, watch: Watch) -> Callable[[], bytes]:
        """Takes the job as it is now. What it gives waits for the file, so call that on another thread."""
        packed = pickle.dumps(job)

        def wait() -> bytes:
            try:
                self._line.send_bytes(packed)
                while isinstance(news := self._line.recv(), float):
                    watch(news)
            except (EOFError, OSError):
                raise Refusal(_OUT_OF_MEMORY) from None
            if not isinstance(news, bytes):
                raise Refusal(news)
            return news

        return wait

    def close(self) -> None:
        self._process.kill()
        self._process.join()
