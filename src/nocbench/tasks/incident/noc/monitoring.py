"""What the monitoring system has collected: metrics, alarms and logs."""

import random
from collections import Counter
from collections.abc import Iterator

import numpy as np

from nocbench.core.tools import CallOutcome
from nocbench.network.live.history import METERED_S
from nocbench.network.live.moment import HIGH_PERCENT, Moment
from nocbench.network.model.addresses import format_address
from nocbench.network.model.services import Event, EventKind
from nocbench.network.protocols.records import End
from nocbench.network.telemetry.transceivers import DARK_DBM, LOW_RECEIVED_DBM
from nocbench.network.traffic.impairments import SLOT_S
from nocbench.network.traffic.load import Carried
from nocbench.network.traffic.noise import Floats, chance, lost_of
from nocbench.tasks.incident.noc.base import CallError, Noc, has_words, noc_tool, number, table
from nocbench.tasks.incident.noc.records import is_monitored

MONITOR_PACKETS = 300
"""Round trips of a service's monitor in each slot."""
_RECENT_S = 1800
_TOP = 12
_MOST_SAMPLES = 48
_MANY_ERRORS, _MANY_FLAPS = 100, 2


def probe_noise(noc: Noc, host: str) -> float:
    """The share of test packets that a host's agent loses by itself."""
    return 0.001 + 0.003 * chance("agent", noc.network.name, host)


