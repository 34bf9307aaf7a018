"""The radio simulator beside CRRM 2.0.2, on the same 19 sites of three cells and 5,000 users outdoors.

Both give each user's SINR and throughput with every cell always sending, by UMa path loss with shadowing.
Ours also has antenna tilts, line of sight and correlated shadowing. Each figure is the least CPU time of
20 tries, which alternate. CRRM cannot couple loads, so that row has a lower bound. The growth
is that of a whole evaluation, with coupled loads and the uplink.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import CRRM
import numpy as np

from benchmarks.ratio import Ratio
from nocbench.radio.channel import Channel
from nocbench.radio.model import Network
from nocbench.radio.numbers import random_state
from nocbench.radio.planning import plan_network
from nocbench.radio.service import evaluate, full_buffer
from nocbench.radio.users import Users, head_count

USERS, TRIES = 5_000, 20


def _scene(sites: int, users: int) -> tuple[Network, np.ndarray]:
    network = plan_network(1, sites)
    network = replace(network, cells=tuple(cell for cell in network.cells if cell.band == "n3"))
    random, places = random_state("benchmark"), np.array([(site.x, site.y) for site in network.sites])
    return network, places[random.randint(sites, size=users)] + random.uniform(-280, 280, (users, 2))


def _least_ms(*jobs: Callable[[int], object]) -> list[float]:
    times = np.empty((TRIES, len(jobs)))
    for number, which in np.ndindex(times.shape):
        started = time.process_time()
        jobs[which](number)
        times[number, which] = time.process_time() - started
    return (1000 * times.min(axis=0)).tolist()


def _beside_crrm() -> Iterator[Ratio]:
    network, places = _scene(19, USERS)

    def theirs(_: int) -> CRRM.Simulator:
        parameters = CRRM.Parameters(
            n_cell_locations=19,
            n_sectors=3,
            n_ues=USERS,
            cell_locations=np.array([(site.x, site.y, site.height_m) for site in network.sites], float),
            ue_initial_locations=np.c_[places, np.full(USERS, 1.5)],
            fc_GHz=network.bands["n3"].ghz,
            LOS=False,
            shadow_fading=True,
        )
        simulator = CRRM.Simulator(parameters)
        simulator.get_UE_throughputs()
        return simulator

    def ours(_: int) -> Channel:
        full_buffer(network, channel := Channel(network, Users.outdoors(*places.T)))
        return channel

    yield Ratio("First radio evaluation: CRRM / nocbench", *_least_ms(theirs, ours), "ms", at_least=2)
    simulator, channel = theirs(0), ours(0)

    def their_change(number: int) -> None:
        simulator.set_power_matrix([[20 + number]] + [[100]] * 18)
        simulator.get_UE_throughputs()

    def changed(number: int) -> Network:
        return network.edited((cell.name, "power_dbm", 25 + number) for cell in network.cells_of("S01"))

    def our_change(number: int) -> None:
        full_buffer(changed(number), channel)

    name = "After a change of a site's power: CRRM / nocbench"
    yield Ratio(name, *_least_ms(their_change, our_change), "ms", at_least=2)
    count = head_count(network, channel.users)
    latest = [evaluate(network, channel, count)]

    def coupled_change(number: int) -> None:
        latest[0] = evaluate(changed(number), channel, count, near=latest[0])

    name = "The same, where ours also couples the loads: CRRM / nocbench"
    yield Ratio(name, *_least_ms(their_change, coupled_change), "ms", at_least=1.2)


def _whole(sites: int, users: int) -> Callable[[int], object]:
    network, places = _scene(sites, users)
    return lambda _: evaluate(network, Channel(network, Users.outdoors(*places.T))).uplink


def measure() -> Iterator[Ratio]:
    yield from _beside_crrm()
    large, small = _least_ms(_whole(50, 10_000), _whole(7, 2_000))
    name = "CPU for each cell and user: 150 cells and 10,000 users / 21 and 2,000"
    yield Ratio(name, large * 1e6 / (150 * 10_000), small * 1e6 / (21 * 2_000), "ns", at_most=1)
