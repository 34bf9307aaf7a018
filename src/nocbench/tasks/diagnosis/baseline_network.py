"""The healthy networks on which tasks are set."""

import random
from functools import cached_property, lru_cache

import networkx as nx

from nocbench.core.errors import InputError
from nocbench.network import designs
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.model.addresses import format_address
from nocbench.network.model.network import Flow, Network
from nocbench.network.model.network_file import network_to_data
from nocbench.network.protocols.records import End
from nocbench.tasks.diagnosis.schema import StoredNetwork
from nocbench.tasks.diagnosis.tickets import design_note
from nocbench.tasks.faults.base import Fault, Variant
from nocbench.tasks.faults.flow_context import FlowContext

BUILT_IN = "built-in"
"""The split of the frozen suites."""
BUILT_IN_SEEDS = 10
_RESERVED_SEEDS = 1000
_LARGEST_SMALL = 10


class BaselineNetwork:
    """Remembers what was worked out about one network, since many tasks share it."""

    def __init__(self, network: Network, near: ConvergedNetwork | None = None) -> None:
        self.network, self.converged = network, near.after(network) if near else ConvergedNetwork(network)
        self._candidates: dict[tuple[Variant, Flow], list[Fault]] = {}

    @cached_property
    def contexts(self) -> list[FlowContext]:
        """One for each flow that is meant to pass, and does."""
        flows = (flow for flow in self.network.flows if not flow.denied and self.converged.trace(flow).ok)
        return [FlowContext(self.converged, flow) for flow in flows]

    @cached_property
    def stored(self) -> StoredNetwork:
        return StoredNetwork(design_note=design_note(self.converged), data=network_to_data(self.network))

    @cached_property
    def graph(self) -> nx.Graph:
        graph = nx.MultiGraph([(link.a, link.b) for link in self.network.links if not link.spare])
        graph.add_nodes_from(self.network.devices)
        return graph

    @cached_property
    def _sole_links(self) -> set[frozenset[str]]:
        return set(map(frozenset, nx.bridges(self.graph)))

    def is_sole_link(self, end: End) -> bool:
        """Whether the network falls in two without the link of this port."""
        port = self.converged.state.nodes[end.device].ports[end.interface]
        return (
            bool(port.peer)
            and frozenset((end.device, port.peer.device if port.peer else "")) in self._sole_links
        )

    def candidates(self, variant: Variant, context: FlowContext) -> list[Fault]:
        # A rerouted flow belongs to one task. Remembering it would make later tasks depend on that one.
        known = self._candidates if context.converged is self.converged else {}
        if (variant, context.flow) not in known:
            known[variant, context.flow] = list(dict.fromkeys(variant.candidates(context)))
        return known[variant, context.flow]


def network_seed(split: str, *about: object) -> int:
    """The three splits draw from three disjoint sets of seeds."""
    number = random.Random(repr(about)).getrandbits(36)
    if split == BUILT_IN:
        return number % BUILT_IN_SEEDS
    return _RESERVED_SEEDS + 2 * number + (split == "test")


def designed_baseline(design: str, seed: int, size: int) -> BaselineNetwork:
    return (_many_small if size <= _LARGEST_SMALL else _last_large)(design, seed, size)


def _designed(design: str, seed: int, size: int) -> BaselineNetwork:
    network = designs.build(design, seed, size)
    if size > 1:
        network.name += f"-size{size}"
    _check_some_mtus(network, random.Random(f"mtu {design} {seed}"))
    return BaselineNetwork(network)


_many_small, _last_large = lru_cache(maxsize=32)(_designed), lru_cache(maxsize=1)(_designed)
_own: list[BaselineNetwork] = []


def forget_designed_baselines() -> None:
    _many_small.cache_clear()
    _last_large.cache_clear()


def own_baseline(network: Network) -> BaselineNetwork:
    """A user's network. What is remembered is a copy, since the user may edit the original."""
    if not _own or _own[0].network != network:
        baseline = BaselineNetwork(network.fork(*network.devices))
        _check_healthy(baseline)
        _own[:] = [baseline]
    return _own[0]


def _check_healthy(baseline: BaselineNetwork) -> None:
    for flow in baseline.network.flows:
        trace = baseline.converged.trace(flow)
        if not trace.as_intended:
            ends = f"from {flow.source} to {format_address(flow.destination)}"
            intent = "be denied" if flow.denied else "pass"
            raise InputError(
                f"the flow {ends} is meant to {intent}, and ends as {trace.outcome}",
                cure="Mend the network or the flow. `nocbench network trace` shows where it goes.",
            )
    if not baseline.contexts:
        raise InputError("the network has no flow that is meant to pass", cure="List some under `flows`.")


def _check_some_mtus(network: Network, rng: random.Random) -> None:
    """Huawei and H3C compare OSPF MTUs only when told to, which some operators do."""
    for link in network.links:
        ends = [
            network.devices[link.a].interfaces[link.a_port],
            network.devices[link.b].interfaces[link.b_port],
        ]
        if all(end.ospf for end in ends) and rng.random() < 0.4:
            for name, end in zip((link.a, link.b), ends, strict=True):
                if end.ospf and not network.devices[name].spec.ospf_checks_mtu:
                    end.ospf.checks_mtu = True
