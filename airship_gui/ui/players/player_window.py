"""The second screen. Everything on it is made from the players' campaign, which holds no secrets."""

import textwrap
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.players.view import players_campaign
from airship_gui.drawing.palette import FOG_OF_WAR
from airship_gui.drawing.scene import Scene
from airship_gui.text.dates import clock_text
from airship_gui.text.encounters import latest_encounters
from airship_gui.ui.flight.clock_label import ClockLabel
from airship_gui.ui.flight.effects import Effects
from airship_gui.ui.flight.gauges import Gauges
from airship_gui.ui.flight.log_list import LogList
from airship_gui.ui.kit.map_view import MapView
from airship_gui.ui.kit.widgets import ElidedLabel, box, column, label, row
from airship_gui.ui.players.glides import Glides
from airship_gui.ui.session.planner import Planner
from airship_gui.ui.session.session import Session

_MOST_ENCOUNTER = 600
_FOLLOWING_SCALE = 64


class PlayerWindow(QWidget):
    """It has no parent, so that it can lie behind the GM's window and be shared by itself in a video call."""

    closed = Signal()
    key_pressed = Signal(QKeyEvent)

    def __init__(self, session: Session, gm_view: MapView) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._session, self._gm_view, self._planner = session, gm_view, Planner(self)
        self._known: Campaign | None = None
        self.follows_ship = True
        self.map, self.effects, self._glides = MapView(), Effects(self), Glides(self)
        self.name, self.clock, self.arrival = (
            ElidedLabel("title"),
            ClockLabel(),
            ElidedLabel("muted"),
        )
        self.gauges, self.log = Gauges(explains=False), LogList("Log", "The voyage has not begun.")
        self.log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.encounter = label(look="strong", wrap=True)
        self._encounter_card = box(column(self.encounter, margin=10), "prompt")
        side = column(
            row(self.name, self.clock),
            self.clock.date,
            self.gauges,
            self.arrival,
            self._encounter_card,
            label("Log", "heading"),
            margin=14,
            spacing=10,
        )
        side.addWidget(self.log, 1)
        panel = box(side)
        panel.setFixedWidth(340)
        self.setLayout(row(self.map, panel, spacing=0))
        self.resize(1280, 720)
        full_screen = QAction("Full screen", self, shortcut=QKeySequence("F11"))
        full_screen.triggered.connect(lambda: self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen))
        self.addAction(full_screen)
        session.changed.connect(self._refresh)
        self._planner.changed.connect(self._show_arrival)
        self.effects.changed.connect(self._compose)
        self._glides.changed.connect(self._compose)
        gm_view.viewport_changed.connect(self._aim)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self.follow(self.follows_ship)

    def hideEvent(self, event: QHideEvent) -> None:
        self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.key_pressed.emit(event)

    def follow(self, ship: bool) -> None:
        """The ship, or else the GM's view."""
        self.follows_ship = ship
        if ship and self.map.scene and self.map.scene.ship_pose:
            self.map.set_viewport(
                replace(self.map.viewport, centre=self.map.scene.ship_pose.position, scale=_FOLLOWING_SCALE)
            )
        self._aim()

    def _aim(self) -> None:
        if not self.isVisible() or not (scene := self.map.scene):
            return
        if not self.follows_ship:
            self.map.set_viewport(self.map.viewport.fitted(self._gm_view.viewport.bounds()))
        elif scene.ship_pose:
            self.map.follow(scene.ship_pose.position, gliding=self._session.flying)

    def _compose(self) -> None:
        if known := self._known:
            scene = Scene(known, gliding=self._glides.poses(), for_players=True, handles=False, backdrop=FOG_OF_WAR)
            self.map.set_scene(self.effects.dress(scene))
            self._aim()

    def _show_arrival(self) -> None:
        plan, known = self._planner.plan, self._planner.of
        expected = plan and plan.outcome == "arrived" and known and (known.under_way or not known.voyage)
        self.arrival.setText(
            f"Expected to arrive {clock_text(plan.end.clock, known.calendar)}" if plan and known and expected else ""
        )

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        known = self._known = players_campaign(self._session.campaign)
        self.setWindowTitle(f"{known.name} · Players")
        self.name.setText(known.ship.name if known.ship else known.name)
        self.clock.show_campaign(known)
        self.gauges.show_campaign(known)
        self.log.show_voyage(known.voyage, known)
        met = latest_encounters(known.voyage.log if known.voyage else ())
        self.encounter.setText(
            textwrap.shorten(met, _MOST_ENCOUNTER, placeholder="…") if len(met) > _MOST_ENCOUNTER else met
        )
        self._encounter_card.setVisible(bool(met))
        self._planner.follow(known, self._session.flying)
        self.effects.follow(known)
        self._glides.follow(known, self._session.flying)
        self._compose()
