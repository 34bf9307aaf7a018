"""One device's part of the steady state."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from nocbench.network.model.addresses import Prefix
from nocbench.network.model.device import Device
from nocbench.network.protocols.eigrp_records import EigrpState
from nocbench.network.protocols.records import (
    BgpState,
    End,
    IsisState,
    LdpSession,
    Lsp,
    OspfState,
    Port,
    PseudowireState,
    Srv6PolicyState,
    StandbyState,
    StpInstance,
    VrrpState,
    VxlanTunnel,
)
from nocbench.network.protocols.route_table import RouteTable
from nocbench.network.protocols.routes import Route


@dataclass(slots=True)
class Node:
    device: Device
    ports: dict[str, Port] = field(default_factory=dict)
    lldp: dict[str, End] = field(default_factory=dict)
    """The neighbour on each physical port that has one."""
    stp: dict[int, StpInstance] = field(default_factory=dict)
    """By instance, or by VLAN where each has a tree."""
    vtp_vlans: dict[int, str] | None = None
    """In place of its own, where it has heard a VTP server; see `trunks.vlans_of`."""
    vtp_domain: str = ""
    vrrp: list[VrrpState] = field(default_factory=list)
    standby: StandbyState | None = None
    addresses: dict[tuple[str, int], str] = field(default_factory=dict)
    """The interface of each address that it answers for, by VRF and address; virtual ones too."""
    tables: dict[str, RouteTable] = field(default_factory=dict)
    """IPv4, for every VRF; the empty name is the public table."""
    table6: RouteTable = field(default_factory=RouteTable)
    statics: list[tuple[RouteTable, Route]] = field(default_factory=list)
    """The static routes that resolve, with their tables."""
    ospf: list[OspfState] = field(default_factory=list)
    isis: IsisState | None = None
    eigrp: list[EigrpState] = field(default_factory=list)
    failed: frozenset[Hashable] = frozenset()
    """The routes, probes and BFD sessions that it watches and that are down, as `tracking` names them."""
    bgp: BgpState | None = None
    ldp: list[LdpSession] = field(default_factory=list)
    lsps: Mapping[Prefix, Lsp] = field(default_factory=dict)
    pseudowires: dict[str, PseudowireState] = field(default_factory=dict)
    vxlan_tunnels: Mapping[int, VxlanTunnel] = field(default_factory=dict)
    """By destination."""
    srv6_policies: dict[str, Srv6PolicyState] = field(default_factory=dict)

    def lookup(self, address: int, vrf: str = "") -> Route | None:
        table = self.table6 if address >> 32 else self.tables.get(vrf)
        return table.lookup(address) if table else None

    def unrouted(self, device: Device) -> "Node":
        """With what switching found, for a device that switches alike. Replace a port, never change it."""
        return Node(
            device,
            self.ports.copy(),
            self.lldp,
            self.stp,
            self.vtp_vlans,
            self.vtp_domain,
            self.vrrp,
            self.standby,
            self.addresses.copy(),
            failed=self.failed,
        )
