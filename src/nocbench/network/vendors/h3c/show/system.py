"""The configuration, version, clock, hardware, CPU and memory."""

from nocbench.network.commands.world import BadArgumentError
from nocbench.network.model.device import Device
from nocbench.network.vendors.base import Context, stanzas_of
from nocbench.network.vendors.h3c import words
from nocbench.network.vendors.h3c.config.running_config import configuration, section_of
from nocbench.network.vendors.h3c.show.common import COPYRIGHT, fields
from nocbench.network.vendors.layout import lines, span, table
from nocbench.network.vendors.vrp_like.config.running_config import joined
from nocbench.network.vendors.vrp_like.config.views import GLOBAL
from nocbench.network.vendors.vrp_like.text import mac

SECTIONS = (
    "acl-ipv4-adv acl-ipv4-basic bgp dhcp-pool hwtacacs isis isp ldp line local-user mst-region ospf "
    "pw-class radius remote-backup-group role route-policy route-static security-policy-ip security-zone "
    "segment-routing-ipv6 system tunnel-policy ugroup vlan vpn-instance vsi xconnect-group"
)
_MEMORY_KB = 2_036_124
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def config(context: Context) -> str:
    return configuration(context.device)


saved_config = config


def config_interface(context: Context) -> str:
    found = [each.lines for each in stanzas_of(context, GLOBAL, "interfaces")]
    if name := context.get("interface"):
        found = [each for each in found if each[0] == f"interface {name}"]
        if not found:
            raise BadArgumentError("interface")
    elif kind := context.get("port_type"):
        found = [each for each in found if each[0].startswith(f"interface {kind}")]
    return joined(found)


def config_section(context: Context) -> str:
    typed, name = context.get("section", "").lower(), context.get("name")
    wanted = [each for each in SECTIONS.split() if each.startswith(typed)]
    if not wanted:
        raise BadArgumentError("section")
    found = (each.lines for each in stanzas_of(context, GLOBAL) if section_of(each) in wanted)
    return joined(each for each in found if name is None or name in each[0].split())


def version(context: Context) -> str:
    device = context.device
    days, hours, minutes, _ = span(context.uptime_s)
    uptime = f"{days // 7} weeks, {days % 7} days, {hours} hours, {minutes} minutes"
    base, _, release = device.spec.software.partition(", Release ")
    family = device.spec.model.split()[-1].split("-")[0].lower()
    images = [
        line
        for image in ("Boot", "System")
        for line in (
            f"{image} image: flash:/{family}-cmw710-{image.lower()}-r{release.lower()}.bin",
            f"{image} image version: {base}, Release {release}",
            "  Compiled Jun 14 2023 11:00:00",
        )
    ]
    return lines(
        f"H3C Comware Software, Version {device.spec.software}",
        COPYRIGHT,
        f"H3C {device.spec.model} uptime is {uptime}",
        "Last reboot reason : Cold reboot",
        "",
        images,
        "",
        f"Slot {slot(device)}:",
        f"Uptime is {uptime.replace(', ', ',')}",
        f"{device.spec.model} with 2 Processors",
        f"BOARD TYPE:         {device.spec.model}",
        "DRAM:               2048M bytes",
        "FLASH:              512M bytes",
        "PCB 1 Version:      VER.B",
        "Bootrom Version:    128",
        "CPLD 1 Version:     002",
        f"Release Version:    H3C {device.spec.model}-{release}",
        "Patch Version  :    None",
        "Reboot Cause  :     ColdReboot",
    )


def slot(device: Device) -> str:
    return words.number_of(device.spec.port_format).partition("/")[0]


def clock(context: Context) -> str:
    now, management = context.time(), context.device.management
    zone, hours = "LOCAL" if management.utc_offset_hours else "UTC", management.utc_offset_hours
    shift = f"Time Zone : {zone} {'add' if hours > 0 else 'minus'} {abs(hours):02}:00:00" if hours else None
    return lines(f"{now:%H:%M:%S} {zone} {_WEEKDAYS[now.weekday()]} {now:%m/%d/%Y}", shift)


def hardware(context: Context) -> str:
    device = context.device
    model = device.spec.model
    if not context.get("detail"):
        cells = slot(device), model, "Master", 0, f"{model}-{device.spec.software.split()[-1]}", "None"
        return lines(table((5, 18, 9, 9, 23), [cells], "Slot|Type|State|Subslot|Soft Ver|Patch Ver"))
    made = f"2022-{context.between(1, 12, 'month'):02}-{context.between(1, 28, 'day'):02}"
    pairs = (
        ("DEVICE_NAME", model),
        ("DEVICE_SERIAL_NUMBER", f"210235A1TCH{device.noise('serial') % 10**9:09}"),
        ("MAC_ADDRESS", mac(device.base_mac).upper()),
        ("MANUFACTURING_DATE", made),
        ("VENDOR_NAME", "H3C"),
    )
    return lines(f" Slot {slot(device)} CPU 0:", fields(21, pairs))


def cpu(context: Context) -> str:
    percent = context.converged.cpu_percent(context.device.name)
    return lines(
        f"Slot {slot(context.device)} CPU 0 CPU usage:",
        (
            f"{max(percent - context.between(0, 2, 'cpu', period), 1) if at else percent:8}% in last {period}"
            for at, period in enumerate(("5 seconds", "1 minute", "5 minutes"))
        ),
    )


def memory(context: Context) -> str:
    strained = _MEMORY_KB * (context.converged.memory_percent(context.device.name) or 0) // 100
    used = (strained or context.between(620_000, 980_000, "memory")) // 4 * 4
    free, cached, buffers = _MEMORY_KB - used, used // 12 * 4, 1376
    reusable = cached + buffers
    return lines(
        "Memory statistics are measured in KB:",
        f"Slot {slot(context.device)}:",
        "             Total      Used      Free    Shared   Buffers    Cached   FreeRatio",
        f"Mem:    {_MEMORY_KB:10}{used:10}{free:10}{0:10}{buffers:10}{cached:10}{free / _MEMORY_KB:12.1%}",
        f"-/+ Buffers/Cache:{used - reusable:10}{free + reusable:10}",
        "Swap:            0         0         0",
    )
