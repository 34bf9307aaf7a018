"""`nocbench tasks`."""

from textwrap import shorten

from nocbench.cli import options as shared
from nocbench.cli.option_groups import with_option_groups
from nocbench.cli.output import note, print_json, print_table

_TICKET_WIDTH = 100


@with_option_groups
def command(
    suite: shared.SuiteArgument,
    as_json: shared.JsonOption = False,
    *,
    selection: shared.SuiteSelection,
) -> None:
    """List the tasks of a suite. The table gives no answer away; --json holds the ground truth too."""
    selected = selection.open(suite)
    if as_json:
        once = map(selected.task, selected.task_ids)  # a description holds every language of its task
        print_json([selected.kind_of(each).describe(each) for each in once])
        return
    rows = (
        (each.id, each.kind, each.lang, each.ticket if selection.task else _start_of(each.ticket))
        for each in selected.tasks
    )
    print_table(["task", "kind", "lang", "ticket"], rows)
    note(f"Tasks of {selected.name}, version {selected.version}: {len(selected):,}")


def _start_of(ticket: str) -> str:
    """Chinese has no spaces to break at, so it is cut by characters."""
    short = shorten(ticket, _TICKET_WIDTH, placeholder=" ...")
    return short if len(short) > len(" ...") else ticket[:_TICKET_WIDTH]
