"""Reads a whole configuration of Huawei, H3C or Cisco. Patterns list the vendors' spellings side by side."""

from functools import lru_cache

from nocbench.tasks.reference.reading import overlays, routing, security
from nocbench.tasks.reference.reading.outline import Outline, outline
from nocbench.tasks.reference.reading.settings import BOTH_LEVELS, Port, Settings
from nocbench.tasks.reference.reading.words import (
    ALL_VLANS,
    IP,
    MAC,
    address,
    is_bundle,
    is_gateway,
    mac_key,
    network,
    numbers,
    port_name,
    vlans,
)

_DEFAULT_MTU, _DEFAULT_PRIORITY = 1500, 100
_STATIC_MAC = rf"mac-address static ({MAC}) vlan (\d+)"


def read_configuration(vendor: str, text: str) -> Settings:
    root, settings = outline(text), Settings()
    stanzas = {port_name(vendor, found[1]): lines for found, lines in root.each(r"interface (\S+)$")}
    bundles = {numbers(name)[0]: name for name in stanzas if is_bundle(name) and "." not in name}
    for name, lines in stanzas.items():
        port = settings.ports[name] = _port(vendor, name, lines).copy()
        if group := lines.value(r"(?:eth-trunk|channel-group|port link-aggregation group) (\d+)"):
            port.bundle = bundles.get(int(group), "")
        for entry in lines.matches(_STATIC_MAC):
            settings.static_macs[mac_key(entry[1]), int(entry[2])] = name
    _read_neighbors(vendor, root, settings)
    settings.stp = not root.has("stp disable|no spanning-tree vlan")
    for _, lines in root.each("ip pool |ip dhcp pool |dhcp server ip-pool "):
        for found in lines.matches(rf"network ({IP}) (?:mask )?({IP})"):
            if gateway := lines.value(rf"(?:gateway-list|default-router) ({IP})"):
                settings.pools[network(found[1], found[2])] = address(gateway)
    routing.read_routing(vendor, root, settings)
    overlays.read_overlays(vendor, root, stanzas, settings)
    security.read_security(vendor, root, stanzas, settings)
    return settings


@lru_cache(maxsize=16384)
def _port(vendor: str, name: str, lines: Outline) -> Port:
    port = Port(name)
    _read_port(vendor, port, lines)
    return port


def _read_port(vendor: str, port: Port, lines: Outline) -> None:
    port.mtu = int(lines.value(r"(?:ip )?mtu (\d+)") or _DEFAULT_MTU)
    port.tag = numbers(port.name)[0] if is_gateway(port.name) else None
    if not lines.children:
        return
    port.description = lines.value("description (.*)")
    port.shutdown = lines.has("shutdown")
    port.vrf = lines.value(r"(?:ip binding vpn-instance|(?:ip )?vrf forwarding) (\S+)")
    if tag := lines.value(r"(?:dot1q termination vid|vlan-type dot1q(?: vid)?|encapsulation dot1Q) (\d+)"):
        port.tag = int(tag)
    _read_switching(vendor, port, lines)
    if own := lines.value(r"ipv6 address ([0-9A-Fa-f:]+)/"):
        port.address6 = address(own)
    for found in lines.matches(rf"ip address ({IP}) (\S+)$"):
        port.address, port.subnet = address(found[1]), network(found[1], found[2])
        _read_routed(vendor, port, lines)


def _read_switching(vendor: str, port: Port, lines: Outline) -> None:
    port.trunk = lines.has("port link-type trunk|switchport mode trunk")
    port.stp = not lines.has("stp disable|undo stp enable|spanning-tree bpdufilter enable")
    if not port.trunk:
        port.vlan = int(
            lines.value(r"(?:port (?:default|access|hybrid pvid)|switchport access) vlan (\d+)") or 1
        )
        return
    port.vlan = int(lines.value(r"(?:port trunk pvid|switchport trunk native) vlan (\d+)") or 1)
    listed = lines.values(r"(?:port trunk (?:allow-pass|permit)|switchport trunk allowed) vlan (.*)")
    port.allowed = vlans(" ".join(listed)) if listed or vendor != "cisco" else ALL_VLANS
    if vendor != "cisco" and not lines.has(r"undo port trunk \S+ vlan 1$"):
        port.allowed |= {1}


def _read_routed(vendor: str, port: Port, lines: Outline) -> None:
    for group in lines.matches(rf"vrrp (?:vrid )?(\d+) (?:virtual-ip|ip) ({IP})"):
        priority = lines.value(rf"vrrp (?:vrid )?{group[1]} priority (\d+)")
        port.virtual[address(group[2])] = int(priority or _DEFAULT_PRIORITY)
    port.mac = mac_key(lines.value(f"mac-address ({MAC})"))
    port.collects_hosts = vendor != "huawei" or lines.has("arp collect host enable")
    if area := lines.value(r"(?:ip )?ospf (?:enable )?\d+ area (\S+)"):
        port.area = routing.area_number(area)
    port.hello = int(lines.value(r"(?:ospf timer hello|ip ospf hello-interval) (\d+)") or port.hello)
    port.dead = int(lines.value(r"(?:ospf timer dead|ip ospf dead-interval) (\d+)") or 0) or None
    port.checks_mtu = (
        not lines.has("ip ospf mtu-ignore") if vendor == "cisco" else lines.has("ospf mtu-enable")
    )
    port.isis = lines.has("isis enable|ip router isis")
    port.passive = lines.has("isis silent")
    port.levels = frozenset(numbers(lines.value(r"isis circuit-\w+ (level\S+)"))) or BOTH_LEVELS
    for found in lines.matches(r"(?:ip )?(ospf|isis) (?:cost|metric) (\d+)"):
        port.costs[found[1]] = int(found[2])
    for found in lines.matches(
        r"(?:ip )?(ospf|isis) (?:authentication-mode|message-digest-key|password).* (\S+)$"
    ):
        port.keys[found[1]] = found[2]
    port.serves_dhcp = lines.has("dhcp select|ip helper-address")
    port.nat_role = lines.value("ip nat (inside|outside)$")


def _read_neighbors(vendor: str, root: Outline, settings: Settings) -> None:
    for found in root.matches(rf"arp (?:static |vrf (\S+) )?({IP}) ({MAC})(?:.* vpn-instance (\S+))?"):
        settings.static_arps[found[1] or found[4] or "", address(found[2])] = mac_key(found[3])
    for found in root.matches(rf"mac-address static ({MAC}) (\S+) vlan (\d+)"):
        settings.static_macs[mac_key(found[1]), int(found[3])] = port_name(vendor, found[2])
    for found in root.matches(rf"mac address-table static ({MAC}) vlan (\d+) interface (\S+)"):
        settings.static_macs[mac_key(found[1]), int(found[2])] = port_name(vendor, found[3])
