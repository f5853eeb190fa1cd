"""Encounters in `airship plan` and `airship fly`."""

from tests.builders import make_campaign, make_table, with_tables


def test_the_plan_expects_what_the_flight_logs(airship, saved):
    path = saved(with_tables(make_campaign(), make_table("3d1 harpies")))
    assert "Expect about 3.0 encounters." in airship("plan", path).out
    log = airship("fly", path, "--seed", 1, "--json").json["log"]
    assert [line["title"] for line in log if line["kind"] == "encounter"] == ["3 harpies"] * 3
