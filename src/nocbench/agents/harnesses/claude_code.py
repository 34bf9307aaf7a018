"""Anthropic's Claude Code."""

from nocbench.agents.harnesses.harness import PATIENCE_S, Harness, Job, Report, json_events
from nocbench.core.limits import MAX_ANSWER_CHARS
from nocbench.sandbox.base import Launch
from nocbench.sandbox.process import Finished
from nocbench.transports.mcp import SERVER_NAME

_OUR_TOOLS = f"mcp__{SERVER_NAME}"


class ClaudeCode(Harness):
    prefix, program, provider = "claude-code", "claude", "anthropic"
    install = "npm install -g @anthropic-ai/claude-code"

    def launch(self, job: Job) -> Launch:
        servers = job.scratch.root / "mcp.json"
        files = {servers: job.mcp_config}
        if job.skill:
            files[job.scratch.work / "CLAUDE.md"] = job.skill
        # No --bare: it drops the system prompt, which is a part of what is measured.
        command = [
            *(str(job.program), "-p", "--model", self.model, "--output-format", "stream-json", "--verbose"),
            *("--no-session-persistence", "--strict-mcp-config", "--mcp-config", str(servers)),
            *("--permission-mode", "dontAsk", "--allowedTools", _OUR_TOOLS),
            *("--disallowedTools", "WebSearch", "WebFetch"),
            *(("--effort", job.options.reasoning_effort) if job.options.reasoning_effort else ()),
        ]
        environment = {
            "ANTHROPIC_BASE_URL": job.scratch.url,
            "ANTHROPIC_API_KEY": job.token,
            "CLAUDE_CONFIG_DIR": str(job.scratch.home / ".claude"),
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "ENABLE_TOOL_SEARCH": "false",  # else the tools hide behind a search
            "MAX_MCP_OUTPUT_TOKENS": str(MAX_ANSWER_CHARS),
            "MCP_TIMEOUT": "120000",
            "MCP_CONNECTION_NONBLOCKING": "0",
            "API_TIMEOUT_MS": f"{PATIENCE_S}000",
        }
        if job.options.max_tokens:
            environment["CLAUDE_CODE_MAX_OUTPUT_TOKENS"] = str(job.options.max_tokens)
        return Launch(command, environment, job.prompt, files)

    def read(self, finished: Finished) -> Report:
        results = [event for event in json_events(finished.stdout) if event.get("type") == "result"]
        if not results:
            return Report()
        result = results[-1]
        # A denied call still ends in `success`.
        denied = any(
            str(each.get("tool_name")).startswith(_OUR_TOOLS)
            for each in result.get("permission_denials") or ()
        )
        if result.get("is_error"):
            return Report(failure=str(result.get("result") or result.get("subtype")), tools_denied=denied)
        return Report(result.get("result"), tools_denied=denied)
