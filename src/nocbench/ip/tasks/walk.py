"""What a trace says about a task: its path lines, the facts that prove them, and its mechanisms."""

from collections.abc import Iterator
from itertools import pairwise

from nocbench.ip.commands.topics import Topic
from nocbench.ip.faults.base import Observation, look
from nocbench.ip.faults.overlays import PSEUDOWIRE_LOOKS
from nocbench.ip.faults.routes import arp_looks, route_looks, route_names
from nocbench.ip.forwarding.live import Live
from nocbench.ip.forwarding.outcomes import Action, Hop, Trace
from nocbench.ip.model.addresses import format_address, format_mac, is_ipv6
from nocbench.ip.model.interfaces import InterfaceKind
from nocbench.ip.model.routing import Source
from nocbench.ip.protocols.records import End
from nocbench.ip.protocols.routes import Route, TunnelKind

MAX_PATHS = 8
_CHECKS = {"acl": "ACL", "nat": "NAT", "policy": "security policy", "session": "security policy"}
_ROUTING = {
    Source.STATIC: "static routes",
    Source.DHCP: "DHCP",
    Source.OSPF: "OSPF",
    Source.ISIS: "IS-IS",
    Source.EBGP: "BGP",
    Source.IBGP: "BGP",
}


def path_lines(trace: Trace) -> list[str]:
    lines = (
        "->".join([*(f"{hop.device}_{hop.out_port}" for hop in branch.hops[:-1]), branch.hops[-1].device])
        for branch in trace.branches
    )
    return list(dict.fromkeys(lines))


def route_fact(hop: Hop) -> Observation:
    """The route that a device has, or lacks, for the packet."""
    looks = route_looks(_looked_up(hop), hop.vrf)
    return Observation(hop.device, looks, _names(hop.route), changed=False)


def _looked_up(hop: Hop) -> int:
    return (hop.translated or hop.packet).destination


def _names(route: Route | None) -> tuple[str, ...]:
    return route_names(route.prefix) if route else ()


def path_facts(live: Live, trace: Trace) -> list[Observation]:
    facts: list[Observation] = []
    for branch in trace.branches:
        mac = None
        for hop, following in pairwise(branch.hops):
            if hop.next_hop and hop.out_interface:
                mac = _resolved(live, hop)
            facts += _facts_at(live, hop, following, mac)
    return list(dict.fromkeys(facts))


def _resolved(live: Live, hop: Hop) -> int | None:
    assert hop.next_hop
    bridging = live.state.bridging
    owner = (
        None if is_ipv6(hop.next_hop) else bridging.resolve(End(hop.device, hop.out_interface), hop.next_hop)
    )
    return bridging.mac_for(owner, hop.next_hop) if owner else None


def _facts_at(live: Live, hop: Hop, following: Hop, mac: int | None) -> Iterator[Observation]:
    device, node = live.network.devices[hop.device], live.state.nodes[hop.device]

    def fact(about: tuple[str, ...], *topics: Topic) -> Observation:
        return Observation(hop.device, tuple(map(look, topics)), about, changed=False)

    if hop.action is Action.ROUTE:
        yield route_fact(hop)
    if device.is_host:
        return
    if hop.tunnel:
        yield from _tunnel_facts(hop)
    out = device.interfaces.get(hop.out_interface)
    if hop.action is Action.BRIDGE and hop.vlan and mac:
        tables = (
            look(Topic.MAC_TABLE),
            look(Topic.MAC_TABLE, vlan=hop.vlan),
            look(Topic.MAC_TABLE, mac=format_mac(mac)),
        )
        spellings = tuple(format_mac(mac, separator) for separator in "-.")
        yield Observation(hop.device, tables, spellings, changed=False)
    elif out and out.kind in (InterfaceKind.VLAN, InterfaceKind.GATEWAY) and hop.next_hop:
        address = format_address(hop.next_hop)
        looks = *arp_looks(hop.vrf), look(Topic.ARP, address=address, vrf=hop.vrf)
        yield Observation(hop.device, looks, (address,), changed=False)
    if any(check.kind == "policy" for check in hop.checks):
        name = next(check.name for check in hop.checks if check.kind == "policy")
        yield fact((name,), Topic.SECURITY_POLICY, Topic.CONFIG)
    if any(check.kind == "nat" for check in hop.checks) and _looked_up(hop) != hop.packet.destination:
        yield fact(
            (format_address(hop.packet.destination),), Topic.NAT_SERVERS, Topic.NAT_SESSIONS, Topic.CONFIG
        )
    if device.interfaces[hop.out_port].bundle:
        yield fact((hop.out_port,), Topic.LAG, Topic.LAG_SUMMARY, Topic.LAG_MEMBERS)
    if hop.out_port in node.lldp and not live.network.devices[following.device].is_host:
        yield fact((hop.out_port,), Topic.LLDP_BRIEF, Topic.LLDP_DETAIL)


