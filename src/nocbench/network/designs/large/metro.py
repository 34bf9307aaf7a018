"""The metro network with points of presence between its rings and its core, and many VPN customers."""

from itertools import cycle

from nocbench.network.designs import configure
from nocbench.network.designs.builder import Builder, Ends, Lan, names
from nocbench.network.designs.large.parts import add_host, add_services, missing, routed_bundle
from nocbench.network.designs.metro.backbone import PLATFORMS, Backbone, Ring
from nocbench.network.designs.metro.build import add_customers
from nocbench.network.model.bgp import BgpTable, Family, PeerFamily, Vrf
from nocbench.network.model.device import Device
from nocbench.network.model.interfaces import Interface, Level
from nocbench.network.model.network import Network
from nocbench.network.model.routing import Redistribution
from nocbench.network.model.services import Stp

_CUSTOMERS = ("Insurer", "Airport", "Council", "Utility", "Campus", "Grocer", "Haulier", "Press")
_SWITCHES = ("huawei-ce", "cisco-c9500", "h3c-s6800")
_SWITCH_PORTS = 16
_RINGS_ON_A_POP = 3


def build(seed: int, devices: int) -> Network:
    builder = Builder("metro", seed, 1 + devices // 70)
    backbone = _Backbone(builder)
    add_customers(builder, backbone)
    access = _Access(builder, backbone)
    vpns = builder.rng.sample(_CUSTOMERS, min(2 + devices // 130, len(_CUSTOMERS)))
    for number, customer in enumerate(vpns):
        hosts = access.add_vpn(customer, 1000 + 10 * number, sites=4 + devices // 50)
        add_services(builder, hosts, hosts, (16 + devices // 3) // len(vpns), customer)
    access.extend(devices)
    return builder.finish()


class _Backbone(Backbone):
    def __init__(self, builder: Builder) -> None:
        self._pops: list[list[Device]] = []
        super().__init__(builder)
        builder.note(
            f"Rings hang from points of presence: {names(pair[0] for pair in self._pops)}, each with its "
            "twin. An aggregation router has a bundle to both, and each of them one to its own core router."
        )

    def _cable(self, upper: Device, lower: Device, spare: bool) -> Ends:
        roles = {upper.role, lower.role}
        if spare or "border" in roles or lower.spec.speed_mbps != upper.spec.speed_mbps:
            return super()._cable(upper, lower, spare)
        members = self.builder.rng.choice((3, 4, 4)) if roles == {"p"} else 2
        return routed_bundle(self.builder, upper, lower, members, self.links, self._mtu)

    def _upstream(self, place: int) -> list[Device]:
        builder = self.builder
        if place % _RINGS_ON_A_POP == 0 or len(self._pops) == 1:
            self._pops.append(builder.pair(builder.site(), "P", builder.rng.choice(PLATFORMS), "p"))
            for core, router in zip(self.cores, self._pops[-1], strict=True):
                self._start(router, self._core_area, Level.TWO)
                configure.ibgp(core, router, Family.IPV4, client=True)
                self._link(core, router, Level.TWO)
        return self._pops[-1]


def _add_vpnv4(near: Device, far: Device, *, client: bool) -> None:
    """To the session between their IPv4 loopbacks."""
    for device, peer in ((near, far), (far, near)):
        address = configure.router_id(peer)
        session = next(each for each in configure.bgp_of(device).peers if each.address == address)
        session.families[Family.VPNV4] = PeerFamily(reflector_client=client and peer is far)
    if Family.VPNV4 not in configure.bgp_of(near).keeps_all_targets:
        configure.bgp_of(near).keeps_all_targets.append(Family.VPNV4)


class _Access:
    """Switches below the PEs. Each customer site is a VLAN that ends in the customer's VRF."""

    def __init__(self, builder: Builder, backbone: Backbone) -> None:
        self.builder, self._asn = builder, backbone.asn
        self._platform = builder.rng.choice(_SWITCHES)
        pes = [(ring, pe) for ring in backbone.rings for pe in ring.pes]
        self._pes = cycle(builder.rng.sample(pes, len(pes)))
        self._pe_count = len(pes)
        self._subnets, self._vlan = builder.block(), 100
        self._heads: dict[str, tuple[Interface, Device, Interface]] = {}
        _add_vpnv4(backbone.cores[0], backbone.cores[1], client=False)
        self._sites: list[tuple[Device, Lan]] = []
        builder.note(
            "The VPNs that run over LDP are the exception: their VPNv4 routes travel on the sessions between "
            "IPv4 loopbacks, with labels and no SIDs."
        )

    def add_vpn(self, customer: str, number: int, sites: int) -> list[Device]:
        hosts = [
            self._add_site(*next(self._pes), customer, number) for _ in range(min(sites, self._pe_count))
        ]
        self.builder.note(
            f"The layer-3 VPN {customer.upper()} (target {self._asn}:{number}) joins {len(hosts)} sites, any "
            "to any, over LDP. Each is a VLAN on our access switches, and a subinterface on a PE."
        )
        return hosts

    def _add_site(self, ring: Ring, pe: Device, customer: str, number: int) -> Device:
        builder, vrf, target = self.builder, customer.upper(), f"{self._asn}:{number}"
        if pe.name not in self._heads:
            switch = self._switch(pe.site)
            port, uplink = builder.cable(pe, switch)
            self._heads[pe.name] = port, switch, uplink
            _add_vpnv4(ring.reflector, pe, client=True)
        port, switch, uplink = self._heads[pe.name]
        self._vlan += 1
        lan = builder.lan(f"{vrf}_{self._vlan}", self._vlan, self._subnets.take(24))
        pe.vrfs[vrf] = Vrf(builder.route_distinguisher(pe, self._asn, number), "", [target], [target])
        configure.bgp_of(pe).tables[vrf] = BgpTable(redistribute=[Redistribution("connected")])
        gateway = configure.subinterface(pe, port, lan.vlan, lan.name)
        gateway.vrf, gateway.address = vrf, lan.gateway
        self._sites.append((switch, lan))
        configure.trunk(switch, uplink, [each for head, each in self._sites if head is switch])
        host = add_host(builder, switch, lan, f"{customer}PC")
        host.owner = f"the customer {customer}"
        return host

    def _switch(self, site: str) -> Device:
        switch = self.builder.device(site, "SW", self._platform, "access", ports=_SWITCH_PORTS)
        switch.stp = Stp()
        return switch

    def extend(self, devices: int) -> None:
        """More switches in the sites' VLANs, whose users the site's one host stands for."""
        for head, lan in cycle(self._sites):
            if not missing(self.builder, devices):
                return
            switch = self._switch(head.site)
            for device, end in zip((head, switch), self.builder.cable(head, switch), strict=True):
                configure.trunk(device, end, [lan])
