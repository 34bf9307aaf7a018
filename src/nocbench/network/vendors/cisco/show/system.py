"""The configuration, version, log and health of a device."""

from collections.abc import Iterator

from nocbench.network.commands.ports import port_key
from nocbench.network.commands.world import BadArgumentError
from nocbench.network.model.addresses import format_mac
from nocbench.network.model.device import Device
from nocbench.network.model.interfaces import InterfaceKind
from nocbench.network.model.platforms import Feature
from nocbench.network.model.services import Event, EventKind
from nocbench.network.telemetry.strain import cpu_percents
from nocbench.network.vendors.base import Context, stanzas_of
from nocbench.network.vendors.cisco.config import static
from nocbench.network.vendors.cisco.config.running_config import configuration, joined
from nocbench.network.vendors.cisco.config.views import GLOBAL
from nocbench.network.vendors.cisco.words import ip, mac, present, short, zone
from nocbench.network.vendors.layout import lines, row, span
from nocbench.network.vendors.selection import event_values

_LOG = {
    EventKind.LOGIN: "SEC_LOGIN-5-LOGIN_SUCCESS: Login Success [user: {subject}] [Source: "
    "{peer}] [localport: 22]",
    EventKind.LOGOUT: "SYS-6-LOGOUT: User {subject} has exited tty session 1({peer})",
    EventKind.LOGIN_FAILED: "SEC_LOGIN-4-LOGIN_FAILED: Login failed [user: {subject}] [Source: {peer}] "
    "[localport: 22] [Reason: Login Authentication Failed]",
    EventKind.CONFIG_CHANGED: "SYS-5-CONFIG_I: Configured from console by {subject} on vty0",
    EventKind.CONFIG_SAVED: "SYS-6-PRIVCFG_ENCRYPT_SUCCESS: Successfully encrypted private config file",
    EventKind.CLOCK_SYNCED: "NTP-5-PEERSYNC: NTP synced to peer {peer}",
    EventKind.LINK_DOWN: "LINEPROTO-5-UPDOWN: Line protocol on Interface {subject}, changed state to down",
    EventKind.LINK_UP: "LINEPROTO-5-UPDOWN: Line protocol on Interface {subject}, changed state to up",
    EventKind.OSPF_DOWN: "OSPF-5-ADJCHG: Process {ospf}, Nbr {peer} on {subject} from FULL to DOWN, "
    "Neighbor Down: Dead timer expired",
    EventKind.OSPF_UP: "OSPF-5-ADJCHG: Process {ospf}, Nbr {peer} on {subject} from LOADING to FULL, "
    "Loading Done",
    EventKind.ISIS_DOWN: "CLNS-5-ADJCHANGE: ISIS: Adjacency to {far} ({subject}) Down, hold time expired",
    EventKind.ISIS_UP: "CLNS-5-ADJCHANGE: ISIS: Adjacency to {far} ({subject}) Up, new adjacency",
    EventKind.BGP_DOWN: "BGP-5-ADJCHANGE: neighbor {peer} Down BGP Notification sent",
    EventKind.BGP_UP: "BGP-5-ADJCHANGE: neighbor {peer} Up",
    EventKind.VRRP_MASTER: "VRRP-6-STATECHANGE: {short} Grp {number} state Backup -> Master",
    EventKind.TOPOLOGY_CHANGE: "SPANTREE-5-TOPOTRAP: Topology Change Trap for instance {number}",
    EventKind.MAC_FLAPPING: "SW_MATM-4-MACFLAP_NOTIF: Host {mac} in vlan {number} is flapping between port "
    "{short} and port {other}",
    EventKind.HIGH_UTILISATION: "RMON-5-RISINGTRAP: Rising threshold has been crossed because the value of "
    "txload on {subject} exceeded the rising-threshold value {number}",
    EventKind.HIGH_CPU: "SYS-1-CPURISINGTHRESHOLD: Threshold: Total CPU Utilization(Total/Intr): "
    "{number}%/0%",
    EventKind.PSEUDOWIRE_DOWN: "XCONNECT-5-PW_STATUS: MPLS peer {peer} vcid {number}, VC state DOWN",
}
_SHUT_DOWN = "LINK-5-CHANGED: Interface {subject}, changed state to administratively down"
_DISABLED = "PM-4-ERR_DISABLE: {reason} error detected on {short}, putting {short} in err-disable state"
_ALARMS = {
    EventKind.LINK_DOWN: ("CRITICAL", "Physical Port Link Down [1]"),
    EventKind.HIGH_CPU: ("MAJOR", "CPU Load Above Threshold [2]"),
}
_PROCESSES = (
    "Chunk Manager",
    "Load Meter",
    "Check heaps",
    "ARP Input",
    "IOSXE-RP Punt Se",
    "IP Input",
    "SSH Process",
)
PARTITIONS = {
    "access-list": ["acls"],
    "route-map": ["route-maps"],
    "ip-prefix-list": ["prefix-lists"],
    "router": ["ospf", "isis", "bgp"],
}


