"""A name that looks like markup is shown as it was typed."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel

from airship_gui.ui.kit.rows import RowList
from airship_gui.world.notes import Note
from airship_gui.world.ships import Person
from tests.builders import STORM, asking, make_campaign, make_field, make_zone


@pytest.mark.parametrize("name", ["<b>x</b> &amp; <img src=y>", "=1+1 🎈 שלום"])
def test_names_stay_text(start, name):
    zones, fields = [make_zone(STORM, 1, name=name)], [make_field(0, name=name)]
    campaign = make_campaign("....", zones, fields, name=name, crew=(Person(name, piloting=9),))
    gm = start(asking(replace(campaign, name=name, notes=(Note(id="n", hex=(1, 0), text=name),)), "maneuvers"))
    gm.fly()
    gm.hover((0, 0))
    assert name in gm.window.windowTitle() and name in gm.words(gm.card) and name in gm.window.status.readout.text()
    for label in gm.window.findChildren(QLabel):
        assert name not in QLabel.text(label) or label.textFormat() == Qt.TextFormat.PlainText
    tips = []
    for rows in gm.window.findChildren(RowList):
        for at in range(len(rows.rows)):
            shown = QTextDocument()
            shown.setHtml(rows.model().index(at, 0).data(Qt.ItemDataRole.ToolTipRole))
            tips.append(shown.toPlainText())
    assert sum(name in tip for tip in tips) >= 4
