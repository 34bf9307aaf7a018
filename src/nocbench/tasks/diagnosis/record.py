"""Records simulated tasks. What is asked of a device follows from that device and the ticket alone."""

from contextlib import suppress
from dataclasses import replace

from nocbench.core.errors import InputError
from nocbench.core.suite import Suite
from nocbench.core.task import Task
from nocbench.network.commands.syntax import Command
from nocbench.network.commands.world import BadArgumentError, Denials
from nocbench.network.model.form.wiring import read_flow
from nocbench.network.vendors.backend import SimulatedBackend, topics_of
from nocbench.tasks.diagnosis.device_commands import commands_for
from nocbench.tasks.diagnosis.suite import SimulatedSuite
from nocbench.tasks.recorded.writer import Recording


def recordable(suite: Suite, *, answers: bool = True) -> list[Task]:
    """Without answers, an O1 twin is not put beside its O2 task, whose withheld output it would show."""
    if not isinstance(suite, SimulatedSuite) or any(task.kind not in ("rca", "path") for task in suite.tasks):
        raise InputError(
            f"the suite {suite.name} cannot be recorded",
            cure="Name `ip`, or a suite made by `nocbench generate ip`.",
        )
    selected = set(suite.task_ids)
    return [task for task in suite.tasks if answers or task.twin_of not in selected]


def record_task(suite: Suite, task: Task, *, answers: bool = True) -> Recording:
    outputs = {name: record_device(suite, task.id, name) for name in task.shared["devices"]}
    return replace(recording_of(suite, task, answers=answers), outputs=outputs)


def recording_of(suite: Suite, task: Task, *, answers: bool = True) -> Recording:
    """Without its outputs, which `record_device` gives."""
    assert isinstance(suite, SimulatedSuite)
    case = suite.cases[task.id]
    devices = suite.network(case.network).devices
    denied = {name: topics_of(devices[name]).intersection(topics) for name, topics in case.denials.items()}
    if not answers:  # the metadata names the causes' variants, number and places
        task = replace(task, truth=None, metadata={}, category="", twin_of="")
    return Recording(task, {}, Denials(topics=denied))


def record_device(suite: Suite, task: str, device: str) -> dict[str, str]:
    """By command."""
    assert isinstance(suite, SimulatedSuite)
    case, backend = suite.cases[task], SimulatedBackend(suite.converged(task))
    flow = read_flow(suite.network(case.network).devices, case.flow)
    topics = backend.topics(device).difference(case.denials.get(device, ()))
    outputs: dict[str, str] = {}
    backend.memo = {}
    for line in commands_for(backend.converged, flow, device, topics):
        command = backend.parse(device, line)
        if isinstance(command, Command) and command.canonical not in outputs:
            with suppress(BadArgumentError):  # such as a switch port's command for a loopback
                outputs[command.canonical] = backend.run(device, command)
    return outputs
