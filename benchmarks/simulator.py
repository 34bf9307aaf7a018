"""The simulator beside FRR on 20 routers: a 3 by 6 grid with OSPF, IS-IS and iBGP, and two eBGP peers.

FRR has one-second hellos and its shortest SPF delays. Its time runs from the first daemon's start until every
router has our routes, and IS-IS's too, which lose to OSPF's. Ours is one whole `converge`, which keeps
nothing from call to call. Each is the median of its runs.

FRR's memory is the sum of its daemons' proportional set sizes, so a shared library counts once. Ours is what
a fresh process holds beyond a bare interpreter, once it has imported the simulator and converged the lab.

Starting a task is all from the suite's stored data to the traceroute's text, for a task not started before.
"""

import pickle
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.commands import cost_of
from benchmarks.ratio import Ratio, UnavailableError
from nocbench.ip.model.network import Network
from nocbench.ip.protocols.converge import converge
from tests.support.real import frr, topologies
from tests.support.real.lab import Lab, lacking, settled

_FRR_RUNS, _OUR_RUNS = 3, 51
_PRINT_PSS = "print(next(line.split()[1] for line in open('/proc/self/smaps_rollup') if line[:4] == 'Pss:'))"
_CONVERGE = """
import pickle, sys
from nocbench.ip.protocols.converge import converge
state = converge(pickle.load(open(sys.argv[1], "rb")))
"""


def measure() -> Iterator[Ratio]:
    if reason := lacking("zebra"):
        raise UnavailableError(f"it {reason}")
    network = topologies.twenty_routers().network
    frr_ms, frr_mib = map(median, zip(*(_bring_up_frr(network) for _ in range(_FRR_RUNS)), strict=True))
    our_ms = median(_milliseconds(lambda: converge(network)) for _ in range(_OUR_RUNS))
    yield Ratio("Time to converge 20 routers: FRR / nocbench", frr_ms, our_ms, "ms", at_least=500)
    yield Ratio("Memory for 20 routers: FRR / nocbench", frr_mib, _our_mib(network), "MiB", at_least=100)


def _milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def _bring_up_frr(network: Network) -> tuple[float, float]:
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
                "\n".join(["FRR did not converge.", *frr.differences(frr.real_routes(lab, names), ours)])
            )
        elapsed = time.perf_counter() - started
        sizes = lab.run("for pid in $(cat /run/frr/*/*.pid); do grep ^Pss: /proc/$pid/smaps_rollup; done")
    return 1000 * elapsed, sum(int(line.split()[1]) for line in sizes.splitlines()) / 1024


def _our_mib(network: Network) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "lab.pickle")
        file.write_bytes(pickle.dumps(network))
        ours, bare = (
            int(cost_of(sys.executable, "-c", code + _PRINT_PSS, file).stdout) for code in (_CONVERGE, "")
        )
    return (ours - bare) / 1024
