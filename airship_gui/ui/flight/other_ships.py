"""The form for a ship's orders, and the choice of another ship in the GM's actions."""

from collections.abc import Callable
from functools import partial

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.ship_edits import give_orders
from airship_gui.campaign.playing.engagements import ships_by_range
from airship_gui.text.places import place_name
from airship_gui.text.quantities import count_text
from airship_gui.text.ships import NIGHTS
from airship_gui.text.warnings import no_room
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.kit.fields import Dropdown, Form, check_field
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.commands import Command
from airship_gui.ui.session.session import Session
from airship_gui.world.ship_orders import ShipOrders

_ABOUT = {
    None: "It flies only when you send it.",
    "course": "It sets out when the clock runs, and lands at the end of its course.",
    "patrol": "It sets out when the clock runs, and flies its course round and round.",
    "pursue": "It makes for the other ship, or for where it last saw it.",
    "flee": "It runs from the other ship, through cloud where it can.",
}


def add_other_ship(form: Form, campaign: Campaign, title: str, nobody: str) -> Dropdown[str]:
    """The id of another ship, or "" for `nobody`. One in the same hex is chosen already."""
    ships = ships_by_range(campaign)
    names = {
        ship.id: f"{ship.name} ({count_text(hexes, 'hex', 'hexes') if hexes else 'here'})" for ship, hexes in ships
    }
    field = form.add(title, Dropdown({"": nobody} | names, next((ship.id for ship, hexes in ships if not hexes), "")))
    form.setRowVisible(field, bool(ships))
    return field


def _takeoff_warning(campaign: Campaign) -> str:
    """Empty unless the selected ship stands where it has no room to take off."""
    if not campaign.is_placed:
        return ""
    state, world = campaign.state, campaign.world
    if state.aloft or world.approach("takeoff", state.hex, state.clock, world.airspeed()):
        return ""
    why = no_room(world, "takeoff", state.hex)
    return f"It cannot take off from {place_name(world, state.hex)}: {why}. Move it, or tick “No rolls or fuel”."


def _orders_form(session: Session, form: Form) -> Callable[[], object]:
    campaign, ship = session.campaign, session.campaign.world.ship
    choices: dict[ShipOrders | None, str] = {
        None: "None",
        ShipOrders(): "Fly its course",
        ShipOrders("patrol"): "Patrol",
    }
    others = [other for other in campaign.ships if other is not ship]
    choices |= {ShipOrders("pursue", other.id): f"Pursue {other.name}" for other in others}
    choices |= {ShipOrders("flee", other.id): f"Flee from {other.name}" for other in others}
    orders = form.add("Orders", Dropdown(choices, ship.orders))
    night = form.add("At night", Dropdown(NIGHTS, ship.course.night))
    scripted = form.add("", check_field("No rolls or fuel", ship.scripted))
    form.addRow(about := label(look="muted", wrap=True))
    form.addRow(warning := label(_takeoff_warning(campaign), "bad", wrap=True))

    def describe() -> None:
        form.setRowVisible(warning, bool(warning.text() and orders.chosen) and not scripted.isChecked())
        about.setText(_ABOUT[orders.chosen.kind if orders.chosen else None])

    orders.currentIndexChanged.connect(describe)
    scripted.toggled.connect(describe)
    describe()
    return lambda: session.edit(
        "Give orders", give_orders(session.campaign, orders.chosen, scripted.isChecked(), night.chosen)
    )


def orders_command(session: Session, flight: Flight) -> Command:
    def show() -> None:
        flight.wants_form.emit("Orders", partial(_orders_form, session))

    return Command("orders", "&Orders…", show, "Shift+X", "flag-outline", lambda: session.campaign.ship)
