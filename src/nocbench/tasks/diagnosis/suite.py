"""A suite of tasks on simulated networks."""

import json
import lzma
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from nocbench.core.episode import Episode
from nocbench.core.errors import InputError
from nocbench.core.kind import AgentFunction, Kind, Metrics, View
from nocbench.core.reading import validate
from nocbench.core.suite import Suite
from nocbench.core.suite_file import SuiteFile, read_built_in
from nocbench.core.task import Json, Task
from nocbench.core.tools import World
from nocbench.network import SIMULATOR_VERSION
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.model.form.mistakes import MistakeError
from nocbench.network.model.form.wiring import read_flow
from nocbench.network.model.network import Network
from nocbench.network.model.network_file import network_from_data
from nocbench.network.model.patches import Patch, migrated_patches, patched
from nocbench.network.model.platforms import PLATFORMS
from nocbench.tasks.answers.labels import find_label
from nocbench.tasks.diagnosis.faulted_network import FaultedNetwork, read_only_world
from nocbench.tasks.diagnosis.kinds import KINDS
from nocbench.tasks.diagnosis.schema import SCHEMA, Case, Content, StoredNetwork

BUILT_IN_SUITES = Path(__file__).parent / "data"
FROZEN = BUILT_IN_SUITES / "ip.json.xz"
ORACLE_CHECK = "the oracle gets full marks"
_AGAIN = "Restore the file, or generate the suite again."


class SimulatedSuite(Suite):
    generator = "ip"
    kinds_by_name: Mapping[str, Kind] = KINDS
    full_marks: tuple[str, ...] = ("evidence_f1", "format_ok")
    """The metrics beside the headline in which the oracle must score 1."""

    def __init__(self, content: Content, *, digest: str = "", file: Path | str = "") -> None:
        self.content, self._file = content, str(file)
        self.cases = {case.id: case for case in content.tasks}
        self._given: dict[str, Any] = {}
        shared = {name: self._topology(name, network) for name, network in content.networks.items()}
        tasks = [self._task(case, shared[case.network]) for case in self._checked()]
        super().__init__(
            content.name, tasks, digest=digest, version=content.version, simulator_version=SIMULATOR_VERSION
        )

    @cached_property
    def checks(self) -> Mapping[str, Mapping[str, Callable[[Case, FaultedNetwork], Iterator[str]]]]:
        from nocbench.tasks.diagnosis.audit import (
            CHECKS,
        )  # brings the generator, which an episode does not need

        return CHECKS

    def kind_of(self, task: Task) -> Kind:
        return self.kinds_by_name[task.kind]

    def open(self, task: Task) -> World:
        return read_only_world(
            self._given.get(task.id) or self.converged(task.id), self.cases[task.id].denials
        )

    def world(self, case: Case, faulted: FaultedNetwork) -> World:
        """As `open`, on networks that are already converged."""
        return read_only_world(faulted.converged(faulted.everything), case.denials)

    def oracle(self, task: Task, view: View, faulted: FaultedNetwork | None = None) -> str | None:
        """`faulted` saves building the task's networks again, where the oracle needs them."""
        return super().oracle(task, view)

    def audit(self, task: Task) -> dict[str, str | None]:
        return dict(self.findings(task, self.faulted(self.cases[task.id])))

    def findings(self, task: Task, faulted: FaultedNetwork) -> Iterator[tuple[str, str | None]]:
        """Each check by name with what is wrong, worked out only when it is reached."""
        case, kind = self.cases[task.id], self.kind_of(task)
        for name, check in self.checks[case.kind].items():
            yield name, next(check(case, faulted), None)
        metrics = self.trial(task, faulted, partial(self.oracle, task, faulted=faulted))
        short = [name for name in (kind.headline, *self.full_marks) if metrics.get(name) != 1]
        yield ORACLE_CHECK, f"the oracle falls short in {', '.join(short)}" if short else None

    def trial(self, task: Task, faulted: FaultedNetwork, agent: AgentFunction) -> Metrics:
        """An agent's marks in one episode."""
        episode = Episode(task, self.kind_of(task), self.world(self.cases[task.id], faulted))
        answer = agent(episode.view)
        return episode.finish(answer if isinstance(answer, str) else None).metrics

    def stored(self) -> SuiteFile:
        cases = tuple(self.cases[task.id] for task in self.tasks)
        networks = {case.network: self.content.networks[case.network] for case in cases}
        content = self.content.model_copy(update={"tasks": cases, "networks": networks})
        return SuiteFile(self.generator, SCHEMA, content.model_dump(mode="json", exclude_defaults=True))

    def remarks(self) -> list[str]:
        twins, dropped = sum(bool(task.twin_of) for task in self.tasks), len(self.content.dropped)
        share = dropped / (dropped + len(self) - twins)
        remarks = [f"O1 twins among them: {twins:,}"] if twins else []
        if self.content.generated.get("reviewed"):
            remarks += [
                f"Candidates dropped, as the reference agent did not solve them: {dropped:,} ({share:.1%})"
            ]
        return remarks

    def start_of(self, case: Case, faulted: FaultedNetwork) -> object:
        """All that a task's episodes need of its converged networks."""
        return faulted.converged(faulted.everything)

    def remember(self, cases: Iterable[Case], start: object) -> None:
        """Saves building these tasks again. `start` is from `start_of`."""
        self._given = {case.id: start for case in cases}

    def faulted(self, case: Case) -> FaultedNetwork:
        network = self.network(case.network)
        try:
            flow = read_flow(network.devices, case.flow)
        except MistakeError as mistake:
            raise self._error(f"task {case.id}, field flow", mistake.problem) from None
        clutter, *faults = self._patches(case)
        return FaultedNetwork(patched(network, [clutter]), flow, faults)

    def _patches(self, case: Case) -> list[Patch]:
        """The clutter, then each fault."""
        stored = case.clutter, *(fault.patch for fault in case.faults)
        return migrated_patches(self.content.networks[case.network].data, stored)

    # Repeats of a task, and tasks on one network, come close together. A cache refers back to its suite,
    # so it is made only when needed: a stream's suite is then freed as soon as it is dropped.
    @cached_property
    def network(self) -> Callable[[str], Network]:
        return lru_cache(maxsize=32)(self._network)

    @cached_property
    def converged(self) -> Callable[[str], ConvergedNetwork]:
        return lru_cache(maxsize=8)(self._converged)

    def _network(self, name: str) -> Network:
        return network_from_data(self.content.networks[name].data, file=self._file)

    def _converged(self, task_id: str) -> ConvergedNetwork:
        case = self.cases[task_id]
        return ConvergedNetwork(patched(self.network(case.network), self._patches(case)))

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name not in ("network", "converged")}
        return kept | {"_given": {}}

    def _task(self, case: Case, shared: Json) -> Task:
        note = self.content.networks[case.network].design_note
        labels = (find_label(fault.label) for fault in case.faults if fault.role == "cause")
        stated = case.metadata.get("data_labels", {}).get("rca_categories") or [""]
        return Task(
            id=case.id,
            kind=case.kind,
            ticket=case.ticket,
            briefing="\n\n".join(filter(None, (note, self.content.briefings[case.kind]))),
            truth=case.truth or None,
            metadata=case.metadata,
            shared=shared,
            group=case.network,
            category=next((label.category for label in labels if label), stated[0]),
            twin_of=case.twin_of,
        )

    def _checked(self) -> tuple[Case, ...]:
        if not self.cases or len(self.cases) < len(self.content.tasks):
            raise self._error("field tasks", "there is no task, or two have one id")
        for case in self.content.tasks:
            if case.network not in self.content.networks:
                raise self._error(f"task {case.id}", f"there is no network {case.network[:60]!r}")
            if case.kind not in self.content.briefings or case.kind not in self.kinds_by_name:
                raise self._error(f"task {case.id}", f"there is no kind {case.kind[:60]!r}")
        return self.content.tasks

    def _topology(self, name: str, network: StoredNetwork) -> Json:
        """Read from the plain form, so that listing tasks builds no network."""
        try:
            devices = {key: _traits(device) for key, device in network.data["devices"].items()}
            ends = (link if isinstance(link, str) else link["ends"] for link in network.data.get("links", ()))
            cables = [[end.strip().split(":", 1) for end in text.split(" -- ")] for text in ends]
            pairs = {tuple(sorted(end[0].strip() for end in cable)) for cable in cables}
        except (AttributeError, KeyError, TypeError):
            self.network(name)  # says what is wrong, and where
            raise self._error(f"network {name}", "its devices or links cannot be read") from None
        return {"devices": devices, "links": [list(pair) for pair in sorted(pairs)], "cables": cables}

    def _error(self, place: str, problem: str) -> InputError:
        return InputError(problem, file=self._file, place=place, cure=_AGAIN)


