"""A scenario in words. Both languages are filled from the same values, so they carry the same figures."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple, Self

from nocbench.core.reading.yaml_files import read_yaml
from nocbench.core.task import Json
from nocbench.core.tools import Reply
from nocbench.tasks.ran.cells.catalogue import BACKHAUL, BEHIND, OF_A_SLICE, OVERVIEW
from nocbench.tasks.ran.cells.readings import counters
from nocbench.tasks.ran.cells.scenario import Scenario
from nocbench.tasks.ran.files import DATA
from nocbench.tasks.ran.intents import ACTIONS, PUSH
from nocbench.tasks.ran.tables import figure

_UNITS = {"pct": "%", "mbps": " Mbps", "ms": " ms", "m": " m", "db": " dB", "dbm": " dBm", "deg": "°"}
_ON_A_DASHBOARD = {kpi.name for kpi in (*OVERVIEW, *BACKHAUL, *OF_A_SLICE[:4])}
_MOST_DETAILS = 5


class Text(NamedTuple):
    en: str
    ar: str

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(" ".join, zip(*parts, strict=True)))

    def filled(self, values: Mapping[str, object]) -> "Text":
        """A value that is a Text gives each language its own side."""
        return Text(
            *(
                template.format_map(
                    {
                        name: each[side] if isinstance(each, Text) else figure(each)
                        for name, each in values.items()
                    }
                )
                for side, template in enumerate(self)
            )
        )


class Step(NamedTuple):
    tool: str
    arguments: Json
    reply: Reply


@cache
def _phrases() -> Any:
    return read_yaml(DATA / "phrases.yaml").data


def _name(key: str) -> Text:
    return Text(*_phrases()["names"][key])


class Writer:
    def __init__(self, scenario: Scenario, random: Random) -> None:
        self._scenario, self._random = scenario, random
        cell, cluster = scenario.cell, scenario.cluster
        setting, role = _name(cluster.setting), _name(cluster.role)
        self._values: dict[str, object] = {
            "cell": cell.id,
            "slice": scenario.slice.id,
            "area": scenario.reported.area,
            "place": Text(*scenario.reported.place),
            "site": Text(f"{setting.en} {role.en}", f"{role.ar} {setting.ar}"),
            "since": cluster.clock(cluster.onset_hours - 1),
            "neighbour": random.choice(cluster.neighbours(cell)[:3]).id,
            "target": scenario.target.id,
            "other": scenario.other.id if scenario.other else "",
            "parameter": scenario.parameter,
            "live": scenario.target.parameters.get(scenario.parameter, 0),
            "value": scenario.cure,
        }
        self.cause = Text(scenario.cause.en, scenario.cause.ar).filled(self._values)
        self._figures = _figures_of(scenario)

    def tickets(self, drawn: Sequence[str]) -> tuple[Text, Text]:
        """The blind ticket and the detailed one, which also states the KPIs in `drawn`."""
        cause = self._scenario.cause
        complaint = self._say("complaints", self._random.choice(cause.tickets))
        stated = [name for name in dict.fromkeys([*cause.shows[0], *drawn]) if name in _ON_A_DASHBOARD]
        details = self._say("details", figures=self._list(stated[:_MOST_DETAILS] or ["sinr_db", "users"]))
        request = self._say("requests")
        return Text.joined([complaint, request]), Text.joined([complaint, details, request])

    def dialogue(self, ticket: Text, steps: Sequence[Step]) -> tuple[list[tuple[str, Text]], list[int]]:
        """The turns by role, and for each step the number, from 1, of the turn that reports it."""
        turns, reporting = [("engineer", ticket)], []
        said: list[Text] = []
        for index, step in enumerate(steps):
            if index == len(self._scenario.cause.shows):
                said += self._diagnosis(steps)
            turns.append(("agent", Text.joined([*said, self._about("plans", index, step)])))
            turns.append(("engineer", self._say("approvals" if step.tool in ACTIONS else "go_aheads")))
            said = [self._about("reports", index, step)]
            reporting.append(len(turns) + 1)
        return [*turns, ("agent", Text.joined(said)), ("engineer", self._say("closings"))], reporting

    def summary(self, steps: Sequence[Step]) -> Text:
        reports = (self._about("reports", index, step) for index, step in enumerate(steps))
        return Text.joined([*self._diagnosis(steps), *reports])

    def _diagnosis(self, steps: Sequence[Step]) -> list[Text]:
        diagnosis = self._say("diagnoses", cause=self.cause)
        return (
            [diagnosis, self._say("mismatches")] if any(step.tool == PUSH for step in steps) else [diagnosis]
        )

    def _about(self, section: str, index: int, step: Step) -> Text:
        values: dict[str, object] = {
            "number": step.reply.facts.get("number"),
            "config": step.arguments.get("config_id"),
        }
        values |= {key: _name(step.arguments[key]) for key in ("kpi", "team") if key in step.arguments}
        if step.tool not in ACTIONS:
            values["figures"] = self._list(self._scenario.cause.shows[index])
        return self._say(section, step.tool, **values)

    def _say(self, section: str, key: str = "", /, **values: object) -> Text:
        choices = _phrases()[section][key] if key else _phrases()[section]
        return Text(*self._random.choice(choices)).filled(self._values | values)

    def _list(self, names: Sequence[str]) -> Text:
        english, arabic = [], []
        for name in names:
            label = _name(name).filled(self._values)
            amount = figure(self._figures[name]) + _UNITS.get(name.rpartition("_")[2], "")
            english.append(f"{label.en} at {amount}")
            arabic.append(f"{label.ar} {amount}")
        return Text(" and ".join(filter(None, (", ".join(english[:-1]), english[-1]))), "، و".join(arabic))


def _figures_of(scenario: Scenario) -> dict[str, float]:
    cell = scenario.cell
    figures = cell.kpis | scenario.slice.kpis
    for kpi in BEHIND:
        figures |= counters(kpi, figures)
    return figures | {
        "usual_ta_median_m": (cell.kpis | cell.usual)["ta_median_m"],
        "neighbor_prb_util_pct": scenario.cluster.neighbour_load(cell),
        "failures_too_early_pct": round(100 - cell.kpis["failures_too_late_pct"], 1),
        "pci": scenario.target.parameters.get("pci", 0),
    }
