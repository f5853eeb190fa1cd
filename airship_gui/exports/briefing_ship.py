"""The briefing's ship and crew."""

from airship_gui.campaign.campaign import Campaign
from airship_gui.exports.markup import BAD, QUIET, Text, heading_row, row, table, title_row
from airship_gui.text.crew import health_text
from airship_gui.text.quantities import figure_text
from airship_gui.values import number_text
from airship_gui.world.ships import Person, Ship

_CREW_COLUMNS = "Crew", "Duty", "Piloting", "Arcana", "Repair", "Weight", "Also"

_NIGHTS = {"camp": "Camps after a day's flying", "dawn": "Camps from dusk to dawn", "fly": "Flies on"}


def _listed(phrases: dict[str, bool]) -> str:
    """Those that are true, with commas between."""
    return ", ".join(phrase for phrase, is_true in phrases.items() if is_true)


def _facts(campaign: Campaign, ship: Ship) -> list[tuple[str, str]]:
    state = campaign.state if campaign.is_placed else None
    speed = ship.airspeed(campaign.book, *((state.ice, state.boost) if state else ()))
    build = _listed({ship.size.capitalize(): True, "VTOL": ship.vtol, "buoyant": ship.buoyant})
    hull = _listed({f"{ship.hull:,} of {ship.full_hull:,}": True, "needs repair": ship.needs_repair})
    tank = f"{number_text(ship.fuel_oz)} of {number_text(ship.full_tank)} oz"
    return [
        ("Ship", f"{ship.name} ({build})"),
        ("Speed", figure_text(speed)),
        ("Hull", hull),
        ("Fuel", f"{tank}, at {number_text(ship.fuel_oz_per_hour)} oz an hour"),
        ("Load", f"{number_text(ship.load_lb)} lb, with {number_text(ship.cargo_lb)} lb of cargo"),
        ("Nights", _NIGHTS[ship.course.night]),
    ]


def _person_cells(ship: Ship, person: Person) -> list[Text]:
    duties = ("pilot", ship.pilot), ("de-icer", ship.caster), ("mechanic", ship.mechanic)
    skills = (
        "" if each is None else f"{each:+}".replace("-", "−")
        for each in (person.piloting, person.arcana, person.repair)
    )
    unskilled = person.piloting is not None and not person.proficient
    also = {health_text(person): bool(health_text(person)), "not proficient": unskilled, "goggles": person.goggles}
    return [
        Text(person.name, bold=True),
        Text(", ".join(duty for duty, holder in duties if holder is person)),
        *map(Text, (*skills, f"{number_text(person.weight_lb)} lb")),
        Text(_listed(also), color=BAD if person.damage else QUIET),
    ]


def ship_html(campaign: Campaign) -> str:
    if (ship := campaign.ship) is None:
        return ""
    texts = [each for name, fact in _facts(campaign, ship) for each in (Text(name, color=QUIET), Text(fact))]
    facts = [row(texts[at : at + 4], ("8%", "42%", "8%", "42%")) for at in range(0, len(texts), 4)]
    html = table([heading_row("Ship and crew", 4), *facts])
    if ship.crew:
        html += table((row(_person_cells(ship, each)) for each in ship.crew), title_row(_CREW_COLUMNS), space_above=8)
    return html
