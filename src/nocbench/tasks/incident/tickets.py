"""What users report. True and false tickets have the same wordings, which are model-written."""

from collections.abc import Sequence
from datetime import UTC, datetime

from nocbench.tasks.faults.live.base import Cause
from nocbench.tasks.faults.live.placement import Placement
from nocbench.tasks.incident.levels import LEVEL
from nocbench.tasks.incident.schema import TICKET_WITHIN_S, Effect, Ticket, tells_of

_COMPLAINTS = (
    "{who} reports trouble with {application} {where}.",
    "{who}: {application} {where} is unusable for some users.",
    "{who} says that {application} {where} stalls or times out.",
    "Complaint from {who} about {application} {where}.",
)
_GUESSES = (
    "They blame last night's firewall work.",
    "They think that the carrier is at fault.",
    "Their administrator suspects the server.",
    "The helpdesk thinks that a link is full.",
    "They say that it began after a network change.",
)


def write_tickets(at: Placement, causes: Sequence[Cause], effects: Sequence[Effect]) -> tuple[Ticket, ...]:
    rng, level, services = at.rng, LEVEL[at.level], at.designed.routing.demand.services
    tickets: list[Ticket] = []
    for place, effect in sorted(enumerate(effects), key=lambda each: -each[1].start):
        others = {each for other in effects if other is not effect for each in other.services}
        worst = effect.services[: min(max(2, len(effect.services) // 3), effect.noticed)]
        if level.overlapping and any(tells_of(each, effect) and each.service in worst for each in tickets):
            continue
        # A ticket about a service that two causes harm seems answered once the first is found.
        hidden = rng.random() < level.overlapping
        chosen = sorted(rng.sample(worst, len(worst)), key=lambda each: (each in others) != hidden)
        for number in chosen[: rng.randint(1, level.tickets)]:
            opened = effect.start + rng.randrange(300, TICKET_WITHIN_S)
            opened = opened if place or effect.start > 0 else min(opened, 0)
            tickets.append(_ticket(at, number, effect.start, opened, spells=_has_spells(causes[place])))
    hurt = {each for effect in effects for each in effect.services}
    sound = [number for number in range(len(services)) if number not in hurt]
    for service in rng.sample(sound, min(len(sound), max(rng.randint(*level.false_tickets), not effects))):
        start = rng.randrange(-7200, 3600 if effects else -TICKET_WITHIN_S)
        opened, spells = start + rng.randrange(300, TICKET_WITHIN_S), rng.random() < level.vague / 2
        tickets.append(_ticket(at, service, start, opened, spells=spells))
    return tuple(sorted(tickets, key=lambda ticket: ticket.at))


def _has_spells(cause: Cause) -> bool:
    return any(each.duty < 1 or each.every_slots > 1 for each in cause.timeline.impairments)


def _ticket(at: Placement, number: int, start: int, opened: int, *, spells: bool) -> Ticket:
    rng, vague, devices = at.rng, LEVEL[at.level].vague, at.network.devices
    service = at.designed.routing.demand.services[number]
    client, server = service.flow.source, service.server
    where = f"from {client} to {server}"
    if rng.random() < vague and devices[server].site:
        where = f"from {client} to a server in {devices[server].site}"
    complaint = rng.choice(_COMPLAINTS).format(
        who=service.customer, application=service.application.name, where=where
    )
    said = start - rng.randrange(3 * 3600) * (rng.random() < vague) + rng.randrange(-300, 300)
    local = at.network.clock + at.designed.routing.demand.utc_offset_s + min(said, opened) // 600 * 600
    since = f"Since about {datetime.fromtimestamp(local, UTC):%H:%M}{', on and off' * spells}."
    guess = f" {rng.choice(_GUESSES)}" if rng.random() < vague else ""
    return Ticket(at=opened, service=number, text=f"{complaint[0].upper()}{complaint[1:]} {since}{guess}")
