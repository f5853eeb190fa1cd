"""Words that float over the map: a passing message, and the three hints of a first start."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from airship_gui.ui.kit.widgets import button, icon_button, label, row
from airship_gui.ui.session.preferences import settings
from airship_gui.ui.session.session import Session

_HINTS = (
    ("Paint", "Take the Weather tool (W) and drag across the map to paint a storm."),
    ("Plot", "Take the Course tool (C). Click to add a waypoint, or drag the course to bend it."),
    ("Fly", "Press Fly (Space). The ship stops whenever there is something to decide."),
)
_WIDTH = 560


class _Banner(QFrame):
    def __init__(self, over: QWidget, top: int) -> None:
        super().__init__(over)
        self._over, self._top, self._width = over, top, _WIDTH
        self.setProperty("look", "prompt")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.text = label(wrap=True)
        self.hide()

    def _show(self, text: str) -> None:
        self.text.setText(text)
        self._over.installEventFilter(self)
        self._place()
        self.show()
        self.raise_()

    def dismiss(self) -> None:
        self._over.removeEventFilter(self)
        self.hide()

    def _place(self) -> None:
        width = min(self._width, self._over.width() - 24)
        self.setGeometry((self._over.width() - width) // 2, self._top, width, self.heightForWidth(width))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False


class Toast(_Banner):
    def __init__(self, over: QWidget, beneath: QWidget) -> None:
        super().__init__(over, 12)
        self._beneath = beneath
        self.text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(row(self.text, margin=12))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.dismiss)

    def say(self, text: str) -> None:
        self._top = self._beneath.geometry().bottom() + 8 if self._beneath.isVisible() else 12
        self._width = min(_WIDTH, self.fontMetrics().horizontalAdvance(text[:200]) + 48)
        self._show(text)
        self._timer.start(2500 + 45 * len(text))


class Hints(_Banner):
    """Each hint goes when the GM has done what it says."""

    def __init__(self, over: QWidget, session: Session) -> None:
        super().__init__(over, 12)
        self._session, self._seen, self.step = session, session.campaign, len(_HINTS)
        self._count, self.next = label(look="clock"), button("Next", lambda: self._go_to(self.step + 1))
        layout = row(self._count, spacing=10, margin=9)
        layout.addWidget(self.text, 1)
        layout.addWidget(self.next)
        layout.addWidget(icon_button("close", "No more hints", lambda: self._go_to(len(_HINTS))))
        self.setLayout(layout)
        session.opened.connect(lambda: setattr(self, "_seen", session.campaign))
        session.changed.connect(self._notice)
        if not settings().contains("hinted"):
            self.start()

    def start(self) -> None:
        self._seen = self._session.campaign
        self._go_to(0)

    def _go_to(self, step: int) -> None:
        self.step = step
        if step >= len(_HINTS):
            settings().setValue("hinted", True)
            self.dismiss()
            return
        self._count.setText(f"{step + 1}  {_HINTS[step][0]}")
        self.next.setText("Next" if step < len(_HINTS) - 1 else "Done")
        self._show(_HINTS[step][1])

    def _notice(self) -> None:
        if self.step < len(_HINTS):
            before, now = self._seen, self._session.campaign
            done = now.zones is not before.zones, now.ships is not before.ships, now.voyage is not before.voyage
            self._seen = now
            if any(done[self.step :]):
                self._go_to(max(step for step, did in enumerate(done) if did) + 1)
