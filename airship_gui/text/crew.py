"""How a crew is doing, what a ship should leave behind, and a stay on the ground, in words."""

from airship_gui.text.dates import clock_text
from airship_gui.text.places import short_name
from airship_gui.text.quantities import duration_text, joined
from airship_gui.values import number_text
from airship_gui.voyage.state import State
from airship_gui.voyage.stays import leaves
from airship_gui.voyage.watches import watch_of
from airship_gui.world.ships import Person, Ship
from airship_gui.world.world import World


def health_text(person: Person) -> str:
    """Empty for someone unhurt who has no hit points."""
    if person.hit_points is None:
        return f"{person.damage:,} damage" if person.damage else ""
    return joined(person.is_down and "down", f"{person.hit_points_left:,} of {person.hit_points:,} hit points", by=", ")


def crew_text(ship: Ship) -> str:
    """For example, "Ada down · 2 hurt"."""
    down = [person.name for person in ship.wounded if person.is_down]
    hurt = len(ship.wounded) - len(down)
    return joined(down and f"{down[0] if len(down) == 1 else len(down)} down", hurt and f"{hurt} hurt") or "unhurt"


def fix_text(ship: Ship, fixed: Ship) -> str:
    """What makes `fixed` of an overloaded ship."""
    if fixed.cargo_lb < ship.cargo_lb:
        return f"Leave {number_text(ship.cargo_lb - fixed.cargo_lb)} lb of cargo behind"
    return f"Raise the allowance to {number_text(fixed.allowance_lb or 0)} lb"


def stay_title(state: State, world: World) -> str:
    place, watch = short_name(world, state.hex), watch_of(state, world)
    if state.phase == "stopped":
        return f"Landed at {place}"
    what = f"Camp in {place}" if state.phase == "camped" else f"On the ground at {place}"
    return joined(what, watch and f"watch {watch.number:,} of {watch.of:,}")


def stay_text(state: State, world: World) -> str:
    stop = ""
    if state.phase == "stopped" and not world.only_waits_at(state.path_index):
        sells = world.sells_fuel(state.hex)
        stop = "A fuel stop. The tank is filled when play goes on." if sells else "A stop, but no fuel is sold here."
    ends = leaves(state, world)
    when = f"The ship leaves on {clock_text(ends, world.book.calendar)}, in {duration_text(ends - state.clock)}."
    return joined(stop, ends > state.clock and when, by=" ")
