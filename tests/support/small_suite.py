"""A recorded suite of any size, with a model script and a function that solve it."""

import json
import re
import subprocess
import sys

from nocbench.cli import main
from tests.support.model_server import Say

DEVICE, COMMAND = "SW1", "display interface brief"


def answer_to(number):
    return f"<result>{DEVICE};GE1/0/{number};shutdown</result>"


def write_suite(folder, count=4, output="GE1/0/1 *down down\n"):
    """Task N has the id `tN`, and its fault is that port GE1/0/N is shut down."""
    outputs = folder / "devices_outputs" / "others" / DEVICE
    outputs.mkdir(parents=True)
    (outputs / f"{COMMAND.replace(' ', '_')}.txt").write_text(output, encoding="utf-8")
    tasks = (
        {
            "id": f"t{number}",
            "task_type": "rca",
            "question": f"Ticket {number}: a user has no service.",
            "standard_answer": {
                "faults": [
                    {"fault_node": DEVICE, "fault_object": f"GE1/0/{number}", "root_cause": "shutdown"}
                ]
            },
            "golden_solution_path": {"steps": [{"device": DEVICE, "command": COMMAND}]},
        }
        for number in range(1, count + 1)
    )
    (folder / "tasks.jsonl").write_text("".join(json.dumps(task) + "\n" for task in tasks), encoding="utf-8")
    return folder


def number_in(prompt):
    return int(re.search(r"Ticket (\d+):", prompt)[1])


def solve_odd(request):
    """A model that runs one command, and is then right on odd tasks and wrong on even ones."""
    if request.turn == 0:
        return Say(calls=[("run_command", {"device": DEVICE, "command": COMMAND})])
    number = number_in(request.prompt)
    return answer_to(number if number % 2 else 0)


def solve(view):
    view.call("run_command", device=DEVICE, command=COMMAND)
    return answer_to(number_in(view.prompt))


def nocbench_json(capsys, *arguments):
    """The exit status and the JSON of a command."""
    capsys.readouterr()
    status = main([*map(str, arguments), "--json"])
    printed = capsys.readouterr()
    assert printed.out, printed.err
    return status, json.loads(printed.out)


def refusal(capsys, *arguments):
    """The message of a command that must end with status 2."""
    capsys.readouterr()
    assert main(list(map(str, arguments))) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    return printed.err


def start_nocbench(*arguments, **options):
    command = [sys.executable, "-m", "nocbench", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def scores_of(printed):
    """The JSON of a run without its times, which differ from run to run."""
    return [
        {
            **record,
            "metrics": {name: value for name, value in record["metrics"].items() if name != "latency_s"},
        }
        for record in printed["results"] + printed["episodes"]
    ]
