"""For each topic of a command, what is suspected when one types it, and what its output would show."""

from nocbench.network.commands.topics import Topic
from nocbench.tasks.reference.ticket import Ticket

_ROUTE = "a missing or wrong route", "its routes show where it sends the packets"
_BY_TOPICS = {
    (Topic.PING,): ("that packets are lost", "a ping shows whether they are"),
    (Topic.CONFIG,): ("a wrong setting", "the configuration shows what it was told to do"),
    (Topic.ROUTES, Topic.ROUTE_LOOKUP, Topic.IPV6_ROUTES): _ROUTE,
    (Topic.IP_INTERFACE_DETAIL, Topic.IP_INTERFACE_BRIEF, Topic.IPV6_INTERFACE_BRIEF): (
        "a wrong address or a dead interface",
        "its interfaces show their addresses and states",
    ),
    (Topic.INTERFACE_BRIEF, Topic.INTERFACE_DESCRIPTION): (
        "a port that is down",
        "the list of ports shows their states and what each is meant to face",
    ),
    (Topic.INTERFACE_DETAIL, Topic.INTERFACE_COUNTERS): (
        "a port that is full or has too small an MTU",
        "the port's details show its load and its MTU",
    ),
    (Topic.LLDP_BRIEF, Topic.LLDP_DETAIL): ("a link that is down", "LLDP shows who is heard on each port"),
    (Topic.ARP,): ("a next hop that does not answer", "the ARP table shows whether it was resolved"),
    (Topic.MAC_TABLE, Topic.PORT_VLANS, Topic.TRUNKS, Topic.VLANS): (
        "a VLAN that does not get through",
        "the switching tables show where its frames go",
    ),
    (Topic.LAG, Topic.LAG_SUMMARY): ("a bundle with members out", "its state shows which carry traffic"),
    (Topic.STP, Topic.STP_BRIEF, Topic.STP_REGION): (
        "a loop or a blocked port",
        "spanning tree shows whether it runs, and what it blocks",
    ),
    (Topic.VRRP, Topic.VRRP_BRIEF, Topic.HRP_STATE): (
        "that the wrong member of a pair is active",
        "its state shows which one is",
    ),
    (Topic.OSPF_PEERS, Topic.ISIS_PEERS): (
        "an adjacency that is down",
        "the neighbours show which links the protocol uses",
    ),
    (Topic.OSPF_INTERFACES,): ("that another way is cheaper", "the OSPF interfaces show their costs"),
    (Topic.BGP_PEERS, Topic.BGP_VPNV4_PEERS, Topic.BGP_EVPN_PEERS): (
        "a BGP session that is down",
        "the peers show each session's state",
    ),
    (Topic.BGP_ROUTES, Topic.BGP_VPNV4_ROUTES, Topic.BGP_EVPN_ROUTES): (
        "a route that BGP does not pass on",
        "its table shows what it has and sends",
    ),
    (Topic.VRFS,): ("a wrong VRF or route target", "the VRFs show their targets and interfaces"),
    (Topic.PSEUDOWIRES, Topic.VXLAN_TUNNELS, Topic.SRV6_POLICIES, Topic.SRV6_SIDS): (
        "a tunnel that is down or leads elsewhere",
        "its state shows where it ends",
    ),
    (Topic.ZONES, Topic.SECURITY_POLICY, Topic.SECURITY_RULE, Topic.SESSIONS, Topic.ACLS): (
        "a rule that drops the flow",
        "the zones, rules and sessions show what is let through",
    ),
    (Topic.NAT, Topic.NAT_SERVERS): ("a missing translation", "the NAT rules show what is translated"),
}
_SUSPICIONS = {topic: words for topics, words in _BY_TOPICS.items() for topic in topics}


def suspicion_for(topic: Topic) -> tuple[str, str]:
    name = topic.replace("_", " ")
    return _SUSPICIONS.get(topic, (f"something amiss in the {name}", "this shows the present state"))


def suspicion_about(address: str, ticket: Ticket) -> tuple[str, str]:
    """For the look-up of one route."""
    if address == "0.0.0.0":
        return "that the default route is missing too", "IOS shows the default route only when asked for it"
    if address == str(ticket.destination):
        return "a missing or wrong route to the destination", "the look-up shows where it sends the flow"
    return f"that {address} is not reached", "the look-up shows where that address lies"
