"""A device as plain data. What its platform and its interfaces' names imply is left out."""

import dataclasses
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import Annotated, Any

from nocbench.network.commands.ports import port_key, split_port
from nocbench.network.model.device import Device
from nocbench.network.model.form import plain
from nocbench.network.model.form.mistakes import MistakeError, as_mapping, shown, under
from nocbench.network.model.interfaces import BUNDLE, PHYSICAL, Interface, InterfaceKind, Switchport
from nocbench.network.model.platforms import PLATFORMS, Feature
from nocbench.network.model.port_types import port_type
from nocbench.network.model.values import Between, Name

PortCount = Annotated[int, Between(0, 1024)]
_RADIO = ("wlan-bss", "wlan")
_NUMBERED_BY_VLAN = frozenset({InterfaceKind.VLAN, InterfaceKind.GATEWAY, InterfaceKind.SUBINTERFACE})
_UNREAD_PORT = Interface("")
"""Holds a port's place in the order while the device is read, so that no port is built twice."""
_SETTINGS = frozenset(field.name for field in dataclasses.fields(Device)) - {"name", "platform", "interfaces"}
_settings_of = attrgetter(*{field.name for field in dataclasses.fields(Interface)} - {"name", "switchport"})
_NO_SETTINGS = _settings_of(_UNREAD_PORT)


def read_device(name: str, value: Any) -> Device:
    data = as_mapping(value)
    if isinstance(data.get("vlans"), list):
        data = data | {"vlans": {vlan if isinstance(vlan, int) else str(vlan): "" for vlan in data["vlans"]}}
    device: Device = plain.read_record(Device, data, ("interfaces", "ports"), name=name)
    ports = under("ports", _read_ports, device, data.get("ports"))
    interfaces = device.interfaces = dict.fromkeys(ports, _UNREAD_PORT)
    under("interfaces", _read_interfaces, device, data.get("interfaces"))
    switches = device.has(Feature.SWITCHING)
    for port in ports:
        if interfaces[port] is _UNREAD_PORT:
            interface = interfaces[port] = Interface(port)
            if switches and port_type(device.platform, port).ethernet:
                interface.switchport = Switchport()
    return device


def write_device(device: Device, beside: Device | None = None) -> dict[str, Any]:
    """The settings and interfaces that it has in common with the device `beside` it are left out."""
    if beside and beside.platform != device.platform:
        beside = None
    differing = (
        {each for each in _SETTINGS if getattr(device, each) != getattr(beside, each)} if beside else None
    )
    data: dict[str, Any] = plain.write(device, only=differing, without=("name", "interfaces"))
    ports = [name for name, each in device.interfaces.items() if each.kind is PHYSICAL]
    if ports != device.spec.port_names():
        data["ports"] = len(ports) if ports == device.spec.port_names(len(ports)) else ports
    written = {
        name: _write_interface(device, each)
        for name, each in device.interfaces.items()
        if (each != beside.interfaces.get(name) if beside else not _is_unused_port(device, each))
    }
    interfaces = {name: entry for name, entry in written.items() if entry or name not in ports}
    if interfaces or beside:
        data["interfaces"] = interfaces
    # The lengthy parts that say least go last.
    return data | {name: data.pop(name) for name in ("management", "history") if name in data}


def change_device(
    device: Device, paths: Collection[Sequence[str]], change: Callable[[dict[str, Any]], None]
) -> Device:
    """Write a device, change its plain form at `paths` alone, and read it again.

    Only what the paths lead into makes the round trip. The new device shares the rest with the old.
    """
    touched = {path[0] for path in paths} - {"interfaces"}
    names = [path[1] if len(path) > 1 else None for path in paths if path[0] == "interfaces"]
    if None in names or not touched <= _SETTINGS:
        form = write_device(device)
        change(form)
        return read_device(device.name, form)
    form = plain.write(device, only={"platform", *touched})
    held = [each for name, each in device.interfaces.items() if name in names] if names else []
    form["interfaces"] = {each.name: _write_interface(device, each) for each in held}
    change(form)
    part = plain.read_record(Device, form, ("interfaces",), name=device.name)
    settings = {name: getattr(part, name) for name in touched}
    changed = dataclasses.replace(device, interfaces=dict(device.interfaces), **settings)
    for each in held:
        if each.kind is PHYSICAL:
            form["interfaces"].setdefault(each.name, {})
        elif each.name not in form["interfaces"]:
            del changed.interfaces[each.name]
        else:
            form["interfaces"][each.name] = {"kind": each.kind.value} | as_mapping(
                form["interfaces"][each.name]
            )
    if names:
        under("interfaces", _read_interfaces, changed, form["interfaces"])
    return changed


def _read_ports(device: Device, value: Any) -> list[str]:
    if not isinstance(value, list):
        return device.spec.port_names(None if value is None else plain.read(PortCount, value))
    names: dict[str, str] = {}
    for place, entry in enumerate(value):
        name = under(place, plain.read, Name, entry)
        if port_key(name) in names:
            raise MistakeError(f"the port {name} is there twice", "Keep one of the two.", place)
        names[port_key(name)] = name
    return list(names.values())