def _building(text: str) -> str:
    return f"Building configuration...\n\nCurrent configuration : {len(text) + 1} bytes\n{text}"


def config(ctx: Context) -> str:
    return _building(configuration(ctx.device))


def saved_config(ctx: Context) -> str:
    text = configuration(ctx.device)
    return f"Using {len(text) + 1} out of 2097152 bytes\n{text}"


def config_interface(ctx: Context) -> str:
    for stanza in stanzas_of(ctx, GLOBAL, "interfaces"):
        if port_key(stanza.keys["interface"]) == port_key(ctx.get("interface")):
            return _building(lines("!", stanza.lines, "end"))
    raise BadArgumentError("interface")


def config_section(ctx: Context) -> str:
    device, section = ctx.device, ctx.get("section").lower()
    if section == "vrf":
        names = [name for name in sorted(device.vrfs) if ctx.get("name") in (None, name)]
        return _building(joined(stanza for name in names for stanza in _vrf(device, name)))
    for name, places in PARTITIONS.items():
        if name.startswith(section):
            start = f"router {ctx.get('name', '')}" if name == "router" else ""
            stanzas = (each.lines for each in GLOBAL.stanzas(device, *places))
            return _building(joined(each for each in stanzas if each[0].startswith(start)))
    raise BadArgumentError("section")


def _vrf(device: Device, name: str) -> Iterator[list[str]]:
    for stanza in GLOBAL.stanzas(device, "vrfs", "interfaces", "ospf", "bgp"):
        if stanza.keys.get("vrf") == name or f" vrf forwarding {name}" in stanza.lines:
            yield stanza.lines
        elif stanza.place == "bgp" and device.bgp and name in device.bgp.tables:
            start = stanza.lines.index(f" address-family ipv4 vrf {name}")
            end = stanza.lines.index(" exit-address-family", start)
            yield [stanza.lines[0], *stanza.lines[start - 1 : end + 1]]
    routes = (route for route in static.in_printed_order(device) if route.vrf == name)
    yield [line for route in routes for line in static.ROUTE.lines(device, route)]


def _serial(ctx: Context, part: str = "") -> str:
    return f"FOC{ctx.between(2310, 2752, 'week', part)}{ctx.between(0x1000, 0xFFFF, 'serial', part):X}"


