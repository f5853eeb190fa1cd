"""Drawing a clearing, in the airfield's dialog or right in the runway inset."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from airship_gui.campaign.campaign import Campaign, item_by_id
from airship_gui.campaign.edits.map_edits import with_airfield
from airship_gui.errors import Refusal
from airship_gui.rules.maneuvers import GroundFlaw
from airship_gui.ui.editors.clearing_pad import ClearingPad
from airship_gui.ui.kit.fields import check_field
from airship_gui.ui.kit.widgets import ENTER_KEYS, ElidedLabel, button, column, row
from airship_gui.ui.session.session import Session
from airship_gui.world.airfields import Airfield, Clearing

GROUNDS: tuple[GroundFlaw, ...] = ("uneven", "muddy")
_USUAL_BEAM_FT = 50
_INSET_SIZE = 500, 380


def ticked_ground(boxes: Sequence[QCheckBox]) -> tuple[GroundFlaw, ...]:
    return tuple(ground for ground, each in zip(GROUNDS, boxes, strict=True) if each.isChecked())


class ClearingEditor(QWidget):
    def __init__(self, campaign: Campaign, clearing: Clearing | None) -> None:
        super().__init__()
        self.beam_ft = campaign.ship.beam_ft(campaign.book) if campaign.ship else _USUAL_BEAM_FT
        self.pad = ClearingPad(clearing.outline if clearing else (), float(self.beam_ft))
        self.ground = [check_field(each.capitalize(), bool(clearing and each in clearing.ground)) for each in GROUNDS]
        self.setLayout(column(self.pad, row(*self.ground, 1, button("Start again", self.pad.clear), spacing=14)))

    @property
    def clearing(self) -> Clearing | None:
        return Clearing(self.pad.outline, ticked_ground(self.ground)) if len(self.pad.outline) > 2 else None


class InsetEditor(QFrame):
    """Takes the inset's corner of the map until the outline is done. One that the GM wanders away from is kept."""

    def __init__(self, map: QWidget, corner: QRect, session: Session, airfield: Airfield) -> None:
        super().__init__(map)
        self._session, self._id = session, airfield.id
        self.setProperty("look", "prompt")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.editor, title = ClearingEditor(session.campaign, airfield.clearing), ElidedLabel("strong")
        title.setText(f"Clearing at {airfield.name}")
        heading = row(title, button("Cancel", self.close), button("Done", self._done, primary=True))
        self.setLayout(column(heading, self.editor, margin=10))
        room = map.rect().adjusted(8, 8, -8, -8)
        rect = QRect(0, 0, *_INSET_SIZE)
        rect.moveBottomRight(corner.bottomRight())
        rect.moveLeft(max(rect.left(), room.left()))
        self.setGeometry(rect & room)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        session.scene_changed.connect(self._close_if_left)
        session.opened.connect(self.close)
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._done()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if map := self.parentWidget():
            map.setFocus()

    def _close_if_left(self) -> None:
        if self.isVisible() and self._session.scene.selected != self._id:
            self.close()
            if self.editor.clearing:
                self._session.attempt("Draw a clearing", self._drawn)

    def _drawn(self, campaign: Campaign) -> Campaign:
        airfield, clearing = item_by_id(campaign.airfields, self._id), self.editor.clearing
        if airfield is None or airfield.clearing == clearing:
            return campaign
        if not clearing and not airfield.runways:
            raise Refusal("This field has no runway, so its clearing needs at least three corners.")
        return with_airfield(campaign, replace(airfield, clearing=clearing))

    def _done(self) -> None:
        if self._session.attempt("Draw a clearing", self._drawn):
            self.close()