@noc_tool(
    device="Its cabled ports over the last half hour.",
    port="With device: that port over time.",
    service="That service's monitor over time.",
    hours=number(
        "How far back a series goes; 2 by default. Past 4, a row is the mean of several samples.",
        1,
        METERED_S // 3600,
    ),
)
def metrics(noc: Noc, device: str = "", port: str = "", service: str = "", hours: int = 2) -> str:
    """Polled figures, in five-minute samples: load, errors, discards and light of ports, and the loss that
    service monitors measure. With no arguments, the worst of the whole network in the last half hour."""
    polled = noc.live.now // SLOT_S * SLOT_S
    step = SLOT_S * -(-hours * 3600 // SLOT_S // _MOST_SAMPLES)
    starts = range(polled - hours * 3600 // step * step, polled, step)
    if service:
        return _service_series(noc, service, starts)
    if port and not device:
        raise CallError("port needs device")
    if port:
        end = noc.cabled_port(device, port)
        rows = ((noc.clock(a), *_port_row(noc, end, noc.live.mean(a, a + step), a, step)) for a in starts)
        return f"{end.device} {end.interface}\n{table(f'from,{_PORT_HEADINGS}', rows)}"
    start = polled - _RECENT_S
    rates = noc.live.mean(start, polled)
    if not device:
        return _overview(noc, rates, start)
    own = noc.device(device)
    ends = [end for name in own.interfaces if (end := End(own.name, name)) in noc.live.wires.leaving]
    listed = (
        (
            end.interface,
            own.interfaces[end.interface].bundle or "-",
            noc.live.wires.receiver(noc.live.wires.leaving[end]).device,
            *_port_row(noc, end, rates, polled - 1, _RECENT_S),
        )
        for end in ends
    )
    return f"{own.name}, from {noc.clock(start)}\n{table(f'port,bundle,to,{_PORT_HEADINGS}', listed)}"


_PORT_HEADINGS = "in %,out %,in errors,out discards,tx dBm,rx dBm"


def _port_row(noc: Noc, end: End, rates: Carried, at: int, seconds: int) -> tuple[str, ...]:
    live = noc.live
    sent = live.wires.leaving[end]
    shares = (
        # Polls are never quite five minutes apart.
        mbps / live.wires.mbps[sent] * (98 + 4 * chance("poll", end, at, side))
        for side, mbps in enumerate((rates.received_mbps[sent ^ 1], rates.sent_mbps[sent]))
    )
    counts = rates.errored_pps[sent ^ 1] * seconds, rates.discarded_pps[sent] * seconds
    levels = live.light(sent, at).sent_dbm, live.light(sent ^ 1, at).received_dbm
    return (
        *(f"{min(share, 100):.1f}" for share in shares),
        *(f"{count:.0f}" for count in counts),
        *(f"{level:.1f}" for level in levels),
    )


def _monitor_losses(noc: Noc, numbers: list[int], start: int, end: int) -> list[float]:
    """In percent. A monitor sends round trips on the service's own flows."""
    lost = [0] * len(numbers)
    for at in range(start, end, SLOT_S):
        spans = ((noc.live.load(a), (b - a) / SLOT_S) for a, b in noc.live.periods(at, at + SLOT_S))
        both_ways = np.sum(
            [share * (1 - e.lost_by_service / e.offered_by_service) ** 2 for e, share in spans], 0
        )
        for place, each in enumerate(numbers):
            passing = both_ways[each] * (1 - probe_noise(noc, noc.services[each].flow.source))
            rng = random.Random(f"{noc.network.name} {each} {at}")
            lost[place] += lost_of(MONITOR_PACKETS, 1 - float(passing), rng)
    return [100 * each * SLOT_S / MONITOR_PACKETS / (end - start) for each in lost]


def _service_series(noc: Noc, typed: str, starts: range) -> str:
    found = next((n for n, each in enumerate(noc.services) if each.name == typed.strip().upper()), None)
    if found is None:
        raise CallError(
            f"there is no service {typed[:40]!r}. The tool services lists them", CallOutcome.NOT_FOUND
        )
    if not is_monitored(noc, found):
        return f"{noc.services[found].name} has no monitor. Use probe."
    rows = ((noc.clock(a), f"{_monitor_losses(noc, [found], a, a + starts.step)[0]:.2f}") for a in starts)
    return table("from,loss %", rows)


def _our_ports(noc: Noc, values: Floats, side: int, least: float) -> Iterator[tuple[End, float]]:
    """The greatest first. `side` is 0 for a wire's sender, and 1 for its receiver."""
    for wire in np.argsort(-values, kind="stable")[: int((values >= least).sum())].tolist():
        end = noc.live.wires.senders[wire ^ side]
        if not noc.network.devices[end.device].owner:
            yield end, float(values[wire])


def _overview(noc: Noc, rates: Carried, start: int) -> str:
    watched = [each for each in range(len(noc.services)) if is_monitored(noc, each)]
    losses = sorted(
        zip(_monitor_losses(noc, watched, start, start + _RECENT_S), watched, strict=True), reverse=True
    )
    worst = ((noc.services[each], loss) for loss, each in losses[: 2 * _TOP])
    rows = ((s.name, s.flow.source, s.server, s.application.name, f"{loss:.2f}") for s, loss in worst)
    parts = [f"From {noc.clock(start)}. The worst of {len(watched)} service monitors:"]
    parts.append(table("service,client,server,application,loss %", rows))
    for title, values, side in (
        ("in errors", rates.errored_pps * _RECENT_S, 1),
        ("out discards", rates.discarded_pps * _RECENT_S, 0),
        ("out %", 100 * rates.sent_mbps / noc.live.wires.mbps, 0),
    ):
        top = [(*end, f"{value:.0f}") for end, value in _our_ports(noc, values, side, 1)][:_TOP]
        parts += [f"\nPorts by {title}:", table(f"device,port,{title}", top)]
    return "\n".join(parts)


def _words(event: Event) -> str:
    peer = f"peer {format_address(event.peer)}" if event.peer else ""
    return " ".join(
        filter(None, (event.kind.upper(), event.subject, event.other, peer, str(event.number or "")))
    )


@noc_tool(filter="Only alarms that hold all of these words.")
def alarms(noc: Noc, filter: str = "") -> str:
    """List the alarms that stand now, the most severe first."""
    live, moment, found = noc.live, Moment(noc.live), list[tuple[str, str, str]]()
    for name, device in noc.network.devices.items():
        if not (device.owner or device.is_host):
            found += [("major", name, _words(each)) for each in moment.troubles(name)]
    rates = live.load().carried
    for severity, words, values, side, least in (
        ("major", "OUT_UTILISATION {} {:.0f}%", 100 * rates.sent_mbps / live.wires.mbps, 0, HIGH_PERCENT),
        ("minor", "IN_ERRORS {} {:.0f} in 5 min", rates.errored_pps * SLOT_S, 1, _MANY_ERRORS),
        ("minor", "OUT_DISCARDS {} {:.0f} in 5 min", rates.discarded_pps * SLOT_S, 0, _MANY_ERRORS),
    ):
        ports = _our_ports(noc, values, side, least)
        found += [(severity, end.device, words.format(end.interface, value)) for end, value in ports]
    dimmed = (each for each in live.impairments if each.weak_light_db or each.weak_sender_db)
    for wire in sorted({wire for each in dimmed for wire in each.wires(live.wires)}):
        end, level = live.wires.receiver(wire), live.light(wire).received_dbm
        if DARK_DBM < level < LOW_RECEIVED_DBM and not noc.network.devices[end.device].owner:
            found.append(("minor", end.device, f"RX_POWER_LOW {end.interface} {level:.1f} dBm"))
    downs = (e for e in live.logs() if e.kind is EventKind.LINK_DOWN and e.at > live.now - _RECENT_S)
    for (name, port), count in Counter((each.device, each.subject) for each in downs).items():
        if count >= _MANY_FLAPS and not noc.network.devices[name].owner:
            found.append(("major", name, f"LINK_FLAP {port} {count} times in 30 min"))
    found += [(e.severity, e.device, e.text) for e in live.timeline.alarms if e.at <= live.now < e.until]
    order = "critical", "major", "minor", "warning"
    found.sort(key=lambda row: (order.index(row[0]), row[1]))
    return table("severity,device,alarm", (row for row in found if has_words(row, filter)), "No alarms.")


@noc_tool(
    filter="Only lines that hold all of these words, such as CONFIG_CHANGED or a device.",
    hours=number("How far back; 24 by default.", 1, 336),
)
def search_logs(noc: Noc, filter: str = "", hours: int = 24) -> str:
    """Search the logs of all our devices, newest first."""
    moment, now = Moment(noc.live), noc.live.now
    ours = (name for name, device in noc.network.devices.items() if not (device.owner or device.is_host))
    lines = sorted(
        (e.age_s, name, _words(e)) for name in ours for e in moment.log(name) if e.age_s <= 3600 * hours
    )
    rows = (
        (noc.clock(now - age), name, words) for age, name, words in lines if has_words((name, words), filter)
    )
    return table("time,device,event", rows, "No line matches.")
