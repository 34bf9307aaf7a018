"""The episodes and scores of the agents for scale on built-in suites, which come with the package.

Running the reference would take most of a first report's time. `make yardsticks` writes these files, and
one that was made for another suite, simulator or scorer is passed over.
"""

import json
import lzma
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic_core import from_json

from nocbench.core.kind import Score
from nocbench.core.result import Result
from nocbench.core.task import Json, Task, as_mapping
from nocbench.core.transcript import Transcript
from nocbench.report.entries import Source
from nocbench.runs.settings import digest_of, slug
from nocbench.suites.kinds import kind_named

FOLDER = Path(__file__).parent / "data"
_REMARK = "comes with nocbench, without its times"
_FAR_BACK = 9  # the preset whose dictionary reaches from any output to the like one of an earlier task


def file_of(source: Source, agent: str) -> Path:
    """The digest is of the suite, its options and its simulator."""
    return FOLDER / f"{slug(source.suite.name)}.{slug(agent)}.{digest_of([repr(source.setting)])}.json.xz"


def record_of(result: Result) -> Json:
    """Without the time, which is one machine's."""
    transcript = replace(result.transcript, turns=(), tools=(), latency_s=None)
    score = replace(result.score, metrics=result.metrics | {"latency_s": None})
    return {
        "scorer": kind_named(result.task.kind).scorer_version,
        "transcript": transcript.to_json(),
        "score": as_mapping(score),
    }


def packed(results: Iterable[Result]) -> bytes:
    return lzma.compress(json.dumps([record_of(each) for each in results]).encode(), preset=_FAR_BACK)


def stored_records(source: Source, agent: str) -> dict[tuple[str, str], Json]:
    path = file_of(source, agent)
    records = from_json(lzma.decompress(path.read_bytes())) if path.exists() else []
    return {(each["transcript"]["task"], each["transcript"]["lang"]): each for each in records}


def stored_source(source: Source, agent: str) -> Source | None:
    """The agent on the tasks of `source`."""
    records = stored_records(source, agent)
    scorers = (records.get(task.key, {}).get("scorer") for task in source.tasks)
    if list(scorers) != [kind_named(task.kind).scorer_version for task in source.tasks]:
        return None
    return Source(agent, FOLDER, source.suite, source.tasks, partial(_results, records), remarks=[_REMARK])


def _results(records: dict[tuple[str, str], Json], tasks: Sequence[Task]) -> Iterator[Result]:
    for task in tasks:
        record = records[task.key]
        yield Result(task, Transcript.from_json(record["transcript"]), Score(**record["score"]))
