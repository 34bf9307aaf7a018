"""What the tools of one episode act on."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from nocbench.core.task import Json
from nocbench.core.tools import CallOutcome, Reply
from nocbench.radio.model import Cell, Network
from nocbench.radio.parameters import PARAMETERS
from nocbench.radio.users import BUSY_HOUR
from nocbench.tasks.ran_repair import arguments as read
from nocbench.tasks.ran_repair.actions import BLANK, RESTART, Action, edits_of, written
from nocbench.tasks.ran_repair.arguments import RefusalError
from nocbench.tasks.ran_repair.case import Alarm
from nocbench.tasks.ran_repair.judge import Judge
from nocbench.tasks.ran_repair.levels import HISTORY_DAYS, HOURS, LEVELS
from nocbench.tasks.ran_repair.measurements import COUNTERS, HANDOVER_COLUMNS, REPORT_COLUMNS, Day, Row
from nocbench.tasks.ran_repair.tools import OTHER_SETTINGS, TOOLS

_PLANNED = (
    "site",
    "band",
    "above_site_m",
    "azimuth",
    "mechanical_tilt",
    "elements",
    "branches",
    "max_power_dbm",
)
_SETTINGS = *(name for name, parameter in PARAMETERS.items() if not parameter.of_site), BLANK
_FINDINGS = {
    "azimuth_error": "the antenna was {:+g} degrees off its azimuth (+ is clockwise)",
    "tilt_error": "the antenna was {:+g} degrees off its mechanical tilt (+ is downward)",
    "stuck_tilt": "the motor was stuck at {:g} degrees",
    "feeder_loss_db": "a feeder lost {:g} dB",
    "pim_dbm": "a corroded connector caused intermodulation",
    "crossed_with": "feeders were crossed with those of {}",
    "health": "the radio unit was {}",
    "one_branch": "the radio unit worked on one branch",
    "powered": "the site had no power",
    "late_slots": "the site's frame timing had drifted",
    "backhaul_mbps": "the link carried only {:g} Mbit/s",
    "on": "an outside transmitter was on the air",
}


class RadioWorld:
    def __init__(self, judge: Judge, lang: str) -> None:
        self.tools = TOOLS[lang]
        self._judge, self._case, self._level = judge, judge.case, LEVELS[judge.case.level]
        self._network = self._case.network
        self._days: dict[int, Day] = {}
        self._rounds: list[list[Action]] = [[]]
        self._records: list[Row] = []
        self._findings: list[str] = []
        self._drive_tests = 0

    def call(self, tool: str, arguments: Mapping[str, Any]) -> Reply:
        answer: Callable[..., str] = getattr(self, f"_{tool}")
        try:
            return Reply(answer(**arguments))
        except RefusalError as refusal:
            return Reply(f"Error: {refusal}.", refusal.outcome)

    def measure(self) -> Json:
        return self._judge.verdict(self._rounds if self._rounds[-1] else self._rounds[:-1])

    @property
    def _latest(self) -> int:
        return HISTORY_DAYS + len(self._rounds) - 1

    def _day(self, number: int) -> Day:
        if number not in self._days:
            self._days[number] = Day(self._case.network_on(number), number, self._level)
        return self._days[number]

    def _chosen_days(self, days: object) -> list[Day]:
        return [*map(self._day, read.chosen(days, range(1, self._latest + 1), self._latest, "day"))]

    def _names(self, cells: object) -> set[str]:
        return {cell.name for cell in read.cells_named(self._network, cells)}

    def _get_config(self, cells: object = None) -> str:
        network, chosen = self._network, read.cells_named(self._network, cells)
        sites = [network[name] for name in dict.fromkeys(cell.site for cell in chosen)]
        parts = [
            _table(
                ("site", "x", "y", "height_m", "shaper_mbps"),
                ((site.name, site.x, site.y, site.height_m, site.shaper_mbps) for site in sites),
            ),
            _table(
                ("band", "ghz", "resource_blocks", "spacing_khz", "duplex"),
                (
                    (n, b.ghz, b.blocks, b.spacing_khz, "TDD" if b.tdd else "FDD")
                    for n, b in network.bands.items()
                ),
            ),
            _table(("cell", *_PLANNED, *_SETTINGS), (_configured(network, cell) for cell in chosen)),
        ]
        if cells:
            parts.append(_table(("cell", "neighbours"), ((cell.name, cell.neighbours) for cell in chosen)))
        return "\n\n".join(parts)

    def _list_parameters(self) -> str:
        rows = {name: (each.allowed(), each.meaning) for name, each in PARAMETERS.items()} | OTHER_SETTINGS
        return "\n".join(f"{name}: {values}. {meaning}." for name, (values, meaning) in rows.items())

    def _get_counters(self, cells: object = None, days: object = None, hours: object = None) -> str:
        names, chosen = self._names(cells), read.chosen(hours, HOURS, BUSY_HOUR, "hour")
        periods = [
            (day.number, hour, day.counters(hour)) for day in self._chosen_days(days) for hour in chosen
        ]
        rows = (
            (cell.name, day, hour, *counters[number])
            for number, cell in enumerate(self._network.cells)
            if cell.name in names
            for day, hour, counters in periods
        )
        return _table(("cell", "day", "hour", *COUNTERS), rows)

    def _get_handovers(self, cells: object = None, days: object = None) -> str:
        names = self._names(cells)
        rows = (row for day in self._chosen_days(days) for row in day.handovers())
        return _table(HANDOVER_COLUMNS, (row for row in rows if names.intersection(row[1:3])))

    def _get_measurement_reports(self, cells: object = None, days: object = None) -> str:
        names = self._names(cells)
        rows = (row for day in self._chosen_days(days) for row in day.reports)
        named = (
            row
            for row in rows
            if names & {row[3], *(each.rpartition(":")[0] for each in str(row[-1]).split())}
        )
        return _table(REPORT_COLUMNS, named)

    def _drive_test(self, **ends: object) -> str:
        x1, y1, x2, y2 = (read.number(ends[name], name) for name in ("x1", "y1", "x2", "y2"))
        if self._drive_tests >= self._level.drive_tests:
            raise RefusalError(f"all {self._level.drive_tests} drive tests are used", CallOutcome.DENIED)
        self._drive_tests += 1
        return _table(
            ("x", "y", "band", "sinr", "cells"), self._day(self._latest).drive_test((x1, y1), (x2, y2))
        )

    def _get_uplink_spectrum(self, cell: object, day: object = None, hour: object = None) -> str:
        name, hours = read.cell_named(self._network, cell).name, read.chosen(hour, HOURS, BUSY_HOUR, "hour")
        rows = []
        for each in self._chosen_days(day):
            for at in hours:
                on_air = each.network.on_air(each.network[name])
                levels = each.spectrum_dbm(self._network.number(name), at) if on_air else ["no data"]
                rows.append((name, each.number, at, " ".join(map(str, levels))))
        return _table(("cell", "day", "hour", "dbm_from_block_0"), rows)

    def _get_alarms(self) -> str:
        rows = (
            (
                each.day or "before 1",
                each.target,
                "cleared" if self._is_over(each) else "active",
                each.text.replace(",", ";"),
            )
            for each in self._case.alarms
        )
        return _table(("raised_on_day", "where", "state", "alarm"), rows)

    def _is_over(self, alarm: Alarm) -> bool:
        if alarm.cause is None:
            return alarm.cleared
        network = self._day(self._latest).network
        return all(
            getattr(network[target], name) == value
            for target, name, value in self._case.causes[alarm.cause].undo
        )

    def _get_change_records(self) -> str:
        rows: list[Row] = []
        for record in self._case.records:
            target, name, before = record.before
            rows.append(
                (record.day, target, name, before, getattr(self._case.network[target], name), record.note)
            )
        return _table(("day", "target", "parameter", "from", "to", "note"), rows + self._records)

    def _change_parameter(self, target: object, parameter: object, value: object) -> str:
        action, before = read.change_action(self._network, target, parameter, value), self._network
        if not (edits := edits_of(before, action)):
            raise RefusalError(f"{action} would change nothing. No change was used")
        self._take(action)
        for place, name, new in edits:
            self._records.append((self._latest + 1, place, name, getattr(before[place], name), new, "yours"))
        return f"Done: {action}. {self._left()}"

    def _restart_cell(self, cell: object) -> str:
        self._take(action := Action(read.cell_named(self._network, cell).name, RESTART))
        return f"Done: {action}. {self._left()}"

    def _send_crew(self, target: object, job: object) -> str:
        action, before = read.crew_action(self._network, target, job), self._network
        self._take(action)
        edits = [
            edit for edit in edits_of(before, action) if edit.target == action.target or edit.field == "on"
        ]
        found = "; ".join(_FINDINGS[name].format(getattr(before[place], name)) for place, name, _ in edits)
        self._findings.append(f"Crew, {action}: {f'{found}. Mended' if found else 'nothing wrong found'}.")
        return f"Booked: {action}. {self._left()}"

    def _end_round(self) -> str:
        self._check_rounds()
        self._rounds.append([])
        self._days[self._latest] = Day(self._network, self._latest, self._level)
        findings, self._findings = self._findings, []
        return "\n".join(
            [f"Day {self._latest} has passed. {self._left()}", *findings, "", self._get_counters()]
        )

    def _take(self, action: Action) -> None:
        self._check_rounds()
        if not self._remaining(action.by_crew):
            raise RefusalError(
                f"no {'crew visit' if action.by_crew else 'change'} is left", CallOutcome.DENIED
            )
        self._network = self._network.edited(edits_of(self._network, action))
        self._rounds[-1].append(action)

    def _check_rounds(self) -> None:
        if len(self._rounds) > self._level.rounds:
            raise RefusalError(
                "the last round is over. You may still read, and then answer", CallOutcome.DENIED
            )

    def _remaining(self, by_crew: bool) -> int:
        used = sum(action.by_crew == by_crew for actions in self._rounds for action in actions)
        return (self._level.crews if by_crew else self._level.changes) - used

    def _left(self) -> str:
        rounds = self._level.rounds + 1 - len(self._rounds)
        return (
            f"Left: changes {self._remaining(False)}, crew visits {self._remaining(True)}, rounds {rounds}."
        )


def _configured(network: Network, cell: Cell) -> Row:
    hidden = () if network.bands[cell.band].tdd else ("tdd_pattern",)
    return cell.name, *("" if name in hidden else getattr(cell, name) for name in (*_PLANNED, *_SETTINGS))


def _table(header: Iterable[str], rows: Iterable[Row]) -> str:
    return "\n".join([",".join(header), *(",".join(map(written, row)) for row in rows)])
