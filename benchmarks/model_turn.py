"""CPU for each model turn: Inspect AI beside nocbench, on one scripted server that answers at once.

64 episodes, 32 at a time, each with 20 calls that return 5 KB and then an answer: 1,344 turns. The CPU is
that of the whole command, from its start to its stored scores; the server's is not counted. Inspect runs
its own agent loop and log with a constant tool and its `includes` scorer, so none of our code slows it.
"""

import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from benchmarks.commands import NOCBENCH, cost_of
from benchmarks.ratio import Ratio, UnavailableError
from tests.support.lab import long_output
from tests.support.model_server import ModelServer, Raw, Refuse, Request, Say
from tests.support.small_suite import COMMAND, DEVICE, answer_to, number_in, write_suite

_EPISODES, _CALLS, _CONCURRENCY = 64, 20, 32
_TURNS = _EPISODES * (_CALLS + 1)
_OUTPUT = long_output(105)
_ARGUMENTS = {"device": DEVICE, "command": COMMAND}

_INSPECT = """
import sys
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.scorer import includes
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import ToolDef

url, logs, output, episodes, concurrency, api = sys.argv[1:]

async def run_command(device: str, command: str) -> str:
    return output

tool = ToolDef(run_command, description="Run a command.", parameters={"device": "Name.", "command": "Line."})
samples = [Sample(f"Ticket {n}: no service.", target=f"GE1/0/{n};") for n in range(1, int(episodes) + 1)]
task = Task(samples, solver=[use_tools(tool), generate()], scorer=includes())
[log] = eval(
    task, "openai/scripted", url, {"responses_api": api == "responses"},
    log_dir=logs, display="none", max_connections=int(concurrency), max_samples=int(concurrency),
)
assert log.status == "success" and log.results.scores[0].metrics["accuracy"].value == 1, log.error
"""


def measure() -> Iterator[Ratio]:
    if find_spec("inspect_ai") is None:
        raise UnavailableError("it needs the `inspect` extra")
    yield _on("chat", "Chat Completions", _chat)
    yield _on("responses", "Responses", _responses)


def _chat(request: Request) -> Say | str:
    if request.turn < _CALLS:
        return Say(calls=[("run_command", _ARGUMENTS)])
    assert request.results == [_OUTPUT] * _CALLS
    return answer_to(number_in(request.prompt))


def _responses(request: Request) -> Raw:
    given = request.body["input"]
    results = [each["output"] for each in given if each.get("type") == "function_call_output"]
    turn = len(results)
    if turn < _CALLS:
        call = {"call_id": f"call_{turn}", "name": "run_command", "arguments": json.dumps(_ARGUMENTS)}
        item = {"type": "function_call", "id": f"fc_{turn}", **call}
    else:
        assert results == [_OUTPUT] * _CALLS
        text = {"type": "output_text", "text": answer_to(number_in(json.dumps(given[0]))), "annotations": []}
        item = {"type": "message", "id": "msg", "role": "assistant", "content": [text]}
    usage = {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}
    usage |= {"input_tokens_details": {"cached_tokens": 0}, "output_tokens_details": {"reasoning_tokens": 0}}
    reply = {"id": "1", "object": "response", "created_at": 0, "model": "scripted", "status": "completed"}
    return Raw(reply | {"output": [item | {"status": "completed"}], "usage": usage, "tools": []})


def _on(api: str, name: str, respond: Callable[[Request], object]) -> Ratio:
    turns = count()

    def script(request: Request) -> object:
        if isinstance(request.body.get("input"), str):  # Inspect first asks whether it may have summaries
            return Refuse(400, "Reasoning summaries are not offered.")
        next(turns)
        return respond(request)

    with tempfile.TemporaryDirectory() as scratch, ModelServer(script, keep_requests=False) as server:
        suite = write_suite(Path(scratch, "suite"), _EPISODES, _OUTPUT)
        model = ("--agent", "openai/scripted", "--base-url", server.url, "--concurrency", _CONCURRENCY)
        ours = cost_of(*NOCBENCH, "run", suite, *model, "--api", api, "--out", Path(scratch, "run"), "--json")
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
            api,
        )
    assert next(turns) == 2 * _TURNS
    inspect_ms, our_ms = (1000 * cost.cpu_s / _TURNS for cost in (theirs, ours))
    return Ratio(
        f"CPU for a model turn over {name}: Inspect AI / nocbench", inspect_ms, our_ms, "ms", at_least=10
    )
