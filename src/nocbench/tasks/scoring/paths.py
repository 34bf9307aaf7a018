"""The score of a path answer (CTBench's equations 8 and 9, and the overlaps of its appendix A.2)."""

import re
from collections.abc import Collection, Iterable, Sequence

from nocbench.core.kind import Metrics
from nocbench.core.task import Task
from nocbench.tasks.answers.paths import Path, PathAnswer, read_paths
from nocbench.tasks.scoring.marks import Marks
from nocbench.tasks.scoring.matching import best_total, iou
from nocbench.tasks.scoring.truth import cabled_ports, node_names, true_paths

Edge = tuple[str, str, str, bool]
"""Node, egress port, next node, and whether the far port is right."""
Route = tuple[Edge, ...]

_ASKS_FOR_FAR_PORTS = re.compile(r"\) ?-> ?[^\s()]{1,80}\(")


def answered_paths(task: Task, message: str) -> PathAnswer:
    return read_paths(
        message, {*node_names(task), *(hop.node for path in true_paths(task) for hop in path.hops)}
    )


def mark_paths(task: Task, message: str) -> Marks:
    paths, answer = true_paths(task), answered_paths(task, message)
    truth = list(dict.fromkeys(tuple((*edge, True) for edge in path.edges) for path in paths))
    given = as_detailed_as(task, paths, answer.paths)
    wrong = set(answer.malformed)  # each is one member of every set
    metrics: Metrics = {
        "accuracy": float(set(given) == set(truth) and not wrong),
        "ordered_overlap": _ordered_overlap(truth, given) / max(len(given) + len(wrong), len(truth)),
        "path_count_ok": float(len(given) == len(truth) and not wrong),
        "format_ok": float(answer.clean and _spelled_right(task, paths, answer.paths)),
    }
    ratios = {
        "path_loc": iou(_endpoints(truth), _endpoints(given) | wrong),
        "path_res": iou(_edges(truth), _edges(given) | wrong),
    }
    if _ports(truth):
        ratios["interface_iou"] = iou(_ports(truth), _ports(given) | wrong)
    return Marks(metrics, ratios)


def as_detailed_as(task: Task, truth: Sequence[Path], paths: Collection[Path]) -> list[Route]:
    """The answer's paths, less the egress ports that the truth does not give, with far ports judged."""
    stated = {edge: far for path in truth for edge, far in zip(path.edges, path.far_ports, strict=True)}
    has_ports = any(port for _, port, _ in stated)
    bare = {(node, following) for node, port, following in stated if not port}
    cabled = cabled_ports(task) if any(any(path.far_ports) for path in paths) else {}
    required = _ASKS_FOR_FAR_PORTS.search(task.question) is not None

    def judged(node: str, port: str, following: str, far: str) -> Edge:
        edge = node, port if has_ports and (node, following) not in bare else "", following
        if not far:
            return *edge, not (required and stated.get(edge))
        return *edge, far == (stated.get(edge) or cabled.get(edge, far))

    routes = (
        tuple(judged(*edge, far) for edge, far in zip(path.edges, path.far_ports, strict=True))
        for path in paths
    )
    return list(dict.fromkeys(routes))


def _endpoints(routes: Iterable[Route]) -> set[tuple[str, str]]:
    return {end for route in routes for end in (("source", route[0][0]), ("destination", route[-1][2]))}


def _edges(routes: Iterable[Route]) -> set[Edge]:
    return {edge for route in routes for edge in route}


def _ports(routes: Iterable[Route]) -> set[tuple[str, str]]:
    return {(node, port) for node, port, *_ in _edges(routes) if port}


def _ordered_overlap(truth: Sequence[Route], given: Sequence[Route]) -> float:
    from rapidfuzz.distance import LCSseq  # an episode that is not scored needs none

    return round(
        best_total([[LCSseq.normalized_similarity(one, other) for other in given] for one in truth]), 12
    )


def _spelled_right(task: Task, truth: Collection[Path], given: Collection[Path]) -> bool:
    true_hops = [hop for path in truth for hop in path.hops]
    names = node_names(task) | {hop.node: hop.written[0] for hop in true_hops}
    written = {hop.written for hop in true_hops}
    known = {(hop.node, hop.port) for hop in true_hops}
    return all(
        hop.written[0] == names.get(hop.node, hop.written[0])
        and ((hop.node, hop.port) not in known or hop.written in written)
        for path in given
        for hop in path.hops
    )
