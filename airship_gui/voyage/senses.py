"""What a ship's crew can notice where the ship now is."""

from airship_gui.rules.senses import Senses, senses, sight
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
    """In hexes. Hidden weather does not change it, since the edge of the fog of war would give that away."""
    sky = world.forecast.sky(state.hex, state.read_at if state.aloft else state.clock)
    return sight(world.book, usual, [each.weather for each in sky.shown])
