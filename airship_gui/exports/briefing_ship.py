"""The briefing's ship and crew."""

from collections.abc import Iterator

from airship_gui.campaign.campaign import Campaign
from airship_gui.exports.pages import BAD, QUIET, Block, Words, gap, heading, plain_table, table_row
from airship_gui.values import number_text
from airship_gui.world.ships import Person, Ship

_CREW_COLUMNS = "Crew", "Duty", "Piloting", "Arcana", "Repair", "Weight", "Also"


def _facts(campaign: Campaign, ship: Ship) -> list[tuple[str, str]]:
    state = campaign.state if campaign.is_placed else None
    speed = ship.airspeed(campaign.rules.book, *((state.ice, state.boost) if state else ()))
    build = [ship.size.capitalize(), *["VTOL"] * ship.vtol, *["buoyant"] * ship.buoyant]
    tank = f"{number_text(ship.fuel_oz)} of {number_text(ship.full_tank)} oz"
    return [
        ("Ship", f"{ship.name} ({', '.join(build)})"),
        ("Speed", str(speed)),
        ("Hull", f"{ship.hull:,} of {ship.full_hull:,}" + ", needs repair" * ship.needs_repair),
        ("Fuel", f"{tank}, at {number_text(ship.fuel_oz_per_hour)} oz an hour"),
        ("Load", f"{number_text(ship.load_lb)} lb, with {number_text(ship.cargo_lb)} lb of cargo"),
        ("Nights", "Camps" if ship.course.night == "camp" else "Flies on"),
    ]


def _person_cells(ship: Ship, person: Person) -> list[Words]:
    duties = ("pilot", ship.pilot), ("de-icer", ship.caster), ("mechanic", ship.mechanic)
    skills = (
        "" if each is None else f"{each:+}".replace("-", "−")
        for each in (person.piloting, person.arcana, person.repair)
    )
    unskilled = person.piloting is not None and not person.proficient
    also = [*[f"{person.damage:,} damage"] * bool(person.damage), *["not proficient"] * unskilled]
    return [
        Words(person.name, bold=True),
        Words(", ".join(duty for duty, holder in duties if holder is person)),
        *map(Words, (*skills, f"{number_text(person.weight_lb)} lb")),
        Words(", ".join([*also, *["goggles"] * person.goggles]), color=BAD if person.damage else QUIET),
    ]


def ship_blocks(campaign: Campaign, width: float) -> Iterator[Block]:
    if (ship := campaign.ship) is None:
        return
    yield heading("Ship and crew", width)
    cells = [each for name, fact in _facts(campaign, ship) for each in (Words(name, color=QUIET), Words(fact))]
    for at in range(0, len(cells), 4):
        yield table_row(cells[at : at + 4], (52, width / 2 - 52) * 2)._replace(leads=at + 4 < len(cells))
    if ship.crew:
        yield gap(8)._replace(leads=True)
        yield from plain_table(_CREW_COLUMNS, [_person_cells(ship, person) for person in ship.crew], width)
