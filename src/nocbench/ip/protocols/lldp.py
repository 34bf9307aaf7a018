"""LLDP neighbours."""

from nocbench.ip.model.interfaces import InterfaceKind
from nocbench.ip.protocols.state import Node


def discover(nodes: dict[str, Node]) -> None:
    for node in nodes.values():
        if node.device.lldp:
            node.lldp = {
                name: port.peer
                for name, port in node.ports.items()
                if port.up
                and port.peer
                and nodes[port.peer.device].device.lldp
                and InterfaceKind.WIRELESS
                not in (
                    node.device.interfaces[name].kind,
                    nodes[port.peer.device].device.interfaces[port.peer.interface].kind,
                )
            }
