"""Faults that reach beyond the flow's own way: sets of shut links, and a loopback that two routers have."""

from collections.abc import Iterator

from nocbench.ip.answers.labels import Label
from nocbench.ip.reference.findings import End, Finding, Table
from nocbench.ip.reference.legs import Crossing
from nocbench.ip.reference.plan.blueprint import Blueprint
from nocbench.ip.reference.reading.words import Address


def shut_links(plan: Blueprint, crossing: Crossing) -> Iterator[Finding]:
    """A link that is shut, with those that would have stood in for it and are shut too."""
    if not (found := plan.cabling.shut(crossing.out, crossing.into)):
        return
    yield from found
    for near, far in ((crossing.out, crossing.into), (crossing.into, crossing.out)):
        if plan.estate[near.device].is_host or plan.estate[far.device].is_host:
            continue
        for port, other in plan.cabling.links(near.device).items():
            sibling = End(near.device, port)
            if (
                sibling != near
                and plan.cabling.is_down(sibling)
                and _stands_in(plan, sibling, other, near, far)
            ):
                yield from plan.cabling.shut(sibling, other)


def _stands_in(plan: Blueprint, sibling: End, other: End, near: End, far: End) -> bool:
    estate = plan.estate
    if estate[other.device].is_host or estate.port(sibling).vrf != estate.port(near).vrf:
        return False
    if other.device == far.device:
        return estate.port(other).vrf == estate.port(far).vrf
    reached = [other.device]
    for name in reached:
        for end in plan.cabling.links(name).values():
            if end.device == far.device:
                return True
            if end.device not in reached and end.device != near.device and not estate[end.device].is_host:
                reached.append(end.device)
    return False


def conflicts(plan: Blueprint, protocol: str, underlay: list[Table], tail: str) -> Iterator[Finding]:
    """Another router has the address on which the tunnel ends, and draws it or its signalling."""
    estate, igps = plan.estate, plan.igps
    settings = estate.settings(tail)
    for port in settings.ports.values():
        if not (port.is_loopback and port.address and _is_endpoint(plan, tail, port.address)):
            continue
        listeners = [
            s.far for s in plan.sessions.at.get(Table(tail), ()) if s.far_peer.address == port.address
        ]
        for end in plan.owners(port.address):
            if end.device == tail or not estate.port(end).is_loopback:
                continue
            true, false = (igps.distances(protocol, Table(name)) for name in (tail, end.device))
            handicap = igps.loopback_cost(protocol, end.device) - igps.loopback_cost(protocol, tail)
            drawn = (
                table
                for table in (*underlay, *listeners)
                if table in false and table in true and table.device != tail
            )
            if any(table.device == end.device or false[table] + handicap <= true[table] for table in drawn):
                yield Finding(
                    end.device,
                    Label.LOOPBACK_CONFLICT,
                    "address",
                    end.port,
                    found=f"{port.address}, which is {tail}'s",
                )


def _is_endpoint(plan: Blueprint, name: str, address: Address) -> bool:
    """Of an unseen router, unless another router uses it as its own."""
    settings = plan.estate.settings(name)
    if not settings.hidden:
        return address == (settings.vtep or settings.lsr_id)
    others = (plan.estate.settings(end.device) for end in plan.owners(address))
    return not any(address in (other.vtep, other.lsr_id) for other in others)
