"""Encounters in `airship plan` and `airship fly`."""

from tests.builders import make_campaign, make_table, with_tables


def test_the_plan_expects_what_the_flight_logs(airship, saved):
    path = saved(with_tables(make_campaign(), make_table("3d1 harpies")))
    assert "Expect about 3.0 encounters." in airship("plan", path).out
    log = airship("fly", path, "--seed", 1, "--json").json["log"]
    assert [line["title"] for line in log if line["kind"] == "encounter"] == ["3 harpies"] * 3


def test_the_plans_json_has_the_number_only_with_a_table(airship, saved):
    campaign = with_tables(make_campaign(), make_table(chance=(1, 4)))
    assert airship("plan", saved(campaign), "--json").json["expected_encounters"] == 0.75
    assert "expected_encounters" not in airship("plan", saved(make_campaign()), "--json").json
