"""The simulator beside FRR on 20 routers: a 3 by 6 grid with OSPF, IS-IS and iBGP, and two eBGP peers.

FRR has one-second hellos and its shortest SPF delays. Its time runs from the first daemon's start until every
router has our routes, and IS-IS's too, which lose to OSPF's. Ours is one whole `converge`, which keeps
nothing from call to call, and a listing of every routing table. Each is the median of its runs.

FRR's memory is the sum of its daemons' proportional set sizes, so a shared library counts once. Ours is the
simulator's code, the lab and its state, in a fresh process: all that it holds beyond an interpreter that has
loaded the same modules of the standard library. The row says what those take.

A task is started from the suite's stored data with no network cached: the network is read, given its faults
and converged, the prompt is written, and the ticket's source runs a traceroute of three hops or more.
"""

import pickle
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import nocbench
from benchmarks.commands import cost_of
from benchmarks.ratio import Ratio, UnavailableError
from nocbench.core.episode import Episode
from nocbench.network.model.network import Network
from nocbench.network.protocols.converge import converge
from nocbench.network.protocols.state import State
from nocbench.tasks.diagnosis.suite import SimulatedSuite
from tests.support.real import frr, topologies
from tests.support.real.lab import Lab, differences, lacking, settled

_FRR_RUNS = 3
# Ours span about as long as FRR's, so that a slow second on a shared machine does not decide the median.
_OUR_ROUNDS, _CONVERGED_IN_A_ROUND = 20, 51
_TASKS = 16
_PRINT_KIB = "print(next(line.split()[1] for line in open('/proc/self/smaps_rollup') if line[:4] == 'Pss:'))"
_CONVERGE = """
import pickle, sys
from nocbench.network.protocols.converge import converge
state = converge(pickle.load(open(sys.argv[1], "rb")))
assert all(table.best for node in state.nodes.values() for table in node.tables.values())
print(*(name for name in sys.modules if name.partition(".")[0] in sys.stdlib_module_names), sep=",")
"""


def measure() -> Iterator[Ratio]:
    if reason := lacking("zebra"):
        raise UnavailableError(f"it {reason}")
    network = topologies.twenty_routers().network
    # Ours first: the kernel is busy for seconds with the namespaces that FRR leaves behind.
    our_ms, start_ms = _our_times(network)
    frr_ms, frr_mib = map(median, zip(*(bring_up_frr(network) for _ in range(_FRR_RUNS)), strict=True))
    yield Ratio("Time to converge 20 routers: FRR / nocbench", frr_ms, our_ms, "ms", at_least=1000)
    our_mib, library_mib = _our_mib(network)
    name = f"Memory for 20 routers: FRR / nocbench beyond Python (whose library takes {library_mib:.1f} MiB)"
    yield Ratio(name, frr_mib, our_mib, "MiB", at_least=100)
    name = "FRR's time for 20 routers / starting an `enterprise` task and answering a traceroute"
    yield Ratio(name, frr_ms, start_ms, "ms", at_least=200)


def _our_times(network: Network) -> tuple[float, float]:
    """Milliseconds to converge, and to start a task."""
    suite = nocbench.generate("ip", seed=0, count=_TASKS, design="enterprise", kind="rca", reviewed=False)
    converging, starting = [], []
    for _ in range(_OUR_ROUNDS):
        converging += [
            _milliseconds(lambda: _list_routes(converge(network))) for _ in range(_CONVERGED_IN_A_ROUND)
        ]
        starting += _task_starts(suite)
    return median(converging), median(starting)


def _list_routes(state: State) -> None:
    """Routes are worked out on demand, and FRR holds them all."""
    for node in state.nodes.values():
        for table in node.tables.values():
            assert table.best


def _task_starts(suite: SimulatedSuite) -> Iterator[float]:
    for task in suite.tasks:
        uncached, flow = pickle.loads(pickle.dumps(suite)), suite.cases[task.id].flow
        started = time.perf_counter()
        episode = Episode(task, uncached.kind_of(task), uncached.open(task))
        text = episode.call("run_command", device=flow["source"], command=f"traceroute {flow['destination']}")
        elapsed = time.perf_counter() - started
        if re.search(r"^ *3 .* ms", text, re.MULTILINE):
            yield 1000 * elapsed


def _milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def bring_up_frr(network: Network) -> tuple[float, float]:
    """Milliseconds and MiB."""
    names = topologies.routers(network)
    ours = frr.our_routes(converge(network), names)
    inner = [(name, prefix) for (name, prefix), way in ours.items() if way.protocol == "ospf"]

    def converged() -> bool:
        if frr.real_routes(lab, names) != ours:
            return False
        tables = {name: frr.zebra_table(lab, name) for name in names}
        return all(
            any(route["protocol"] == "isis" for route in tables[name][prefix]) for name, prefix in inner
        )

    with Lab(network) as lab:
        lab.wire()
        started = time.perf_counter()
        frr.start(lab, names)
        if not settled(converged, True, hold_s=0):
            raise RuntimeError(
                "\n".join(["FRR did not converge.", *differences(frr.real_routes(lab, names), ours)])
            )
        elapsed = time.perf_counter() - started
        sizes = lab.run("for pid in $(cat /run/frr/*/*.pid); do grep ^Pss: /proc/$pid/smaps_rollup; done")
    return 1000 * elapsed, sum(int(line.split()[1]) for line in sizes.splitlines()) / 1024


def _our_mib(network: Network) -> tuple[float, float]:
    """Ours, and the standard library's."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "lab.pickle")
        file.write_bytes(pickle.dumps(network))

        def printed(code: str) -> list[str]:
            python = sys.executable, "-E", "-X", f"pycache_prefix={folder}"
            return cost_of(*python, "-c", f"{code}\n{_PRINT_KIB}", file).stdout.split()

        modules = printed(_CONVERGE)[0].split(",")  # This run also compiles them, as installing does.
        library = f"for name in {modules}: __import__(name)"
        ours, loaded, bare = (int(printed(code)[-1]) / 1024 for code in (_CONVERGE, library, ""))
    return ours - loaded, loaded - bare
