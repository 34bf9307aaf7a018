"""A live network as its command lines see it at one time."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from nocbench.network.converged import ConvergedNetwork
from nocbench.network.forwarding.observations import Counters, Echo, Session, TracerouteHop
from nocbench.network.forwarding.outcomes import Outcome, Trace
from nocbench.network.live import meters
from nocbench.network.live.history import History
from nocbench.network.live.network import LiveNetwork
from nocbench.network.live.probing import ProbePaths, dice, paths_along
from nocbench.network.model.network import Flow
from nocbench.network.model.patches import devices_of
from nocbench.network.model.services import Event, EventKind
from nocbench.network.protocols.records import End
from nocbench.network.protocols.state import State
from nocbench.network.telemetry import events
from nocbench.network.telemetry.activity import Activity
from nocbench.network.telemetry.strain import Strain, scan_sessions
from nocbench.network.telemetry.timeline import Alarm
from nocbench.network.telemetry.transceivers import Light
from nocbench.network.telemetry.transitions import transitions
from nocbench.network.traffic.impairments import SLOT_S
from nocbench.network.traffic.noise import chance
from nocbench.network.traffic.paths import Rows

HIGH_PERCENT = 90
"""A port that is fuller raises an alarm."""
_LOOK_BACK_S = 3 * 3600
_FULL_QUEUE_MS, _QUEUE_MS = 24.0, 0.05
_LIMITING_SHARE = 0.4  # of routers, which answer only some of the probes that expire in them
_HITS: WeakKeyDictionary[LiveNetwork, dict[str, meters.Hits]] = WeakKeyDictionary()
"""Each episode's last readings, by device."""
_PAST: WeakKeyDictionary[History, dict[str, tuple[list[Event], list[Event]]]] = WeakKeyDictionary()


def _before_the_episode(history: History, device: str) -> tuple[list[Event], list[Event]]:
    """A device's old log lines, and what the timeline has changed on it. Episodes share them."""
    held = _PAST.setdefault(history, {})
    if device not in held:
        designed, start = history.designed.converged.state, history.start.converged.state
        held[device] = events.history(start, device), transitions(designed.nodes[device], start.nodes[device])
    return held[device]


