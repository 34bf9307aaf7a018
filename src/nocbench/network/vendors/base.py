"""What a vendor supplies (`Dialect`), and what its renderers are given (`Context`)."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from nocbench.core.lazy import resolve
from nocbench.network.commands.ports import port_family, port_key, split_port
from nocbench.network.commands.syntax import Command
from nocbench.network.commands.topics import Topic
from nocbench.network.commands.world import BadArgumentError
from nocbench.network.model.addresses import Prefix, parse_address, parse_mac
from nocbench.network.model.device import Device
from nocbench.network.model.interfaces import SUBINTERFACE, Interface, InterfaceKind
from nocbench.network.model.network import Flow
from nocbench.network.model.platforms import Feature
from nocbench.network.model.services import Event, EventKind
from nocbench.network.protocols.routes import Route
from nocbench.network.telemetry import figures

if TYPE_CHECKING:
    from nocbench.network.converged import ConvergedNetwork
    from nocbench.network.forwarding.observations import ArpEntry, Lsa, MacEntry
    from nocbench.network.protocols.node import Node
    from nocbench.network.protocols.records import BgpSession, OspfState
    from nocbench.network.vendors.engine.language import Language
    from nocbench.network.vendors.engine.printing import Node as Section
    from nocbench.network.vendors.engine.printing import Stanza

MAX_PROBES = 1000  # so that no command runs for long

P = ParamSpec("P")
T = TypeVar("T")
_UNKNOWN: Any = object()


class RefusedError(Exception):
    """From a renderer or a configuration line: the device prints this text and does nothing."""


@dataclass(frozen=True, slots=True)
class Context:
    """One command on one device."""

    converged: "ConvergedNetwork"
    device: Device
    node: "Node"
    command: Command
    memo: dict[object, Any] | None = None
    """For `remembered`, where many commands are asked of one device in one state."""

    def get(self, argument: str, default: Any = None) -> Any:
        return self.command.arguments.get(argument, default)

    def address(self, argument: str = "address") -> int | None:
        text = self.get(argument)
        try:
            return None if text is None else parse_address(text)
        except ValueError:
            raise BadArgumentError(argument) from None

    def mac(self) -> int | None:
        return None if self.get("mac") is None else parse_mac(self.get("mac"))

    def prefix(self) -> Prefix | None:
        """The network that `address` and `mask` name; None unless both were given."""
        address, length = self.address(), self.get("mask")
        if address is None or length is None:
            return None
        if length > Prefix.host(address).length:
            raise BadArgumentError("mask")
        return Prefix(address, length).network

    def vrf(self, unknown: str) -> str:
        """The VRF named, or the public one. `unknown` is the vendor's error, with `{}` for the name."""
        name: str = self.get("vrf", "")
        if name and name not in self.device.vrfs:
            raise RefusedError(unknown.format(name))
        return name

    def interface(self) -> Interface | None:
        """The interface named, if any. One that the device lacks gets the vendor's error."""
        if (typed := self.get("interface")) is None:
            return None
        if (found := find_interface(self.device, typed)) is None:
            raise BadArgumentError("interface")
        return found

    def interfaces(self) -> list[Interface]:
        """Those that the command selects by name or by type, else all; in the device's order."""
        if named := self.interface():
            return [named]
        every = list(self.device.interfaces.values())
        if (kind := self.get("port_type")) is None:
            return every
        return [each for each in every if (split_port(each.name) or ("",))[0] == port_family(kind)]

    def select(self, routes: list[Route]) -> list[Route]:
        """The routes of the command's `protocol`, if it names one."""
        wanted = {"direct": "connected"}.get(self.get("protocol"), self.get("protocol"))
        return [route for route in routes if wanted in (None, route.source.protocol)]

    def ospf_database(self, process: "OspfState") -> list["Lsa"]:
        return _ospf_database(self, next(at for at, each in enumerate(self.node.ospf) if each is process))

    def arp_table(self) -> list["ArpEntry"]:
        return _arp_table(self)

    def mac_table(self) -> list["MacEntry"]:
        return _mac_table(self)

    def far(self, device: str) -> "Node":
        return self.converged.state.nodes[device]

    def probe(self, size: int = 84, protocol: str = "icmp", port: int | None = None) -> Flow:
        """What a ping or traceroute sends. `size` is the IP packet's. Check the VRF with `vrf` first."""
        source = self.address("source")
        if (interface := self.interface()) and (own := self.node.ports[interface.name].address):
            source = own.address if source is None else source
        return Flow(
            self.device.name,
            self.address() or 0,
            protocol,
            port,
            size,
            dont_fragment=bool(self.get("df")),
            source_address=source,
            vrf=self.get("vrf", ""),
        )

    def count(self, default: int = 5) -> int:
        if (count := int(self.get("count", default))) > MAX_PROBES:
            raise RefusedError(f"Error: one command sends at most {MAX_PROBES} probes.")
        return count

    def time(self, age_s: int = 0) -> datetime:
        """The device's local time, so many seconds ago."""
        shift = timedelta(hours=self.device.management.utc_offset_hours, seconds=-age_s)
        return datetime.fromtimestamp(self.converged.network.clock, UTC) + shift

    @property
    def uptime_s(self) -> int:
        return self.converged.ages.uptime(self.device.name)

    def age(self, *about: object) -> int:
        """Seconds for which something has stood that came with the device's start."""
        return self.converged.ages.standing(self.device.name, *about)

    def session_age(self, other: object) -> int:
        """Of a session with a device, given by its name or by the protocol's record of it."""
        return self.converged.ages.session(self.device.name, other)

    def link_ages(self, interface: Interface) -> tuple[int, int]:
        """Since a link last went down, and came up."""
        return self.converged.ages.link(self.device.name, interface.name)

    def down_age(self, kind: EventKind, peer: int | None = None) -> int:
        """For how long something has been wrong. The log agrees."""
        return self.converged.since_noticed(self.device.name, Event(kind, 0, peer=peer))

    def peer_age(self, session: "BgpSession") -> int:
        """For how long a BGP session has been up, or down."""
        if session.state == "established":
            return self.session_age(session)
        return self.down_age(EventKind.BGP_DOWN, session.config.address)

    def standby_age(self) -> int:
        """For how long a firewall has had its standby peer, or been without. The peer and the log agree."""
        if self.node.standby and self.node.standby.peer:
            return self.session_age(self.node.standby.peer)
        return self.down_age(EventKind.STANDBY_PEER_LOST)

    def between(self, low: int, high: int, *about: object) -> int:
        """A number that stays, such as a serial number or a TCP port."""
        return figures.fixed(self.device, low, high, about)

    def countdown(self, low: int, high: int, *about: object, unit_s: int = 1) -> int:
        """A timer: it runs down from `high` to `low`, and starts again."""
        return figures.timer(self.device, low, high, about, -(self.converged.elapsed_s // unit_s))

    def count_up(self, low: int, high: int, *about: object, unit_s: int = 1) -> int:
        """The age of an entry that is refreshed when it reaches `high`."""
        return figures.timer(self.device, low, high, about, self.converged.elapsed_s // unit_s)

    def tally(self, low: int, high: int, *about: object) -> int:
        """A counter that no service feeds. It begins between `low` and `high`, and only rises."""
        return figures.tally(self.device, low, high, about, self.converged.elapsed_s)


def remembered(function: Callable[Concatenate[Context, P], T]) -> Callable[Concatenate[Context, P], T]:
    """For a function that does not read the command. Callers share the result, and must not change it."""

    @wraps(function)
    def recall(context: Context, /, *arguments: P.args, **named: P.kwargs) -> T:
        if context.memo is None:
            return function(context, *arguments, **named)
        key = function, arguments, *named.items()
        found: T = context.memo.get(key, _UNKNOWN)
        if found is _UNKNOWN:
            found = context.memo[key] = function(context, *arguments, **named)
        return found

    return recall


@remembered
def _ospf_database(context: Context, process: int) -> list["Lsa"]:
    return context.converged.ospf_database(context.device.name, context.node.ospf[process])


@remembered
def _arp_table(context: Context) -> list["ArpEntry"]:
    return context.converged.arp_table(context.device.name)


@remembered
def _mac_table(context: Context) -> list["MacEntry"]:
    return context.converged.mac_table(context.device.name)


@remembered
def stanzas_of(context: Context, section: "Section", *places: str) -> list["Stanza"]:
    return section.stanzas(context.device, *places)


Renderer = Callable[[Context], str]
"""Returns the unfiltered output, with no closing newline."""


@dataclass(frozen=True, slots=True)
class Dialect:
    """`DIALECT` in each vendor's `dialect` module."""

    renderers: Mapping[Topic, Renderer]
    configuration: Callable[[Device], str]
    """The saved configuration: what `language` reads back."""
    language: str = ""
    """The configuration language, as "module:name"; it is loaded when first needed."""
    has: Callable[[Device, Topic], bool] = lambda device, topic: True
    """Takes away topics that `NEEDS` leaves. It may depend on the platform alone."""
    prompt: Callable[["Node", str], str] = lambda node, usual: usual
    """Adds to the usual prompt what depends on the state, such as `HRP_M`."""
    sections: Callable[[Device], Iterable[str]] = lambda device: ()
    """The parts of its configuration that a device can show by name."""

    def topics(self, device: Device) -> frozenset[Topic]:
        return frozenset(
            topic
            for topic in self.renderers
            if (topic not in NEEDS or device.is_host or device.spec.features & NEEDS[topic])
            and self.has(device, topic)
        )


@cache
def dialect_of(vendor: str) -> Dialect:
    found: Dialect = resolve(f"nocbench.network.vendors.{vendor}.dialect:DIALECT")
    return found


@cache
def language_of(vendor: str) -> "Language":
    found: Language = resolve(dialect_of(vendor).language)
    return found


def _needs(pattern: str, *features: Feature) -> dict[Topic, frozenset[Feature]]:
    return {topic: frozenset(features) for topic in Topic if re.fullmatch(pattern, topic.name)}


# A device has a topic's commands if its platform has any of these features.
NEEDS = {
    **_needs("VLAN.*|PORT_VLANS|TRUNKS|MAC_.*|VTP|PORT_SECURITY|SNOOPING|ARP_INSPECTION", Feature.SWITCHING),
    **_needs("STP.*", Feature.STP),
    **_needs("(OSPF|ISIS|BGP|VRF|VRRP|DHCP|LAG).*|PROTOCOLS|PREFIX_LISTS|ROUTE_POLICIES", Feature.ROUTING),
    **_needs("(EIGRP|BFD|TRACK|PROBE).*", Feature.ROUTING),
    **_needs("(MPLS|LDP|TUNNEL).*|LSPS|PSEUDOWIRES", Feature.MPLS),
    **_needs("(VXLAN|EVPN|BGP_EVPN).*|BRIDGE_DOMAINS|ARP_HOSTS", Feature.VXLAN),
    **_needs("SRV6.*", Feature.SRV6),
    **_needs("NAT.*", Feature.NAT),
    **_needs("(HRP|SECURITY).*|ZONES|SESSIONS|NAT_POLICY", Feature.FIREWALL),
    **_needs("(IKE|IPSEC)_.*|ADDRESS_SETS|SERVICE_SETS", Feature.NAT),
    **_needs("(POLICY_ROUTE|TRAFFIC_).*", Feature.ROUTING),
}


def find_interface(device: Device, typed: str) -> Interface | None:
    """By any spelling of its name."""
    if typed in device.interfaces:
        return device.interfaces[typed]
    key = port_key(typed)
    return next((each for name, each in device.interfaces.items() if port_key(name) == key), None)


def chassis_mac(node: "Node") -> int:
    """LLDP's chassis id. A host has no address of its own, and takes its first port's."""
    ports = (name for name, each in node.device.interfaces.items() if each.is_port)
    first = next(ports, None) if node.device.is_host else None
    return node.ports[first].mac if first else node.device.base_mac


def in_order(device: Device, *kinds: InterfaceKind) -> list[Interface]:
    """The interfaces of these kinds, kind by kind: ports as on the panel, the others by number.

    A subinterface follows its parent, unless SUBINTERFACE is among the kinds. The order in which logical
    interfaces were made does not show.
    """
    by_kind: defaultdict[InterfaceKind, list[Interface]] = defaultdict(list)
    for each in device.interfaces.values():
        by_kind[each.kind].append(each)
    children = [] if SUBINTERFACE in kinds else sorted(by_kind[SUBINTERFACE], key=_by_number)
    ordered: list[Interface] = []
    for found in map(by_kind.__getitem__, kinds):
        ordered += found if len(found) < 2 or found[0].is_port else sorted(found, key=_by_number)
    if children:
        return [one for each in ordered for one in (each, *(c for c in children if c.parent == each.name))]
    return ordered


def number_of(name: str) -> int:
    """The last number in an interface's name: 10 for Vlanif10."""
    return int(name[len(name.rstrip("0123456789")) :] or 0)


def _by_number(interface: Interface) -> list[int]:
    return [int(number) for number in re.findall("[0-9]+", interface.name)]
