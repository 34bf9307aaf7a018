"""Cisco IOS and IOS XE."""

from nocbench.network.commands.patterns import Grammar
from nocbench.network.commands.topics import Topic

VRF = "[vrf <vrf>]"
DETAIL = "[detail=detail]"
PREFIX = "<address> [<mask:dotted>]"
PEER_ROUTES = "neighbors <peer> (advertised-routes=advertised | routes=received | received-routes=received)"
BGP_PREFIX = "(<address> [<mask:dotted>] | <prefix>) [longer-prefixes=longer]"
BGP_FILTER = (
    "community=communities [<community> [exact-match=exact]] "
    "| community-list <community_list> [exact-match=exact] | filter-list <as_path_filter> "
    "| prefix-list <prefix_list> | regexp <pattern> | route-map <policy>"
)
BGP = "show (ip bgp [ipv4 unicast] | bgp [ipv4 unicast])"
VPNV4 = "show (ip bgp vpnv4 | bgp vpnv4 unicast) (all | vrf <vrf>)"
EVPN = "show [ip] bgp l2vpn evpn [all]"
EIGRP = f"show (ip eigrp | eigrp address-family ipv4) {VRF} [<process>]"

ROWS = (
    (Topic.TERMINAL, "terminal (length <number> | width <number> | no monitor)"),
    (Topic.TERMINAL, "enable"),
    (Topic.EXIT, "(exit | logout | quit | end)"),
    (Topic.CONFIG, "show running-config [all]"),
    (Topic.CONFIG_INTERFACE, "show running-config interface <interface>"),
    (Topic.CONFIG_SECTION, "show running-config (vrf=section:vrf [<name>] | partition <section> [<name>])"),
    (Topic.SAVED_CONFIG, "show startup-config"),
    (Topic.VERSION, "show version"),
    (Topic.CLOCK, "show clock"),
    (Topic.HARDWARE, "show inventory"),
    (Topic.LOG, "show logging [last <count>]"),
    (Topic.ALARMS, "show facility-alarm status"),
    (Topic.CPU, "show processes cpu [sorted]"),
    (Topic.MEMORY, "show (processes memory [sorted] | memory [statistics])"),
    (Topic.INTERFACE_DETAIL, "show interfaces [<interface>]"),
    (Topic.INTERFACE_BRIEF, "show interfaces [<interface>] status [err-disabled=down]"),
    (Topic.INTERFACE_DESCRIPTION, "show interfaces [<interface>] description"),
    (Topic.INTERFACE_COUNTERS, "show interfaces [<interface>] counters [errors=errors]"),
    (Topic.PORT_VLANS, "show interfaces [<interface>] switchport"),
    (Topic.TRUNKS, "show interfaces [<interface>] trunk"),
    (Topic.IP_INTERFACE_BRIEF, "show ip interface brief [<interface>]"),
    (Topic.IP_INTERFACE_DETAIL, "show ip interface [<interface>]"),
    (Topic.LAG_SUMMARY, "show etherchannel [<number>] summary"),
    (Topic.LAG, "show etherchannel [<number>] detail"),
    (Topic.LAG_MEMBERS, "show lacp [<number>] (neighbor | internal=view:internal)"),
    (Topic.LAG_MEMBERS, "show pagp=view:pagp [<number>] neighbor"),
    (Topic.VLANS, "show vlan [id <vlan>]"),
    (Topic.VLAN_BRIEF, "show vlan brief"),
    (Topic.SUBINTERFACES, "show vlans [<vlan>]"),
    (Topic.VTP, "show vtp status"),
    (Topic.MAC_TABLE, "show mac address-table count=totals"),
    (
        Topic.MAC_TABLE,
        "show (mac address-table | mac-address-table) [<kind:dynamic|static>] {address <mac> | "
        "interface <interface> | vlan <vlan>}",
    ),
    (Topic.LLDP_BRIEF, "show lldp neighbors [<interface>]"),
    (Topic.LLDP_DETAIL, "show lldp neighbors [<interface>] detail"),
    (Topic.CDP, f"show cdp [neighbors=neighbors [<interface>] {DETAIL} | interface=ports [<interface>]]"),
    (Topic.CDP, "show cdp entry=neighbors <name>"),
    (Topic.PORT_SECURITY, "show port-security [interface <interface> | address=addresses]"),
    (Topic.SNOOPING, "show ip (dhcp snooping [binding=bindings] | source binding=bindings)"),
    (Topic.ARP_INSPECTION, "show ip arp inspection [vlan <vlan> | interfaces=ports]"),
    (
        Topic.STP,
        f"show spanning-tree [vlan <vlan> | mst=mst [<instance>]] [interface <interface> | active] {DETAIL}",
    ),
    (Topic.STP_BRIEF, "show spanning-tree summary [totals=totals]"),
    (Topic.STP_ROOT, "show spanning-tree [vlan <vlan>] (root | bridge=own)"),
    (Topic.STP_BLOCKED, "show spanning-tree [vlan <vlan>] (blockedports | inconsistentports=inconsistent)"),
    (Topic.STP_REGION, "show spanning-tree mst configuration"),
    (Topic.ARP, f"show (ip arp | arp) {VRF} [<address> | <interface>]"),
    (Topic.ROUTES, f"show ip route {VRF} [connected=protocol:direct | <protocol:static|isis|bgp>]"),
    (Topic.ROUTES, f"show ip route {VRF} <protocol:ospf|eigrp> [<process>]"),
    (Topic.ROUTE_LOOKUP, f"show ip route {VRF} {PREFIX} [longer-prefixes=longer]"),
    (Topic.ROUTE_SUMMARY, f"show ip route {VRF} summary"),
    (Topic.FIB, f"show ip cef {VRF} [{PREFIX}] {DETAIL}"),
    (Topic.IPV6_ROUTES, f"show ipv6 route {VRF} [<address:address6>]"),
    (Topic.IPV6_INTERFACE_BRIEF, "show ipv6 interface brief"),
    (Topic.IPV6_INTERFACE_DETAIL, "show ipv6 interface [<interface>]"),
    (Topic.ADJACENCIES, "show adjacency [<interface>]"),
    (Topic.IPV6_NEIGHBORS, "show ipv6 neighbors"),
    (Topic.PROTOCOLS, f"show ip protocols {VRF}"),
    (Topic.OSPF, "show ip ospf [<process>]"),
    (Topic.OSPF_PEERS, "show ip ospf [<process>] (neighbor | neighbors) [<interface>]"),
    (
        Topic.OSPF_PEER_DETAIL,
        "show ip ospf [<process>] (neighbor | neighbors) ([<interface> | <peer>] detail | <peer>)",
    ),
    (Topic.OSPF_INTERFACES, "show ip ospf [<process>] interface (brief | <interface>)"),
    (Topic.OSPF_INTERFACES, "show ip ospf [<process>] interface=detail"),
    (
        Topic.OSPF_DATABASE,
        "show ip ospf [<process>] database "
        "[(<kind:router|network|summary> | external=kind:ase | "
        "nssa-external=kind:nssa | asbr-summary=kind:asbr)"
        " [<address>]]",
    ),
    (Topic.OSPF_ROUTES, "show ip ospf [<process>] (rib | route)"),
    (Topic.OSPF_ERRORS, "show ip ospf [<process>] traffic [<interface>]"),
    (Topic.OSPF_BORDERS, "show ip ospf [<process>] border-routers"),
    (Topic.OSPF_VIRTUAL_LINKS, "show ip ospf [<process>] virtual-links"),
    (Topic.OSPF_SUMMARIES, "show ip ospf [<process>] summary-address"),
    (Topic.EIGRP, "show eigrp protocols"),
    (Topic.EIGRP_PEERS, f"{EIGRP} neighbors {DETAIL} [<interface>]"),
    (Topic.EIGRP_INTERFACES, f"{EIGRP} interfaces {DETAIL} [<interface>]"),
    (Topic.EIGRP_TOPOLOGY, f"{EIGRP} topology [all-links=all | {PREFIX} | <prefix>]"),
    (Topic.BFD_SESSIONS, "show bfd neighbors [details=detail]"),
    (Topic.TRACKS, "show track [<number>] [brief=brief]"),
    (Topic.TRACKED_ROUTES, "show ip route track-table"),
    (Topic.PROBE_RESULTS, "show ip sla statistics [<number>]"),
    (Topic.PROBE_SUMMARY, "show ip sla summary"),
    (Topic.PROBE_SETTINGS, "show ip sla configuration [<number>]"),
    (Topic.ISIS, "show (isis | clns) protocol"),
    (Topic.ISIS_PEERS, f"show (isis | clns) neighbors {DETAIL}"),
    (Topic.ISIS_INTERFACES, "show clns interface [<interface>]"),
    (Topic.ISIS_DATABASE, "show isis database [<level:level-1|level-2>] [detail=detail | verbose=detail]"),
    (Topic.ISIS_ROUTES, f"show isis rib [{PREFIX}]"),
    (Topic.BGP_PEERS, f"{BGP} [all] (summary | neighbors=detail [<peer>])"),
    (Topic.BGP_ROUTES, f"{BGP} [{BGP_PREFIX} | {PEER_ROUTES}]"),
    (Topic.BGP_ROUTES, f"{BGP} ({BGP_FILTER})"),
    (Topic.BGP_ROUTES, "show [ip] bgp all=all"),
    (Topic.BGP_GROUPS, f"{BGP} peer-group [<name>]"),
    (Topic.BGP_GROUPS, "show ip bgp vpnv4 (all=all | vrf <vrf>) peer-group [<name>]"),
    (Topic.BGP_VPNV4_PEERS, f"{VPNV4} (summary | neighbors=detail [<peer>])"),
    (Topic.BGP_VPNV4_ROUTES, f"{VPNV4} [{BGP_PREFIX} | labels=labels | {PEER_ROUTES}]"),
    (Topic.BGP_VPNV4_ROUTES, f"{VPNV4} ({BGP_FILTER})"),
    (Topic.BGP_EVPN_PEERS, f"{EVPN} (summary | neighbors=detail [<peer>])"),
    (
        Topic.BGP_EVPN_ROUTES,
        f"{EVPN} [route-type (2=kind:mac | 3=kind:inclusive | 5=kind:prefix) | {PEER_ROUTES}]",
    ),
    (Topic.BGP_AS_PATH_FILTERS, "show ip as-path-access-list [<name>]"),
    (Topic.BGP_COMMUNITY_LISTS, "show ip community-list [<name>]"),
    (Topic.BGP_TARGET_LISTS, "show ip extcommunity-list [<name>]"),
    (Topic.PREFIX_LISTS, f"show ip prefix-list {DETAIL} [<name>]"),
    (Topic.ROUTE_POLICIES, "show route-map [<name>]"),
    (Topic.VRFS, "show [ip] vrf [brief | detail=detail] [<vrf>]"),
    (Topic.VRF_INTERFACES, "show ip vrf interfaces [<vrf>]"),
    (Topic.MPLS_INTERFACES, "show mpls interfaces"),
    (Topic.LDP_SESSIONS, f"show mpls ldp neighbor [<peer>] {DETAIL}"),
    (Topic.LDP_PEERS, "show mpls ldp discovery"),
    (Topic.LDP_BINDINGS, "show mpls ldp bindings [<address> <mask>]"),
    (Topic.LSPS, f"show mpls forwarding-table {VRF} [<address> [<mask>]] {DETAIL}"),
    (Topic.PSEUDOWIRES, f"show mpls l2transport vc [<vc>] {DETAIL}"),
    (Topic.BRIDGE_DOMAINS, "show bridge-domain [<bd>]"),
    (Topic.VXLAN_TUNNELS, "show nve peers"),
    (Topic.VXLAN_VNIS, f"show nve vni [<vni>] {DETAIL}"),
    (Topic.EVPN_INSTANCES, f"show l2vpn evpn evi {DETAIL}"),
    (Topic.SRV6_POLICIES, "show segment-routing traffic-eng policy (all | name <name>)"),
    (Topic.SRV6_SIDS, "show segment-routing srv6 sid"),
    (Topic.SRV6_LOCATORS, "show segment-routing srv6 locator"),
    (Topic.VRRP, "show vrrp [all | detail | interface <interface>]"),
    (Topic.VRRP_BRIEF, "show vrrp [interface <interface>] brief [all]"),
    (Topic.HSRP, "show standby [<interface> [<group>]] [brief=brief] [all]"),
    (Topic.DHCP_CLIENT, "show dhcp lease"),
    (Topic.DHCP_POOLS, "show ip dhcp pool [<name>]"),
    (Topic.DHCP_LEASES, "show ip dhcp binding"),
    (Topic.DHCP_RELAY, "show ip helper-address [<interface>]"),
    (Topic.ACLS, "show (ip access-lists | access-lists) [<name>]"),
    (Topic.ADDRESS_SETS, "show object-group [name <name> | <name>]"),
    (Topic.POLICY_ROUTE_BINDINGS, "show ip policy"),
    (Topic.IKE_SAS, "show crypto (isakmp | ikev2=ikev2) sa"),
    (Topic.IKE_PROPOSALS, "show crypto isakmp policy"),
    (Topic.IPSEC_SAS, f"show crypto ipsec sa [peer <peer>] {DETAIL}"),
    (Topic.IPSEC_SESSIONS, f"show crypto session [remote <peer>] {DETAIL}"),
    (Topic.IPSEC_POLICIES, "show crypto map [tag <name>]"),
    (Topic.IPSEC_PROPOSALS, "show crypto ipsec transform-set"),
    (Topic.ZONES, "show zone security [<name>]"),
    (Topic.NAT, "show ip nat statistics"),
    (Topic.NAT_SESSIONS, f"show ip nat translations {VRF} [verbose=detail]"),
    (
        Topic.PING,
        f"ping {VRF} [ip] <address> {{source <source> | source <interface> | size <size> | df-bit=df | "
        "repeat <count> | timeout <timeout>}",
    ),
    (
        Topic.TRACEROUTE,
        f"traceroute {VRF} [ip] <address> {{source <source> | source <interface> | numeric=numeric | "
        "probe <probes> | timeout <timeout> | ttl <first_ttl> <ttl>}",
    ),
    (Topic.TRANSCEIVERS, "show interfaces [<interface>] transceiver"),
    (
        Topic.HASH_ROUTE,
        f"show ip cef {VRF} exact-route <source> [src-port <source_port:count>] <destination> "
        "[dest-port <port:count>]",
    ),
    (
        Topic.HASH_MEMBER,
        "show etherchannel load-balance hash-result interface port-channel <number> "
        "(ip <source> <destination> | mixed <source> <source_port:count> <destination> <port:count>)",
    ),
    (Topic.MPLS_PING, "ping mpls ipv4 (<address> <mask:dotted> | <prefix>) {repeat <count> | size <size>}"),
    (Topic.MPLS_VC_PING, "ping mpls pseudowire <address> <vc> {repeat <count> | size <size>}"),
)

