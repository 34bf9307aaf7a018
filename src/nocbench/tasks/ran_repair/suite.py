"""A suite of radio repair tasks."""

from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from nocbench.core.errors import InputError
from nocbench.core.kind import Kind
from nocbench.core.reading import validation_error
from nocbench.core.suite import Suite
from nocbench.core.suite_file import SuiteFile, read_suite_file
from nocbench.core.task import Json, Task
from nocbench.core.tools import World
from nocbench.tasks.ran_repair.actions import written
from nocbench.tasks.ran_repair.audit import findings
from nocbench.tasks.ran_repair.briefing import briefing
from nocbench.tasks.ran_repair.case import SCHEMA, Case, adapter, as_json, flaw
from nocbench.tasks.ran_repair.faults import KINDS
from nocbench.tasks.ran_repair.judge import Judge
from nocbench.tasks.ran_repair.kind import KIND
from nocbench.tasks.ran_repair.world import RadioWorld

FROZEN = Path(__file__).parent / "data" / "ran-repair.json.xz"
SIMULATOR_VERSION = 1
"""Raise it with any change to what a tool prints, or to the utility."""
_AGAIN = "Restore the file, or generate the suite again."


class RadioRepairSuite(Suite):
    def __init__(self, name: str, cases: list[Case], digest: str = "") -> None:
        self.cases = {case.id: case for case in cases}
        tasks = [task for case in cases for task in _tasks(case)]
        super().__init__(name, tasks, digest=digest, simulator_version=SIMULATOR_VERSION)
        self.__setstate__({})

    def kind_of(self, task: Task) -> Kind:
        return KIND

    def open(self, task: Task) -> World:
        return RadioWorld(self.judge(task.id), task.lang)

    def audit(self, task: Task) -> dict[str, str | None]:
        return findings(self, task, self.judge(task.id))

    def stored(self) -> SuiteFile:
        cases = [as_json(self.cases[name]) for name in self.task_ids]
        return SuiteFile(KIND.name, SCHEMA, {"name": self.name, "cases": cases})

    def remarks(self) -> list[str]:
        levels = Counter(self.cases[name].level for name in self.task_ids)
        counts = ", ".join(f"{count} {name}" for name, count in levels.items())
        return [f"Each is in English and Arabic. By level: {counts}"]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "judge"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.judge = lru_cache(maxsize=8)(lambda task_id: Judge(self.cases[task_id]))


def _tasks(case: Case) -> list[Task]:
    network = case.network
    truth = {
        "causes": [
            {
                "kind": c.kind,
                "family": KINDS[c.kind].family,
                "names": [*map(list, c.names)],
                "day": c.day,
                "cost": c.cost,
            }
            for c in case.causes
        ],
        "plan": [[a.target, a.what, "" if a.value is None else written(a.value)] for a in case.plan],
        "gain": case.gain,
        "places": [*(site.name for site in network.sites), *(cell.name for cell in network.cells)],
    }
    metadata = {"level": case.level, "environment": network.environment, "cells": len(network.cells)}
    shared: Json = {
        "sites": [[site.name, site.x, site.y] for site in network.sites],
        "cells": [[cell.name, cell.site, cell.azimuth] for cell in network.cells],
    }
    return [
        Task(
            case.id,
            KIND.name,
            ticket,
            briefing(lang, case.level, network),
            lang,
            truth,
            metadata,
            shared,
            str(network.seed),
            case.level,
        )
        for lang, ticket in case.tickets.items()
    ]


def load_saved(path: Path, stored: SuiteFile) -> RadioRepairSuite:
    stored.require_schema(SCHEMA, path)
    name, listed = stored.content.get("name"), stored.content.get("cases")
    if not isinstance(name, str) or not isinstance(listed, list) or not listed:
        raise InputError("it lacks its name or its cases", file=path, place="field suite", cure=_AGAIN)
    cases: dict[str, Case] = {}
    for number, data in enumerate(listed, 1):
        try:
            case = adapter().validate_python(data)
        except ValidationError as error:
            raise validation_error(error, file=path, place=f"case {number}") from None
        unknown = next((f"there is no fault {c.kind[:40]!r}" for c in case.causes if c.kind not in KINDS), "")
        if problem := unknown or flaw(case) or ("its id is used twice" if case.id in cases else ""):
            raise InputError(problem, file=path, place=f"case {number}", cure=_AGAIN)
        cases[case.id] = case
    return RadioRepairSuite(name, [*cases.values()], stored.digest())


def load_built_in() -> RadioRepairSuite:
    suite = load_saved(FROZEN, read_suite_file(FROZEN))
    suite.source = FROZEN
    return suite
