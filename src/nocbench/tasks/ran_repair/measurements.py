"""One day of a network, as its counters and its handsets report it. Every day has other users."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from nocbench.radio.channel import Channel, noise_mw, strongest
from nocbench.radio.downlink import layer_count
from nocbench.radio.mobility import DROPS, Drives, Event
from nocbench.radio.model import Network
from nocbench.radio.numbers import Floats, decibels, linear, random_state
from nocbench.radio.service import Service, evaluate
from nocbench.radio.users import BUSY_HOUR, Users, draw_users, head_count
from nocbench.tasks.ran_repair.levels import Level
from nocbench.tasks.ran_repair.utility import CALLS

Row = Sequence[object]

# name: decimals, meaning. The names without VS. are those of TS 28.552.
COUNTERS = {
    "RRC.ConnMean": (0, "users"),
    "RRC.ConnEstabAtt": (0, "attempts to connect"),
    "RRC.ConnEstabSucc": (0, "those that succeeded"),
    "DRB.PdcpSduVolumeDL": (0, "Mbit in the hour"),
    "DRB.UEThpDl": (1, "Mbit/s, a user's geometric mean"),
    "DRB.UEThpUl": (1, "the same, uplink"),
    "RRU.PrbTotDl": (0, "% in use"),
    "RRU.PrbTotUl": (0, "% in use"),
    "VS.RsrpMean": (1, "dBm"),
    "VS.SinrMean": (1, "dB"),
    "VS.RankMax": (0, "most layers used"),
    "VS.BlerDl": (0, "%"),
    "VS.UlNoise": (1, "noise and interference in dBm for a resource block"),
    "VS.TaMean": (0, "users' distance in m, by timing advance"),
    "VS.SliceUsers": (0, "of the enterprise slice"),
    "VS.SliceThpDl": (1, "Mbit/s"),
    "VS.SliceRejected": (0, "% of its attempts"),
    "VS.BackhaulDelay": (1, "ms, of the site"),
}
HANDOVER_COLUMNS = (
    *("day", "source", "target", "MM.HoExeIntraFreqSucc", "VS.PingPong"),
    *("HO.IntraSys.TooLate", "HO.IntraSys.TooEarly", "HO.IntraSys.ToWrongCell", "VS.OtherLinkFailure"),
)
REPORT_COLUMNS = "day", "x", "y", "cell", "rsrp", "sinr", "others"
DRIVE_POINTS = 40
_ATTEMPTS = 12  # of a user in an hour
REPORT_NOISE_DB, SCANNER_NOISE_DB = 3.0, 1.5
_COUNTER_NOISE = 0.04
_HEARD_DBM, _HEARD_BELOW_DB = -128, 18


def position_error_m(network: Network, level: Level) -> int:
    """The standard deviation of a report's x, and of its y."""
    return max(5 * round(level.misplaced_m * network.reach_m / 350 / 5), 5)


