"""A suite of repair tasks."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from nocbench.core.kind import View
from nocbench.core.suite_file import SuiteFile, read_built_in
from nocbench.core.task import Json, Task
from nocbench.core.tools import World
from nocbench.tasks.diagnosis.faulted_network import FaultedNetwork
from nocbench.tasks.diagnosis.schema import Case
from nocbench.tasks.diagnosis.suite import SimulatedSuite, content_for, read_content
from nocbench.tasks.repair.audit import CHECKS, judge_of
from nocbench.tasks.repair.briefing import ownership
from nocbench.tasks.repair.judge import Judge
from nocbench.tasks.repair.kind import KIND
from nocbench.tasks.repair.oracle import mend
from nocbench.tasks.repair.world import RepairWorld

FROZEN = Path(__file__).parent / "data" / "repair.json.xz"
_KINDS, _CHECKS = {KIND.name: KIND}, {KIND.name: CHECKS}


class RepairSuite(SimulatedSuite):
    generator = "repair"
    kinds_by_name = _KINDS
    checks = _CHECKS
    full_marks = ("verified",)

    def open(self, task: Task) -> World:
        return RepairWorld(self._given.get(task.id) or self.judge(task.id))

    def start_of(self, case: Case, faulted: FaultedNetwork) -> Judge:
        return judge_of(case, faulted)

    def _task(self, case: Case, shared: Json) -> Task:
        task, devices = super()._task(case, shared), self.content.networks[case.network].data["devices"]
        owners = {name: device["owner"] for name, device in devices.items() if device.get("owner")}
        return replace(task, briefing=f"{task.briefing}\n\n{ownership(owners)}") if owners else task

    def world(self, case: Case, faulted: FaultedNetwork) -> World:
        return RepairWorld(judge_of(case, faulted))

    def oracle(self, task: Task, view: View, faulted: FaultedNetwork | None = None) -> str:
        case = self.cases[task.id]
        return mend(task, case, faulted or self.faulted(case), view)

    @cached_property
    def judge(self) -> Callable[[str], Judge]:
        return lru_cache(maxsize=16)(self._judge)

    def _judge(self, task_id: str) -> Judge:
        case = self.cases[task_id]
        return judge_of(case, self.faulted(case))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "judge"}


def load_saved(path: Path, stored: SuiteFile) -> RepairSuite:
    return RepairSuite(read_content(path, stored), digest=stored.digest(), file=path)


def one_built_in_task(task_id: str) -> RepairSuite | None:
    content = content_for(FROZEN, task_id)
    return RepairSuite(content, file=FROZEN) if content else None


def load_built_in() -> RepairSuite:
    suite = load_saved(FROZEN, read_built_in(FROZEN))
    suite.source = FROZEN
    return suite
