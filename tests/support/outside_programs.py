"""Runs outside programs as agents, with none of this machine's own programs, keys or model servers."""

import os
import shutil
import sys
import textwrap
import time

import psutil
import pytest

import nocbench

KEY = "dummy-key-that-only-the-relay-holds"
SANDBOXES = ["none", pytest.param("bubblewrap", marks=pytest.mark.slow)]


def isolate(monkeypatch, tmp_path, *folders):
    """Only `folders` and bubblewrap are on the PATH, so no harness that the machine has can be found."""
    tools = tmp_path / "path"
    tools.mkdir()
    for name in ("bwrap", "node", "sleep"):
        if found := shutil.which(name):
            (tools / name).symlink_to(found)
    for name in list(os.environ):
        if not name.startswith(("PYTEST", "NOCBENCH", "SYSTEMROOT")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, (*folders, tools))))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for provider in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{provider}_API_KEY", KEY)
    monkeypatch.chdir(tmp_path)
    return tools


def write_program(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    head = "import json, os, subprocess, sys, time\n"
    path.write_text(
        f"#!{os.path.realpath(sys.executable)} -IS\n{head}{textwrap.dedent(source)}", encoding="utf-8"
    )
    path.chmod(0o755)
    return path


def transcripts(suite, agent=None, **options):
    options.setdefault("timeout", 120)
    return [transcript for _, transcript in nocbench.run(suite, agent, progress=False, **options).episodes()]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def family_of(pid):
    """The descendants of one of the test's processes."""
    return psutil.Process(pid).children(recursive=True)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
