"""The tools as the agent is told of them."""

from collections.abc import Iterable

from nocbench.core.task import Json
from nocbench.core.tools import Tool
from nocbench.radio.parameters import PARAMETERS
from nocbench.tasks.ran_repair.actions import ADD_NEIGHBOUR, BLANK, JOBS, REMOVE_NEIGHBOUR
from nocbench.tasks.ran_repair.levels import HOURS
from nocbench.tasks.ran_repair.measurements import COUNTERS, DRIVE_POINTS
from nocbench.tasks.ran_repair.tools_arabic import DESCRIPTIONS

OTHER_SETTINGS = {
    BLANK: ("FIRST-LAST or none", "Uplink resource blocks, counted from 0, that the cell leaves unused"),
    ADD_NEIGHBOUR: ("a cell", "Calls are handed only to the cells on the serving cell's list"),
    REMOVE_NEIGHBOUR: ("a cell", "Takes it off the list"),
}


def _text(description: str, choices: Iterable[str] = ()) -> Json:
    return {"type": "string", "description": description} | (
        {"enum": listed} if (listed := [*choices]) else {}
    )


def _tool(name: str, description: str, required: int = 0, **arguments: Json) -> Tool:
    return Tool(
        name, description, {"type": "object", "properties": arguments, "required": [*arguments][:required]}
    )


_CELLS = _text("Cells or sites, parted by commas. By default, all.")
_DAYS = _text("A day, a range such as 1-7, or all. By default, the latest.")
_HOURS = f"Among {', '.join(map(str, HOURS))}"
_METRES = {"type": "number", "description": "Metres."}

_ENGLISH = (
    _tool(
        "get_config",
        "The sites and cells as planned and configured: positions (x is east and y north, in metres), "
        "heights, azimuths (clockwise from north), tilts and every setting. With cells named, "
        "their neighbour lists too.",
        cells=_CELLS,
    ),
    _tool("list_parameters", "The settings that can be changed, with their values and meanings."),
    _tool(
        "get_counters",
        "Counters of each cell for one hour: "
        + "; ".join(f"{name} ({meaning})" for name, (_, meaning) in COUNTERS.items())
        + ".",
        cells=_CELLS,
        days=_DAYS,
        hours=_text(f"{_HOURS}, parted by commas, or all. By default 20, the busy hour."),
    ),
    _tool(
        "get_handovers",
        "Handovers and dropped calls on the roads in a day, for each source and target. Calls use one band.",
        cells=_CELLS,
        days=_DAYS,
    ),
    _tool(
        "get_measurement_reports",
        "A sample of handsets' reports from the busy hour, most from indoors: a rough position, the "
        "serving cell's RSRP and SINR, and the strongest other cells of its band.",
        cells=_text("Only reports that name these cells or sites, parted by commas. By default, all."),
        days=_DAYS,
    ),
    _tool(
        "drive_test",
        f"Scan outdoors at {DRIVE_POINTS} exact points on a straight line, on every band, in the latest "
        "day's network. Their number is limited.",
        4,
        x1=_METRES,
        y1=_METRES,
        x2=_METRES,
        y2=_METRES,
    ),
    _tool(
        "get_uplink_spectrum",
        "Noise and interference that a cell receives in each resource block, in dBm.",
        1,
        cell=_text("A cell."),
        day=_text("By default, the latest."),
        hour=_text(f"{_HOURS}. By default, 20."),
    ),
    _tool("get_alarms", "Alarms of antennas, radio units and sites, active and cleared."),
    _tool("get_change_records", "Changes of settings since day 1. Older ones are not kept."),
    _tool(
        "change_parameter",
        "Change one setting. It uses one of your changes, and shows in the next day's measurements.",
        3,
        target=_text("A cell, or a site for shaper_mbps."),
        parameter=_text("See list_parameters.", [*PARAMETERS, *OTHER_SETTINGS]),
        value=_text("The new value."),
    ),
    _tool(
        "restart_cell", "Restart a cell's software. It uses one of your changes.", 1, cell=_text("A cell.")
    ),
    _tool(
        "send_crew",
        "Use one crew visit. The crew does only the job that is named, and reports at the end of the round. "
        + "; ".join(f"{name} {job.does}" for name, job in JOBS.items())
        + ".",
        2,
        target=_text("A cell, or a site for a job on a site."),
        job=_text("The job.", JOBS),
    ),
    _tool(
        "end_round",
        "Let a day pass with your changes in place. Returns the crew's reports and that day's counters.",
    ),
)


def _in_arabic(tool: Tool) -> Tool:
    description, arguments = DESCRIPTIONS[tool.name]
    properties = {
        name: schema | {"description": arguments[name]}
        for name, schema in tool.parameters["properties"].items()
    }
    return Tool(tool.name, description, {**tool.parameters, "properties": properties})


TOOLS = {"en": _ENGLISH, "ar": tuple(map(_in_arabic, _ENGLISH))}
