"""Tries every shortcut on an IP suite, and ends with 1 unless all fail and the reference agent succeeds.

O1 twins are left out, as they are of the headline means. `baseline/sweep` and the recordings take seconds for
each task, so they are measured on a sample. Where several devices have the most denials, one is picked at
random, and the expected share is given.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

import nocbench
from nocbench.core.episode import EpisodeOptions
from nocbench.core.errors import NocbenchError
from nocbench.core.result import Result
from nocbench.core.suite import Mapper, Suite
from nocbench.runs.spread import mapper
from nocbench.tasks.diagnosis.denials import refused_commands
from nocbench.tasks.diagnosis.generator import generate
from nocbench.tasks.diagnosis.record import record_task, recordable
from nocbench.tasks.diagnosis.schema import Case, Content
from nocbench.tasks.diagnosis.suite import SimulatedSuite
from nocbench.tasks.recorded.writer import write_recorded

_QUICK_AGENTS = ("reference", *(f"baseline/{name}" for name in ("guess", "grep", "diff", "log", "nearby")))
_EVERY_COMMAND = EpisodeOptions(max_steps=100_000)  # `sweep` makes more calls than an agent may by default


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    values: Sequence[float]
    """One for each task or candidate."""
    at_least: float | None = None
    at_most: float | None = None
    below: float | None = None

    @property
    def holds(self) -> bool:
        """A bar that nothing was measured against does not hold."""
        if not self.values:
            return not self.bar
        mean = fmean(self.values)
        return (
            (self.at_least is None or mean >= self.at_least)
            and (self.at_most is None or mean <= self.at_most)
            and (self.below is None or mean < self.below)
        )

    @property
    def bar(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most, "below": self.below}
        return ", ".join(f"{words} {bound:.1%}" for words, bound in bounds.items() if bound is not None)

    @property
    def row(self) -> str:
        mean = f"{fmean(self.values):.1%}" if self.values else "not measured"
        verdict = self.bar and ("yes" if self.holds else "no")
        return f"| {self.name} | {len(self.values):,} | {mean} | {self.bar} | {verdict} |"


def attempt(suite: Suite, agent: str, task_id: str) -> Result:
    episode = suite.start(task_id, options=_EVERY_COMMAND)
    answer = episode.kind.agents()[agent](episode.view)
    return episode.finish(answer if isinstance(answer, str) else None)


def _metrics(suite: Suite, agents: Sequence[str], task_id: str) -> dict[tuple[str, str], float]:
    return {
        (agent, name): value
        for agent in agents
        for name, value in attempt(suite, agent, task_id).metrics.items()
        if value is not None
    }


def agent_figures(suite: Suite, spread: Mapper) -> Iterator[Figure]:
    scores = list(spread(partial(_metrics, suite, _QUICK_AGENTS), suite.task_ids))

    def values(agent: str, metric: str = "accuracy", kind: str = "") -> list[float]:
        chosen = (each for task, each in zip(suite.tasks, scores, strict=True) if kind in ("", task.kind))
        return [each[agent, metric] for each in chosen if (agent, metric) in each]

    yield Figure("reference: accuracy", values("reference"), at_least=1)
    yield Figure("reference: evidence recall", values("reference", "evidence_recall"), at_least=0.9)
    yield Figure("guess: accuracy", values("baseline/guess"), at_most=0.05)
    yield Figure("guess: accuracy on RCA", values("baseline/guess", kind="rca"))
    for name, bar in {"grep": 0.1, "diff": 0.1, "log": 0.1, "nearby": None}.items():
        yield Figure(f"{name}: accuracy on RCA", values(f"baseline/{name}", kind="rca"), at_most=bar)
        yield Figure(f"{name}: accuracy on paths", values(f"baseline/{name}", kind="path"))


def sweep_figure(sample: Suite, spread: Mapper) -> Figure:
    scores = spread(partial(_metrics, sample, ["baseline/sweep"]), sample.task_ids)
    return Figure(
        "sweep: evidence F1", [each["baseline/sweep", "evidence_f1"] for each in scores], at_most=0.1
    )


def denial_figures(suite: SimulatedSuite) -> Iterator[Figure]:
    cases = [suite.cases[task.id] for task in suite.tasks]
    hidden = [case for case in cases if case.metadata.get("evidence_observability", {}).get("tier") == "O2"]
    stated = [
        most_denied_is_guilty(case, {name: len(each) for name, each in case.denials.items()})
        for case in hidden
    ]
    yield Figure("Most topics denied: finds a node in O2", stated, at_most=0.25)
    met = [most_denied_is_guilty(case, _refusals(suite, case)) for case in hidden]
    yield Figure("Most listed commands refused: finds a node in O2", met, at_most=0.25)


def _refusals(suite: SimulatedSuite, case: Case) -> dict[str, int]:
    """What an agent could count: a device cannot refuse a command that its platform lacks."""
    devices = suite.network(case.network).devices
    return {name: refused_commands(devices[name], topics) for name, topics in case.denials.items()}


def most_denied_is_guilty(case: Case, counts: dict[str, int]) -> float:
    faults = case.truth["standard_answer"]["faults"]
    guilty = {each["fault_node"] for fault in faults for each in (fault, *fault.get("alternatives", ()))}
    return fmean(name in guilty for name, count in counts.items() if count == max(counts.values()))


def same_on_recording(suite: Suite, task_id: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        write_recorded(Path(folder), [record_task(suite, suite.task(task_id), answers=False)])
        replayed = attempt(nocbench.load_suite(folder), "reference", task_id)
    return answer_lines(replayed) == answer_lines(attempt(suite, "reference", task_id))


def answer_lines(result: Result) -> list[str]:
    return sorted(result.transcript.answer.rpartition("<result>")[2].splitlines())


def plain_figure(count: int, seed: int, spread: Mapper) -> Figure:
    """That `grep` is an honest attempt. The tasks are not reviewed, so that none is chosen for being easy."""
    options = {"causes": 1, "observability": "O1", "decoys": False, "reviewed": False}
    suite = generate(count=count, seed=seed, mapper=spread, **options)
    scores = spread(partial(_metrics, suite, ["baseline/grep"]), suite.task_ids)
    values = [each["baseline/grep", "accuracy"] for each in scores]
    return Figure("grep without decoys: accuracy on one cause, O1", values, at_least=1 / 3)


def drop_figures(content: Content) -> Iterator[Figure]:
    """A candidate with several causes counts under each of their labels and variants."""
    kept = [(case.kind, case.metadata.get("variants", ()), 0) for case in content.tasks if not case.twin_of]
    candidates = [*kept, *((drop.kind, drop.variants, 1) for drop in content.dropped)]
    yield Figure("Dropped: all candidates", [dropped for *_, dropped in candidates], below=0.05)
    groups: dict[str, list[float]] = {}
    for kind, variants, dropped in candidates:
        labels = (variant.partition(": ")[0] for variant in variants)
        for name in {*variants, *labels} or {kind}:
            groups.setdefault(name, []).append(dropped)
    yield from (Figure(f"Dropped: {name}", groups[name], at_most=0.2) for name in sorted(groups))


def _figures(options: argparse.Namespace, spread: Mapper) -> Iterator[Figure]:
    whole = nocbench.load_suite(options.suite)
    recordable(whole)  # refuses a suite of another sort
    assert isinstance(whole, SimulatedSuite)
    suite = whole.select(tasks=[task.id for task in whole.tasks if not task.twin_of])
    sample = suite.select(limit=options.sample)
    yield from denial_figures(suite)
    yield from agent_figures(suite, spread)
    yield sweep_figure(sample, spread)
    same = list(spread(partial(same_on_recording, sample), sample.task_ids))
    yield Figure("reference: same answer on a recording without answers", same, at_least=1)
    yield plain_figure(options.plain, options.seed, spread)
    if options.fresh:
        fresh = generate(count=options.fresh, seed=options.seed, reviewed=True, mapper=spread)
        yield from drop_figures(fresh.content)


def report(figures: Iterable[Figure]) -> int:
    missed = 0
    for place, figure in enumerate(figures):
        if not place:
            print("| Figure | Tasks | Mean | Bar | Holds |\n|---|---|---|---|---|")
        print(figure.row, flush=True)
        missed += not figure.holds
    print(f"\nBars missed: {missed}")
    return 1 if missed else 0


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.shortcuts", description=__doc__)
    add = parser.add_argument
    add("suite", nargs="?", default="ip", metavar="SUITE", help="ip, or the file of a generated suite")
    add("--sample", type=_positive, default=12, metavar="N", help="tasks to sweep and to record (12)")
    add("--plain", type=_positive, default=90, metavar="N", help="tasks to generate without decoys (90)")
    add("--fresh", type=_positive, metavar="N", help="also count the candidates dropped for N new tasks")
    add("--seed", type=int, default=1000, help="of the generated tasks (1000)")
    add("--cluster", metavar="ADDRESS|local[:N]", help="spread the work, as `nocbench run` does")
    options = parser.parse_args(arguments)
    try:
        with mapper(options.cluster) as spread:
            return report(_figures(options, spread))
    except NocbenchError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
