"""Routing configuration: static routes, OSPF and IS-IS."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from nocbench.network.model.addresses import (
    Address,
    AnyAddress,
    AnyCidr,
    Cidr,
)
from nocbench.network.model.interfaces import IsisLevel, Level
from nocbench.network.model.values import (
    Between,
    Byte,
    Matching,
    Number,
    OneOf,
    Positive,
    Positive16,
    PositiveByte,
    Text,
)


class Source(StrEnum):
    """Where a route in a routing table came from."""

    CONNECTED = "connected"
    STATIC = "static"
    DHCP = "dhcp"
    OSPF = "ospf"
    ISIS = "isis"
    EIGRP = "eigrp"
    EBGP = "ebgp"
    IBGP = "ibgp"

    @cached_property
    def protocol(self) -> str:
        """The name by which it is redistributed."""
        return "bgp" if self in (Source.EBGP, Source.IBGP) else self.value


@dataclass(slots=True)
class StaticRoute:
    prefix: AnyCidr
    next_hop: AnyAddress | None = None
    interface: Text = ""
    vrf: Text = ""
    preference: PositiveByte | None = None
    description: Text = ""
    tag: Number | None = None
    next_hop_vrf: Text | None = None
    """Where the next hop is looked up, if not in `vrf`. The empty name is the public table."""
    permanent: bool = False
    """It stays in the table while it leads nowhere."""
    track: Positive16 | None = None
    probe: Text = ""
    bfd_session: Text = ""
    """It is in use only while these are up. Huawei names the last two in place of a track."""
    bfd: bool = False
    """It is in use only while a BFD session with the next hop is up."""

    @property
    def blackhole(self) -> bool:
        """With neither a next hop nor an interface, it points to the null interface."""
        return self.next_hop is None and not self.interface


Cost = Annotated[int, Between(0, 2**24 - 1)]
MetricType = Annotated[int, Between(1, 2)]

PROTOCOLS = "connected", "static", "ospf", "isis", "bgp", "eigrp"
OSPF_ROUTE_TYPES = "internal", "external 1", "external 2", "nssa-external 1", "nssa-external 2"


@dataclass(slots=True)
class EigrpMetric:
    bandwidth_kbps: Positive
    delay: Number
    """In tens of microseconds."""
    reliability: Byte = 255
    load: PositiveByte = 1
    mtu: Positive16 = 1500


@dataclass(slots=True)
class Redistribution:
    protocol: Annotated[str, OneOf(*PROTOCOLS)]
    process: Number | None = None
    """EIGRP's is its AS. None takes every process."""
    policy: Text = ""
    metric: Number | None = None
    metric_type: MetricType | None = None
    """Into OSPF."""
    tag: Number | None = None
    eigrp_metric: EigrpMetric | None = None
    level: IsisLevel | None = None
    """Into IS-IS. None is level 2, but on a level-1 router."""
    route_types: list[Annotated[str, OneOf(*OSPF_ROUTE_TYPES)]] = field(default_factory=list)
    """From OSPF, on Cisco. With none, BGP takes the internal routes and the other protocols take all."""
    own_networks: bool = False
    """On H3C: the networks that the source protocol runs on come too, as they do unasked on the others."""
    ibgp: bool = False
    """Routes from internal peers come too, as they do unasked in a VRF."""


@dataclass(slots=True)
class RouteFilter:
    """A distribute list or filter policy. It names an ACL, a prefix list or a route policy."""

    acl: Text = ""
    prefix_list: Text = ""
    policy: Text = ""
    interface: Text = ""
    """It applies only to what is learnt or sent there."""
    protocol: Annotated[str, OneOf("", *PROTOCOLS)] = ""
    process: Number | None = None
    """It applies only to what is redistributed from this protocol and process."""


@dataclass(slots=True)
class OspfNetwork:
    prefix: Cidr
    area: Number = 0


class AreaKind(StrEnum):
    NORMAL = "normal"
    STUB = "stub"
    NSSA = "nssa"


@dataclass(slots=True)
class OspfRange:
    """One prefix that is advertised in place of those that it covers."""

    prefix: Cidr
    advertised: bool = True
    cost: Cost | None = None
    tag: Number | None = None
    """Of external routes only."""
    discards: bool = False
    """On Huawei: it comes with a route to the null interface, as it does unasked on the others."""


@dataclass(slots=True)
class VirtualLink:
    peer: Address
    """A router id."""
    hello: Positive16 = 10
    dead: Positive | None = None
    key_id: Byte = 1
    key: Text = ""


