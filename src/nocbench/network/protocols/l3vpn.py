"""Routes between a VRF and the VPNv4, EVPN and public tables (RFC 4364, RFC 9136, RFC 9252)."""

from dataclasses import replace

from nocbench.network.model.bgp import IPV4, Bgp, BgpPeer, Family
from nocbench.network.protocols.bgp_attributes import matching_nodes, through_policy, with_extras, with_policy
from nocbench.network.protocols.ldp import first_label
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.records import BgpPath, BgpState, EvpnType, Nlri
from nocbench.network.protocols.vxlan import member_domains

_FIRST_SERVICE_FUNCTION = 0x100  # above the static SIDs


class VpnTables:
    def __init__(self, node: Node, config: Bgp, state: BgpState, peers: list[BgpPeer]) -> None:
        device = node.device
        self._device, self._state = device, state
        self._importers: dict[Family, dict[str, list[str]]] = {Family.VPNV4: {}, Family.EVPN: {}}
        self._exports: dict[str, list[Family]] = {}
        self.import_policies: dict[str, str] = {}
        self.public_leaks: dict[str, list[tuple[str, str]]] = {}
        """By the table that routes come from: each table that they go to, with the policy."""
        has_vpnv4 = bool(device.vrfs) and any(Family.VPNV4 in peer.families for peer in peers)
        first = first_label(node) + 1 if device.vrfs else 0
        for number, (name, vrf) in enumerate(sorted(device.vrfs.items())):
            if not vrf.rd:
                continue
            table = config.tables.get(name)
            if vrf.import_policy:
                self.import_policies[name] = vrf.import_policy
            if vrf.public_import_policy:
                self.public_leaks.setdefault("", []).append((name, vrf.public_import_policy))
            if vrf.public_export_policy:
                self.public_leaks[name] = [("", vrf.public_export_policy)]
            state.labels[name] = first + number
            locator = device.srv6.locators.get(table.locator) if device.srv6 and table else None
            if locator:
                state.sids[name] = locator.prefix.network.address + _FIRST_SERVICE_FUNCTION + number
            self._exports[name] = (
                [Family.VPNV4]
                if has_vpnv4 or ((vrf.export_targets or vrf.export_policy) and not device.vtep)
                else []
            )
            if table and table.advertises_evpn and vrf.vni and device.vtep_address:
                self._exports[name].append(Family.EVPN)
            for family, targets in (
                (Family.VPNV4, vrf.import_targets),
                (Family.EVPN, vrf.evpn_import_targets),
            ):
                for target in targets:
                    self._importers[family].setdefault(target, []).append(name)
        for domain in member_domains(node).values():
            for target in domain.import_targets:
                self._importers[Family.EVPN].setdefault(target, [])
        self._leaks = device.bgp_rules.leaks_attributes and any(
            vrf.export_policy or {*self._importers[Family.VPNV4].get(target, ())} - {name}
            for name, vrf in device.vrfs.items()
            for target in vrf.export_targets or [""]
        )
        self._keeps_all = set(config.keeps_all_targets)
        if device.spec.reflector_keeps_all_targets:
            self._keeps_all.update(f for p in peers for f, on in p.families.items() if on.reflector_client)

    def wants(self, family: Family, path: BgpPath) -> bool:
        return family in self._keeps_all or not self._importers[family].keys().isdisjoint(path.targets)

    def exported(
        self, name: str, nlri: Nlri, best: BgpPath | None
    ) -> list[tuple[Family, Nlri, BgpPath | None]]:
        """What a VRF's best path becomes in each VPN family; None withdraws it."""
        found: list[tuple[Family, Nlri, BgpPath | None]] = []
        device = self._device
        for family in self._exports.get(name, ()):
            vrf, evpn = device.vrfs[name], family is Family.EVPN
            key = Nlri(nlri.prefix, vrf.rd, EvpnType.PREFIX if evpn else None)
            if best is None or best.imported_from:
                found.append((family, key, None))
                continue
            targets = vrf.evpn_export_targets if evpn else vrf.export_targets
            path = BgpPath(
                key,
                0,
                *best[2:6],  # from the AS path to the MED
                targets=tuple(dict.fromkeys([*targets, *best.targets]) if best.is_own else targets),
                color=best.color,
                label=None if evpn else self._state.labels[name],
                l3_vni=vrf.vni if evpn else None,
                sid=None if evpn else self._state.sids.get(name),
                extras=best.extras,
            )
            if self._leaks and not evpn:
                path = _with_origin(path, best)
            if vrf.export_policy and (nodes := matching_nodes(device, vrf.export_policy, best)):
                if device.generic_bgp:  # which takes no AS path and no zero preference from this policy
                    nodes = [
                        replace(n, prepend=[], local_preference=n.local_preference or None) for n in nodes
                    ]
                path = with_policy(device, path, nodes)
            elif vrf.export_policy and not device.bgp_rules.exports_unmatched:
                found.append((family, key, None))
                continue
            found.append((family, key, path))
        return found

    def taken(self, vrf: str, path: BgpPath) -> BgpPath | None:
        """What an imported path becomes in a VRF."""
        if path.peer is None and path.extras.home_next_hop:
            path = path._replace(next_hop=path.extras.home_next_hop)
        return through_policy(self._device, self.import_policies.get(vrf, ""), path)

    def leaked(self, home: str, policy: str, nlri: Nlri, best: BgpPath | None) -> tuple[Nlri, BgpPath | None]:
        """Between the public table and a VRF: the path's source there, and the path; None withdraws it."""
        key = Nlri(nlri.prefix, self._device.vrfs[home].rd if home else "")
        if best is None or best.imported_from or not (nodes := matching_nodes(self._device, policy, best)):
            return key, None
        path = BgpPath(key, *best[1:6], extras=best.extras, imported_from=IPV4)
        return key, with_policy(self._device, _with_origin(path, best), nodes)

    def importers(self, family: Family, path: BgpPath) -> list[str]:
        if family is Family.EVPN and (path.peer is None or not path.l3_vni):
            return []
        by_target, names = self._importers[family], []
        for target in path.targets:
            for name in by_target.get(target, ()):
                if name not in names and (path.peer or self._device.vrfs[name].rd != path.nlri.rd):
                    names.append(name)
        return names


def _with_origin(path: BgpPath, best: BgpPath) -> BgpPath:
    """For another VRF of the device, which ranks it by how its own VRF came by it."""
    extras = best.extras._replace(learnt_at_home=best.peer is not None, home_next_hop=best.next_hop)
    return with_extras(path, extras)._replace(external=best.external)
