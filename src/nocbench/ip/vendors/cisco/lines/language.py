"""The whole configuration language. Importing a module of lines declares them."""

from nocbench.ip.vendors.cisco.lines import (  # noqa: F401
    addressing,
    bgp,
    igp,
    management,
    navigation,
    ports,
    routing,
    services,
    switching,
    tunnels,
)
from nocbench.ip.vendors.cisco.lines.core import LANGUAGE

__all__ = ["LANGUAGE"]