@dataclass(slots=True)
class OspfArea:
    kind: AreaKind = AreaKind.NORMAL
    no_summary: bool = False
    """On a border router: a default route is all that it sends into the stub area or NSSA."""
    default_cost: Cost = 1
    originates_default: bool = False
    """Into an NSSA, as a type 7 LSA."""
    default_metric: Cost | None = None
    default_type: MetricType = 2
    """The metric and type of that LSA."""
    no_redistribution: bool = False
    """What the router redistributes stays out of this NSSA."""
    always_translates: bool = False
    clears_forwarding_address: bool = False
    ranges: list[OspfRange] = field(default_factory=list)
    virtual_links: list[VirtualLink] = field(default_factory=list)
    filter_in: RouteFilter | None = None
    filter_out: RouteFilter | None = None
    """For the summaries that a border router sends into the area, and those of the area's own networks."""
    key_type: Annotated[str, OneOf("", "simple", "md5")] = ""
    key_id: Byte = 1
    key: Text = ""
    """For the interfaces that have no key of their own."""


PLAIN_AREA = OspfArea()


@dataclass(slots=True)
class StubRouter:
    """The router asks the others not to route through it (RFC 6987)."""

    on_startup_s: Positive | None = None
    """Only for so long after a restart, and so not in a steady state."""
    stub_links: bool = False
    summary_metric: Cost | None = None
    external_metric: Cost | None = None


@dataclass(slots=True)
class Ospf:
    id: Positive16 = 1
    vrf: Text = ""
    router_id: Address | None = None
    networks: list[OspfNetwork] = field(default_factory=list)
    passive: list[Text] = field(default_factory=list)
    redistribute: list[Redistribution] = field(default_factory=list)
    originates_default: bool = False
    always_default: bool = False
    """Originate the default route even when the table has none."""
    reference_mbps: Positive = 100
    active: list[Text] | None = None
    """If this is set, every other interface is passive."""
    areas: dict[Number, OspfArea] = field(default_factory=dict)
    """Those that have settings."""
    summaries: list[OspfRange] = field(default_factory=list)
    """Of external routes."""
    default_route_metric: Cost | None = None
    default_route_type: MetricType | None = None
    default_route_policy: Text = ""
    """The default route is originated only while the table has a route that this permits."""
    external_metric: Cost | None = None
    external_type: MetricType = 2
    external_tag: Number | None = None
    """These three apply where neither a policy nor the redistribution itself says otherwise."""
    filters_in: list[RouteFilter] = field(default_factory=list)
    """They keep routes out of this router's table, and change nothing that it floods."""
    filters_out: list[RouteFilter] = field(default_factory=list)
    """For what it redistributes."""
    stub_router: StubRouter | None = None
    preference: PositiveByte | None = None
    inter_area_preference: PositiveByte | None = None
    external_preference: PositiveByte | None = None
    max_paths: PositiveByte | None = None
    """None keeps every equal path."""
    range_takes_highest_cost: bool = False
    """On Cisco: `no compatible rfc1583`. The others always do."""
    bfd: bool = False

    def area(self, number: int) -> OspfArea:
        """To be read only."""
        return self.areas.get(number, PLAIN_AREA)

    def is_passive(self, interface: str) -> bool:
        return interface in self.passive or (self.active is not None and interface not in self.active)


Net = Annotated[
    str,
    Matching(
        r"(?i)[0-9a-f]{2}(\.[0-9a-f]{2,4}){0,6}(\.[0-9a-f]{4}){3}\.00|",
        "a NET such as 49.0001.0000.0000.0001.00",
    ),
]


@dataclass(slots=True)
class Isis:
    id: Positive16 = 1
    net: Net = ""
    level: IsisLevel = Level.BOTH
    wide_metrics: bool = False
    leaks_level2: bool = False
    redistribute: list[Redistribution] = field(default_factory=list)
    ipv6: bool = False
    multi_topology: bool = False
    """IPv6 has a topology of its own (RFC 5120). Routers that differ in this exchange no IPv6 routes."""
    locator: Text = ""
    """The SRv6 locator that it advertises."""
    bfd: bool = False
    binds_circuit_levels: bool = False
    """Not configuration: as in format 1, a Huawei or H3C router of one level heeds its circuits' levels."""

    @property
    def area(self) -> str:
        return self.net[:-18]

    @property
    def system_id(self) -> str:
        return self.net[-17:-3]
