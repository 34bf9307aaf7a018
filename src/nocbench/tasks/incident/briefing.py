"""What an agent is told about a shift. The wordings are model-written."""

from collections.abc import Mapping

from nocbench.network.traffic.services import WEIGHTS
from nocbench.tasks.incident.noc.base import QUERY_S
from nocbench.tasks.incident.noc.field import OPEN_ESCALATIONS, ORDER_S, WORK_S
from nocbench.tasks.incident.noc.probes import PACKETS_A_SECOND
from nocbench.tasks.incident.schema import NOISE_SHARE, Rules
from nocbench.tasks.incident.scoring import TOLERATED_SHARE
from nocbench.tasks.incident.world import LINE_S, PING_S, SHOW_S

TEMPLATE = """\
You are the engineer on shift in a network operations centre, and you may change the devices. Work with the
tools that you were given, and nothing else. Do not search for stored answers or draw conclusions from ids.

Task {task_id}
<task>
{question}
</task>

End your last message with one line for each cause, or with the one line `no fault`:
<result>
device;port;label
</result>"""

PRICES = f"""\
The clock is simulated. Thinking is free, and each call takes time:
- {LINE_S} s: a configuration line, list_devices, list_commands, tickets, and any call that is refused;
- {SHOW_S} s: a command that reads. One that sends packets, such as ping, takes {PING_S} s;
- {QUERY_S} s: each other tool. probe adds a second for every {PACKETS_A_SECOND} round trips;
- {ORDER_S} s: dispatch and escalate. wait takes as long as you say."""

COMMAND_LINES = """\
Send one line in each run_command. A device remembers its view between calls. Enter configuration mode with
`system-view` on Huawei and H3C, and with `configure terminal` on Cisco. A change takes effect at once, except
on Huawei's CE and NE platforms, where it waits for `commit`. There is no need to save. Other organisations'
devices give no login."""

TRAFFIC = """\
Each flow is hashed onto one equal-cost branch and one bundle member at each hop, and its replies are hashed
on their own. A bundle's working members divide the range of hashes evenly, in order, so a shutdown moves
some of the other members' flows too. Load follows the time of day, as it did yesterday, and a link drops
what it is offered beyond its speed, so moving traffic can congest something else.
Probe agents and monitors lose up to 0.4% of their packets on average by themselves."""


def briefing(rules: Rules, labels: Mapping[str, str], design_note: str) -> str:
    weights = ", ".join(f"{name} {weight:g}" for name, weight in WEIGHTS.items())
    meanings = "\n".join(f"- {label}: {meaning}." for label, meaning in labels.items())
    design = f"The network\n{design_note}\n\n" if design_note else ""
    return f"""\
Your job
The shift lasts {rules.minutes} minutes. Limit the damage, mend what you can, send out or escalate what you
cannot, and name the causes. A cause is a fault that costs services traffic during the shift. There may be
several, or none. Some may begin during the first half of the shift. Each cause harms the service of a ticket
that is open at the start, or that comes within half an hour after that cause began. One ticket may have
several causes, and some of them may have no other ticket.
Loss can be as little as 1% on one member of a bundle. It may come and go in spells of five minutes by the
clock, at random and as seldom as one time in four, or regularly once in every 20 to 30 minutes.
Tickets are vague, their times and guesses may be wrong, and some have no fault of the network
behind them. Alarms, errors and changes that cost no service over {NOISE_SHARE:.2%} of its traffic are
not causes.

{design}{TRAFFIC}

{PRICES}
A dispatch is done after {rules.dispatch_minutes} minutes, and there are {rules.crews} crews. The link loses
all that it carries for the last {WORK_S} s. A carrier answers after {rules.escalation_minutes} minutes, and
{OPEN_ESCALATIONS} cases can be open at a time. Shutting a link down loses {rules.shutdown_loss_s} s of all
that it carried, which is much beside a loss of a few percent.

{COMMAND_LINES}

What is scored
Impact is the traffic that services lose, whoever caused it, weighted by class ({weights}).
It runs to the end of the shift, whenever you answer, and you may answer after the shift has ended.
- recovery: the impact that you avoided, as a share of what an engineer who knew the causes would avoid.
- resolved: you name every cause and nothing else; each is mended, contained (the traffic that it harms
  takes other ways), or has the right dispatch or escalation ordered; and you did no harm.
Harm is impact that you caused, by congestion, outages, or shutdowns and field work on sound links, of
over {TOLERATED_SHARE:.0%} of the impact of doing nothing. It is also any of these at the end: a sound
link or a routing neighbour left down (a cause's own link may be), traffic opened that the design denies, a
protection removed, an MTU lowered, or management access changed.

Labels
{meanings}
For a fault of a link, name either end by its physical port: the member, not the bundle. For a few
ports of one card, any one will do, and for a stale entry, the bundle or a member. A mistake that
was made on two twins is one cause: name either or both."""
