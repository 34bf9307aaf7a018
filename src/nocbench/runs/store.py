"""A run in its folder: any number of readers, and one writer."""

import contextlib
import threading
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property, partial
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

import nocbench
from nocbench.analysis.summary import Summary, score_all, summarise_results
from nocbench.core.episode import Episode, render_prompt
from nocbench.core.errors import InputError, NocbenchError
from nocbench.core.kind import Score, ScoreOptions
from nocbench.core.reading import read_json, write_atomically
from nocbench.core.result import Result
from nocbench.core.suite import Suite, select_tasks
from nocbench.core.task import Task
from nocbench.core.tools import Tool
from nocbench.core.transcript import Status, Transcript, Usage
from nocbench.runs import files
from nocbench.runs.processes import process_map
from nocbench.runs.settings import RunSettings, SuiteRecord, default_prompts
from nocbench.suites.kinds import kind_named

_LOCK = ".lock"
_TASKS_IN_A_JOB = 8
_LEFT_OPEN = "the episode was started, and no answer has come"
_DRAFTS = ".*.tmp"  # what a killed `write_atomically` leaves


class Run:
    """Episodes are read one at a time and scored as they are read, so a run of any size fits in memory."""

    def __init__(self, folder: Path, header: files.Header, tasks: Sequence[Task]) -> None:
        self.folder, self.header, self.tasks = folder, header, tasks
        self.settings, self._all_tasks = header.settings, tasks

    def select(
        self,
        *,
        tasks: Collection[str | int] = (),
        kind: str | None = None,
        lang: str | None = None,
        limit: int | None = None,
        level: str | None = None,
    ) -> "Run":
        """A part of the run, chosen as from a suite."""
        chosen = select_tasks(self.settings.suite.name, self.tasks, tasks, kind, lang, limit, level)
        part = Run(self.folder, self.header, chosen)
        part._all_tasks = self._all_tasks
        return part

    def prompt(self, task: Task) -> str:
        """As the agent got it, unless `knows_prompts` is false."""
        options = self.settings.episode
        template = options.prompt_template or _template(task, self._templates_age or 0)
        return render_prompt(kind_named(task.kind), task, replace(options, prompt_template=template))

    @property
    def knows_prompts(self) -> bool:
        return bool(self.settings.episode.prompt_template) or self._templates_age is not None

    @cached_property
    def _templates_age(self) -> int | None:
        """How often the default prompts have changed since the run. None if its own are unknown."""
        tasks = self._all_tasks
        oldest = max((len(kind_named(each.kind).earlier_templates(each)) for each in tasks), default=0)
        digests = (default_prompts(_template(each, age) for each in tasks) for age in range(oldest + 1))
        return next((age for age, e in enumerate(digests) if e == self.settings.suite.default_prompts), None)

    def slots(self) -> Iterator[tuple[Task, int]]:
        """Every task and repeat that the complete run holds, in the suite's order."""
        return ((task, repeat) for task in self.tasks for repeat in range(self.settings.repeats))

    def transcript(self, task: Task, repeat: int = 0) -> Transcript | None:
        return files.read_episode(self.folder, task, repeat)

    def episodes(self) -> Iterator[tuple[Task, Transcript]]:
        for task, repeat in self.slots():
            if (transcript := self.transcript(task, repeat)) is not None:
                yield task, transcript

    def unkept_requests(self) -> list[Usage]:
        """Paid for, in episodes that were stopped or have been played again."""
        return files.read_unkept(self.folder)

    def results(self, encoder: str | None = None) -> Iterator[Result]:
        return score_all(self.episodes(), ScoreOptions(encoder))

    def summary(self, encoder: str | None = None, by: Sequence[str] = (), *, processes: int = 1) -> Summary:
        agent, kinds = self.settings.agent, map(kind_named, sorted({task.kind for task in self.tasks}))
        return summarise_results(
            agent.name,
            self.tasks,
            self.scores(encoder, processes),
            ScoreOptions(encoder),
            repeats=self.settings.repeats,
            trusted=agent.trusted,
            by=by or [field for kind in kinds for field in kind.default_slices],
        )

    def scores(self, encoder: str | None, processes: int) -> Iterator[Result]:
        """As `results`, but they may lack their calls and turns.

        Several `processes` are for the command line: a user's script may not be safe to fork.
        """
        if encoder or processes < 2:  # an encoder is too large to load in each
            yield from self.results(encoder)
            return
        tasks = {task.key: task for task in self.tasks}
        with process_map(processes, self._scores_from) as scored:
            for transcript, score in chain.from_iterable(scored(range(0, len(self.tasks), _TASKS_IN_A_JOB))):
                yield Result(tasks[transcript.task, transcript.lang], transcript, score)

    def _scores_from(self, first: int) -> list[tuple[Transcript, Score]]:
        part = Run(self.folder, self.header, self.tasks[first : first + _TASKS_IN_A_JOB])
        return [(replace(each.transcript, calls=None, turns=()), each.score) for each in part.results()]

    def __repr__(self) -> str:
        return f"<Run of {self.settings.agent.name} on {self.settings.suite.name} in {self.folder}>"


