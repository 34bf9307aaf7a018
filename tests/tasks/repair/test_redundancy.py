from dataclasses import replace
from pathlib import Path

import pytest

from nocbench.network.converged import ConvergedNetwork
from nocbench.network.model.interfaces import InterfaceKind, Level
from nocbench.network.model.network import Flow
from nocbench.network.model.network_file import load_network
from nocbench.network.model.routing import StaticRoute
from nocbench.tasks.repair.redundancy import lost_backups
from tests.support.sketch import Sketch

OFFICE = Path(__file__).parents[3] / "examples" / "office.yaml"


def test_only_a_backup_that_the_design_and_the_mended_network_have_can_be_lost():
    whole = ConvergedNetwork(load_network(OFFICE))
    network = whole.network.fork("core")
    network.devices["core"].interfaces["GigabitEthernet0/0/1"].shutdown = True
    halved = whole.after(network)

    [(failure, flow)] = lost_backups(whole, whole, halved)

    assert (failure.link.b_port, flow.source) == ("GigabitEthernet0/0/2", "alice")
    assert not list(lost_backups(halved, whole, halved))
    assert not list(lost_backups(whole, halved, halved))


def test_mending_decoys_starts_no_sweep_but_any_other_change_beside_it_does(monkeypatch):
    def core_with(*changes):
        network = designed.network.fork("core")
        for port, setting, value in changes:
            setattr(network.devices["core"].interfaces[f"GigabitEthernet0/0/{port}"], setting, value)
        return designed.after(network)

    designed = ConvergedNetwork(load_network(OFFICE))
    one, other, harm = (5, "shutdown", True), (24, "mtu", 1400), (1, "shutdown", True)
    mended = core_with(one, other)

    [(failure, _)] = lost_backups(designed, mended, core_with(other, harm))
    assert failure.link.b_port == "GigabitEthernet0/0/2"
    monkeypatch.setattr("nocbench.tasks.repair.redundancy.Sweep", lambda _: pytest.fail("It sweeps."))
    assert not list(lost_backups(designed, mended, core_with()))
    assert not list(lost_backups(designed, mended, core_with(other)))
    assert not list(lost_backups(designed, mended, core_with(one, other, (6, "load_percent", 5))))


def test_a_backup_is_lost_even_far_from_the_way_that_it_stands_in_for():
    sketch = Sketch("a b c x y z")
    sketch.start_isis("a b c x y z", 1, Level.TWO)
    for one, other in "ab", "bc", "ax", "xy", "yz", "zc":
        sketch.isis(sketch.link(one, other))
    target = next(e.address for e in sketch["c"].interfaces.values() if e.kind is InterfaceKind.LOOPBACK)
    whole = ConvergedNetwork(replace(sketch.network, flows=[Flow("a", target.address)]))
    network = whole.network.fork("y")
    network.devices["y"].static_routes.append(StaticRoute(target, preference=1))

    lost = {failure.devices for failure, _ in lost_backups(whole, whole, whole.after(network))}

    assert lost == {("a", "b"), ("b", "c"), ("b",)}
