"""Which stages of convergence read each field of the model, and so which a change must redo.

A field that is missing here is safe but slow: a network in which it is set always converges from nothing.
"""

from collections.abc import Iterator
from dataclasses import MISSING, Field, fields
from enum import Flag, auto
from operator import attrgetter
from typing import Any

from nocbench.network.model.bgp import Bgp, BgpPeer, BgpTable, Vrf
from nocbench.network.model.bgp_groups import resolved_peers
from nocbench.network.model.device import Device
from nocbench.network.model.firewall import Firewall
from nocbench.network.model.interfaces import Interface, IsisPort, OspfPort, Switchport
from nocbench.network.model.routing import Isis, Ospf, StaticRoute


class Stage(Flag):
    ROUTING = auto()
    """Addresses by DHCP, static routes, IGPs, labels, BGP's sessions and own routes, and tunnels. Each is
    set up again, and keeps what it finds unchanged."""
    SWITCHING = auto()
    """Links, bundles, spanning trees, VLANs, VRRP and hot standby. Routing follows."""
    BGP_POLICY = auto()
    """What one speaker accepts, prefers, imports, exports and sends. That speaker starts again."""


NONE = Stage(0)
"""Only forwarding and the command line read it."""
ROUTING = Stage.ROUTING
SWITCHING = Stage.SWITCHING | ROUTING
BGP_POLICY = Stage.BGP_POLICY | ROUTING
ALL = SWITCHING | BGP_POLICY

# A field's stages hold when it comes or goes. A class with a row of its own decides for its own fields.
_READERS: dict[type, dict[Stage, str]] = {
    Device: {
        NONE: "cdp vrrp_version_3 sends_unreachables sends_time_exceeded "
        "role site cluster owner uptime_s history static_macs static_arps acls source_nats management "
        "filters_switch_ports address_groups service_groups policy_routing "
        "nat_pools ipsec prefix_list_descriptions",
        ROUTING: "ip_routing default_gateway "
        "static_routes ospf isis dhcp_enabled dhcp_pools dhcp_excluded tunnel_policies "
        "eigrp key_chains",
        SWITCHING: "vtp lacp_priority snooping tunnels tracks probes bfd vlans lldp stp static_nats firewall",
        BGP_POLICY: "router_id vrfs bgp prefix_lists route_policies mpls "
        "vtep srv6 generic_bgp as_path_filters "
        "community_lists target_lists replications",
        ALL: "name platform serial oui interfaces bridge_domains",
    },
    Interface: {
        NONE: "sends_unreachables description acl_in acl_out policies nat_role answers_ping load_percent",
        ROUTING: "mtu dhcp_client dhcp_server dhcp_relays ospf isis ldp collects_hosts "
        "eigrp bandwidth_kbps delay bfd",
        SWITCHING: "aggregation wiring discovery native hsrp_version "
        "shutdown speed_mbps mac switchport bundle lacp vlan address6 vrrp pseudowire anycast",
        ALL: "name kind vrf address secondary_addresses",
    },
    Switchport: {
        NONE: "max_frame",
        SWITCHING: "trunk vlan allowed other_vlan untagged voice_vlan dynamic sends_dtp "
        "stp stp_edge stp_cost stp_tuning security trust",
    },
    Firewall: {NONE: "zones rules default_permit", SWITCHING: "hot_standby"},
    StaticRoute: {
        NONE: "description",
        ROUTING: "prefix next_hop interface vrf preference tag "
        "next_hop_vrf permanent track probe bfd_session bfd",
    },
    OspfPort: {
        ROUTING: "area process cost hello dead point_to_point priority checks_mtu key_id key plain_key bfd"
    },
    Ospf: {
        ROUTING: "id vrf router_id networks passive redistribute originates_default always_default "
        "reference_mbps active areas summaries default_route_metric default_route_type default_route_policy "
        "external_metric external_type external_tag filters_in filters_out stub_router preference "
        "inter_area_preference external_preference max_paths range_takes_highest_cost bfd"
    },
    IsisPort: {ROUTING: "process ipv6 level cost cost6 point_to_point passive padded_hellos key md5 bfd"},
    Isis: {
        ROUTING: "id net level wide_metrics leaks_level2 redistribute ipv6 multi_topology locator "
        "bfd binds_circuit_levels"
    },
    Bgp: {
        NONE: "activates_ipv4 compares_router_id deterministic_med graceful_restart timers",
        BGP_POLICY: "asn router_id peers tables keeps_all_targets groups session_templates policy_templates "
        "confederation confederation_peers cluster_id reflects_between_clients local_preference "
        "always_compares_med missing_med_is_worst ignores_as_path relaxes_multipath",
    },
    BgpPeer: {
        ROUTING: "address remote_as vrf description source_interface multihop shutdown password "
        "password_type ttl_hops checks_connected passive bfd timers",
        BGP_POLICY: "families local_as group template substitutes_as",
    },
    BgpTable: {
        ROUTING: "networks redistribute srv6_policies srv6_best_effort network_policies default_med "
        "redistributes_default redistributes_internal preferences installs_backup dampening",
        BGP_POLICY: "max_paths advertises_evpn locator max_internal_paths mixes_paths router_id aggregates "
        "additional_paths selected_paths filters_in filters_out",
    },
    Vrf: {
        NONE: "description vni_carrier",
        ROUTING: "tunnel_policy",
        BGP_POLICY: "rd import_targets export_targets export_policy vni "
        "evpn_import_targets evpn_export_targets import_policy public_import_policy public_export_policy",
    },
}
STAGES = {
    kind: {name: stages for stages, names in row.items() for name in names.split()}
    for kind, row in _READERS.items()
}
UNCLASSIFIED = {
    kind: missing
    for kind, known in STAGES.items()
    if (missing := [each for each in fields(kind) if each.name not in known])
}
_FIELDS = {
    kind: (names, attrgetter(*names)) for kind in STAGES if (names := [each.name for each in fields(kind)])
}


