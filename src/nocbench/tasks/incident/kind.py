"""The `incident` kind of task."""

from collections.abc import Mapping, Sequence

from nocbench.core.analyses import Scores, Slices
from nocbench.core.kind import (
    AgentFunction,
    AnswerPart,
    Drawing,
    Mark,
    Review,
    Score,
    ScoreOptions,
    Section,
)
from nocbench.core.levels import LEVELS
from nocbench.core.task import Json, Task
from nocbench.core.transcript import Transcript
from nocbench.tasks.diagnosis.kinds import lazy_agent
from nocbench.tasks.incident.briefing import TEMPLATE
from nocbench.tasks.incident.live_kind import LiveKind
from nocbench.tasks.incident.pictures import impact_over_time, numbered
from nocbench.tasks.incident.scoring import FAILURES, METRICS, answered, names, score_shift

BASELINES = "nothing", "rollback", "twins", "loudest", "drain", "dispatch"


def true_lines(task: Task) -> list[str]:
    causes = (task.truth or {})["causes"]
    return [";".join((*cause["places"][0], cause["label"])) for cause in causes] or ["no fault"]


def _note(cause: Json, named: bool, handled: bool) -> str:
    outcome = (("missed", "dealt with, not named"), ("named, not dealt with", "resolved"))[named][handled]
    return f"{outcome}: {cause['variant'].removeprefix(cause['label'] + ': ')}"


class IncidentKind(LiveKind):
    name = "incident"
    title = "Incidents"
    headline = "resolved"
    graded_metric = "recovery"
    metrics = METRICS
    counts = ("minutes_to_mitigate",)
    scorer_version = 1
    group_name = "network"
    titles = {"rca_loc": "RCA-Loc", "rca_id": "RCA-ID", "minutes_to_mitigate": "Minutes to mitigate"}  # noqa: RUF012
    meanings = {  # noqa: RUF012
        "resolved": "Every cause was named and no other, each was dealt with, and nothing was harmed.",
        "recovery": "The impact avoided, as a share of what the oracle avoids.",
        "harm": "The agent lost traffic or left damage. Lower is better.",
        "minutes_to_mitigate": "Until the loss stays near the oracle's. Lower is better.",
        "rca_loc": "Overlap of the places named with the true ones.",
        "rca_id": "Overlap of the labels named with the true ones.",
    }
    failures = FAILURES
    filters = ("level", "family", "label", "design")
    value_order = LEVELS
    default_slices = ("level",)
    analyses = (
        Scores(title="Incidents", metrics=METRICS, note="For harm and minutes, lower is better."),
        *(
            Slices(title=title, field=field, metrics=("recovery", "resolved"))
            for field, title in (("level", "Levels"), ("family", "Fault families"), ("design", "Designs"))
        ),
    )

    def template(self, task: Task) -> str:
        return TEMPLATE

    def answer_parts(self, task: Task) -> Sequence[AnswerPart]:
        words = [*task.shared.get("devices", ()), "no fault"]
        return [AnswerPart("result", "One line for each cause, as device;port;label, or: no fault", words)]

    def score(self, task: Task, transcript: Transcript, options: ScoreOptions) -> Score:
        return score_shift(task, transcript)

    def agents(self) -> Mapping[str, AgentFunction]:
        module = "nocbench.tasks.reference.shifts"
        return {f"baseline/{name}": lazy_agent(f"{module}:{name}") for name in BASELINES}

    def for_scale(self, task: Task) -> tuple[str, ...]:
        return ("baseline/nothing",)

    def facets(self, task: Task) -> Mapping[str, tuple[str, ...]]:
        causes = (task.truth or {}).get("causes", ())
        return {
            **super().facets(task),
            "root_causes": (str(len(causes)),),
            **{
                key: tuple(dict.fromkeys(e[key] for e in causes)) or ("no fault",)
                for key in ("family", "label", "variant")
            },
        }

    def review(self, task: Task, transcript: Transcript) -> Review:
        causes, lines, state = (
            (task.truth or {})["causes"],
            answered(task, transcript) or (),
            transcript.measured,
        )
        found = [any(names(line, cause) for line in lines) for cause in causes]
        right = [any(names(line, cause) for cause in causes) for line in lines]
        handled = state.get("handled") or [False] * len(causes)
        devices = task.shared["devices"]
        spelt = {name.lower(): name for name in devices}
        said = [spelt.get(line.node, "") for line in lines]
        visited = (str(call.arguments.get("device", "")).lower() for call in transcript.calls or ())
        drawing = Drawing(
            roles={name: each["role"] for name, each in devices.items()},
            links=[(a, b) for a, b in task.shared["links"]],
            sites={name: each["site"] for name, each in devices.items()},
            true_nodes=[cause["places"][0][0] for cause in causes],
            missed_nodes=[
                cause["places"][0][0] for cause, seen in zip(causes, found, strict=True) if not seen
            ],
            answered_nodes=list(filter(None, said)),
            accepted_nodes=[name for name, good in zip(said, right, strict=True) if good],
            visited=[spelt[name] for name in dict.fromkeys(visited) if name in spelt],
        )
        actions = [
            f"{number}\t{minute}\t{' '.join('; '.join(texts).split())}\t"  # A last cell would mark harm.
            for number, (minute, texts) in enumerate(numbered(state.get("actions", ())), start=1)
        ]
        sections = (
            Section("Actions", "\n".join(["Number\tMinute\tAction\t", *actions]) if actions else "", "table"),
            Section("Configuration changes", state.get("diff", ""), "diff"),
            Section("What broke", "\n".join(state.get("lost", ())), "list"),
        )
        return Review(
            truth=true_lines(task),
            answer=[str(line) for line in lines],
            drawing=drawing,
            pictures=[impact_over_time(state)] if "impact" in state else (),
            sections=[section for section in sections if section.text],
            separator=";",
            truth_marks=[
                Mark(
                    seen and done,
                    _note(cause, seen, done),
                )
                for cause, seen, done in zip(causes, found, handled, strict=True)
            ],
            answer_marks=[Mark(good, "right" if good else "no cause") for good in right],
        )


KIND = IncidentKind()
