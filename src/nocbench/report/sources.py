"""Stored runs as sources of a report, with the reference and the baselines for scale."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from nocbench import __version__
from nocbench.core.errors import InputError
from nocbench.core.suite import Suite
from nocbench.core.task import Task
from nocbench.report.entries import Source, task_ids_by_kind
from nocbench.report.yardsticks import stored_source
from nocbench.runs.api import DEFAULT_TIMEOUT, run_and_score
from nocbench.runs.settings import SuiteRecord, digest_of, slug
from nocbench.runs.store import Run
from nocbench.suites.kinds import kind_named
from nocbench.suites.load import NAMED, load_suite


def source_of(run: Run, encoder: str | None) -> Source:
    settings, episode = run.settings, run.settings.episode
    remarks = [f"{settings.repeats} repeats"] * (settings.repeats > 1)
    remarks += ["with a skill"] * bool(episode.skill) + ["its own prompt"] * bool(episode.prompt_template)
    remarks += [f"at most {episode.max_steps} calls"] * (episode.max_steps is not None)
    if episode.timeout not in (None, DEFAULT_TIMEOUT):
        remarks.append(f"at most {episode.timeout:g} s")
    for name, version in run.header.scorers.items():
        if version != kind_named(name).scorer_version:
            remarks.append(f"first scored with version {version} of the {name} scorer")
    return Source(
        settings.agent.name,
        run.folder,
        settings.suite,
        run.tasks,
        lambda tasks: Run(run.folder, run.header, tasks).results(encoder),
        settings.repeats,
        settings.agent.trusted,
        remarks,
        settings.agent.settings,
    )


def on_common_tasks(sources: Sequence[Source]) -> list[Source]:
    """Each cut to the tasks that all in its setting have. One that lacks a whole kind does not cut that."""
    common: dict[object, frozenset[str]] = {}
    for source in sources:
        for kind, ids in task_ids_by_kind(source.tasks).items():
            common[source.setting, kind] = common.get((source.setting, kind), ids) & ids
    cut = []
    for source in sources:
        tasks = [
            each
            for each in source.tasks
            if (each.twin_of or each.id) in common.get((source.setting, each.kind), ())
        ]
        if not tasks:
            raise InputError(
                "the runs have no task in common", file=source.origin, cure="Leave out --common."
            )
        remark = [f"cut from {len(source.tasks):,} tasks to those in common"] * (
            len(tasks) < len(source.tasks)
        )
        cut.append(replace(source, tasks=tasks, remarks=[*source.remarks, *remark]))
    return cut


def for_scale(
    sources: Sequence[Source],
    suites: Sequence[str],
    folder: Path,
    encoder: str | None,
    tell: Callable[[str], None],
) -> list[Source]:
    """The reference and a baseline where the user gave no run of them: stored, or run on a suite at hand."""
    added: list[Source] = []
    for source in sorted(sources, key=lambda each: -len(each.tasks)):
        given = {other.agent for other in (*sources, *added) if other.for_scale and _covers(other, source)}
        lacking = [name for name in yardsticks_of(source.tasks) if name not in given]
        stored = {name: None if encoder else stored_source(source, name) for name in lacking}
        added += filter(None, stored.values())
        wanted = [name for name in lacking if not stored[name]]
        for name in (*suites, *[source.suite.name] * (source.suite.name in NAMED)) if wanted else ():
            if (suite := _same_suite(name, source)) is None:
                continue
            languages = {task.lang for task in source.tasks}
            part = suite.select(
                tasks={task.id for task in source.tasks}, lang=min(languages) if len(languages) == 1 else None
            )
            record = SuiteRecord.of(part)
            for agent in wanted:
                tell(f"For scale: {agent} on {len(part):,} tasks of {part.name}. --no-baselines skips this.")
                out = folder / f"{slug(agent)}-{digest_of([repr(record), __version__])}"
                outcome = asyncio.run(run_and_score(part, agent, {"out": out}, processes=True))
                added.append(source_of(outcome.run, encoder))
            break
    return added


def yardsticks_of(tasks: Sequence[Task]) -> list[str]:
    """Those that every kind among the tasks has."""
    kinds = [(kind_named(name), task) for name, task in {task.kind: task for task in tasks}.items()]
    offered = [[name for name in kind.for_scale(task) if name in kind.agents()] for kind, task in kinds]
    return [name for name in offered[0] if all(name in names for names in offered)]


def _covers(other: Source, source: Source) -> bool:
    """Whether `other` stands on every board of `source`, in each of its languages."""
    return (
        other.setting == source.setting
        and task_ids_by_kind(source.tasks).items() <= task_ids_by_kind(other.tasks).items()
        and {task.lang for task in source.tasks} <= {task.lang for task in other.tasks}
    )


def _same_suite(name: str, source: Source) -> Suite | None:
    try:
        suite = load_suite(name, **source.suite.options)
    except InputError:  # not fetched here, or one that takes other options
        return None
    return suite if replace(source, suite=SuiteRecord.of(suite)).setting == source.setting else None
