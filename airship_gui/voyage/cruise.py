"""One step of a course: camp, fuel, the entry rolls, and the crossing itself.

The entry checks fall through to one another, so a hex with no weather costs one state, not five.
"""

from airship_gui.rules.speed import stalls
from airship_gui.rules.weather import LAYERS, icing_dc, vortex_dc
from airship_gui.values import Exact, exact, ratio
from airship_gui.voyage.events import Event, Result, Step
from airship_gui.voyage.fuel import fuel_is_due
from airship_gui.voyage.ground import camp_is_due, camping
from airship_gui.voyage.maneuvering import helm
from airship_gui.voyage.mishaps import falling, harmed, pay_aloft, stuck
from airship_gui.voyage.prompts import Choice, Prompt, Roll, check
from airship_gui.voyage.state import Harm, Maneuver, State
from airship_gui.world.world import World


def at_centre(state: State, world: World) -> Step | Prompt:
    if state.path_index >= len(world.path) - 1:
        return Step(state._replace(phase="hazard", maneuver=Maneuver("landing")))
    passed: tuple[Event, ...] = ()
    if state.path_index in world.stop_indices:
        if world.approach("landing", state.hex, state.clock, 0):
            return Step(state._replace(phase="hazard", maneuver=Maneuver("landing", "stop")))
        passed = (Event("no_stop"),)
    if camp_is_due(state, world):
        if world.allows_camp(state.hex, state.clock):
            return Choice("day_end", {"camp": camping(state, world), "fly_on": Step(state._replace(phase="leaving"))})
        passed += (Event("no_camp", sources=world.forecast.sky(state.hex, state.clock).sources(*LAYERS[2:])),)
    return Step(state._replace(phase="leaving"), passed) if passed else leave(state, world)


def leave(state: State, world: World) -> Step | Prompt:
    if state.path_index >= len(world.path) - 1:
        return at_centre(state, world)
    if fuel_is_due(state):
        return pay_aloft(state, world)
    hex = world.path[state.path_index + 1]
    state = state._replace(
        phase="icing",
        hex=hex,
        path_index=state.path_index + 1,
        came_from=state.hex,
        left=world.book.hex_effort,
        entered_at=state.clock,
        read_at=state.clock,
    )
    sky, speeds = world.forecast.sky(hex, state.clock), state.speeds(world)
    entered = Event(
        "entered",
        ratio(world.book.hex_effort, speeds.ground_speed) if speeds.ground_speed else 0,
        figures=(speeds.ground,),
        weathers=(*(weather for weather, _ in sky.covered), *sky.weathers),
        sources=(*(zone for _, zone in sky.covered), *sky.sources(*LAYERS)),
    )
    notes = (Event("note", note=note.text, sources=(note.id,)) for note in world.notes_at.get(hex, ()))
    return Step(state, (entered, *notes))


def _icier(state: State, sources: tuple[str, ...]) -> Step:
    return Step(state._replace(phase="stall", ice=state.ice + 1), (Event("iced", sources=sources),))


def check_icing(state: State, world: World) -> Step | Prompt:
    sky, caster = world.forecast.sky(state.hex, state.read_at), world.ship.caster
    if not sky.icing and not (state.ice and caster):
        return check_stall(state, world)
    sources = sky.sources("icing")
    if caster is None:
        return _icier(state, sources)

    def then(result: Result) -> Step:
        if result == "pass":
            return Step(state._replace(phase="stall", ice=0), (Event("thawed"),) if state.ice else ())
        return _icier(state, sources) if sky.icing else Step(state._replace(phase="stall"))

    return check("icing" if sky.icing else "thaw", caster.name, caster.arcana or 0, icing_dc(world.book), then, sources)


def _stalls(state: State, world: World) -> bool:
    speeds = state.speeds(world)
    return stalls(world.book, speeds.airspeed, speeds.wind.value, world.ship.buoyant)


