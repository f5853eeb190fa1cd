"""The navigator's alternatives side by side, each with its line on the map."""

from functools import partial

from PySide6.QtCore import Qt, Signal

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.ship_edits import plot
from airship_gui.drawing.scene import OfferedRoute
from airship_gui.planning.route_change import stream_alternatives
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.routes import Alternative
from airship_gui.ui.kit.widgets import ElidedLabel, box, icon_button, label, row
from airship_gui.ui.navigator.outlook import Outlook, Page
from airship_gui.ui.navigator.requests import Request, WorkerLink
from airship_gui.ui.navigator.route_card import RouteCard


class AlternativesPage(Page):
    """An offer is for the campaign as it was when asked for, and stands through the taking of any of its routes."""

    opened = Signal()
    closed = Signal()
    refused = Signal(object)

    def __init__(self, outlook: Outlook, link: WorkerLink) -> None:
        super().__init__(outlook)
        self.request = Request[tuple[Alternative, ...] | NoRoute](link, "alternatives")
        self.cards: list[RouteCard] = []
        self._asked_of: Campaign | None = None
        self._taken: dict[RouteCard, Campaign] = {}
        self._lit: RouteCard | None = None
        self.summary, self._advice = ElidedLabel("muted", right=True), label("", "muted", wrap=True)
        self._advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.tools = box(row(self.summary, icon_button("close", "Put the alternatives away", self.put_away)))
        self._row = row(self._advice)
        self.setLayout(self._row)
        self.request.changed.connect(self._hear)
        self.session.changed.connect(self._follow)

    def ask(self) -> None:
        self._clear()
        self._asked_of = now = self.session.campaign
        state, world, damage = now.trip
        self.request.request(stream_alternatives, state, world, 0, limits=now.route_limits, damage_so_far=damage)
        self.opened.emit()

    def put_away(self) -> None:
        if self._asked_of:
            self._clear()
            self.closed.emit()

    def _clear(self) -> None:
        cards = self.cards
        self._asked_of, self.cards, self._taken, self._lit = None, [], {}, None
        for card in cards:
            card.hide()
            card.deleteLater()
        self.request.forget()
        self.retire()

    def _follow(self) -> None:
        now = self.session.campaign
        if now is self._asked_of or any(now is each for each in self._taken.values()):
            self.refresh_if_shown()
        else:
            self.put_away()

    def _hear(self) -> None:
        found = self.request.value
        if isinstance(found, NoRoute):
            self.put_away()
            self.refused.emit(found)
            return
        for at, alternative in enumerate(found or ()):
            if at == len(self.cards):
                self._add_card(alternative)
            elif alternative is not self.cards[at].alternative:
                self.cards[at].show_alternative(alternative)
        self._advice.setText(self.request.refusal or f"Looking for alternatives… {self.request.share:.0%}")
        self._advice.setVisible(not self.cards)
        if len(self.cards) == 1:
            self.summary.setText("No other route gains anything to speak of")
        else:
            self.summary.setText("Arrivals and fuel are if all goes well" if self.cards else "")
        self.refresh_if_shown()

    def _add_card(self, alternative: Alternative) -> None:
        assert self._asked_of
        card = RouteCard(alternative, self._asked_of.world)
        card.clicked.connect(partial(self._take, card))
        card.pointed.connect(partial(self._point, card))
        if alternative.route.is_plotted:
            self._taken[card] = self._asked_of
        self.cards.append(card)
        self._row.addWidget(card, 1)
        # A layout would show it only on the next turn of the event loop.
        card.show()

    def _point(self, card: RouteCard, is_pointed: bool) -> None:
        if is_pointed or card is self._lit:
            self._lit = card if is_pointed else None
            self.refresh_if_shown()

    def _take(self, card: RouteCard) -> None:
        def taken(_: Campaign) -> Campaign:
            # From the campaign that was asked about, so that a voyage logs one new course however many are tried.
            assert self._asked_of
            if card not in self._taken:
                self._taken[card] = plot(self._asked_of, *card.alternative.route.course)
            return self._taken[card]

        self.session.interrupted.emit()
        self.session.attempt(f"Take the {card.name.lower()} route", taken)

    def refresh(self) -> None:
        lines = []
        for card in self.cards:
            card.in_hand = self._taken.get(card) is self.session.campaign
            card.update()
            waypoints = card.alternative.route.course.waypoints
            lines.append(OfferedRoute(waypoints, card.name, card.color, card.in_hand, card is self._lit))
        self.session.show(offered=tuple(lines))

    def retire(self) -> None:
        self.session.show(offered=())
