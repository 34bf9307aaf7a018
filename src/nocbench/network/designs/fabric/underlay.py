"""Spines, leaves and border leaves, with OSPF between them and BGP EVPN on top."""

from dataclasses import dataclass, field

from nocbench.network.designs import configure
from nocbench.network.designs.addressing import address_of
from nocbench.network.designs.builder import Builder, names
from nocbench.network.model.bgp import Family
from nocbench.network.model.device import Device
from nocbench.network.model.services import Stp, Vtep

PLATFORMS = ("huawei-ce", "cisco-c9500", "h3c-s6800")


@dataclass
class Centre:
    site: str
    area: int
    spines: list[Device] = field(default_factory=list)
    borders: list[Device] = field(default_factory=list)
    leaves: list[Device] = field(default_factory=list)


class Underlay:
    reflectors = "spines"
    """What the design note calls them."""

    def __init__(self, builder: Builder) -> None:
        self.builder, rng = builder, builder.rng
        self.links, self._loopbacks, self._vteps = (
            builder.block(),
            builder.loopback_block(),
            builder.loopback_block(),
        )
        self.asn = rng.randrange(64600, 65400)
        self._process, self._cost = rng.choice((1, 1, 10, 100)), rng.choice((5, 10, 20, 40))
        self._mtu = rng.choice((9000, 9100, 9198))
        self._border_word = builder.word("Border", "BLeaf", "BL")
        sites = rng.choice((["DC1", "DC2"], [builder.site(), builder.site()]))
        areas = rng.choice(((0, 0), (1, 2), (10, 20)))
        self.centres = [Centre(site, area) for site, area in zip(sites, areas, strict=True)]
        # Only Huawei's gateways can be set not to collect hosts, so one centre always has them.
        self.huawei_centre = rng.choice(self.centres)
        for centre in self.centres:
            self._fill(
                centre,
                "huawei-ce" if centre is self.huawei_centre else rng.choice((*PLATFORMS, *PLATFORMS[1:])),
            )
        self._interconnect()

    def _start(self, switch: Device, area: int, *, vtep: bool) -> None:
        switch.stp = Stp()
        configure.start_ospf(switch, self._process, self._loopbacks, area)
        configure.start_bgp(switch, self.asn)
        if not vtep:
            return
        source = configure.add_loopback(switch, self._vteps, 1)
        source.description = "VTEP"
        configure.advertise(switch, source, area)
        if switch.vendor == "cisco":
            switch.vtep = Vtep(source_interface=source.name, vnis=[])
        else:
            switch.vtep = Vtep(address_of(source), vnis=None if switch.vendor == "h3c" else [])

    def _link(
        self, upper: Device, lower: Device, cost: int, area: int, key: str, *, spare: bool = False
    ) -> None:
        ends = self.builder.routed_link(upper, lower, self.links, mtu=self._mtu, spare=spare)
        configure.ospf_link((upper, lower), ends, cost, area=area, key=key)

    def _fill(self, centre: Centre, leaf_platform: str) -> None:
        builder, rng = self.builder, self.builder.rng
        key = builder.key() if rng.random() < 0.4 else ""
        centre.spines = builder.pair(centre.site, "Spine", rng.choice((leaf_platform, *PLATFORMS)), "spine")
        centre.borders = builder.pair(centre.site, self._border_word, rng.choice(PLATFORMS), "border")
        count = 3 * builder.size - (0 if centre is self.huawei_centre else rng.randint(0, 1))
        centre.leaves = [builder.device(centre.site, "Leaf", leaf_platform, "leaf") for _ in range(count)]
        for spine in centre.spines:
            self._start(spine, centre.area, vtep=False)
        single, unused = centre.leaves[-1], rng.choice(centre.spines)
        for leaf in (*centre.leaves, *centre.borders):
            self._start(leaf, 0 if leaf.role == "border" else centre.area, vtep=True)
            for spine in centre.spines:
                spare = leaf is single and spine is unused
                self._link(spine, leaf, self._cost, centre.area, key, spare=spare)
                if not spare:
                    configure.ibgp(spine, leaf, Family.EVPN, client=True)
        builder.note(
            f"In {centre.site}, every leaf and border leaf has a link in OSPF area {centre.area} to each of "
            f"{names(centre.spines)}, and is an EVPN reflector client of both. The exception is "
            f"{single.name}, which has one live uplink and peers with that spine alone."
        )

    def _join(self, near: Device, far: Device, cost: int, key: str) -> None:
        """Two border leaves."""
        self._link(near, far, cost, 0, key)

    def _interconnect(self) -> None:
        (first, second), key = self.centres, self.builder.key()
        cost = self._cost * self.builder.rng.choice((3, 5, 10))
        for near, far in zip(first.borders, second.borders, strict=True):
            self._join(near, far, cost, key)
        for centre in self.centres:
            self._join(centre.borders[0], centre.borders[1], self._cost, key)
        for near in first.spines:
            for far in second.spines:
                configure.ibgp(near, far, Family.EVPN, client=False)
        self.builder.note(
            "The border leaves join the two data centres by two authenticated links in area 0. The fabric "
            f"is one AS, {self.asn}; the {self.reflectors} of one centre peer with those of the other. "
            "BGP runs between the first loopbacks and VXLAN between the second. Fabric links have an MTU "
            f"of {self._mtu}."
        )
