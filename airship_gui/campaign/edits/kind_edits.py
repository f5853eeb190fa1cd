"""Edits to a campaign's own kinds of weather. Whatever names a kind is kept in step with it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from itertools import chain, count

from airship_gui.campaign.archive import past_zones, without_past_zones
from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.table_edits import with_weather_changed
from airship_gui.campaign.past import PastVoyage, PastWeather, whole_voyage
from airship_gui.campaign.table import roll_groups, taken_names
from airship_gui.errors import Refusal
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import MOST_KINDS, MOST_NAME, WeatherKind
from airship_gui.voyage.log import Voyage
from airship_gui.voyage.state import State
from airship_gui.world.zones import Zone

# These leave room for a number after them.
_ID_STEM, _NAME_STEM = 32, MOST_NAME - 4


def _ids_in_the_past(campaign: Campaign) -> Iterator[str]:
    # A damaged part of the past is never shown, so its ids do not matter.
    for voyage in campaign.every_voyage:
        with suppress(Refusal):
            yield from (weather.kind for line in whole_voyage(voyage).log for weather in line.event.weathers)
    for batch in campaign.past_weather:
        with suppress(Refusal):
            yield from (each.zone.weather.kind for each in batch.zones)


def _free_id(campaign: Campaign, name: str) -> str:
    """Never that of a deleted kind which a log names, or the log would come to tell of the new one."""
    stem = "_".join(re.findall(r"[^\W_]+", name.lower()))[:_ID_STEM] or "weather"
    taken = {*taken_names(campaign.book.kinds), *_ids_in_the_past(campaign)}
    return next(id for id in chain([stem], (f"{stem}_{number}" for number in count(2))) if id not in taken)


def free_name(campaign: Campaign, name: str) -> str:
    """That name or, if a kind has it, the same with a number."""
    taken = {kind.name.casefold() for kind in campaign.book.kinds.values()}
    numbered = (f"{name[:_NAME_STEM]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each.casefold() not in taken)


def copy_of(campaign: Campaign, kind: WeatherKind) -> WeatherKind | None:
    """The one of its own kinds that is the same but for its id, and any number that `free_name` gave it."""
    names = re.compile(rf"{re.escape(kind.name)}|{re.escape(kind.name[:_NAME_STEM])} \d+")
    alike = (own for own in campaign.weather_kinds if names.fullmatch(own.name))
    return next((own for own in alike if replace(own, kind=kind.kind, name=kind.name) == kind), None)


def has_copy_of(campaign: Campaign, kind: WeatherKind) -> bool:
    return copy_of(campaign, kind) is not None


def own_copy(kind: WeatherKind) -> WeatherKind:
    """Without what only a printed kind has, such as a layer that it shares."""
    return WeatherKind(**{field.name: getattr(kind, field.name) for field in fields(WeatherKind)})


def fitted_weather(weather: Weather, kind: WeatherKind) -> Weather:
    """With just the strength, direction and EF number that the kind asks for."""
    fitted = Weather(kind.kind, ef=(weather.ef or 0) if kind.has_ef else None)
    if not kind.blows:
        return fitted
    return replace(fitted, strength=weather.strength or "average", from_=weather.from_ if weather.strength else 270)


def zones_of(campaign: Campaign, id: str) -> list[Zone]:
    """Expired ones too."""
    return [zone for zone in (*campaign.zones, *past_zones(campaign)) if zone.weather.kind == id]


def _with_kinds(campaign: Campaign, kinds: tuple[WeatherKind, ...]) -> Campaign:
    """A new check is asked of the table, or hidden, if all the other weather checks are."""
    changed = replace(campaign, weather_kinds=kinds)
    before, after, table = campaign.book.kinds, changed.book.kinds, campaign.table

    def groups(chosen: tuple[str, ...]) -> tuple[str, ...]:
        new = after.by_roll.keys() - before.by_roll.keys() if before.by_roll.keys() <= set(chosen) else set()
        return tuple(group for group in roll_groups(after) if group in chosen or group in new)

    avoid = tuple(id for id in campaign.route_limits.avoid if id in after)
    if climate := campaign.climate:
        climate = replace(climate, own=tuple(each for each in climate.own if each.kind in after))
    return replace(
        changed,
        climate=climate,
        table=replace(table, asks=groups(table.asks), hidden_rolls=groups(table.hidden_rolls)),
        route_limits=replace(campaign.route_limits, avoid=avoid),
    )


def _check_name(campaign: Campaign, name: str) -> None:
    if not name:
        raise Refusal("Give the weather a name.")
    if free_name(campaign, name) != name:
        raise Refusal(f"There is already a weather called “{name}”. Choose another name.")


def add_kind(campaign: Campaign, kind: WeatherKind) -> Campaign:
    """At the end of the list, with an id made from its name."""
    if len(campaign.weather_kinds) >= MOST_KINDS:
        raise Refusal(f"A campaign holds at most {MOST_KINDS} kinds of weather of its own.")
    _check_name(campaign, kind.name)
    added = replace(own_copy(kind), kind=_free_id(campaign, kind.name))
    return _with_kinds(campaign, (*campaign.weather_kinds, added))


def _with_zones_fitted(campaign: Campaign, kind: WeatherKind) -> Campaign:
    def fitted(zone: Zone) -> Zone:
        return replace(zone, weather=fitted_weather(zone.weather, kind)) if zone.weather.kind == kind.kind else zone

    def fitted_batch(batch: PastWeather) -> PastWeather:
        zones = tuple(each._replace(zone=fitted(each.zone)) for each in batch.zones)
        return batch if zones == batch.zones else PastWeather.of(zones)

    past = tuple(map(fitted_batch, campaign.past_weather))
    return replace(campaign, zones=tuple(map(fitted, campaign.zones)), past_weather=past)


def change_kind(campaign: Campaign, kind: WeatherKind) -> Campaign:
    """In place of the one with its id. Its zones gain or lose a wind or an EF number as it does."""
    old = campaign.book.kinds[kind.kind]
    if kind == old:
        return campaign
    if kind.name.casefold() != old.name.casefold():
        _check_name(campaign, kind.name)
    if (kind.blows, kind.has_ef) != (old.blows, old.has_ef):
        campaign = _with_zones_fitted(campaign, kind)
    return _with_kinds(campaign, tuple(kind if each.kind == kind.kind else each for each in campaign.weather_kinds))


def _with_states(voyage: Voyage, change: Callable[[State], State]) -> Voyage:
    if all(change(line.state) is line.state for line in voyage.log) and change(voyage.state) is voyage.state:
        return voyage
    return Voyage(change(voyage.state), tuple(line._replace(state=change(line.state)) for line in voyage.log))


def _with_past_states(entry: PastVoyage, change: Callable[[State], State]) -> PastVoyage:
    with suppress(Refusal):
        if (voyage := _with_states(entry.voyage, change)) is not entry.voyage:
            return PastVoyage.of(voyage, entry.alongside)
    return entry


def _with_every_state(campaign: Campaign, change: Callable[[State], State]) -> Campaign:
    """Those of the logs too, since a rewind can go back to any of them."""
    return replace(
        campaign,
        voyages=tuple(_with_states(voyage, change) for voyage in campaign.voyages),
        journal=tuple(_with_past_states(entry, change) for entry in campaign.journal),
    )


def delete_kind(campaign: Campaign, id: str) -> Campaign:
    """With all its zones. Logs go on naming it."""
    place, gone = campaign.book.kinds.places[id], {zone.id for zone in zones_of(campaign, id)}
    left = {kind: kind for kind in campaign.book.kinds if kind != id}

    def without_its_turn(state: State) -> State:
        # A reading counts the kinds that have had their turn, so the next kind would lose its check.
        if state.reading and state.reading.checked > place:
            return state._replace(reading=state.reading._replace(checked=state.reading.checked - 1))
        return state

    campaign = replace(
        _with_every_state(without_past_zones(campaign, gone), without_its_turn),
        zones=tuple(zone for zone in campaign.zones if zone.weather.kind != id),
        encounter_tables=tuple(with_weather_changed(table, left) for table in campaign.encounter_tables),
    )
    return _with_kinds(campaign, tuple(kind for kind in campaign.weather_kinds if kind.kind != id))


def swap_with_next(campaign: Campaign, at: int) -> Campaign:
    """The order of the list is the order of the checks."""
    kinds = list(campaign.weather_kinds)
    if not 0 <= at < len(kinds) - 1:
        return campaign
    first, between = kinds[at].kind, campaign.book.kinds.places[kinds[at + 1].kind]

    def with_turns_kept(state: State) -> State:
        if (reading := state.reading) and reading.checked == between:
            also = tuple(sorted({*reading.also_checked, first}))
            return state._replace(reading=reading._replace(checked=between - 1, also_checked=also))
        return state

    kinds[at], kinds[at + 1] = kinds[at + 1], kinds[at]
    return replace(_with_every_state(campaign, with_turns_kept), weather_kinds=tuple(kinds))
