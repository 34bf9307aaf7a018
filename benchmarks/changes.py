"""Changing a large network and generating tasks on one, beside commit 66f7af3, which always converges anew.

That commit's source comes from the git history into a scratch folder. Each side runs the same program in a
fresh process, once. Times are the CPU's. A change is typed through `Simulator.configure` on the first link of
the `fabric` design at size 60, and a trace follows it.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import Cost
from benchmarks.ratio import Ratio
from benchmarks.release import COMMIT, command_on, program_on, sources_in
from nocbench.network import designs
from nocbench.network.model.addresses import format_address

_CHANGE = """
import time
from nocbench import Simulator
simulator = Simulator.build("fabric", size=60)
device, port, source, destination = sys.argv[1:]
cisco = simulator.devices[device].startswith("cisco")
for line in ("description changed", "ip ospf cost 77" if cisco else "ospf cost 77"):
    started = time.process_time()
    lines = ["configure terminal" if cisco else "system-view", f"interface {port}", line]
    simulator.configure(device, *lines, *["commit"] * (simulator.devices[device] == "huawei-ce"))
    assert simulator.trace(source, destination).there
    print(1000 * (time.process_time() - started))
    assert line in simulator.run(device, "show running-config" if cisco else "display current-configuration")
"""


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as scratch:
        sources = sources_in(Path(scratch))
        yield from _changes(sources)

        def generate(*arguments: object) -> list[Cost]:
            return [
                command_on(
                    source,
                    "generate",
                    *arguments,
                    "--count",
                    1,
                    "--out",
                    Path(scratch, f"{arguments[0]}{side}.json"),
                )
                for side, source in enumerate(sources)
            ]

        old, new = generate("repair", "--design", "fabric", "--size", 15)
        name = f"CPU for one `repair` task on `fabric` at size 15: {COMMIT} / today"
        yield Ratio(name, old.cpu_s, new.cpu_s, "s", at_least=10)
        old, new = generate("ip", "--design", "metro", "--size", 60)
        name = f"Peak memory for one `ip` task on `metro` at size 60: {COMMIT} / today"
        yield Ratio(name, old.peak_mib, new.peak_mib, "MiB", at_least=4)


def _changes(sources: tuple[Path, Path]) -> Iterator[Ratio]:
    network = designs.build("fabric", 0, 60)
    link, flow = network.links[0], network.flows[0]
    arguments = link.a, link.a_port, flow.source, format_address(flow.destination)
    old, new = (map(float, program_on(source, _CHANGE, *arguments).stdout.split()) for source in sources)
    for what, bar in (("a description", 100), ("a link's cost", 10)):
        name = f"CPU to change {what} on `fabric` at size 60, and trace: {COMMIT} / today"
        yield Ratio(name, next(old), next(new), "ms", at_least=bar)
