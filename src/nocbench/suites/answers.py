"""Answers that were made elsewhere, as CSV, JSON or JSON Lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from nocbench.core.errors import InputError
from nocbench.core.limits import MAX_ANSWER_CHARS
from nocbench.core.reading import header_key, normalise_id, read_json, read_json_lines, read_table
from nocbench.core.suite import Suite
from nocbench.core.task import Task
from nocbench.core.transcript import Status, Transcript

COLUMNS = {
    "id": ("id", "task", "task_id", "scenario_id"),
    "answer": ("answer", "prediction", "Track B"),
    "lang": ("lang", "language"),
}
_LISTED = 5  # rows named in one warning


class _Row(NamedTuple):
    place: str
    id: object
    answer: object
    lang: object = None


@dataclass(slots=True)
class Answers:
    by_task: dict[tuple[str, str], str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def episodes(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, Transcript]]:
        for task in tasks:
            answer = self.by_task.get(task.key)
            reason = "no row in the answers file" if answer is None else "" if answer else "an empty answer"
            status = Status.NO_ANSWER if reason else Status.ANSWERED
            yield (
                task,
                Transcript(task.id, task.lang, status=status, answer=answer or "", calls=None, reason=reason),
            )


def submission_id(task: Task) -> str:
    """What the challenge's submission calls the task."""
    return str(task.metadata.get("scenario_id") or task.id)


def read_answers(path: Path, suite: Suite, lang: str | None = None) -> Answers:
    """`lang` is the language of rows that name none. Of two rows for one task, the first counts."""
    ids = {submission_id(task): task.id for task in suite.tasks}
    ids = {task.id: task.id for task in suite.tasks} | ids
    languages: dict[str, list[str]] = {}
    for task in suite.tasks:
        languages.setdefault(task.id, []).append(task.lang)
    answers, unknown, repeated = Answers(), [], []
    for row in _rows(path):
        written = normalise_id(row.id, file=path, place=row.place)
        mention = f"{written[:60]!r} ({row.place})"
        if written not in ids:
            unknown.append(mention)
            continue
        key = ids[written], _language(row, languages[ids[written]], lang, path)
        if key in answers.by_task:
            repeated.append(mention)
        else:
            answers.by_task[key] = _text(row, path)
    if not answers.by_task:
        problem = (
            f"no id is a task of {suite.name}: {_listing(unknown)}" if unknown else "it holds no answers"
        )
        raise InputError(problem, file=path, cure="List the ids with: nocbench tasks SUITE")
    if unknown:
        answers.warnings.append(f"{path}: unknown ids, left out: {_listing(unknown)}.")
    if repeated:
        answers.warnings.append(f"{path}: repeated ids, of which the first row counts: {_listing(repeated)}.")
    return answers


def _rows(path: Path) -> Iterator[_Row]:
    suffix = path.suffix.lower()
    if suffix in (".jsonl", ".ndjson"):
        yield from (_record(value, path, f"line {line}") for line, value in read_json_lines(path))
    elif suffix == ".json":
        yield from _json_rows(read_json(path), path)
    else:
        for row in read_table(path, COLUMNS, optional=["lang"]).rows:
            yield _Row(f"line {row.line}", **row.cells)


def _json_rows(data: object, path: Path) -> list[_Row]:
    if isinstance(data, list):
        return [_record(value, path, f"item {number}") for number, value in enumerate(data, start=1)]
    if isinstance(data, dict):
        return [_Row(f"key {key[:60]!r}", key, answer) for key, answer in data.items()]
    cure = 'Write [{"id": ..., "answer": ...}], or an object from each id to its answer.'
    raise InputError("it holds neither a list nor an object", file=path, cure=cure)


def _record(value: object, path: Path, place: str) -> _Row:
    given = {header_key(key): cell for key, cell in value.items()} if isinstance(value, dict) else {}
    cells = {}
    for name, headers in COLUMNS.items():
        if found := [given[key] for key in map(header_key, headers) if key in given]:
            cells[name] = found[0]
        elif name != "lang":
            problem = f"there is no {name}; the keys found: {', '.join(list(given)[:10]) or 'none'}"
            raise InputError(
                problem, file=path, place=place, cure=f"Give an object with {' or '.join(headers)}."
            )
    return _Row(place, **cells)


def _language(row: _Row, offered: list[str], default: str | None, path: Path) -> str:
    lang = str(row.lang).strip().lower() if row.lang else default or (offered[0] if len(offered) == 1 else "")
    if lang not in offered:
        problem = f"the task has no language {lang[:20]!r}" if lang else "the answer's language is not given"
        cure = f"Give {' or '.join(offered)} in a column `lang`, or with --lang."
        raise InputError(problem, file=path, place=row.place, cure=cure)
    return lang


def _text(row: _Row, path: Path) -> str:
    answer = "" if row.answer is None else row.answer
    if isinstance(answer, list) and all(isinstance(line, str) for line in answer):
        answer = "\n".join(answer)
    if not isinstance(answer, str):
        raise InputError(
            "the answer is not text", file=path, place=row.place, cure="Give a text, or a list of lines."
        )
    if len(answer) > MAX_ANSWER_CHARS:
        problem = f"the answer is over the limit of {MAX_ANSWER_CHARS:,} characters"
        raise InputError(problem, file=path, place=row.place, cure="Keep only the final message.")
    return answer.strip()


def _listing(mentions: list[str]) -> str:
    more = len(mentions) - _LISTED
    return ", ".join(mentions[:_LISTED]) + (f" and {more:,} more" if more > 0 else "")
