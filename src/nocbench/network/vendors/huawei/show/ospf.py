"""OSPF."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps

from nocbench.network.forwarding.observations import Lsa
from nocbench.network.protocols.records import OspfInterface, OspfNeighbor, OspfState
from nocbench.network.protocols.routes import Route, RouteType
from nocbench.network.vendors.base import Context, Renderer
from nocbench.network.vendors.huawei.show.common import covering
from nocbench.network.vendors.huawei.words import ip
from nocbench.network.vendors.layout import hms, lines, row, table
from nocbench.network.vendors.vrp_like import ospf_rows
from nocbench.network.vendors.vrp_like.ospf_tables import (
    NEIGHBOR_STATES,
    PORT_STATES,
    DatabaseLayout,
    by_area,
    is_broadcast,
    neighbors_asked,
    route_counts,
    route_tables,
)

_STATES = PORT_STATES | {"loopback": "P-2-P"}
_RULE = " " + "-" * 76
# The counters, two on a line, each with the errors that it counts.
_ERRORS = {
    "General packet errors:": (
        ("IP: received my own packet", ""),
        ("Bad packet", ""),
        ("Bad version", ""),
        ("Bad checksum", ""),
        ("Bad area id", "area"),
        ("Drop on unnumbered interface", ""),
        ("Bad virtual link", ""),
        ("Bad authentication type", "auth_type"),
        ("Bad authentication key", "auth_key"),
        ("Packet too small", ""),
        ("Packet size > ip length", ""),
        ("Transmit error", ""),
        ("Interface down", ""),
        ("Unknown neighbor", ""),
        ("Bad net segment", "subnet"),
        ("Extern option mismatch", "area_kind"),
        ("Router id confusion", "router_id"),
    ),
    "HELLO packet errors:": (
        ("Netmask mismatch", "mask"),
        ("Hello timer mismatch", "hello"),
        ("Dead timer mismatch", "dead"),
        ("Virtual neighbor unknown", ""),
        ("NBMA neighbor unknown", ""),
        ("Invalid Source Address", ""),
    ),
    "DD packet errors:": (
        ("Neighbor state low", ""),
        ("Unknown LSA type", ""),
        ("MTU option mismatch", "mtu"),
    ),
    "LS UPD packet errors:": (("Neighbor state low", ""), ("LSA checksum bad", "")),
}


def _for_each_process(body: Callable[[Context, OspfState], Iterable[str]]) -> Renderer:
    @wraps(body)
    def render(context: Context) -> str:
        context.interface()
        blocks = [
            lines(
                "",
                f"\t OSPF Process {each.config.id} with Router ID {ip(each.router_id)}".expandtabs(),
                body(context, each),
            )
            for each in sorted(context.node.ospf, key=lambda each: each.config.id)
            if context.get("process", each.config.id) == each.config.id
        ]
        return lines(blocks)

    return render


def _ports(context: Context, process: OspfState) -> list[OspfInterface]:
    return [port for ports in by_area(context, process).values() for port in ports]


def _type(interface: OspfInterface) -> str:
    return "Broadcast" if is_broadcast(interface) else "P2P"


@_for_each_process
def ospf_peers(context: Context, process: OspfState) -> Iterator[str]:
    yield from ("                  Peer Statistic Information", _RULE)
    found = [
        (ip(port.area), port.name, ip(each.router_id), NEIGHBOR_STATES[each.state])
        for port in _ports(context, process)
        for each in port.neighbors
    ]
    yield from table((17, 33, 17), found, "Area Id|Interface|Neighbor id|State", 1)
    yield from (_RULE, f" Total Peer(s):     {len(found)}")


def _neighbor(context: Context, process: OspfState, port: OspfInterface, neighbor: OspfNeighbor) -> str:
    full = neighbor.state == "full"
    mode = "Master" if neighbor.router_id > process.router_id else "Slave"
    dead = port.dead - context.count_up(0, max(port.hello - 1, 0), "dead", neighbor.address)
    return f"""\
 Router ID: {ip(neighbor.router_id):17}Address: {ip(neighbor.address)}
   State: {NEIGHBOR_STATES[neighbor.state]}  Mode:Nbr is  {mode}  Priority: {neighbor.priority}
   DR: {ip(port.dr) if port.dr else "None"}  BDR: {ip(port.bdr) if port.bdr else "None"}  MTU: 0
   Dead timer due in {dead}  sec
   Retrans timer interval: 5
   Neighbor is up for {hms(context.session_age(neighbor) if full else 0)}
   Authentication Sequence: [ 0 ]
