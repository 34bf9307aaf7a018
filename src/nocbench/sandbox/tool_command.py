"""usage: nocbench-tool                      list the tools, as JSON
nocbench-tool TOOL [NAME=VALUE]...  call a tool, and print its output
nocbench-tool TOOL JSON             the same, with the arguments as one JSON object
"""

# This file is copied into the sandbox and runs there as a script, with the standard library alone.

import contextlib
import http.client
import json
import os
import sys
from typing import Any


def request(method: str, route: str, body: object = None) -> Any:
    connection = http.client.HTTPConnection(os.environ["NOCBENCH_URL"].removeprefix("http://"))
    headers = {"Authorization": f"Bearer {os.environ['NOCBENCH_TOKEN']}"}
    connection.request(method, route, None if body is None else json.dumps(body).encode(), headers)
    reply = json.load(connection.getresponse())
    if "error" in reply:
        sys.exit(reply["error"])
    return reply


def parse_arguments(name: str, words: list[str]) -> Any:
    if len(words) == 1 and words[0].lstrip().startswith("{"):
        try:
            return json.loads(words[0])
        except ValueError as error:
            sys.exit(f"The arguments are not valid JSON: {error}")
    if not all("=" in word for word in words):
        sys.exit(__doc__)
    tools = {tool["name"]: tool["parameters"] for tool in request("GET", "/api/episode")["tools"]}
    schemas = tools.get(name, {}).get("properties", {})
    arguments = dict(word.split("=", 1) for word in words)
    for key, value in arguments.items():
        if schemas.get(key, {}).get("type", "string") != "string":
            with contextlib.suppress(ValueError):
                arguments[key] = json.loads(value)
    return arguments


def main(words: list[str]) -> None:
    if not words:
        print(json.dumps(request("GET", "/api/episode")["tools"], indent=2))
    elif words[0] in ("-h", "--help"):
        print(__doc__)
    else:
        call = {"tool": words[0], "arguments": parse_arguments(words[0], words[1:])}
        print(request("POST", "/api/episode/call", call)["output"].removesuffix("\n"))


if __name__ == "__main__":
    main(sys.argv[1:])
