"""A transcript as a conversation: in OpenAI's chat format, and in the Agent Trajectory Interchange Format."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import nocbench
from nocbench.analysis.summary import episode_json
from nocbench.core.result import Result
from nocbench.core.transcript import Call, Status, Transcript, Turn, Usage
from nocbench.integrations.reward import known_reward
from nocbench.runs.store import Run


@dataclass(frozen=True, slots=True)
class Step:
    turn: Turn
    calls: dict[str, Call]
    """By an id that is unique in the conversation."""


def steps_of(transcript: Transcript) -> list[Step]:
    """An agent that reports no turns gets one for each call, and one for its answer."""
    calls = transcript.calls or ()
    unclaimed = transcript.turns[0].first_call if transcript.turns else len(calls)
    turns = [*map(Turn, range(unclaimed)), *transcript.turns, Turn(len(calls))]
    steps = [
        Step(
            turn, {f"call_{number:04}": calls[number] for number in range(turn.first_call, after.first_call)}
        )
        for turn, after in pairwise(turns)
    ]
    if transcript.status is Status.ANSWERED:
        last = steps.pop().turn if steps and not steps[-1].calls else turns[-1]
        steps.append(Step(replace(last, text=transcript.answer), {}))
    return steps


def chat(result: Result, run: Run) -> dict[str, Any]:
    messages: list[dict[str, Any]] = [{"role": "user", "content": run.prompt(result.task)}]
    for step in steps_of(result.transcript):
        if step.calls or step.turn.text:
            messages += _chat_messages(step)
    return {"messages": messages, "tools": _tool_definitions(result.transcript)}


def _chat_messages(step: Step) -> Iterator[dict[str, Any]]:
    # Calls that the model wrote into its text are given once, as calls.
    text = step.turn.text.partition("<tool_call>")[0].rstrip() if step.calls else step.turn.text
    calls = [
        {
            "id": call_id,
            "type": "function",
            "function": {"name": call.tool, "arguments": json.dumps(call.arguments, ensure_ascii=False)},
        }
        for call_id, call in step.calls.items()
    ]
    yield {"role": "assistant", "content": text} | _filled(
        reasoning_content=step.turn.reasoning, tool_calls=calls
    )
    for call_id, call in step.calls.items():
        yield {"role": "tool", "tool_call_id": call_id, "content": call.output}


def atif(result: Result, run: Run, name: str) -> dict[str, Any]:
    settings, agent, transcript = run.settings, run.settings.agent, result.transcript
    steps = [{"source": "user", "message": run.prompt(result.task)}, *map(_atif_step, steps_of(transcript))]
    provider, _, model = agent.name.partition("/")
    return {
        "schema_version": "ATIF-v1.8",
        "session_id": settings.folder_name,
        "trajectory_id": name,
        "agent": {
            "name": agent.name,
            "version": agent.version or nocbench.__version__,
            **_filled(model_name=model if provider != "baseline" else ""),
            "tool_definitions": _tool_definitions(transcript),
        },
        "steps": [{"step_id": number, **step} for number, step in enumerate(steps, start=1)],
        "final_metrics": {"total_steps": len(steps), **_tokens(transcript.usage, "total_")},
        "extra": {
            "suite": settings.suite.name,
            "trusted": agent.trusted,
            "reward": known_reward(result),
            **episode_json(agent.name, result),
        },
    }


def _atif_step(step: Step) -> dict[str, Any]:
    calls = step.calls.items()
    results = [{"source_call_id": call_id, "content": call.output} for call_id, call in calls]
    return {"source": "agent", "message": step.turn.text} | _filled(
        reasoning_content=step.turn.reasoning,
        tool_calls=[
            {"tool_call_id": call_id, "function_name": call.tool, "arguments": call.arguments}
            for call_id, call in calls
        ],
        observation=results and {"results": results},
        metrics=_tokens(step.turn.usage),
    )


def _tokens(usage: Usage | None, prefix: str = "") -> dict[str, Any]:
    if usage is None:
        return {}
    return {
        f"{prefix}prompt_tokens": usage.input_tokens,
        f"{prefix}completion_tokens": usage.output_tokens,
        f"{prefix}cached_tokens": usage.cached_tokens,
        "extra": {"reasoning_tokens": usage.reasoning_tokens},
    }


def _tool_definitions(transcript: Transcript) -> list[dict[str, Any]]:
    return [tool.as_function() for tool in transcript.tools]


def _filled(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
