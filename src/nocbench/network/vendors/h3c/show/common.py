"""What several families of display commands share."""

from collections.abc import Iterable
from functools import lru_cache

from nocbench.network.model.interfaces import InterfaceKind
from nocbench.network.vendors.base import Context
from nocbench.network.vendors.layout import span

NO_VRF = "The VPN instance does not exist."
COPYRIGHT = "Copyright (c) 2004-2023 New H3C Technologies Co., Ltd. All rights reserved."


def fields(width: int, pairs: Iterable[tuple[str, object]], indent: int = 0) -> list[str]:
    """`key   : value` lines; a value of None leaves its line out."""
    return [f"{' ' * indent}{key:{width}}: {value}".rstrip() for key, value in pairs if value is not None]


def blocks(groups: Iterable[Iterable[str]]) -> str:
    """Groups of lines with an empty line between them."""
    return "\n\n".join("\n".join(group) for group in groups)


@lru_cache(maxsize=4096)
def long_age(seconds: int) -> str:
    """`12d03h04m05s`."""
    return "{:02}d{:02}h{:02}m{:02}s".format(*span(seconds))


def up_down(up: object) -> str:
    return "Up" if up else "Down"


def enabled(on: object) -> str:
    return "Enabled" if on else "Disabled"


def interface_address(context: Context, name: str) -> int:
    port = context.node.ports.get(name)
    return port.address.address if port and port.address else 0


def router_id(context: Context) -> int:
    """The global one: the highest loopback address, else the highest of all."""
    ranked = [
        (each.kind is InterfaceKind.LOOPBACK, interface_address(context, name))
        for name, each in context.device.interfaces.items()
        if not each.vrf
    ]
    return max((each for each in ranked if each[1]), default=(False, 0))[1]


def tunnel_name(context: Context, vtep: int | None) -> str:
    """EVPN numbers the VXLAN tunnels that it makes from 0."""
    peers = sorted(context.node.vxlan_tunnels)
    return f"Tunnel{peers.index(vtep) if vtep in peers else len(peers)}"
