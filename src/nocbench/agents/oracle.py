"""The agent that is given the truth. Its full marks show that a task can be solved through the tools."""

from functools import partial

from nocbench.agents.base import Agent, AgentOptions
from nocbench.agents.functions import call_function
from nocbench.core.episode import Episode
from nocbench.core.kind import ORACLE
from nocbench.core.suite import Suite


class Oracle(Agent):
    name = ORACLE
    trusted = built_in = True
    concurrency = 1

    def __init__(self, options: AgentOptions) -> None:
        options.allow_only(self.name)

    def begin(self, suite: Suite) -> None:
        self._suite = suite

    async def attempt(self, episode: Episode) -> str | None:
        return await call_function(partial(self._suite.oracle, episode.task), episode)
