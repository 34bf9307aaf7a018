"""All that is public, a line for each thing, read from the code as it is today."""

import asyncio
import inspect
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import typer

import nocbench
from nocbench import cli, faults
from nocbench.agents.functions import agents_of
from nocbench.agents.names import PROVIDERS
from nocbench.core.kind import ORACLE
from nocbench.core.lazy import resolve
from nocbench.core.result import COMMON_METRICS
from nocbench.core.transcript import Status
from nocbench.integrations.export import FORMATS
from nocbench.network.commands.world import TOOLS as IP_TOOLS
from nocbench.network.designs import DESIGNS
from nocbench.network.model.platforms import PLATFORMS
from nocbench.runs.api import RunOptions
from nocbench.suites.kinds import KINDS, kind_named
from nocbench.suites.load import GENERATORS, NAMED
from nocbench.tasks.answers.labels import Label
from nocbench.tasks.diagnosis.request import make_request
from nocbench.tasks.ran.intents import INTENTS
from nocbench.tasks.ran.toolbox import TOOLS as RADIO_TOOLS
from nocbench.tasks.repair.generator import DIAGNOSIS_ONLY

LISTING = Path(__file__).parents[1] / "fixtures" / "public-surface.txt"

# Of the classes that users are given or make, these members are public and no others.
MEMBERS = {
    "core.suite:Suite": "name version digest simulator_version tasks task_ids task start select save",
    "core.task:Task": "id kind lang ticket question truth metadata category group twin_of",
    "core.episode:Episode": "task prompt tools view call finish",
    "core.kind:View": "prompt tools call",
    "core.tools:Tool": "name description parameters as_function",
    "core.result:Result": "task status metrics failure transcript",
    "core.transcript:Transcript": "task lang repeat status reason answer calls turns usage "
    "latency_s measured",
    "core.transcript:Call": "tool arguments output outcome unsafe",
    "core.transcript:Turn": "first_call text reasoning usage",
    "core.transcript:Usage": "input_tokens output_tokens cached_tokens reasoning_tokens "
    "cache_write_tokens total",
    "runs.store:Run": "folder tasks select results",
    "suites.stream:TaskStream": "start suite",
    "integrations.training:Environments": "rows result reward",
    "integrations.training:Environment": "reset",
    "network.simulator:Simulator": "load build devices run configure trace trace_flows save",
    "network.simulator:TracedFlow": "source destination protocol port size description denied outcome "
    "as_intended there back",
    "network.simulator:TracedPath": "path outcome",
}
_NOT_FOR_USERS = ("self", "cls", "_", "mapper")


@cache
def commands():
    """By their words, such as `run` and `generate ip`."""
    found = {}
    for name in cli.COMMANDS:
        command = typer.main.get_command(cli.application_for(name)).commands[name]
        inner = getattr(command, "commands", None)
        found |= {f"{name} {word}": each for word, each in inner.items()} if inner else {name: command}
    return found


def surface():
    return [*_command_line(), *_python(), *_served(), *_tools(), *_names()]


def pinned_surface():
    lines = LISTING.read_text(encoding="utf-8").splitlines() if LISTING.exists() else []
    return [line for line in lines if line and not line.startswith("#")]


def _command_line():
    for name, command in commands().items():
        yield f"command {name}"
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for number, each in enumerate(arguments, start=1):
            yield f"command {name}: argument {number} is {each.metavar}{_default(each)}"
        for each in command.params:
            if each not in arguments:
                flags = " / ".join([*each.opts, *each.secondary_opts])
                yield f"command {name}: {flags}{' (repeatable)' * each.multiple}{_default(each)}"


def _default(parameter):
    if parameter.required:
        return ", required"
    plain = parameter.default is None or parameter.default is False or parameter.default == ""
    return "" if plain else f", by default {parameter.default}"


def _python():
    for name in sorted(nocbench.__all__):
        yield f"python nocbench.{name}"
        if name not in ("NocbenchError", "Simulator", "View"):  # users do not call these
            yield from _parameters(f"nocbench.{name}", getattr(nocbench, name))
    yield from (f"python nocbench.run: {name}=" for name in RunOptions.__annotations__)
    for name, generator in GENERATORS.items():
        yield from _parameters(f"nocbench.generate({name!r})", resolve(generator))
    yield from _parameters("nocbench.generate('ip')", make_request)
    for line in _parameters("nocbench.generate('repair')", make_request):
        if not any(f" {name}=" in line for name in DIAGNOSIS_ONLY):
            yield line
    yield from (f"python nocbench.faults.{name}" for name in faults.__all__)
    for reference, members in MEMBERS.items():
        owner = resolve(f"nocbench.{reference}")
        assigned = re.findall(r"self\.(\w+)", inspect.getsource(owner))
        for member in members.split():
            if hasattr(owner, member) or member in assigned:
                yield f"python {owner.__name__}.{member}"
                if inspect.isroutine(method := getattr(owner, member, None)) and callable(method):
                    yield from _parameters(f"{owner.__name__}.{member}", method)


def _parameters(name, function):
    given = [
        each for each in inspect.signature(function).parameters.values() if each.name not in _NOT_FOR_USERS
    ]
    for number, each in enumerate(given, start=1):
        default = (
            "" if each.default in (each.empty, None) else getattr(each.default, "__name__", each.default)
        )
        if each.kind is each.KEYWORD_ONLY:
            yield f"python {name}: {each.name}={default}"
        elif each.kind is not each.VAR_KEYWORD:
            yield f"python {name}: argument {number} is {each.name}{f'={default}' * (default != '')}"


def _served():
    from nocbench.transports.http import suite_app
    from nocbench.transports.mcp import OWN_TOOLS

    class NoDesk:
        answer = None

    async def routes():
        async with suite_app(NoDesk()) as application:
            return list(application.routes)

    for route in asyncio.run(routes()):
        methods = sorted((route.methods or {"POST"}) - {"HEAD"})
        yield from (f"route {method} {route.path}" for method in methods)
    yield from _tool_lines("mcp", OWN_TOOLS)


def _tools():
    yield from _tool_lines("ip", IP_TOOLS)
    yield from _tool_lines("ran", RADIO_TOOLS)


def _tool_lines(family, tools):
    for tool in tools:
        required = tool.parameters.get("required", ())
        names = (name if name in required else f"[{name}]" for name in tool.parameters["properties"])
        yield f"tool {family}: {tool.name}({', '.join(names)})"


def _names():
    for kind in map(kind_named, KINDS):
        yield from (f"agent {kind.name}: {name}" for name in agents_of(kind))
        yield from (f"metric {kind.name}: {name}" for name in (*kind.metrics, *COMMON_METRICS))
    yield f"agent {ORACLE}"
    yield from (f"agent {prefix}/MODEL" for prefix in PROVIDERS)
    sources = (path.read_text(encoding="utf-8") for path in Path(nocbench.__file__).parent.rglob("*.py"))
    variables = {name for text in sources for name in re.findall(r'"(NOCBENCH_[A-Z_]+)"', text)}
    tasks = Path(find_spec("nocbench.integrations.inspect_tasks").origin).read_text(encoding="utf-8")
    for what, names in {
        "suite": NAMED,
        "status": Status,
        "export format": FORMATS,
        "inspect task": re.findall(r"^@task\ndef (\w+)", tasks, re.MULTILINE),  # its extra may be missing
        "variable": variables,
        "design": DESIGNS,
        "platform": PLATFORMS,
        "label": Label,
        "intent": INTENTS,
    }.items():
        yield from (f"{what} {name}" for name in sorted(names))