def _tunnel_facts(hop: Hop) -> Iterator[Observation]:
    assert hop.tunnel
    kind, entering = hop.tunnel.kind, hop.action is not Action.TRANSIT
    if entering and kind is TunnelKind.SRV6_POLICY:
        looks = look(Topic.SRV6_POLICIES), look(Topic.SRV6_POLICIES, name=hop.tunnel.policy)
        yield Observation(hop.device, looks, (hop.tunnel.policy,), changed=False)
    elif hop.action is Action.BRIDGE and kind is TunnelKind.LSP:
        yield Observation(hop.device, PSEUDOWIRE_LOOKS, (format_address(hop.tunnel.endpoint),), changed=False)
    if hop.underlay_route is None:
        return
    start = hop.underlay_route.prefix.address
    if is_ipv6(start):
        looks6 = look(Topic.IPV6_ROUTES), look(Topic.IPV6_ROUTES, address=format_address(start))
        yield Observation(
            hop.device, (*looks6, look(Topic.ISIS_ROUTES, ipv6=True)), _names(hop.underlay_route), False
        )
    else:
        labels = (look(Topic.LSPS), look(Topic.LDP_BINDINGS)) if kind is TunnelKind.LSP else ()
        routes = route_looks(hop.tunnel.endpoint, "")
        yield Observation(hop.device, (*labels, *routes), _names(hop.underlay_route), changed=False)


def mechanisms(live: Live, trace: Trace) -> list[str]:
    """What forwards or filters the flow, there and back. A host's own default route is not counted."""
    found = {"ECMP"} if len(trace.branches) > 1 else set()
    for hop in (hop for branch in trace.all_branches for hop in branch.hops):
        found.update(_mechanisms_at(live, hop))
    return sorted(found)


def _mechanisms_at(live: Live, hop: Hop) -> Iterator[str]:
    node = live.state.nodes[hop.device]
    for route in (hop.route, hop.underlay_route):
        if route and route.source in _ROUTING and (route.source is Source.DHCP or not node.device.is_host):
            yield _ROUTING[route.source]
    yield from (_CHECKS[check.kind] for check in hop.checks)
    bundled = hop.out_port and node.device.interfaces[hop.out_port].bundle
    present = {
        "VLAN": hop.vlan,
        "STP": hop.vlan and node.stp,
        "link aggregation": bundled,
        "VRRP": any(group.interface == hop.in_interface for group in node.vrrp),
        "hot standby": node.standby,
        "VRF": hop.vrf,
    }
    yield from (name for name, used in present.items() if used)
    if hop.tunnel and hop.action is not Action.TRANSIT:
        if hop.tunnel.kind is TunnelKind.VXLAN:
            yield from ("VXLAN", "EVPN")
        else:
            yield "MPLS" if hop.tunnel.kind is TunnelKind.LSP else "SRv6"
            yield "L2VPN" if hop.action is Action.BRIDGE else "L3VPN"
