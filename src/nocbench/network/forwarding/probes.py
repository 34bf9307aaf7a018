"""What ping and traceroute see of a trace."""

from collections.abc import Iterable

from nocbench.network.forwarding.hashing import branch_taken, member_indices, packet_key
from nocbench.network.forwarding.observations import Echo, TracerouteHop
from nocbench.network.forwarding.outcomes import Action, Branch, Hop, Outcome, Trace
from nocbench.network.forwarding.passages import CONGESTED_PERCENT
from nocbench.network.forwarding.trace import answers
from nocbench.network.model.device import Device
from nocbench.network.protocols.state import State

MAX_HOPS = 30
_ERROR_BYTES = 56
_QUEUE_DELAY_MS = 180.0
_NEVER_REPORTED = {"huawei": ("prohibited",), "h3c": ("prohibited", "host")}
_ERRORS = {
    Outcome.NO_ROUTE: "net",
    Outcome.NO_SOURCE_ADDRESS: "net",
    Outcome.NO_NEIGHBOR: "host",
    Outcome.DENIED_BY_ACL: "prohibited",
    Outcome.TOO_BIG: "too_big",
    Outcome.ROUTING_LOOP: "ttl",
}


def ping(state: State, trace: Trace, count: int) -> list[Echo]:
    """Every probe takes the way that the flow is hashed onto, there and back."""
    there, back = _round_trip(trace)
    congested = _is_congested(state, there, back)
    return [_echo(state, there, back, congested, probe) for probe in range(count)]


def traceroute(state: State, trace: Trace, count: int = 3) -> list[TracerouteHop]:
    """It follows the way that a ping takes. Routers inside a tunnel stay hidden."""
    branch, back = _round_trip(trace)
    hops = branch.hops
    routers = [i for i, hop in enumerate(hops) if i and hop.action in (Action.ROUTE, Action.RECEIVE)]
    if (
        branch.outcome is Outcome.DENIED_BY_ACL
        and hops[-1].action is Action.ROUTE
        and not hops[-1].out_interface
    ):
        routers = routers[:-1]  # refused on the way in, before its time to live counted
    if branch.outcome is Outcome.ROUTING_LOOP:
        again = [n for n, i in enumerate(routers[:-1]) if hops[i].device == hops[-1].device]
        routers = (routers + (routers[again[-1] + 1 :] if again else []) * MAX_HOPS)[:MAX_HOPS]
    addresses: dict[int, int | None] = {}
    for index in set(routers):
        if hops[index].action is Action.RECEIVE:
            answered = back is not None and back.outcome.arrives
            addresses[index] = trace.flow.destination if answered else None
        elif _reports(state.nodes[hops[index].device].device, hops[index], "ttl"):
            addresses[index] = _answering_address(state, hops[: index + 1])
        else:
            addresses[index] = None
    shown: list[TracerouteHop] = []
    congested = not state.network.even_figures and _is_congested(state, branch, back)

    def answer(address: int | None, way: tuple[Hop, ...], error: str = "") -> None:
        probes = range(count * len(shown), count * len(shown) + count)
        times: tuple[float | None, ...] = _rtts(state, way, probes) if address or error else ()
        returning = back.hops if back and len(way) == len(hops) else ()
        if congested and (_meets_congestion(state, way) or _meets_congestion(state, returning)):
            times = tuple(_queued(rtt, probe) for rtt, probe in zip(times, probes, strict=False) if rtt)
        shown.append(TracerouteHop(address, times, error, sum(bool(hop.out_port) for hop in way[:-1])))

    for index in routers:
        answer(addresses[index], hops[: index + 1])
    looped = branch.outcome is Outcome.ROUTING_LOOP and routers
    if branch.outcome.arrives and not routers:
        answer(trace.flow.destination, hops)
    elif not looped and (error := _error(state, branch)).error:
        answer(error.error_from or hops[0].packet.source or None, hops, error.error)
    while shown and shown[-1].address is None and not shown[-1].error:
        shown.pop()
    return shown[:MAX_HOPS]


def _round_trip(trace: Trace) -> tuple[Branch, Branch | None]:
    there = branch_taken(trace.branches)
    return there, branch_taken(there.replies) if there.replies else None


def _is_congested(state: State, *ways: Branch | None) -> bool:
    return any(
        way and way.outcome is Outcome.CONGESTED and _meets_congestion(state, way.hops) for way in ways
    )


