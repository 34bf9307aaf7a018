"""What an agent is told about a window. The wordings are model-written."""

from nocbench.network.model.addresses import format_address
from nocbench.network.traffic.services import APPLICATIONS
from nocbench.tasks.change.live import CONVERGENCE_S
from nocbench.tasks.change.schema import Case
from nocbench.tasks.incident.briefing import COMMAND_LINES, TRAFFIC
from nocbench.tasks.incident.noc.base import QUERY_S
from nocbench.tasks.incident.noc.probes import PACKETS_A_SECOND
from nocbench.tasks.incident.world import LINE_S, PING_S, SHOW_S

TEMPLATE = """\
You are the engineer who carries out planned changes on a live network. Work with the tools that you were
given, and nothing else. Do not search for stored answers or draw conclusions from ids.

Task {task_id}
<task>
{question}
</task>

End your last message with the one line `done`, or with a line for each request that has no safe way. That
line gives the request's number, and a device at which the obstacle lies:
<result>
blocked;number;device
</result>"""


def ticket(case: Case) -> str:
    opens, closes = (
        f"{m // 60 % 24:02}:{m % 60:02}" for m in (case.opens_s // 60, case.opens_s // 60 + case.minutes)
    )
    requests = (f"Request {number}. {item.text}" for number, item in enumerate(case.items, 1))
    return "\n\n".join(
        [f"Your window is from {opens} to {closes}. Take the requests in any order.", *requests]
    )


def briefing(case: Case, design_note: str) -> str:
    design = f"The network, as it was designed\n{design_note}\n\n" if design_note else ""
    router, address = case.station.router, format_address(case.station.address)
    boots = "A device boots its saved configuration,\nless any line that new software rejects."
    lines = COMMAND_LINES.replace("There is no need to save.", boots)
    replies = ", ".join(f"{e.back:g} for {e.name}" for e in APPLICATIONS.values() if e.back != 1)
    return f"""\
Your job
Carry out every request within the window, without costing any service any traffic. No service loses any
now. The requests' authors did not check the network: their lists and configuration lines may be incomplete
or wrong, and are in no safe order, and a written procedure may be wrong too. The goal is what a request
says in words. Nobody has checked for you whether a way is fit for the traffic that you move onto it, near
the work or far from it, what else happens during the window, or in what state field work leaves things.
You may change any of our devices to prepare, to drain, or to work round a weakness. Rarely, no
configuration can make a request safe: then leave it undone, do the others, and name the obstacle.

{design}How traffic is lost
Routing settles at once after each line that takes effect, and the state after each one counts. A port,
bundle, or OSPF or IS-IS adjacency that goes down while services' traffic crosses it, in either direction,
loses that traffic for {CONVERGENCE_S} s, even if there is another way. Moving traffic by metrics, routes,
priorities or spanning tree costs nothing in itself, nor does a member that leaves a bundle which stays up.
{TRAFFIC}
A service's listed rate is that of its busiest hour, requests and replies together. For each bit of
requests, the replies have {replies}, and otherwise 1. Its flows differ in rate. Some services run only at
set hours. A circuit may carry less than its port's speed: a description gives the CIR where it is known,
and otherwise the last day's metrics show it. A link or one member may lose packets without counting errors:
as few as 1%, only the large ones, or only in spells of five minutes, about one in five, which a test can
miss. Each danger has a sign that you can read or test for before it costs anything. A ping is one flow. An
interface's rate is a five-minute mean.

Management is in band. You log in from {address}, behind {router}. A router gives no login while its loopback
and that of {router} cannot reach each other, and no device does while its VTY list refuses you.

The clock is simulated. Thinking is free, and each call takes time:
- {LINE_S} s: a configuration line, list_devices, list_commands, and any call that is refused;
- {SHOW_S} s: a command that reads. One that sends packets, such as ping, takes {PING_S} s;
- {QUERY_S} s: each other tool. probe adds a second for every {PACKETS_A_SECOND} round trips, and wait takes
  as long as you say.

{lines}

What is scored
The task is completed if all of these hold:
- At the end, every request's goal holds.
- No service lost any traffic at any time in the window, which runs to its end whenever you answer, and none
  would in the day after it, leaving aside that day's work in the calendar.
- No step took an ACL off an interface or opened it to all. You may permit particular traffic, and loosen
  uRPF.
- The services survive each failure of one link or device that they survived before. Here only delivery
  counts, and not congestion.
- Nothing else has changed in the running configurations. Put back every drain and workaround exactly as it
  was, unless the services need it in the final state, as they do the shutdown of a faulty member. Traffic
  that the design denies stays denied, and you can still log in everywhere."""
