import asyncio
import json
import re
from dataclasses import replace
from ipaddress import IPv4Address
from types import SimpleNamespace

import pytest

import nocbench
from nocbench.agents.base import play
from nocbench.agents.names import make_agent
from nocbench.agents.teacher.narrowing import BriefDevice
from nocbench.cli import main
from nocbench.core.episode import Episode
from nocbench.tasks.reference.console import Console
from tests.support.small_suite import refusal

ADDRESS = re.compile(r"(?<![\d.])\d+\.\d+\.\d+\.\d+(?![\d/])")


def taught(suite, task, *, hide_truth=False):
    agent = make_agent("teacher")
    agent.begin(suite)
    episode = Episode(
        replace(task, truth=None) if hide_truth else task, suite.kind_of(task), suite.open(task)
    )
    if hide_truth:
        agent._open = lambda _: suite.open(task)
    return episode, asyncio.run(play(agent, episode))


def check(name, **selection):
    """The share solved, and the characters of output beside the reference's."""
    suite, solved, sizes = nocbench.load_suite(name).select(lang="en", **selection), [], [0, 0]
    for task in suite.tasks:
        episode, done = taught(suite, task)
        assert done.status == "answered", done.reason
        assert [turn.first_call for turn in done.turns] == list(range(len(done.calls) + 1))
        assert all(len(turn.reasoning) > 20 for turn in done.turns)
        seen = episode.prompt
        for turn, call in zip(done.turns, done.calls, strict=False):
            if "should be" not in turn.reasoning:  # a cure may hold an address that was worked out
                assert all(address in seen for address in ADDRESS.findall(turn.reasoning)), turn.reasoning
            seen += call.output
        solved.append(episode.finish(None).metrics[episode.kind.headline])
        other = suite.start(task.id, task.lang)
        theirs = other.answer(other.kind.agents()["reference"](other.view))
        for at, each in enumerate((done, theirs)):
            sizes[at] += sum(len(call.output) for call in each.calls)
    return sum(solved) / len(solved), sizes[0] / sizes[1]


def test_the_teacher_solves_a_task_in_less_text_with_a_reason_for_each_call():
    solved, share = check("ip", tasks=["path-014"])
    assert solved == 1 and share < 0.6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "limit", "least", "most"),
    [("ip", 12, 0.9, 0.45), ("repair", 4, 0.7, 0.4), ("ran", 15, 0.9, 1), ("ran-repair", 1, 0, 1)],
)
def test_so_it_does_on_each_suite(name, limit, least, most):
    solved, share = check(name, limit=limit)
    assert solved >= least and share <= most


def test_one_route_is_read_from_an_ios_look_up_and_the_default_is_asked_for():
    entries = {
        "show ip route 10.9.9.9": "% Network not in table",
        "show ip route 0.0.0.0": (
            "Routing entry for 0.0.0.0/0, supernet\n"
            '  Known via "ospf 1", distance 110, metric 1, candidate default path\n'
            "  Routing Descriptor Blocks:\n"
            "  * 10.0.0.1, from 1.1.1.1, 00:10:00 ago, via GigabitEthernet0/1\n"
            "      Route metric is 1, traffic share count is 1\n"
            "    10.0.0.5, from 1.1.1.1, 00:10:00 ago, via GigabitEthernet0/2\n"
        ),
    }
    lists = {"list_devices": "R1 cisco", "list_commands": "show ip route"}
    view = SimpleNamespace(call=lambda tool, **asked: lists.get(tool) or entries[asked["command"]])
    route = BriefDevice(Console(view), "R1").route(IPv4Address("10.9.9.9"))
    assert (str(route.prefix), route.protocol, route.metric) == ("0.0.0.0/0", "ospf", 1)
    assert [(str(hop), port) for hop, port in route.ways] == [
        ("10.0.0.1", "GigabitEthernet0/1"),
        ("10.0.0.5", "GigabitEthernet0/2"),
    ]


def test_the_reasons_are_the_same_without_the_truth():
    suite = nocbench.load_suite("ip")
    task = suite.task("path-014")
    assert taught(suite, task)[1].turns == taught(suite, task, hide_truth=True)[1].turns


def test_an_export_has_the_reasons_and_can_keep_only_short_conversations(tmp_path, capsys):
    suite = nocbench.generate("ran", seed=7, count=3, split="train").select(lang="en")
    run = nocbench.run(suite, "teacher", out=tmp_path / "run", progress=False)
    export = ["export", str(run.folder), "--format", "chat", "--out", str(out := tmp_path / "chat.jsonl")]
    assert main(export) == 0
    lines = out.read_text(encoding="utf-8").splitlines(keepends=True)
    said = [each for line in lines for each in json.loads(line)["messages"] if each["role"] == "assistant"]
    assert all(each["reasoning_content"] for each in said) and "I suspect" in said[0]["reasoning_content"]
    assert main([*export, "--max-chars", str(min(map(len, lines)))]) == 0
    assert out.read_text(encoding="utf-8") == min(lines, key=len)
    assert "at most 10 characters" in refusal(capsys, *export, "--max-chars", 10)
