"""Holds routes and reach against trial and error on many small campaigns: `python -m benchmarks.route_quality`."""

import argparse
import math

from tests.planning.rivals import reach_against_routes, verdict


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    parser.add_argument("--campaigns", type=int, default=1000)
    options = parser.parse_args()
    verdicts, hexes = [], []
    for seed in range(options.first, options.first + options.campaigns):
        verdicts.append(found := verdict(seed, tries=300, weighed=8))
        hexes += (pairs := reach_against_routes(seed, 2))
        if (
            found.hides_a_route
            or found.minutes
            or found.points > 2
            or any(math.isinf(a) != math.isinf(b) for a, b in pairs)
        ):
            print(f"seed {seed}: {found}, route and reach {pairs}", flush=True)
    later, worse = (
        [each.minutes for each in verdicts if each.minutes],
        [each.points for each in verdicts if each.points > 2],
    )
    both = [abs(reach - route) for route, reach in hexes if math.isfinite(route + reach)]
    print(f"{len(verdicts)} campaigns, {sum(each.refused for each in verdicts)} of them refused")
    print(f"Refusals that hide a route: {sum(each.hides_a_route for each in verdicts)}")
    print(f"Fastest is later than a rival: {len(later)}, by at most {max(later, default=0):.1f} minutes")
    print(f"Safest is over 2 points worse: {len(worse)}, by at most {max(worse, default=0):.1f} points")
    print(f"Of {len(hexes)} hexes, reach and routes differ on whether it can be reached: ", end="")
    print(sum(math.isinf(route) != math.isinf(reach) for route, reach in hexes))
    print(f"They differ on when by over a minute: {sum(each > 1 for each in both)}, by at most {max(both):.0f}")


if __name__ == "__main__":
    main()