def _read_interfaces(device: Device, value: Any) -> None:
    known = dict(zip(map(port_key, device.interfaces), device.interfaces, strict=True))
    spellings: dict[str, str] = {}
    for key, entry in as_mapping(value).items():
        try:
            interface: Interface = plain.read_record(Interface, entry, name=key)
            given, stated = interface.name, entry or ()
            name = _full_name(device, known, given, interface.kind if "kind" in stated else None)
            if name in spellings:
                raise MistakeError(f"{given} is {spellings[name]} again", "Put its settings in one entry.")
        except MistakeError as mistake:
            mistake.path.insert(0, str(key))
            raise
        spellings[name] = given
        known[port_key(name)] = interface.name = name
        if "kind" not in stated and name not in device.interfaces:
            interface.kind = _kind(device, name)  # type: ignore[assignment]  # a name of no kind was refused
        device.interfaces[name] = interface
        if "vlan" not in stated:
            interface.vlan = _implied_vlan(name, interface.kind)
        if "switchport" not in stated:
            interface.switchport = _implied_switchport(device, interface)
        elif interface.switchport and interface.switchport.allowed:
            interface.switchport.allowed = sorted(set(interface.switchport.allowed))


def _is_unused_port(device: Device, interface: Interface) -> bool:
    """Nothing would be written of it. Most of a switch's ports are such."""
    return _settings_of(interface) == _NO_SETTINGS and interface.switchport == _implied_switchport(
        device, interface
    )


def _write_interface(device: Device, interface: Interface) -> dict[str, Any]:
    data: dict[str, Any] = plain.write(interface)
    del data["name"]
    implied = {
        "kind": PHYSICAL if interface.kind is PHYSICAL else _kind(device, interface.name),
        "vlan": _implied_vlan(interface.name, interface.kind),
        "switchport": _implied_switchport(device, interface),
    }
    for name, value in implied.items():
        if getattr(interface, name) == value:
            data.pop(name, None)
        else:
            data.setdefault(name, getattr(interface, name))  # the field's default, which is plain as it is
    return data


@cache
def _logical_families(platform: str) -> dict[str, tuple[InterfaceKind, str]]:
    """The kind and the full spelling of each family of names. On Cisco, `Vlan` is a plain VLAN interface."""
    families: dict[str, tuple[InterfaceKind, str]] = {}
    for kind, prefix in PLATFORMS[platform].logical_names.items():
        families.setdefault(_family(prefix + "1")[0], (kind, prefix))
    return families


@lru_cache(maxsize=8192)
def _family(name: str) -> tuple[str, str]:
    stem = name.rstrip("0123456789")
    return split_port(name) or (stem.lower(), name[len(stem) :])


def _kind(device: Device, name: str) -> InterfaceKind | None:
    family, digits = _family(name)
    if "." in name:
        return InterfaceKind.SUBINTERFACE
    if family in _RADIO:
        return InterfaceKind.WIRELESS
    if family == "tunnel":
        return InterfaceKind.TUNNEL
    found = _logical_families(device.platform).get(family)
    return found[0] if found and digits.isdecimal() else None


def _full_name(device: Device, known: Mapping[str, str], given: str, kind: InterfaceKind | None) -> str:
    if name := known.get(port_key(given)):
        return name
    parent, dot, tag = given.rpartition(".")
    if dot and tag.isdecimal() and len(tag) < 10:
        return (
            f"{_full_name(device, known, parent, None)}.{tag}"
            if "." not in parent
            else _refuse(device, given)
        )
    family, digits = _family(given)
    if kind not in (None, PHYSICAL) or family in _RADIO:
        return str(plain.read(Name, given))
    if family == "tunnel" and digits and not device.is_host:
        return f"Tunnel{digits}"
    if family in _logical_families(device.platform) and digits.isdecimal() and len(digits) < 10:
        return f"{_logical_families(device.platform)[family][1]}{int(digits)}"
    return _refuse(device, given)


def _refuse(device: Device, given: str) -> str:
    logical = ", ".join(f"{prefix}N" for _, prefix in _logical_families(device.platform).values())
    raise MistakeError(
        f"{device.name} has no interface {shown(given)}",
        f"{port_advice(device)} Logical interfaces are {logical}.",
    )


def port_advice(device: Device) -> str:
    ports = [name for name, each in device.interfaces.items() if each.kind is PHYSICAL]
    held = (
        f"Its ports are {ports[0]} to {ports[-1]}"
        if len(ports) > 1
        else f"Its only port is {''.join(ports) or 'none'}"
    )
    return f"{held}; `ports: N` on the device gives it more."


def _implied_vlan(name: str, kind: InterfaceKind | None) -> int | None:
    if kind not in _NUMBERED_BY_VLAN:
        return None
    digits = name[len(name.rstrip("0123456789")) :]
    return int(digits) if digits and 1 <= int(digits) <= 4094 else None


def _implied_switchport(device: Device, interface: Interface) -> Switchport | None:
    """A switch's port is in VLAN 1 until something makes it routed or a bundle's member."""
    if interface.address or interface.address6 or interface.dhcp_client or interface.vrf or interface.bundle:
        return None
    bridges = interface.is_port or interface.kind is BUNDLE
    able = bridges and device.has(Feature.SWITCHING) and port_type(device.platform, interface.name).ethernet
    return Switchport() if able else None
