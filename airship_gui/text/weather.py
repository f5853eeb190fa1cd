"""Weather and what it does, worded from its kind's row."""

from collections.abc import Iterable

from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.senses import Cause, Sense, Senses
from airship_gui.rules.weather import Weather, check_damage, check_dc
from airship_gui.rules.weather_kinds import MOST_SIGHT, WeatherCheck, WeatherKind
from airship_gui.text.places import compass_point
from airship_gui.text.quantities import capitalized, count_text, joined
from airship_gui.values import number_text
from airship_gui.world.zones import Zone

_SENSES = "Perception", "Spotting small things below", "Stealth"
_BRIEF_SENSES = "Perception", "Spotting", "Stealth"
_CAUSES = {"headwind": "headwind without goggles", "speed": "speed"}


def weather_text(weather: Weather, book: Rulebook) -> str:
    """For example, "fog", "vortex EF2", "weak headwind" or "strong wind from SW"."""
    name = book.kinds[weather.kind].noun
    if isinstance(weather.from_, str):
        wind = f"{weather.from_}wind"
        name = f"{weather.strength} {wind}" if wind.endswith(name) else f"{name} ({weather.strength} {wind})"
    elif weather.from_ is not None:
        source = f"{number_text(weather.from_)}°" if weather.from_ % 45 else compass_point(weather.from_)
        name = f"{weather.strength} {name} from {source}"
    return name if weather.ef is None else f"{name} EF{weather.ef}"


def weathers_text(weathers: Iterable[Weather], book: Rulebook) -> str:
    """In the order given, but with what ices a ship last."""
    ordered = sorted(weathers, key=lambda each: bool((check := book.kinds[each.kind].check) and check.changes_ice))
    return ", ".join(dict.fromkeys(weather_text(weather, book) for weather in ordered))


def zone_title(zone: Zone, book: Rulebook) -> str:
    return zone.name or capitalized(weather_text(zone.weather, book))


def check_name(kind: WeatherKind) -> str:
    """For example, "Lightning" or "Vortex check". A die's check goes by the weather's own name."""
    if kind.check and (kind.check.name or kind.check.die):
        return kind.check.name or kind.name
    return f"{kind.name} check"


def _result_text(check: WeatherCheck, weather: Weather, book: Rulebook, passed: bool) -> str:
    effect, damage = check.effect(passed), check_damage(book, weather, passed)
    speed = {100: "", 0: "no headway", 50: "half speed"}.get(effect.speed_percent, f"{effect.speed_percent}% speed")
    ice = {None: "", "add": f"ice (−{book.ice_penalty} Speed)", "clear": "no ice"}[effect.ice]
    return joined(speed, damage and f"{damage} damage", ice, by=" and ")


def _check_text(check: WeatherCheck, weather: Weather, book: Rulebook) -> str:
    passed, failed = (_result_text(check, weather, book, passed) for passed in (True, False))
    if check.skill:
        roll = f"{check.skill.capitalize()} DC {check_dc(book, weather).total} each {check.every}."
        return joined(roll, passed and f"Pass: {passed}.", failed and f"Fail: {failed}.", by=" ")
    faces = "a 1" if check.fails_on == 1 else f"{check.fails_on} or under"
    otherwise = passed and f"Otherwise {passed}."
    return joined(f"{check.die} each {check.every}; on {faces}, {failed or 'nothing'}.", otherwise, by=" ")


def _sight_text(change: int) -> str:
    if change <= -MOST_SIGHT:
        return "A ship sees only its own hex."
    return f"Sight is {count_text(abs(change), 'hex', 'hexes')} {'longer' if change > 0 else 'shorter'}."


def effect_text(book: Rulebook, weather: Weather) -> str:
    """All that a weather does, in a few short sentences."""
    kind = book.kinds[weather.kind]
    sentences = (
        kind.blows and f"Up to ±{book.wind_speed[weather.strength or 'weak']} ground speed.",
        kind.speed and f"{'+' if kind.speed > 0 else ''}{number_text(kind.speed)} ground speed.",
        kind.check and _check_text(kind.check, weather, book),
        kind.perception and f"{kind.perception.capitalize()} on Perception.",
        kind.stealth and f"{kind.stealth.capitalize()} on Stealth.",
        kind.sight and _sight_text(kind.sight),
        kind.no_camp and "No camping.",
        kind.reaches_ground and "It reaches ships on the ground.",
    )
    return joined(*sentences, by=" ") or "No effect on a ship."


def kind_text(book: Rulebook, kind: WeatherKind) -> str:
    """What any zone of a kind does."""
    text, check = effect_text(book, Weather(kind.kind, "strong" if kind.blows else None)), kind.check
    if not (kind.has_ef and check):
        return text
    damage = check.fail.damage or check.pass_.damage
    adds = joined(check.dc_per_ef and f"{check.dc_per_ef} to the DC", damage and "a die of damage", by=" and ")
    return joined(text, adds and f"Each EF adds {adds}.", by=" ")


def _reasons(sense: Sense, book: Rulebook) -> str:
    def named(cause: Cause) -> str:
        return _CAUSES[cause] if isinstance(cause, str) else book.kinds[cause.kind].noun

    return " cancels ".join(", ".join(map(named, side)) for side in sense if side)


def senses_text(senses: Senses) -> str:
    """Only what is not normal: "Perception disadv. · Stealth adv."."""
    seeing, spotting, hiding = (sense.edge for sense in senses)
    edges = zip(_BRIEF_SENSES, (seeing, spotting if spotting != seeing else None, hiding), strict=True)
    return " · ".join(f"{name} {'adv.' if edge == 'advantage' else 'disadv.'}" for name, edge in edges if edge)


def senses_reasons(senses: Senses, book: Rulebook) -> str:
    """A line for each sense, with its causes."""
    lines = []
    for name, sense in zip(_SENSES, senses, strict=True):
        reasons = _reasons(sense, book)
        lines.append(joined(f"{name}: {sense.edge or 'normal'}", reasons and f"({reasons})", by=" "))
    return "\n".join(lines)
