"""What the hash lookup and MPLS pings find, whoever prints it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nocbench.network.commands.world import BadArgumentError
from nocbench.network.forwarding.hashing import PROTOCOL_NUMBERS, hop_at, member_of, packet_key
from nocbench.network.forwarding.label_probes import lsp_trace
from nocbench.network.forwarding.observations import Echo
from nocbench.network.forwarding.outcomes import Branch, Hop, Packet
from nocbench.network.model.interfaces import InterfaceKind
from nocbench.network.model.network import Flow
from nocbench.network.telemetry.transceivers import Reading
from nocbench.network.vendors.base import Context, number_of

_PROTOCOLS = {number: name for name, number in PROTOCOL_NUMBERS.items()}


class Exit(NamedTuple):
    interface: str
    next_hop: int


def readings(context: Context) -> list[tuple[str, Reading | None]]:
    """Of the port named, or of all. A port has a module if it has a fibre."""
    ports = [each for each in context.interfaces() if each.kind is InterfaceKind.PHYSICAL]
    if context.get("interface") and not ports:
        raise BadArgumentError("interface")
    return [(each.name, context.converged.transceiver(context.device.name, each.name)) for each in ports]


def asked_packet(context: Context) -> Packet:
    """With ports and no protocol, it is TCP."""
    ports = context.get("source_port", 0), context.get("port", 0)
    protocol = context.get("protocol", "tcp" if any(ports) else "icmp")
    if (name := _PROTOCOLS.get(protocol, protocol)) not in PROTOCOL_NUMBERS:
        raise BadArgumentError("protocol")
    return Packet(context.address("source") or 0, context.address("destination") or 0, name, *ports)


def hashed_member(context: Context) -> str | None:
    """Of the bundle with the command's `number`. None if no member is selected."""
    bundles = (each for each in context.device.interfaces.values() if each.kind is InterfaceKind.BUNDLE)
    bundle = next((each for each in bundles if number_of(each.name) == context.get("number")), None)
    if bundle is None:
        raise BadArgumentError("number")
    return member_of(packet_key(asked_packet(context)), context.node, bundle.name)


def hashed_exit(context: Context) -> Exit | None:
    """None if the device would not send the packet on."""
    packet = asked_packet(context)
    for branches in _ways(context, packet):
        hop: Hop | None = hop_at(packet_key(packet), branches, context.device.name)
        if hop and hop.out_interface:
            return Exit(hop.out_interface, hop.next_hop or packet.destination)
    return None


def _ways(context: Context, packet: Packet) -> Iterator[list[Branch]]:
    """As a flow between two hosts, which may pass in a tunnel; then by the device's own table.

    The end with the lower port is taken for the server.
    """
    reply = 0 < packet.source_port < packet.destination_port
    client, server = (packet.destination, packet.source) if reply else (packet.source, packet.destination)
    port, trace = (packet.source_port if reply else packet.destination_port) or None, context.converged.trace
    for name, node in context.converged.state.nodes.items():
        if node.device.is_host and ("", client) in node.addresses:
            traced = trace(Flow(name, server, packet.protocol, port))
            yield traced.all_branches[len(traced.branches) :] if reply else list(traced.branches)
    own = Flow(context.device.name, packet.destination, source_address=packet.source or None)
    yield list(trace(replace(own, vrf=context.get("vrf", ""))).branches)


def lsp_echoes(context: Context, endpoint: int, length: int = 32) -> list[Echo] | None:
    """None if there is no LSP to send them on."""
    state, size = context.converged.state, context.get("size", 100)
    traced = lsp_trace(state, context.device.name, endpoint, size) if length == 32 else None
    return context.converged.echoes(traced, context.count()) if traced else None


def pseudowire_echoes(context: Context) -> tuple[int, list[Echo]] | None:
    """With the peer's address. None unless the pseudowire with the command's `vc` is up."""
    for name, state in context.node.pseudowires.items():
        wire = context.device.interfaces[name].pseudowire
        if wire and state.up and wire.vc_id == context.get("vc") and context.address() in (None, wire.peer):
            if context.get("encapsulation") in (None, "vlan" if wire.tagged else "ethernet"):
                echoes = lsp_echoes(context, wire.peer)
                return (wire.peer, echoes) if echoes else None
    return None


def whole_times(echoes: list[Echo]) -> list[int]:
    return [max(round(echo.rtt_ms), 1) for echo in echoes if echo.rtt_ms is not None]


def least_mean_most(times: list[int]) -> str:
    return f"{min(times)}/{sum(times) // len(times)}/{max(times)}"
