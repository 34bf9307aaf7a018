"""Generates root-cause and path tasks. Task N depends on the request and N alone."""

import hashlib
import inspect
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from nocbench.core.errors import InputError
from nocbench.core.suite import Mapper
from nocbench.network.model.memory import collector_paused
from nocbench.tasks.answers.briefing import PATH_BRIEFING, rca_briefing
from nocbench.tasks.diagnosis import search
from nocbench.tasks.diagnosis.baseline_network import (
    BaselineNetwork,
    designed_baseline,
    forget_designed_baselines,
    network_seed,
    own_baseline,
)
from nocbench.tasks.diagnosis.causes import Plan, draft_causes, finish_causes, has_a_place
from nocbench.tasks.diagnosis.draft import Draft
from nocbench.tasks.diagnosis.own_changes import MORE_LABELS
from nocbench.tasks.diagnosis.own_incident import broken_network, incident_content
from nocbench.tasks.diagnosis.paths import choose_flow, draft_path, finish_path
from nocbench.tasks.diagnosis.request import MAX_CAUSES, Request, make_request
from nocbench.tasks.diagnosis.schema import Case, Content, Drop, StoredNetwork
from nocbench.tasks.diagnosis.suite import SimulatedSuite
from nocbench.tasks.diagnosis.tickets import symptom_ticket
from nocbench.tasks.faults.base import JointFault, Symptom, Variant

# The shares of CTBench's Tables 11 and 12.
_KIND_SHARES = {"rca": 126, "path": 108}
_CAUSE_SHARES = (66, 44, 6, 10)
_HIDDEN_SHARE = 19 / 126

_TASKS_ON_THE_SAME_NETWORKS = 24
_NETWORKS_TRIED = 6
_DRAFTS_TRIED = 8
_PLANS_TRIED = 6

S = TypeVar("S", bound=SimulatedSuite)
Candidate = tuple[Draft, list[Case]]
"""A draft and its task, with its O1 twin if it has one. With no task, a cause could not be seen."""


@dataclass(slots=True)
class Made:
    """One task, with its O1 twin if it has one."""

    cases: list[Case] = field(default_factory=list)
    network: StoredNetwork | None = None
    dropped: list[Drop] = field(default_factory=list)
    start: Any = None
    """What its episodes start from, as the proof left it. It stays in the process that made it."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Made, (self.cases, self.network, self.dropped)


def generate(*, count: int, mapper: Mapper = map, broken: Any = None, **options: Any) -> SimulatedSuite:
    request = request_of("ip", options)
    if broken is not None:
        briefings = {"rca": rca_briefing([*(each.label for each in request.variants), *MORE_LABELS])}
        about = partial(own_ticket, "rca", request, symptom_ticket)
        return SimulatedSuite(
            incident_content(
                request, broken_network(options, broken), count, SimulatedSuite, briefings, about
            )
        )
    return suite_of(SimulatedSuite, request, briefings_of(request), make_task, count, mapper)


def suite_of(
    suite_type: type[S],
    request: Request,
    briefings: dict[str, str],
    make: Callable[[Request, int], Made],
    count: int,
    mapper: Mapper,
) -> S:
    """It keeps the converged networks of its last task, which a stream opens at once."""
    if count == 1:
        make = partial(_alone, make)
    kept: list[Made] = []
    for each in mapper(partial(make, request), range(count)):
        if kept:
            kept[-1].start = None
        kept.append(each)
    suite = suite_type(gather(f"{suite_type.generator}-seed{request.seed}", request, kept, briefings))
    suite.remember(kept[-1].cases, kept[-1].start)
    return suite


@collector_paused()
def _alone(make: Callable[[Request, int], Made], request: Request, index: int) -> Made:
    """No later task uses its networks, and kept they would only give the collector work."""
    made = make(request, index)
    forget_designed_baselines()
    return made


def own_ticket(
    kind: str, request: Request, ticket: Callable[..., str], rng: random.Random, draft: Draft, about: object
) -> tuple[str, str, str]:
    """The kind, id and ticket of a task on a user's broken network."""
    trace = draft.faulted.trace(draft.faulted.everything)
    return kind, task_id(kind, request, about), ticket(rng, draft.baseline.converged, trace)


