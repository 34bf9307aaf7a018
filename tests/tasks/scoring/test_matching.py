import random

import pytest
from scipy.optimize import linear_sum_assignment

from nocbench.tasks.scoring.matching import best_total


def test_the_best_total_is_scipys_also_with_ties():
    draw = random.Random(1)
    for _ in range(300):
        rows, columns = draw.randint(1, 6), draw.randint(1, 6)
        weights = [[draw.choice((0, 0.25, 1 / 3, 1)) for _ in range(columns)] for _ in range(rows)]
        pairs = zip(*linear_sum_assignment(weights, maximize=True), strict=True)
        assert best_total(weights) == pytest.approx(sum(weights[row][column] for row, column in pairs))


def test_nothing_to_pair_totals_zero():
    assert best_total([]) == best_total([[], []]) == 0
