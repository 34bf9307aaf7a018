"""An episode's impact over the shift, beside doing nothing and the oracle, with the agent's actions."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from nocbench.core.kind import Picture
from nocbench.core.svg import AGENT, CAUSE, MUTED, WIDTH, label, svg
from nocbench.core.task import Json

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, WIDTH - 24, 52, 220
_TICK_MINUTES = 30
_NUMBER_WIDTH = 18
_MINUTES_FOR_A_PEAK = 36  # So five minutes of three hours may lie above the scale.
_LINES = (
    ("nothing", "doing nothing", "#c6403d", "2 3"),
    ("oracle", "oracle", MUTED, "6 4"),
    ("agent", "agent", AGENT, "none"),
)


def numbered(actions: Sequence[tuple[int, str]]) -> list[tuple[int, list[str]]]:
    """The actions of each minute that has some. The plot numbers these from 1."""
    minutes = groupby(actions, lambda action: action[0] // 60)
    return [(minute, [text for _, text in each]) for minute, each in minutes]


def impact_over_time(state: Json) -> Picture:
    impact = state["impact"]
    minutes, peak = len(impact["agent"]), _scale(impact.values())
    pitch = (_RIGHT - _LEFT) / minutes
    parts = [label(8, 18, "Weighted Gbit lost a minute", f'fill="{MUTED}"'), *_actions(state, pitch)]
    for share in (0, 0.5, 1):
        y = _BOTTOM - share * (_BOTTOM - _TOP)
        figure = f"{share * peak:,g}"
        parts.append(f'<path d="M{_LEFT} {y:.0f}H{_RIGHT}" stroke="#dde2e8"/>')
        parts.append(label(_LEFT - 6, y + 4, figure, f'text-anchor="end" fill="{MUTED}"'))
    for minute in range(0, minutes + 1, _TICK_MINUTES):
        middle = f'text-anchor="middle" fill="{MUTED}"'
        parts.append(label(_LEFT + minute * pitch, _BOTTOM + 17, f"{minute} min", middle))
    totals = [f"{title}: {sum(impact[name]):,.1f}" for name, title, _, _ in _LINES]
    for place, (name, _, colour, dashes) in enumerate(_LINES):
        stroke = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        heights = [round(_BOTTOM - min(each / peak, 1) * (_BOTTOM - _TOP)) for each in impact[name]]
        steps = "".join(f"V{y}h{len(list(run)) * pitch:.2f}" for y, run in groupby(heights))
        left = 250 + 190 * place
        parts.append(f'<path class="{name}" d="M{_LEFT} {heights[0]}{steps}" {stroke}/>')
        parts += [f'<path d="M{left} 14h24" {stroke}/>', label(left + 30, 18, totals[place])]
    notes = ["Numbered lines are the agent's actions."] * bool(state["actions"])
    if (highest := max(max(each) for each in impact.values())) > peak:
        notes.append(f"Short peaks, of up to {float(f'{highest:.2g}'):,g}, are cut off at the top.")
    parts.append(label(_LEFT, _BOTTOM + 38, " ".join(notes), f'fill="{MUTED}"'))
    return Picture("Impact over the shift", svg(_BOTTOM + 46, parts), f"Impact of {', '.join(totals)}")


def _scale(lines: Iterable[Sequence[float]]) -> float:
    """A round figure that holds all but the highest minutes, since a crew's 30 s can dwarf a whole shift."""
    ranked = [sorted(each) for each in lines]
    lasting = max(each[-1 - len(each) // _MINUTES_FOR_A_PEAK] for each in ranked)
    lasting = lasting or max(each[-1] for each in ranked) or 1
    unit: float = 10 ** math.floor(math.log10(lasting))
    return next(step * unit for step in (1, 2, 3, 4, 6, 8, 10) if step * unit >= lasting)


def _actions(state: Json, pitch: float) -> Iterator[str]:
    free = 0.0
    for number, (minute, _) in enumerate(numbered(state["actions"]), start=1):
        x = _LEFT + minute * pitch
        yield f'<path d="M{x:.0f} {_TOP - 8}V{_BOTTOM}" stroke="{CAUSE}" opacity="0.35"/>'
        if x >= free:
            yield label(x, _TOP - 12, str(number), f'text-anchor="middle" fill="{CAUSE}"')
            free = x + _NUMBER_WIDTH
