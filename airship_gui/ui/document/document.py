"""The open campaign's file: opening, saving, and never losing work on the way."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.backups import backups_of, is_backup
from airship_gui.campaign.files.document_file import Saved, changed_on_disk, open_campaign, save_campaign
from airship_gui.campaign.files.recovery import Abandoned
from airship_gui.campaign.files.storage import Stamp
from airship_gui.drawing.pictures import unpack
from airship_gui.errors import Refusal
from airship_gui.ui.document.autosave import Autosave
from airship_gui.ui.document.backups import BackupsDialog, when_text
from airship_gui.ui.kit.dialog import Question
from airship_gui.ui.kit.files import ask_for_file
from airship_gui.ui.session.background import Background
from airship_gui.ui.session.preferences import recent_files, remember_file
from airship_gui.ui.session.session import Session

_FILTERS = ("Airship campaigns (*.airship)", "All files (*)")
_Then = Callable[[], object]


def _ready_to_show(path: Path) -> tuple[Campaign, Stamp]:
    campaign, stamp = open_campaign(path)
    unpack(campaign.map.picture)
    return campaign, stamp


def _nothing() -> None: ...


class Document(QObject):
    """The window's link to its file. The disk is used on another thread, which only `close` waits for."""

    changed = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session, self.background = window, session, Background(self)
        self.path: Path | None = None
        self.stamp: Stamp | None = None
        self._saved: Campaign | None = session.campaign
        self._after_this_save: list[_Then] = []
        self.autosave = Autosave(self, session, self.background, lambda: (self.unsaved, self.path, self.stamp))
        session.changed.connect(self.changed)

    @property
    def unsaved(self) -> bool:
        return self._session.campaign is not self._saved

    @property
    def is_safe(self) -> bool:
        """Whether the campaign could leave the window now with nothing lost."""
        is_gone = self.path is not None and not os.path.lexists(self.path)
        return not (self.unsaved or is_gone or self.background.is_busy_with("save"))

    @property
    def folder(self) -> Path:
        return next((path.parent for path in (self.path, *recent_files()) if path), Path.home())

    def suggested(self, suffix: str) -> Path:
        stem = self.path.stem if self.path else re.sub(r"[^\w '-]+", " ", self._session.campaign.name).strip()[:60]
        return self.folder / f"{stem or 'Untitled'}{suffix}"

    def adopt(
        self, campaign: Campaign, path: Path | None = None, stamp: Stamp | None = None, unsaved: bool = False
    ) -> None:
        """Put another campaign in the window, giving up the one that is there."""
        self._session.open(campaign)
        self._saved = None if unsaved else self._session.campaign
        self.attach(path, stamp)
        self.autosave.now()

    def attach(self, path: Path | None, stamp: Stamp | None) -> None:
        self.path, self.stamp = path, stamp
        if path:
            remember_file(path)
        self.changed.emit()

    def close(self) -> None:
        """The work is saved or given up."""
        self._after_this_save.clear()
        self.background.cancel("open")
        self.autosave.close()

    def _between_saves(self, then: _Then) -> None:
        """Go on now, or once the save in flight has landed. If that fails, the GM is told and nothing goes on."""
        if self.background.is_busy_with("save"):
            self._after_this_save.append(then)
        else:
            then()

    def when_safe(self, then: _Then) -> None:
        """Go on once the open campaign is saved, or the GM has chosen to give its changes up."""

        def ask() -> None:
            if self.is_safe:
                then()
                return
            fault = "has changes that are not saved" if self.unsaved else f"is no longer at {self.path}"
            text = f"“{self._session.campaign.name}” {fault}."
            Question(self._window, "Save first?", text, {"Save": lambda: self.save(then), "Don't save": then}).open()

        self._session.interrupted.emit()
        self._between_saves(ask)

    def _unless_changed(self, asked_about: Campaign, adopt: _Then) -> None:
        """The GM may have gone on working, or saved, while a large file was read."""
        self._between_saves(lambda: adopt() if self._session.campaign is asked_about else self.when_safe(adopt))

    def begin_another(self, make: Callable[[Callable[[Campaign], None]], object]) -> None:
        """`make` hands over a new or imported campaign. Unsaved work is asked about first, so Cancel wastes none."""

        def begin(asked_about: Campaign) -> None:
            make(lambda campaign: self._unless_changed(asked_about, partial(self.adopt, campaign, unsaved=True)))

        self.when_safe(lambda: begin(self._session.campaign))

    def choose_and_open(self) -> None:
        ask_for_file(self._window, "Open a campaign", _FILTERS, self.folder, self.open)

    def open(self, path: Path, as_copy: bool = False) -> None:
        """A copy is untitled, and can harm no file. A backup always opens as one."""
        if as_copy or is_backup(path):
            self._read(path, lambda campaign, _: self.adopt(campaign))
        else:
            self._read(path, lambda campaign, stamp: self.adopt(campaign, path, stamp))

    def _read(self, path: Path, adopt: Callable[[Campaign, Stamp], object]) -> None:
        """A file that will not load leaves the open campaign alone."""

        def read(asked_about: Campaign) -> None:
            def opened(found: tuple[Campaign, Stamp]) -> None:
                self._unless_changed(asked_about, partial(adopt, *found))

            self.background.run(lambda: _ready_to_show(path), opened, partial(self.will_not_open, path), channel="open")

        self.when_safe(lambda: read(self._session.campaign))

    def will_not_open(self, path: Path, refusal: Refusal) -> None:
        answers = {"Open a backup…": lambda: self.choose_backup(path)} if backups_of(path) else None
        Question(self._window, "That campaign cannot be opened", str(refusal), answers).open()

    def choose_backup(self, path: Path | None = None) -> None:
        path = path or self.path
        if not path or not (backups := backups_of(path)):
            raise Refusal("There are no backups yet. One is kept each time that you save over a campaign.")
        BackupsDialog(self._window, path, backups, self.open).open()

    def save(self, then: _Then = _nothing) -> None:
        self._between_saves(lambda: self._write(self.path, then, check=True) if self.path else self.save_as(then))

    def save_as(self, then: _Then = _nothing) -> None:
        ask_for_file(
            self._window,
            "Save the campaign",
            _FILTERS,
            self.suggested(".airship"),
            lambda path: self._between_saves(lambda: self._write(path, then)),
            saving=True,
        )

    def _write(self, path: Path, then: _Then, check: bool = False) -> None:
        """Only between saves, or the earlier one's change to the file would look like someone else's."""
        campaign, stamp = self._session.campaign, self.stamp

        def write() -> Saved | None:
            foreign = changed_on_disk(path, stamp)
            return None if foreign and check else save_campaign(campaign, path, keep_old=foreign)

        def written(saved: Saved | None) -> None:
            if saved is None:
                self._ask_to_overwrite(path, then)
                return
            self._saved = campaign
            self.attach(path, saved.stamp)
            self.autosave.now()
            self._go_on(saved.warning, then)

        def failed(refusal: Refusal) -> None:
            self._after_this_save.clear()
            Question(self._window, "Not saved", str(refusal), {"Save as…": lambda: self.save_as(then)}).open()

        self.background.run(write, written, failed, channel="save")

    def _ask_to_overwrite(self, path: Path, then: _Then) -> None:
        self._after_this_save.clear()
        text = (
            f"{path.name} may have been changed by another program or window since you opened it. "
            "If you overwrite it, that version is kept as a backup."
        )
        answers = {"Save as…": lambda: self.save_as(then), "Overwrite": lambda: self._write(path, then)}
        Question(self._window, "The file has changed", text, answers).open()

    def _go_on(self, warning: str, then: _Then) -> None:
        """To whatever waited for a save that has landed."""
        waiting, self._after_this_save = self._after_this_save, []
        if warning:
            self._session.said.emit(warning)
        for each in waiting:
            self._between_saves(each)
        if then is _nothing:
            return
        if warning:
            # The window may be about to close, and the passing message with it.
            Question(self._window, "Saved", warning, {"Go on": lambda: self.when_safe(then)}).open()
        else:
            self.when_safe(then)

    def offer_recovery(self, found: list[Abandoned]) -> None:
        """The newest copy that a crash left. Any other waits for the next start, or for this one to be discarded."""
        # The GM may have opened the copy itself.
        found = [left for left in found if not (self.path and left.is_at(self.path))]
        if not found:
            return
        left, *others = found

        def discard() -> None:
            left.discard()
            self.offer_recovery(others)

        text = f"“{left.name}” was not saved last time. A copy was kept on {when_text(left.saved_at)}."
        Question(
            self._window,
            "Recover your work?",
            text,
            {"Recover": lambda: self._recover(left), "Discard it": discard},
            "Later",
        ).open()

    def _recover(self, left: Abandoned) -> None:
        def recovered(campaign: Campaign, _: Stamp) -> None:
            # The first save asks only if the original has changed since the copy was made.
            self.adopt(campaign, left.original, left.origin, unsaved=True)
            self.autosave.now(then=left.discard)

        self._read(left.copy, recovered)
