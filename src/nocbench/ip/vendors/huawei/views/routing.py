"""Static routes, OSPF, IS-IS, routing policies and VPN instances."""

from nocbench.ip.model.addresses import Prefix
from nocbench.ip.model.platforms import Feature
from nocbench.ip.model.routing import Isis, Ospf, StaticRoute, Vrf
from nocbench.ip.vendors.base import RefusedError
from nocbench.ip.vendors.engine.changes import existing_interface, remove_vrf
from nocbench.ip.vendors.engine.edit import Edit
from nocbench.ip.vendors.huawei.views.core import (
    SYSTEM,
    TARGETS,
    absent,
    change_targets,
    known_vrf,
    missing,
    new_view,
    sets_one,
)
from nocbench.ip.vendors.huawei.words import NULL
from nocbench.ip.vendors.vrp_like.igp import declare_isis, declare_ospf, isis_process
from nocbench.ip.vendors.vrp_like.rules import declare_prefix_list, declare_route_policy, policy_node

OSPF = new_view("ospf-{process}", "ospf {process}")
AREA = new_view("ospf-{process}-area-{dotted}", "area {dotted}")
ISIS = new_view("isis-{process}", "isis {process}")
POLICY = new_view("route-policy", "route-policy {policy} {action} node {node}")
VRF = new_view("vpn-instance-{vrf}", "ip vpn-instance {vrf}")
VRF_FAMILY = new_view("vpn-instance-{vrf}-af-ipv4", "ipv4-family")

_ROUTE = "ip route-static [vpn-instance <vrf>] <address> <mask>"
_WAY = "<interface> [<next_hop:ip>] | <next_hop:ip>"
_OPTIONS = "[preference <preference:1-255>] [description <text>]"


def _route(edit: Edit) -> StaticRoute:
    to_null = edit.get("interface", NULL) == NULL
    if edit.get("interface") == NULL and "next_hop" in edit:
        raise RefusedError("Error: The next-hop address is invalid.")
    return StaticRoute(
        Prefix(edit["address"], edit["mask"]).network,
        edit.get("next_hop"),
        "" if to_null else existing_interface(edit),
        known_vrf(edit),
        None if edit.get("preference") == 60 else edit.get("preference"),
        edit.get("text", ""),
    )


def _way(route: StaticRoute) -> tuple[object, ...]:
    return route.vrf, route.prefix, route.interface, route.next_hop


@SYSTEM.line(f"{_ROUTE} ({_WAY}) {_OPTIONS}")
def _add_route(edit: Edit) -> None:
    route = _route(edit)
    if route.prefix.address != edit["address"]:
        edit.say("Info: The destination address and mask of the configured static route mismatched.")
        edit.say(f"The static route {route.prefix} was generated.")
    edit.device.static_routes = [
        *(each for each in edit.device.static_routes if _way(each) != _way(route)),
        route,
    ]


@SYSTEM.line("", undo=f"{_ROUTE} [{_WAY}] {_OPTIONS}")
def _remove_route(edit: Edit) -> None:
    route, held = _route(edit), edit.device.static_routes
    named = [
        each
        for each in held
        if (each.vrf, each.prefix) == (route.vrf, route.prefix)
        and edit.get("next_hop", each.next_hop) == each.next_hop
        and edit.get("interface") in (None, NULL if each.blackhole else each.interface)
    ]
    if not named:
        raise RefusedError("Error: The route does not exist.")
    held[:] = [each for each in held if each not in named]


@SYSTEM.line("", undo="ip route-static [vpn-instance <vrf>] all")
def _remove_routes(edit: Edit) -> None:
    vrf = known_vrf(edit)
    edit.device.static_routes = [each for each in edit.device.static_routes if each.vrf != vrf]


@SYSTEM.line("ospf [<process:1-65535>] {router-id <address> | vpn-instance <vrf>}", when=Feature.ROUTING)
def _ospf(edit: Edit) -> None:
    number, vrf = edit.get("process", 1), known_vrf(edit)
    process = next((each for each in edit.device.ospf if each.id == number), None)
    if process is None:
        edit.device.ospf.append(process := Ospf(number, vrf))
    elif vrf not in ("", process.vrf):
        raise RefusedError("Error: The OSPF process is bound to another instance.")
    process.router_id = edit.get("address", process.router_id)
    edit.enter(OSPF, process=number)


