"""One device: its hardware and its whole configuration."""

import zlib
from dataclasses import dataclass, field
from typing import Annotated

from nocbench.network.model.acls import Acl
from nocbench.network.model.addresses import (
    Address,
    Cidr,
)
from nocbench.network.model.bgp import Bgp, Replication, Vrf
from nocbench.network.model.bgp_rules import RULES, BgpRules
from nocbench.network.model.copying import copied
from nocbench.network.model.eigrp import Eigrp
from nocbench.network.model.firewall import Firewall
from nocbench.network.model.interfaces import Interface
from nocbench.network.model.matching import AddressGroup, ServiceGroup
from nocbench.network.model.nat import NatPool, SourceNat, StaticNat
from nocbench.network.model.platforms import PLATFORMS, Feature, Platform
from nocbench.network.model.policies import ListEntry, PolicyNode, PrefixEntry
from nocbench.network.model.routing import Isis, Ospf, StaticRoute
from nocbench.network.model.services import (
    BridgeDomain,
    DhcpPool,
    Event,
    Management,
    Mpls,
    PathCosts,
    Srv6,
    StaticArp,
    StaticMac,
    Stp,
    TunnelPolicy,
    Vtep,
)
from nocbench.network.model.steering import PolicyRouting
from nocbench.network.model.switching import Snooping, Vtp
from nocbench.network.model.tracking import Bfd, Probe, Track
from nocbench.network.model.tunnels import Ipsec, TunnelPort
from nocbench.network.model.values import (
    Between,
    Name,
    Number,
    OneOf,
    Positive16,
    ReadApart,
    Text,
    VlanId,
)