class Moment(ConvergedNetwork):
    """The steady state, with counters, probes, ages and logs that follow from the timeline."""

    def __init__(self, live: LiveNetwork) -> None:
        self.live, steady = live, live.steady.converged
        self.state, self._traces, self._troubles = steady.state, steady._traces, steady._troubles
        self.network = replace(steady.network, clock=steady.network.clock + live.now)
        self.elapsed_s, self._convergence, self._logs = live.now, steady._convergence, {}
        self._hits: dict[str, meters.Hits] = {}
        self._meters = meters.Meters(live)

    def earlier_states(self) -> Sequence[tuple[int, State]]:
        live, history = self.live, self.live.history
        states = (live.last_change(), history.start), (history.moves[-1], history.designed)
        return [
            (live.now - at, each.converged.state)
            for at, each in states
            if each.converged.state is not self.state
        ]

    def counters(self, device: str, interface: str) -> Counters:
        own = self.network.devices[device]
        names = [each.name for each in own.members(interface)] or [interface]
        if cabled := [name for name in names if End(device, name) in self.live.wires.leaving]:
            return self._meters.of_ports(device, cabled)
        logical = not own.interfaces[interface].is_port and self.live.wires.ports[device]
        return self._meters.of_logical(device, interface) if logical else Counters()

    def since_restart(self, device: str) -> int | None:
        at = self.live.restarted(device)
        return None if at is None else self.live.now - at

    def since_ldp_up(self, device: str, far: str) -> int | None:
        at = self.live.ldp_up.get((device, far))
        return super().since_ldp_up(device, far) if at is None else self.live.now - at

    def strains(self, device: str) -> list[Strain]:
        return [each.strain for each in self._standing_alarms(device) if each.strain]

    def _standing_alarms(self, device: str) -> list[Alarm]:
        return [
            e for e in self.live.timeline.alarms if e.device == device and e.at <= self.live.now < e.until
        ]

    def is_optical(self, device: str, port: str) -> bool:
        """Any cable may get a fibre's faults here, so all are fibres."""
        return End(device, port) in self.live.wires.leaving or super().is_optical(device, port)

    def _light(self, sender: End, receiver: End) -> Light:
        return self.live.light(self.live.wires.leaving[sender])

    def hits(self, device: str, kind: str, name: str, index: int | None) -> int:
        if device not in self._hits:
            read = _HITS.setdefault(self.live, {})
            read[device] = self._hits[device] = meters.rule_hits(self.live, device, read.get(device))
        rule = kind, name, index
        cleared = self.live.restarted(device) is not None
        old = 0 if cleared else self._old_hits(device, rule, self.live.history.start.converged)
        return self._hits[device].totals[rule] + old

    def sessions(self, device: str) -> list[Session]:
        standby, live = self.state.nodes[device].standby, self.live
        pair = device, *([standby.peer] if standby and standby.peer else [])
        traces = {n: e for name in pair for n, e in meters.traces_through(live, live.steady, name).items()}
        found = Activity(self.state, traces.values()).sessions(device)
        for each in self.strains(device):
            for _, source in list(self.state.nodes[each.host].addresses)[:1] if each.host else ():
                found += scan_sessions(each, source, found)
        return found

    def echoes(self, traced: Trace, count: int) -> list[Echo]:
        paths, rng = self._paths(traced), dice(self.live, traced.flow)
        passing, waits = self._passing(paths, paths.rows), self._waits_ms(paths.rows)
        return [
            each
            if each.rtt_ms is None
            else each._replace(rtt_ms=round(each.rtt_ms + waits * rng.uniform(0.7, 1.1), 3))
            if rng.random() < passing
            else Echo(Outcome.CONGESTED)
            for each in super().echoes(traced, count)
        ]

    def traceroute(self, flow: Flow, count: int = 3) -> list[TracerouteHop]:
        """A router's answer is lost only on the way there, or by its own limit on ICMP."""
        paths, rng, found = self._paths(self.trace(flow)), dice(self.live, flow, "traceroute"), []
        for hop in super().traceroute(flow, count):
            rows, answering = paths.rows, 1.0
            if hop.address != flow.destination:
                rows = rows[:1, : hop.cables]
                answering -= 0.4 * max(1 - chance("icmp", hop.address) / _LIMITING_SHARE, 0) ** 2
            passing, waits = self._passing(paths, rows) * answering, self._waits_ms(rows)
            times = (
                round(rtt + waits * rng.uniform(0.7, 1.1), 3) if rtt and rng.random() < passing else None
                for rtt in hop.rtts_ms
            )
            found.append(hop._replace(rtts_ms=tuple(times)))
        return found

    def _paths(self, traced: Trace) -> ProbePaths:
        port = 0 if traced.flow.protocol == "icmp" else traced.branches[0].hops[0].packet.source_port
        return paths_along(self.live, traced, [port])

    def _passing(self, paths: ProbePaths, rows: Rows) -> float:
        return float(self.live.load().passing(paths.streams, rows).prod())

    def _waits_ms(self, rows: Rows) -> float:
        """As in an M/M/1 queue, up to what the buffer holds."""
        wires = rows[rows >= 0]
        used = np.minimum(self.live.load().offered_mbps[wires] / self.live.wires.mbps[wires], 0.9999)
        return float(np.minimum(_QUEUE_MS * used / (1 - used), _FULL_QUEUE_MS).sum())

    def alarms(self, device: str) -> list[Event]:
        found = *super().alarms(device), *self._full_ports(device), *self._platform_alarms(device)
        return sorted(found, key=lambda event: event.age_s)

    def _platform_alarms(self, device: str) -> list[Event]:
        now, standing = self.live.now, self._standing_alarms(device)
        return [Event(EventKind.PLATFORM_ALARM, now - each.at, each.text, each.severity) for each in standing]

    def _full_ports(self, device: str) -> list[Event]:
        live, found = self.live, []
        sent = live.load().carried.sent_mbps
        for wire in live.wires.sent_by(device):
            least = live.wires.mbps[wire] * HIGH_PERCENT / 100
            if sent[wire] >= least:
                spans = reversed(list(live.periods(live.now - _LOOK_BACK_S, live.now)))
                calm = (end for start, end in spans if live.load(start).carried.sent_mbps[wire] < least)
                age_s = live.now - next(calm, (live.now - _LOOK_BACK_S) // SLOT_S * SLOT_S)
                port, percent = live.wires.senders[wire].interface, 100 * sent[wire] / live.wires.mbps[wire]
                found.append(Event(EventKind.HIGH_UTILISATION, age_s, port, number=round(percent)))
        return found

    def since_noticed(self, device: str, trouble: Event) -> int:
        """As the log has it, or since the change that is likeliest to have brought it."""
        live, history = self.live, self.live.history
        about = trouble.kind, trouble.subject, trouble.peer
        logged = [each.at for each in live.logs(device) if (each.kind, each.subject, each.peer) == about]
        if logged:
            return live.now - logged[-1]
        if trouble not in history.start.converged.troubles(device):
            return live.now - live.last_change(device)
        if trouble in history.designed.converged.troubles(device):
            return min(events.since_started(self.state, device) + live.now, self.ages.uptime(device))
        return self._since_the_change(device)

    def _since_the_change(self, device: str) -> int:
        """Before the episode: the last change on the device, else on a neighbour, else anywhere."""
        live, node = self.live, self.state.nodes[device]
        near = {port.peer.device for port in node.ports.values() if port.peer}
        near |= {each.device for each in node.bgp.sessions} if node.bgp else set()
        commits = [each for each in live.timeline.commits if each.at <= 0 and not each.quiet]
        cuts = [each.at for each in live.logs(device) if each.at <= 0 and each.at in live.history.moves]
        for names, more in ({device}, cuts), (near, []):
            if times := [each.at for each in commits if names.intersection(devices_of(each.patch))] + more:
                return live.now - max(times)
        return min(live.now - live.history.moves[-1], events.since_started(self.state, device) + live.now)

    def _log_lines(self, device: str) -> list[Event]:
        now, own, history = self.live.now, self.network.devices[device], self.live.history
        old_lines, moved = _before_the_episode(history, device)
        lines = [Event(e.kind, e.age_s + now, e.subject, e.other, e.peer, e.number, e.mac) for e in old_lines]
        client = next((each.peer for each in own.history if each.kind is EventKind.LOGIN), None)
        for each in self.live.logs(device):
            peer = each.peer or (client if each.kind is EventKind.CONFIG_CHANGED else None)
            lines.append(Event(each.kind, now - each.at, each.subject, each.other, peer, each.number))
        told = {(each.kind, each.subject, each.peer) for each in self.live.logs(device) if each.at <= 0}
        moves = [each for each in moved if (each.kind, each.subject, each.peer) not in told]
        lines += [replace(each, age_s=self._since_the_change(device)) for each in moves]
        standing = [each for each in super().alarms(device) if each not in lines]
        return [*lines, *standing, *self._full_ports(device)]
