"""Repairs of security policies, hot standby and NAT."""

import re

from nocbench.ip.commands.topics import Topic
from nocbench.ip.reference.estate import Estate
from nocbench.ip.reference.findings import Finding
from nocbench.ip.reference.reading.words import Network, address, network
from nocbench.ip.reference.repair.editor import Editor


def mend_rule(editor: Editor, finding: Finding, estate: Estate) -> None:
    """Widens the rule no further than the user's subnet and the one service."""
    rule = editor.first(rf"rule (\d+ )?name {re.escape(finding.subject)}$")
    match finding.setting.removesuffix(" of rule").split():
        case ["action"]:
            editor.remove(rule)
        case ["state"]:
            editor.put(*rule, "undo disable")
        case [side, "zone"]:
            editor.put(*rule, f"{side}-zone {finding.expected}")
            editor.remove(*editor.find(f"{side}-zone", rule))
        case ["service"]:
            pinged = finding.expected == "icmp" and editor.vendor == "h3c"
            editor.put(*rule, f"service {'ping' if pinged else finding.expected}")
        case [side]:
            subnet = _subnet_of(finding.expected, estate)
            form = "{}-ip-subnet {} {}" if editor.vendor == "h3c" else "{}-address {} mask {}"
            editor.put(*rule, form.format(side, subnet.network_address, subnet.netmask))


def _subnet_of(host: str, estate: Estate) -> Network:
    subnets = (port.subnet for port in estate.settings(estate.ticket.source).ports.values())
    return next((subnet for subnet in subnets if subnet and address(host) in subnet), network(host))


def enable_standby(editor: Editor, finding: Finding, estate: Estate) -> None:
    if editor.vendor != "h3c":
        editor.put("hrp enable")
        return
    # The role is lost with the line, so it is the one that the peer does not have.
    heartbeat = estate[editor.device].lldp.get(estate.settings(editor.device).heartbeat)
    peer = estate[heartbeat.device].show(Topic.CONFIG) if heartbeat else ""
    role = "secondary" if "device-role primary" in (peer or "") else "primary"
    editor.put("remote-backup group", f"device-role {role}")


def set_nat_role(editor: Editor, finding: Finding, estate: Estate) -> None:
    port = editor.interface(finding.port)
    editor.remove(*editor.find("ip nat ", port))
    editor.put(*port, f"ip nat {finding.expected}")


def translate_outbound(editor: Editor, finding: Finding, estate: Estate) -> None:
    editor.put(*editor.interface(finding.port), f"nat outbound {finding.expected}")
