"""What is known of a device's settings, in no vendor's words."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import NamedTuple

from nocbench.tasks.reference.reading.words import Address, Network, family

BOTH_LEVELS = frozenset({1, 2})


@dataclass(slots=True)
class Port:
    name: str
    description: str = ""
    shutdown: bool = False
    bundle: str = ""
    mtu: int | None = None
    address: Address | None = None
    subnet: Network | None = None
    address6: Address | None = None
    vrf: str = ""
    tag: int | None = None
    """The VLAN of a VLAN interface or subinterface."""
    virtual: dict[Address, int] = field(default_factory=dict)
    """VRRP addresses, with their priorities."""
    mac: str = ""
    collects_hosts: bool = True
    trunk: bool = False
    vlan: int = 1
    allowed: frozenset[int] = frozenset()
    stp: bool = True
    area: int | None = None
    hello: int = 10
    dead: int | None = None
    checks_mtu: bool = False
    passive: bool = False
    isis: bool = False
    levels: frozenset[int] = BOTH_LEVELS
    costs: dict[str, int] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)
    """Both by protocol."""
    nat_role: str = ""
    serves_dhcp: bool = False

    @property
    def parent(self) -> str:
        return self.name.partition(".")[0]

    @property
    def is_loopback(self) -> bool:
        return family(self.name) == "loopback"

    def copy(self) -> "Port":
        twin = Port(*_PORT_FIELDS(self))
        twin.virtual, twin.costs, twin.keys = dict(self.virtual), dict(self.costs), dict(self.keys)
        return twin

    def carries(self, vlan: int) -> bool:
        return vlan in self.allowed if self.trunk else vlan == self.vlan


_PORT_FIELDS = attrgetter(*(each.name for each in fields(Port)))


class Static(NamedTuple):
    vrf: str
    prefix: Network
    next_hop: Address | None
    """None for the null interface."""


class Wire(NamedTuple):
    """A pseudowire. Its circuit is empty where the device does not tell."""

    circuit: str
    peer: Address
    vc: int
    tagged: bool | None


@dataclass(slots=True)
class Targets:
    imports: list[str] = field(default_factory=list)
    exports: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Vrf:
    vpn: Targets = field(default_factory=Targets)
    evpn: Targets = field(default_factory=Targets)
    vni: int | None = None
    export_policy: str = ""


@dataclass(slots=True)
class Domain:
    """A VLAN that VXLAN carries."""

    vni: int | None = None
    evpn: Targets = field(default_factory=Targets)


@dataclass(slots=True)
class Igp:
    networks: list[tuple[Network, int]] = field(default_factory=list)
    """With their areas."""
    imports: dict[str, str] = field(default_factory=dict)
    """The route policy, by the protocol that is redistributed."""
    originates_default: bool = False
    levels: frozenset[int] = BOTH_LEVELS
    area: str = ""
    wide: bool = False


class Filter(NamedTuple):
    is_policy: bool
    name: str


@dataclass(slots=True)
class Peer:
    vrf: str
    address: Address
    asn: int = 0
    families: set[str] = field(default_factory=set)
    clients: set[str] = field(default_factory=set)
    """The families in which it is a reflector's client."""
    next_hop_self: bool = False
    filters: dict[str, list[Filter]] = field(default_factory=dict)
    """By `import` or `export`."""


@dataclass(slots=True)
class BgpTable:
    networks: list[Network] = field(default_factory=list)
    imports: dict[str, str] = field(default_factory=dict)
    steered: bool = False
    best_effort: bool = False


class PrefixEntry(NamedTuple):
    permit: bool
    prefix: Network
    shortest: int
    longest: int


class PolicyNode(NamedTuple):
    permit: bool
    prefix_list: str
    color: int | None


class Srv6Policy(NamedTuple):
    name: str
    endpoint: Address | None
    color: int
    sids: tuple[Address, ...]


class Rule(NamedTuple):
    name: str
    permit: bool
    enabled: bool
    source_zones: list[str]
    destination_zones: list[str]
    sources: list[Network]
    destinations: list[Network]
    services: list[str]


@dataclass(slots=True)
class Settings:
    hidden: bool = False
    """The configuration was refused, so these are pieced together from the device's state."""
    blind: bool = False
    """The ports' states were refused too."""
    ports: dict[str, Port] = field(default_factory=dict)
    statics: list[Static] = field(default_factory=list)
    static_arps: dict[tuple[str, Address], str] = field(default_factory=dict)
    static_macs: dict[tuple[str, int], str] = field(default_factory=dict)
    stp: bool = True
    pools: dict[Network, Address] = field(default_factory=dict)
    """The gateway that DHCP hands out, by subnet."""
    vrfs: dict[str, Vrf] = field(default_factory=dict)
    igps: dict[tuple[str, str], Igp] = field(default_factory=dict)
    """By protocol and VRF."""
    asn: int = 0
    peers: dict[tuple[str, Address], Peer] = field(default_factory=dict)
    bgp: dict[str, BgpTable] = field(default_factory=dict)
    prefix_lists: dict[str, list[PrefixEntry]] = field(default_factory=dict)
    policies: dict[str, list[PolicyNode]] = field(default_factory=dict)
    lsr_id: Address | None = None
    wires: list[Wire] = field(default_factory=list)
    vtep: Address | None = None
    domains: dict[int, Domain] = field(default_factory=dict)
    sids: set[Address] = field(default_factory=set)
    srv6_policies: list[Srv6Policy] = field(default_factory=list)
    acls: dict[str, list[tuple[bool, Network]]] = field(default_factory=dict)
    """Whether each rule permits, and its source."""
    used_acls: set[str] = field(default_factory=set)
    source_nats: dict[str, str] = field(default_factory=dict)
    """The ACL, by the outside interface."""
    static_nats: dict[Address, tuple[Address, str]] = field(default_factory=dict)
    """The private address and the outside interface, if one is named, by the public address."""
    zones: dict[str, str] = field(default_factory=dict)
    """By interface."""
    rules: list[Rule] = field(default_factory=list)
    default_permit: bool = False
    heartbeat: str = ""
    standby: bool = False

    def port(self, name: str) -> Port:
        if name not in self.ports:
            self.ports[name] = Port(name)
        return self.ports[name]

    def members(self, name: str) -> list[str]:
        """Of a bundle; otherwise the port itself."""
        return [port.name for port in self.ports.values() if port.bundle == name] or [name]
