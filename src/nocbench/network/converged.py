"""A converged network as its command lines see it. Everything is computed when first asked for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from nocbench.network.forwarding import lsps, neighbors, probes
from nocbench.network.forwarding.lsdb import database
from nocbench.network.forwarding.observations import (
    ArpEntry,
    Counters,
    Echo,
    Lsa,
    MacEntry,
    Session,
    TracerouteHop,
)
from nocbench.network.forwarding.outcomes import Trace
from nocbench.network.forwarding.trace import trace
from nocbench.network.model.interfaces import Level
from nocbench.network.model.network import Flow, Network
from nocbench.network.model.port_types import built_in_mbps
from nocbench.network.model.services import Event, EventKind
from nocbench.network.protocols.converge import Convergence
from nocbench.network.protocols.records import End, OspfState
from nocbench.network.protocols.state import State
from nocbench.network.telemetry import events
from nocbench.network.telemetry.activity import Activity, Rule, old_hits
from nocbench.network.telemetry.ages import Ages, Dated
from nocbench.network.telemetry.rates import Rates, after_downtime
from nocbench.network.telemetry.strain import Resource, Strain, cpu_percents
from nocbench.network.telemetry.transceivers import Light, Reading, reading, still_light
from nocbench.network.telemetry.transitions import transitions

OPERATOR = "admin"
"""Whom the logs name for what is typed in an episode."""
_FASTEST_COPPER_MBPS = 5000
_TYPED_S = 2  # where the clock stands still, all that was typed is this old
_STATES_KEPT = 16  # of those between typed changes


class ConvergedNetwork:
    """Never changes, so episodes may share one. A changed network gets a new ConvergedNetwork."""

    elapsed_s = 0
    """Since the episode began. Only a `Moment` of a live network has a clock that runs."""
    _untouched: "ConvergedNetwork | None" = None
    """The network as it was before anything was typed."""
    _between: tuple[State, ...] = ()
    """The states since then, oldest first and without this one."""

    def __init__(self, network: Network, earlier: "ConvergedNetwork | None" = None) -> None:
        self._convergence: Convergence = (
            earlier._convergence.after(network) if earlier else Convergence.of(network)
        )
        self.network, self.state = network, self._convergence.state
        self._traces: dict[Flow, Trace] = {}
        self._logs: dict[str, list[Event]] = {}
        self._troubles: dict[str, list[Event]] = {}

    def after(self, changed: Network) -> "ConvergedNetwork":
        """The steady state of a changed copy of this network, such as a `fork`. This one stays as it is."""
        return ConvergedNetwork(changed, self)

    def after_typing(self, changed: Network) -> "ConvergedNetwork":
        """As `after`, for a change made just now: logs and ages tell of it, even once it is undone."""
        after = self.after(changed)
        if self._untouched:
            after._between = (*self._between, self.state)[-_STATES_KEPT:]
        after._untouched = self._untouched or self
        return after

    def earlier_states(self) -> Sequence[tuple[int, State]]:
        """Each with the seconds since it ended, the latest first."""
        states = (*reversed(self._between), self._untouched.state) if self._untouched else ()
        return [(_TYPED_S, each) for each in states]

    def since_restart(self, device: str) -> int | None:
        """Since its ports came up after a reload in this episode."""
        return None

    def since_ldp_up(self, device: str, far: str) -> int | None:
        """None for a session that no change has made."""
        for age_s, earlier in self.earlier_states():
            if not any(each.operational and each.device == far for each in earlier.nodes[device].ldp):
                return age_s
        return None

    def strains(self, device: str) -> list[Strain]:
        """Its tables and policers that are full, or nearly so."""
        return []

    @property
    def ages(self) -> Ages:
        return Ages(self, self._dated)

    @cached_property
    def _dated(self) -> Dated:
        return Dated()

    @cached_property
    def _rates(self) -> Rates:
        return Rates(self.state, self._activity.giants)

    @cached_property
    def _activity(self) -> Activity:
        return Activity(self.state, [self.trace(flow) for flow in self.network.flows])

    def trace(self, flow: Flow) -> Trace:
        if flow not in self._traces:
            self._traces[flow] = trace(self.state, flow)
        return self._traces[flow]

    def ping(self, flow: Flow, count: int = 5) -> list[Echo]:
        """All probes take the branch that the flow is hashed onto."""
        return self.echoes(trace(self.state, flow), count)

    def echoes(self, traced: Trace, count: int) -> list[Echo]:
        return probes.ping(self.state, traced, count)

    def traceroute(self, flow: Flow, count: int = 3) -> list[TracerouteHop]:
        """The hops along one branch, up to the last that answers or the limit of 30.

        The destination was reached if the last hop has its address and no error.
        """
        return probes.traceroute(self.state, trace(self.state, flow), count)

    def arp_table(self, device: str) -> list[ArpEntry]:
        return neighbors.arp_table(self.state, device)

    def mac_table(self, device: str) -> list[MacEntry]:
        return events.unsettled(self.state, device, neighbors.mac_table(self.state, device))

    def ospf_database(self, device: str, process: OspfState) -> list[Lsa]:
        return database(self.state, device, process)

    def isis_database(self, device: str, level: Level) -> list[lsps.Lsp]:
        return lsps.database(self.state, device, level)

    def sessions(self, device: str) -> list[Session]:
        """Those that the network's flows open."""
        return self._activity.sessions(device)

    def hits(self, device: str, kind: str, name: str, index: int | None) -> int:
        """Packets that matched a rule, named as in `Check`."""
        rule = kind, name, index
        return self._activity.hits[device, rule] + self._old_hits(device, rule, self._untouched or self)

    def _old_hits(self, device: str, rule: Rule, before: "ConvergedNetwork") -> int:
        return 0 if self.network.even_figures else old_hits(before.network.devices[device], rule)

    def counters(self, device: str, interface: str) -> Counters:
        counters = self._rates.counters(device, interface)
        earlier = self._untouched and self._untouched.state.nodes[device].ports.get(interface)
        return after_downtime(counters, _TYPED_S) if earlier and not earlier.up else counters

    def transceiver(self, device: str, port: str) -> Reading | None:
        """None for a port without a fibre."""
        own, peer = End(device, port), self.state.nodes[device].ports[port].peer
        if not (peer and self.is_optical(device, port)):
            return None
        return reading(own, self._light(own, peer), self._light(peer, own))

    def is_optical(self, device: str, port: str) -> bool:
        """Slower links are copper. IOS goes by the port's own speed, and the others by the link's."""
        node = self.state.nodes[device]
        cisco = node.device.vendor == "cisco"
        mbps = built_in_mbps(node.device.platform, port) if cisco else node.ports[port].speed_mbps
        return mbps > _FASTEST_COPPER_MBPS

    def _light(self, sender: End, receiver: End) -> Light:
        return still_light(self.state, sender, receiver)

    def cpu_percent(self, device: str) -> int:
        usual = events.cpu_percent(self.state, device, self.elapsed_s)
        return min(usual + sum(cpu_percents(self.strains(device))), 99)

    def memory_percent(self, device: str) -> int | None:
        """None while it is as usual for the platform."""
        return next((each.percent for each in self.strains(device) if each.resource is Resource.MEMORY), None)

    def troubles(self, device: str) -> list[Event]:
        """What is wrong in this steady state, without ages."""
        if device not in self._troubles:
            self._troubles[device] = events.troubles(self.state, device)
        return self._troubles[device]

    def alarms(self, device: str) -> list[Event]:
        """What is wrong now, newest first."""
        dated = (replace(each, age_s=self.since_noticed(device, each)) for each in self.troubles(device))
        return sorted(dated, key=lambda event: event.age_s)

    def since_noticed(self, device: str, trouble: Event) -> int:
        if self._untouched and trouble not in self._untouched.troubles(device):
            return _TYPED_S
        if trouble.kind is EventKind.LINK_DOWN and (device, trouble.subject) in self._spares:
            far = self.state.nodes[device].ports[trouble.subject].peer or End(device, "")
            return min(events.since_started(self.state, each) for each in (device, far.device))
        return events.since_noticed(self.state, device, trouble.kind)

    @cached_property
    def _spares(self) -> set[tuple[str, str]]:
        spare = (link for link in self.network.links if link.spare)
        return {end for link in spare for end in ((link.a, link.a_port), (link.b, link.b_port))}

    def log(self, device: str) -> list[Event]:
        """Oldest first."""
        if device not in self._logs:
            self._logs[device] = sorted(self._log_lines(device), key=lambda event: -event.age_s)
        return list(self._logs[device])

    def _log_lines(self, device: str) -> list[Event]:
        state, before = self.state, self._untouched
        if before is None:
            return [*events.past(state, device), *self.alarms(device), *events.takeovers(state, device)]
        steps = list(pairwise(each.nodes[device] for each in (before.state, *self._between, state)))
        changed = any(old.device is not new.device and old.device != new.device for old, new in steps)
        typed = [Event(EventKind.CONFIG_CHANGED, _TYPED_S + 1, OPERATOR)] * changed
        moves = [each for old, new in steps for each in transitions(old, new, _TYPED_S)]
        fresh = [each for each in self.alarms(device) if each.age_s == _TYPED_S and each not in moves]
        return [*before.log(device), *typed, *moves, *fresh]
