"""Platform tests, names and values that configuration and `display` output share."""

from functools import lru_cache

from nocbench.network.model.addresses import format_address, is_ipv6
from nocbench.network.model.device import Device
from nocbench.network.model.interfaces import Interface, InterfaceKind
from nocbench.network.vendors.base import in_order

SWITCH, AP, AR, USG, CE, NE = (f"huawei-{name}" for name in ("s", "ap", "ar", "usg", "ce", "ne"))
NULL = "NULL0"
BUILT_IN_ZONES = {"local": 100, "trust": 85, "untrust": 5, "dmz": 50}

_ORDER = (
    InterfaceKind.VLAN,
    InterfaceKind.GATEWAY,
    InterfaceKind.BUNDLE,
    InterfaceKind.PHYSICAL,
    InterfaceKind.WIRELESS,
    InterfaceKind.LOOPBACK,
    InterfaceKind.TUNNEL,
)


def is_vrp8(device: Device) -> bool:
    return device.spec.system == "vrp8"


@lru_cache(maxsize=16384)
def ip(address: int | None) -> str:
    """VRP writes IPv6 in capitals, and an unknown address as zeros."""
    text = format_address(address or 0)
    return text.upper() if address and is_ipv6(address) else text


def short(name: str) -> str:
    return name if name.startswith("Ten") else name.replace("GigabitEthernet", "GE")  # a neighbour's port


def shorter(name: str) -> str:
    """As the tables of IS-IS, the FIB and interface descriptions have it."""
    return short(name).replace("LoopBack", "Loop")


def in_config_order(device: Device) -> list[Interface]:
    return in_order(device, *_ORDER)


def acl_reference(name: str) -> str:
    return f"acl {name}" if name.isdecimal() else f"acl name {name}"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' if count > 1 else ''}"
