"""The devices to collect from, as a table or as a YAML list like those that netmiko scripts keep."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from nocbench.core.errors import InputError
from nocbench.core.limits import MAX_DEVICES
from nocbench.core.reading import header_key, read_table
from nocbench.core.reading.yaml_files import read_yaml

DRIVERS = {"cisco": "cisco_ios", "huawei": "huawei_vrp", "h3c": "hp_comware", "linux": "linux"}
"""netmiko's, by vendor."""
_SPELLINGS = {"ios": "cisco", "nxos": "cisco", "vrp": "huawei", "hp": "h3c", "comware": "h3c"}
_COLUMNS = {
    "address": ["address", "host", "ip", "ip address", "management ip", "mgmt ip"],
    "name": ["name", "device", "hostname"],
    "vendor": ["vendor", "platform", "device type", "os"],
    "port": ["port", "ssh port"],
    "username": ["username", "user"],
    "password": ["password"],
    "secret": ["secret", "enable secret", "enable password"],
}
_FOLDER = re.compile(r"\w[\w.-]{0,79}")


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    """Of its folder."""
    address: str
    vendor: str
    port: int = 22
    username: str = ""
    password: str = field(default="", repr=False)
    secret: str = field(default="", repr=False)


def read_inventory(path: Path, vendor: str = "") -> list[Target]:
    """`vendor` is that of the devices for which the file gives none."""
    targets: dict[str, Target] = {}
    for place, cells in _entries(path):
        try:
            target = _target(cells, vendor)
            if targets.setdefault(target.name.lower(), target) != target:
                raise ValueError(f"{target.name} is there twice", "Give each device its own name.")
        except ValueError as error:
            raise InputError(error.args[0], file=path, place=place, cure=error.args[1]) from None
    if not 0 < len(targets) <= MAX_DEVICES:
        raise InputError(f"it lists {len(targets):,} devices", file=path, cure=f"List 1 to {MAX_DEVICES:,}.")
    return list(targets.values())


def _entries(path: Path) -> Iterator[tuple[str, Mapping[str, str]]]:
    if path.suffix.lower() not in (".yaml", ".yml", ".json"):
        for row in read_table(path, _COLUMNS, optional=_COLUMNS.keys() - {"address"}).rows:
            yield f"line {row.line}", row.cells
        return
    data = read_yaml(path).data
    data = data.get("devices", data) if isinstance(data, dict) else data
    named = (
        data.items()
        if isinstance(data, dict)
        else (("", each) for each in data)
        if isinstance(data, list)
        else [("", None)]
    )
    columns = {header_key(each): column for column, spellings in _COLUMNS.items() for each in spellings}
    for number, (name, entry) in enumerate(named, 1):
        if not isinstance(entry, dict):
            cure = "List each device as in `- {address: 10.0.0.1, vendor: cisco}`."
            raise InputError("this is not a device", file=path, place=f"entry {number}", cure=cure)
        given = {
            columns.get(header_key(str(key)), ""): str(value)
            for key, value in entry.items()
            if value is not None
        }
        yield f"entry {number}", {"name": str(name)} | given


def _target(cells: Mapping[str, str], usual_vendor: str) -> Target:
    address, port = cells.get("address", ""), (cells.get("port") or "22").removesuffix(".0")
    if not re.fullmatch(r"[\w:][\w.:%-]{0,252}", address):
        raise ValueError(f"{address[:80]!r} is not an address", "Give an IP address or a host's name.")
    if not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise ValueError(f"{port[:20]!r} is not a port", "Give 1 to 65535, or leave it empty for 22.")
    given = cells.get("vendor") or usual_vendor
    first = re.split("[ _-]", given.lower())[0]
    if (vendor := _SPELLINGS.get(first, first)) not in DRIVERS:
        problem = f"{given[:40]!r} is not a vendor" if given else "the device has no vendor"
        raise ValueError(
            problem, f"Give one of {', '.join(DRIVERS)}, in the column `vendor` or with --vendor."
        )
    name = cells.get("name") or re.sub("[:%]", "_", address if port == "22" else f"{address}_{port}")
    if not _FOLDER.fullmatch(name := normalize("NFC", name).replace(" ", "_")):
        raise ValueError(f"{name[:80]!r} cannot name a folder", "Use letters, digits, '_', '-' and '.'.")
    login = (cells.get(each, "") for each in ("username", "password", "secret"))
    return Target(name, address, vendor, int(port), *login)
