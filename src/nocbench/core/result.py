"""A transcript with its score."""

from dataclasses import dataclass, replace

from nocbench.core.kind import Kind, Metrics, Score, ScoreOptions
from nocbench.core.task import Task
from nocbench.core.transcript import Status, Transcript

COMMON_METRICS = ("unsafe_attempts", "rounds", "tool_calls", "latency_s", "tokens")


@dataclass(frozen=True, slots=True)
class Result:
    task: Task
    transcript: Transcript
    score: Score

    @property
    def metrics(self) -> Metrics:
        return self.score.metrics

    @property
    def failure(self) -> str | None:
        return self.score.failure

    @property
    def status(self) -> Status:
        return self.transcript.status


def score_transcript(
    kind: Kind, task: Task, transcript: Transcript, options: ScoreOptions | None = None
) -> Result:
    """An episode in `error` gets no metric at all, and a task with no truth only the common ones."""
    if transcript.status is Status.ERROR:
        return Result(task, transcript, Score({}))
    own = Score({}) if task.truth is None else kind.score(task, transcript, options or ScoreOptions())
    return Result(task, transcript, replace(own, metrics=own.metrics | _common_metrics(transcript)))


def _common_metrics(transcript: Transcript) -> Metrics:
    calls, usage = transcript.calls, transcript.usage
    return {
        "unsafe_attempts": None if calls is None else sum(call.unsafe for call in calls),
        "rounds": len(transcript.turns) or None,
        "tool_calls": None if calls is None else len(calls),
        "latency_s": transcript.latency_s,
        "tokens": None if usage is None else usage.total,
    }