class Day:
    def __init__(self, network: Network, number: int, level: Level) -> None:
        self.network, self.number, self._level = network, number, level
        self._services: dict[int, Service] = {}

    @cached_property
    def _channel(self) -> Channel:
        return Channel(self.network, draw_users(self.network, self.number, self._level.points))

    def _random(self, *purpose: object) -> np.random.RandomState:
        return random_state("measured", self.network.seed, self.number, *purpose)

    def service(self, hour: int) -> Service:
        if hour not in self._services:
            count = head_count(self.network, self._channel.users, hour, self.number, self._level.variation)
            self._services[hour] = evaluate(self.network, self._channel, count)
        return self._services[hour]

    def counters(self, hour: int) -> list[list[str]]:
        """A row for each cell, in the order of `COUNTERS`. A mean over no users is empty."""
        network, service, users = self.network, self.service(hour), self._channel.users
        down, up, attached = service.downlink, service.uplink, service.attached
        trying = service.count * attached.camped
        served = trying * down.admitted
        noise = iter(self._random("counters", hour).standard_normal((len(COUNTERS), len(network.cells))))

        def rough(values: Floats) -> Floats:
            noisy: Floats = values * np.exp(_COUNTER_NOISE * next(noise))
            return noisy

        def mean(values: Floats, weights: Floats = served) -> Floats:
            total = service.by_cell(weights)
            return np.where(total > 0, service.by_cell(values * weights) / np.maximum(total, 1e-12), np.nan)

        def typical(rates: Floats, weights: Floats = served) -> Floats:
            return rough(np.exp(mean(np.log(np.maximum(rates, 0.01)), weights)))

        sites = [network[cell.site] for cell in network.cells]
        x, y = np.array([(site.x, site.y) for site in sites], float)[attached.cell].T
        attempts = np.rint(rough(service.by_cell(trying) * _ATTEMPTS))
        active = np.where(service.by_cell(served) > 0, 1.0, np.nan)
        on_air = np.where([network.on_air(cell) for cell in network.cells], 1.0, np.nan)
        spectra = np.array([up.spectrum_mw(network, number).mean() for number in range(len(sites))])
        columns = (
            service.by_cell(served),
            attempts,
            np.rint(attempts * np.nan_to_num(mean(down.admitted, trying))),
            rough(service.by_cell(down.carried_mbps) * 3600),
            typical(down.mbps),
            typical(up.mbps),
            np.minimum(rough(100 * down.load), 100),
            np.minimum(rough(100 * up.load), 100),
            mean(attached.rsrp_dbm),
            mean(decibels(down.sinr)),
            active * [layer_count(cell) for cell in network.cells],
            np.minimum(active * rough(100 * down.block_errors), 100),
            on_air * decibels(spectra) + 0.3 * next(noise),
            rough(mean(np.hypot(users.x - x, users.y - y))),
            service.by_cell(trying * service.enterprise),
            typical(down.mbps, served * service.enterprise),
            100 * mean(1 - down.admitted, trying * service.enterprise),
            on_air * rough(2 / down.backhaul_speed),
        )
        printed = [
            _printed(column, places) for column, (places, _) in zip(columns, COUNTERS.values(), strict=True)
        ]
        return [list(row) for row in zip(*printed, strict=True)]

    @cached_property
    def events(self) -> list[Event]:
        return Drives(self.network, self.number, CALLS).events(self.network)

    def handovers(self) -> list[Row]:
        pairs: dict[tuple[int, int], Counter[str]] = {}
        for event in self.events:
            pairs.setdefault((event.source, event.target), Counter())[event.outcome] += 1
        names = [cell.name for cell in self.network.cells]
        return [
            (
                self.number,
                names[a],
                names[b],
                n["success"] + n["ping_pong"],
                n["ping_pong"],
                *(n[d] for d in DROPS),
            )
            for (a, b), n in sorted(pairs.items())
        ]

    @cached_property
    def reports(self) -> list[Row]:
        """From the busy hour's users, indoors and out. Neighbours are those of the serving cell's band."""
        network, service, users = self.network, self.service(BUSY_HOUR), self._channel.users
        random, weight = self._random("reports"), service.count * (service.downlink.admitted > 0)
        chance = weight * (self._level.reports * len(network.cells) / max(weight.sum(), 1e-9))
        points = np.flatnonzero(random.random_sample(len(users)) < chance)
        levels = self._channel.rsrp_dbm(network)[:, points]
        levels += REPORT_NOISE_DB * random.standard_normal(levels.shape)
        error = position_error_m(network, self._level) * random.standard_normal((2, len(points)))
        x, y = (
            10 * np.rint((true[points] + off) / 10)
            for true, off in zip((users.x, users.y), error, strict=True)
        )
        sinr = decibels(service.downlink.sinr[points]) + REPORT_NOISE_DB * random.standard_normal(len(points))
        rows: list[Row] = []
        for at, number in enumerate(service.attached.cell[points].tolist()):
            cell, heard = network.cells[number], levels[:, at].tolist()
            rivals = [n for n, other in enumerate(network.cells) if other.band == cell.band and n != number]
            others = _strongest(network, heard, rivals, 3, heard[number] - _HEARD_BELOW_DB)
            rows.append(
                (
                    self.number,
                    int(x[at]),
                    int(y[at]),
                    cell.name,
                    round(heard[number]),
                    round(sinr[at]),
                    others,
                )
            )
        return rows

    def spectrum_dbm(self, cell: int, hour: int) -> list[int]:
        levels = decibels(self.service(hour).uplink.spectrum_mw(self.network, cell))
        return [
            round(each)
            for each in levels + 0.6 * self._random("spectrum", cell, hour).standard_normal(len(levels))
        ]

    def drive_test(self, start: tuple[float, float], end: tuple[float, float]) -> list[Row]:
        """A scanner in the open, in the busy hour."""
        network, load = self.network, self.service(BUSY_HOUR).downlink.load
        x, y = (np.rint(np.linspace(a, b, DRIVE_POINTS)) for a, b in zip(start, end, strict=True))
        true = Channel(network, Users.outdoors(x, y)).rsrp_dbm(network)
        levels = true + SCANNER_NOISE_DB * self._random("drive", start, end).standard_normal(true.shape)
        rows: list[Row] = []
        for band in network.layers():
            cells = [number for number, cell in enumerate(network.cells) if cell.band == band]
            received, best, points = linear(true[cells]), strongest(true[cells]), np.arange(DRIVE_POINTS)
            wanted = received[best, points]
            received[best, points] = 0
            sinr = decibels(wanted / ((received * load[cells, None]).sum(axis=0) + noise_mw(network, band)))
            for at in range(DRIVE_POINTS):
                heard = levels[:, at].tolist()
                listed = _strongest(network, heard, cells, 6, max(heard[n] for n in cells) - 25)
                rows.append((int(x[at]), int(y[at]), band, round(sinr[at]) if listed else "", listed))
        return rows


def _strongest(
    network: Network, heard: Sequence[float], cells: Iterable[int], most: int, least: float
) -> str:
    audible = sorted((-heard[number], number) for number in cells if heard[number] >= max(least, _HEARD_DBM))
    return " ".join(f"{network.cells[number].name}:{round(-level)}" for level, number in audible[:most])


def _printed(values: Floats, places: int) -> list[str]:
    # The small addition keeps a sum that is a half in exact arithmetic from falling either way.
    return [
        "" if each != each else f"{round(each + 1e-7, places) + 0.0:.{places}f}" for each in values.tolist()
    ]
