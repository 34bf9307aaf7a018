"""The BGP view and its address families."""

from nocbench.ip.model.addresses import Prefix, is_ipv6
from nocbench.ip.model.platforms import Feature
from nocbench.ip.model.routing import Bgp, BgpPeer, BgpTable, Family, PeerFamily
from nocbench.ip.vendors.base import RefusedError
from nocbench.ip.vendors.engine.changes import existing_interface
from nocbench.ip.vendors.engine.edit import Edit
from nocbench.ip.vendors.engine.language import View
from nocbench.ip.vendors.huawei.show.bgp_peers import NO_PEER
from nocbench.ip.vendors.huawei.views.core import SYSTEM, change_list, known_vrf, missing, new_view
from nocbench.ip.vendors.vrp_like.igp import declare_imports

BGP = new_view("bgp", "bgp")
UNICAST = new_view("bgp-af-ipv4", "ipv4-family unicast")
VPNV4 = new_view("bgp-af-vpnv4", "ipv4-family vpnv4")
EVPN = new_view("bgp-af-evpn", "l2vpn-family evpn")
INSTANCE = new_view("bgp-{vrf}", "ipv4-family vpn-instance {vrf}")

_PEER = "peer (<peer:ip> | <peer:ip6>)"
_AS = "<asn:1-4294967295>"


def _bgp(edit: Edit) -> Bgp:
    assert edit.device.bgp is not None
    return edit.device.bgp


def _table(edit: Edit) -> BgpTable:
    return _bgp(edit).tables.setdefault(edit.at("vrf", ""), BgpTable())


def _family(edit: Edit) -> Family:
    return Family(edit.at("family", Family.IPV4))


def _find(edit: Edit) -> BgpPeer | None:
    key = edit["peer"], edit.at("vrf", "")
    return next((each for each in _bgp(edit).peers if (each.address, each.vrf) == key), None)


def _peer(edit: Edit) -> BgpPeer:
    if (peer := _find(edit)) is None:
        raise RefusedError(NO_PEER)
    return peer


def _options(edit: Edit) -> PeerFamily:
    if (options := _peer(edit).families.get(_family(edit))) is None:
        raise RefusedError("Error: The peer is not enabled in this address family.")
    return options


@SYSTEM.line(f"bgp [{_AS}]", undo=True, when=Feature.ROUTING)
def _open(edit: Edit) -> None:
    device = edit.device
    if device.bgp is None and (edit.undo or "asn" not in edit):
        raise RefusedError("Error: BGP is not running.")
    device.bgp = device.bgp or Bgp(edit["asn"])
    if edit.get("asn", device.bgp.asn) != device.bgp.asn:
        raise RefusedError(f"Error: BGP is already running. The AS is {device.bgp.asn}.")
    if edit.undo:
        device.bgp = None
    else:
        edit.enter(BGP)


BGP.sets("router-id <address>", _bgp, "router_id")
BGP.accepts("ipv4-family unicast", enter=UNICAST)
UNICAST.accepts("undo synchronization")


@BGP.line("ipv4-family vpnv4=family:vpnv4 [unicast]", undo=True)
@BGP.line("l2vpn-family evpn=family:evpn", undo=True, when=Feature.VXLAN)
def _vpn_family(edit: Edit) -> None:
    family = Family(edit["family"])
    if not edit.undo:
        edit.enter(VPNV4 if family is Family.VPNV4 else EVPN, family=family)
        return
    change_list(edit, _bgp(edit).keeps_all_targets, [family])
    for peer in _bgp(edit).peers:
        peer.families.pop(family, None)


@BGP.line("ipv4-family vpn-instance <vrf>", undo=True)
def _instance(edit: Edit) -> None:
    bgp, vrf = _bgp(edit), known_vrf(edit)
    if edit.undo:
        bgp.tables.pop(vrf, None)
        bgp.peers = [each for each in bgp.peers if each.vrf != vrf]
    else:
        bgp.tables.setdefault(vrf, BgpTable())
        edit.enter(INSTANCE, vrf=vrf)


def _setting(view: View, words: str, value: str, attribute: str, unset: object, *, session: bool) -> None:
    """`peer X words value`, whose negation keeps the peer and may leave the value out."""
    owner = _peer if session else _options

    @view.line(f"{_PEER} {words} {value}", undo=f"{_PEER} {words} [{value}]" if value else True)
    def _set(edit: Edit) -> None:
        setattr(owner(edit), attribute, unset if edit.undo else edit.get("value", True))


