"""Any other program: the prompt on standard input, and the answer on standard output."""

import os
import shlex
from pathlib import Path

from nocbench.agents.harnesses.harness import Harness, Job, Report
from nocbench.core.errors import InputError
from nocbench.sandbox.base import Launch
from nocbench.sandbox.process import Finished


class Command(Harness):
    prefix, provider = "command", None
    options = ("agent_command",)
    cure_if_missing = "Check --agent-command, and that the program may be executed."

    def __init__(self, line: str) -> None:
        try:
            words = shlex.split(line, posix=os.name == "posix")
        except ValueError as error:
            raise InputError(str(error).lower(), file="--agent-command", cure="Mend its quotes.") from None
        if not words:
            raise InputError("it is empty", file="--agent-command", cure="Name a program.")
        self.program, *arguments = words
        # The sandbox has another working folder, so a file that the command names is given by its whole path.
        named = {word: Path(os.path.abspath(os.path.expanduser(word))) for word in arguments}
        self.files = [path for path in named.values() if os.path.isfile(path)]
        self._arguments = [str(named[word]) if named[word] in self.files else word for word in arguments]
        super().__init__(Path(self.files[0] if self.files else self.program).name)

    def launch(self, job: Job) -> Launch:
        servers = job.scratch.root / "mcp.json"
        environment = {
            "NOCBENCH_URL": job.scratch.url,
            "NOCBENCH_TOKEN": job.token,
            "NOCBENCH_MCP_CONFIG": str(servers),
            "OPENAI_BASE_URL": f"{job.scratch.url}/v1",
            "OPENAI_API_KEY": job.token,
            "ANTHROPIC_BASE_URL": job.scratch.url,
            "ANTHROPIC_API_KEY": job.token,
            "ANTHROPIC_AUTH_TOKEN": job.token,  # without a sandbox the user's own would be inherited
        }
        files = {servers: job.mcp_config}
        return Launch(
            [str(job.program), *self._arguments], environment, job.prompt_with_skill, files, as_user=True
        )

    def read(self, finished: Finished) -> Report:
        return Report(finished.stdout.strip())
