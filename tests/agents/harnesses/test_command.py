import json
import shlex
import socket
import sys
from pathlib import Path

import pytest

import nocbench
from nocbench.cli import main
from tests.support.lab import LONG_OUTPUT, RCA_ANSWER
from tests.support.model_server import ModelServer
from tests.support.outside_programs import KEY, SANDBOXES, transcripts, write_program


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_a_shell_script_solves_a_task(tmp_path, lab, sandbox, capsys):
    Path("my agent.sh").write_text(
        f"""read -r first; [ "$first" = "<skill>" ] || exit 3
        nocbench-tool >/dev/null
        nocbench-tool run_command device=CE1 'command=display current-configuration'
        nocbench-tool run_command '{{"device": "CE1", "command": "display clock"}}'
        echo '{RCA_ANSWER}'"""
    )
    Path("skill.md").write_text("Look at ports.")
    command = ["run", "lab", "--task", "1", "--agent-command", "/bin/sh 'my agent.sh'", "--sandbox", sandbox]
    assert main([*command, "--skill", "skill.md", "--out", "run"]) == 0
    assert ("Trusted" in capsys.readouterr().out) == (sandbox == "none")
    [result] = nocbench.load_run("run").results()
    assert result.transcript.answer == f"{LONG_OUTPUT}\nclock of task 1\n{RCA_ANSWER}"
    assert (result.metrics["accuracy"], result.metrics["tool_calls"]) == (1, 2)


@pytest.mark.slow
def test_a_python_agent_uses_its_own_packages_mcp_and_the_model(one_task):
    Path("agent.py").write_text(
        """
import asyncio, json, os, sys
import httpx2, openai
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

async def main():
    server = json.load(open(os.environ["NOCBENCH_MCP_CONFIG"]))["mcpServers"]["nocbench"]
    http = httpx2.AsyncClient(headers=server["headers"])
    async with Client(streamable_http_client(server["url"], http_client=http)) as client:
        devices = (await client.call_tool("list_devices", {})).content[0].text
    messages = [{"role": "user", "content": sys.stdin.read() + devices}]
    print(openai.OpenAI().chat.completions.create(model="m", messages=messages).choices[0].message.content)

asyncio.run(main())
"""
    )
    with ModelServer(lambda request: RCA_ANSWER) as server:
        [transcript] = transcripts(
            one_task, agent_command=f"{shlex.quote(sys.executable)} agent.py", base_url=server.url
        )
    assert (transcript.reason, transcript.answer, transcript.usage.total) == ("", RCA_ANSWER, 110)
    assert "CE1 huawei" in server.requests[0].prompt


def test_the_limit_of_steps_ends_a_program_that_ignores_it(tmp_path, one_task):
    program = write_program(
        tmp_path / "eager", "while True: subprocess.run(['nocbench-tool', 'list_devices'])"
    )
    [transcript] = transcripts(one_task, agent_command=str(program), sandbox="none", max_steps=2)
    assert (transcript.status, len(transcript.calls)) == ("limit", 2) and "2 tool calls" in transcript.reason


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--agent-command", "x", "--agent", "reference"], "Give one of them"),
        (["--agent-command", "x 'open"], "quotes"),
        (["--agent-command", " "], "Name a program"),
        (["--agent-command", "x", "--sandbox", "docker"], "bubblewrap or none"),
        (["--agent-command", "x", "--mount", "absent"], "nothing to mount"),
        (["--agent", "codex/m", "--temperature", "1"], "does not apply"),
        (["--agent", "codex/m"], "--sandbox none"),
    ],
)
def test_bad_usage_is_refused(programs, lab, capsys, options, message):
    (programs / "bwrap").unlink(missing_ok=True)
    assert main(["run", "lab", *options]) == 2
    assert message in capsys.readouterr().err


LOOK_AROUND = """
import glob, socket
places, key, port = json.loads(sys.argv[1]), sys.argv[2][::-1], int(sys.argv[3])
found = [name for name, path in places.items() if os.path.exists(path)]
if any(key in value for value in os.environ.values()):
    found.append("key")
for folder in (os.environ["HOME"], os.getcwd(), os.environ.get("TMPDIR", "/nowhere"), sys.argv[4]):
    try:
        os.makedirs(folder, exist_ok=True)
        open(os.path.join(folder, "left-behind"), "x").close()
    except FileExistsError:
        found.append("leftover")
    except OSError:
        pass
try:
    socket.create_connection(("127.0.0.1", port), 5).close()
    found.append("server")
except OSError:
    pass
print(json.dumps(sorted(set(found))))
"""


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_what_a_program_can_find(tmp_path, one_task, sandbox, monkeypatch):
    """Without the sandbox the same program finds everything, which shows that it looks well."""
    monkeypatch.setenv("ANOTHER_KEY", KEY)
    places = {
        "suite": tmp_path / "lab/tasks.jsonl",
        "this run": tmp_path / "run/run.json",
        "other run": tmp_path / "project/runs/old/run.json",
        "home": tmp_path / "home/key",
        "mounted": tmp_path / "project/notes.txt",
    }
    for name in ("other run", "home", "mounted"):
        places[name].parent.mkdir(parents=True, exist_ok=True)
        places[name].write_text(KEY if name == "home" else "{}")
    places["package"] = nocbench.__file__
    with socket.create_server(("127.0.0.1", 0)) as outside:
        words = [write_program(tmp_path / "look", LOOK_AROUND), json.dumps(places, default=str), KEY[::-1]]
        command = shlex.join(map(str, [*words, outside.getsockname()[1], tmp_path / "shared"]))
        # Even a folder that holds the suite, the runs and the home gives none of them away.
        mount = [str(tmp_path), str(Path(nocbench.__file__).parents[1])] if sandbox != "none" else None
        options = {"sandbox": sandbox, "mount": mount, "repeats": 2, "concurrency": 1, "out": "run"}
        _, second = transcripts(one_task, agent_command=command, **options)
    expected = sorted([*places, "key", "leftover", "server"]) if sandbox == "none" else ["mounted"]
    assert json.loads(second.answer) == expected


@pytest.mark.slow
def test_the_sandbox_has_no_capabilities_and_a_read_only_system(tmp_path, one_task):
    source = """
    status = open("/proc/self/status")
    print(*(line.split()[1] for line in status if line.startswith(("CapEff", "NoNewPrivs"))))
    print(os.access("/usr/bin", os.W_OK), os.access(sys.argv[0], os.W_OK), os.path.exists(sys.argv[1]))
    """
    command = f"{write_program(tmp_path / 'status', source)} {tmp_path / 'lab'}"
    [transcript] = transcripts(one_task, agent_command=command)
    assert transcript.answer == "0000000000000000 1\nFalse False False"