def request_of(suite: str, options: dict[str, Any], lacking: Iterable[str] = ()) -> Request:
    known = inspect.signature(make_request).parameters.keys() - set(lacking)
    if unknown := options.keys() - known:
        raise InputError(f"the suite {suite} has no option {min(unknown)!r}", cure="Leave it out.")
    return make_request(**options)


def briefings_of(request: Request) -> dict[str, str]:
    return {"rca": rca_briefing(variant.label for variant in request.variants), "path": PATH_BRIEFING}


def gather(name: str, request: Request, made: Iterable[Made], briefings: dict[str, str]) -> Content:
    cases, networks, dropped = [], {}, []
    for each in made:
        assert each.network
        cases += each.cases
        dropped += each.dropped
        networks[each.cases[0].network] = each.network
    return Content(
        name=name,
        generated=request.describe(),
        briefings=briefings,
        networks=networks,
        tasks=tuple(cases),
        dropped=tuple(dropped),
    )


@collector_paused()
def make_task(request: Request, index: int) -> Made:
    rng = random.Random(f"{request.split} {request.seed} {index}")
    kind = rng.choices(request.kinds, [_KIND_SHARES[kind] for kind in request.kinds])[0]
    ids = task_id(kind, request, index), task_id(kind, request, index, "twin")

    def causes() -> Iterator[Candidate]:
        for plan in plans(rng, request):
            for baseline in baselines(rng, request, index, plan):
                if draft := draft_causes(rng, baseline, plan):
                    yield draft, finish_causes(rng, draft, plan, ids)

    def paths() -> Iterator[Candidate]:
        for baseline in baselines(rng, request, index, None):
            if context := choose_flow(rng, baseline, request.vendor):
                draft = draft_path(rng, baseline, context, request.variants, request.decoys)
                yield draft, finish_path(rng, draft, ids[0])

    return first_proven(
        request, kind, causes() if kind == "rca" else paths(), SimulatedSuite, briefings_of(request)
    )


def first_proven(
    request: Request,
    kind: str,
    candidates: Iterable[Candidate],
    suite_type: Callable[..., SimulatedSuite],
    briefings: dict[str, str],
) -> Made:
    made, problems = Made(), Counter[str]()
    for draft, cases in candidates:
        if not cases:
            problems["no permitted command shows a cause's evidence"] += 1
            continue
        networks = {cases[0].network: draft.baseline.stored}
        content = Content(name="candidate", briefings=briefings, networks=networks, tasks=tuple(cases))
        suite = suite_type(content, digest="-")
        found = (problem for task in suite.tasks for _, problem in suite.findings(task, draft.faulted))
        if problem := next(filter(None, found), None):
            problems[problem] += 1
        elif request.reviewed and not is_solved(suite, draft):
            problems["the reference agent does not solve it"] += 1
            made.dropped.append(Drop(kind=kind, variants=cases[0].metadata.get("variants", ())))
        else:
            start = suite.start_of(cases[0], draft.faulted)
            return replace(made, cases=cases, network=draft.baseline.stored, start=start)
    raise _refusal(request, kind, problems)


def is_solved(suite: SimulatedSuite, draft: Draft) -> bool:
    """The independent review: the reference agent sees what any agent would."""
    for task in suite.tasks:
        kind = suite.kind_of(task)
        if not kind.solved(suite.trial(task, draft.faulted, kind.agents()["reference"])):
            return False
    return True


def task_id(kind: str, request: Request, *about: object) -> str:
    return f"{kind}-{hashlib.sha256(repr((request.describe(), about)).encode()).hexdigest()[:10]}"


