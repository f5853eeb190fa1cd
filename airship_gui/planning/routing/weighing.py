"""Choosing among courses by their odds. All share one seed, so they differ by the trip and not by luck."""

from collections.abc import Callable, Sequence

from airship_gui.planning.odds.odds import Odds, find_odds
from airship_gui.planning.plan import Plan
from airship_gui.planning.progress import Progress, part_of

# Each round flies this many voyages on each course, and lets no more than that many courses go on.
_ROUNDS = (400, 5), (1600, 2), (5000, 1)
# Courses longer than this get fewer voyages, since each voyage then costs more.
_USUAL_HEXES, _LEAST_VOYAGES = 12, 100
# Chances to arrive that are this close count as the same.
SAME_CHANCE = 0.005


def harm_in(plan: Plan, odds: Odds) -> tuple[int, int]:
    """What each person aboard takes, in whole points, and how often weather reaches the ship on the ground."""
    return round(odds.mean_crew_damage + 0.4), sum(warning.kind == "threat" for warning in plan.warnings)


def _ranked(odds: dict[Plan, Odds], plotted: Plan | None) -> list[Plan]:
    """The likeliest first. Of those much alike: the least harmful, the soonest, the course in hand, the simplest."""
    best = max(each.share("arrived") for each in odds.values())

    def merit(plan: Plan) -> tuple[object, ...]:
        behind, course = best - odds[plan].share("arrived"), plan.world.ship.course
        safety = behind if behind > SAME_CHANCE else 0, harm_in(plan, odds[plan])
        fuss = len(course.stops) + len(course.waits), len(course.waypoints)
        return safety, plan.end.clock, behind, plan is not plotted, plan.fuel_oz, fuss

    return sorted(odds, key=merit)


def likeliest(
    plans: Sequence[Plan],
    plotted: Plan | None,
    progress: Progress,
    variants: Callable[[Plan, Odds], list[Plan]] | None = None,
) -> Plan:
    """Never one with a worse chance than `plotted`, if that is among them. `variants` of the first leader join in."""
    scale = min(1, _USUAL_HEXES / min(len(plan.world.path) for plan in plans))
    rivals = list(plans)
    for number, (voyages, most) in enumerate(_ROUNDS):
        voyages, this_round = max(_LEAST_VOYAGES, round(voyages * scale)), part_of(progress, number, len(_ROUNDS))
        odds: dict[Plan, Odds] = {}
        while waiting := [plan for plan in rivals if plan not in odds]:
            part = part_of(this_round, len(odds), len(rivals))
            odds[waiting[0]] = find_odds(waiting[0].start, waiting[0].world, voyages, progress=part, margin=SAME_CHANCE)
            if variants and not waiting[1:]:
                leader = _ranked(odds, plotted)[0]
                rivals, variants = rivals + variants(leader, odds[leader]), None
        ranked = _ranked(odds, plotted)
        least = max(each.share("arrived") - each.margin("arrived") for each in odds.values())
        hopeful = [plan for plan in ranked if odds[plan].share("arrived") + odds[plan].margin("arrived") >= least]
        rivals = [plan for at, plan in enumerate(hopeful) if at < most or plan is plotted]
        if len(rivals) == 1:
            break
    floor = odds[plotted].share("arrived") if plotted and plotted in odds else 0
    return next(plan for plan in ranked if odds[plan].share("arrived") >= floor)
