import json
import math
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())
VOYAGES = 10_000
# In standard errors, with a little more for events too rare for a sample to be bell-shaped.
SLACK = 4.5 / math.sqrt(VOYAGES)


@pytest.mark.parametrize(
    ("case", "command"), [(case, kind) for case, kinds in EXPECTED.items() for kind in kinds if kind != "odds"]
)
def test_plans_and_routes_are_exact(airship, case, command):
    wanted, got = EXPECTED[case][command], airship(command, CASES / f"{case}.airship", "--json").json
    assert {key: got[key] for key in wanted} == pytest.approx(wanted, abs=0.001)


@pytest.mark.parametrize("case", [case for case, kinds in EXPECTED.items() if "odds" in kinds])
def test_sampled_odds_are_near_the_exact_ones(airship, case):
    wanted, got = (
        EXPECTED[case]["odds"],
        airship("odds", CASES / f"{case}.airship", "--json", "--voyages", VOYAGES).json,
    )
    for outcome, share in wanted["outcomes"].items():
        assert got["outcomes"][outcome] == pytest.approx(
            share, abs=SLACK * math.sqrt(share * (1 - share)) + 3 / VOYAGES
        )
    for mean, deviation in wanted["standard_deviations"].items():
        assert got[mean] == pytest.approx(wanted[mean], abs=deviation * (SLACK + 100 / VOYAGES) + 0.01)
