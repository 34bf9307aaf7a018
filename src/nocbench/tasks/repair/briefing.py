"""What an agent is told about a repair. The wordings are model-written."""

from collections.abc import Mapping

_ALL_TRAFFIC = """\
   All traffic is judged, listed or not, and so is management access: open nothing that the design keeps
   closed, break nothing that works, and leave accounts, keys and login filters alone. A flow that
   is designed to survive the loss of a link or a device must still survive it after your change.
"""
TEMPLATE = f"""\
You are a network engineer on duty, and you may change the devices. Work on the task below with the tools
that you were given, and nothing else.

How to work
1. Follow the ticket's traffic from device to device, there and back, until you know what stops it. There
   may be several faults, and one may hide another.
2. Take the right value from the design note, from the far end of the link, from a device with the same job,
   or from a description. A key can be copied as it is printed.
3. Make the smallest change that mends the fault. The network is in service, and a wrong line does real harm.
{_ALL_TRAFFIC}\
4. After your last change, test between the ticket's two ends: ping, traceroute, or `nc -zv` for a TCP port.
5. Do not restart or erase a device, and do not search for stored answers or draw conclusions from ids, file
   names or paths.

Task {{task_id}}
<task>
{{question}}
</task>

End your last message with a line or two on what you changed, between these tags:
<result>
...
</result>"""
TEMPLATE_1 = TEMPLATE.replace(_ALL_TRAFFIC, "")
"""That of the suite's version 1."""

BRIEFING = """\
Send one line in each call. A device remembers its view between calls. Enter configuration mode with
`system-view` on Huawei and H3C, and with `configure terminal` on Cisco; on Linux use `ip addr`, `ip link`,
`ip route` and `ip neigh`. In any view, list_commands gives the lines that it takes. A change takes effect at
once, except on Huawei's CE and NE platforms, where it waits for `commit`. There is no need to save. The
firewalls of a working hot-standby pair copy changes of the security policy to each other.

What counts is the state in which you leave the network, not your answer or the commands that you chose:
- The ticket's traffic must arrive on every branch, there and back, between the same two devices.
- No other flow of the design note may be worse than you found it, or have fewer paths. A flow that is meant
  to be denied must stay denied.
- Redundancy must not be lost: no working link, VLAN on a link, routing neighbour, BGP session, VRRP member
  or standby pair.
- The same holds for all other traffic, of any address and service, the Internet's included. No route, ACL,
  security rule or NAT may let through what neither the design nor the start did, or stop what the design
  carries. What the fault broke besides the ticket may stay broken, but not by a change of yours.
- Management must stay as it is: accounts, passwords and keys, who may log in, SSH, AAA, SNMP, and the log,
  time and name servers.
- Protections must stay: spare links stay down, passive interfaces stay passive, authentication, spanning tree
  and session mirroring stay on, no route filter is opened to everything, and no VPN imports another's routes.
  No MTU may be lowered, and full-size packets must still fit.

The network has other oddities and faults, so some other flows may be broken already. You need not mend them,
and mending them does no harm."""

ASKS = (
    "Please restore it.",
    "Get it working again, and break nothing else.",
    "Find what is wrong, and repair it.",
    "You are cleared to make changes: please fix it.",
    "Bring the service back.",
)


def ownership(owners: Mapping[str, str]) -> str:
    """`owners` has the owner of each device that is not ours."""
    lines = (
        f"- {owner}: {', '.join(name for name in owners if owners[name] == owner)}"
        for owner in dict.fromkeys(owners.values())
    )
    opening = "These devices belong to others. You may read them and test from them, but not change them:"
    return "\n".join((opening, *lines))
