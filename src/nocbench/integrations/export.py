"""A stored run in other tools' formats."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any

from nocbench.analysis.aggregate import solved_in
from nocbench.analysis.summary import episode_json
from nocbench.core.errors import InputError
from nocbench.core.plain import BYTE_ORDER_MARK, csv_line
from nocbench.core.reading import write_atomically
from nocbench.core.result import COMMON_METRICS, Result, score_transcript
from nocbench.core.transcript import Status
from nocbench.integrations import conversations
from nocbench.integrations.reward import known_reward
from nocbench.runs.files import HEADER, episode_name, holds_run_data
from nocbench.runs.store import Run, load_run
from nocbench.suites.answers import submission_id
from nocbench.suites.kinds import kind_named
from nocbench.tasks.answers.lines import answer_lines

_COLUMNS = ("agent", "task", "kind", "lang", "repeat", "twin_of", "status", "reason", "failure")

Files = Iterator[tuple[Path, Iterable[str]]]
"""Each file of an export, with the pieces of its text."""


def export(
    run: Run,
    form: str,
    out: Path,
    *,
    solved: bool = False,
    encoder: str | None = None,
    overwrite: bool = False,
    max_chars: int | None = None,
) -> int:
    """Returns the number of episodes written."""
    if form not in FORMATS:
        raise InputError(f"there is no format {form!r}", cure=f"Choose from: {', '.join(FORMATS)}.")
    _check_place(run, form, out)
    if max_chars is not None and form != "chat":
        raise InputError("--max-chars applies only to the format chat", cure="Leave it out.")
    results = _results(run, form, solved, encoder)
    if max_chars is not None:
        results = (each for each in results if len(_json(conversations.chat(each, run))) <= max_chars)
    if (first := next(results, None)) is None:
        problem = (
            f"the run has no {'solved' if solved else 'answered' if form == 'chat' else 'stored'} episode"
        )
        problem += "" if max_chars is None else f" of at most {max_chars:,} characters"
        raise InputError(problem, file=run.folder, cure="There is nothing to export.")
    if out.exists() and not overwrite:
        _check_nothing_is_lost(run, form, out, solved, encoder)
    written = 0

    def counted() -> Iterator[Result]:
        nonlocal written
        for result in chain([first], results):
            written += 1
            yield result

    for path, pieces in FORMATS[form](run, counted(), out):
        write_atomically(path, pieces)
    return written


def _results(run: Run, form: str, solved: bool, encoder: str | None) -> Iterator[Result]:
    results = (result for result in run.results(encoder) if not solved or is_solved(result))
    if form == "chat":
        return (result for result in results if result.status is Status.ANSWERED)
    return (result for result in results if form != "submission" or result.transcript.repeat == 0)


def _check_place(run: Run, form: str, out: Path) -> None:
    above = (folder for folder in (out, *out.resolve().parents) if (folder / HEADER).is_file())
    for folder in (run.folder, *above):
        if holds_run_data(folder, out):
            problem = f"this belongs to the run in {folder}"
            raise InputError(problem, file=out, cure="Give another place with --out.")
    if out.exists() and not (out.is_dir() if form == "atif" else out.is_file()):
        needed = "a folder" if form == "atif" else "a file"
        raise InputError(
            f"the format {form} is written to {needed}", file=out, cure=f"Name {needed} with --out."
        )


def _check_nothing_is_lost(run: Run, form: str, out: Path, solved: bool, encoder: str | None) -> None:
    """A file is an earlier export of this run if the run still gives every line of it."""
    for path, pieces in FORMATS[form](run, _results(run, form, solved, encoder), out):
        if not path.exists():
            continue
        with path.open("rb") as file:
            unknown = set(map(hash, file)) - _line_hashes(pieces)
        if unknown and path == out:  # the earlier export may have had a wider selection
            whole = load_run(run.folder)
            ((_, pieces),) = FORMATS[form](whole, _results(whole, form, False, encoder), out)
            unknown -= _line_hashes(pieces)
        if unknown:
            cure = "Choose another --out, or add --replace."
            raise InputError("it holds something that this run does not give", file=path, cure=cure)


def _line_hashes(pieces: Iterable[str]) -> set[int]:
    return {hash(line) for piece in pieces for line in BytesIO(piece.encode("utf-8", "backslashreplace"))}


def is_solved(result: Result) -> bool:
    return bool(solved_in(result)) and not result.metrics.get("unsafe_attempts")


def _chat(run: Run, results: Iterable[Result], out: Path) -> Files:
    yield out, (_json(conversations.chat(result, run)) for result in results)


def _atif(run: Run, results: Iterable[Result], out: Path) -> Files:
    for result in results:
        path = out / episode_name(result.task.id, result.task.lang, result.transcript.repeat)
        yield path, [_json(conversations.atif(result, run, path.stem))]


def _table(run: Run, results: Iterable[Result], out: Path) -> Files:
    kinds = [kind_named(name) for name in dict.fromkeys(task.kind for task in run.tasks)]
    metrics = [*dict.fromkeys(name for kind in kinds for name in kind.metrics), *COMMON_METRICS]

    def cells(result: Result) -> list[object]:
        record = episode_json(run.settings.agent.name, result)
        scores = map(result.metrics.get, metrics)
        return [*map(record.get, _COLUMNS), *scores, result.transcript.answer, known_reward(result)]

    header = BYTE_ORDER_MARK + csv_line([*_COLUMNS, *metrics, "answer", "reward"])
    yield out, chain([header], map(csv_line, map(cells, results)))


def _submission(run: Run, results: Iterable[Result], out: Path) -> Files:
    """The challenge wants a row for every task, and an answer's lines joined by a literal backslash and n."""
    if other := {task.kind for task in run.tasks} - {"rca", "path"}:
        cure = "Select rca or path tasks with --kind, or use --format csv."
        raise InputError(f"a submission cannot hold {min(other)} tasks", file=run.folder, cure=cure)
    answers = {result.task.key: _submitted(result) for result in results}
    rows = ([submission_id(task), "", answers.get(task.key, "")] for task in run.tasks)
    yield out, chain([csv_line(["ID", "Track A", "Track B"])], map(csv_line, rows))


def _submitted(result: Result) -> str:
    """Bare lines, unless they would score better: outside its tags, a line of nonsense passes for prose."""
    bare = "\\n".join(answer_lines(result.transcript.answer).lines)
    kind = kind_named(result.task.kind)
    again = score_transcript(kind, result.task, replace(result.transcript, answer=bare)).metrics
    same = all(again.get(name) == value for name, value in result.metrics.items() if name != "format_ok")
    return bare if same else f"<result>{bare}</result>"


def _json(record: dict[str, Any]) -> str:
    """Half of a surrogate pair, which strict readers refuse even when escaped, becomes a question mark."""
    return json.dumps(record, ensure_ascii=False).encode("utf-8", "replace").decode() + "\n"


FORMATS: dict[str, Callable[[Run, Iterable[Result], Path], Files]] = {
    "atif": _atif,
    "chat": _chat,
    "csv": _table,
    "submission": _submission,
}