@SYSTEM.line("", undo="ospf <process:1-65535>", when=Feature.ROUTING)
def _remove_ospf(edit: Edit) -> None:
    device = edit.device
    if not any(each.id == edit["process"] for each in device.ospf):
        raise missing("OSPF process")
    device.ospf = [each for each in device.ospf if each.id != edit["process"]]
    for port in (each.ospf for each in device.interfaces.values()):
        if port and port.process == edit["process"]:
            port.area, port.process = None, 1


declare_ospf(
    OSPF,
    AREA,
    in_other_area="Error: The network has been configured in another area.",
    no_network=absent("network"),
)


@SYSTEM.line("isis [<process:1-65535>]", undo="isis <process:1-65535>", when=Feature.ROUTING)
def _isis(edit: Edit) -> None:
    device, number = edit.device, edit.get("process", 1)
    if edit.undo:
        if device.isis is None or device.isis.id != number:
            raise missing("ISIS process")
        device.isis = None
        for interface in device.interfaces.values():
            interface.isis = None
        return
    device.isis = device.isis or Isis(number)
    if device.isis.id != number:
        raise RefusedError("Error: The number of ISIS processes has reached the upper limit.")
    edit.enter(ISIS, process=number)


declare_isis(ISIS, no_entity=absent("network entity"))
ISIS.sets("import-route isis level-2 into level-1", isis_process, "leaks_level2")
ISIS.sets("ipv6 enable [topology (ipv6 | standard)]", isis_process, "ipv6")
ISIS.sets("segment-routing ipv6 locator <name>", isis_process, "locator", when=Feature.SRV6)

declare_prefix_list(SYSTEM, "ip ip-prefix", missing=absent("filter list"), when=Feature.ROUTING)
declare_route_policy(SYSTEM, POLICY, missing=absent("route-policy"), when=Feature.ROUTING)
POLICY.sets("if-match ip-prefix <name>", policy_node, "prefix_list")
POLICY.sets("apply as-path <path:1-4294967295+> additive", policy_node, "prepend")
POLICY.sets(
    "apply extcommunity color <color:target>",
    policy_node,
    "color",
    lambda edit: int(edit["color"].split(":")[1]),
)


def _vrf(edit: Edit) -> Vrf:
    return edit.device.vrfs[edit.at("vrf")]


@SYSTEM.line("ip vpn-instance <vrf>", undo=True, when=Feature.ROUTING)
def _vpn_instance(edit: Edit) -> None:
    if edit.undo:
        remove_vrf(edit.device, known_vrf(edit))
    else:
        edit.device.vrfs.setdefault(edit["vrf"], Vrf())
        edit.enter(VRF, vrf=edit["vrf"])


VRF.accepts("ipv4-family [unicast]", enter=VRF_FAMILY)
VRF.sets("description <text>", _vrf, "description")
sets_one(VRF, "vxlan vni <vni:1-16777215>", _vrf, "vni", when=Feature.VXLAN)

# VRP takes the family's lines in the instance's view too.
for _view in (VRF, VRF_FAMILY):
    _view.sets("route-distinguisher <target>", _vrf, "rd")
    _view.sets("export route-policy <name>", _vrf, "export_policy")
    _view.sets("tnl-policy <name>", _vrf, "tunnel_policy")
    _view.accepts("apply-label per-instance")

    @_view.line(TARGETS, undo=True)
    @_view.line(f"{TARGETS} evpn=evpn", undo=True, when=Feature.VXLAN)
    @_view.line("", undo="vpn-target all [evpn=evpn]")
    def _targets(edit: Edit) -> None:
        vrf = _vrf(edit)
        if "evpn" in edit:
            change_targets(edit, vrf.evpn_export_targets, vrf.evpn_import_targets)
        else:
            change_targets(edit, vrf.export_targets, vrf.import_targets)
