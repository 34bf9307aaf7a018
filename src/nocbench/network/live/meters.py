"""What one episode's traffic has left on interfaces and rules."""

from collections import Counter
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nocbench.network.forwarding.observations import Counters
from nocbench.network.forwarding.outcomes import Trace
from nocbench.network.live.history import METERED_S
from nocbench.network.live.network import LiveNetwork
from nocbench.network.live.steady import Steady
from nocbench.network.model.services import EventKind
from nocbench.network.protocols.records import End
from nocbench.network.telemetry.activity import Rule, matched
from nocbench.network.telemetry.rates import RATE_S, Way, counters_of, together
from nocbench.network.telemetry.strain import FLOOD_BYTES, FLOOD_PPS, Resource
from nocbench.network.traffic.impairments import ALWAYS
from nocbench.network.traffic.load import ByInterface, Carried
from nocbench.network.traffic.noise import chance
from nocbench.network.traffic.services import DAY_S, FLOWS

_BYTES_IN_A_MBIT = 125_000
_COUNTED_S = 20 * DAY_S  # for how long ports had counted when the episode began
_HELLO_BYTES, _BROADCAST_SHARE = 110, 0.1
_MEAN_SHARE = 0.6  # of a service's busiest rate


class Meters:
    """At one time. Rates are means over the last five minutes, and a restart clears the counters."""

    def __init__(self, live: LiveNetwork) -> None:
        self._live, self._recent = live, live.now - RATE_S

    def of_ports(self, device: str, names: list[str]) -> Counters:
        """Cabled ones, summed."""
        live, since = self._live, self._live.restarted(device)
        rates, totals, ports = (
            self._rates,
            live.totals(since),
            live.steady.converged.state.nodes[device].ports,
        )
        sent, received = [], []
        for name in names:
            out = live.wires.leaving[End(device, name)]
            starts = self._recent, -_COUNTED_S if since is None else since
            spans, up = [_spans_up(live, device, name, start) for start in starts], ports[name].up
            carried = [e[out] for each in (rates, totals) for e in (each.sent_mbps, each.sent_pps)]
            sent.append(self._way(out, up, spans, carried))
            carried = [
                e[out ^ 1] for each in (rates, totals) for e in (each.received_mbps, each.received_pps)
            ]
            received.append(self._way(out ^ 1, up, spans, carried))
        wires = np.array(live.wires.sent_by(device, names))
        errors, drops = totals.errored_pps[wires ^ 1].sum(), totals.discarded_pps[wires].sum()
        return counters_of(together(received), together(sent), in_crc=int(errors), out_drops=int(drops))

    def of_logical(self, device: str, name: str) -> Counters:
        """A VLAN interface or a subinterface counts the services that are routed through it."""
        live, nothing = self._live, np.zeros((2, 2))
        if device not in self._logical:
            self._logical[device] = live.by_interface(device, live.periods(self._recent, live.now))
        rates = self._logical[device].get(name, nothing) / RATE_S
        totals = live.interface_totals(device).get(name, nothing)
        capacity = live.steady.converged.state.nodes[device].ports[name].speed_mbps * 1e6
        sent, received = (
            Way(capacity, mbps * 1e6, pps, packets, mbits * _BYTES_IN_A_MBIT)
            for (mbps, pps), (mbits, packets) in zip(rates.tolist(), totals.tolist(), strict=True)
        )
        return counters_of(received, sent)

    def _way(self, wire: int, up: bool, spans: list[list[tuple[int, int]]], carried: list[float]) -> Way:
        """Beside the services, a wire carries the protocols' own few packets, and any flood."""
        mbps, pps, mbits, packets = map(float, carried)
        hello_pps = 0.5 + 2 * chance("hellos", self._live.wires.senders[wire])
        recent_hellos, hellos = (hello_pps * sum(b - a for a, b in each) for each in spans)
        floods = [(start, end) for start, end, wires in self._floods if wire in wires]
        recent_flood, flood = (
            FLOOD_PPS * sum(max(min(b, end) - max(a, start), 0) for a, b in each for start, end in floods)
            for each in spans
        )
        return Way(
            float(self._live.wires.mbps[wire]) * 1e6 * up,
            mbps * 1e6 + 8 * (recent_hellos * _HELLO_BYTES + recent_flood * FLOOD_BYTES) / RATE_S,
            pps + (recent_hellos + recent_flood) / RATE_S,
            packets + hellos + flood,
            mbits * _BYTES_IN_A_MBIT + hellos * _HELLO_BYTES + flood * FLOOD_BYTES,
            hellos * _BROADCAST_SHARE + flood,
            hellos * (1 - _BROADCAST_SHARE),
        )

    @cached_property
    def _rates(self) -> Carried:
        return self._live.mean(self._recent, self._live.now)

    @cached_property
    def _logical(self) -> dict[str, ByInterface]:
        return {}

    @cached_property
    def _floods(self) -> list[tuple[int, int, set[int]]]:
        """Of ARP requests: the start, the end, and the wires of the sender's broadcast domain."""
        live, bridging, found = self._live, self._live.history.designed.converged.state.bridging, []
        for each in live.timeline.alarms:
            if each.strain and each.strain.resource is Resource.ARP_POLICER and each.strain.host:
                origins = (live.wires.senders[wire] for wire in live.wires.sent_by(each.strain.host))
                edges = (edge for origin in origins for edge in bridging.reach(origin).values())
                wires = {live.wires.leaving[End(e.start.device, e.wire.out_port)] for e in edges if e.wire}
                found.append((each.at, each.until, wires))
        return found


