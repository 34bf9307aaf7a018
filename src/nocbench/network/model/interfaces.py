"""An interface and what is configured on it."""

from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from typing import Annotated

from nocbench.network.model.addresses import (
    Address,
    Cidr,
    InterfaceAddress,
    InterfaceAddress6,
    Mac,
    Prefix,
)
from nocbench.network.model.steering import PortPolicies
from nocbench.network.model.switching import (
    Aggregation,
    Discovery,
    DynamicMode,
    GatewayTrack,
    PortSecurity,
    PortStp,
    PortTrust,
    Wiring,
)
from nocbench.network.model.tracking import BfdPort
from nocbench.network.model.values import (
    AsText,
    Between,
    Byte,
    FrameSize,
    Number,
    OneOf,
    Percent,
    Positive,
    Positive16,
    Positive24,
    Text,
    VlanId,
)

DEFAULT_MTU = 1500


class InterfaceKind(StrEnum):
    PHYSICAL = "physical"
    WIRELESS = "wireless"  # a radio link to one client: a port without LLDP or STP
    BUNDLE = "bundle"
    SUBINTERFACE = "subinterface"  # named PARENT.NUMBER
    VLAN = "vlan"
    GATEWAY = "gateway"  # of a bridge domain: Vbdif, Vsi-interface
    LOOPBACK = "loopback"
    TUNNEL = "tunnel"  # its settings are among the device's `tunnels`


# For loops over every interface: in Python 3.11, naming a member through its class takes eight times as long.
PHYSICAL = InterfaceKind.PHYSICAL
WIRELESS = InterfaceKind.WIRELESS
BUNDLE = InterfaceKind.BUNDLE
SUBINTERFACE = InterfaceKind.SUBINTERFACE
VLAN_INTERFACE = InterfaceKind.VLAN
GATEWAY = InterfaceKind.GATEWAY
LOOPBACK = InterfaceKind.LOOPBACK
TUNNEL = InterfaceKind.TUNNEL


class Level(IntEnum):
    """IS-IS levels, as bits."""

    ONE = 1
    TWO = 2
    BOTH = 3


_LEVELS = {Level.ONE: "level-1", Level.TWO: "level-2", Level.BOTH: "level-1-2"}


def _parse_level(text: str) -> Level:
    for level, name in _LEVELS.items():
        if name == text:
            return level
    raise ValueError(f"{text!r} is not an IS-IS level")


IsisLevel = Annotated[
    Level, AsText(f"one of {', '.join(_LEVELS.values())}", _parse_level, _LEVELS.__getitem__)
]


class NatRole(StrEnum):
    INSIDE = "inside"
    OUTSIDE = "outside"


@dataclass(slots=True)
class Switchport:
    trunk: bool = False
    vlan: VlanId = 1
    """The access VLAN, or a trunk's native VLAN."""
    allowed: list[Annotated[int, Between(0, 4094)]] = field(default_factory=list)
    """Every VLAN that a trunk carries, in order; VLAN 1 too where it does. See also `as_trunk`."""
    stp: bool = True
    stp_edge: bool = False
    stp_cost: Annotated[int, Between(1, 200000000)] | None = None
    max_frame: FrameSize | None = None
    other_vlan: Number = 1
    """What `vlan` would be in the other mode. Cisco keeps both."""
    untagged: list[VlanId] | None = None
    """Makes a trunk a hybrid port: these of its VLANs leave untagged, and `vlan` takes what arrives so."""
    voice_vlan: VlanId | None = None
    """An access port carries it tagged."""
    dynamic: DynamicMode | None = None
    """It is an access port unless it negotiates a trunk."""
    sends_dtp: bool = True
    """On a Cisco trunk: it makes a dynamic port at the far end a trunk."""
    stp_tuning: PortStp | None = None
    security: PortSecurity | None = None
    trust: PortTrust | None = None

    def carries(self, vlan: int) -> bool:
        return vlan in self.allowed if self.trunk else vlan in (self.vlan, self.voice_vlan)

    def is_untagged(self, vlan: int) -> bool:
        return vlan == self.vlan if self.untagged is None else vlan in self.untagged

    def as_trunk(self) -> "Switchport":
        """An access port keeps its list for this: empty for all VLANs, and [0] for none."""
        allowed = list(filter(None, self.allowed)) if self.allowed else list(range(1, 4095))
        return replace(self, trunk=True, vlan=self.other_vlan, other_vlan=self.vlan, allowed=allowed)


@dataclass(slots=True)
class OspfPort:
    """OSPF settings of an interface. They apply once `area` or a network statement enables OSPF on it."""

    area: Number | None = None
    process: Positive16 = 1
    cost: Positive16 | None = None
    hello: Positive16 = 10
    dead: Positive | None = None
    """None is four hellos."""
    point_to_point: bool = False
    priority: Byte = 1
    checks_mtu: bool | None = None
    """None is the platform's default."""
    key_id: Byte = 1
    key: Text = ""
    """MD5 authentication is on when there is a key."""
    plain_key: bool = False
    """The key is sent as it is, and has no id."""
    bfd: bool | None = None
    """None follows the process."""


