"""A generated radio suite, and the built-in one."""

from functools import cached_property
from pathlib import Path

from nocbench.core.kind import Kind
from nocbench.core.suite import Suite
from nocbench.core.suite_file import SuiteFile, read_built_in
from nocbench.core.task import Json, Task
from nocbench.core.tools import World
from nocbench.tasks.ran.blueprints.schema import Blueprint
from nocbench.tasks.ran.cells.scenario import modelled
from nocbench.tasks.ran.cells.world import CellWorld
from nocbench.tasks.ran.files import FROZEN
from nocbench.tasks.ran.intents import intent_named
from nocbench.tasks.ran.kind import KIND
from nocbench.tasks.ran.prompt import parse_answer
from nocbench.tasks.ran.reference.agent import reference
from nocbench.tasks.ran.samples.checks import FEWEST_FOR_A_SIGN, SampleChecks, wrong_correlation
from nocbench.tasks.ran.samples.stored import SCHEMA, check_content, cluster_from_json, content_of
from nocbench.tasks.ran.scoring.resolution import judge
from nocbench.tasks.ran.tasks import check_choice, tasks_of

BUILT_IN_VERSION = 2
SIMULATOR_VERSION = 2
"""Raise it with any change to what a tool prints."""

_IN_THE_RELEASE = ("dialogue", "gold_path", "flow_alignment", "gold_summary")


class RadioSuite(Suite):
    def __init__(
        self, content: Json, tickets: str = "blind", intents: str = "list", name: str = "", digest: str = ""
    ) -> None:
        check_choice("--tickets", tickets, "blind", "detailed")
        check_choice("--intents", intents, "list", "free")
        self._content = content
        self.samples: dict[str, Json] = {sample["id"]: sample for sample in content["samples"]}
        super().__init__(
            name or content["name"],
            [
                task
                for sample in content["samples"]
                for task in tasks_of(
                    in_release_shape(sample, tickets), intents=intents, resolution=sample["resolution"]
                )
            ],
            digest=digest or SuiteFile("ran", SCHEMA, content).digest(),
            simulator_version=SIMULATOR_VERSION,
            options={"tickets": tickets, "intents": intents},
        )

    @cached_property
    def blueprints(self) -> dict[str, Blueprint]:
        return {each["blueprint_id"]: Blueprint.model_validate(each) for each in self._content["blueprints"]}

    def unseen_kpis(self) -> list[str]:
        """Those of its blueprints that the cells do not have, so that no tool shows them."""
        blueprints = self.blueprints.values()
        return sorted(
            {name for each in blueprints for name in each.constraints.keys() - modelled(each).keys()}
        )

    def remarks(self) -> list[str]:
        count = sum(not self.samples[name]["cluster"].get("physical") for name in self.task_ids)
        why = "they are of version 1, or their blueprint's figures cannot be true together"
        return [f"Samples that are not held to the physical checks: {count:,} ({why})"] if count else []

    def kind_of(self, task: Task) -> Kind:
        return KIND

    def open(self, task: Task) -> World:
        return CellWorld(cluster_from_json(self.samples[task.id]["cluster"]))

    def stored(self) -> SuiteFile:
        samples = [self.samples[name] for name in self.task_ids]
        return SuiteFile(
            "ran", SCHEMA, content_of(self._content["name"], [*self.blueprints.values()], samples)
        )

    def audit(self, task: Task) -> dict[str, str | None]:
        findings = SampleChecks(self.samples[task.id], self.blueprints[task.group]).findings()
        if task.group in self._correlations:
            findings["correlations as declared"] = self._correlations[task.group]
        return findings | {"reference agent resolves": self._unsolved(task)}

    def _unsolved(self, task: Task) -> str | None:
        episode = self.start(task.id, task.lang)
        transcript, sample = episode.answer(reference(episode.view)), self.samples[task.id]
        named = intent_named(parse_answer(transcript.answer).intent)
        if named is None or named.key != sample["intent"]:
            return f"it finds {named.key if named else 'no intent'}"
        return (
            None
            if judge(transcript.calls or (), sample["resolution"]).right
            else "its calls do not resolve it"
        )

    @cached_property
    def _correlations(self) -> dict[str, str | None]:
        groups: dict[str, list[Json]] = {}
        for sample in self.samples.values():
            groups.setdefault(sample["blueprint_id"], []).append(sample)
        return {
            name: wrong_correlation(self.blueprints[name], samples)
            for name, samples in groups.items()
            if len(samples) >= FEWEST_FOR_A_SIGN
        }


def in_release_shape(sample: Json, tickets: str) -> Json:
    """With the cause and the drawn KPIs in addition."""
    head = {name: sample[name] for name in ("id", "intent", "blueprint_id")} | {
        "query": sample["tickets"][tickets]
    }
    return head | {name: sample[name] for name in (*_IN_THE_RELEASE, "cause", "kpis")}


def load_saved(path: Path, stored: SuiteFile, tickets: str = "blind", intents: str = "list") -> RadioSuite:
    stored.require_schema(SCHEMA, path)
    check_content(stored.content, path)
    return RadioSuite(stored.content, tickets, intents)


def load_built_in(tickets: str = "blind", intents: str = "list") -> RadioSuite:
    stored = read_built_in(FROZEN)
    suite = RadioSuite(stored.content, tickets, intents, name="ran", digest=stored.digest())
    suite.source, suite.version = FROZEN, BUILT_IN_VERSION
    return suite
