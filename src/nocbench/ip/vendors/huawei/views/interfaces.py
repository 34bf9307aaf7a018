"""The interface view: state, bundles, addresses, VRRP and routing protocols."""

from nocbench.ip.commands.world import BadArgumentError
from nocbench.ip.model.addresses import Prefix
from nocbench.ip.model.interfaces import Interface, InterfaceKind, Switchport, VrrpGroup
from nocbench.ip.model.platforms import Feature
from nocbench.ip.model.services import Vtep
from nocbench.ip.vendors.base import RefusedError
from nocbench.ip.vendors.engine.changes import (
    bind_vrf,
    existing_interface,
    open_interface,
    remove_interface,
)
from nocbench.ip.vendors.engine.edit import Edit
from nocbench.ip.vendors.huawei.config.services import NVE
from nocbench.ip.vendors.huawei.views.core import LANGUAGE, SYSTEM, known_vrf, missing, new_view
from nocbench.ip.vendors.huawei.words import NE, NULL, USG
from nocbench.ip.vendors.vrp_like.igp import declare_igp_port, isis_port, ospf_port

PORT = new_view("{interface}", "interface {interface}")
NULL_VIEW = new_view(NULL, f"interface {NULL}")
NVE_VIEW = new_view(NVE, f"interface {NVE}")

_CONFIGURED = "Error: The interface has other configurations. Please clear them first."
_VGMP_ACTIVE = 120  # the priority that a USG's active VRRP group runs with


def port(edit: Edit) -> Interface:
    return edit.interface


def is_routed(edit: Edit) -> bool:
    return edit.interface.switchport is None and not edit.interface.bundle


def routes(edit: Edit) -> bool:
    return is_routed(edit) and edit.device.has(Feature.ROUTING)


def _is_bundle(edit: Edit) -> bool:
    return edit.interface.kind is InterfaceKind.BUNDLE


def _is_physical(edit: Edit) -> bool:
    return edit.interface.kind is InterfaceKind.PHYSICAL


def _is_subinterface(edit: Edit) -> bool:
    return edit.interface.kind is InterfaceKind.SUBINTERFACE


def _can_switch(edit: Edit) -> bool:
    able = (_is_physical(edit) or _is_bundle(edit)) and not edit.interface.bundle
    return able and edit.device.has(Feature.SWITCHING)


def _can_shut(edit: Edit) -> bool:
    return edit.interface.kind is not InterfaceKind.LOOPBACK or edit.interface.shutdown or edit.saved


@SYSTEM.line("interface <interface>")
def _open(edit: Edit) -> None:
    device, name = edit.device, edit["interface"]
    if name == NULL:
        edit.enter(NULL_VIEW)
    elif name == NVE and device.has(Feature.VXLAN):
        device.vtep = device.vtep or Vtep(vnis=[])
        edit.enter(NVE_VIEW)
    else:
        new = name not in device.interfaces
        interface = open_interface(edit, name)
        if new and not edit.saved:
            _check_domain(edit, interface)
        edit.enter(PORT, interface=interface.name)


def _check_domain(edit: Edit, interface: Interface) -> None:
    if interface.kind is InterfaceKind.VLAN and interface.vlan not in (1, *edit.device.vlans):
        raise RefusedError("Error: The VLAN does not exist.")
    if interface.kind is InterfaceKind.GATEWAY and interface.vlan not in edit.device.bridge_domains:
        raise RefusedError("Error: The bridge domain does not exist.")


@SYSTEM.line("", undo="interface <interface>")
def _remove(edit: Edit) -> None:
    device, name = edit.device, edit["interface"]
    if name == NVE and device.vtep:
        device.vtep = None
    elif name not in device.interfaces or device.interfaces[name].is_port:
        raise BadArgumentError("interface")
    elif device.members(name):
        raise RefusedError("Error: The trunk has members. Please delete them first.")
    else:
        remove_interface(device, name)


