"""Writes a report's folder."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import resources
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

import nocbench
from nocbench.analysis.summary import FORMAT, row_json
from nocbench.core.errors import InputError
from nocbench.core.kind import ScoreOptions
from nocbench.core.plain import plain
from nocbench.core.reading import write_atomically
from nocbench.report import common
from nocbench.report.analyses import part_for
from nocbench.report.entries import Board, Entry, Source, analyses_of, boards_of, distinct_names
from nocbench.report.episodes import EpisodeFiles
from nocbench.report.figures import Figure
from nocbench.report.key import key_for
from nocbench.report.parts import AGENT, Part
from nocbench.report.tables import FORMS, Column, Line, Table, Value, count
from nocbench.report.yardsticks import FOLDER as STORED
from nocbench.runs.prices import ListedPrice, Price, listed_price, price_for
from nocbench.runs.settings import slug

BASELINES = "baselines"
_MARK, _DRAFT = ".nocbench-report", ".draft"


@dataclass(frozen=True, slots=True)
class Report:
    boards: Sequence[Board]
    episodes: int
    warnings: Sequence[str]


def check_folder(out: Path) -> None:
    """A report replaces an earlier report, and nothing else."""
    if out.exists() and not (out / _MARK).exists():
        if not out.is_dir() or any(not each.name.startswith(".") for each in out.iterdir()):
            cure = "Give a new or an empty folder with --out."
            raise InputError("this exists and is not a report", file=out, cure=cure)


def claim(out: Path) -> None:
    check_folder(out)
    if not (out / _MARK).exists():
        write_atomically(out / _MARK, "")


def write_report(
    sources: Sequence[Source], out: Path, options: ScoreOptions, prices: Mapping[str, Price] | None = None
) -> Report:
    """An earlier report stays whole until the new one is complete."""
    claim(out)
    draft = out / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    try:
        report = _Site(draft, options).write(sources, prices or {})
        _move_in(draft, out)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return report


def _move_in(draft: Path, out: Path) -> None:
    """The mark lists a report's own files, so that the next removes none that a user put beside them."""
    made = sorted(path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file())
    earlier = set((out / _MARK).read_text(encoding="utf-8").splitlines())
    for path in list(out.rglob("*")):
        if path.relative_to(out).as_posix() in earlier:
            path.unlink()
    write_atomically(out / _MARK, "\n".join(made))
    for name in made:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).replace(out / name)


