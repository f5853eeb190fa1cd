"""The navigator's panels and commands, for the window to place."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from airship_gui.hexes.grid import Hex
from airship_gui.planning.odds.odds import Odds
from airship_gui.ui.navigator.nav_panel import NavPanel
from airship_gui.ui.navigator.odds_panel import OddsPanel
from airship_gui.ui.navigator.outlook import Outlook
from airship_gui.ui.navigator.requests import WorkerLink
from airship_gui.ui.navigator.routes_panel import RoutesPanel
from airship_gui.ui.session.commands import Command
from airship_gui.ui.session.session import Session


class Navigator(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._session = session
        self.link, self.outlook = WorkerLink(window), Outlook(session, self)
        self.nav_log = NavPanel(self.outlook, self.link)
        self.odds = OddsPanel(self.outlook, self.link)
        self.routes = RoutesPanel(session, self.link, self.nav_log.alternatives)
        self.routes.wants_alternatives_shown.connect(self.nav_log.show)
        self.commands = self._commands()
        self.outlook.changed.connect(self._mark_map)
        self._mark_map()

    @property
    def latest_odds(self) -> Odds | None:
        """Finished, and of the course as it is now."""
        return self.odds.latest

    def point_at(self, hex: Hex | None) -> None:
        """Marks the nav log's row for a hex of the course."""
        self.nav_log.log.point_at(hex)

    def close(self) -> None:
        self.link.close()

    def _mark_map(self) -> None:
        plan = None if self.outlook.behind else self.outlook.plan
        warnings = tuple(dict.fromkeys(warning.hex for warning in plan.warnings)) if plan else ()
        self._session.show(camps=plan.camps if plan else (), warnings=warnings)

    def _keep_course(self) -> None:
        self.nav_log.compare.keep()
        self.nav_log.turn_to(self.nav_log.compare)

    def _commands(self) -> list[Command]:
        panel, routes, odds = self.nav_log, self.routes, self.odds

        def has_course() -> bool:
            return routes.can_route

        return [
            Command(
                "route_fastest",
                "Find the &fastest route",
                partial(routes.find_route, "fastest"),
                "",
                "speedometer",
                has_course,
            ),
            Command(
                "route_safest",
                "Find the safes&t route",
                partial(routes.find_route, "safest"),
                "",
                "shield-check-outline",
                has_course,
            ),
            Command(
                "route_alternatives", "Show alter&natives", routes.find_alternatives, "", "directions-fork", has_course
            ),
            Command("route_limits", "Route l&imits…", routes.limits.show_menu),
            Command(
                "show_reach",
                "The ship's &reach",
                lambda: routes.show_reach(not routes.shader.on),
                checked=routes.reach.isChecked,
            ),
            Command(
                "show_trouble",
                "&Trouble spots",
                lambda: odds.show_trouble(not odds.trouble.isChecked()),
                checked=odds.trouble.isChecked,
            ),
            Command(
                "keep_course", "&Keep the course to compare", self._keep_course, "", "bookmark-plus-outline", has_course
            ),
            Command("compare_courses", "&Compare courses", partial(panel.turn_to, panel.compare)),
            Command("compare_departures", "Compare departure &hours", partial(panel.turn_to, panel.departures)),
            Command(
                "forecast_now",
                "Forecast &back to now",
                panel.forecast.back_to_now,
                "",
                "backup-restore",
                lambda: panel.forecast.is_ahead,
            ),
        ]
