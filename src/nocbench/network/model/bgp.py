"""BGP configuration, and VRFs. Groups and templates are kept as typed; `bgp_groups` resolves them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from nocbench.network.model.addresses import Address, AnyAddress, Cidr
from nocbench.network.model.policies import PROTOCOLS, Weight
from nocbench.network.model.routing import Redistribution, RouteFilter
from nocbench.network.model.values import (
    Between,
    Name,
    Number,
    OneOf,
    Percent,
    Positive,
    Positive16,
    Positive24,
    PositiveByte,
    RouteTarget,
    Text,
)

Seconds = Annotated[int, Between(0, 65535)]
PathDirections = Annotated[str, OneOf("", "send", "receive", "both", "none")]


class Family(StrEnum):
    IPV4 = "ipv4"
    VPNV4 = "vpnv4"
    EVPN = "evpn"


IPV4 = Family.IPV4
"""For loops over every path, where naming it through its class is slow."""


@dataclass(slots=True)
class PrefixLimit:
    """A peer that sends more routes than `count` loses its session."""

    count: Positive
    warning_percent: Percent | None = None
    warns_only: bool = False
    restart_minutes: Positive16 | None = None
    """The session then fails again, so it counts as down."""


@dataclass(slots=True)
class InheritedPolicy:
    name: Name
    index: Number = 0
    """Of two templates that set the same thing, the higher index wins."""


@dataclass(slots=True)
class PeerFamily:
    """What is left at its default is inherited from the group or the templates."""

    reflector_client: bool = False
    next_hop_self: bool = False
    import_policy: Text = ""
    export_policy: Text = ""
    import_prefix_list: Text = ""
    export_prefix_list: Text = ""
    allowed_as_loops: Number = 0
    originates_default: bool = False
    prefix_sid: bool = False
    """VPNv4 routes carry their SRv6 SID."""
    import_as_path_filter: Text = ""
    export_as_path_filter: Text = ""
    import_acl: Text = ""
    export_acl: Text = ""
    default_policy: Text = ""
    """Sets the default route's attributes. On Cisco it must also permit a route of the routing table."""
    unsuppress_policy: Text = ""
    """What it permits is sent, though an aggregate suppresses it."""
    communities: Annotated[str, OneOf("", "none", "standard", "extended", "both")] = ""
    """Which are sent. By default none in the IPv4 family, and the extended ones in the others."""
    weight: Weight | None = None
    next_hop_self_reflected: bool = False
    next_hop_unchanged: bool = False
    overrides_as: bool = False
    """The peer's AS is replaced by the device's own in the paths that it is sent."""
    removes_private_as: Annotated[str, OneOf("", "alone", "leading", "all")] = ""
    """`alone` removes them from a path without a public AS, and `leading` those before the first."""
    replaces_private_as: bool = False
    """The device's own AS takes the place of each that is removed."""
    site_of_origin: RouteTarget = ""
    prefix_limit: PrefixLimit | None = None
    additional_paths: PathDirections = ""
    """By default, as the table says."""
    advertised_paths: Annotated[int, Between(0, 64)] = 0
    """How many paths of a prefix are sent, if the peer takes more than the best."""
    keeps_received: bool = False
    """Routes are stored as they came. Without it, only Cisco's show commands list the rejected ones."""
    advertisement_interval_s: Seconds | None = None
    templates: list[InheritedPolicy] = field(default_factory=list)

    def sends(self, kind: str, family: Family) -> bool:
        """Whether communities of a kind, `standard` or `extended`, are sent."""
        return (self.communities or ("none" if family is IPV4 else "extended")) in (kind, "both")


@dataclass(slots=True)
class LocalAs:
    """The AS that a peer is shown in place of the real one."""

    asn: Positive
    prepends_received: bool = True
    hides_real_as: bool = False
    dual: bool = False
    """The peer may name either AS."""


@dataclass(slots=True)
class Timers:
    keepalive_s: Seconds
    hold_s: Seconds


@dataclass(slots=True)
class PeerSettings:
    """What is left at its default is inherited from the group or the template."""

    remote_as: Number = 0
    """0 leaves it to the group or the template."""
    vrf: Text = ""
    description: Text = ""
    source_interface: Text = ""
    multihop: PositiveByte = 1
    shutdown: bool = False
    families: dict[Family, PeerFamily] = field(default_factory=dict)
    """Those that are enabled."""
    password: Text = ""
    """Both ends must have the same."""
    password_type: Annotated[str, OneOf("", "simple", "cipher", "7")] = ""
    local_as: LocalAs | None = None
    ttl_hops: PositiveByte | None = None
    """The peer may be so many hops away, and must send with a TTL of 255 (RFC 5082)."""
    checks_connected: bool = True
    """An eBGP peer without `multihop` must be on a connected subnet."""
    substitutes_as: bool = False
    """On H3C: `overrides_as`, in every family."""
    passive: bool = False
    bfd: bool = False
    timers: Timers | None = None
    template: Text = ""
    """One of `session_templates`."""


@dataclass
class _Addressed:
    __slots__ = ()
    address: AnyAddress


@dataclass
class _Named:
    __slots__ = ()
    name: Name


@dataclass(slots=True)
class BgpPeer(PeerSettings, _Addressed):
    group: Text = ""


