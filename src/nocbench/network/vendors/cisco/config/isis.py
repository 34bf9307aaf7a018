"""IS-IS: its process, and its lines on interfaces."""

from nocbench.network.model.interfaces import IsisPort, Level
from nocbench.network.model.routing import Isis
from nocbench.network.vendors.base import RefusedError
from nocbench.network.vendors.cisco.config.redistribution import declare_redistribution
from nocbench.network.vendors.cisco.config.tracking import declare_port_bfd
from nocbench.network.vendors.cisco.config.views import GLOBAL, routed
from nocbench.network.vendors.cisco.words import listed
from nocbench.network.vendors.engine.changes import existing_interface, open_interface
from nocbench.network.vendors.engine.edit import Edit
from nocbench.network.vendors.engine.sections import restated

_LEVELS = {"level-1": Level.ONE, "level-2-only": Level.TWO, "level-1-2": Level.BOTH}
_LEVEL = f"<level:{'|'.join(_LEVELS)}>"


def _isis(edit: Edit) -> Isis:
    assert edit.device.isis is not None
    return edit.device.isis


def _tag(edit: Edit) -> int:
    return int(edit.get("tag", edit.device.isis.id if edit.device.isis else 1))


def _is_passive(port: IsisPort | None, edit: Edit) -> bool:
    """Such an interface is named under `router isis`, and has no `ip router isis`."""
    return bool(port and port.passive and edit.device.isis and port.process == edit.device.isis.id)


ISIS = GLOBAL["isis"].subview(
    "config-router", _isis, lambda device, _: [({"tag": device.isis.id}, device.isis)] if device.isis else []
)


@ISIS.opens("router isis [<tag:1-65535>]", undo=True)
def _open_isis(edit: Edit) -> None:
    device = edit.device
    if device.isis and device.isis.id != _tag(edit):
        raise RefusedError(f"% IS-IS is already running as {device.isis.id}; this device takes one process.")
    if not edit.undo:
        device.isis = device.isis or Isis(_tag(edit))
        edit.enter(ISIS)
        return
    device.isis = None
    for each in device.interfaces.values():
        if each.isis:
            each.isis.process, each.isis.passive, each.isis.ipv6 = None, False, False


ISIS.sets("net <net>", "net", mismatch=restated)
ISIS.sets(f"is-type {_LEVEL}", "level", _LEVELS)
ISIS.sets("metric-style <style:wide|narrow>", "wide_metrics", {"wide": True, "narrow": False})
ISIS.fixed("log-adjacency-changes [all]")
ISIS.sets("redistribute isis ip level-2 into level-1", "leaks_level2")
declare_redistribution(ISIS, "isis")
ISIS.sets("bfd all-interfaces", "bfd")


@ISIS.line(
    "passive-interface <interface>",
    undo=True,
    show=lambda _, edit: [
        {"interface": each.name} for each in listed(edit.device) if _is_passive(each.isis, edit)
    ],
)
def _isis_passive(edit: Edit) -> None:
    """It stands in place of `ip router isis`, so its negation leaves the interface outside IS-IS."""
    interface = open_interface(edit, existing_interface(edit))
    port = interface.isis = interface.isis or IsisPort()
    if not edit.undo:
        port.process, port.passive = _isis(edit).id, True
    elif port.passive:
        port.process, port.passive = None, False


ISIS_IPV6 = ISIS.subview(
    "config-router-af",
    _isis,
    lambda process, _: [({}, process)] * process.ipv6,
    before="!",
    closer="exit-address-family",
)
ISIS_IPV6.sets("multi-topology", "multi_topology")


@ISIS_IPV6.opens("address-family ipv6 [unicast]", undo=True)
def _ipv6(edit: Edit) -> None:
    _isis(edit).ipv6 = not edit.undo
    if edit.undo:
        _isis(edit).multi_topology = False
    else:
        edit.enter(ISIS_IPV6)


ISIS_PORT = routed("isis").part("isis", IsisPort)


@ISIS_PORT.line(
    "ip router isis [<tag:1-65535>]",
    undo=True,
    show=lambda port, edit: (
        port.process is not None and not _is_passive(port, edit) and {"tag": port.process}
    ),
)
def _enable(edit: Edit) -> None:
    port = ISIS_PORT.of(edit)
    if _is_passive(port, edit):
        if not edit.undo:
            raise RefusedError("%ISIS: Cannot enable IS-IS on a passive interface")
    elif not edit.undo:
        port.process, port.passive = _tag(edit), False
    elif edit.get("tag", port.process) == port.process:
        port.process = None


ISIS_PORT.sets(
    "ipv6 router isis [<tag:1-65535>]", "ipv6", True, show=lambda port, _: {"tag": port.process or 1}
)
ISIS_PORT.sets(f"isis circuit-type {_LEVEL}", "level", _LEVELS)
ISIS_PORT.sets("isis network point-to-point", "point_to_point")
ISIS_PORT.sets("isis metric <metric:1-16777214>", "cost")
ISIS_PORT.sets("isis ipv6 metric <metric:1-16777214>", "cost6")
ISIS_PORT.sets("isis password <key>", "key")
declare_port_bfd(ISIS_PORT, "isis bfd")
ISIS_PORT.sets("isis hello padding", "padded_hellos")
