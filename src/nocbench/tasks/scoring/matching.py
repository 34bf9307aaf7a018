"""Overlap of sets, and the best pairing of two lists."""

from collections.abc import Sequence, Set
from itertools import permutations
from operator import getitem

_FEW = 4

Ratio = tuple[int, int]
"""Numerator and denominator, kept apart so that tasks can be pooled."""


def iou(one: Set[object], other: Set[object]) -> Ratio:
    return len(one & other), len(one | other)


def value(ratio: Ratio) -> float | None:
    return ratio[0] / ratio[1] if ratio[1] else None


def best_pairs(weights: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    """The rows and columns of a maximum-weight bipartite matching."""
    if not weights or not weights[0]:
        return []
    best = [list(row).index(max(row)) for row in weights]
    clear = len(set(best)) == len(best) and all(list(row).count(max(row)) == 1 for row in weights)
    if clear or len(weights) == 1:  # spares most runs the import of SciPy
        return list(enumerate(best))
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(weights, maximize=True)
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def best_total(weights: Sequence[Sequence[float]]) -> float:
    rows, columns = len(weights), len(weights[0]) if weights else 0
    if rows <= columns <= _FEW:  # ties are common, and would bring SciPy
        return max(sum(map(getitem, weights, order)) for order in permutations(range(columns), rows))
    return sum(weights[row][column] for row, column in best_pairs(weights))
