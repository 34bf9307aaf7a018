"""What the backend needs of IOS XE."""

from nocbench.ip.commands.topics import Topic
from nocbench.ip.model.device import Device
from nocbench.ip.model.platforms import Feature
from nocbench.ip.vendors.base import Dialect
from nocbench.ip.vendors.cisco.config.whole import configuration
from nocbench.ip.vendors.cisco.show import (
    bgp_peers,
    bgp_routes,
    interfaces,
    isis,
    ospf,
    policies,
    probes,
    routes,
    services,
    switching,
    system,
    tunnels,
)

_MODULES = (
    system,
    interfaces,
    switching,
    routes,
    policies,
    ospf,
    isis,
    bgp_peers,
    bgp_routes,
    tunnels,
    services,
    probes,
)


def _has(device: Device, topic: Topic) -> bool:
    return device.has(Feature.SWITCHING) or topic not in (Topic.INTERFACE_BRIEF, Topic.INTERFACE_COUNTERS)


DIALECT = Dialect(
    {topic: renderer for module in _MODULES for topic, renderer in module.RENDERERS.items()},
    configuration,
    language="nocbench.ip.vendors.cisco.lines.language:LANGUAGE",
    has=_has,
    sections=lambda device: system.PARTITIONS,
)