def _declare_session(view: View) -> None:
    @view.line(f"{_PEER} as-number {_AS}")
    def _add(edit: Edit) -> None:
        if (peer := _find(edit)) is None:
            families = {} if is_ipv6(edit["peer"]) else {Family.IPV4: PeerFamily()}
            _bgp(edit).peers.append(BgpPeer(edit["peer"], edit["asn"], edit.at("vrf", ""), families=families))
        elif peer.remote_as != edit["asn"]:
            raise RefusedError(f"Error: The peer already exists in AS {peer.remote_as}.")

    @view.line("", undo=f"{_PEER} [as-number [{_AS}]]")
    def _remove(edit: Edit) -> None:
        _bgp(edit).peers.remove(_peer(edit))

    @view.line(f"{_PEER} connect-interface <interface>", undo=f"{_PEER} connect-interface [<interface>]")
    def _source(edit: Edit) -> None:
        _peer(edit).source_interface = "" if edit.undo else existing_interface(edit)

    @view.line(f"{_PEER} ebgp-max-hop [<hops:1-255>]", undo=True)
    def _hops(edit: Edit) -> None:
        _peer(edit).multihop = 1 if edit.undo else edit.get("hops", 255)

    _setting(view, "description", "<value:text>", "description", "", session=True)
    _setting(view, "ignore", "", "shutdown", False, session=True)


def _declare_family(view: View) -> None:
    @view.line(f"{_PEER} enable", undo=True)
    def _enable(edit: Edit) -> None:
        if edit.undo:
            _peer(edit).families.pop(_family(edit), None)
        else:
            _peer(edit).families.setdefault(_family(edit), PeerFamily())

    filters = f"{_PEER} (route-policy=kind:policy | ip-prefix=kind:prefix_list)"

    @view.line(
        f"{filters} <name> <direction:import|export>", undo=f"{filters} [<name>] <direction:import|export>"
    )
    def _filter(edit: Edit) -> None:
        options, attribute = _options(edit), f"{edit['direction']}_{edit['kind']}"
        if edit.undo and edit.get("name") not in (None, getattr(options, attribute)):
            raise missing("configuration")
        setattr(options, attribute, "" if edit.undo else edit["name"])

    @view.line(f"{_PEER} allow-as-loop [<count:1-10>]", undo=True)
    def _loops(edit: Edit) -> None:
        _options(edit).allowed_as_loops = 0 if edit.undo else edit.get("count", 1)

    _setting(view, "reflect-client", "", "reflector_client", False, session=False)
    _setting(view, "next-hop-local", "", "next_hop_self", False, session=False)
    _setting(view, "default-route-advertise", "", "originates_default", False, session=False)


def _natural_length(address: int) -> int:
    return 8 if address >> 31 == 0 else 16 if address >> 30 == 2 else 24


def _declare_table(view: View) -> None:
    declare_imports(view, lambda edit: _table(edit).redistribute, "direct|static|ospf|isis")
    view.sets("maximum load-balancing [ebgp | ibgp] <paths:1-128>", _table, "max_paths")

    @view.line("network <address> [<mask>]", undo=True)
    def _network(edit: Edit) -> None:
        prefix = Prefix(edit["address"], edit.get("mask", _natural_length(edit["address"]))).network
        if edit.undo and prefix not in _table(edit).networks:
            raise missing("network")
        change_list(edit, _table(edit).networks, [prefix])


for _view in (BGP, INSTANCE):
    _declare_session(_view)
for _view in (BGP, UNICAST, INSTANCE):  # the BGP view stands for the IPv4 unicast family
    _declare_table(_view)
for _view in (BGP, UNICAST, INSTANCE, VPNV4, EVPN):
    _declare_family(_view)


@VPNV4.line("policy vpn-target", undo=True)
@EVPN.line("policy vpn-target", undo=True)
def _target_filter(edit: Edit) -> None:
    bgp, family = _bgp(edit), _family(edit)
    others = [each for each in bgp.keeps_all_targets if each is not family]
    bgp.keeps_all_targets = sorted([*others, family], reverse=True) if edit.undo else others


_setting(VPNV4, "prefix-sid", "", "prefix_sid", False, session=False)
EVPN.line(f"{_PEER} advertise irb")(_options)
INSTANCE.sets("advertise l2vpn evpn", _table, "advertises_evpn", when=Feature.VXLAN)
INSTANCE.sets("segment-routing ipv6 locator <name>", _table, "locator", when=Feature.SRV6)


@INSTANCE.line(
    "segment-routing ipv6 (traffic-engineer=policies [best-effort=fallback] | best-effort=fallback)",
    undo=True,
    when=Feature.SRV6,
)
def _steering(edit: Edit) -> None:
    table = _table(edit)
    table.srv6_policies = "policies" in edit and not edit.undo
    table.srv6_best_effort = "fallback" in edit and not edit.undo
