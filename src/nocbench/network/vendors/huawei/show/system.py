"""The device itself: configuration, version, clock, hardware and load."""

from nocbench.network.commands.ports import port_family, port_key, split_port
from nocbench.network.commands.world import BadArgumentError
from nocbench.network.model.device import Device
from nocbench.network.vendors.base import Context, stanzas_of
from nocbench.network.vendors.huawei.config import running_config
from nocbench.network.vendors.huawei.show.common import stamp, zoned
from nocbench.network.vendors.huawei.words import AP, AR, CE, NE, SWITCH, USG, is_vrp8, plural
from nocbench.network.vendors.layout import lines, row, span
from nocbench.network.vendors.vrp_like.config.running_config import joined
from nocbench.network.vendors.vrp_like.config.views import GLOBAL

# The family in the version line, and what follows the model in the uptime line.
_FAMILIES = {
    SWITCH: ("S5731", " Routing Switch"),
    AP: ("AP7060DN FAT", ""),
    AR: ("AR6280", " Router"),
    USG: ("USG6600E", ""),
    CE: ("CE6881", ""),
    NE: ("NetEngine 8000", ""),
}
_MEMORY_MB = {SWITCH: 4096, AP: 512, AR: 8192, USG: 16384, CE: 4096, NE: 16384}
_SECTIONS = (
    "aaa acl-adv acl-basic bgp bridge-domain hrp hwtacacs-template interface ip-pool ip-prefix isis mpls "
    "mst-region nat-policy ntp ospf policy-security radius-template route-policy route-static "
    "segment-routing-ipv6 snmp ssh system tunnel-policy user-interface vlan vpn-instance wlan zone"
)
_UNNAMED = ("vlans", "servers")
_SECTION_ALIASES = {"security-policy": "policy-security", "policy-nat": "nat-policy"}


def config(context: Context) -> str:
    return running_config.configuration(context.device)


saved_config = config


def config_interface(context: Context) -> str:
    found = {each.keys["interface"]: each.lines for each in stanzas_of(context, GLOBAL, "interfaces")}
    names = list(found)
    if typed := context.get("interface"):
        if not (names := [name for name in found if port_key(name) == port_key(typed)]):
            raise BadArgumentError("interface")
    elif kind := context.get("port_type"):
        names = [name for name in found if (split_port(name) or ("",))[0] == port_family(kind)]
    return joined(found[name] for name in names)


def config_section(context: Context) -> str:
    typed, name = context.get("section", "").lower(), context.get("name")
    typed = _SECTION_ALIASES.get(typed, typed)
    kinds = [kind for kind in _SECTIONS.split() if kind.startswith(typed)]
    if not kinds:
        raise BadArgumentError("section")
    return joined(
        each.lines
        for each in stanzas_of(context, GLOBAL)
        if (running_config.section_of(each) in kinds if typed else each.place != "interfaces")
        and (name is None or (each.place not in _UNNAMED and name == str(next(iter(each.keys.values()), ""))))
    )


def software(device: Device) -> list[str]:
    """The three lines that begin `display version`, and that LLDP sends."""
    number, owner = (
        ("8.220", "Huawei Technologies Co., Ltd.") if is_vrp8(device) else ("5.170", "HUAWEI TECH Co., Ltd.")
    )
    return [
        "Huawei Versatile Routing Platform Software",
        f"VRP (R) software, Version {number} ({_FAMILIES[device.platform][0]} {device.spec.software})",
        f"Copyright (C) {2012 if is_vrp8(device) else 2000}-2022 {owner}",
    ]


def _uptime(device: Device, seconds: int) -> str:
    days, hours, minutes, _ = span(max(seconds, 0))
    start = (
        plural(days, "day") if is_vrp8(device) else f"{plural(days // 7, 'week')}, {plural(days % 7, 'day')}"
    )
    return f"{start}, {plural(hours, 'hour')}, {plural(minutes, 'minute')}"


