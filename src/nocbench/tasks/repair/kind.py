"""The `repair` kind of task."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from nocbench.core.analyses import Scores, Slices
from nocbench.core.kind import AgentFunction, AnswerPart, Kind, Review, Score, ScoreOptions, Section
from nocbench.core.task import Json, Task
from nocbench.core.transcript import Transcript
from nocbench.tasks.diagnosis.kinds import KINDS, lazy_agent
from nocbench.tasks.meanings import REPAIR
from nocbench.tasks.repair.briefing import TEMPLATE, TEMPLATE_1
from nocbench.tasks.repair.scoring import FAILURES, METRICS, score_repair

AGENTS = {
    "reference": "nocbench.tasks.reference.repair.agent:repair",
    "baseline/nothing": "nocbench.tasks.reference.repair.baselines:nothing",
    "baseline/blunt": "nocbench.tasks.reference.repair.baselines:blunt",
}
_DIAGNOSIS = KINDS["rca"]  # a repair task has the same truth and metadata
_TITLES = {**_DIAGNOSIS.titles, "changes": "Lines changed", "outage": "Outage on the way"}


class RepairKind(Kind):
    name = "repair"
    title = "Repair"
    headline = "repaired"
    metrics = METRICS
    counts = ("changes",)
    scorer_version = 2
    group_name = "network"
    titles = _TITLES
    meanings = REPAIR
    failures = FAILURES
    filters = ("label", "category", "design", "vendor")
    value_order = _DIAGNOSIS.value_order
    analyses = (
        Scores(
            title="Repair",
            metrics=METRICS,
            note="Repaired means restored with no collateral. For collateral, lines changed and outages, "
            "lower is better.",
        ),
        *(
            Slices(title=title, field=field, metrics=("repaired", "restored"))
            for field, title in (
                ("category", "Fault categories"),
                ("vendor", "Vendor of the faulty device"),
                ("design", "Designs"),
                ("root_causes", "Number of root causes"),
            )
        ),
        Slices(title="Labels", field="label"),
    )

    def template(self, task: Task) -> str:
        return TEMPLATE

    def earlier_templates(self, task: Task) -> Sequence[str]:
        return (TEMPLATE_1,)

    def answer_parts(self, task: Task) -> Sequence[AnswerPart]:
        return [AnswerPart("result", "Say what you changed. The network is scored as it is now.")]

    def score(self, task: Task, transcript: Transcript, options: ScoreOptions) -> Score:
        return score_repair(transcript)

    def advice(self, options: ScoreOptions) -> Sequence[str]:
        return ["To see what each episode changed and what it broke, run: nocbench report RUN --out DIR"]

    def agents(self) -> Mapping[str, AgentFunction]:
        return {name: lazy_agent(reference) for name, reference in AGENTS.items()}

    def describe(self, task: Task) -> Json:
        return _DIAGNOSIS.describe(task)

    def facets(self, task: Task) -> Mapping[str, tuple[str, ...]]:
        return _DIAGNOSIS.facets(task)

    def review(self, task: Task, transcript: Transcript) -> Review:
        causes, state = _DIAGNOSIS.review(task, replace(transcript, answer="")), transcript.measured
        if not state:
            return Review(causes.truth, [], causes.evidence, causes.drawing)
        changed, drawing = state["changed_devices"], causes.drawing
        if drawing:
            drawing = replace(drawing, answered_nodes=changed)
        if drawing and state["restored"]:
            accepted = changed if score_repair(transcript).metrics["repaired"] else ()
            drawing = replace(drawing, missed_nodes=(), accepted_nodes=accepted)
        outcome = "The ticket's flow works." if state["restored"] else "The ticket's flow still fails."
        sections = (
            Section("Configuration changes", state["diff"], "diff"),
            Section("What broke", "\n".join([*state["worse_flows"], *state["lost"]]), "list"),
            Section("Outages on the way", "\n".join(map(_outage, state["outages"])), "list"),
        )
        return Review(
            truth=causes.truth,
            answer=[f"Changed: {', '.join(changed) or 'nothing'}.", outcome],
            evidence=causes.evidence,
            drawing=drawing,
            sections=[section for section in sections if section.text],
        )


def _outage(outage: Json) -> str:
    first, *others = outage["flows"]
    more = f", and {len(others)} more" if others else ""
    return f"`{outage['line']}` on {outage['device']} hurt {first}{more}"


KIND = RepairKind()
