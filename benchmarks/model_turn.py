"""CPU for each model turn: Inspect AI beside nocbench, on one scripted server that answers at once.

200 episodes, 32 at a time, each with 20 calls that return 5 KB and then an answer: 4,200 turns. The CPU is
that of the whole command, from its start to its stored scores; the server's is not counted. Inspect runs
its own agent loop and log with a constant tool and its `includes` scorer, so none of our code slows it.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from benchmarks.commands import NOCBENCH, cost_of
from benchmarks.ratio import Ratio, UnavailableError
from tests.support.lab import long_output
from tests.support.model_server import ModelServer, Request, Say
from tests.support.small_suite import COMMAND, DEVICE, answer_to, number_in, write_suite

_EPISODES, _CALLS, _CONCURRENCY = 200, 20, 32
_TURNS = _EPISODES * (_CALLS + 1)
_OUTPUT = long_output(105)

_INSPECT = """
import sys
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.scorer import includes
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import ToolDef

url, logs, output, episodes, concurrency = sys.argv[1:]

async def run_command(device: str, command: str) -> str:
    return output

tool = ToolDef(run_command, description="Run a command.", parameters={"device": "Name.", "command": "Line."})
samples = [Sample(f"Ticket {n}: no service.", target=f"GE1/0/{n};") for n in range(1, int(episodes) + 1)]
task = Task(samples, solver=[use_tools(tool), generate()], scorer=includes())
[log] = eval(
    task, "openai/scripted", url, {"responses_api": False},
    log_dir=logs, display="none", max_connections=int(concurrency), max_samples=int(concurrency),
)
assert log.status == "success" and log.results.scores[0].metrics["accuracy"].value == 1, log.error
"""


def measure() -> Iterator[Ratio]:
    if find_spec("inspect_ai") is None:
        raise UnavailableError("it needs the `inspect` extra")
    turns = count()

    def script(request: Request) -> Say | str:
        next(turns)
        if request.turn < _CALLS:
            return Say(calls=[("run_command", {"device": DEVICE, "command": COMMAND})])
        assert request.results == [_OUTPUT] * _CALLS
        return answer_to(number_in(request.prompt))

    with tempfile.TemporaryDirectory() as scratch, ModelServer(script, keep_requests=False) as server:
        suite = write_suite(Path(scratch, "suite"), _EPISODES, _OUTPUT)
        model = ("--agent", "openai/scripted", "--base-url", server.url, "--concurrency", _CONCURRENCY)
        ours = cost_of(*NOCBENCH, "run", suite, *model, "--out", Path(scratch, "run"), "--json")
        assert json.loads(ours.stdout)["results"][0]["metrics"]["accuracy"]["mean"] == 1
        theirs = cost_of(
            sys.executable,
            "-c",
            _INSPECT,
            server.url,
            Path(scratch, "logs"),
            _OUTPUT,
            _EPISODES,
            _CONCURRENCY,
        )
    assert next(turns) == 2 * _TURNS
    inspect_ms, our_ms = (1000 * cost.cpu_s / _TURNS for cost in (theirs, ours))
    yield Ratio("CPU for a model turn: Inspect AI / nocbench", inspect_ms, our_ms, "ms", at_least=4)
