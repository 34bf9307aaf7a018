"""Generates repair tasks from the faults and tickets of root-cause tasks."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from nocbench.core.errors import InputError
from nocbench.core.suite import Mapper
from nocbench.network.model.memory import collector_paused
from nocbench.tasks.diagnosis import generator
from nocbench.tasks.diagnosis.causes import draft_causes, root_cause_case
from nocbench.tasks.diagnosis.own_incident import broken_network, incident_content
from nocbench.tasks.diagnosis.request import Request
from nocbench.tasks.diagnosis.tickets import symptom_ticket
from nocbench.tasks.diagnosis.variants import REPAIR_VARIANTS
from nocbench.tasks.faults.catalogue import by_label
from nocbench.tasks.repair.briefing import ASKS, BRIEFING
from nocbench.tasks.repair.kind import KIND
from nocbench.tasks.repair.suite import RepairSuite

BRIEFINGS = {KIND.name: BRIEFING}
DIAGNOSIS_ONLY = ("kind", "observability", "healthy")


def generate(*, count: int, mapper: Mapper = map, broken: Any = None, **options: Any) -> RepairSuite:
    request = for_repair(generator.request_of("repair", options, DIAGNOSIS_ONLY))
    if broken is not None:
        about = partial(generator.own_ticket, KIND.name, request, partial(symptom_ticket, asks=ASKS))
        return RepairSuite(
            incident_content(request, broken_network(options, broken), count, RepairSuite, BRIEFINGS, about)
        )
    return generator.suite_of(RepairSuite, request, BRIEFINGS, make_task, count, mapper)


def for_repair(request: Request) -> Request:
    for group in by_label(request.wanted).values():
        if not any(variant.in_configuration for variant in group):
            problem = f"{group[0].full_name()} is not in the configuration, so no configuration mends it"
            raise InputError(problem, cure="Choose another label.")
    wanted = tuple(variant for variant in request.wanted if variant.in_configuration)
    return replace(request, kinds=(KIND.name,), observability="O1", wanted=wanted, usual=REPAIR_VARIANTS)


@collector_paused()
def make_task(request: Request, index: int) -> generator.Made:
    return generator.first_proven(request, KIND.name, _candidates(request, index), RepairSuite, BRIEFINGS)


def _candidates(request: Request, index: int) -> Iterator[generator.Candidate]:
    rng = random.Random(f"repair {request.split} {request.seed} {index}")
    task_id = generator.task_id(KIND.name, request, index)
    for plan in (replace(each, own_devices=True) for each in generator.plans(rng, request)):
        for baseline in generator.baselines(rng, request, index, plan):
            if draft := draft_causes(rng, baseline, plan):
                broken = draft.faulted.trace(draft.faulted.everything)
                ticket = symptom_ticket(rng, draft.baseline.converged, broken, ASKS)
                case = root_cause_case(draft, task_id, ticket, {}, None)
                yield draft, [case.model_copy(update={"kind": KIND.name})] if case else []
