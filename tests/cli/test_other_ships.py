"""Other ships in `airship fly` and `airship plan`."""

from tests.builders import ACE
from tests.campaign.fleets import PATROL, PURSUE, lookout, open_sky, other


def test_a_pirate_sets_out_by_itself_and_is_in_the_log_and_the_plan(airship, saved):
    file = saved(open_sky(other((0, 4), orders=PURSUE, hidden=True, speed=120), crew=(ACE, lookout(50))))
    log = airship("fly", file, "--seed", 1, "--json").json["log"]
    (sighting,) = (line["sighting"] for line in log if line["kind"] == "sighting")
    assert (sighting["name"], sighting["miles"], sighting["bearing"], sighting["closing"]) == ("Gull", 16.5, 270, 165)
    assert [each["gap_minutes"] for each in airship("plan", file, "--json").json["crossings"]] == [0]
    assert "Meets Gull in 0805, Day 1, 09:15." in airship("plan", file).out


def test_a_patrol_is_flown_for_ten_days(airship, saved):
    file = saved(open_sky(other((0, 0), (3, 0), orders=PATROL)))
    assert "Still under way at 0201 on Day 11, 06:00." in airship("fly", file, "--ship", "Gull").out
