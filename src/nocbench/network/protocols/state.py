"""The steady state of a network."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from nocbench.network.model.device import Device
from nocbench.network.model.network import Network
from nocbench.network.model.rule_tables import Rules
from nocbench.network.protocols.link_state import Calculated, Database
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.records import End, Lease
from nocbench.network.protocols.spf import Graph, Topology
from nocbench.network.protocols.vlans import Bridging


@dataclass(slots=True)
class State:
    network: Network
    nodes: dict[str, Node]
    bridging: Bridging
    leases: dict[End, Lease] = field(default_factory=dict)
    """By client."""
    topologies: dict[Hashable, Topology] = field(default_factory=dict)
    """Of the IGPs. A state starts with those of the state before it."""
    databases: dict[Hashable, Database[Any]] = field(default_factory=dict, compare=False)
    """Likewise."""
    indexed: dict[str, Rules] = field(default_factory=dict, compare=False)
    """By device. A state starts with those of the state before it."""
    passages: dict[tuple[str, str, int], Any] = field(default_factory=dict, init=False, compare=False)
    """Forwarding's, once the state is steady. A copy of the state starts with none."""

    def rules(self, device: Device) -> Rules:
        held = self.indexed.get(device.name)
        if held is None or held.device is not device:
            held = self.indexed[device.name] = Rules(device)
        return held

    def database(self, key: Hashable, flooded: Database[Calculated]) -> Database[Calculated]:
        """An earlier one of this key, with the routes that it has worked out, if it is the same."""
        held = self.databases.get(key)
        if held is None or not held.is_same_as(flooded):
            held = self.databases[key] = flooded
        return held

    def topology(self, key: Hashable, graph: Graph) -> Topology:
        """The shortest paths in a graph. Those that an earlier graph of this key shares are kept."""
        held = self.topologies.get(key)
        if held is None or held.graph != graph:
            held = self.topologies[key] = Topology(graph)
        return held