def check_stall(state: State, world: World) -> Step | Prompt:
    if _stalls(state, world):
        return falling(state, "stall")
    if state.read_at != state.entered_at:
        return check_vortex(state, world)
    # A step of its own, after the roll's, so that play pauses for it whoever made that roll.
    sky = world.forecast.sky(state.hex, state.read_at)
    if state.ice and sky.icing and _stalls(state._replace(ice=state.ice + 1), world):
        return Step(state._replace(phase="lightning"), (Event("stall_near", sources=sky.sources("icing")),))
    return check_lightning(state, world)


def check_lightning(state: State, world: World) -> Step | Prompt:
    sky, book = world.forecast.sky(state.hex, state.read_at), world.book
    if not sky.thunderstorm:
        return check_vortex(state, world)

    def then(result: Result) -> Step:
        return Step(state._replace(phase="vortex")) if result == "pass" else harmed(state, Harm("lightning"), "vortex")

    bands = ((book.lightning_strikes_on + 1, "pass"),)
    return Roll("lightning", book.lightning_die, then, bands=bands, sources=sky.sources("thunderstorm"))


def check_vortex(state: State, world: World) -> Step | Prompt:
    sky = world.forecast.sky(state.hex, state.read_at)
    if not sky.vortex:
        return Step(state._replace(phase="moving", vortex=None))
    ef = sky.vortex.ef or 0

    def then(result: Result) -> Step:
        if result == "pass":
            return Step(state._replace(phase="moving", vortex="passed"))
        return harmed(state._replace(vortex="failed"), Harm("vortex", ef), "blown")

    return check(
        "vortex", *helm(world), vortex_dc(world.book, ef, world.airframe.proficient), then, sky.sources("vortex")
    )


def blown(state: State, world: World) -> Choice:
    return Choice("blown", {"try_again": Step(state._replace(phase="moving"))})


def _read_again(state: State, world: World) -> Step | Prompt:
    read = state._replace(phase="stall", read_at=state.clock)
    before, now = world.forecast.sky(state.hex, state.read_at), world.forecast.sky(state.hex, state.clock)
    events: tuple[Event, ...] = ()
    if before.wind != now.wind:
        figures = (read._replace(vortex=None).speeds(world).ground,)
        sources = before.sources("wind") + now.sources("wind")
        events = (Event("wind", figures=figures, weathers=(now.wind,) if now.wind else (), sources=sources),)
    if state.clock - state.entered_at >= world.book.stuck_hours * 60:
        return stuck(state, "no_headway", keep_trying=Step(read._replace(entered_at=state.read_at), events))
    return Step(read, events)


def _arrived(state: State, clock: Exact) -> Step:
    # What belonged to the step is wiped, so that voyages which differ only in their past are one state.
    return Step(
        state._replace(phase="centre", clock=clock, came_from=None, left=0, entered_at=0, read_at=0, vortex=None)
    )


def move(state: State, world: World, until: Exact | None) -> Step | Prompt | None:
    clock, reading = state.clock, state.read_at + world.book.reading_minutes
    if not state.left:
        return _arrived(state, clock)
    if fuel_is_due(state):
        return pay_aloft(state, world)
    if clock >= reading:
        return _read_again(state, world)
    speeds = state.speeds(world)
    if stalls(world.book, speeds.airspeed, 0, world.ship.buoyant):
        return falling(state, "stall")
    if until is not None and clock >= until:
        return None
    goal, speed = min(reading, state.paid_until) if state.engine_on else reading, speeds.ground_speed
    if until is not None:
        goal = min(goal, until)
    if state.hold_until and state.hold_until > clock:
        goal, speed = min(goal, state.hold_until), 0
    covered = speed * (goal - clock)
    if covered >= state.left:
        return _arrived(state, exact(clock + ratio(state.left, speed)))
    return Step(state._replace(clock=goal, left=exact(state.left - covered)))
