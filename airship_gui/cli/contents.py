"""`airship info`."""

from collections import Counter
from pathlib import Path

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.storage import load
from airship_gui.cli.files import with_ship_selected
from airship_gui.cli.terminal import say, say_json, table
from airship_gui.text.dates import clock_text, today_text
from airship_gui.text.quantities import count_text, joined, miles_text
from airship_gui.text.weather import zone_title
from airship_gui.values import number_text
from airship_gui.world.ships import Ship


def _past_voyages(campaign: Campaign) -> int:
    return len(campaign.journal) + sum(bool(voyage.state.outcome) for voyage in campaign.voyages)


def contents_json(campaign: Campaign, ships: tuple[Ship, ...]) -> dict[str, object]:
    map, flying = campaign.map, [voyage.ship_id for voyage in campaign.voyages if not voyage.state.outcome]
    return {
        "name": campaign.name,
        "columns": map.columns,
        "rows": map.rows,
        "layout": map.layout,
        "terrain_counts": map.terrain.counts(),
        "clock_hour": campaign.clock_hour,
        "preset": campaign.rules.preset,
        "has_picture": map.picture is not None,
        "places": [{"name": place.name, "hex": place.hex} for place in map.places],
        "zones": [
            {"id": zone.id, "name": zone_title(zone, campaign.book), "kind": zone.weather.kind}
            for zone in campaign.zones
        ],
        "airfields": [{"id": field.id, "name": field.name, "hex": field.hex} for field in campaign.airfields],
        "ships": [{"id": ship.id, "name": ship.name, "waypoints": ship.waypoints} for ship in ships],
        "under_way": campaign.world.ship.id if campaign.under_way else next(iter(flying), None),
        "ships_under_way": flying,
        "past_voyages": _past_voyages(campaign),
        "past_zones": sum(batch.count for batch in campaign.past_weather),
        "hex_miles": map.hex_miles,
        "weather_kinds": [{"kind": kind.kind, "name": kind.name} for kind in campaign.weather_kinds],
    }


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in Counter(counts).most_common())


def _ship_text(campaign: Campaign, ship: Ship) -> str:
    map, voyage = campaign.map, campaign.voyage_of(ship.id)
    where = f"at {map.label(ship.waypoints[0])}" if ship.waypoints else "not on the map"
    if voyage and not voyage.state.outcome:
        where = f"under way in {map.label(voyage.state.hex)}"
    if steps := map.grid.path_length(ship.waypoints):
        where += f", on a course of {miles_text(steps * map.hex_miles)} to {map.label(ship.waypoints[-1])}"
    fuel = f"{number_text(ship.fuel_oz)}/{number_text(ship.full_tank)} oz"
    return f"{ship.name}: Speed {ship.speed}, hull {ship.hull}/{ship.full_hull}, {fuel}, {where}"


def contents_lines(campaign: Campaign, ships: tuple[Ship, ...]) -> list[str]:
    map, rules, past = campaign.map, campaign.rules, _past_voyages(campaign)
    calendar = campaign.calendar
    expired = sum(batch.count for batch in campaign.past_weather)
    rows = [
        ("Map", f"{map.columns:,} × {map.rows:,} hexes, {map.layout}{', over a picture' if map.picture else ''}"),
        ("Scale", f"{miles_text(map.hex_miles)} a hex"),
        ("Terrain", _tally(map.terrain.counts())),
        ("Places", _tally(Counter(place.kind for place in map.places))),
        ("Ways", _tally(Counter(way.kind for way in map.ways))),
        ("Clock", clock_text(campaign.clock, campaign.calendar)),
        ("Date", today_text(campaign.clock, calendar) if calendar.has_names else ""),
        ("Rules", joined(rules.preset, rules.house and "with house rules", by=", ")),
        ("Climate", f"{climate.name}, with seed {climate.seed}" if (climate := campaign.climate) else ""),
        ("Weather", _tally(Counter(zone.weather.kind for zone in campaign.zones))),
        *(("Airfield", f"{field.name} ({map.label(field.hex)})") for field in campaign.airfields),
        *(("Ship", _ship_text(campaign, ship)) for ship in ships),
        ("Journal", count_text(past, "voyage") if past else ""),
        ("Past weather", count_text(expired, "zone") if expired else ""),
    ]
    return [campaign.name, *table(row for row in rows if row[1])]


def show_info(file: Path, ship: str | None, as_json: bool) -> None:
    campaign = load(file)
    ships = campaign.ships if ship is None else (with_ship_selected(campaign, ship).world.ship,)
    if as_json:
        say_json(contents_json(campaign, ships))
    else:
        say(*contents_lines(campaign, ships))