@dataclass(slots=True)
class IsisPort:
    process: Positive16 | None = None
    """IS-IS runs on the interface only when this is set."""
    ipv6: bool = False
    level: IsisLevel = Level.BOTH
    cost: Positive24 | None = None
    point_to_point: bool = False
    passive: bool = False
    padded_hellos: bool = True
    key: Text = ""
    bfd: bool | None = None
    """None follows the process."""
    md5: bool = False
    """The key is not sent in plain. Huawei and H3C only."""
    cost6: Positive24 | None = None
    """In IPv6's own topology. None follows `cost`."""


@dataclass(slots=True)
class EigrpPort:
    """In a named process, what is None or empty follows `af-interface default`."""

    hello: Positive16 | None = None
    hold: Positive16 | None = None
    split_horizon: bool | None = None
    summaries: list[Cidr] = field(default_factory=list)
    authenticates: bool | None = None
    key_chain: Text = ""
    bfd: bool | None = None


@dataclass(slots=True)
class VrrpGroup:
    """A group of VRRP or of HSRP."""

    id: Annotated[int, Between(0, 4095)]
    address: Address
    priority: Byte = 100
    hsrp: bool = False
    learns_address: bool = False
    """An HSRP group without an address takes the active router's."""
    secondary_addresses: list[Address] = field(default_factory=list)
    preempts: bool | None = None
    """None is on for VRRP and off for HSRP."""
    preempt_delay_s: Number = 0
    tracks: list[GatewayTrack] = field(default_factory=list)
    hello_ms: Positive | None = None
    hold_ms: Positive | None = None
    key: Text = ""
    """Members with unequal keys do not hear each other."""
    key_kind: Annotated[str, OneOf("text", "md5", "chain")] = "text"
    name: Text = ""
    shutdown: bool = False

    @property
    def takes_over(self) -> bool:
        return not self.hsrp if self.preempts is None else self.preempts


@dataclass(slots=True)
class Pseudowire:
    peer: Address
    vc_id: Positive
    tagged: bool = False
    """The encapsulation: VLAN (type 4) rather than Ethernet (type 5)."""
    class_name: Text = ""
    """On Cisco: the pseudowire class that it names."""


@dataclass(slots=True)
class Interface:
    name: Text
    kind: InterfaceKind = InterfaceKind.PHYSICAL
    description: Text = ""
    shutdown: bool = False
    mac: Mac | None = None
    """A configured address, in place of the built-in one."""
    mtu: FrameSize = DEFAULT_MTU
    speed_mbps: Annotated[int, Between(1, 800_000)] | None = None
    """A fixed speed, in place of the one that the port's name and platform give."""
    switchport: Switchport | None = None
    """None on a routed port, and on a bundle's member, which follows its bundle."""
    bundle: Text = ""
    lacp: bool = True
    """On a bundle: negotiated rather than manual."""
    aggregation: Aggregation | None = None
    wiring: Wiring | None = None
    discovery: Discovery | None = None
    vlan: VlanId | None = None
    """The VLAN of a VLAN or gateway interface, or a subinterface's tag."""
    native: bool = False
    """A subinterface's frames are untagged."""
    vrf: Text = ""
    address: InterfaceAddress | None = None
    secondary_addresses: list[InterfaceAddress] = field(default_factory=list)
    """More IPv4 addresses, in use while there is a primary. No adjacency forms on their subnets."""
    address6: InterfaceAddress6 | None = None
    dhcp_client: bool = False
    dhcp_server: bool = False
    dhcp_relays: list[Address] = field(default_factory=list)
    ospf: OspfPort | None = None
    isis: IsisPort | None = None
    eigrp: dict[Positive16, EigrpPort] = field(default_factory=dict)
    """By AS, for classic processes."""
    bandwidth_kbps: Positive | None = None
    delay: Positive24 | None = None
    """In tens of microseconds. Routing metrics read these two; traffic does not."""
    bfd: BfdPort | None = None
    ldp: bool = False
    vrrp: list[VrrpGroup] = field(default_factory=list)
    hsrp_version: Annotated[int, Between(1, 2)] = 1
    sends_unreachables: bool = True
    """If its device does."""
    acl_in: Text = ""
    acl_out: Text = ""
    policies: PortPolicies | None = None
    nat_role: NatRole | None = None
    answers_ping: bool = False
    """On a firewall: ping is managed on the interface, whatever the policy says."""
    pseudowire: Pseudowire | None = None
    anycast: bool = False
    """A distributed gateway: every leaf has this address and MAC."""
    collects_hosts: bool = False
    load_percent: Percent = 0
    """Not configuration: how much of the outgoing bandwidth other traffic takes."""

    def secondary_towards(self, address: int) -> Prefix | None:
        """The secondary address from which a neighbour outside the primary subnet is reached."""
        if not self.secondary_addresses or self.address is None or self.address.holds(address):
            return None
        return next((each for each in self.secondary_addresses if each.holds(address)), None)

    @property
    def parent(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def is_port(self) -> bool:
        """Whether a link can end on it."""
        return self.kind is PHYSICAL or self.kind is WIRELESS
