"""Keeps a recovery copy of unsaved work, a moment after each change and off the UI thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from airship_gui.campaign.files.document_file import recovery_folder
from airship_gui.campaign.files.recovery import Recovery
from airship_gui.campaign.files.storage import Stamp
from airship_gui.errors import Refusal
from airship_gui.ui.session.background import Background
from airship_gui.ui.session.session import Session

# It waits for a lull, so as not to compete with a gesture, but never for long.
_LULL_MS, _LONGEST_MS = 700, 4000
# After a failure it tries again by itself, less and less often.
_FIRST_RETRY_MS, _LAST_RETRY_MS = 1000, 15_000


class Autosave(QObject):
    def __init__(
        self,
        parent: QObject,
        session: Session,
        background: Background,
        status: Callable[[], tuple[bool, Path | None, Stamp | None]],
    ) -> None:
        """`status` gives whether there is unsaved work, the campaign's file, and what that last held."""
        super().__init__(parent)
        self._session, self._background, self._status = session, background, status
        self.recovery = Recovery(recovery_folder())
        self._failing = False
        self._lull, self._longest = (QTimer(self, singleShot=True, interval=wait) for wait in (_LULL_MS, _LONGEST_MS))
        self._retry = QTimer(self, singleShot=True)
        for timer in (self._lull, self._longest, self._retry):
            timer.timeout.connect(self.now)
        session.changed.connect(self._schedule)

    def _schedule(self) -> None:
        self._lull.start()
        if not self._longest.isActive():
            self._longest.start()

    def _stop(self) -> None:
        self._lull.stop()
        self._longest.stop()
        self._retry.stop()

    def now(self, then: Callable[[], object] | None = None) -> None:
        self._stop()
        campaign, (unsaved, path, stamp) = self._session.campaign, self._status()

        def done(copy: object) -> None:
            if self._failing and copy:
                self._session.said.emit("Autosave is working again.")
            self._failing = False
            if then:
                then()

        job: Callable[[], object] = self.recovery.discard
        if unsaved:
            job = partial(self.recovery.write, campaign, path, stamp)
        self._background.run(job, done, self._failed, channel="" if then else "autosave")

    def _failed(self, refusal: Refusal) -> None:
        if self._failing:
            self._retry.start(min(2 * self._retry.interval(), _LAST_RETRY_MS))
        else:
            self._session.said.emit(f"Autosave is not working, and will keep trying. {refusal}")
            self._retry.start(_FIRST_RETRY_MS)
        self._failing = True

    def close(self) -> None:
        """The work is saved or given up."""
        self._background.cancel("autosave")
        self._background.finish()
        self._stop()
        self.recovery.discard()
