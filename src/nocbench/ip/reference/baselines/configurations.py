"""Every configuration that can be read, and the paths that its port descriptions suggest."""

import re
from itertools import islice, pairwise

import networkx as nx

from nocbench.ip.commands.topics import Topic
from nocbench.ip.reference.baselines.brief import Brief
from nocbench.ip.reference.baselines.guess import direct_path
from nocbench.ip.reference.reading.configuration import read_configuration
from nocbench.ip.reference.reading.settings import Settings
from nocbench.ip.reference.reading.words import is_bundle

MOST_PATHS = 8


def read_configurations(brief: Brief) -> dict[str, Settings]:
    texts = {name: brief.console.show(name, Topic.CONFIG) for name in brief.equipment}
    return {name: read_configuration(brief.vendors[name], text) for name, text in texts.items() if text}


def shortest_paths(brief: Brief, configurations: dict[str, Settings]) -> list[str]:
    """By hops alone: no table, cost or policy is looked at."""
    names = "|".join(map(re.escape, sorted(brief.vendors, key=len, reverse=True)))
    cables: nx.DiGraph[str] = nx.DiGraph()
    for device, settings in configurations.items():
        for port in reversed(settings.ports.values()):  # so that a bundle's lowest member stands
            far = re.search(rf"({names})[ _](\S+)", port.description)
            if far and not port.shutdown and not is_bundle(port.name):
                cables.add_edge(device, far[1], port=port.name)
                if far[1] not in configurations:
                    cables.add_edge(far[1], device, port=far[2])
    try:
        paths = list(islice(nx.all_shortest_paths(cables, brief.source, brief.destination), MOST_PATHS))
    except nx.NetworkXException:
        return [direct_path(brief)]
    return [
        "->".join([*(f"{one}_{cables[one][other]['port']}" for one, other in pairwise(path)), path[-1]])
        for path in paths
    ]
