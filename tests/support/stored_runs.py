"""Runs written straight to disk, with the answers that a test dictates."""

import csv

from nocbench.cli import main
from nocbench.core.suite import Suite
from nocbench.core.task import Task
from nocbench.core.transcript import Call, Transcript
from nocbench.runs.settings import AgentRecord, RunSettings
from nocbench.runs.store import RunWriter
from nocbench.suites.kinds import kind_named

NETWORK = {
    "devices": {name: {"vendor": "huawei", "role": "switch", "site": "HQ"} for name in ("SW1", "SW2", "SW3")},
    "links": [["SW1", "SW2"], ["SW2", "SW3"]],
}
STEPS = ("display interface brief", "display ip routing-table")
RIGHT, WRONG_DEVICE, WRONG_LABEL = (
    f"<result>{line}</result>"
    for line in ("SW1;GE1/0/1;shutdown", "SW3;GE1/0/1;shutdown", "SW1;GE1/0/1;Layer 3 loop")
)
HOSTILE = "=1+1;@x</script><img src=x onerror=alert(1)>\x1b[31m$\\input{x}$|[a](b)\u202e"


class StatedSuite(Suite):
    def kind_of(self, task):
        return kind_named(task.kind)

    def open(self, task):
        raise AssertionError("a stated suite is only scored")


def shutdown_task(number, label="shutdown", **fields):
    truth = {
        "standard_answer": {
            "faults": [{"fault_node": "SW1", "fault_object": "GE1/0/1", "root_cause": label}]
        },
        "golden_solution_path": {"steps": [{"device": "SW1", "command": command} for command in STEPS]},
    }
    return Task(
        **{
            "id": f"t{number}",
            "kind": "rca",
            "ticket": "No service.",
            "truth": truth,
            "shared": NETWORK,
            **fields,
        }
    )


def calls(count, output="GE1/0/1 *down"):
    """The first `count` golden steps."""
    asked = ({"device": "SW1", "command": command} for command in STEPS[:count])
    return tuple(Call("run_command", each, output, facts=each) for each in asked)


def store(folder, agent, tasks, answers, repeats=1, base_url=None, **suite):
    """`answers` has, in order, each episode's final message or transcript fields. The rest are not run."""
    stated = StatedSuite("stated", tasks, **{"digest": "d" * 16, **suite})
    record = AgentRecord(agent, settings={"base_url": base_url} if base_url else {})
    with RunWriter(folder, stated, RunSettings.of(stated, record, repeats=repeats)) as writer:
        for (task, repeat), given in zip(writer.run.slots(), answers, strict=False):
            fields = {"answer": given} if isinstance(given, str) else given
            writer.add(Transcript(task.id, task.lang, repeat, **fields))
    return folder


def marks(pattern):
    """Answers from a pattern such as "1101"."""
    return [RIGHT if mark == "1" else WRONG_DEVICE for mark in pattern]


def report(out, *arguments):
    assert main(["report", *map(str, arguments), "--out", str(out)]) == 0
    return out


def table_in(site, name):
    with (site / "tables" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
