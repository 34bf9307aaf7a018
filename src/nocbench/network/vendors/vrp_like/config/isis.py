"""IS-IS: the process and the interfaces."""

from nocbench.network.model.interfaces import IsisPort
from nocbench.network.model.platforms import Feature
from nocbench.network.model.routing import Isis
from nocbench.network.vendors.base import RefusedError
from nocbench.network.vendors.engine.edit import Edit
from nocbench.network.vendors.engine.printing import always_shown
from nocbench.network.vendors.vrp_like.config.editing import missing
from nocbench.network.vendors.vrp_like.config.redistribution import declare_imports
from nocbench.network.vendors.vrp_like.config.tracking import declare_port_bfd
from nocbench.network.vendors.vrp_like.config.views import H3C, HUAWEI, either, on_huawei, routed, routing
from nocbench.network.vendors.vrp_like.text import LEVELS

_LEVELS = {word: level for level, word in LEVELS.items()}
_LEVEL = "<level:level-1|level-2|level-1-2>"


def _process(edit: Edit) -> Isis:
    assert edit.device.isis is not None
    return edit.device.isis


ISIS = routing("isis").subview(
    "isis-{process}",
    _process,
    lambda device, _: [({"process": device.isis.id}, device.isis)] if device.isis else [],
)


@ISIS.opens("isis [<process:1-65535>]", undo="isis <process:1-65535>")
def _open(edit: Edit) -> None:
    device, number = edit.device, edit.get("process", 1)
    if edit.undo:
        if device.isis is None or device.isis.id != number:
            raise missing("IS-IS process")
        device.isis = None
        for interface in device.interfaces.values():
            interface.isis = None
        return
    device.isis = device.isis or Isis(number)
    if device.isis.id != number:
        raise RefusedError("Error: The number of IS-IS processes has reached the upper limit.")
    edit.enter(ISIS, process=number)


def _other_entity(edit: Edit) -> None:
    if edit["net"] != _process(edit).net.lower():
        raise missing("network entity" if on_huawei(edit) else "network entity title")
    _process(edit).net = ""


ISIS.sets(f"is-level {_LEVEL}", "level", _LEVELS)
ISIS.sets(
    "cost-style <style:narrow|wide|wide-compatible>",
    "wide_metrics",
    {"narrow": False, "wide": True, "wide-compatible": True},
)
ISIS.sets("network-entity <net>", "net", undo=True, mismatch=_other_entity)
ISIS.sets("bfd all-interfaces enable", "bfd", when=HUAWEI)

# VRP has the lines of both families in the process's view, and Comware a view for each.
declare_imports(ISIS.where(shown=HUAWEI), "isis")
ISIS_IPV4 = ISIS.where(H3C).block(
    "address-family ipv4 [+unicast]", "isis-{process}-ipv4", before="#", hide_empty=True
)
declare_imports(ISIS_IPV4, "isis")
for _view in (ISIS.where(HUAWEI), ISIS_IPV4):
    _view.sets("import-route isis level-2 into level-1", "leaks_level2")

_VRP_IPV6 = ISIS.where(HUAWEI).each(_process, lambda it, _: [({}, it)] if it.ipv6 or it.locator else [])
_VRP_IPV6.prints("#", always_shown)


@_VRP_IPV6.line(
    "ipv6 enable [topology <topology:ipv6|standard>]",
    undo=True,
    show=lambda process, _: process.ipv6 and {"topology": "ipv6" if process.multi_topology else "standard"},
)
def _enable_ipv6(edit: Edit) -> None:
    process = _process(edit)
    process.ipv6 = not edit.undo
    process.multi_topology = process.ipv6 and edit.get("topology") == "ipv6"


ISIS_IPV6 = ISIS.where(H3C).subview(
    "isis-{process}-ipv6", _process, lambda process, _: [({}, process)] * process.ipv6, before="#"
)


@ISIS_IPV6.opens("address-family ipv6 [+unicast]", undo=True)
def _open_ipv6(edit: Edit) -> None:
    process = _process(edit)
    process.ipv6 = not edit.undo
    if edit.undo:
        process.multi_topology, process.locator = False, ""
    else:
        edit.enter(ISIS_IPV6)


ISIS_IPV6.sets("multi-topology", "multi_topology")
for _view in (_VRP_IPV6, ISIS_IPV6):
    _view.sets("segment-routing ipv6 locator <name>", "locator", when=Feature.SRV6)
_VRP_IPV6.prints("#", always_shown)

ISIS_PORT = routed("isis").part("isis", IsisPort)
ISIS_PORT.lay_out(either("on type level key cost hello silent", "on level type cost silent hello key"))
ISIS_PORT["on"].sets("isis enable [<process:1-65535>]", "process", lambda edit: edit.get("process", 1))
ISIS_PORT["on"].sets(
    "isis ipv6 enable [<process:1-65535>]",
    "ipv6",
    True,
    show=lambda port, edit: (port.process or not on_huawei(edit)) and {"process": port.process or 1},
)
ISIS_PORT["type"].sets("isis circuit-type p2p", "point_to_point", undo="isis circuit-type [p2p]")
ISIS_PORT["level"].sets(
    f"isis circuit-level [{_LEVEL}]",
    "level",
    lambda edit: _LEVELS[edit.get("level", "level-1-2")],
    show=lambda port, _: {"level": LEVELS[port.level]},
)
ISIS_PORT["cost"].sets("isis cost <cost:1-16777215> [level-1 | level-2]", "cost")
ISIS_PORT["cost"].sets("isis ipv6 cost <cost:1-16777215> [level-1 | level-2]", "cost6")
ISIS_PORT["hello"].sets("isis small-hello", "padded_hellos", False)
declare_port_bfd(ISIS_PORT["silent"], "isis")
ISIS_PORT["silent"].sets("isis silent", "passive")


@ISIS_PORT["key"].line(
    "isis authentication-mode <mode:simple|md5> [+plain | cipher] <key>",
    undo="isis authentication-mode [(simple | md5) [plain | cipher] [<key>]]",
    show=lambda port, _: port.key and {"mode": "md5" if port.md5 else "simple", "key": port.key},
)
def _key(edit: Edit) -> None:
    port = ISIS_PORT.of(edit)
    port.key, port.md5 = ("", False) if edit.undo else (edit["key"], edit["mode"] == "md5")