"""


@_for_each_process
def ospf_peer_detail(context: Context, process: OspfState) -> Iterator[str]:
    yield from ("                 Neighbors", "")
    for port in _ports(context, process):
        if found := neighbors_asked(context, port):
            yield f" Area {ip(port.area)} interface {ip(port.address.address)}({port.name})'s neighbors"
            yield from (_neighbor(context, process, port, each) for each in found)


def _interface(context: Context, port: OspfInterface) -> Iterator[str]:
    yield f" Interface: {ip(port.address.address)} ({port.name})"
    mtu = context.device.interfaces[port.name].mtu
    yield f" Cost: {port.cost:<8}State: {_STATES[port.state]:10}Type: {_type(port):13}MTU: {mtu}"
    if _type(port) == "Broadcast":
        yield from (f" Priority: {port.priority}", f" Designated Router: {ip(port.dr)}")
        yield f" Backup Designated Router: {ip(port.bdr)}"
    yield f" Timers: Hello {port.hello} , Dead {port.dead} , Poll  120 , Retransmit 5 , Transmit Delay 1"
    yield from (" Silent interface, No hellos", "") if port.passive else ("",)


@_for_each_process
def ospf_interfaces(context: Context, process: OspfState) -> Iterator[str]:
    yield from ("                 Interfaces", "")
    widths = (16, 13, 9, 8, 6, 16)
    for area, ports in by_area(context, process).items():
        yield f" Area: {ip(area):17}(MPLS TE not enabled)"
        if context.get("interface") or context.get("detail") or "all" in context.command.expanded.split():
            yield from ("", *(line for port in ports for line in _interface(context, port)))
            continue
        yield " " + row(widths, "IP Address", "Type", "State", "Cost", "Pri", "DR", "BDR")
        for port in ports:
            cells = (_type(port), _STATES[port.state], port.cost, port.priority, ip(port.dr), ip(port.bdr))
            yield " " + row(widths, ip(port.address.address), *cells)
        yield ""


@_for_each_process
def ospf(context: Context, process: OspfState) -> Iterator[str]:
    areas = by_area(context, process)
    border = "  AREA" * process.is_border + "  AS" * bool(process.externals)
    yield from ("                 OSPF Protocol Information", "")
    yield f" RouterID: {ip(process.router_id):17}Border Router:{border}"
    yield from (
        ospf_rows.external_defaults(process),
        f" Route Preference: {process.config.preference or 10}",
        f" ASE Route Preference: {process.config.external_preference or 150}",
    )
    yield from (f" Area Count: {len(areas)}   Nssa Area Count: {len(process.nssa)}", "")
    for area, ports in areas.items():
        authentication, flag = ospf_rows.area_words(process.config.area(area))
        yield from (
            f" Area: {ip(area):17}(MPLS TE not enabled)",
            f" Authtype: {authentication}   Area flag: {flag}",
            "",
        )
        yield from (line for port in ports for line in _interface(context, port))


def _stamp(lsa: Lsa, clock: int) -> tuple[int, int]:
    seed = (lsa.id * 2654435761 + lsa.advertiser * 40503 + len(lsa.kind)) % 1000003
    return (seed + clock) % 1790 + 5, 0x80000003 + seed % 3000


_DATABASE = DatabaseLayout(
    widths=(10, 16, 16, -6, -4, -10, -9),
    stamp=_stamp,
    metric=lambda lsa: lsa.links[0].cost if lsa.links else lsa.metric,
    indent="  ",
    titles=("Type", "Ls id", "Adv rtr", "Ls age", "Len", "Options", "seq#", "Link count", "Net mask"),
    options=" E",
    first_of_link=" * ",
    attached="Attached Router",
    cost="Tos 0  metric",
    external_type="E type",
)


@_for_each_process
def ospf_database(context: Context, process: OspfState) -> list[str]:
    return ["                 Link State Database", *_DATABASE.database(context, process)]


@_for_each_process
def ospf_routes(context: Context, process: OspfState) -> Iterator[str]:
    found = [process.routes[prefix] for prefix in covering(context, sorted(process.routes))]
    lsas = context.ospf_database(process)
    transit = {lsa.prefix.network for lsa in lsas if lsa.kind == "network" and lsa.prefix}

    def kind_of(route: Route) -> str:
        within = "Transit" if route.prefix in transit else "Stub"
        return "Inter-area" if route.type is RouteType.INTER_AREA else within

    yield from ("                  Routing Tables", "", " Routing for Network")
    yield from route_tables(context, process, found, kind_of, ((19, 6, 11, 16, 16), (19, 10, 11, 12, 16)))
    yield from ("", f" Total Nets: {len(found)}")
    yield " Intra Area: {}  Inter Area: {}  ASE: {}  NSSA: {}".format(*route_counts(found))


@_for_each_process
def ospf_errors(context: Context, process: OspfState) -> Iterator[str]:
    ports = _ports(context, process)
    yield "                 OSPF error statistics"
    if named := context.interface():
        yield from ("", f" Interface: {named.name}")
    counts = {port.name: context.tally(120, 900, "ospf", port.name) for port in ports}
    for title, counters in _ERRORS.items():
        cells = [
            f"{sum(counts[port.name] for port in ports if error in port.errors):<6}: {name}"
            for name, error in counters
        ]
        yield from ("", title, *(" " + row((39,), *cells[at : at + 2]) for at in range(0, len(cells), 2)))


def _titled(title: str, body: Callable[[Context, OspfState], Iterable[str]]) -> Renderer:
    return _for_each_process(lambda context, process: (f"{'':17}{title}", "", *body(context, process)))


ospf_borders = _titled("Routing Table to ABR and ASBR", ospf_rows.border_routers)
ospf_virtual_links = _titled("Virtual Links", ospf_rows.virtual_links)
ospf_summaries = _titled("Summary Addresses", ospf_rows.summary_addresses)
