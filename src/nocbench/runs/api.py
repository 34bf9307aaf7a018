"""`nocbench.run` and `nocbench.arun`."""

import asyncio
from contextlib import ExitStack
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack

from nocbench.agents.base import Agent, AgentOptions
from nocbench.agents.names import make_agent
from nocbench.analysis.summary import Summary
from nocbench.core.episode import EpisodeOptions
from nocbench.core.errors import InputError
from nocbench.core.kind import AgentFunction, ScoreOptions
from nocbench.core.suite import Suite
from nocbench.core.task import Json
from nocbench.network.model.memory import collector_slowed
from nocbench.runs.estimate import check_sample, in_sample_order
from nocbench.runs.prices import Tariff, listed_price, price_for, read_prices
from nocbench.runs.processes import process_player, processes_for
from nocbench.runs.runner import complete, local_player
from nocbench.runs.settings import AgentRecord, RunSettings
from nocbench.runs.spending import Budget, check_cap
from nocbench.runs.spread import RemotePlayer, cluster_player, open_cluster
from nocbench.runs.store import Run, RunWriter
from nocbench.suites.load import load_suite

DEFAULT_TIMEOUT = 3600.0  # seconds, as in CTBench


class RunOptions(TypedDict, total=False):
    """Named as the flags of `nocbench run`. The prompt template and the skill are texts, not paths."""

    out: str | PathLike[str] | None
    repeats: int
    concurrency: int | None
    timeout: float | None
    max_steps: int | None
    prompt_template: str | None
    skill: str
    encoder: str | None
    progress: bool
    cluster: str | None
    base_url: str | None
    temperature: float | None
    top_p: float | None
    max_tokens: int | None
    reasoning_effort: str | None
    extra_body: Json | None
    api: str | None
    tool_protocol: str | None
    retries: int | None
    sandbox: str | None
    agent_command: str | None
    mount: list[str] | None
    max_cost: float | None
    prices: str | PathLike[str] | None


@dataclass(frozen=True, slots=True)
class Outcome:
    run: Run
    summary: Summary
    price: Tariff | None
    """Looked up only for a cap, a sample or a file of prices."""
    concurrency: int
    capped: bool


SuiteLike = Suite | str | PathLike[str]


def run(suite: SuiteLike, agent: str | AgentFunction | None = None, **options: Unpack[RunOptions]) -> Run:
    """Run an agent on a suite, or resume that run. The agent is a function of a view, or a name."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        raise InputError("an event loop is running, as in a notebook", cure="Use: await nocbench.arun(...)")
    return asyncio.run(arun(suite, agent, **options))


async def arun(
    suite: SuiteLike, agent: str | AgentFunction | None = None, **options: Unpack[RunOptions]
) -> Run:
    """`run`, inside a running event loop."""
    return (await run_and_score(suite if isinstance(suite, Suite) else load_suite(suite), agent, options)).run


async def run_and_score(
    suite: Suite,
    name: str | AgentFunction | None,
    options: RunOptions,
    sample: int | None = None,
    *,
    processes: bool = False,
) -> Outcome:
    """All that can be refused is refused before the folder is touched. `sample` is for an estimate.

    `processes` is for the command line: a user's script may not be safe to fork, or to import again.
    """
    if unknown := [key for key in options if key not in RunOptions.__annotations__]:
        raise InputError(
            f"a run has no option {unknown[0]!r}", cure=f"It has: {', '.join(RunOptions.__annotations__)}."
        )
    if (concurrency := options.get("concurrency")) is not None and concurrency < 1:
        raise InputError(f"the concurrency is {concurrency}", cure="Give 1 or more.")
    limits = EpisodeOptions(
        options.get("timeout", DEFAULT_TIMEOUT),
        options.get("max_steps"),
        options.get("prompt_template"),
        options.get("skill", ""),
    )
    for_agent: dict[str, Any] = {
        key: value for key, value in options.items() if key in AgentOptions.__slots__
    }
    agent_options = AgentOptions(**for_agent)
    agent = make_agent(name, agent_options)
    agent.check(suite.kinds)
    for kind in suite.kinds:
        kind.prepare([], ScoreOptions(options.get("encoder")))  # a missing encoder shows now, not at the end
    if sample is not None:
        check_sample(sample)
    cap = options.get("max_cost")
    priced = cap is not None or sample or options.get("prices")
    price = _price(agent, options) if priced else None
    record = AgentRecord(agent.name, agent.trusted, agent.version, agent.settings)
    settings = RunSettings.of(suite, record, limits, options.get("repeats", 1))
    with ExitStack() as stack:
        address = options.get("cluster")
        cluster = (
            stack.enter_context(open_cluster(address, concurrency, agent.concurrency)) if address else None
        )
        writer = stack.enter_context(RunWriter(options.get("out"), suite, settings))
        withheld = [path for path in (writer.folder.resolve(), suite.source) if path]
        budget = Budget(cap, price, writer) if cap and price else None
        remote = RemotePlayer(suite, name, agent_options, record, limits, withheld)
        forks = processes and agent.built_in and not cluster
        cores = processes_for(sample or len(suite.tasks) * settings.repeats, concurrency) if forks else 1
        if cluster:
            players = cluster_player(cluster, remote)
            # At least two for each worker, so that it has the next one while a result travels.
            concurrency = concurrency or cluster.workers * max(2, agent.concurrency)
        elif cores > 1:
            players, concurrency = process_player(cores, remote), cores
        else:
            agent.withhold(withheld)
            players = local_player(suite, agent, limits, budget, writer.drop)
        concurrency = concurrency or agent.concurrency
        only = in_sample_order(writer.run)[:sample] if sample else None
        with collector_slowed():
            done = await complete(
                writer, suite, players, concurrency, options.get("progress", True), budget, only
            )
        summary = writer.finish(options.get("encoder"), cores)
        return Outcome(writer.run, summary, price, concurrency, not done)


def _price(agent: Agent, options: RunOptions) -> Tariff | None:
    """Also refuses a cap that could not be kept."""
    price: Tariff | None
    if file := options.get("prices"):
        if not (price := price_for(agent.name, read_prices(Path(file).expanduser()))):
            raise InputError(f"there is no row for {agent.name}", file=Path(file), cure="Add one.")
    else:
        price = listed_price(agent.name, agent.settings)
    if (cap := options.get("max_cost")) is not None:
        check_cap(cap)
        if not agent.counts_tokens:
            raise InputError(
                f"nocbench cannot count the tokens of {agent.name}", cure="Leave out --max-cost."
            )
        if options.get("cluster"):
            raise InputError("--max-cost cannot be kept on a cluster", cure="Leave out one of the two.")
        if not price:
            raise InputError(f"no price is known for {agent.name}", cure="Give --prices FILE.")
    return price
