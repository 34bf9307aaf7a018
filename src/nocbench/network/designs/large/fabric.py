"""The fabric in pods: top-of-rack switches, leaves, each pod's spines, and border leaves above them."""

from itertools import cycle

from nocbench.network.designs import configure
from nocbench.network.designs.builder import Builder, Lan, names
from nocbench.network.designs.fabric.build import Fabric
from nocbench.network.designs.fabric.underlay import PLATFORMS, Centre, Underlay
from nocbench.network.designs.large.parts import add_host, add_services, missing, routed_bundle
from nocbench.network.designs.large.rulebook import add_rulebook
from nocbench.network.model.bgp import Family
from nocbench.network.model.device import Device
from nocbench.network.model.network import Network
from nocbench.network.model.services import Stp

_RACK_PORTS = 16


def build(seed: int, devices: int) -> Network:
    builder = Builder("fabric", seed, 2)
    fabric = _Fabric(builder, _Pods(builder, pods=1 + devices // 160, leaves=min(3 + devices // 100, 7)))
    fabric.add_racks(devices)
    firewalls = [each for each in builder.network.devices.values() if each.firewall]
    zones = fabric.front.name.lower(), fabric.back.name.lower()
    add_rulebook(builder, firewalls, zones, (fabric.front.lans, fabric.back.lans), devices // 2)
    fabric.add_flows()
    for tenant, share in zip(fabric.tenants, (5, 14, 8), strict=True):
        servers = [host for lan in tenant.lans for host in lan.hosts]
        add_services(builder, servers, servers, 4 + devices // share, tenant.name)
    return builder.finish()


class _Pods(Underlay):
    """A centre's `spines` are its two route reflectors, which carry no traffic."""

    reflectors = "route reflectors"

    def __init__(self, builder: Builder, pods: int, leaves: int) -> None:
        self._pods, self._leaves = pods, leaves
        super().__init__(builder)

    def _bundle(self, upper: Device, lower: Device, members: int, cost: int, area: int, key: str) -> None:
        ends = routed_bundle(self.builder, upper, lower, members, self.links, self._mtu)
        configure.ospf_link((upper, lower), ends, cost, area=area, key=key)

    def _fill(self, centre: Centre, leaf_platform: str) -> None:
        builder, rng, site = self.builder, self.builder.rng, centre.site
        centre.borders = builder.pair(site, self._border_word, rng.choice(PLATFORMS), "border")
        centre.spines = builder.pair(site, "RR", rng.choice(PLATFORMS), "spine")
        for border, reflector in zip(centre.borders, centre.spines, strict=True):
            self._start(border, 0, vtep=True)
            self._start(reflector, 0, vtep=False)
            self._link(border, reflector, self._cost, 0, "")
        for pod in range(self._pods):
            spines = builder.pair(site, "Spine", rng.choice((leaf_platform, *PLATFORMS)), "spine")
            members = rng.choice((2, 3, 3))
            for spine in spines:
                spine.cluster = f"{site}-pod{pod + 1}".lower()
                self._start(spine, centre.area, vtep=False)
                spine.bgp = None
                for border in centre.borders:
                    self._bundle(border, spine, members, self._cost, centre.area, "")
            for _ in range(self._leaves):
                centre.leaves.append(leaf := builder.device(site, "Leaf", leaf_platform, "leaf"))
                self._start(leaf, centre.area, vtep=True)
                for spine in spines:
                    self._bundle(spine, leaf, 2, self._cost, centre.area, "")
        for client in (*centre.leaves, *centre.borders):
            for reflector in centre.spines:
                configure.ibgp(reflector, client, Family.EVPN, client=True)
        builder.note(
            f"In {site}, each leaf has a bundle to both spines of its pod, and each spine one to each of "
            f"{names(centre.borders)}, in OSPF area {centre.area}. {names(centre.spines)} reflect EVPN "
            "routes. Servers hang from leaves, or from the top-of-rack switches below them."
        )

    def _join(self, near: Device, far: Device, cost: int, key: str) -> None:
        self._bundle(near, far, 2 if near.site == far.site else 2 + 2 * self._pods, cost, 0, key)


class _Fabric(Fabric):
    def add_racks(self, devices: int) -> None:
        builder, rng = self.builder, self.builder.rng
        for lan, leaf in cycle(rng.sample(self._on_leaves, len(self._on_leaves))):
            if not missing(builder, devices):
                return
            switch = builder.device(leaf.site, "ToR", leaf.platform, "access", ports=_RACK_PORTS)
            switch.stp = Stp()
            for device, end in zip((leaf, switch), builder.cable(leaf, switch), strict=True):
                configure.trunk(device, end, [lan])
            if rng.random() < 0.1:
                add_host(builder, switch, lan, lan.name.split("_")[0].capitalize(), "server")

    def _add_servers(self) -> None:
        super()._add_servers()
        devices, self._on_leaves = self.builder.network.devices, list[tuple[Lan, Device]]()
        parents = {link.b: devices[link.a] for link in self.builder.network.links}
        for lan in (each for tenant in self.tenants for each in tenant.lans):
            self._on_leaves.append((lan, leaf := parents[lan.hosts[0].name]))
            lan.hosts[0].interfaces["eth0"].speed_mbps = leaf.spec.speed_mbps
