"""Plays through OpenEnv's own clients. It runs in OpenEnv's environment, which has no nocbench.

Standard input: each server's address, with the calls and the answer for each prompt.
"""

import json
import sys

from openenv.core import GenericEnvClient
from openenv.core.mcp_client import MCPToolClient


def by_steps(url, index, known):
    with GenericEnvClient(base_url=url).sync() as client:
        task = client.reset(index=index).observation
        calls, answer = known[task["prompt"]]
        for name, arguments in [*calls, ("submit_answer", {"answer": answer})]:
            last = client.step({"type": "call_tool", "tool_name": name, "arguments": arguments})
        assert last.done and client.state()["step_count"] == len(calls) + 1
        return task["task"], last.observation["metrics"], last.reward


def by_tools(url, index, known):
    with MCPToolClient(base_url=url).sync() as client:
        task = client.reset(index=index).observation
        calls, answer = known[task.prompt]
        used = {name for name, _ in calls} - {"invented"}
        assert {*used, "submit_answer"} <= {tool.name for tool in client.list_tools()}
        for name, arguments in calls:
            assert isinstance(client.call_tool(name, **arguments), str)
        last = client.call_tool("submit_answer", answer=answer)
        return task.task, last["observation"]["metrics"], last["reward"]


played = {
    url: [[play(url, index, known) for index in range(len(known))] for play in (by_steps, by_tools)]
    for url, known in json.load(sys.stdin).items()
}
json.dump(played, sys.stdout)
