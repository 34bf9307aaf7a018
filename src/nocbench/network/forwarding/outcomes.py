"""What a trace finds."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from nocbench.network.model.network import Flow
from nocbench.network.protocols.routes import Route, Tunnel


class Outcome(StrEnum):
    DELIVERED = "delivered"
    CONGESTED = "congested"  # it arrives, with loss and delay
    NO_SOURCE_ADDRESS = "no_source_address"
    NO_ROUTE = "no_route"
    BLACKHOLED = "blackholed"
    ROUTING_LOOP = "routing_loop"
    NO_NEIGHBOR = "no_neighbor"  # nothing answers ARP
    WRONG_MAC = "wrong_mac"  # a static ARP or MAC entry sends the frame astray
    DUPLICATE_MAC = "duplicate_mac"
    STORM = "storm"  # the VLAN has an open loop
    TOO_BIG = "too_big"
    DENIED_BY_ACL = "denied_by_acl"
    DENIED_BY_POLICY = "denied_by_policy"
    NO_REVERSE_PATH = "no_reverse_path"  # uRPF dropped it
    NO_SESSION = "no_session"  # a reply met a firewall that had not seen the request
    TUNNEL_BROKEN = "tunnel_broken"
    MISDELIVERED = "misdelivered"  # it reached a device that is not the one meant

    @property
    def arrives(self) -> bool:
        return self in _ARRIVING


_ARRIVING, _DELIVERED = (Outcome.DELIVERED, Outcome.CONGESTED), Outcome.DELIVERED


class Packet(NamedTuple):
    source: int
    destination: int
    protocol: str = "icmp"
    source_port: int = 0
    destination_port: int = 0
    size: int = 84
    dont_fragment: bool = False
    reply: bool = False
    dscp: int = 0
    icmp_error: int = 0
    """Of an ICMP error: its type, times 256, plus its code."""


class Action(StrEnum):
    ROUTE = "route"  # by a routing table, as the source does too
    BRIDGE = "bridge"  # by a MAC table, or between a circuit and its pseudowire
    TRANSIT = "transit"  # inside a tunnel, by the label or the outer address
    RECEIVE = "receive"


class Check(NamedTuple):
    """A filter's or a translator's decision."""

    kind: str
    """acl, policy, session, nat, urpf, traffic (a traffic policy), pbr or ipsec."""
    name: str
    """Of the ACL or the security rule; `default` when no security rule matched."""
    permitted: bool = True
    rule: int | None = None
    """The ACL rule's index, or the security rule's id; None when none matched."""
    interface: str = ""


class Hop(NamedTuple):
    """One visit to a device."""

    device: str
    action: Action
    packet: Packet
    """As it arrived. Inside a tunnel it is the packet carried, but for GRE and IPsec the outer one."""
    in_port: str = ""
    out_port: str = ""
    """Physical ports: of a bundle, the lowest selected member."""
    in_interface: str = ""
    out_interface: str = ""
    """The routed interfaces, or for a bridge the ports or bundles. With a tunnel, the underlay's."""
    vrf: str = ""
    vlan: int | None = None
    """In which this device bridged the frame, before or after routing it."""
    route: Route | None = None
    next_hop: int | None = None
    """The address that it resolved with ARP."""
    tunnel: Tunnel | None = None
    """The one that the packet is in as it leaves."""
    underlay_route: Route | None = None
    """The route to the tunnel's endpoint or next segment."""
    checks: tuple[Check, ...] = ()
    translated: Packet | None = None
    outers: tuple[Packet, ...] = ()
    """The GRE and IPsec packets that it took the packet out of, or put it into."""
    mtu: int = 0
    """That of the tunnel for which the packet was too big."""

    @property
    def target(self) -> int:
        """The address that a route is looked up for: the destination after any translation."""
        return (self.translated or self.packet).destination


@dataclass(frozen=True, slots=True)
class Branch:
    """One way through the network. It ends at its last hop."""

    hops: tuple[Hop, ...]
    outcome: Outcome
    replies: tuple["Branch", ...] = ()
    """Every way back, once the request has arrived."""


@dataclass(frozen=True, slots=True)
class Trace:
    flow: Flow
    branches: tuple[Branch, ...]

    @property
    def all_branches(self) -> list[Branch]:
        """There and back, each once."""
        replies = {id(reply): reply for branch in self.branches for reply in branch.replies}
        return [*self.branches, *replies.values()]

    @property
    def failures(self) -> list[Branch]:
        return [branch for branch in self.all_branches if branch.outcome is not _DELIVERED]

    @property
    def ok(self) -> bool:
        """Every branch arrives unharmed, there and back."""
        return not self.failures

    @property
    def blocked(self) -> bool:
        """No request gets a reply."""
        return not any(reply.outcome.arrives for branch in self.branches for reply in branch.replies)

    @property
    def as_intended(self) -> bool:
        return self.blocked if self.flow.denied else self.ok

    @property
    def outcome(self) -> Outcome:
        """The first failure's; an outage goes before congestion."""
        outcomes = [branch.outcome for branch in self.failures]
        return min(outcomes, key=lambda outcome: outcome.arrives, default=Outcome.DELIVERED)
