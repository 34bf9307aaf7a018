"""What must hold of every shift. The generator keeps only those that pass, and the audit proves it again."""

from collections.abc import Callable, Iterator

import numpy as np

from nocbench.core.levels import HARD
from nocbench.network.live.history import History
from nocbench.network.live.network import LiveNetwork
from nocbench.network.model.patches import devices_of
from nocbench.tasks.incident.rivals import look_alike, twin_label
from nocbench.tasks.incident.schema import NOISE_SHARE, tells_of
from nocbench.tasks.incident.shift import Shift

Check = Callable[[Shift], Iterator[str]]
_FELT_SHARE = 0.25  # of what it costs alone


def impact_goes_with_the_causes(shift: Shift) -> Iterator[str]:
    live = LiveNetwork(History(shift.history.designed, shift.case.background))
    live.advance(shift.end)
    for start, _ in live.periods(0, shift.end):
        load = live.load(start)
        if len(hurt := np.flatnonzero(load.lost_by_service > NOISE_SHARE * load.offered_by_service)):
            yield f"without the causes, {load.routing.demand.services[hurt[0]].name} still loses traffic"
            return


def each_cause_is_felt(shift: Shift) -> Iterator[str]:
    """One cause may take the traffic away from another."""
    for cause, effect in zip(shift.case.causes, shift.case.effects, strict=True):
        whole, rest = (
            shift.idle.load(effect.worst, e).impact_by_service for e in ((), cause.timeline.impairments)
        )
        felt = whole[list(effect.services)].sum() if cause.timeline.reroutes else (whole - rest).sum()
        if felt < _FELT_SHARE * effect.impact:
            yield f"{cause.variant} costs little or nothing beside the other causes"


def each_cause_has_a_ticket(shift: Shift) -> Iterator[str]:
    for cause, effect in zip(shift.case.causes, shift.case.effects, strict=True):
        if not any(tells_of(each, effect) for each in shift.case.tickets):
            yield f"no ticket tells of {cause.variant} in time"


def causes_differ_from_rivals(shift: Shift) -> Iterator[str]:
    for cause in shift.case.causes:
        if port := look_alike(cause, shift.history.start):
            yield f"no probe tells {cause.variant} from the same fault at {port}"
        if variant := twin_label(cause, shift.history.designed, shift.case.level):
            yield f"nothing tells {cause.variant} from {variant}"


def nothing_gives_them_away(shift: Shift) -> Iterator[str]:
    case, devices = shift.case, shift.history.designed.network.devices
    texts = [
        case.id,
        *(each.text for each in case.tickets),
        *(each.comment for each in case.timeline.commits),
    ]
    told = " ".join(texts).lower()
    for cause in case.causes:
        places = (
            word for place in cause.places if not devices[place[0]].is_host for word in place if word != "-"
        )
        for word in (*places, cause.label, cause.variant):
            if word.lower() in told:
                yield f"the id, a ticket or a change's comment holds {word!r}"
    changed = {
        name
        for cause in case.causes
        for commit in cause.timeline.commits
        for name in devices_of(commit.patch)
    }
    records = [each for each in case.timeline.commits if each.recorded]
    if records and all(changed.issuperset(devices_of(each.patch)) for each in records):
        yield "every change record is a cause's"


def half_are_in_no_configuration(shift: Shift) -> Iterator[str]:
    causes = shift.case.causes
    if shift.case.level == HARD and 2 * sum(each.in_configuration for each in causes) > len(causes) > 1:
        yield "most causes of a hard task are in the configuration"


CHECKS: dict[str, Check] = {
    "each cause costs traffic": each_cause_is_felt,
    "each cause has a ticket": each_cause_has_a_ticket,
    "nothing gives a cause away": nothing_gives_them_away,
    "half of a hard task's causes are in no configuration": half_are_in_no_configuration,
    "the causes differ from their rivals": causes_differ_from_rivals,
    "the impact goes when the causes go": impact_goes_with_the_causes,
}
