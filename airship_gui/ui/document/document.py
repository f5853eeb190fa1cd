"""The open campaign's file: opening, saving, and never losing work on the way."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.document_file import (
    Abandoned,
    Stamp,
    backups_of,
    changed_on_disk,
    open_campaign,
    save_campaign,
)
from airship_gui.drawing.pictures import unpack
from airship_gui.errors import Refusal
from airship_gui.ui.document.autosave import Autosave
from airship_gui.ui.document.backups import BackupsDialog, when_text
from airship_gui.ui.kit.dialog import Question
from airship_gui.ui.kit.files import ask_for_file
from airship_gui.ui.session.background import Background
from airship_gui.ui.session.preferences import origin_of, recent_files, remember_file
from airship_gui.ui.session.session import Session

_FILTERS = ("Airship campaigns (*.airship)", "All files (*)")
_Then = Callable[[], object]


def _ready_to_show(path: Path) -> tuple[Campaign, Stamp]:
    campaign, stamp = open_campaign(path)
    unpack(campaign.map.picture)
    return campaign, stamp


def _nothing() -> None: ...


class Document(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session, self.background = window, session, Background(self)
        self.path: Path | None = None
        self._stamp: Stamp | None = None
        self._saved: Campaign | None = session.campaign
        self.autosave = Autosave(self, session, self.background, lambda: (self.unsaved, self.path, self._stamp))
        session.changed.connect(self.changed)

    @property
    def unsaved(self) -> bool:
        return self._session.campaign is not self._saved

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
        self.background.finish()
        self._session.open(campaign)
        self._saved = None if unsaved else self._session.campaign
        self.attach(path, stamp)
        self.autosave.now()

    def attach(self, path: Path | None, stamp: Stamp | None) -> None:
        self.path, self._stamp = path, stamp
        if path:
            remember_file(path)
        self.changed.emit()

    def when_safe(self, then: _Then) -> None:
        """Go on once the open campaign is saved, or the GM has chosen to give its changes up."""
        self._session.interrupted.emit()
        self.background.finish()
        if not self.unsaved:
            then()
            return
        text = f"“{self._session.campaign.name}” has changes that are not saved."
        Question(self._window, "Save first?", text, {"Save": lambda: self.save(then), "Don't save": then}).open()

    def _unless_changed(self, asked_about: Campaign, adopt: _Then) -> None:
        """The GM may have gone on working while a large file was read."""
        adopt() if self._session.campaign is asked_about else self.when_safe(adopt)

    def begin_another(self, make: Callable[[Callable[[Campaign], None]], object]) -> None:
        """`make` hands over a new or imported campaign. Unsaved work is asked about first, so Cancel wastes none."""

        def begin(asked_about: Campaign) -> None:
            make(lambda campaign: self._unless_changed(asked_about, partial(self.adopt, campaign, unsaved=True)))

        self.when_safe(lambda: begin(self._session.campaign))

    def choose_and_open(self) -> None:
        ask_for_file(self._window, "Open a campaign", _FILTERS, self.folder, self.open)

    def open(self, path: Path, as_copy: bool = False) -> None:
        """A file that will not load leaves the open campaign alone. A copy is untitled, and can harm no file."""

        def read(asked_about: Campaign) -> None:
            def opened(found: tuple[Campaign, Stamp]) -> None:
                adopt = partial(self.adopt, found[0]) if as_copy else partial(self.adopt, found[0], path, found[1])
                self._unless_changed(asked_about, adopt)

            self.background.run(lambda: _ready_to_show(path), opened, partial(self.will_not_open, path), channel="open")

        self.when_safe(lambda: read(self._session.campaign))

    def will_not_open(self, path: Path, refusal: Refusal) -> None:
        answers = {"Open a backup…": lambda: self.choose_backup(path)} if backups_of(path) else None
        Question(self._window, "That campaign cannot be opened", str(refusal), answers).open()

    def choose_backup(self, path: Path | None = None) -> None:
        path = path or self.path
        if not path or not (backups := backups_of(path)):
            raise Refusal("There are no backups yet. One is kept each time that you save over a campaign.")
        BackupsDialog(self._window, path, backups, partial(self.open, as_copy=True)).open()

    def save(self, then: _Then = _nothing) -> None:
        if self.path:
            self._write(self.path, then, check=True)
        else:
            self.save_as(then)

    def save_as(self, then: _Then = _nothing) -> None:
        ask_for_file(
            self._window,
            "Save the campaign",
            _FILTERS,
            self.suggested(".airship"),
            lambda path: self._write(path, then),
            saving=True,
        )

    def _write(self, path: Path, then: _Then, check: bool = False) -> None:
        # An earlier save must land first, or its own change to the file would look like someone else's.
        self.background.finish()
        campaign, stamp = self._session.campaign, self._stamp

        def write() -> Stamp | None:
            foreign = check and (changed_on_disk(path, stamp) if stamp else path.exists())
            return None if foreign else save_campaign(campaign, path)

        def written(new: Stamp | None) -> None:
            if new is None:
                text = (
                    f"{path.name} may have been changed by another program or window since you opened it. "
                    "If you overwrite it, that version is kept as a backup."
                )
                answers = {"Save as…": lambda: self.save_as(then), "Overwrite": lambda: self._write(path, then)}
                Question(self._window, "The file has changed", text, answers).open()
                return
            self._saved = campaign
            self.attach(path, new)
            self.autosave.now()
            if then is not _nothing:
                self.when_safe(then)

        def failed(refusal: Refusal) -> None:
            Question(self._window, "Not saved", str(refusal), {"Save as…": lambda: self.save_as(then)}).open()

        self.background.run(write, written, failed)

    def offer_recovery(self, found: list[Abandoned]) -> None:
        """The newest copy that a crash left. Any other waits for the next start, or for this one to be discarded."""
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
        def recovered(found: tuple[Campaign, Stamp]) -> None:
            # The first save asks only if the original has changed since the copy was made.
            self.adopt(found[0], left.original, origin_of(left.copy), unsaved=True)
            self.autosave.now(then=left.discard)

        self.when_safe(
            lambda: self.background.run(
                lambda: open_campaign(left.copy), recovered, partial(self.will_not_open, left.copy)
            )
        )
