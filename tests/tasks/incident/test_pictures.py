from xml.etree import ElementTree

from nocbench.tasks.incident.pictures import impact_over_time, numbered

STATE = {
    "impact": {"nothing": [8, 8, 8, 8], "oracle": [8, 0, 0, 0], "agent": [8, 8, 4, 0]},
    "actions": [[65, "R1: shutdown"], [110, "R1: commit"], [190, "dispatch"]],
}


def test_the_actions_of_one_minute_share_a_number():
    assert numbered(STATE["actions"]) == [(1, ["R1: shutdown", "R1: commit"]), (3, ["dispatch"])]


def test_each_line_steps_through_its_minutes_on_one_scale():
    picture = impact_over_time(STATE)
    lines = {each.get("class"): each.get("d") for each in ElementTree.fromstring(picture.svg)}
    # A minute is 190 wide. The peak is at 52, half of it at 136 and none at 220.
    assert lines["agent"] == "M56 52V52h380.00V136h190.00V220h190.00"
    assert lines["nothing"] == "M56 52V52h760.00"
    assert picture.description == "Impact of doing nothing: 32.0, oracle: 8.0, agent: 20.0"


def test_a_crews_short_outage_does_not_flatten_the_rest():
    quiet = [5.2] * 180
    state = {"impact": {"nothing": quiet, "oracle": quiet, "agent": [*quiet[1:], 700]}, "actions": []}
    texts = [each.text for each in ElementTree.fromstring(impact_over_time(state).svg) if each.text]
    assert texts[1:4] == ["0", "3", "6"]
    assert texts[-1] == "Short peaks, of up to 700, are cut off at the top."