def plans(rng: random.Random, request: Request) -> Iterator[Plan]:
    """The plan that is wanted, then others that the request allows, in case the networks cannot have it."""
    plan = partial(Plan, request.variants, vendor=request.vendor, decoys=request.decoys)
    if rng.random() < request.healthy:
        yield plan((), 0)
        return
    causes = request.causes or rng.choices(range(1, MAX_CAUSES + 1), _CAUSE_SHARES)[0]
    hidden = request.observability == "O2" or (not request.observability and rng.random() < _HIDDEN_SHARE)
    variants = request.wanted or request.variants
    hidable = [variant for variant in variants if hidden and variant.can_be_hidden()]
    order = search.by_weight(rng, hidable or variants)[: None if request.network else _PLANS_TRIED]
    for group in order:
        count = request.causes or _causes_with(rng, group, causes)
        yield plan(group, count, bool(hidable))
        if hidable and not request.observability:
            yield plan(group, count)
    for group in order if not request.causes else ():
        joint = all(issubclass(variant, JointFault) for variant in group)
        for count in range(2, MAX_CAUSES + 1) if joint else [1]:
            yield plan(group, count, request.observability == "O2")


def _causes_with(rng: random.Random, variants: Sequence[Variant], drawn: int) -> int:
    if all(variant.symptom is not Symptom.OUTAGE for variant in variants):
        return 1  # it could only be joined by its own kind
    alone = max(0 if issubclass(variant, JointFault) else variant.alone_share for variant in variants)
    return drawn if rng.random() < alone else max(drawn, 2)


def baselines(
    rng: random.Random, request: Request, index: int, plan: Plan | None
) -> Iterator[BaselineNetwork]:
    """A network for each attempt. Those without a place for the first cause are passed over."""
    left = _DRAFTS_TRIED * _effort(request)
    for baseline in _networks(rng, request, index, plan):
        if plan is None or has_a_place(baseline, plan):
            for _ in range(left if request.network else 2):
                yield baseline
                left -= 1
            if left <= 0:
                return


def _effort(request: Request) -> int:
    """A request for one label has no other to fall back on, so more is tried before it is refused."""
    return 3 if len({variant.label for variant in request.wanted}) == 1 else 1


def _networks(
    rng: random.Random, request: Request, index: int, plan: Plan | None
) -> Iterator[BaselineNetwork]:
    if request.network:
        yield own_baseline(request.network)
        return
    for attempt in range(_NETWORKS_TRIED * _effort(request)):
        seed = network_seed(request.split, request.seed, index // _TASKS_ON_THE_SAME_NETWORKS, attempt)
        for design in rng.sample(request.designs, len(request.designs)):
            # The smallest size tells at little cost whether the design can have the cause.
            if plan is None or has_a_place(designed_baseline(design, seed, 1), plan):
                yield designed_baseline(design, seed, request.size)


def _refusal(request: Request, kind: str, problems: Counter[str]) -> InputError:
    where = (
        f"the network {request.network.name}"
        if request.network
        else f"{' or '.join(request.designs)} networks"
    )
    variants = [variant.variant for variant in request.wanted]
    wishes = {
        "the label": " or ".join(dict.fromkeys(variant.label for variant in request.wanted)),
        "the variant": variants[0] if len(variants) == 1 else "",
        "the vendor": request.vendor,
        "observability": request.observability if kind == "rca" else "",
        "a number of causes of": request.causes,
    }
    asked = ", ".join(f"{what} {value}" for what, value in wishes.items() if value)
    why = "".join(
        f". Of {problems.total()} candidates, {count} failed because {problem}"
        for problem, count in problems.most_common(1)
    )
    return InputError(
        f"no {kind} task{' with ' + asked if asked else ''} can be set on {where}{why}",
        cure="Ask for less, or for another design or network.",
    )