@dataclass(slots=True)
class Device:
    name: Text
    platform: Annotated[str, OneOf(*PLATFORMS)]

    # Not configuration.
    role: Text = ""
    site: Text = ""
    cluster: Text = ""
    """Shared by the members of a redundant pair."""
    owner: Text = ""
    """The other organisation that runs it, if it is not the operator's own."""
    serial: Number = 0
    """Seeds the MAC addresses, the serial number and such noise as round-trip times."""
    oui: Annotated[int, Between(0, 0xFFFFFF)] = 0
    """The first three bytes of its MAC addresses; 0 for the platform's usual ones."""
    uptime_s: Number = 86400
    history: list[Event] = field(default_factory=list)
    """Past events that the log still holds."""
    generic_bgp: bool = False
    """BGP chooses and leaks routes alike on all vendors, as it did in format 1."""

    interfaces: Annotated[dict[str, Interface], ReadApart()] = field(default_factory=dict)
    """By full name; ports first, in the order of the front panel."""
    vlans: dict[VlanId, Text] = field(default_factory=dict)
    """The VLANs that exist, with their names. VLAN 1 always does."""
    vtp: Vtp | None = None
    lldp: bool = True
    cdp: bool = True
    """Only Cisco has it."""
    lacp_priority: Annotated[int, Between(0, 65535)] = 32768
    snooping: Snooping | None = None
    ip_routing: bool | None = True
    """A Cisco switch that does not route acts as a host. None is off if there is a `default_gateway`."""
    default_gateway: Address | None = None
    """In use while it does not route."""
    vrrp_version_3: bool = False
    """On Cisco, it changes how groups are written."""
    sends_unreachables: bool | None = None
    sends_time_exceeded: bool | None = None
    """ICMP errors; None is the platform's default. With False, a packet too big is still reported."""
    stp: Stp | None = None
    static_macs: list[StaticMac] = field(default_factory=list)
    static_arps: list[StaticArp] = field(default_factory=list)
    vrfs: dict[Name, Vrf] = field(default_factory=dict)
    router_id: Address | None = None
    """On Huawei and H3C: for the protocols that are given none."""
    static_routes: list[StaticRoute] = field(default_factory=list)
    ospf: list[Ospf] = field(default_factory=list)
    isis: Isis | None = None
    eigrp: list[Eigrp] = field(default_factory=list)
    key_chains: dict[Name, dict[Number, Text]] = field(default_factory=dict)
    tracks: dict[Positive16, Track] = field(default_factory=dict)
    probes: dict[Text, Probe] = field(default_factory=dict)
    """By number on Cisco; by owner and name, with a space between them, on Huawei and H3C."""
    bfd: Bfd | None = None
    bgp: Bgp | None = None
    prefix_lists: dict[Name, list[PrefixEntry]] = field(default_factory=dict)
    route_policies: dict[Name, list[PolicyNode]] = field(default_factory=dict)
    prefix_list_descriptions: dict[Name, Text] = field(default_factory=dict)
    as_path_filters: dict[Name, list[ListEntry]] = field(default_factory=dict)
    community_lists: dict[Name, list[ListEntry]] = field(default_factory=dict)
    target_lists: dict[Name, list[ListEntry]] = field(default_factory=dict)
    replications: list[Replication] = field(default_factory=list)
    mpls: Mpls | None = None
    tunnel_policies: dict[Name, TunnelPolicy] = field(default_factory=dict)
    bridge_domains: dict[VlanId, BridgeDomain] = field(default_factory=dict)
    vtep: Vtep | None = None
    srv6: Srv6 | None = None
    acls: dict[Name, Acl] = field(default_factory=dict)
    filters_switch_ports: bool = True
    """Off only for networks stored in format 1, in which an ACL on a switch port did nothing."""
    address_groups: dict[Name, AddressGroup] = field(default_factory=dict)
    service_groups: dict[Name, ServiceGroup] = field(default_factory=dict)
    policy_routing: PolicyRouting | None = None
    tunnels: dict[Name, TunnelPort] = field(default_factory=dict)
    """By tunnel interface."""
    ipsec: Ipsec | None = None
    nat_pools: dict[Name, NatPool] = field(default_factory=dict)
    source_nats: list[SourceNat] = field(default_factory=list)
    static_nats: list[StaticNat] = field(default_factory=list)
    firewall: Firewall | None = None
    dhcp_enabled: bool = False
    dhcp_pools: dict[Name, DhcpPool] = field(default_factory=dict)
    dhcp_excluded: list[Cidr] = field(default_factory=list)
    management: Management = field(default_factory=Management)

    @property
    def spec(self) -> Platform:
        return PLATFORMS[self.platform]

    @property
    def vendor(self) -> str:
        return PLATFORMS[self.platform].vendor

    @property
    def bgp_rules(self) -> BgpRules:
        return RULES[self.vendor, self.generic_bgp]

    @property
    def is_host(self) -> bool:
        """A host forwards nothing."""
        return self.platform == "linux"

    @property
    def base_mac(self) -> int:
        """The bridge's address. The low byte is left for the interfaces."""
        serial = self.serial or zlib.crc32(self.name.encode())
        return (self.oui or self.spec.oui) << 24 | serial % 0xFFFF + 1 << 8

    @property
    def vtep_address(self) -> int | None:
        if self.vtep is None:
            return None
        source = self.interfaces.get(self.vtep.source_interface)
        return source.address.address if source and source.address else self.vtep.source

    def has(self, feature: Feature) -> bool:
        return feature in self.spec.features

    @property
    def path_costs(self) -> PathCosts:
        stp = self.stp or Stp()
        if self.vendor == "cisco":
            return (
                PathCosts.DOT1D if stp.per_vlan and stp.path_costs is not PathCosts.DOT1T else PathCosts.DOT1T
            )
        return stp.path_costs or self.spec.path_costs

    @property
    def routes(self) -> bool:
        return not self.default_gateway if self.ip_routing is None else self.ip_routing

    def members(self, bundle: str) -> list[Interface]:
        return [interface for interface in self.interfaces.values() if interface.bundle == bundle]

    def noise(self, *about: object) -> int:
        """A number that looks random, and is the same whenever it is asked about the same thing."""
        return zlib.crc32(repr((self.serial, self.name, about)).encode())

    def copy(self) -> "Device":
        return copied(self)
