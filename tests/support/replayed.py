"""A scripted model for any suite, and the scores that `nocbench run` gives it."""

from functools import cache

import nocbench
from nocbench.suites.load import NAMED
from tests.support.model_server import Say

BUILT_IN = [name for name in NAMED if name != "telcoagent"]
_OF_THE_AGENT = ("latency_s",)


def plays(episodes):
    """For each (suite, episode), its prompt's calls and answer: the oracle's, but every second gives up."""
    found = {}
    for number, (suite, episode) in enumerate(episodes):
        done = episode.answer(suite.oracle(episode.task, episode.view))
        calls = [(call.tool, dict(call.arguments)) for call in done.calls]
        careless = [*calls[:-1][:1], ("invented", {})], "I give up."  # one call may be the whole repair
        found[episode.prompt] = careless if number % 2 else (calls, done.answer)
    return found


@cache
def quickest(name):
    has_levels = any(task.level for task in nocbench.load_suite(name).tasks)
    return {"lang": "en"} | ({"level": "easy"} if has_levels else {})


def first_two(name):
    """The first two of the quickest tasks of a suite, and how the model plays them."""
    whole = nocbench.load_suite(name).select(**quickest(name))
    suite = whole.select(tasks=whole.task_ids[:2])
    return suite, plays((suite, suite.start(task.id)) for task in suite.tasks)


def model(known):
    def respond(request):
        calls, answer = known[request.prompt]
        done = len(request.results)
        return Say(calls=calls[done : done + 3]) if done < len(calls) else Say(answer)

    return respond


def scores_of_run(suite, server, out, without=()):
    """Each task's metrics and reward."""
    run = nocbench.run(suite, "openai/m", base_url=server.url, out=out, progress=False)
    return {
        result.task.id: comparable(result.metrics, nocbench.reward(result), without)
        for result in run.results()
    }


def comparable(metrics, reward, without=()):
    left_out = (*_OF_THE_AGENT, *without)
    return {name: value for name, value in metrics.items() if value is not None and name not in left_out} | {
        "reward": reward
    }
