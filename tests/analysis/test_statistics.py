import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from nocbench.analysis import statistics as ours


@pytest.mark.parametrize(("solved", "tasks"), [(0, 10), (10, 10), (1, 2), (3, 19), (95, 108)])
def test_independent_tasks_get_wilsons_interval(solved, tasks):
    values = [1.0] * solved + [0.0] * (tasks - solved)
    expected = stats.binomtest(solved, tasks).proportion_ci(method="wilson")
    assert ours.share_interval(values, range(tasks)) == pytest.approx(tuple(expected))


def test_copies_of_a_task_are_worth_one_task():
    means = [3.0, 8.0, 1.0, 9.0, 4.0]
    expected = stats.ttest_1samp(means, 0).confidence_interval()
    assert ours.mean_interval(means, range(5)) == pytest.approx(tuple(expected))
    assert ours.mean_interval(means * 7, [*range(5)] * 7) == pytest.approx(tuple(expected))


def test_one_cluster_leaves_the_tasks_independent():
    assert ours.share_interval([1, 0, 1, 1], "aaaa") == ours.share_interval([1, 0, 1, 1], "abcd")


def test_solving_everything_on_four_networks_is_four_successes():
    expected = stats.binomtest(4, 4).proportion_ci(method="wilson")
    assert ours.share_interval([1.0] * 40, "abcd" * 10) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("fractional", [False, True])
def test_the_interval_covers_where_the_unclustered_one_does_not(fractional):
    generator, clusters = random.Random(1), [cluster for cluster in range(15) for _ in range(8)]
    covered = naive = 0
    for _ in range(600):
        chances = [generator.betavariate(0.6, 1.4) for _ in range(15)]  # their mean is 0.3
        tries = 3 if fractional else 1
        values = [sum(generator.random() < chances[each] for _ in range(tries)) / tries for each in clusters]
        low, high = ours.share_interval(values, clusters)
        covered += low <= 0.3 <= high
        low, high = ours.share_interval(values, range(120))
        naive += low <= 0.3 <= high
    assert naive / 600 < 0.8
    assert 0.93 <= covered / 600 <= 0.98


@pytest.mark.parametrize(("first", "second"), [(12, 7), (11, 3), (18, 18), (1, 0), (1100, 1000), (0, 60)])
def test_without_clusters_the_test_is_mcnemars(first, second):
    found = ours.sign_flip_test([1] * first + [-1] * second + [0] * 9)
    assert found == pytest.approx(stats.binomtest(first, first + second).pvalue, rel=1e-9, abs=0)


@given(st.lists(st.integers(-9, 9), min_size=2, max_size=8), st.sampled_from([1, 3, 7]))
def test_the_test_is_scipys_permutation_test(sums, repeats):
    expected = stats.permutation_test([sums], np.sum, permutation_type="samples", n_resamples=np.inf).pvalue
    assert ours.sign_flip_test([each / repeats for each in sums]) == pytest.approx(expected)


@pytest.mark.parametrize("scale", [1e-4, 1, 1e6])
def test_the_test_takes_any_differences(scale):
    sums = scale * np.random.default_rng(2).normal(0.5, 1, 11)
    expected = stats.permutation_test([sums], np.sum, permutation_type="samples", n_resamples=np.inf).pvalue
    assert ours.sign_flip_test(list(sums)) == pytest.approx(expected, abs=2e-3)


def test_a_difference_gets_the_paired_interval():
    first, second = [1, 1, 0, 1, 1, 0, 1, 0.5], [0, 1, 0, 0, 1, 1, 0, 0.5]
    expected = stats.ttest_rel(first, second).confidence_interval()
    assert ours.difference_interval(np.subtract(first, second), range(8)) == pytest.approx(tuple(expected))


def test_no_difference_seen_is_not_certainty():
    assert ours.difference_interval([0.0] * 10, range(10)) == pytest.approx((-0.2775, 0.2775), abs=1e-4)


def test_worked_values():
    assert ours.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    # Of the 10 pairs among 5 tries with 2 solved, 3 hold neither and 1 holds both.
    assert (ours.pass_at(2, 5, 2), ours.pass_all(2, 5, 2)) == pytest.approx((0.7, 0.1))
    points = [(0, 0.1), (0.2, 0.5), (0.7, 0.4), (1, 0.9)]
    assert ours.r_squared(points) == pytest.approx(stats.linregress(*zip(*points, strict=True)).rvalue ** 2)
    assert ours.r_squared([(1, 0), (1, 1)]) is None


def test_the_order_of_tied_episodes_makes_no_trend():
    points = [(0, 0), (0, 0), (0, 1), (0, 1), (1, 1), (0.5, 0.5)]
    assert ours.quantile_means(points, 3) == [(0, 0.5), (0, 0.5), (0.75, 0.75)]
