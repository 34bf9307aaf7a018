"""Nous Research's Hermes Agent."""

import json

from nocbench.agents.harnesses.harness import PATIENCE_S, Harness, Job, Report
from nocbench.sandbox.base import Launch
from nocbench.sandbox.process import Finished
from nocbench.transports.mcp import SERVER_NAME

_SKILL = "runbook"
_CONTEXT_TOKENS = 256_000  # Hermes sizes its cut of tool results by this, and learns the real one from errors
_MAX_TURNS = 100_000  # steps are limited on our side


class Hermes(Harness):
    prefix, program, provider = "hermes", "hermes", "openai"
    install = "pipx install 'hermes-agent[mcp]'"

    def launch(self, job: Job) -> Launch:
        home = job.scratch.home / ".hermes"
        server = {
            "url": job.mcp_url,
            "headers": job.mcp_headers,
            "timeout": PATIENCE_S,
            "connect_timeout": 120,
        }
        config = {
            "model": {
                "provider": "custom",
                "default": self.model,
                "base_url": f"{job.scratch.url}/v1",
                "api_key": job.token,
                "context_length": _CONTEXT_TOKENS,
                "max_tokens": job.options.max_tokens,
            },
            "mcp_servers": {SERVER_NAME: server},
            "mcp_discovery_timeout": 120,
            "agent": {"reasoning_effort": job.options.reasoning_effort or ""},
            "display": {"show_reasoning": False},
            "security": {"tirith_enabled": False},  # a scanner that it would try to download
            "model_catalog": {"enabled": False},
        }
        files = {home / "config.yaml": json.dumps(config)}  # JSON is YAML
        command = [str(job.program), "chat", "-Q", "-t", SERVER_NAME, "--max-turns", str(_MAX_TURNS)]
        if job.skill:
            header = f"---\nname: {_SKILL}\ndescription: How to work on this task.\n---\n\n"
            files[home / "skills" / _SKILL / "SKILL.md"] = header + job.skill
            command += ["--skills", _SKILL]
        environment = {"HERMES_HOME": str(home), "HERMES_DISABLE_LAZY_INSTALLS": "1"}
        return Launch([*command, f"--query={job.prompt}"], environment, files=files)

    def read(self, finished: Finished) -> Report:
        return Report(finished.stdout.strip())
