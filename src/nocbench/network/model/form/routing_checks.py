"""Checks that a device's interior routing is such as its vendor has, and lists the names that it uses."""

from collections.abc import Callable, Iterator

from nocbench.network.model.device import Device
from nocbench.network.model.eigrp import EVERY_PORT
from nocbench.network.model.form.mistakes import MistakeError
from nocbench.network.model.routing import AreaKind

Path = tuple[str | int, ...]

# The fields that only some vendors have a line for.
_VENDORS = {
    "eigrp": ("cisco",),
    "router_id": ("huawei", "h3c"),
    "track": ("cisco", "h3c"),
    "probe": ("huawei",),
    "bfd_session": ("huawei",),
    "bfd": ("huawei", "h3c"),
    "route_types": ("cisco",),
    "ibgp": ("huawei", "h3c"),
    "md5": ("huawei", "h3c"),
}


def check_routing(device: Device) -> None:
    _check_vendor(device, device, ("eigrp", "router_id"))
    for place, static in enumerate(device.static_routes):
        _check_vendor(device, static, ("track", "probe", "bfd_session", "bfd"), "static_routes", place)
    for name, interface in device.interfaces.items() if device.isis else ():
        if interface.isis:
            _check_vendor(device, interface.isis, ("md5",), "interfaces", name, "isis")
    for place, process in enumerate(device.ospf):
        for at, rule in enumerate(process.redistribute):
            _check_vendor(device, rule, ("route_types", "ibgp"), "ospf", place, "redistribute", at)
        for number, area in process.areas.items():
            if area.kind is not AreaKind.NORMAL and not number:
                raise MistakeError(
                    "the backbone is always a normal area", "Remove `kind`.", "ospf", place, "areas", number
                )
            if area.virtual_links and (area.kind is not AreaKind.NORMAL or not number):
                problem = "a virtual link cannot cross the backbone, a stub area or an NSSA"
                raise MistakeError(
                    problem, "Put it under the area that it crosses.", "ospf", place, "areas", number
                )
    running = [(each.asn, each.vrf) for each in device.eigrp]
    for place, key in enumerate(running):
        if key in running[:place]:
            raise MistakeError(f"EIGRP's AS {key[0]} is there twice", "Keep one in each VRF.", "eigrp", place)
    for number, track in device.tracks.items():
        if sum(map(bool, (track.interface, track.route, track.probe, track.bfd_session, track.members))) > 1:
            raise MistakeError(
                "a track watches one thing", "Make one for each, and a list of them.", "tracks", number
            )
        if track.members and track.needs_all is None:
            track.needs_all = False


def _check_vendor(device: Device, holder: object, names: tuple[str, ...], *path: str | int) -> None:
    for name in names:
        if getattr(holder, name) and device.vendor not in _VENDORS[name]:
            problem = f"only {' and '.join(_VENDORS[name])} devices have this"
            raise MistakeError(problem, "Remove it.", *path, name)


def interface_references(device: Device) -> Iterator[tuple[Path, object, str]]:
    for group in ("ospf", "eigrp"):
        for place, process in enumerate(getattr(device, group)):
            for field in ("passive", "active", "bfd_interfaces"):
                if getattr(process, field, None):
                    yield (group, place), process, field
            for field in ("filters_in", "filters_out", "peers", "offsets"):
                for at, each in enumerate(getattr(process, field, ())):
                    yield (group, place, field, at), each, "interface"
    for number, track in device.tracks.items():
        yield ("tracks", number), track, "interface"
    for name, probe in device.probes.items():
        yield ("probes", name), probe, "source_interface"
    for name, peer in device.bfd.peers.items() if device.bfd else ():
        yield ("bfd", "peers", name), peer, "interface"


def spell_out_ports(device: Device, full_name: Callable[..., str]) -> None:
    for place, process in enumerate(device.eigrp):
        process.ports = {
            name if name == EVERY_PORT else full_name(name, "eigrp", place, "ports", name): port
            for name, port in process.ports.items()
        }


def vrf_references(device: Device) -> Iterator[tuple[Path, str]]:
    for place, process in enumerate(device.eigrp):
        yield ("eigrp", place, "vrf"), process.vrf
    for place, static in enumerate(device.static_routes):
        if static.next_hop_vrf:
            yield ("static_routes", place, "next_hop_vrf"), static.next_hop_vrf
