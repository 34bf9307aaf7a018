"""The whole configuration language. Importing a module of views declares its lines."""

from nocbench.ip.vendors.huawei.views import (  # noqa: F401
    bgp,
    firewall,
    interfaces,
    management,
    navigation,
    routing,
    services,
    switching,
    tunnels,
)
from nocbench.ip.vendors.huawei.views.core import LANGUAGE

__all__ = ["LANGUAGE"]
