"""OpenAI's Codex CLI."""

import json

from nocbench.agents.harnesses.harness import PATIENCE_S, Harness, Job, Report, json_events
from nocbench.core.limits import MAX_ANSWER_CHARS
from nocbench.sandbox.base import Launch
from nocbench.sandbox.process import Finished
from nocbench.transports.mcp import SERVER_NAME

_CONFIG = """\
model = {model}
model_provider = "relay"
web_search = "disabled"
check_for_update_on_startup = false
tool_output_token_limit = {whole}  # by default a result is cut at about 20 KB
project_doc_max_bytes = {whole}
{effort}

[analytics]
enabled = false

[feedback]
enabled = false

[features]
apps = false
plugins = false
image_generation = false

[model_providers.relay]
name = "nocbench relay"
base_url = "{url}/v1"
env_key = "NOCBENCH_TOKEN"
wire_api = "responses"
stream_idle_timeout_ms = {patience}000

[mcp_servers.{server}]
url = "{mcp_url}"
bearer_token_env_var = "NOCBENCH_TOKEN"
required = true
omit_tools_from = ["deferred", "code_mode"]  # else known models find them only by a search or a script
startup_timeout_sec = 120
tool_timeout_sec = {patience}
default_tools_approval_mode = "approve"  # else it denies every tool that is not marked read-only
"""


class Codex(Harness):
    prefix, program, provider = "codex", "codex", "openai"
    install = "npm install -g @openai/codex"
    options = ("reasoning_effort",)

    def launch(self, job: Job) -> Launch:
        home = job.scratch.home / ".codex"
        level = job.options.reasoning_effort
        effort = f"model_reasoning_effort = {json.dumps(level)}" if level else ""
        config = _CONFIG.format(
            model=json.dumps(self.model),
            effort=effort,
            url=job.scratch.url,
            mcp_url=job.mcp_url,
            server=SERVER_NAME,
            whole=MAX_ANSWER_CHARS,
            patience=PATIENCE_S,
        )
        files = {home / "config.toml": config} | (
            {job.scratch.work / "AGENTS.md": job.skill} if job.skill else {}
        )
        return Launch(
            [
                str(job.program),
                "exec",
                "--json",
                "--skip-git-repo-check",
                "--ephemeral",
                "-s",
                "read-only",
                "-",
            ],
            {"CODEX_HOME": str(home), "NOCBENCH_TOKEN": job.token},
            job.prompt,
            files,
        )

    def read(self, finished: Finished) -> Report:
        answer = None
        for event in json_events(finished.stdout):
            item = event.get("item") or {}
            if event.get("type") == "turn.failed":  # items of the type `error` are only warnings
                return Report(failure=str((event.get("error") or {}).get("message") or "the turn failed"))
            if event.get("type") == "item.completed" and item.get("type") == "agent_message":
                answer = item.get("text")
        return Report(answer)