@dataclass(slots=True)
class PeerGroup(PeerSettings, _Named):
    kind: Annotated[str, OneOf("", "internal", "external")] = ""
    """On Huawei and H3C. The members of an internal group are in the device's own AS."""


@dataclass(slots=True)
class Aggregate:
    """Announced while the BGP table has a longer prefix within it."""

    prefix: Cidr
    summary_only: bool = False
    as_set: bool = False
    """It carries the AS numbers and the communities of the routes that it stands for."""
    attribute_policy: Text = ""
    suppress_policy: Text = ""
    """What it permits is not sent."""
    origin_policy: Text = ""
    """Only what it permits goes into the aggregate."""


@dataclass(slots=True)
class NetworkPolicy:
    prefix: Cidr
    policy: Name


@dataclass(slots=True)
class BgpTable:
    """The IPv4 unicast family of one VRF."""

    networks: list[Cidr] = field(default_factory=list)
    redistribute: list[Redistribution] = field(default_factory=list)
    max_paths: Positive16 = 1
    advertises_evpn: bool = False
    locator: Text = ""
    """The SRv6 locator from which the VRF's SID comes."""
    srv6_policies: bool = False
    srv6_best_effort: bool = False
    max_internal_paths: Positive16 | None = None
    """For iBGP paths, if it is not `max_paths`."""
    mixes_paths: bool = False
    """eBGP and iBGP paths may share the load."""
    router_id: Address | None = None
    """In a VRF, in place of the process's."""
    network_policies: list[NetworkPolicy] = field(default_factory=list)
    """For some of `networks`."""
    aggregates: list[Aggregate] = field(default_factory=list)
    filters_in: list[RouteFilter] = field(default_factory=list)
    filters_out: list[RouteFilter] = field(default_factory=list)
    """For every peer. One that names a protocol filters what is redistributed from it."""
    redistributes_default: bool = False
    redistributes_internal: bool = False
    """Every IGP that redistributes BGP takes the iBGP routes too."""
    default_med: Number | None = None
    """Of redistributed routes that are not connected."""
    preferences: list[PositiveByte] = field(default_factory=list)
    """Of external, internal and local routes, in place of the platform's."""
    additional_paths: PathDirections = ""
    selected_paths: Annotated[int, Between(0, 64)] = 0
    """How many paths of a prefix may be sent to peers that take more than the best."""
    installs_backup: bool = False
    dampening: bool = False
    """Neither changes the steady state."""


@dataclass(slots=True)
class Bgp:
    asn: Positive
    router_id: Address | None = None
    peers: list[BgpPeer] = field(default_factory=list)
    tables: dict[Text, BgpTable] = field(default_factory=dict)
    """By VRF; the empty name is the public table."""
    keeps_all_targets: list[Family] = field(default_factory=list)
    """Families whose routes are kept even if no VRF here imports them. Cisco reflectors always do."""
    activates_ipv4: bool = False
    """On Cisco: a peer that is added gets the IPv4 family."""
    groups: list[PeerGroup] = field(default_factory=list)
    session_templates: dict[Name, PeerSettings] = field(default_factory=dict)
    policy_templates: dict[Name, PeerFamily] = field(default_factory=dict)
    confederation: Positive | None = None
    """The AS that the world outside sees; `asn` is then the member AS."""
    confederation_peers: list[Positive] = field(default_factory=list)
    cluster_id: Address | None = None
    reflects_between_clients: bool = True
    local_preference: Number = 100
    """Of routes that come without one."""
    always_compares_med: bool = False
    missing_med_is_worst: bool = False
    ignores_as_path: bool = False
    relaxes_multipath: bool = False
    """Paths through different ASes may share the load."""
    compares_router_id: bool = False
    deterministic_med: bool = False
    """The simulator always does both: it knows no order of arrival."""
    graceful_restart: bool = False
    timers: Timers | None = None

    def neighbor_settings(self) -> list[PeerSettings]:
        return [*self.peers, *self.groups, *self.session_templates.values()]


@dataclass(slots=True)
class Replication:
    """Copies of the routes of another table, with the next hops that they have there."""

    vrf: Text = ""
    """Where they come from; the empty name is the public table."""
    into: Text = ""
    protocol: Annotated[str, OneOf("all", *PROTOCOLS)] = "all"
    process: Number | None = None
    policy: Text = ""


@dataclass(slots=True)
class Vrf:
    rd: RouteTarget = ""
    description: Text = ""
    import_targets: list[RouteTarget] = field(default_factory=list)
    export_targets: list[RouteTarget] = field(default_factory=list)
    export_policy: Text = ""
    tunnel_policy: Text = ""
    evpn_import_targets: list[RouteTarget] = field(default_factory=list)
    evpn_export_targets: list[RouteTarget] = field(default_factory=list)
    vni: Positive24 | None = None
    vni_carrier: Number | None = None
    """The number of the VLAN (Cisco) or Vsi-interface (H3C) that carries `vni`; not among the interfaces."""
    import_policy: Text = ""
    public_import_policy: Text = ""
    """The public table's BGP routes that it permits come into the VRF."""
    public_export_policy: Text = ""
    """The VRF's BGP routes that it permits go into the public table."""
