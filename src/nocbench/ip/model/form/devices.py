"""A device as plain data. What its platform and its interfaces' names imply is left out."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from nocbench.ip.commands.ports import port_key, split_port
from nocbench.ip.model.device import Device
from nocbench.ip.model.form.rules import LINE, VLAN, WORD
from nocbench.ip.model.form.shapes import MistakeError, Record, as_mapping, number, record, shown, text, under
from nocbench.ip.model.interfaces import Interface, InterfaceKind, Switchport
from nocbench.ip.model.platforms import PLATFORMS, Feature

PORT_COUNT = number(range(1025))
_NAME, _LINE = text(WORD), text(LINE)
_RADIO = ("wlan-bss", "wlan")
_NUMBERED_BY_VLAN = (InterfaceKind.VLAN, InterfaceKind.GATEWAY, InterfaceKind.SUBINTERFACE)


def device_record() -> Record:
    return record(Device, "name", "interfaces")


def interface_record() -> Record:
    return record(Interface, "name")


def read_device(name: str, value: Any) -> Device:
    data = as_mapping(value)
    if isinstance(data.get("vlans"), list):
        data = data | {"vlans": {vlan if isinstance(vlan, int) else str(vlan): "" for vlan in data["vlans"]}}
    device = Device(name, **device_record().read_fields(data, ("interfaces", "ports")))
    switches = device.has(Feature.SWITCHING)
    for port in under("ports", _read_ports, device, data.get("ports")):
        device.interfaces[port] = Interface(port, switchport=Switchport() if switches else None)
    under("interfaces", _read_interfaces, device, data.get("interfaces"))
    return device


def write_device(device: Device) -> dict[str, Any]:
    data = device_record().write(device)
    ports = [name for name, each in device.interfaces.items() if each.kind is InterfaceKind.PHYSICAL]
    if ports != device.spec.port_names():
        data["ports"] = len(ports) if ports == device.spec.port_names(len(ports)) else ports
    written = {name: _write_interface(device, each) for name, each in device.interfaces.items()}
    if interfaces := {name: entry for name, entry in written.items() if entry or name not in ports}:
        data["interfaces"] = interfaces
    # The lengthy parts that say least go last.
    return data | {name: data.pop(name) for name in ("management", "history") if name in data}


def change_device(
    device: Device, paths: Collection[Sequence[str]], change: Callable[[dict[str, Any]], None]
) -> Device:
    """Write a device, change its plain form at `paths` alone, and read it again.

    Only what the paths lead into makes the round trip. The new device shares the rest with the old.
    """
    fields = device_record()
    touched = {path[0] for path in paths} - {"interfaces"}
    names = [path[1] if len(path) > 1 else None for path in paths if path[0] == "interfaces"]
    if None in names or "platform" in touched or not touched <= fields.shapes.keys():
        form = write_device(device)
        change(form)
        return read_device(device.name, form)
    blank = Device(device.name, device.platform)
    form = fields.write(replace(blank, **{name: getattr(device, name) for name in touched}))
    held = [each for name, each in device.interfaces.items() if name in names]
    form["interfaces"] = {each.name: _write_interface(device, each) for each in held}
    change(form)
    part = Device(device.name, **fields.read_fields(form, ("interfaces",)))
    changed = replace(
        device, interfaces=dict(device.interfaces), **{name: getattr(part, name) for name in touched}
    )
    for each in held:
        if each.kind is InterfaceKind.PHYSICAL:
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
        return device.spec.port_names(None if value is None else PORT_COUNT.read(value))
    names: dict[str, str] = {}
    for place, entry in enumerate(value):
        name = under(place, _NAME.read, entry)
        if port_key(name) in names:
            raise MistakeError(f"the port {name} is there twice", "Keep one of the two.", place)
        names[port_key(name)] = name
    return list(names.values())


def _read_interfaces(device: Device, value: Any) -> None:
    known = dict(zip(map(port_key, device.interfaces), device.interfaces, strict=True))
    spellings: dict[str, str] = {}
    for key, entry in as_mapping(value).items():
        given = under(str(key), _LINE.read, key)
        fields = under(given, interface_record().read_fields, entry)
        name = under(given, _full_name, device, known, given, fields.get("kind"))
        if name in spellings:
            raise MistakeError(f"{given} is {spellings[name]} again", "Put its settings in one entry.", given)
        spellings[name] = given
        known[port_key(name)] = name
        kind = fields.setdefault(
            "kind", InterfaceKind.PHYSICAL if name in device.interfaces else _kind(device, name)
        )
        interface = device.interfaces[name] = Interface(name, **fields)
        if "vlan" not in fields:
            interface.vlan = _implied_vlan(name, kind)
        if "switchport" not in fields:
            interface.switchport = _implied_switchport(device, interface)
        elif interface.switchport:
            interface.switchport.allowed = sorted(set(interface.switchport.allowed))


def _write_interface(device: Device, interface: Interface) -> dict[str, Any]:
    fields = interface_record()
    data = fields.write(interface)
    implied = {
        "kind": InterfaceKind.PHYSICAL
        if interface.kind is InterfaceKind.PHYSICAL
        else _kind(device, interface.name),
        "vlan": _implied_vlan(interface.name, interface.kind),
        "switchport": _implied_switchport(device, interface),
    }
    for name, value in implied.items():
        if getattr(interface, name) == value:
            data.pop(name, None)
        else:
            data[name] = fields.shapes[name].write(getattr(interface, name))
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
    found = _logical_families(device.platform).get(family)
    return found[0] if found and digits.isdecimal() else None


def _full_name(device: Device, known: Mapping[str, str], given: str, kind: InterfaceKind | None) -> str:
    if port_key(given) in known:
        return known[port_key(given)]
    parent, dot, tag = given.rpartition(".")
    if dot and tag.isdecimal() and len(tag) < 10:
        return (
            f"{_full_name(device, known, parent, None)}.{tag}"
            if "." not in parent
            else _refuse(device, given)
        )
    family, digits = _family(given)
    if kind not in (None, InterfaceKind.PHYSICAL) or family in _RADIO:
        return str(_NAME.read(given))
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
    ports = [name for name, each in device.interfaces.items() if each.kind is InterfaceKind.PHYSICAL]
    held = (
        f"Its ports are {ports[0]} to {ports[-1]}"
        if len(ports) > 1
        else f"Its only port is {''.join(ports) or 'none'}"
    )
    return f"{held}; `ports: N` on the device gives it more."


def _implied_vlan(name: str, kind: InterfaceKind | None) -> int | None:
    digits = name[len(name.rstrip("0123456789")) :] if kind in _NUMBERED_BY_VLAN else ""
    return int(digits) if digits and int(digits) in VLAN else None


def _implied_switchport(device: Device, interface: Interface) -> Switchport | None:
    """A switch's port is in VLAN 1 until something makes it routed or a bundle's member."""
    routed = interface.address or interface.address6 or interface.dhcp_client or interface.vrf
    bridges = interface.is_port or interface.kind is InterfaceKind.BUNDLE
    return (
        Switchport()
        if bridges and device.has(Feature.SWITCHING) and not (routed or interface.bundle)
        else None
    )
