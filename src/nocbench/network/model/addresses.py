"""Addresses as integers, because the simulator handles millions. One of 2**32 or more is IPv6."""

import ipaddress
import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from nocbench.network.model.values import AsText

_IPV4_END = 1 << 32
_IPV4 = re.compile(r"\.".join(["(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"] * 4))
_MAC = re.compile(r"([0-9a-f]{2}[:-]){5}[0-9a-f]{2}|([0-9a-f]{4}[.-]){2}[0-9a-f]{4}", re.IGNORECASE)


def is_ipv6(address: int) -> bool:
    return address >= _IPV4_END


def parse_address(text: str) -> int:
    if found := _IPV4.fullmatch(text):  # several times faster than ipaddress
        return int.from_bytes(map(int, found.groups()))
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        raise ValueError(f"{text!r} is not an IP address such as 10.1.1.1") from None
    if address.version == 6 and not is_ipv6(int(address)):
        raise ValueError(f"{text!r} is not a unicast IPv6 address")
    return int(address)


@lru_cache(maxsize=16384)
def format_address(address: int) -> str:
    if address >= _IPV4_END:
        return str(ipaddress.IPv6Address(address))
    return f"{address >> 24}.{address >> 16 & 255}.{address >> 8 & 255}.{address & 255}"


def parse_mac(text: str) -> int:
    if not _MAC.fullmatch(text):
        raise ValueError(f"{text!r} is not a MAC address such as 00:e0:fc:12:34:56")
    return int(re.sub(r"[:.-]", "", text), 16)


@lru_cache(maxsize=8192)
def format_mac(mac: int, separator: str = ":") -> str:
    """Pairs of digits with `:`; groups of four with `-` (Huawei, H3C) or `.` (Cisco)."""
    digits, step = f"{mac:012x}", 2 if separator == ":" else 4
    return separator.join(digits[start : start + step] for start in range(0, 12, step))


def mask_length(mask: int) -> int:
    """The length of an IPv4 mask; ValueError if its ones are not contiguous."""
    length = mask.bit_count()
    if length > 32 or mask != _IPV4_END - (1 << 32 - length):
        raise ValueError(f"{format_address(mask)} is not a network mask")
    return length


def classful_length(address: int) -> int:
    return 0 if address == 0 else 8 if address >> 31 == 0 else 16 if address >> 30 == 2 else 24


class Prefix(NamedTuple):
    """An address with a mask length. On an interface it keeps its host bits."""

    address: int
    length: int

    @classmethod
    def parse(cls, text: str) -> "Prefix":
        address, _, length = text.partition("/")
        value = parse_address(address)
        if not (length.isdecimal() and len(length) < 4 and int(length) <= (128 if is_ipv6(value) else 32)):
            raise ValueError(f"{text!r} is not an address with a mask length, such as 10.1.1.1/24")
        return cls(value, int(length))

    @classmethod
    def host(cls, address: int) -> "Prefix":
        return cls(address, 128 if address >= _IPV4_END else 32)

    @property
    def host_bits(self) -> int:
        return (128 if self.address >= _IPV4_END else 32) - self.length

    @property
    def network(self) -> "Prefix":
        address, length = self.address, self.length  # quicker than unpacking
        bits = (128 if address >= _IPV4_END else 32) - length
        first = address >> bits << bits
        return self if first == address else tuple.__new__(Prefix, (first, length))

    @property
    def wildcard(self) -> int:
        return (1 << self.host_bits) - 1

    @property
    def mask(self) -> int:
        return ((1 << self.length) - 1) << self.host_bits

    @property
    def broadcast(self) -> int:
        return self.address | self.wildcard

    def holds(self, address: int) -> bool:
        own = self.address
        return not (own ^ address) >> (128 if own >= _IPV4_END else 32) - self.length

    def covers(self, other: "Prefix") -> bool:
        return self.length <= other.length and self.holds(other.address)

    def __str__(self) -> str:
        return f"{format_address(self.address)}/{self.length}"


DEFAULT_ROUTE = Prefix(0, 0)


def _address_field(*versions: int, noun: str = "address") -> AsText:
    words = f"an {' or '.join(f'IPv{version}' for version in versions)} {noun}"

    @lru_cache(maxsize=256)  # most addresses in a file are repeats
    def parse(text: str) -> int | Prefix:
        parsed = parse_address(text) if noun == "address" else Prefix.parse(text)
        if (6 if ":" in text else 4) not in versions:
            raise ValueError(f"{text!r} does not fit")
        if isinstance(parsed, Prefix):
            _check_host_bits(parsed, is_subnet=noun == "subnet")
        return parsed

    return AsText(words, parse, format_address if noun == "address" else str)


def _check_host_bits(prefix: Prefix, *, is_subnet: bool) -> None:
    if is_subnet and prefix != prefix.network:
        raise ValueError(
            f"{prefix} has bits set beyond its mask", f"Write {prefix.network}, or a longer mask."
        )
    if not is_subnet and not is_ipv6(prefix.address) and prefix.length < 31:  # RFC 3021
        if edge := {prefix.network.address: "own", prefix.broadcast: "broadcast"}.get(prefix.address):
            first = Prefix(prefix.network.address + 1, prefix.length)
            raise ValueError(f"{prefix} is the subnet's {edge} address", f"Use a host's, such as {first}.")


Address = Annotated[int, _address_field(4)]
Address6 = Annotated[int, _address_field(6)]
AnyAddress = Annotated[int, _address_field(4, 6)]
Cidr = Annotated[Prefix, _address_field(4, noun="subnet")]
Cidr6 = Annotated[Prefix, _address_field(6, noun="subnet")]
AnyCidr = Annotated[Prefix, _address_field(4, 6, noun="subnet")]
InterfaceAddress = Annotated[Prefix, _address_field(4, noun="address with a mask length")]
InterfaceAddress6 = Annotated[Prefix, _address_field(6, noun="address with a mask length")]
Mac = Annotated[int, AsText("a MAC address", parse_mac, format_mac)]