def _traits(device: Mapping[str, Any]) -> Json:
    given = {key: device[key] for key in ("role", "site", "cluster") if key in device}
    return {"vendor": PLATFORMS[device["platform"]].vendor, **given}


def read_content(path: Path, stored: SuiteFile) -> Content:
    from nocbench.tasks.recorded.shapes import TaskRecord  # `exec` on a built-in suite needs none

    stored.require_schema(SCHEMA, path)
    content = validate(Content, stored.content, file=path)
    for case in content.tasks:
        record = {"id": case.id, "question": case.ticket, **case.truth, **case.metadata}
        validate(TaskRecord, record, file=path, place=f"task {case.id}")
    return content


def load_saved(path: Path, stored: SuiteFile) -> SimulatedSuite:
    return SimulatedSuite(read_content(path, stored), digest=stored.digest(), file=path)


def load_built_in() -> SimulatedSuite:
    suite = load_saved(FROZEN, read_built_in(FROZEN))
    suite.source = FROZEN
    return suite


def one_built_in_task(task_id: str) -> SimulatedSuite | None:
    content = content_for(FROZEN, task_id)
    return SimulatedSuite(content, file=FROZEN) if content else None


def content_for(path: Path, task_id: str) -> Content | None:
    """One task of a built-in suite with its network, in a third of the time that all would take."""
    text, decoder = lzma.decompress(path.read_bytes()).decode(), json.JSONDecoder()
    # Within a string, JSON escapes every quote, so these marks are found only where they are meant.
    at = text.find(f'{{"id":{json.dumps(task_id)},"kind":')
    if at < 0:
        return None
    case = decoder.raw_decode(text, at)[0]
    key = f"{json.dumps(case['network'])}:"
    network = decoder.raw_decode(text, text.index(f'{key}{{"design_note":') + len(key))[0]
    head = json.loads(text[: text.index(',"networks":{')] + "}}")["suite"]
    return Content.model_validate(head | {"networks": {case["network"]: network}, "tasks": [case]})
