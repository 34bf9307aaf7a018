"""The `rca` and `path` kinds of task."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from nocbench.core.kind import (
    AgentFunction,
    AnswerPart,
    Kind,
    Metrics,
    Review,
    Score,
    ScoreOptions,
    View,
)
from nocbench.core.lazy import resolve
from nocbench.core.task import Json, Task
from nocbench.core.transcript import Transcript
from nocbench.tasks.answers.briefing import PATH_BRIEFING, RCA_BRIEFING, TEMPLATE, listed_labels
from nocbench.tasks.answers.causes import NO_FAULT
from nocbench.tasks.answers.labels import Label
from nocbench.tasks.diagnosis.review import review_causes, review_paths
from nocbench.tasks.meanings import DIAGNOSIS
from nocbench.tasks.scoring.analyses import CAUSE_ANALYSES, FAILURES, PATH_ANALYSES, TITLES
from nocbench.tasks.scoring.causes import mark_causes
from nocbench.tasks.scoring.facets import facets
from nocbench.tasks.scoring.marks import pooled, with_evidence
from nocbench.tasks.scoring.paths import mark_paths
from nocbench.tasks.scoring.truth import golden_steps, true_faults, true_paths

# name: a function of the view, imported when it is first called. Each takes both kinds of task.
AGENTS = {
    "reference": "nocbench.tasks.reference.agent:troubleshoot",
    "baseline/guess": "nocbench.tasks.reference.baselines.guess:guess",
    "baseline/grep": "nocbench.tasks.reference.baselines.grep:grep",
    "baseline/diff": "nocbench.tasks.reference.baselines.diff:diff",
    "baseline/log": "nocbench.tasks.reference.baselines.log:log",
    "baseline/nearby": "nocbench.tasks.reference.baselines.nearby:nearby",
    "baseline/sweep": "nocbench.tasks.reference.baselines.sweep:sweep",
}
_EVIDENCE = ("evidence_f1", "evidence_recall")


def lazy_agent(reference: str) -> AgentFunction:
    def agent(view: View) -> str:
        answer: str = resolve(reference)(view)
        return answer

    return agent


def _pooled(*names: str) -> tuple[str, ...]:
    return tuple(f"{name}_pooled" for name in (*names, *_EVIDENCE))


class IpKind(Kind):
    headline = "accuracy"
    scorer_version = 2
    briefing: str
    group_name = "network"
    titles = TITLES
    meanings = DIAGNOSIS
    value_order = ("H-Low", "H-High", "Low", "Low/Mod.", "Medium", "High", "Short", "Short/Mod.", "Long")

    @abstractmethod
    def states_format(self, question: str) -> bool:
        """Whether a recorded question says for itself how to answer."""

    def template(self, task: Task) -> str:
        if task.briefing or self.states_format(task.question):
            return TEMPLATE
        return TEMPLATE.replace("{question}", f"{{question}}\n\n{self.briefing}")

    def agents(self) -> Mapping[str, AgentFunction]:
        return {name: lazy_agent(reference) for name, reference in AGENTS.items()}

    @abstractmethod
    def true_lines(self, task: Task) -> list[str]: ...

    def oracle(self, task: Task, view: View) -> str:
        type_evidence(task, view)
        return "\n".join(["<result>", *self.true_lines(task), "</result>"])

    def quick_metrics(self, task: Task, transcript: Transcript) -> Metrics:
        return super().quick_metrics(task, replace(transcript, calls=None))  # the evidence is the slow part

    def describe(self, task: Task) -> Json:
        from nocbench.tasks.recorded.tasks import task_record  # brings the shapes of recorded suites

        return task_record(task)

    def facets(self, task: Task) -> Mapping[str, tuple[str, ...]]:
        return facets(task)

    def group_metrics(self, scores: Iterable[tuple[Task, Score]]) -> Metrics:
        return pooled(score for _, score in scores)


class RootCauseKind(IpKind):
    name = "rca"
    title = "Root cause analysis"
    failures = FAILURES
    filters = ("label", "category", "design")
    analyses = CAUSE_ANALYSES
    briefing = RCA_BRIEFING
    metrics = (
        *("accuracy", "rca_loc", "rca_id", *_EVIDENCE, "hier_rca", "hier_node", "format_ok", "false_alarm"),
        *_pooled("rca_loc", "rca_id"),
    )

    def answer_parts(self, task: Task) -> Sequence[AnswerPart]:
        labels = listed_labels(task.briefing) or list(Label)
        return [AnswerPart("result", "Type node;object;label for each root cause.", [*labels, NO_FAULT])]

    def true_lines(self, task: Task) -> list[str]:
        return [str(fault[0]) for fault in true_faults(task)] or [NO_FAULT]

    def states_format(self, question: str) -> bool:
        text = question.lower()
        return sum(any(name.lower() in text for name in (label, *label.aliases)) for label in Label) >= 3

    def score(self, task: Task, transcript: Transcript, options: ScoreOptions) -> Score:
        return with_evidence(mark_causes(task, transcript.answer), task, transcript)

    def review(self, task: Task, transcript: Transcript) -> Review:
        return review_causes(task, transcript)


class PathKind(IpKind):
    name = "path"
    title = "Path restoration"
    filters = ("design",)
    analyses = PATH_ANALYSES
    briefing = PATH_BRIEFING
    metrics = (
        *("accuracy", "path_loc", "path_res", "interface_iou", "ordered_overlap", "path_count_ok"),
        *(*_EVIDENCE, "format_ok"),
        *_pooled("path_loc", "path_res", "interface_iou"),
    )

    def answer_parts(self, task: Task) -> Sequence[AnswerPart]:
        return [AnswerPart("result", "Type source_port->node_port->destination for each path.")]

    def true_lines(self, task: Task) -> list[str]:
        return [path.text for path in true_paths(task)]

    def states_format(self, question: str) -> bool:
        return "->" in question

    def score(self, task: Task, transcript: Transcript, options: ScoreOptions) -> Score:
        return with_evidence(mark_paths(task, transcript.answer), task, transcript)

    def review(self, task: Task, transcript: Transcript) -> Review:
        return review_paths(task, transcript)


def type_evidence(task: Task, view: View) -> None:
    for device, command in dict.fromkeys((step["device"], step["command"]) for step in golden_steps(task)):
        view.call("run_command", device=device, command=command)


KINDS: Mapping[str, IpKind] = {"rca": RootCauseKind(), "path": PathKind()}
