"""Comware's whole configuration language: each module declares its lines when imported."""

from nocbench.ip.vendors.h3c.views import (  # noqa: F401
    bgp,
    interfaces,
    management,
    mpls,
    navigation,
    routing,
    security,
    services,
    srv6,
    switching,
    vxlan,
)
from nocbench.ip.vendors.h3c.views.core import LANGUAGE

__all__ = ["LANGUAGE"]