CHANGES = (
    "(configure | write | copy | erase | delete | format | rename | no | debug | install)",
    "(clear | reload | clock set | redundancy force-switchover)",
    "(interface | shutdown | hostname | vlan | router | access-list | ip route | ip address | ip nat)",
)

PORTS = {
    "ge": "GigabitEthernet",
    "eth": "Ethernet",
    "fe": "FastEthernet",
    "10ge": "TenGigabitEthernet",
    "25ge": "TwentyFiveGigE",
    "40ge": "FortyGigabitEthernet",
    "100ge": "HundredGigE",
    "lag": "Port-channel",
    "vlan": "Vlan",
    "loopback": "Loopback",
    "null": "Null",
    "tunnel": "Tunnel",
    "nve": "nve",
    "bdi": "BDI",
    "serial": "Serial",
    "dialer": "Dialer",
    "2ge": "TwoGigabitEthernet",
    "5ge": "FiveGigabitEthernet",
    "50ge": "FiftyGigE",
    "200ge": "TwoHundredGigE",
    "400ge": "FourHundredGigE",
    "appge": "AppGigabitEthernet",
    "mgmt": "mgmt",
    "pos": "POS",
    "atm": "ATM",
    "cellular": "Cellular",
    "multilink": "Multilink",
    "template": "Virtual-Template",
    "bvi": "BVI",
}

GRAMMAR = Grammar(ROWS, CHANGES, PORTS)
