"""Scripts that know the truth of simulated tasks, for tests of what carries an agent's calls."""

import json
from functools import cache
from itertools import count

import nocbench
from tests.support.model_server import Say


@cache
def small_ip_suite():
    """An RCA task and a path task, on enterprise networks, which have all vendors."""
    made = (
        nocbench.generate("ip", seed=seed, count=2, design="enterprise", reviewed=False) for seed in count()
    )
    return next(suite for suite in made if len(suite.kinds) == 2).select(limit=2)


def solution(suite, task):
    """The calls and the answer that solve a task."""
    if task.kind not in ("rca", "path"):
        episode = suite.start(task.id, task.lang)
        transcript = episode.answer(episode.kind.agents()["reference"](episode.view))
        return [(call.tool, dict(call.arguments)) for call in transcript.calls], transcript.answer
    steps, truth = task.truth["golden_solution_path"]["steps"], task.truth["standard_answer"]
    calls = [("run_command", {"device": step["device"], "command": step["command"]}) for step in steps]
    faults = (f"{f['fault_node']};{f['fault_object']};{f['root_cause']}" for f in truth.get("faults", ()))
    return calls, "<result>" + "\n".join(truth.get("paths") or faults) + "</result>"


def solver(suite, wrong=()):
    """A model that makes one call in each turn. On the `wrong` tasks it stops after the first."""
    known = {task.key: solution(suite, task) for task in suite.tasks}

    def respond(conversation):
        sent = json.dumps(conversation.body, ensure_ascii=False)
        task = next(each for each in suite.tasks if json.dumps(each.ticket, ensure_ascii=False)[1:-1] in sent)
        calls, answer = known[task.key]
        if task.id in wrong:
            calls, answer = calls[:1], "I give up."
        done = len(conversation.results)
        return Say(calls=[calls[done]]) if done < len(calls) else Say(answer)

    return respond