PORT.sets("description <text>", port, "description")
PORT.sets("shutdown", port, "shutdown", when=_can_shut)
PORT.sets("mtu <mtu:46-9600>", port, "mtu")
PORT.sets("mac-address <mac>", port, "mac")
PORT.sets("(dot1q termination vid | vlan-type dot1q) <vlan>", port, "vlan", when=_is_subinterface)
PORT.accepts("arp broadcast enable", when=_is_subinterface)
PORT.accepts("undo dcn", when=NE)
PORT.accepts("negotiation auto", when=_is_physical)
PORT.sets("mode (lacp | lacp-static)", port, "lacp", default=False, when=_is_bundle)
PORT.line("mode manual [load-balance]", undo="mode", when=_is_bundle)(
    lambda edit: setattr(port(edit), "lacp", False)
)


@PORT.line("restart")
def _restart(edit: Edit) -> None:
    """The network has one steady state, which a restart returns to."""


@PORT.line("portswitch", undo=True, when=_can_switch)
def _portswitch(edit: Edit) -> None:
    interface = edit.interface
    if edit.undo == (interface.switchport is None):
        return
    if interface.address or interface.vrf or interface.switchport not in (None, Switchport()):
        raise RefusedError(_CONFIGURED)
    interface.switchport = None if edit.undo else Switchport()
    interface.ospf = interface.isis = None


def _join(edit: Edit, member: Interface, bundle: str) -> None:
    if member.bundle not in ("", bundle):
        raise RefusedError("Error: The port has been added into another trunk.")
    if not edit.saved and (member.address or member.vrf or member.switchport not in (None, Switchport())):
        raise RefusedError(_CONFIGURED)
    member.bundle, member.switchport = bundle, None


def _leave(edit: Edit, member: Interface) -> None:
    if member.bundle:
        member.bundle = ""
        LANGUAGE.new_interface(edit.device, member)


@PORT.line("eth-trunk <number:0-1023>", undo="eth-trunk [<number:0-1023>]", when=_is_physical)
def _member(edit: Edit) -> None:
    if edit.undo:
        _leave(edit, edit.interface)
        return
    bundle = f"Eth-Trunk{edit['number']}"
    if bundle not in edit.device.interfaces and not edit.saved:
        raise RefusedError("Error: The trunk does not exist.")
    _join(edit, edit.interface, open_interface(edit, bundle).name)


@PORT.line("trunkport <interface>", undo=True, when=_is_bundle)
def _trunkport(edit: Edit) -> None:
    member = edit.device.interfaces.get(existing_interface(edit))
    if (
        member is None
        or member.kind is not InterfaceKind.PHYSICAL
        or (edit.undo and member.bundle != port(edit).name)
    ):
        raise BadArgumentError("interface")
    if edit.undo:
        _leave(edit, member)
    else:
        _join(edit, member, edit.interface.name)


@PORT.line("ip binding vpn-instance <vrf>", undo="ip binding vpn-instance [<vrf>]", when=routes)
def _bind(edit: Edit) -> None:
    interface, vrf = edit.interface, known_vrf(edit)
    if edit.undo and vrf not in ("", interface.vrf):
        raise RefusedError("Error: The interface is not bound to this VPN instance.")
    if interface.vrf != (wanted := "" if edit.undo else vrf):
        bind_vrf(interface, wanted)
        edit.say("Info: All IPv4 related configurations on this interface are removed.")
        edit.say("Info: All IPv6 related configurations on this interface are removed.")


def _conflicts(address: Prefix, other: Prefix) -> bool:
    if 32 in (address.length, other.length):
        return address.address == other.address
    return address.covers(other) or other.covers(address)


