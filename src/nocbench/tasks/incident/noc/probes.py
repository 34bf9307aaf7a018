"""Test traffic between hosts, and the way that one flow takes."""

from nocbench.core.tools import CallOutcome
from nocbench.network.live.probing import dice, exit_of, round_trip_loss
from nocbench.network.model.network import Flow
from nocbench.network.traffic.noise import lost_of
from nocbench.tasks.incident.noc.base import CallError, Noc, noc_tool, number, one_of
from nocbench.tasks.incident.noc.monitoring import probe_noise

PACKETS_A_SECOND = 50
_MOST_FLOWS, _MOST_PACKETS = 256, 30_000
_CLIENT, _SERVER = "The host that sends: its name or address.", "The host that answers: its name or address."
_PROTOCOL, _PORT = (
    one_of("tcp by default.", "tcp", "udp"),
    number("The server's port; 443 by default.", 1, 65535),
)


def _flow(noc: Noc, client: str, server: str, protocol: str, port: int, size: int = 84) -> Flow:
    flow = Flow(noc.host(client), noc.address(server), protocol, port, size, dont_fragment=protocol == "tcp")
    nodes = noc.live.steady.converged.state.nodes.values()
    owners = [node.device for node in nodes for _, own in node.addresses if own == flow.destination]
    if owners and not any(each.is_host for each in owners):
        raise CallError(f"{owners[0].name} is no host, and has no probe agent", CallOutcome.NOT_FOUND)
    return flow


def _ports(text: str) -> list[int]:
    found: list[int] = []
    for part in text.replace(",", " ").split():
        first, _, last = part.partition("-")
        if not all(
            e.isascii() and e.isdecimal() and len(e) < 6 and 0 < int(e) < 65536
            for e in (first, last or first)
        ):
            raise CallError("source_ports must be ports and ranges, such as 40000-40031,41000")
        found += range(int(first), int(last or first) + 1)
        if len(found) > _MOST_FLOWS:
            break
    if not 0 < len(found) <= _MOST_FLOWS:
        raise CallError(f"source_ports must name from 1 to {_MOST_FLOWS} ports")
    return found


@noc_tool(
    client=_CLIENT,
    server=_SERVER,
    protocol=_PROTOCOL,
    port=_PORT,
    source_ports="One flow for each; 40000-40015 by default. Ports and ranges, parted by commas.",
    packets=number("Round trips on each flow; 50 by default.", 1, 5000),
    size=number("Of the IP packets in both directions, in bytes; 200 by default.", 40, 1500),
)
def probe(
    noc: Noc,
    client: str,
    server: str,
    protocol: str = "tcp",
    port: int = 443,
    source_ports: str = "40000-40015",
    packets: int = 50,
    size: int = 200,
) -> str:
    """Send test flows between two hosts, and count the round trips that each loses. Every host has our
    probe agent, even one that gives no login.
    All packets meet the network as it is when the call begins."""
    flow, ports = _flow(noc, client, server, protocol, port, size), _ports(source_ports)
    if len(ports) * packets > _MOST_PACKETS:
        raise CallError(f"one call sends at most {_MOST_PACKETS:,} packets")
    noise, rng = probe_noise(noc, flow.source), dice(noc.live, flow)
    losses = 1 - (1 - round_trip_loss(noc.live, flow, ports)) * (1 - noise)
    lost = [lost_of(packets, loss, rng) for loss in losses.tolist()]
    noc.spend(len(ports) * packets / PACKETS_A_SECOND)
    summary = f"{sum(lost)} of {len(ports) * packets} round trips lost. By source port, of {packets} each:"
    return "\n".join([summary, *(f"{each} {count}" for each, count in zip(ports, lost, strict=True))])


@noc_tool(
    device="The router or switch to ask.",
    client=_CLIENT,
    server=_SERVER,
    source_port=number("The client's port.", 1, 65535),
    protocol=_PROTOCOL,
    port=_PORT,
    direction=one_of("request by default. A reply is hashed on its own.", "request", "reply"),
)
def hash_lookup(
    noc: Noc,
    device: str,
    client: str,
    server: str,
    source_port: int,
    protocol: str = "tcp",
    port: int = 443,
    direction: str = "request",
) -> str:
    """Ask one device by which interface and bundle member it sends one flow on, if any flow between the two
    hosts comes to it. Every device hashes the five-tuple with a seed of its own.
    Older software cannot be asked."""
    name, flow = noc.device(device).name, _flow(noc, client, server, protocol, port)
    if not noc.has_lookup(noc.network.devices[name]):
        raise CallError(f"the software of {name} has no hash lookup", CallOutcome.DENIED)
    found = exit_of(noc.live, name, flow, source_port, reply=direction == "reply")
    if found is None:
        return f"{name} sends on no {direction} between these two hosts."
    interface, member = found
    far = noc.live.wires.receiver(noc.live.wires.leaving[member])
    way = f"{interface.interface} member {member.interface}" if interface != member else member.interface
    return f"{name} sends it out of {way}, to {far.device} {far.interface}."