class _Site:
    def __init__(self, folder: Path, options: ScoreOptions) -> None:
        self._folder, self._options = folder, options
        self._stems: set[str] = set()
        self._templates = jinja2.Environment(
            loader=jinja2.PackageLoader(__package__),
            autoescape=True,
            finalize=lambda value: value if isinstance(value, Markup) else plain(value),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.globals |= {
            "save_table": self._save_table,
            "save_figure": self._save_figure,
            "slug": lambda text: slug(text).lower(),
            "forms": {suffix: name for suffix, (name, _) in FORMS.items()},
            "version": nocbench.__version__,
            "common": common,
            "key_for": key_for,
        }

    def write(self, sources: Sequence[Source], prices: Mapping[str, Price]) -> Report:
        for name in ("tables", "figures", "assets"):
            (self._folder / name).mkdir(parents=True)
        for asset in (resources.files(__package__) / "assets").iterdir():
            write_atomically(self._folder / "assets" / asset.name, asset.read_bytes())
        episodes = EpisodeFiles(self._folder / "data")
        entries = [
            Entry(
                name,
                source,
                # The user's file may be in another currency, so it is never mixed with the listed prices.
                price_for(source.agent, prices)
                if prices
                else listed_price(source.agent, source.agent_settings),
                partial(episodes.add, name, source),
            )
            for name, source in zip(_names(sources), sources, strict=True)
        ]
        episodes.close()
        boards = boards_of(entries)
        report = Report(boards, len(episodes), list(_warnings(entries, boards, prices)))
        self._page(
            "index.html", "index.html", report, runs=_runs_table(entries), scored_with=self._scored_with
        )
        self._page("episodes.html", "episodes.html", report)
        for board in boards:
            parts = [part_for(each, board, boards) for each in analyses_of(board.kind)]
            parts += common.common_parts(board)
            filled = [part for part in parts if _has_lines(part)]
            empty = [part.title for part in parts[: len(analyses_of(board.kind))] if not _has_lines(part)]
            self._page(
                "analysis.html",
                f"analysis-{board.anchor}.html",
                report,
                board=board,
                parts=filled,
                empty=empty,
            )
        self._write_json(entries)
        return report

    def _page(self, template: str, name: str, report: Report, **values: Any) -> None:
        text = self._templates.get_template(template).render(page=name, report=report, **values)
        write_atomically(self._folder / name, text)

    def _scored_with(self, board: Board) -> str:
        named = {"scorer": board.kind.scorer_version, **board.kind.scored_with(self._options)}
        return ", ".join(f"{name} {value or 'none'}" for name, value in named.items())

    def _save_table(self, table: Table, name: str) -> str:
        stem = self._stem("tables", name, table.caption)
        for suffix, (_, form) in FORMS.items():
            write_atomically(self._folder / f"{stem}.{suffix}", form(table))
        return stem

    def _save_figure(self, figure: Figure, name: str) -> str:
        path = f"{self._stem('figures', name, figure.caption)}.svg"
        write_atomically(self._folder / path, figure.svg)
        return path

    def _stem(self, folder: str, name: str, caption: str) -> str:
        words = [name, caption]
        stem = first = f"{folder}/" + "-".join(slug(word).lower() for word in words if word)
        number = 1
        while stem in self._stems:
            stem = f"{first}-{(number := number + 1)}"
        self._stems.add(stem)
        return stem

    def _write_json(self, entries: Sequence[Entry]) -> None:
        sections: dict[str, list[dict[str, Any]]] = {"results": [], "twins": [], "slices": []}
        for entry in entries:
            for cell, row in entry.rows.items():
                record = row_json(entry.name, entry.source.trusted, self._options, row)
                section = "slices" if cell.field else "twins" if cell.twins else "results"
                sections[section].append({"suite": entry.source.suite_title, **record})
        text = json.dumps({"format": FORMAT, **sections}, allow_nan=False)
        write_atomically(self._folder / "results.json", text + "\n")


def _names(sources: Sequence[Source]) -> list[str]:
    """Distinct among the sources that could share a board."""
    rivals: dict[object, list[int]] = {}
    for index, source in enumerate(sources):
        rivals.setdefault(source.setting, []).append(index)
    names: dict[int, str] = {}
    for indices in rivals.values():
        agents = [(sources[index].agent, sources[index].origin) for index in indices]
        names |= dict(zip(indices, distinct_names(agents), strict=True))
    return [names[index] for index in range(len(sources))]


def _has_lines(part: Part) -> bool:
    return any(table.lines for table in part.tables)


def _runs_table(entries: Sequence[Entry]) -> Table:
    lines = []
    for entry in entries:
        source, rows = entry.source, [row for cell, row in entry.rows.items() if not cell.field]
        remarks = [*source.remarks, *["trusted: not isolated from the truth"] * source.trusted]
        remarks += ["not blind: it is given the truth"] * (not source.blind)
        remarks += [f"prices of {entry.price.source}"] if isinstance(entry.price, ListedPrice) else []
        counts = [sum(row.episodes for row in rows), entry.missing, sum(row.errors for row in rows)]
        suite = f"{source.suite_title} ({source.suite.digest[:8]})"
        texts = [entry.name, "" if source.origin == STORED else source.origin.resolve().name, suite]
        lines.append(
            Line([*map(Value, texts), *map(count, counts), Value("; ".join(remarks))], source.for_scale)
        )
    return Table(
        [AGENT, *map(Column, ("Folder", "Suite", "Episodes", "Not run", "Errors", "Remarks"))], lines
    )


def _warnings(
    entries: Sequence[Entry], boards: Sequence[Board], prices: Mapping[str, Price]
) -> Iterator[str]:
    for entry in entries:
        if entry.missing:
            expected = len(entry.source.tasks) * entry.source.repeats
            yield (
                f"The run of {entry.name} is unfinished: it has {expected - entry.missing:,} of "
                f"{expected:,} episodes."
            )
        if prices and not entry.price and any("tokens" in row.metrics for row in entry.rows.values()):
            yield f"The prices have no row for {entry.name}."
    for title in dict.fromkeys(board.title for board in boards if board.apart):
        alike = [board for board in boards if board.title == title]
        cure = " --common ranks runs on the tasks that they share." * (
            len({b.setting for b in alike}) < len(alike)
        )
        yield (
            f"{title}: the runs differ in suite, options or tasks, "
            f"so they are on {len(alike)} separate boards.{cure}"
        )
    for board in boards:
        # The digest covers the prompts of all a run's kinds and languages, so only like is held to like.
        prompts = {
            (frozenset(cell[:2] for cell in each.rows), each.source.suite.default_prompts)
            for each in board.entries
        }
        if len(prompts) > len({cells for cells, _ in prompts}):
            yield f"{board.title}: the default prompt changed between these runs."