@PORT.line("ip address <address> <mask>", undo="ip address [<address> <mask>]", when=is_routed)
def _address(edit: Edit) -> None:
    interface = edit.interface
    address = Prefix(edit["address"], edit["mask"]) if "address" in edit else None
    if address is None or edit.undo:
        if address not in (None, interface.address):
            raise missing("address")
        interface.address = None
        return
    ends = address.length < 31 and address.address in (address.network.address, address.broadcast)
    if not edit.saved and (ends or not address.length or address.address >> 24 in (0, 127, *range(224, 256))):
        raise RefusedError("Error: The specified IP address is invalid.")
    others = (
        each
        for each in edit.device.interfaces.values()
        if each is not interface and each.vrf == interface.vrf
    )
    if not edit.saved and any(each.address and _conflicts(address, each.address) for each in others):
        raise RefusedError("Error: The specified address conflicts with another address.")
    interface.address, interface.dhcp_client = address, False


@PORT.line("ip address dhcp-alloc", undo=True, when=is_routed)
def _leased(edit: Edit) -> None:
    edit.interface.dhcp_client = not edit.undo
    if not edit.undo:
        edit.interface.address = None


PORT.accepts("ipv6 enable", when=routes)
PORT.sets("ipv6 address <address:cidr6>", port, "address6", when=routes)
PORT.sets(
    "ipv6 address <address:ip6> <length:16-128>",
    port,
    "address6",
    lambda edit: Prefix(edit["address"], edit["length"]),
    when=routes,
)


def _group(edit: Edit) -> VrrpGroup:
    found = next((each for each in edit.interface.vrrp if each.id == edit["group"]), None)
    if found is None or edit.get("address", found.address) != found.address:
        raise RefusedError("Error: The VRRP does not exist.")
    return found


@PORT.line("vrrp vrid <group:1-255> virtual-ip <address> [<vgmp:active|standby>]", when=routes)
def _virtual_address(edit: Edit) -> None:
    if "vgmp" in edit and edit.device.platform != USG:
        raise BadArgumentError("vgmp")
    groups = edit.interface.vrrp
    if not any(each.id == edit["group"] for each in groups):
        groups.append(VrrpGroup(edit["group"], edit["address"]))
    group = next(each for each in groups if each.id == edit["group"])
    group.address = edit["address"]
    if "vgmp" in edit:
        group.priority = _VGMP_ACTIVE if edit["vgmp"] == "active" else 100


@PORT.line("", undo="vrrp vrid <group:1-255> [virtual-ip <address> [active | standby]]", when=routes)
def _remove_group(edit: Edit) -> None:
    edit.interface.vrrp.remove(_group(edit))


@PORT.line(
    "vrrp vrid <group:1-255> priority <priority:1-254>",
    undo="vrrp vrid <group:1-255> priority [<priority:1-254>]",
    when=routes,
)
def _priority(edit: Edit) -> None:
    _group(edit).priority = 100 if edit.undo else edit["priority"]


declare_igp_port(PORT, when=routes)


@PORT.line(
    "ospf enable [<process:1-65535>] area <area>",
    undo="ospf enable [<process:1-65535>] [area <area>]",
    when=routes,
)
def _ospf(edit: Edit) -> None:
    ospf = ospf_port(edit)
    if edit.undo and edit.get("area", ospf.area) != ospf.area:
        raise missing("area")
    ospf.area, ospf.process = (None, 1) if edit.undo else (edit["area"], edit.get("process", 1))


@PORT.line(
    "ospf authentication-mode (md5 | hmac-md5) <id:1-255> [plain | cipher] <key>", undo=True, when=routes
)
@PORT.line("ospf authentication-mode null", undo="ospf authentication-mode [md5]", when=routes)
def _ospf_key(edit: Edit) -> None:
    ospf = ospf_port(edit)
    ospf.key_id, ospf.key = (1, "") if edit.undo else (edit.get("id", 1), edit.get("key", ""))


PORT.sets("isis authentication-mode md5 [plain | cipher] <key>", isis_port, "key", when=routes)
PORT.line("", undo="isis authentication-mode", when=routes)(lambda edit: setattr(isis_port(edit), "key", ""))
