"""How many encounters to expect if a plan is flown as it stands."""

from collections.abc import Iterator

from airship_gui.planning.plan import Plan
from airship_gui.voyage.state import State
from airship_gui.voyage.watches import watch_of
from airship_gui.world.encounters.tables import Tables


def _occasions(plan: Plan) -> Iterator[State]:
    """The ship at each hex that it will enter, and at each watch that is still to begin."""
    last = watch_of(plan.start, plan.world)
    for turn in plan.turns:
        if any(event.kind == "entered" for event in turn.events):
            yield turn.after
        state = turn.before
        while state.clock < turn.after.clock and (watch := watch_of(state, plan.world)):
            if not last or last.began != watch.began:
                yield state
            last, state = watch, state._replace(clock=watch.ends)


def expected_encounters(plan: Plan, tables: Tables) -> float:
    return sum(
        table.encounter_chance
        for state in _occasions(plan)
        for table in tables
        if table.applies(plan.world, state.hex, state.clock, state.aloft)
    )