def _spans_up(live: LiveNetwork, device: str, port: str, start: int) -> list[tuple[int, int]]:
    """In which a port was up, from a time until now."""
    before, began = (
        each.converged.state.nodes[device].ports[port].up
        for each in (live.history.designed, live.history.start)
    )
    kinds = EventKind.LINK_DOWN, EventKind.LINK_UP
    moves = [(e.at, e.kind is kinds[1]) for e in live.logs(device) if e.subject == port and e.kind in kinds]
    moves = sorted([(ALWAYS, before), (0, began), *moves], key=lambda move: move[0])
    spans = pairwise([*moves, (live.now, False)])
    return [(max(a, start), b) for (a, up), (b, _) in spans if up and b > start]


def traces_through(live: LiveNetwork, steady: Steady, device: str) -> dict[int, Trace]:
    """By service: those that cross a device or were designed to, and those that fail anywhere."""
    routing, wires = steady.routing, live.wires.sent_by(device)
    crossing = {
        n for each in (routing, live.history.designed.routing) for w in wires for n in each.services_on(w)
    }
    crossing |= set((np.flatnonzero(~routing.arrives) // (2 * FLOWS)).tolist())
    return {n: steady.converged.trace(routing.demand.services[n].flow) for n in sorted(crossing)}


class Hits(NamedTuple):
    """Of one device's rules."""

    at: int
    pps: Counter[Rule]
    totals: Counter[Rule]


def rule_hits(live: LiveNetwork, device: str, last: Hits | None) -> Hits:
    """From the last reading on: at its rates until the network last changed, and at today's since."""
    last = last or Hits(-METERED_S, _rule_rates(live, live.history.designed, device), Counter())
    if (since := live.restarted(device)) is not None and last.at < since:
        last = Hits(since, Counter(), Counter())
    changed, pps = max(live.last_change(device), last.at), _rule_rates(live, live.steady, device)
    totals = last.totals.copy()
    for rates, seconds in (last.pps, changed - last.at), (pps, live.now - changed):
        totals.update({rule: rate * seconds for rule, rate in rates.items()})
    return Hits(live.now, pps, totals)


def _rule_rates(live: LiveNetwork, steady: Steady, device: str) -> Counter[Rule]:
    """A firewall's rule sees the first packet of each connection, and a refused flow only its retries."""
    demand, rates = steady.routing.demand, Counter[Rule]()
    pps = demand.by_service(demand.peak_mbps * _BYTES_IN_A_MBIT / demand.streams.size) * _MEAN_SHARE / 2
    for number, trace in traces_through(live, steady, device).items():
        for rule in (rule for name, rule in matched(trace) if name == device):
            rates[rule] += int(pps[number]) if rule[0] == "acl" and not trace.blocked else 1 + number % 7
    return rates