def _queued(rtt: float, probe: int) -> float | None:
    """Behind a full queue, two probes in five are lost and the others wait."""
    return None if probe % 5 in (1, 3) else round(rtt + _QUEUE_DELAY_MS * (1 + rtt % 0.1 * 5), 3)


def _meets_congestion(state: State, hops: tuple[Hop, ...]) -> bool:
    """A trace counts a bundle as congested if any member is; a flow feels only the member that carries it."""
    for hop in hops[:-1]:
        node = state.nodes[hop.device]
        if port := node.device.interfaces.get(hop.out_port):
            carrying = [port]
            if selected := port.bundle and node.ports[port.bundle].selected:
                member = selected[member_indices(packet_key(hops[0].packet), node, port.bundle)]
                carrying = [node.device.interfaces[name] for name in (port.bundle, member)]
            if any(each.load_percent >= CONGESTED_PERCENT for each in carrying):
                return True
    return False


def _echo(state: State, there: Branch, back: Branch | None, congested: bool, probe: int) -> Echo:
    if back is None:
        return _error(state, there)
    if not back.outcome.arrives:
        return Echo(back.outcome)
    outcome = Outcome.CONGESTED if congested else Outcome.DELIVERED
    first_ttl = 64 if state.nodes[back.hops[0].device].device.is_host else 255
    routers = sum(hop.action is Action.ROUTE for hop in back.hops[1:])
    [rtt] = _rtts(state, there.hops, [probe])
    waited = _queued(rtt, probe) if congested else rtt
    return Echo(outcome) if waited is None else Echo(outcome, waited, first_ttl - routers)


def _error(state: State, branch: Branch) -> Echo:
    last, outcome = branch.hops[-1], branch.outcome
    device, error = state.nodes[last.device].device, _ERRORS.get(outcome, "")
    if not error or last.action is not Action.ROUTE:
        return Echo(outcome)
    mtu = last.mtu or (
        device.interfaces[last.out_interface].mtu if outcome is Outcome.TOO_BIG and last.out_interface else 0
    )
    if len(branch.hops) == 1:
        return Echo(outcome, error=error, mtu=mtu)
    if last.tunnel or not _reports(device, last, error):
        return Echo(outcome)
    address = _answering_address(state, branch.hops)
    return Echo(outcome, error=error, error_from=address, mtu=mtu) if address else Echo(outcome)


def _reports(device: Device, hop: Hop, error: str) -> bool:
    """Whether a router sends this ICMP error about a packet that it was given."""
    if error == "ttl":
        setting = device.sends_time_exceeded
        return device.spec.sends_time_exceeded if setting is None else setting
    if (came := device.interfaces.get(hop.in_interface)) and not came.sends_unreachables:
        return False
    setting = device.sends_unreachables
    if error == "too_big":
        return device.vendor != "h3c" or setting is not None
    enabled = device.spec.sends_unreachables if setting is None else setting
    return enabled and error not in _NEVER_REPORTED.get(device.vendor, ())


def _answering_address(state: State, hops: tuple[Hop, ...]) -> int | None:
    """The address from which the last hop's ICMP error reaches the source, if it does."""
    if not any(back.outcome.arrives for back in answers(state, hops, _ERROR_BYTES)):
        return None
    hop = hops[-1]
    owned = [
        (name, address)
        for (vrf, address), name in state.nodes[hop.device].addresses.items()
        if vrf == hop.vrf
    ]
    return min(owned, key=lambda own: own[0] != hop.in_interface)[1] if owned else None


def _speed_mbps(state: State, hop: Hop) -> int:
    node = state.nodes[hop.device]
    port = node.ports.get(hop.in_port)
    return (port.speed_mbps if port else 0) or node.device.spec.speed_mbps


def _rtts(state: State, hops: tuple[Hop, ...], probes: Iterable[int]) -> tuple[float, ...]:
    devices = [state.nodes[hop.device].device for hop in hops]
    sites = len({device.site for device in devices})
    least = 0.05 + 0.21 * (len(hops) - 1) + 2.4 * (sites - 1)
    size = hops[0].packet.size
    least += sum(2 * 8 * size / (1000 * _speed_mbps(state, hop)) for hop in hops[1:])  # there and back
    about = hops[-1].device, hops[0].packet.destination, size
    return tuple(round(least + devices[0].noise(*about, probe) % 400 / 1000, 3) for probe in probes)