def version(context: Context) -> str:
    device, model = context.device, context.device.spec.model
    maker = "Huawei" if device.platform in (AP, AR) else "HUAWEI"
    return lines(
        software(device),
        f"{maker} {model}{_FAMILIES[device.platform][1]} uptime is {_uptime(device, context.uptime_s)}",
        "",
        f"{model}(Master) {int(is_vrp8(device))} : uptime is {_uptime(device, context.uptime_s - 60)}",
        f"        StartupTime {context.time(context.uptime_s):%Y/%m/%d   %H:%M:%S}"
        if is_vrp8(device)
        else None,
        f"Memory    Size    : {_MEMORY_MB[device.platform]} M bytes",
        "Flash     Size    : 1024 M bytes",
        f"{model} version information",
        "1. PCB    Version : VER.B",
        f"2. Board  Type    : {model}",
        "3. CPLD   Version : 261",
        f"4. Software Version : VRP (R) Software, {device.spec.software}",
    )


def clock(context: Context) -> str:
    hours = context.device.management.utc_offset_hours
    zone = f"Time Zone(UTC{hours:+03}) : UTC{hours:+03}:00" if hours else "Time Zone(DefaultZoneName) : UTC"
    weekday = ("Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun")[context.time().weekday()]
    return lines(zoned(context), f"{weekday}day", zone)


def hardware(context: Context) -> str:
    model = context.device.spec.model.replace("NetEngine ", "NE").replace(" ", "-")
    widths, healthy = (6, 6, 23, 10, 10, 14, 10), ("Present", "PowerOn", "Registered", "Normal")
    parts = () if context.device.platform == AP else (("PWR1", "POWER"), ("PWR2", "POWER"), ("FAN1", "FAN"))
    return lines(
        f"{model}'s Device status:",
        row(widths, "Slot", "Sub", "Type", "Online", "Power", "Register", "Status", "Role"),
        "-" * 85,
        row(widths, int(is_vrp8(context.device)), "-", model, *healthy, "Master"),
        (row(widths, "", slot, kind, *healthy, "NA") for slot, kind in parts),
    )


def cpu(context: Context) -> str:
    now = context.converged.cpu_percent(context.device.name)
    peak = max(now, context.between(62, 88, "cpu peak"))
    minute, five = (max(now - context.between(0, 2, "cpu", period), 1) for period in (60, 300))
    peak_time = stamp(context, 0 if peak == now else context.age("cpu peak"))
    if is_vrp8(context.device):
        return f"""\
CPU utilization statistics at {stamp(context)} {context.between(100, 999, "ms")} ms
System CPU Using Percentage :  {now}%
CPU utilization for five seconds: {now}%, one minute: {minute}%, five minutes: {five}%.
Max CPU Usage :                {peak}%
Max CPU Usage Stat. Time : {peak_time} {context.between(100, 999, "peak ms")} ms
State: {"Overload" if now >= 90 else "Non-overload"}
Overload threshold:  90%, Overload clear threshold:  75%, Duration:  480s"""
    busy = max(now - 3, 0)
    tasks = (("VIDL", 100 - now, "System idle"), ("OS", now - busy, "Operation System"),
             ("bcmRX" if now > 60 else "VPR", busy, "Packet receiving"))  # fmt: skip
    return lines(
        "CPU Usage Stat. Cycle: 60 (Second)",
        f"CPU Usage            : {now}% Max: {peak}%",
        f"CPU Usage Stat. Time : {context.time():%Y-%m-%d  %H:%M:%S}",
        f"CPU utilization for five seconds: {now}%: one minute: {minute}%: five minutes: {five}%",
        f"Max CPU Usage Stat. Time : {peak_time}.",
        "",
        "TaskName             CPU  Runtime(CPU Tick High/Tick Low)  Task Explanation",
        (
            f"{name:20}{share:3}%  {share:9x}/{context.device.noise('ticks', name):8x}{'':15}{about}"
            for name, share, about in tasks
        ),
    )


def memory(context: Context) -> str:
    percent = context.converged.memory_percent(context.device.name) or context.between(24, 47, "memory")
    total = _MEMORY_MB[context.device.platform] * 1000 * 1024
    used = total * percent // 100 + context.between(0, 9999, "memory used") * 64
    unit, scale = ("Kbytes", 1024) if is_vrp8(context.device) else ("bytes", 1)
    return f"""\
 Memory utilization statistics at {zoned(context)}
 System Total Memory Is: {total // scale} {unit}
 Total Memory Used Is: {used // scale} {unit}
 Memory Using Percentage Is: {percent}%"""
