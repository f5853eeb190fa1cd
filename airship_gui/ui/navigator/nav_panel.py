"""The panel under the map: the nav log and the comparisons in tabs, over the forecast strip."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from airship_gui.ui.kit.widgets import column, row
from airship_gui.ui.navigator.alternatives_page import AlternativesPage
from airship_gui.ui.navigator.compare_page import ComparePage
from airship_gui.ui.navigator.departures_page import DeparturesPage
from airship_gui.ui.navigator.forecast import ForecastBar
from airship_gui.ui.navigator.log_page import LogPage
from airship_gui.ui.navigator.outlook import Outlook, Page
from airship_gui.ui.navigator.requests import WorkerLink


class NavPanel(QWidget):
    def __init__(self, outlook: Outlook, link: WorkerLink) -> None:
        super().__init__()
        self.log, self.forecast = LogPage(outlook), ForecastBar(outlook)
        self.compare, self.departures = ComparePage(outlook, link), DeparturesPage(outlook, link)
        self.alternatives = AlternativesPage(outlook, link)
        self.tabs, self._pages, tools = QTabBar(), QStackedWidget(), QStackedWidget()
        self.tabs.setAccessibleName("Navigator pages")
        self.tabs.setDrawBase(False)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setStyleSheet("QTabBar::tab { padding: 4px 8px; }")
        pages: dict[str, LogPage | ComparePage | DeparturesPage | AlternativesPage]
        pages = {
            "Nav log": self.log,
            "Compare": self.compare,
            "Departures": self.departures,
            "Alternatives": self.alternatives,
        }
        for title, page in pages.items():
            self.tabs.addTab(title)
            self._pages.addWidget(page)
            tools.addWidget(page.tools)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self.tabs.currentChanged.connect(tools.setCurrentIndex)
        self.alternatives.opened.connect(partial(self._offer_alternatives, True))
        self.alternatives.closed.connect(partial(self._offer_alternatives, False))
        self._offer_alternatives(False)
        tools.setFixedHeight(27)
        tools.setMinimumWidth(120)
        top = row(self.tabs)
        top.addWidget(tools, 1)
        layout = column(top, self._pages, self.forecast, spacing=1)
        layout.insertSpacing(2, 2)
        layout.setContentsMargins(8, 1, 8, 1)
        self.setLayout(layout)
        self.setBackgroundRole(QPalette.ColorRole.AlternateBase)
        self.setAutoFillBackground(True)

    def sizeHint(self) -> QSize:
        return QSize(810, 176)

    def _offer_alternatives(self, offered: bool) -> None:
        """Their tab is there only while some are on offer."""
        at = self._pages.indexOf(self.alternatives)
        if offered:
            if self.tabs.count() == at:
                self.tabs.addTab("Alternatives")
            self.tabs.setCurrentIndex(at)
            return
        if self.tabs.currentIndex() == at:
            self.tabs.setCurrentIndex(0)
        self.tabs.removeTab(at)

    def turn_to(self, page: Page) -> None:
        self.tabs.setCurrentIndex(self._pages.indexOf(page))
        self.show()
