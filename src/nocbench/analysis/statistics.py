"""Intervals and tests. Tasks that share a network or a blueprint form a cluster, and count for less."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction

LEVEL = 0.05
_Z = 1.959963984540054
_MOST_STEPS = 1 << 16  # of the grid on which the exact test adds up differences


def standard_error(values: Sequence[float]) -> float:
    return _clustered_error(values, range(len(values)))


def cluster_sums(values: Sequence[float], clusters: Sequence[Hashable]) -> list[float]:
    """With a single cluster each task stands alone, and a result holds for that cluster only."""
    sums: dict[Hashable, float] = {}
    for cluster, value in zip(clusters, values, strict=True):
        sums[cluster] = sums.get(cluster, 0) + value
    return list(sums.values() if len(sums) > 1 else values)


def mean_interval(values: Sequence[float], clusters: Sequence[Hashable]) -> tuple[float, float]:
    """Student's, with the larger of the plain and the cluster-robust standard error."""
    mean = math.fsum(values) / len(values)
    error = max(standard_error(values), _clustered_error(values, clusters))
    half = _t(len(cluster_sums(values, clusters))) * error
    return mean - half, mean + half


def share_interval(values: Sequence[float], clusters: Sequence[Hashable]) -> tuple[float, float]:
    """Wilson's, at the effective sample size of Korn and Graubard (1998).

    For independent values of 0 and 1 that size is their number. Unlike Student's, this interval
    does not shrink to a point when every task is solved.
    """
    count, mean = len(values), math.fsum(values) / len(values)
    if max(values) - min(values) < 1e-12:
        # Nothing shows how alike the tasks of a cluster are, so each cluster counts once.
        return _wilson(mean, len(cluster_sums(values, clusters)))
    low, high = mean_interval(values, clusters)
    if set(values) == {0, 1}:
        return _wilson(mean, count * (2 * _t(count) * standard_error(values) / (high - low)) ** 2)
    return _wilson(mean, mean * (1 - mean) * (2 * _Z / (high - low)) ** 2)


def difference_interval(values: Sequence[float], clusters: Sequence[Hashable]) -> tuple[float, float]:
    """For paired differences of shares."""
    if max(values) - min(values) < 1e-12:
        # No spread was seen, but this share of all tasks may still differ, in either direction.
        unseen = _wilson(0, len(cluster_sums(values, clusters)))[1]
        return values[0] - unseen * (1 + values[0]), values[0] + unseen * (1 - values[0])
    low, high = mean_interval(values, clusters)
    return max(low, -1), min(high, 1)


def sign_flip_test(differences: Sequence[float]) -> float:
    """The two-sided p of their sum among all the ways to flip their signs. None is sampled.

    For differences of 1 and -1 this is McNemar's exact test.
    """
    import numpy as np

    steps = _on_a_grid(differences)
    chances = np.ones(1)  # of each sum of the sizes that come up positive
    for size, count in sorted(Counter(map(abs, filter(None, steps))).items()):
        wider = np.zeros(len(chances) + size * count)
        ways, all_ways = 1, 2**count
        for positive in range(count + 1):
            wider[size * positive : size * positive + len(chances)] += chances * (ways / all_ways)
            ways = ways * (count - positive) // (positive + 1)
        chances = wider
    smaller_side = (sum(map(abs, steps)) - abs(sum(steps))) // 2
    return min(1.0, 2 * float(chances[: smaller_side + 1].sum()))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted for making all these tests at once."""
    adjusted, highest = list(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
    return adjusted


def pass_at(k: int, tries: int, solved: int) -> float:
    """The chance that at least one of k of the tries is solved."""
    return 1 - math.comb(tries - solved, k) / math.comb(tries, k)


def pass_all(k: int, tries: int, solved: int) -> float:
    """The chance that k of the tries are all solved."""
    return math.comb(solved, k) / math.comb(tries, k)


def quantile_means(points: Sequence[tuple[float, float]], bins: int) -> list[tuple[float, float]]:
    """The mean x and y of equal bins, by x. Points tied in x share their y, so their order cannot matter."""
    counts, totals = Counter(x for x, _ in points), dict.fromkeys((x for x, _ in points), 0.0)
    for x, y in points:
        totals[x] += y
    xs = sorted(x for x, _ in points)
    parts = (xs[len(xs) * part // bins : len(xs) * (part + 1) // bins] for part in range(bins))
    return [
        (math.fsum(part) / len(part), math.fsum(totals[x] / counts[x] for x in part) / len(part))
        for part in parts
        if part
    ]


def r_squared(points: Sequence[tuple[float, float]]) -> float | None:
    from statistics import correlation

    xs, ys = [round(x, 12) for x, _ in points], [round(y, 12) for _, y in points]
    return correlation(xs, ys) ** 2 if len(set(xs)) > 1 and len(set(ys)) > 1 else None


def _clustered_error(values: Sequence[float], clusters: Sequence[Hashable]) -> float:
    mean = math.fsum(values) / len(values)
    sums = cluster_sums([value - mean for value in values], clusters)
    return math.sqrt(math.fsum(each**2 for each in sums) * len(sums) / (len(sums) - 1)) / len(values)


def _t(count: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, 1 - LEVEL / 2))


def _wilson(share: float, size: float) -> tuple[float, float]:
    weight = _Z**2 / size
    centre, half = share + weight / 2, math.sqrt(max(0, share * (1 - share)) * weight + weight**2 / 4)
    low, high = ((centre + side) / (1 + weight) for side in (-half, half))
    return (low if share > 0 else 0.0), (high if share < 1 else 1.0)


def _on_a_grid(values: Sequence[float]) -> list[int]:
    """Whole numbers in the same proportions, or nearly. Rounding ignores signs, so a test stays exact."""
    total = math.fsum(map(abs, values))
    nearest = {value: Fraction(value).limit_denominator(1000) for value in set(values)}
    scale = math.lcm(*(fraction.denominator for fraction in nearest.values()))
    fractions = all(abs(value - fraction) < 1e-9 for value, fraction in nearest.items())
    if not fractions or scale > _MOST_STEPS or scale * total > max(_MOST_STEPS, len(values)):
        return [round(value * _MOST_STEPS / total) for value in values]
    return [round(value * scale) for value in values]