def _template(task: Task, age: int) -> str:
    kind = kind_named(task.kind)
    return [kind.template(task), *kind.earlier_templates(task)][: age + 1][-1]


def load_run(folder: str | PathLike[str]) -> Run:
    """A stored run, finished or not. It takes no lock, so it can read a run that is still going."""
    path = Path(folder).expanduser()
    header = files.read_header(path)
    return Run(path, header, files.read_tasks(path, header.settings.suite.tasks))


class RunWriter:
    """Starts a run or resumes it, and holds its folder until the `with` block ends. Safe across threads."""

    run: Run

    def __init__(self, folder: str | PathLike[str] | None, suite: Suite, settings: RunSettings) -> None:
        self.folder = _default_folder(settings) if folder is None else Path(folder).expanduser()
        self._suite, self._settings = suite, settings
        self._open: set[tuple[str, str, int]] = set()
        # The system frees the lock when its process dies, so a killed run leaves nothing to clear.
        self._folder_lock = FileLock(self.folder / _LOCK, thread_local=False)
        self._thread_lock = threading.Lock()
        self._stored_tools: list[tuple[tuple[Tool, ...], str]] = []

    def __enter__(self) -> Self:
        self._check_folder()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._folder_lock.acquire(blocking=False)
        except Timeout:
            cure = "Wait for it to end, or give another folder with --out."
            raise InputError("another process is writing this run", file=self.folder, cure=cure) from None
        except OSError as error:
            cure = "Give another folder with --out."
            raise InputError(f"cannot be written: {error.strerror}", file=self.folder, cure=cure) from None
        try:
            self._begin()
        except BaseException:
            self._folder_lock.release()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._folder_lock.release()

    def is_finished(self, task: Task, repeat: int = 0) -> bool:
        """An episode in `error` is not finished: it is tried again."""
        stored = self.run.transcript(task, repeat)
        return stored is not None and stored.status is not Status.ERROR

    def add(self, transcript: Transcript) -> None:
        """Store an episode, in place of an `error` but never of a finished one."""
        task, repeat = self._suite.task(transcript.task, transcript.lang), transcript.repeat
        with self._thread_lock:
            stored = None if (*task.key, repeat) in self._open else self.run.transcript(task, repeat)
            finished = stored is not None and stored.status is not Status.ERROR
            if not 0 <= repeat < self._settings.repeats or finished:
                raise NocbenchError(f"The run has no place left for repeat {repeat} of task {task.id}.")
            try:
                files.write_episode(self.folder, transcript, self._tools_name(transcript.tools))
                if stored:
                    files.add_unkept(self.folder, stored)
            except NocbenchError as error:
                raise NocbenchError(
                    f"{error} The finished episodes are kept; the same command resumes."
                ) from error
            self._open.discard((*task.key, repeat))

    def drop(self, transcript: Transcript) -> None:
        """Keep only the usage of an episode that the run's stop cut off."""
        with self._thread_lock:
            files.add_unkept(self.folder, transcript)

    def track(self, episode: Episode) -> None:
        """Store an episode as unanswered from its start, with each call, until `add` gives its ending.

        So an agent or a person who has seen a task cannot get a fresh try by killing the process.
        """
        task, repeat = episode.task, episode.repeat
        self.add(Transcript(*task.key, repeat, Status.NO_ANSWER, reason=_LEFT_OPEN, tools=episode.tools))
        self._open.add((*task.key, repeat))
        episode.on_call = partial(files.append_call, self.folder, task, repeat)

    def finish(self, encoder: str | None = None, processes: int = 1) -> Summary:
        """Score what is stored, and leave the scores in the folder."""
        summary = self.run.summary(encoder, processes=processes)
        write_atomically(self.folder / files.RESULTS, summary.json_pieces())
        return summary

    def _tools_name(self, tools: tuple[Tool, ...]) -> str:
        for stored, name in self._stored_tools:
            if stored == tools:
                return name
        self._stored_tools.append((tools, files.write_tools(self.folder, tools)))
        return self._stored_tools[-1][1]

    def _check_folder(self) -> None:
        if not self.folder.exists() or files.is_run(self.folder):
            return
        if not self.folder.is_dir() or any(not each.name.startswith(".") for each in self.folder.iterdir()):
            cure = "Give a new or an empty folder with --out."
            raise InputError("this exists and is not a run", file=self.folder, cure=cure)

    def _begin(self) -> None:
        kinds = {kind.name: kind.scorer_version for kind in self._suite.kinds}
        created = datetime.now(UTC).isoformat(timespec="seconds")
        if files.is_run(self.folder):
            stored = files.read_header(self.folder)
            differences = stored.settings.differences(self._settings)
            if differences and not self._extends(stored.settings):
                self._start_over(differences)
            else:
                created = stored.created
        for folder in (self.folder, self.folder / files.EPISODES):
            for draft in folder.glob(_DRAFTS):
                with contextlib.suppress(OSError):
                    draft.unlink()
        header = files.Header(files.FORMAT, nocbench.__version__, created, kinds, self._settings)
        files.write_header(self.folder, header)
        self.run = Run(self.folder, header, self._suite.tasks)
        files.write_tasks(self.folder, self._suite.tasks)
        (self.folder / files.RESULTS).unlink(missing_ok=True)  # it is about to go out of date

    def _extends(self, stored: RunSettings) -> bool:
        """Whether the new settings only add tasks or repeats."""
        new = self._settings
        if stored.repeats > new.repeats or replace(stored, suite=new.suite, repeats=new.repeats).differences(
            new
        ):
            return False
        if stored.suite.digest != new.suite.digest:
            return False
        keys = {task.key for task in files.read_tasks(self.folder, stored.suite.tasks)}
        part = SuiteRecord.of(self._suite, [task for task in self._suite.tasks if task.key in keys])
        return not stored.differences(replace(stored, suite=part))

    def _start_over(self, differences: list[str]) -> None:
        """Settings may change while no episode has finished, as after a mistyped model name or address."""
        if not all(map(_is_error, files.stored_episodes(self.folder))):
            raise InputError(
                f"the run there has other settings: {'; '.join(differences)}",
                file=self.folder / files.HEADER,
                cure="Use its settings to resume it, with more tasks or repeats if you like, or give "
                "another folder with --out.",
            )
        for path in list(files.stored_episodes(self.folder)):
            path.unlink()
        (self.folder / files.UNKEPT).unlink(missing_ok=True)


def _default_folder(settings: RunSettings) -> Path:
    """A run with these settings may have another digest in its name, made before its keys were hidden."""
    named = Path("runs", settings.folder_name)
    if not named.exists():
        for folder in sorted(named.parent.glob(named.name.rpartition("-")[0] + "-" + "[0-9a-f]" * 6)):
            with contextlib.suppress(InputError):
                if not files.read_header(folder).settings.differences(settings):
                    return folder
    return named


def _is_error(path: Path) -> bool:
    with contextlib.suppress(InputError):
        data = read_json(path)
        return isinstance(data, dict) and data.get("status") == Status.ERROR
    return False
