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
from multiprocessing.process import BaseProcess
from typing import TypeAlias

from PySide6.QtGui import QFont, QGuiApplication

from airship_gui.errors import Refusal
from airship_gui.exports.headless import start_qt
from airship_gui.planning.progress import Progress

# A `partial` of a module's function, which is called with `progress=`.
Job: TypeAlias = Callable[..., bytes]
_OUT_OF_MEMORY = "The export stopped before it was done. It may have run out of memory: try a smaller one."
_PROGRESS_STEP = 0.01


def _answer(job: Job, line: Connection) -> bytes | str:
    """The file, or why there is none."""
    told = 0.0

    def progress(share: float) -> None:
        nonlocal told
        if share >= told + _PROGRESS_STEP:
            line.send(told := float(share))

    try:
        return job(progress=progress)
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
        self._running: tuple[BaseProcess, Connection] | None = None

    def start(self) -> None:
        """Unless it is running already. A failure to start is reported by `order`."""
        if self._running and self._running[0].is_alive():
            return
        self._running, context = None, multiprocessing.get_context("spawn")
        with suppress(OSError):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, QFont().family()), name="export", daemon=True)
            with theirs:
                process.start()
            self._running = process, ours

    def order(self, job: Job, progress: Progress) -> Callable[[], bytes]:
        """Takes the job as it is now. What it gives waits for the file, so call that on another thread."""
        self.start()
        if not self._running:
            raise Refusal("The export could not be started: the system would not run another process.")
        packed, line = pickle.dumps(job), self._running[1]

        def wait() -> bytes:
            try:
                line.send_bytes(packed)
                while isinstance(news := line.recv(), float):
                    progress(news)
            except (EOFError, OSError):
                raise Refusal(_OUT_OF_MEMORY) from None
            if not isinstance(news, bytes):
                raise Refusal(news)
            return news

        return wait

    def close(self) -> None:
        if self._running:
            self._running[0].kill()
            self._running[0].join()
        self._running = None
