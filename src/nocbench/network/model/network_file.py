"""A network as a YAML file, or as plain data. docs/network-fields.md pins the format."""

from pathlib import Path
from typing import Any

from nocbench.core.errors import InputError
from nocbench.core.limits import MAX_DEVICES
from nocbench.core.reading import write_atomically
from nocbench.core.reading.values import dotted
from nocbench.network.model.device import Device
from nocbench.network.model.form import plain
from nocbench.network.model.form.checks import check_device
from nocbench.network.model.form.devices import read_device, write_device
from nocbench.network.model.form.mistakes import MistakeError, as_list, as_mapping, shown, under
from nocbench.network.model.form.wiring import read_flow, read_links, write_flows, write_link
from nocbench.network.model.memory import collector_paused
from nocbench.network.model.migration import is_format_1, migrate_network
from nocbench.network.model.network import Network
from nocbench.network.model.values import DeviceName

FORMAT = 2
_PARTS = ("devices", "links", "flows")


def load_network(path: Path | str) -> Network:
    from nocbench.core.reading.yaml_files import read_yaml  # a suite's networks are plain data

    document = read_yaml(path)
    try:
        return _read(document.data)
    except MistakeError as mistake:
        raise document.error(mistake.path, mistake.problem, cure=mistake.cure) from None


def save_network(network: Network, path: Path | str) -> None:
    write_atomically(Path(path), network_to_yaml(network))


def network_from_data(data: object, *, file: Path | str = "") -> Network:
    try:
        return _read(data)
    except MistakeError as mistake:
        place = f"field {dotted(mistake.path)}" if mistake.path else ""
        raise InputError(mistake.problem, file=file, place=place, cure=mistake.cure) from None


def network_to_data(network: Network) -> dict[str, Any]:
    """Fit for JSON too. The order of its keys is the order of devices and interfaces, so never sort them."""
    data = {"format": FORMAT, **plain.write(network, without=_PARTS)}
    data["devices"] = {name: write_device(device) for name, device in network.devices.items()}
    if network.links:
        data["links"] = [write_link(link) for link in network.links]
    if network.flows:
        data["flows"] = write_flows(network.devices, network.flows)
    return data


def network_to_yaml(network: Network) -> str:
    from nocbench.network.model.form.yaml_text import as_yaml

    return as_yaml(network_to_data(network))


@collector_paused()
def _read(value: object) -> Network:
    if not isinstance(value, dict):
        raise MistakeError(
            "this is not a network", f"Start with `format: {FORMAT}`, then `devices` and `links`."
        )
    if is_format_1(value):
        value = migrate_network(value)
    _check_format(value)
    network: Network = plain.read_record(Network, value, ("format", *_PARTS))
    network.devices = under("devices", _read_devices, value.get("devices"))
    network.links = under("links", read_links, network.devices, value.get("links"))
    for place, entry in enumerate(under("flows", as_list, value.get("flows"))):
        network.flows.append(under("flows", under, place, read_flow, network.devices, entry))
    return network


def _check_format(data: dict[Any, Any]) -> None:
    found = data.get("format")
    if found is None:
        raise MistakeError("the format is not stated", f"Add the line `format: {FORMAT}`.")
    if type(found) is int and found > FORMAT:
        problem = f"the network has format {found}, and this version of nocbench reads up to {FORMAT}"
        raise MistakeError(problem, "Upgrade nocbench.", "format")
    if str(found) != str(FORMAT):
        raise MistakeError(f"{shown(found)} is not a format", f"Write `format: {FORMAT}`.", "format")


def _read_devices(value: Any) -> dict[str, Device]:
    entries = as_mapping(value)
    if not entries:
        raise MistakeError("the network has no devices", "Add `devices`, with an entry for each name.")
    if len(entries) > MAX_DEVICES:
        raise MistakeError(
            f"{len(entries):,} devices are more than the limit of {MAX_DEVICES:,}", "Split the network."
        )
    devices: dict[str, Device] = {}
    folded: dict[str, str] = {}
    for key, entry in entries.items():
        name = under(str(key), plain.read, DeviceName, key)
        if folded.setdefault(name.lower(), name) != name:  # answers are read without regard to case
            raise MistakeError(f"{name} and {folded[name.lower()]} differ only in case", "Rename one.", name)
        devices[name] = under(name, read_device, name, entry)
        under(name, check_device, devices[name], list(as_mapping(entry.get("interfaces"))))
    _keep_macs_apart(devices)
    return devices


def _keep_macs_apart(devices: dict[str, Device]) -> None:
    """Without a serial, MAC addresses come from a hash of the name, which a large network can repeat."""
    owners: dict[int, str] = {}
    for device in sorted(devices.values(), key=lambda device: not device.serial):
        if device.serial and device.base_mac in owners:
            problem = f"this serial gives {device.name} the MAC addresses of {owners[device.base_mac]}"
            raise MistakeError(problem, "Change it, or leave it out.", device.name, "serial")
        while device.base_mac in owners:
            device.serial += 1
        owners[device.base_mac] = device.name
