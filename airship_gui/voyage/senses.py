"""What a ship's crew can notice where the ship now is."""

from collections.abc import Sequence

from airship_gui.hexes.grid import Hex
from airship_gui.rules.calendar import DAY
from airship_gui.rules.dice import Edge, net_edge
from airship_gui.rules.senses import Senses, senses, sight
from airship_gui.rules.weather import Weather
from airship_gui.values import Exact
from airship_gui.voyage.state import State
from airship_gui.world.world import World


def senses_aboard(state: State, world: World, goggles: bool) -> Senses:
    """At a hex's centre, aloft, they are those of the step just flown."""
    if state.heading is None:
        return senses(world.book, world.forecast.sky(state.hex, state.clock).weathers, False, 0, goggles)
    sky = world.forecast.sky(state.hex, state.read_at)
    speeds = world.speeds(sky, state.heading, state.ice, state.boost, state.shares, state.engine_on)
    return senses(world.book, sky.weathers, speeds.wind < 0, speeds.ground_speed, goggles)


def sight_from(state: State, world: World, usual: int) -> int:
    """In hexes. Hidden weather does not change it, since the edge of the fog of war would give that away.

    The dark counts only for a ship that has a lookout.
    """
    clock = state.read_at if state.aloft else state.clock
    sky = world.forecast.sky(state.hex, clock)
    if world.ship.lookout and _is_dark(world, clock):
        usual -= 1
    return sight(world.book, usual, [each.weather for each in sky.shown])


def _weathers(world: World, hex: Hex, clock: Exact) -> Sequence[Weather]:
    """Sight goes by the weather and the light at the top of the hour."""
    return world.forecast.sky(hex, int(clock) // 60 * 60).weathers


def sight_between(world: World, hex: Hex, other: Hex, clock: Exact, usual: int) -> int:
    """How far a lookout in one hex sees toward another. Fog in either shortens it."""
    book = world.book
    hiding = [weather for weather in _weathers(world, other, clock) if book.kinds[weather.kind].sight < 0]
    ours = _weathers(world, hex, clock)
    return sight(book, usual - _is_dark(world, clock), [*ours, *(each for each in hiding if each not in ours)])


def _is_dark(world: World, clock: Exact) -> bool:
    calendar = world.book.calendar
    return not calendar.dawn <= int(clock) // 60 * 60 % DAY < calendar.dusk


def stealth_edge(world: World, hex: Hex, clock: Exact) -> Edge | None:
    return senses(world.book, _weathers(world, hex, clock), False, 0, True).stealth.edge


def is_under_cover(world: World, hex: Hex, clock: Exact) -> bool:
    """Whether the weather there hides a ship, as cloud and fog do."""
    kinds = (world.book.kinds[weather.kind] for weather in _weathers(world, hex, clock))
    return any(kind.stealth == "advantage" or kind.sight < 0 for kind in kinds)


def perception_edge(state: State, world: World, goggles: bool) -> Edge | None:
    """The weather's, and the dark's."""
    sense = senses_aboard(state, world, goggles).perception
    return net_edge(bool(sense.helped_by), bool(sense.hindered_by) or _is_dark(world, state.clock))
