"""Times the window's frames with twenty ships under way: python -m benchmarks.fleet."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from PySide6.QtWidgets import QApplication

from airship_gui.campaign.files.storage import save
from airship_gui.ui.session.preferences import settings
from airship_gui.ui.shell.app import tune_interpreter
from airship_gui.world.ship_orders import ShipOrders
from airship_gui.world.ships import Course
from benchmarks.campaigns import SEED, campaign_on
from benchmarks.window import Bench

SHIPS = 20


def with_a_fleet(campaign):
    """The others are hidden, and around the party's course. A third patrol, a third pursue and a third flee."""
    party, grid, chance = campaign.ship, campaign.map.grid, Random(SEED)
    crew = (replace(party.crew[0], perception=0), *party.crew[1:])
    nearby = sorted({hex for on_course in campaign.world.path[:12] for hex in grid.within(on_course, 6)})
    ships = [replace(party, crew=crew)]
    for number in range(1, SHIPS):
        orders = [ShipOrders("patrol"), ShipOrders("pursue", "ship 3"), ShipOrders("flee", party.id)][number % 3]
        course, name = Course(tuple(chance.sample(nearby, 3)), "fly"), f"ship {number}"
        traits = {"hidden": True, "stealth": 30, "scripted": True, "speed": chance.choice([55, 60, 70, 85])}
        ships.append(replace(party, id=name, name=name, hex=None, course=course, orders=orders, **traits))
    return replace(campaign, ships=tuple(ships), selected_ship=party.id)


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["AIRSHIP_HOME"] = home
        application = QApplication([])
        settings().setValue("hinted", True)
        save(with_a_fleet(campaign_on("Demo", SEED)), path := Path(home, "fleet.airship"))
        bench = Bench(path)
        tune_interpreter()
        times = bench.at_each_zoom("select", bench.fly)
        assert len(bench.session.campaign.moving) == SHIPS
        bench.window.close_without_asking()
        application.processEvents()
    print(np.percentile(times, 95))


if __name__ == "__main__":
    main()
