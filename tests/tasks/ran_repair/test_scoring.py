import re

import pytest

import nocbench
from nocbench.radio.numbers import random_state
from nocbench.radio.planning import plan_network
from nocbench.tasks.ran_repair.actions import Action, after
from nocbench.tasks.ran_repair.briefing import briefing
from nocbench.tasks.ran_repair.levels import LEVELS
from nocbench.tasks.ran_repair.scoring import name_causes
from nocbench.tasks.ran_repair.utility import Utility

CAUSES = [
    {"names": [["S01A", "antenna_tilt"]]},
    {"names": [["S02", "backhaul_link"], ["S02B", "backhaul_link"]]},
]
PLACES = ["S01", "S01A", "S02", "S02B", "101"]


@pytest.mark.parametrize(
    ("lines", "found", "right"),
    [
        ("S01A: antenna_tilt\nS02: backhaul_link", [True, True], [True, True]),
        (
            "- **s01a**: `Antenna tilt` (mended with electrical_tilt)\n2. S02B - backhaul-link.",
            [True, True],
            [True, True],
        ),
        ("S01A: antenna\\_tilt — الهوائي مائل", [True, False], [True]),
        ("S01A: electrical_tilt\nS01: antenna_tilt\nS02", [False, False], [False, False, False]),
        ("none", [False, False], []),
    ],
)
def test_causes_are_read_as_agents_write_them(lines, found, right):
    naming = name_causes(
        CAUSES, PLACES, f"<think><causes>S02: crowd</causes></think>\n<causes>\n{lines}\n</causes>"
    )
    assert (naming.found, naming.right) == (found, right)


def test_a_cell_may_be_named_by_a_number():
    assert name_causes([{"names": [["101", "pci"]]}], PLACES, "<causes>\n101: pci\n</causes>").found == [True]


def as_oracle(suite, task_id):
    episode = suite.start(task_id)
    return episode, suite.oracle(episode.task, episode.view)


def test_each_part_of_resolved_is_needed(suite, with_fault):
    task = with_fault("dead radio")
    episode, answer = as_oracle(suite, task)
    result = episode.finish(answer)
    assert (result.metrics["resolved"], result.metrics["recovery"], nocbench.reward(result)) == (1, 1, 1)
    extra = as_oracle(suite, task)[0].finish(answer.replace("</", "S01: site_power\n</"))
    assert (extra.failure, extra.metrics["recovery"]) == ("wrong_causes", 1)
    idle = suite.start(task).finish(answer)
    assert (idle.failure, idle.metrics["recovery"], idle.metrics["causes_found"]) == (
        "little_recovered",
        0,
        1,
    )


def test_a_useless_change_costs_its_price(suite):
    task = suite.select(level="easy").task_ids[0]
    episode, answer = as_oracle(suite, task)
    episode.call(
        "send_crew", target="S01", job="repair_timing" if "timing" not in answer else "restore_power"
    )
    assert episode.finish(answer).metrics["recovery"] == pytest.approx(1 - 12 / suite.cases[task].gain)


def test_an_outage_in_a_round_is_harm_even_when_it_is_undone(suite):
    episode = suite.start(suite.select(level="medium").task_ids[0])
    for state in ("locked", "unlocked"):
        for cell in ("S04A", "S04B", "S04C"):
            episode.call("change_parameter", target=cell, parameter="admin_state", value=state)
        episode.call("end_round")
    result = episode.finish("<causes>none</causes>")
    first, last = result.transcript.measured["gains"]
    assert first < last == -72 and result.transcript.measured["worse_off"] == 0 and result.failure == "harm"


def test_where_nothing_is_wrong_the_answer_is_none(suite):
    task = next(name for name, case in suite.cases.items() if not case.causes)
    right, wrong, mute = (
        suite.start(task).finish(a) for a in ("<causes>none</causes>", "<causes>S01A: pci</causes>", "Hm.")
    )
    assert [each.metrics["resolved"] for each in (right, wrong, mute)] == [1, 0, 0]
    assert right.metrics["recovery"] is None


@pytest.mark.parametrize(
    "number", [*range(4), *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, 120))]
)
def test_giving_up_a_group_of_users_never_raises_the_utility(suite, number):
    """Users at the edge, those of the slice, and those of a site, in the most loaded cells and in any."""
    task = suite.task_ids[number]
    utility, network = suite.judge(task).utility, suite.cases[task].network
    start, service, random = (
        utility.of_users(network),
        utility.service(network),
        random_state("groups", number),
    )
    busiest = [network.cells[at] for at in service.downlink.load.argsort()[::-1]]
    lowest = [cell for cell in busiest if cell.band == network.layers()[0]][:4]
    campus = network.cells[service.by_cell(service.count * service.enterprise).argmax()].name
    actions = [
        Action(cell.name, "min_rsrp_dbm", level) for cell in lowest for level in (-114, -108, -100, -84)
    ]
    actions += [Action(campus, "slice_max_users", users) for users in (0, 5)]
    actions += [Action(campus, "slice_max_prb_pct", 5), Action(busiest[0].site, "shaper_mbps", 10)]
    actions += [
        Action(cell.name, "slice_reserved_prb_pct", 5 * random.randint(1, 19)) for cell in busiest[:4]
    ]
    stricter = [
        a
        for a in actions
        if (a.value > getattr(network[a.target], a.what))
        == (a.what in ("min_rsrp_dbm", "slice_reserved_prb_pct"))
    ]
    gains = [utility.of_users(after(network, [action])) - start for action in stricter]
    assert max(gains) < 0.01 and min(gains) < -50


@pytest.mark.parametrize("seed", [1, 2])
def test_pushing_users_into_a_full_cell_never_raises_the_score(seed):
    """The other cells are relieved, and the full one can interfere no more than it does."""
    network = plan_network(seed, load=0.45)
    plain = Utility(network, LEVELS["easy"])
    scored = plain.starting_from(network)

    def refused(state):
        service = plain.service(state)
        return (service.count * (1 - service.downlink.admitted)).sum()

    pushed = (network.edited([(c.name, "cell_offset_db", db)]) for c in network.cells for db in (6, 14))
    giving_up = [state for state in pushed if refused(state) > refused(network) + 20]
    start = plain.of_users(network)
    assert scored.of_users(network) == start
    assert max(map(scored.of_users, giving_up)) < start < max(map(plain.of_users, giving_up))


@pytest.mark.parametrize("level", LEVELS)
def test_both_languages_state_the_same_figures_and_names(suite, level):
    english, arabic = (
        re.findall(r"\d+(?:\.\d+)?%?|[a-z]+_[a-z_]+", briefing(lang, level, suite.cases["1"].network))
        for lang in ("en", "ar")
    )
    assert english == arabic


def test_an_upgrade_is_named_by_its_site_or_by_a_wrong_setting(suite, with_fault):
    case = suite.cases[with_fault("upgrade")]
    cause = next(cause for cause in case.causes if cause.kind == "upgrade")
    site, places = case.network[cause.undo[0].target].site, suite.start(case.id).task.truth["places"]
    lines = [f"{site}: software upgrade", *(f"{edit.target}: {edit.field}" for edit in cause.undo)]
    naming = name_causes([{"names": cause.names}], places, "<causes>\n" + "\n".join(lines) + "\n</causes>")
    assert naming.right == [True] * 3
