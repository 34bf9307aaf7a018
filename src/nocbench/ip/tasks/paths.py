"""Makes a path-restoration task."""

import random

import networkx as nx

from nocbench.ip.answers.labels import Label
from nocbench.ip.faults.scene import Scene
from nocbench.ip.forwarding.live import Live
from nocbench.ip.forwarding.outcomes import Trace
from nocbench.ip.tasks import metadata, search
from nocbench.ip.tasks.clutter import draw_clutter
from nocbench.ip.tasks.draft import Draft, open_draft
from nocbench.ip.tasks.evidence import Terminal, distinct, golden_step
from nocbench.ip.tasks.patches import patch_between, patched
from nocbench.ip.tasks.schema import Case
from nocbench.ip.tasks.sites import Site
from nocbench.ip.tasks.tickets import is_large, path_ticket
from nocbench.ip.tasks.walk import MAX_PATHS, path_facts, path_lines

_SHARES = (64, 20, 24)  # of one, two, and more paths, as in CTBench's Table 12
_REROUTED = 0.3
_SHORTEST = 0.15


def choose_flow(rng: random.Random, site: Site, vendor: str) -> Scene | None:
    """Long ways are likelier than short ones, and so are those that the cabling alone does not tell."""
    tiers: list[list[Scene]] = [[], [], []]
    for scene in site.scenes:
        count = len(path_lines(scene.trace))
        crosses = not vendor or any(scene.device(hop.device).vendor == vendor for hop in scene.hops)
        if (
            not is_large(scene.flow)
            and count <= MAX_PATHS
            and crosses
            and len(scene.trace.branches[0].hops) > 1
        ):
            tiers[min(count, len(tiers)) - 1].append(scene)
    if not any(tiers):
        return None
    tier = rng.choices(tiers, [share * bool(tier) for share, tier in zip(_SHARES, tiers, strict=True)])[0]
    weights = [
        len(scene.trace.branches[0].hops) ** 2 * (_SHORTEST if is_shortest(site.live, scene.trace) else 1)
        for scene in tier
    ]
    return rng.choices(tier, weights)[0]


def is_shortest(live: Live, trace: Trace) -> bool:
    """Whether the paths are just those with the fewest hops over the links that are up."""
    nodes = live.state.nodes
    graph = nx.Graph(
        (name, port.peer.device)
        for name in nodes
        for port in nodes[name].ports.values()
        if port.up and port.peer
    )
    taken = {tuple(hop.device for hop in branch.hops) for branch in trace.branches}
    first = trace.branches[0].hops
    return taken == set(map(tuple, nx.all_shortest_paths(graph, first[0].device, first[-1].device)))


def draft_path(rng: random.Random, site: Site, scene: Scene, decoys: bool) -> Draft:
    if not decoys:
        return open_draft(site, scene, ())
    draft = open_draft(site, scene, draw_clutter(rng, scene))
    if rng.random() < _REROUTED:
        draft = _rerouted(rng, draft)
    draft.decoys = search.add_decoys(rng, site, draft.stage, draft.scene, [])
    return draft


def _rerouted(rng: random.Random, draft: Draft) -> Draft:
    """With one redundant link of the path shut, the design note no longer tells the way."""
    site, network = draft.site, draft.stage.healthy
    ports = site.candidates(Label.SHUTDOWN, draft.scene)
    for fault in rng.sample(ports, min(len(ports), 3)):
        live = Live(fault.apply(network))
        trace = live.trace(draft.scene.flow)
        if trace.ok and len(path_lines(trace)) <= MAX_PATHS:
            if all(live.trace(flow).ok == site.live.trace(flow).ok for flow in network.flows):
                clutter = patch_between(site.network, fault.apply(patched(site.network, [draft.clutter])))
                return open_draft(site, Scene(live, trace.flow), clutter)
    return draft


def finish_path(rng: random.Random, draft: Draft, task_id: str) -> list[Case]:
    live = draft.stage.live(draft.stage.everything)
    trace, terminal = live.trace(draft.scene.flow), Terminal(live, {})
    paths = path_lines(trace)
    steps = distinct(golden_step(fact, terminal) for fact in path_facts(live, trace))
    case = draft.case(
        id=task_id,
        kind="path",
        ticket=path_ticket(rng, draft.site.live, trace.flow),
        truth={
            "standard_answer": {"paths": paths},
            "golden_solution_path": {"golden_solution_length": len(steps), "steps": steps},
        },
        metadata={
            "data_labels": metadata.path_labels(trace, paths),
            "fewest_hops": is_shortest(live, trace),
            **metadata.common("path", live, trace, steps),
        },
    )
    return [case]
