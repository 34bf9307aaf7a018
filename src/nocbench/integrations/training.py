"""Reinforcement learning with TRL's `environment_factory`, without importing TRL.

TRL offers the model every public method of an environment but `reset`, so there are no others.
"""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from nocbench.core.episode import Episode, EpisodeOptions
from nocbench.core.errors import EpisodeClosedError, InputError
from nocbench.core.result import Result
from nocbench.core.suite import Suite
from nocbench.core.task import Json, as_mapping
from nocbench.core.tools import Tool
from nocbench.integrations.reward import reward
from nocbench.integrations.source import start
from nocbench.suites.stream import TaskStream

DEFAULT_MAX_STEPS = 100  # room for a careful engineer, and far too few for a sweep
_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "array": list, "object": dict}


class Environments:
    """Makes environments on a suite or a stream. It is TRL's `environment_factory`."""

    def __init__(
        self,
        tasks: Suite | TaskStream,
        *,
        max_steps: int = DEFAULT_MAX_STEPS,
        skill: str = "",
        reward: Callable[[Result], float] = reward,
    ) -> None:
        self.tasks, self._reward = tasks, reward
        self.options = EpisodeOptions(max_steps=max_steps, skill=skill)
        # A trainer describes the tools once for all tasks, so in English where a task has that language.
        first = start(tasks.suite(0) if isinstance(tasks, TaskStream) else tasks, 0, self.options)
        self._tools = first.tools
        if first.finish("No answer.").metrics.get(first.kind.headline) is None and reward is _DEFAULT_REWARD:
            problem = f"these tasks have no {first.kind.headline}, so nothing could earn the reward"
            raise InputError(problem, cure="Use a built-in or a generated suite, or pass your own reward.")

    def __call__(self) -> "Environment":
        return _class_with(json.dumps([as_mapping(tool) for tool in self._tools]))(self)

    def start(self, index: int) -> Episode:
        """A suite starts over after its last task."""
        return start(self.tasks, index, self.options)

    def rows(self, count: int | None = None) -> list[dict[str, Any]]:
        """A data set for the trainer: `reset` takes the index and fills in the prompt."""
        if count is None:
            if isinstance(self.tasks, TaskStream):
                raise InputError("a stream has no end", cure="Say how many rows you want.")
            count = len(self.tasks.tasks)
        return [{"prompt": [{"role": "user", "content": ""}], "index": index} for index in range(count)]

    def result(self, environment: "Environment", completion: str | Sequence[Json]) -> Result:
        """End an environment's episode with the model's last message, and score it."""
        return environment._current().finish(_final_text(completion))

    def reward(
        self, environments: Sequence["Environment"], completions: Sequence[str | Sequence[Json]], **_: Any
    ) -> list[float]:
        """One of TRL's `reward_funcs`."""
        return [self._reward(self.result(*pair)) for pair in zip(environments, completions, strict=True)]


_DEFAULT_REWARD = reward


def _signatures(tools: Sequence[Tool]) -> list[tuple[str, list[str]]]:
    """Descriptions may differ by language."""
    return [(tool.name, [*tool.parameters.get("properties", ())]) for tool in tools]


class Environment:
    """One rollout's tools, which a subclass adds as methods."""

    def __init__(self, maker: Environments) -> None:
        self._maker = maker
        self._index: int | None = None
        self._episode: Episode | None = None
        self._calls: list[tuple[str, Json]] = []

    def reset(self, index: int | None = None, **_: Any) -> str:
        """Start the task of a data set's row, and return its prompt."""
        if index is None:  # the rollouts that GRPO compares must share a task, so none can be drawn here
            raise InputError("the row has no index", cure="Make the data set from Environments.rows().")
        self._index, self._episode, self._calls = index, self._maker.start(index), []
        if _signatures(self._episode.tools) != _signatures(self._maker._tools):
            cure = "Select tasks of one kind."
            raise InputError(f"task {self._episode.task.id} has other tools than the first", cure=cure)
        return self._episode.prompt

    def _current(self) -> Episode:
        if self._episode is None:
            raise InputError("the environment has no episode", cure="Call reset(index=N) first.")
        return self._episode

    def _call(self, tool: str, arguments: Json) -> str:
        self._calls.append((tool, arguments))
        try:
            return self._current().invoke(tool, arguments).output
        except EpisodeClosedError as closed:
            return str(closed)

    def __reduce__(self) -> tuple[Any, ...]:
        """Worlds are deterministic, so the calls made so far stand for the whole state."""
        return _replayed, (self._maker, self._index, self._calls)


def _replayed(maker: Environments, index: int | None, calls: list[tuple[str, Json]]) -> Environment:
    environment = maker()
    if index is not None:
        environment.reset(index)
    for tool, arguments in calls:
        environment._call(tool, arguments)
    return environment


@cache
def _class_with(tools: str) -> type[Environment]:
    return type("Environment", (Environment,), {tool["name"]: _method(**tool) for tool in json.loads(tools)})


def _method(name: str, description: str, parameters: Json) -> Callable[..., str]:
    """Transformers rebuilds the tool's schema from the method's signature and Google-style docstring."""
    schemas, required = parameters.get("properties", {}), parameters.get("required", ())

    def method(self: Environment, /, *values: Any, **arguments: Any) -> str:
        given = dict(zip(schemas, values, strict=False)) | arguments
        return self._call(name, {key: value for key, value in given.items() if value is not None})

    Parameter = inspect.Parameter
    listed = [
        Parameter(
            key,
            Parameter.KEYWORD_ONLY,
            default=Parameter.empty if key in required else None,
            annotation=_TYPES.get(str(schema.get("type")), str),
        )
        for key, schema in schemas.items()
    ]
    method.__name__ = method.__qualname__ = name
    method.__annotations__ = {each.name: each.annotation for each in listed}
    vars(method)["__signature__"] = inspect.Signature([Parameter("self", Parameter.POSITIONAL_ONLY), *listed])
    lines = "".join(f"\n    {key}: {_described(key, schema)}" for key, schema in schemas.items())
    method.__doc__ = f"{description}\n\nArgs:{lines}" if lines else description
    return method


def _described(key: str, schema: Json) -> str:
    text = " ".join(schema.get("description", key).split())
    return f"{text} (choices: {json.dumps(schema['enum'])})" if "enum" in schema else text


def _final_text(completion: str | Sequence[Json]) -> str | None:
    """None if the rollout was cut off in the middle of its calls."""
    if isinstance(completion, str):
        return completion
    last = completion[-1] if completion else {}
    if last.get("role") != "assistant" or last.get("tool_calls"):
        return None
    content = last.get("content") or ""
    parts = [{"text": content}] if isinstance(content, str) else content
    return "".join(part.get("text", "") for part in parts if isinstance(part, Mapping))
