"""Every read-only command that is worth asking of a device, given the device and the ticket alone."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import product

from nocbench.network.commands.patterns import Form, Keyword, Options, Slot, expand
from nocbench.network.commands.syntax import GRAMMARS, SESSION_TOPICS, spell
from nocbench.network.commands.topics import SENDING, Topic
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.model.addresses import format_address
from nocbench.network.model.device import Device
from nocbench.network.model.interfaces import Interface, InterfaceKind
from nocbench.network.model.network import Flow
from nocbench.network.protocols.node import Node
from nocbench.network.vendors.base import dialect_of, number_of

_PROBES = (Topic.PING, Topic.TRACEROUTE)
_ROUTED = ("OSPF", "ISIS", "ARP", "VRRP", "DHCP")  # how the names of topics begin
_SWITCHED = ("STP", "MAC", "PORT_VLANS", "TRUNKS")


def commands_for(
    converged: ConvergedNetwork, flow: Flow, device: str, topics: frozenset[Topic]
) -> Iterator[str]:
    nodes = converged.state.nodes
    own = (port.address.address for port in nodes[flow.source].ports.values() if port.address)
    addresses = [format_address(address) for address in dict.fromkeys((flow.destination, *own))]
    yield from _lines(nodes[device], topics, addresses)
    if device == flow.source:
        yield from _probes(nodes[device].device, flow, topics)


def _probes(device: Device, flow: Flow, topics: frozenset[Topic]) -> Iterator[str]:
    for topic in filter(topics.__contains__, _PROBES):
        with suppress(ValueError):
            yield spell(device.vendor, topic, address=format_address(flow.destination), vrf=flow.vrf or None)


def _lines(node: Node, topics: frozenset[Topic], addresses: Sequence[str]) -> Iterator[str]:
    for topic, form in _forms(node.device.vendor):
        if topic in topics:
            choices = (
                [part.word] if isinstance(part, Keyword) else _choices(topic, part, node, addresses)
                for part in form
            )
            yield from (" ".join(map(str, words)) for words in product(*choices))


@cache
def _forms(vendor: str) -> list[tuple[Topic, tuple[Keyword | Slot, ...]]]:
    """One spelling of each command that has at most one argument beside a VRF."""
    forms: dict[object, tuple[Topic, tuple[Keyword | Slot, ...]]] = {}
    for topic, pattern in GRAMMARS[vendor].rows:
        for form in (plain for each in expand(pattern) for plain in _without_options(each)):
            slots = [part for part in form if isinstance(part, Slot)]
            if topic not in (*SESSION_TOPICS, *SENDING) and sum(slot.name != "vrf" for slot in slots) <= 1:
                meaning = frozenset(
                    (part.name, part.value) if isinstance(part, Keyword) else part
                    for part in form
                    if part.name
                )
                forms.setdefault((topic, meaning), (topic, form))
    return list(forms.values())


def _without_options(form: Form) -> Iterator[tuple[Keyword | Slot, ...]]:
    """Of a set of options: none, and each alone."""
    parts = (
        [(), *(plain for choice in part.choices for plain in _without_options(choice))]
        if isinstance(part, Options)
        else [(part,)]
        for part in form
    )
    return (tuple(word for part in chosen for word in part) for chosen in product(*parts))


def _choices(topic: Topic, slot: Slot, node: Node, addresses: Sequence[str]) -> Iterable[object]:
    if slot.type in ("address", "source", "destination"):
        return () if topic is Topic.OSPF_DATABASE else addresses
    if slot.name == "interface":
        return [name for name, each in node.device.interfaces.items() if _is_asked_about(topic, node, each)]
    if slot.name == "peer":
        return _peers(topic, node)
    if slot.name in ("name", "number"):
        return _names(topic, node.device)
    device = node.device
    if slot.name == "section":
        return dict.fromkeys(dialect_of(device.vendor).sections(device))
    held: dict[str, Iterable[object]] = {
        "vlan": device.vlans,
        "bd": device.bridge_domains,
        "vrf": device.vrfs,
    }
    return held.get(slot.name, ())


def _is_asked_about(topic: Topic, node: Node, interface: Interface) -> bool:
    state = node.ports[interface.name]
    if topic.name.startswith(_ROUTED):
        return bool(interface.address or state.address)
    if topic.name.startswith(_SWITCHED) and not (interface.switchport or interface.bundle):
        return False
    if topic.name.startswith("LAG"):
        return bool(interface.bundle) or interface.kind is InterfaceKind.BUNDLE
    return bool(state.peer) or _is_configured(interface)


def _is_configured(interface: Interface) -> bool:
    """A port that is only shut down, or left in the default VLAN, is not."""
    port = interface.switchport
    return bool(
        not interface.is_port
        or interface.description
        or interface.address
        or interface.bundle
        or (port and (port.trunk or port.vlan != 1))
    )


def _peers(topic: Topic, node: Node) -> list[str]:
    if topic.name.startswith("BGP"):
        return [format_address(peer.address) for peer in (node.device.bgp.peers if node.device.bgp else ())]
    if topic in (Topic.OSPF_PEERS, Topic.OSPF_PEER_DETAIL):
        interfaces = (interface for process in node.ospf for interface in process.interfaces)
        return [format_address(peer.router_id) for each in interfaces for peer in each.neighbors]
    return [format_address(session.lsr_id) for session in node.ldp]


def _names(topic: Topic, device: Device) -> Iterable[object]:
    firewall, srv6 = device.firewall, device.srv6
    rules = [rule.name for rule in firewall.rules] if firewall else []
    bundles = [
        number_of(name) for name, each in device.interfaces.items() if each.kind is InterfaceKind.BUNDLE
    ]
    named: dict[Topic, Iterable[object]] = {
        **dict.fromkeys((Topic.LAG, Topic.LAG_SUMMARY, Topic.LAG_MEMBERS), bundles),
        **dict.fromkeys((Topic.SECURITY_POLICY, Topic.SECURITY_RULE), rules),
        Topic.CONFIG_SECTION: device.vrfs,
        Topic.PREFIX_LISTS: device.prefix_lists,
        Topic.ROUTE_POLICIES: device.route_policies,
        Topic.BGP_GROUPS: [group.name for group in device.bgp.groups] if device.bgp else (),
        Topic.BGP_AS_PATH_FILTERS: device.as_path_filters,
        Topic.BGP_COMMUNITY_LISTS: device.community_lists,
        Topic.BGP_TARGET_LISTS: device.target_lists,
        Topic.TUNNEL_POLICIES: device.tunnel_policies,
        Topic.DHCP_POOLS: device.dhcp_pools,
        Topic.ACLS: device.acls,
        Topic.ZONES: firewall.zones if firewall else (),
        Topic.SRV6_POLICIES: srv6.policies if srv6 else (),
        Topic.SRV6_LOCATORS: srv6.locators if srv6 else (),
    }
    return named.get(topic, ())
