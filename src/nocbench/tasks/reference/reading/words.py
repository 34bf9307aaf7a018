"""Addresses, port names and VLAN lists, as the vendors write them."""

import re
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from nocbench.network.commands.ports import split_port
from nocbench.network.commands.syntax import GRAMMARS

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

IP = r"\d+\.\d+\.\d+\.\d+"
ANY_IP = rf"(?:{IP}|[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:]*)"
MAC = r"(?:[0-9a-f]{4}[-.]){2}[0-9a-f]{4}|(?:[0-9a-f]{2}:){5}[0-9a-f]{2}"
VRRP_MACS = "00005e0001"
EVERYWHERE = IPv4Network("0.0.0.0/0")
ALL_VLANS = frozenset(range(1, 4095))


@lru_cache(maxsize=8192)
def address(text: str) -> Address:
    return ip_address(text)


@lru_cache(maxsize=8192)
def network(text: str, mask: object = None) -> Network:
    """The mask is a length or dotted."""
    return ip_network(text if mask is None else f"{text}/{mask}", strict=False)


def wildcard_network(text: str, wildcard: str) -> Network:
    return network(text, 32 - sum(int(octet).bit_count() for octet in wildcard.split(".")))


def mac_key(text: str) -> str:
    return re.sub(r"[-.:]", "", text)


@lru_cache(maxsize=8192)
def port_name(vendor: str, name: str) -> str:
    """The long name of a port, from any spelling of it."""
    parts = split_port(re.sub("^Ten-?GE", "XGE", name)) if vendor in GRAMMARS else None
    kind = GRAMMARS[vendor].ports.get(parts[0]) if parts else None
    return kind + parts[1] if parts and kind else name


@lru_cache(maxsize=8192)
def family(name: str) -> str:
    parts = split_port(name)
    return parts[0] if parts else ""


def is_gateway(name: str) -> bool:
    """An interface of a VLAN or bridge domain."""
    return family(name) in ("vlan", "vbdif", "bdi", "vsi")


def is_bundle(name: str) -> bool:
    return family(name) in ("lag", "ragg")


def numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def vlans(text: str) -> frozenset[int]:
    if "all" in text:
        return ALL_VLANS
    runs = re.findall(r"(\d+)(?:(?: to |-)(\d+))?", text)
    return frozenset(vlan for low, high in runs for vlan in range(int(low), int(high or low) + 1))


def shared_bits(one: Address, other: Address) -> int:
    """The length of the prefix that two addresses share."""
    return one.max_prefixlen - (int(one) ^ int(other)).bit_length() if one.version == other.version else 0


_PRIVATE = [network(each) for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")]


def is_private(each: Address) -> bool:
    """By RFC 1918; the standard library counts the documentation's addresses too."""
    return any(each in block for block in _PRIVATE)
