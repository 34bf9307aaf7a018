"""VLANs, switch ports, STP, LLDP and static MAC and ARP entries."""

from nocbench.ip.commands.world import BadArgumentError
from nocbench.ip.model.interfaces import InterfaceKind, Switchport
from nocbench.ip.model.platforms import Feature
from nocbench.ip.model.services import StaticArp, StaticMac
from nocbench.ip.vendors.base import RefusedError
from nocbench.ip.vendors.engine.changes import existing_interface
from nocbench.ip.vendors.engine.edit import Edit
from nocbench.ip.vendors.huawei.views.core import SYSTEM, known_vrf, missing, new_view
from nocbench.ip.vendors.huawei.views.interfaces import PORT
from nocbench.ip.vendors.vrp_like.mstp import bridge, declare_mstp

VLAN = new_view("vlan{vlan}", "vlan {vlan}")
REGION = new_view("mst-region", "stp region-configuration")


def _switchport(edit: Edit) -> Switchport:
    if edit.interface.switchport is None:
        raise RefusedError("Error: The interface is not a Layer 2 interface, or is a member of a trunk.")
    return edit.interface.switchport


def _is_switched(edit: Edit) -> bool:
    return edit.interface.switchport is not None


def _is_trunk(edit: Edit) -> bool:
    return _is_switched(edit) and _switchport(edit).trunk


def _is_access(edit: Edit) -> bool:
    return _is_switched(edit) and not _switchport(edit).trunk


def _is_radio(edit: Edit) -> bool:
    return _is_access(edit) and edit.interface.kind is InterfaceKind.WIRELESS


@SYSTEM.line("vlan <vlan>", undo=True, when=Feature.SWITCHING)
@SYSTEM.line("vlan batch <vlans>", undo=True, when=Feature.SWITCHING)
def _vlans(edit: Edit) -> None:
    device = edit.device
    vlans = set(edit.get("vlans") or [edit["vlan"]])
    if not edit.undo:
        device.vlans = dict(sorted((dict.fromkeys(vlans - {1}, "") | device.vlans).items()))
        if "vlan" in edit:
            edit.enter(VLAN, vlan=edit["vlan"])
    elif 1 in vlans:
        raise RefusedError("Error: The default VLAN cannot be deleted.")
    elif any(each.kind is InterfaceKind.VLAN and each.vlan in vlans for each in device.interfaces.values()):
        raise RefusedError("Error: The VLAN has a L3 interface. Please delete it first.")
    else:
        device.vlans = {vlan: name for vlan, name in device.vlans.items() if vlan not in vlans}
        device.static_macs = [each for each in device.static_macs if each.vlan not in vlans]
        for port in (each.switchport for each in device.interfaces.values()):
            if port and not port.trunk and port.vlan in vlans:
                port.vlan = 1


@VLAN.line("(description | name) <text>", undo="(description | name) [<text>]")
def _name(edit: Edit) -> None:
    edit.device.vlans[edit.at("vlan")] = "" if edit.undo else edit["text"]


@PORT.line("port link-type <type:access|trunk>", undo="port link-type [access | trunk]", when=_is_switched)
def _link_type(edit: Edit) -> None:
    port, trunk = _switchport(edit), edit.get("type") == "trunk"
    if port.trunk != trunk:
        port.trunk, port.vlan, port.allowed = trunk, 1, [1] if trunk else []


@PORT.line("port trunk allow-pass vlan (<vlans> | all)", undo=True, when=_is_trunk)
def _allow(edit: Edit) -> None:
    port, vlans = _switchport(edit), set(edit.get("vlans", range(1, 4095)))
    port.allowed = sorted(set(port.allowed) - vlans if edit.undo else {*port.allowed, *vlans})


PORT.sets("port default vlan <vlan>", _switchport, "vlan", when=_is_access)
PORT.sets("port hybrid (pvid | untagged) vlan <vlan>", _switchport, "vlan", when=_is_radio)
PORT.sets("port trunk pvid vlan <vlan>", _switchport, "vlan", when=_is_trunk)
PORT.sets("jumboframe enable <bytes:64-12288>", _switchport, "max_frame", when=_is_switched)

# These exist on every interface, so that on a routed one they are refused and not taken as the global line.
PORT.sets("stp enable", _switchport, "stp", True, when=Feature.STP)
PORT.sets("stp disable", _switchport, "stp", False, when=Feature.STP)
PORT.sets("stp [instance 0] cost <cost:1-200000000>", _switchport, "stp_cost", when=Feature.STP)
PORT.sets(
    "stp edged-port <state:enable|disable>",
    _switchport,
    "stp_edge",
    lambda edit: edit["state"] == "enable",
    when=Feature.SWITCHING,
)


@PORT.line("lldp enable", undo=True)
def _port_lldp(edit: Edit) -> None:
    if edit.undo:
        raise RefusedError("Error: LLDP cannot be disabled on one interface of this device.")


SYSTEM.sets("lldp enable", lambda edit: edit.device, "lldp", True)
SYSTEM.sets("stp enable", bridge, "enabled", True, when=Feature.STP)
SYSTEM.sets("stp disable", bridge, "enabled", False, when=Feature.STP)
declare_mstp(SYSTEM, REGION)


@SYSTEM.line("mac-address static <mac> <interface> vlan <vlan>", when=Feature.SWITCHING)
def _static_mac(edit: Edit) -> None:
    name, device = existing_interface(edit), edit.device
    port = device.interfaces[name].switchport if name in device.interfaces else None
    if port is None and not edit.saved:
        raise BadArgumentError("interface")
    kept = [each for each in device.static_macs if (each.mac, each.vlan) != (edit["mac"], edit["vlan"])]
    device.static_macs = [*kept, StaticMac(edit["mac"], edit["vlan"], name)]


@SYSTEM.line("", undo="mac-address static [<mac>] {<interface> | vlan <vlan>}", when=Feature.SWITCHING)
@SYSTEM.line("", undo="mac-address <mac> {<interface> | vlan <vlan>}", when=Feature.SWITCHING)
def _remove_static_mac(edit: Edit) -> None:
    held = edit.device.static_macs
    kept = [
        each for each in held if any(getattr(each, name) != value for name, value in edit.arguments.items())
    ]
    if len(kept) == len(held):
        raise missing("MAC address entry")
    edit.device.static_macs = kept


@SYSTEM.line(
    "arp static <address> <mac> [vpn-instance <vrf>]",
    undo="arp static <address> [<mac>] [vpn-instance <vrf>]",
)
def _static_arp(edit: Edit) -> None:
    held, vrf = edit.device.static_arps, known_vrf(edit)
    same = [each for each in held if (each.address, each.vrf) == (edit["address"], vrf)]
    if edit.undo and not any(edit.get("mac", each.mac) == each.mac for each in same):
        raise missing("ARP entry")
    held[:] = [each for each in held if each not in same]
    if not edit.undo:
        held.append(StaticArp(edit["address"], edit["mac"], vrf))
