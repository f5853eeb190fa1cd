"""Random events at the real window. AIRSHIP_MONKEY sets how many, and AIRSHIP_MONKEY_SEED which."""

import os
import random
from collections import Counter

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QWidget

from airship_gui.bundled import MAPS
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.files.storage import load, save
from airship_gui.ui.kit.fields import WholeField

EVENTS = int(os.environ.get("AIRSHIP_MONKEY", "600"))
SEED = int(os.environ.get("AIRSHIP_MONKEY_SEED", "1"))
BUTTONS = [Qt.MouseButton.LeftButton] * 6 + [Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton]
KEYS = [*"0123456789adtpx+-", *["Return"] * 8, "Esc", "Tab", "Tab", "Up", "Down", "Left", "Right", "Del", "Space", "N"]
# Asking twice for a step finishes it at once, so a voyage's progress does not hang on the machine's speed.
FLYING = [("N", "N"), ("N", "N"), ("L", "L"), ("H", "H"), ("Return",), ("Return",), ("Space",), ("Ctrl+End",)]
# Events in a row that a dialog or a menu may take.
PATIENCE = 8
# Events on each sample. By then its ship is mostly a wreck in a corner.
SPELL = 300


class Monkey:
    def __init__(self, gm, chance):
        self.gm, self.chance, self.detained = gm, chance, 0
        self.path = gm.window.document.path
        actions = gm.window.findChildren(QAction, options=Qt.FindChildOption.FindDirectChildrenOnly)
        self.commands = [action for action in actions if action.iconText() != "Quit"]

    def point_in(self, widget):
        return QPoint(self.chance.randrange(max(1, widget.width())), self.chance.randrange(max(1, widget.height())))

    def target(self):
        front = self.gm.front
        if front is self.gm.window and self.chance.random() < 0.45:
            return self.gm.canvas
        shown = [each for each in front.findChildren(QWidget) if each.isVisible() and each.window() is front]
        buttons = [each for each in shown if isinstance(each, QAbstractButton)]
        return self.chance.choice((buttons if self.chance.random() < 0.4 else shown) or [front])

    def click(self):
        target = self.target()
        click = QTest.mouseDClick if self.chance.random() < 0.1 else QTest.mouseClick
        click(target, self.chance.choice(BUTTONS), pos=self.point_in(target))

    def drag(self):
        target, button = self.target(), self.chance.choice(BUTTONS)
        QTest.mousePress(target, button, pos=self.point_in(target))
        for _ in range(3):
            QTest.mouseMove(target, self.point_in(target))
            if target is self.gm.canvas and self.chance.random() < 0.05:
                self.gm.press(self.chance.choice(["Ctrl+Z", "Del", "Space", "C", "W"]))
        QTest.mouseRelease(target, button, pos=self.point_in(target))

    def wheel(self):
        target = self.target()
        at, turn = QPointF(self.point_in(target)), QPoint(0, self.chance.choice([-120, 120, 40]))
        none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(target, QWheelEvent(at, target.mapToGlobal(at), QPoint(), turn, *none))

    def key(self):
        self.gm.press(self.chance.choice(KEYS))

    def command(self):
        if self.gm.front is not self.gm.window:
            self.gm.press(self.chance.choice(["Esc", "Return"]))
        elif (action := self.chance.choice(self.commands)).shortcut().isEmpty():
            action.trigger()
        else:
            self.gm.press(action.shortcut().toString())

    def fly(self):
        """Chance alone would soon leave it with no ship or no course, and so with no voyage to disturb."""
        gm, campaign = self.gm, self.gm.campaign
        if gm.front is not gm.window:
            self.key()
            return
        gm.canvas.setFocus()
        if not campaign.ship:
            gm.press("Ctrl+E", "Return", "Return")
        elif not campaign.under_way and len(campaign.ship.waypoints) < 2:
            gm.press("C", "Ctrl+0")
            for _ in range(2):
                QTest.mouseClick(gm.canvas, BUTTONS[0], pos=self.point_in(gm.canvas))
        elif campaign.voyage and campaign.voyage.state.outcome and self.chance.random() < 0.7:
            gm.press("Ctrl+Shift+R")
        else:
            gm.press(*self.chance.choice(FLYING))

    def open_sample(self, turn):
        while self.gm.front is not self.gm.window:
            self.gm.front.close()
        document, samples = self.gm.window.document, sorted(MAPS.glob("*.airship"))
        document.background.finish()
        document.adopt(load(samples[turn % len(samples)]), self.path)

    def act(self):
        self.detained = 0 if self.gm.front is self.gm.window else self.detained + 1
        if self.detained > PATIENCE:
            self.gm.press(self.chance.choice(["Esc", "Esc", "Return"]))
        else:
            acts = self.click, self.drag, self.wheel, self.key, self.command, self.fly
            self.chance.choices(acts, [30, 12, 4, 28, 14, 12])[0]()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # It must not wander the disk, nor spend its events waiting for continents.
        if isinstance(front := QApplication.activeModalWidget(), QFileDialog):
            front.reject()
        elif front and front.windowTitle() == "New campaign":
            for size in front.findChildren(WholeField):
                size.setMaximum(120)


def test_no_event_raises_and_the_campaign_always_saves(gm, start, tmp_path):
    save(gm.campaign, tmp_path / "monkey.airship")
    gm.window.close_without_asking()
    gm = start(tmp_path / "monkey.airship")
    gm.hurry()
    monkey, edits, tally = Monkey(gm, random.Random(SEED)), set(), Counter()
    for event in range(EVENTS):
        if event and event % SPELL == 0:
            monkey.open_sample(event // SPELL)
        before = gm.campaign
        tally["in the main window"] += gm.front is gm.window
        monkey.act()
        edits.add(gm.session.undo_stack.undoText())
        tally["aloft"] += bool(gm.campaign.under_way and gm.campaign.state.aloft)
        tally["endings"] += bool(
            gm.campaign.voyage and not gm.campaign.under_way and before.under_way and before.state.aloft
        )
        if event % 50 == 0:
            assert decode(encode(gm.campaign)) == gm.campaign
    # Qt remembers a button that went down in a window which then closed, and would hide later tests' hovers.
    for button in dict.fromkeys(BUTTONS):
        QTest.mouseRelease(gm.canvas, button)
        QTest.mouseRelease(gm.window.windowHandle(), button)
    print(f"{EVENTS} events, {len(edits)} kinds of edit, {dict(tally)}")
    assert len(edits) > 5 and tally["in the main window"] > EVENTS / 2 and tally["aloft"] > EVENTS / 50