def stages_between(old: Any, new: Any, outer: Stage = ALL) -> Stage:
    """The stages that read what differs between two devices, or two parts of them."""
    kind = type(new)
    if kind is not type(old):
        return outer
    parts: Iterator[tuple[Any, Any, Stage]]
    if kind is dict and list(old) == list(new):  # Their order counts: it numbers the interfaces.
        parts = ((old[key], new[key], outer) for key in new)
    elif old == new and kind not in (dict, Device):
        return NONE
    elif kind is list and len(old) == len(new):
        parts = ((a, b, outer) for a, b in zip(old, new, strict=True))
    elif kind in STAGES:
        known = STAGES[kind]
        if (
            kind is Device
            and (old.acls, old.address_groups) != (new.acls, new.address_groups)
            and _filters_routes_by_acl(new)
        ):
            known = known | {"acls": BGP_POLICY}
        names, values = _FIELDS[kind]
        pairs = zip(values(old), values(new), names, strict=True)
        parts = ((a, b, known.get(name, ALL)) for a, b, name in pairs if a is not b and (a or b or a != b))
    else:
        return outer
    found = NONE
    for part in parts:
        if part[0] is not part[1] and (stages := stages_between(*part)):
            found |= stages
    return found


def _filters_routes_by_acl(device: Device) -> bool:
    matches = [node.match for nodes in device.route_policies.values() for node in nodes if node.match]
    families = [each for peer in resolved_peers(device) for each in peer.families.values()]
    tables = device.bgp.tables.values() if device.bgp else ()
    return (
        any(match.acls or match.next_hop_acls or match.source_acls for match in matches)
        or any(each.import_acl or each.export_acl for each in families)
        or any(process.filters_in or process.filters_out or process.areas for process in device.ospf)
        or any(table.filters_in or table.filters_out for table in tables)
        or bool(device.eigrp)
    )


def uses_unclassified(value: Any) -> bool:
    """Whether a device, or a part of it, sets a field that is missing from the table."""
    if not UNCLASSIFIED:
        return False
    kind = type(value)
    if kind is dict or kind is list:
        return any(map(uses_unclassified, value.values() if kind is dict else value))
    if kind not in STAGES:
        return False
    if any(getattr(value, each.name) != _default(each) for each in UNCLASSIFIED.get(kind, ())):
        return True
    return any(uses_unclassified(part) for name in STAGES[kind] if (part := getattr(value, name)))


def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()
