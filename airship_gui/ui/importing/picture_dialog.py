"""Fits hexes to a picture: by its printed grid, by clicked centres or by its scale bar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QSlider, QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.map_edits import with_scale
from airship_gui.campaign.edits.picture_edits import blank_campaign, side_effects, with_picture
from airship_gui.errors import Refusal
from airship_gui.importers.pictures.grid_fit import (
    GridFit,
    fit_from_centres,
    fit_from_scale_bar,
    keeping_numbers,
    spread_over,
)
from airship_gui.rules.rulebook import USUAL_HEX_MILES
from airship_gui.ui.editors.new_campaign import ready_to_play
from airship_gui.ui.editors.scale import add_scale_field
from airship_gui.ui.importing.fit_fields import FitFields, within_limits
from airship_gui.ui.importing.fit_view import FitView, Method
from airship_gui.ui.importing.picture_file import (
    BLANK_IS_FLAT,
    PictureFile,
    printed_grid,
    read_picture,
    ready_to_draw,
    stored_picture,
)
from airship_gui.ui.importing.preview import beside
from airship_gui.ui.kit.dialog import Dialog, Question
from airship_gui.ui.kit.fields import Form, OptionalField, Tiles, text_field
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.kit.widgets import column, label
from airship_gui.ui.session.background import Background
from airship_gui.ui.session.reading_dialog import busy_bar, read_then
from airship_gui.ui.session.session import Session
from airship_gui.world.hex_map import Numbering
from airship_gui.world.picture import Alignment
from airship_gui.world.terrain import TERRAIN_CODES

_NUDGING = "On the picture, arrow keys or Shift-drag move the hexes, and Shift with an arrow key stretches them."
# Each method's name, icon and instructions.
_METHODS: dict[Method, tuple[str, str, str]] = {
    "nudge": ("Nudge", "arrow-all", "The pink corners should sit on the printed ones, right across the picture."),
    "centres": (
        "Click centres",
        "target",
        "Click the centres of two hexes that touch, then of one a few hexes off. Backspace takes a click back.",
    ),
    "scale": ("Scale bar", "ruler", "Drag along the scale bar, or any known distance, and type its miles."),
}
_SAMPLE = np.array([TERRAIN_CODES[name] for name in ("water", "forest", "mountains", "desert")], np.uint8)


def _read(window: QWidget, path: Path, then: Callable[[PictureFile], object]) -> None:
    read_then(window, f"“{path.name}”", lambda: ready_to_draw(read_picture(path)), then)


def new_from_picture(window: QWidget, path: Path, create: Callable[[Campaign], object]) -> None:
    _read(window, path, lambda source: PictureDialog(window, source, None, create).open())


def put_picture(window: QWidget, path: Path | None, session: Session) -> None:
    """Under the open campaign, as one undo step. With no path, its own picture is aligned again."""

    def fit(source: PictureFile) -> None:
        step = "Put a picture under the map" if path else "Align the picture"
        PictureDialog(window, source, session, partial(session.edit, step)).open()

    if path:
        _read(window, path, fit)
    elif picture := session.campaign.map.picture:
        read_then(window, "the picture", partial(stored_picture, picture), fit)


class PictureDialog(Dialog):
    """With no `session` it makes a new one."""

    def __init__(
        self, parent: QWidget, source: PictureFile, session: Session | None, done: Callable[[Campaign], object]
    ) -> None:
        super().__init__(parent, "Fit hexes to the picture", "Apply" if session else "Create")
        self._source, self._session, self._done, self._background = source, session, done, Background(self)
        campaign = self._campaign
        self._old = campaign.map.picture if campaign else None
        self._painted = campaign.map.terrain.codes() if campaign else np.zeros((1, 1), np.uint8)
        self.fit: GridFit | None = None
        self._lay_out()
        self._connect()
        self._use("nudge")
        self._show_terrain()
        if campaign and self._old is source.picture:
            self._set(GridFit(campaign.map.grid, source.picture.alignment))
        else:
            self._set(spread_over(source.size, campaign.map.grid) if campaign else None)
            self._find()
        self.view.setFocus()

    @property
    def _campaign(self) -> Campaign | None:
        """As it is now: a route that was being worked out may have arrived since the dialog opened."""
        return self._session.campaign if self._session else None

    def _lay_out(self) -> None:
        top, lower, source = Form(), Form(), self._source
        self.view, self._busy = FitView(source), busy_bar()
        self.name = text_field(source.name, "Untitled")
        if not self._campaign:
            top.add("Name", self.name)
        self.scale = add_scale_field(top, self._campaign.map.hex_miles if self._campaign else USUAL_HEX_MILES)
        self.scale.setEnabled(not (self._campaign and self._campaign.moving))
        self.methods = Tiles({method: (name, icon(art)) for method, (name, art, _) in _METHODS.items()}, 3)
        self._status, self._hint = label(look="strong", wrap=True), label(look="muted", wrap=True)
        self._effects = label(look="warning", wrap=True)
        self.miles = OptionalField(None, "Type its miles", 0.1, 100_000, "miles")
        self.miles.setAccessibleName("Miles along the scale bar")
        self.fields = FitFields(self._campaign.map.numbering if self._campaign else Numbering())
        self._first_opacity = (self._old or source.picture).terrain_opacity
        self.opacity = lower.add("Terrain opacity", QSlider(Qt.Orientation.Horizontal))
        self.opacity.setMaximum(100)
        self.opacity.setValue(round(self._first_opacity * 100))
        notes = label(" ".join((*source.remarks, BLANK_IS_FLAT)), "muted", wrap=True)
        side = column(top, self._status, self._busy, self.methods, self._hint, self.miles, self.fields, lower, notes, 1)
        main = column(self.view, label(_NUDGING, "muted", wrap=True), self._effects)
        main.setStretch(0, 1)
        self._busy.hide()
        self._status.hide()
        self.add_button("Find the printed grid", self._find)
        self.fill(beside(side, 360, main))
        self.resize(QSize(1400, 900).boundedTo(self.screen().availableSize() * 0.9))

    def _connect(self) -> None:
        self._sampling = QTimer(self, singleShot=True, interval=1500)
        self._sampling.timeout.connect(self._show_terrain)
        self.opacity.valueChanged.connect(lambda: self._sampling.start())
        self.opacity.valueChanged.connect(self._show_terrain)
        self.methods.picked.connect(self._pick)
        self.view.marked.connect(self._marked)
        self.view.nudged.connect(self._nudged)
        self.miles.valueChanged.connect(self._fit_marks)
        self.fields.edited.connect(self._set_by_hand)
        for signal in (self.fields.hexes.activated, self.scale.valueChanged):
            signal.connect(lambda: self._fit_marks() if self.view.method == "scale" else None)
        self.fields.numbers.changed.connect(lambda: self._set(self.fit))
        self.finished.connect(lambda: self._background.cancel("find"))

    def _say(self, status: str, busy: bool = False) -> None:
        if not busy:
            self._background.cancel("find")
        self._busy.setVisible(busy)
        self._status.setText(status)
        self._status.setVisible(bool(status))
        self.confirm.setEnabled(self.fit is not None and not busy)

    def _find(self) -> None:
        self._say("Looking for a printed grid…", busy=True)
        self._background.run(partial(printed_grid, self._source.picture), self._found, self._not_found, "find")

    def _found(self, fit: GridFit | None) -> None:
        if fit:
            self._use("nudge")
            self._set(self._numbered(fit))
            self._say(f"Found a printed grid of {fit.grid.columns:,} × {fit.grid.rows:,} hexes.")
        else:
            self._not_found("No printed grid was found.")

    def _not_found(self, reason: object) -> None:
        self._use("nudge" if self.fit else "scale")
        self._say(str(reason))

    def _pick(self) -> None:
        self._use(self.methods.chosen)
        self._set(self.fit)
        self._say("")
        self.view.setFocus()

    def _use(self, method: Method) -> None:
        self.methods.choose(method)
        self.view.use(method)
        self._hint.setText(_METHODS[method][2])
        self.miles.setVisible(method == "scale")

    def _numbered(self, fit: GridFit) -> GridFit:
        if not self._campaign:
            return fit
        was = self._source.picture.alignment
        return keeping_numbers(
            fit, self._campaign.map.grid, (was.x, was.y) if self._old is self._source.picture else None
        )

    def _marked(self) -> None:
        self._fit_marks()
        if self.view.method == "scale":
            self.miles.setFocus()
            self.miles.selectAll()

    def _fit_marks(self) -> None:
        marks, size = self.view.marks, self._source.size
        if len(marks) < 2 or (self.view.method == "scale" and not self.miles.optional):
            return
        try:
            if self.view.method == "centres":
                fit = fit_from_centres(size, marks)
            else:
                miles, layout = float(self.miles.amount), self.fields.hexes.chosen
                fit = fit_from_scale_bar(size, marks[0], marks[1], miles, layout, self.scale.amount)
        except Refusal as refusal:
            self.complain(refusal)
            self.confirm.setEnabled(False)
        else:
            self._set_by_hand(self._numbered(fit))

    def _nudged(self, alignment: Alignment) -> None:
        if self.fit:
            self._set_by_hand(replace(self.fit, alignment=alignment))

    def _set_by_hand(self, fit: GridFit) -> None:
        self._set(replace(fit, alignment=within_limits(fit.alignment)))
        self._say("")

    def _set(self, fit: GridFit | None) -> None:
        old, self.fit = self.fit, fit
        self.fields.setEnabled(fit is not None)
        if not fit:
            return
        if not old or old.grid != fit.grid:
            self._blank, self._warning, self._refusal = blank_campaign(fit.grid), "", ""
            try:
                self._warning = " ".join(side_effects(self._campaign or self._blank, fit.grid))
            except Refusal as refusal:
                self._refusal = str(refusal)
            self._show_terrain()
        self.complain(self._refusal)
        self._effects.setText(self._warning)
        self._effects.setVisible(bool(self._warning))
        self.fields.show_fit(fit)
        self.view.show_hexes(fit, replace(self._blank.map, numbering=self.fields.numbers.numbering))

    def _show_terrain(self) -> None:
        """While nothing is painted, a sample shows for a moment what the slider does."""
        codes = None
        if self.fit and self._painted.any():
            codes = self._painted[: self.fit.grid.rows, : self.fit.grid.columns]
        elif self.fit and self._sampling.isActive():
            columns, rows = self.fit.grid.columns, self.fit.grid.rows
            codes = np.broadcast_to(_SAMPLE[np.arange(columns) * len(_SAMPLE) // columns], (rows, columns))
        self.view.show_terrain(codes, self.opacity.value() / 100)

    def accept(self) -> None:
        if not self.fit:
            return
        untouched = self.opacity.value() == round(self._first_opacity * 100)
        opacity = self._first_opacity if untouched else self.opacity.value() / 100
        picture = replace(self._source.picture, alignment=self.fit.alignment, terrain_opacity=opacity)
        campaign = self._campaign or ready_to_play(self._blank, self.name.text())
        try:
            campaign = with_scale(campaign, self.scale.amount)
            finish = partial(
                self._finish, with_picture(campaign, picture, self.fit.grid, self.fields.numbers.numbering)
            )
        except Refusal as refusal:
            self.complain(refusal)
            return
        if self._warning:
            Question(self, "Change the map?", f"{self._warning} Undo brings it all back.", {"Change it": finish}).open()
        else:
            finish()

    def _finish(self, campaign: Campaign) -> None:
        super().accept()
        self._done(campaign)