def version(ctx: Context) -> str:
    device, switch = ctx.device, ctx.device.has(Feature.SWITCHING)
    days, hours, minutes, _ = span(ctx.uptime_s)
    units = {"year": days // 365, "week": days % 365 // 7, "day": days % 7, "hour": hours, "minute": minutes}
    up = ", ".join(f"{n} {unit}{'s' * (n != 1)}" for unit, n in units.items() if n or unit == "minute")
    release = ".".join(str(int(part)) for part in device.spec.software.split("."))
    image = (
        "Catalyst L3 Switch Software (CAT9K_IOSXE)"
        if switch
        else "ASR1000 Software (X86_64_LINUX_IOSD-UNIVERSALK9-M)"
    )
    ports, spec = sum(each.kind is InterfaceKind.PHYSICAL for each in device.interfaces.values()), device.spec
    stack = (
        f"Base Ethernet MAC Address          : {format_mac(device.base_mac)}",
        f"Motherboard Serial Number          : {_serial(ctx, 'board')}",
        f"Model Number                       : {device.spec.model}",
        f"System Serial Number               : {_serial(ctx)}",
        "",
        "Switch Ports Model              SW Version        SW Image              Mode",
        "------ ----- -----              ----------        ----------            ----",
        row((7, 6, 19, 18, 22), "*    1", ports, spec.model, spec.software, "CAT9K_IOSXE", "INSTALL"),
        "",
    )
    return lines(
        f"Cisco IOS XE Software, Version {device.spec.software}",
        f"Cisco IOS Software [Cupertino], {image}, Version {release}, RELEASE SOFTWARE (fc1)",
        "Technical Support: http://www.cisco.com/techsupport",
        "Copyright (c) 1986-2024 by Cisco Systems, Inc.",
        "Compiled Tue 30-Jan-24 15:48 by mcpre\n",
        "ROM: IOS-XE ROMMON\n",
        f"{device.name} uptime is {up}",
        f"Uptime for this control processor is {up}",
        "System returned to ROM by Reload Command",
        f'System image file is "{"flash" if switch else "bootflash"}:packages.conf"',
        "Last reload reason: Reload Command\n",
        f"cisco {device.spec.model} ({'X86' if switch else '2KH'}) processor with 1310245K/6147K "
        "bytes of memory.",
        f"Processor board ID {_serial(ctx)}",
        f"{ports} {'Ten ' * (device.spec.speed_mbps > 1000)}Gigabit Ethernet interfaces",
        "2048K bytes of non-volatile configuration memory.",
        "8388608K bytes of physical memory.\n",
        stack if switch else None,
        f"Configuration register is {'0x102' if switch else '0x2102'}",
    )


def hardware(ctx: Context) -> str:
    model, switch = ctx.device.spec.model, ctx.device.has(Feature.SWITCHING)
    chassis, supply = ("Switch 1", "PWR-C1-350WAC") if switch else ("Chassis", "ASR1000X-AC-750W")
    return lines(
        f'NAME: "{chassis}", DESCR: "{model}"',
        f"PID: {model:18}, VID: V02  , SN: {_serial(ctx)}\n",
        f'NAME: "{chassis} - Power Supply A", DESCR: "{chassis} - Power Supply A"',
        f"PID: {supply:18}, VID: V01  , SN: {_serial(ctx, 'power')}",
    )


def clock(ctx: Context) -> str:
    now = ctx.time()
    return (
        f"{now:%H:%M:%S}.{ctx.between(0, 999, 'clock'):03} {zone(ctx.device)} {now:%a %b} "
        f"{now.day} {now.year}"
    )


def _logged_peer(ctx: Context, event: Event) -> int:
    """OSPF's messages name the neighbour's router id, not its address."""
    if event.kind in (EventKind.OSPF_DOWN, EventKind.OSPF_UP) and event.subject in ctx.node.ports:
        for node in ctx.converged.state.nodes.values():
            for process in node.ospf:
                own = (
                    node.ports[name].address
                    for name, each in node.device.interfaces.items()
                    if each.vrf == process.config.vrf
                )
                if any(each and each.address == event.peer for each in own):
                    return process.router_id
    return event.peer or 0


def _log_lines(ctx: Context, event: Event) -> list[str]:
    """A link that is down now is logged with its cause."""
    texts = [_LOG[event.kind]]
    if event.kind is EventKind.LINK_DOWN and event in ctx.converged.alarms(ctx.device.name):
        if ctx.device.interfaces[event.subject].shutdown:
            texts.insert(0, _SHUT_DOWN)
        elif reason := ctx.node.ports[event.subject].disabled_by:
            texts.insert(0, _DISABLED.replace("{reason}", reason))
    return [_log_line(ctx, event, text) for text in texts]


def _log_line(ctx: Context, event: Event, template: str) -> str:
    port, when = ctx.node.ports.get(event.subject), ctx.time(event.age_s)
    values = event_values(ctx.device, event) | {"short": short(event.subject), "other": short(event.other)}
    far = port.peer.device if port and port.peer else "neighbor"
    text = template.format(**values, peer=ip(_logged_peer(ctx, event)), mac=mac(event.mac or 0), far=far)
    return f"{when:%b} {when.day:2} {when:%H:%M:%S}.{ctx.between(0, 999, 'log', event.age_s):03}: %{text}"


def log(ctx: Context) -> str:
    logged = [
        line
        for event in ctx.converged.log(ctx.device.name)
        if event.kind in _LOG
        for line in _log_lines(ctx, event)
    ]
    return lines(
        "Syslog logging: enabled (0 messages dropped, 0 messages rate-limited, 0 flushes, 0 overruns, "
        "xml disabled, filtering disabled)\n",
        f"    Console logging: level debugging, {len(logged)} messages logged, xml disabled,",
        "                     filtering disabled",
        f"    Buffer logging:  level debugging, {len(logged)} messages logged, xml disabled,",
        "                    filtering disabled",
        f"    Trap logging: level informational, {len(logged)} message lines logged",
        (
            f"        Logging to {ip(server)}  (udp port 514, audit disabled, link up)"
            for server in ctx.device.management.syslog_servers
        ),
        "\nLog Buffer (65536 bytes):\n",
        logged[-ctx.get("count", len(logged)) :],
    )


def alarms(ctx: Context) -> str:
    rows = []
    for each in ctx.converged.alarms(ctx.device.name):
        when = f"{ctx.time(each.age_s):%b %d %Y %H:%M:%S}"
        if each.kind is EventKind.PLATFORM_ALARM:
            rows.append(("R0", when, "INFO" if each.other == "warning" else each.other.upper(), each.subject))
        elif each.kind in _ALARMS:
            rows.append((each.subject or "R0", when, *_ALARMS[each.kind]))
    severities, widths = [each[2] for each in rows], (27, 23, 14)
    return lines(
        f"System Totals  Critical: {severities.count('CRITICAL')}  Major: "
        f"{severities.count('MAJOR')}  Minor: {severities.count('MINOR')}\n",
        row(widths, "Source", "Time", "Severity", "Description [Index]"),
        row(widths, "------", "------", "--------", "-------------------"),
        (row(widths, *cells) for cells in rows),
    )


def cpu(ctx: Context) -> str:
    load = ctx.converged.cpu_percent(ctx.device.name)
    added = dict(
        zip(("ARP Input", "IP Input"), cpu_percents(ctx.converged.strains(ctx.device.name)), strict=True)
    )
    usual, rows = max(load - sum(added.values()), 0), []
    for at, (name, part) in enumerate(zip(_PROCESSES, (0, 0.01, 0.04, 0.3, 0.4, 0.1, 0.02), strict=True)):
        calls, cost = ctx.uptime_s // (at + 2), ctx.between(20, 400, name)
        share = f"{usual * part + added.get(name, 0):.2f}%"
        rows.append(
            f"{at * at * 7 + 1:4} {calls * cost // 1000:11} {calls:11} {cost:10} "
            f"{f'{share:>6} ' * 3}  0 {name}"
        )
    return lines(
        f"CPU utilization for five seconds: {load}%/{load // 8}%; one minute: {load}%; five minutes: {load}%",
        " PID Runtime(ms)     Invoked      uSecs   5Sec   1Min   5Min TTY Process",
        sorted(rows, key=lambda text: text[39:46], reverse=True)
        if "sorted" in ctx.command.expanded
        else rows,
    )


def memory(ctx: Context) -> str:
    total, used = 1341690880, ctx.between(280_000_000, 390_000_000, "memory")
    used = total * (ctx.converged.memory_percent(ctx.device.name) or 0) // 100 or used
    if "processes" not in ctx.command.expanded:
        return lines(
            "                Head    Total(b)     Used(b)     Free(b)   Lowest(b)  Largest(b)",
            f"Processor  7F4A2C1010  {total} {used:11} {total - used:11} {total - used - 81920:11} "
            f"{min(935329792, total - used - 81920):11}",
            " lsmpi_io  7F49B7C1A8     6295128     6294304         824         824         412",
        )
    held = [(at * at * 7 + 1, name, used // (3 + at * at * 9)) for at, name in enumerate(_PROCESSES)]
    return lines(
        f"Processor Pool Total: {total} Used: {used:10} Free: {total - used:10}",
        " lsmpi_io Pool Total:    6295128 Used:    6294296 Free:        832\n",
        " PID TTY  Allocated      Freed    Holding    Getbufs    Retbufs Process",
        present(*(f"{pid:4}   0 {n * 2:10} {n:10} {n:10} {0:10} {0:10} {name}" for pid, name, n in held)),
    )
