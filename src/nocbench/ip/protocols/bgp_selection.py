"""BGP's decision process (RFC 4271, 9.1.2; RFC 4456, 9)."""

from nocbench.ip.protocols.records import BgpEntry, BgpPath

Candidate = tuple[BgpPath, int | None]
"""A path, and the IGP cost of its next hop; None if that does not resolve."""


def select(candidates: list[Candidate], max_paths: int) -> list[BgpEntry]:
    """The best path first. If none is valid, none is best."""
    if len(candidates) == 1:
        path, cost = candidates[0]
        return [BgpEntry(path, cost is not None, cost is not None)]
    valid = [(path, cost) for path, cost in candidates if cost is not None]
    invalid = [BgpEntry(path, False) for path, cost in candidates if cost is None]
    if not valid:
        return invalid
    lowest_med: dict[object, int] = {}
    for path, _ in valid:
        group = _attributes(path), path.as_path[:1]
        lowest_med[group] = min(path.med or 0, lowest_med.get(group, 1 << 32))

    def rank(path: BgpPath, cost: int) -> tuple[object, ...]:
        attributes = _attributes(path)
        beaten_on_med = (path.med or 0) > lowest_med[attributes, path.as_path[:1]]  # within one neighbour AS
        return attributes, beaten_on_med, not path.external, cost

    ranked = sorted(
        ((rank(path, cost), path) for path, cost in valid),
        key=lambda item: (item[0], item[1].originator, len(item[1].cluster_list), item[1].peer or 0),
    )
    top, best = ranked[0]
    entries, next_hops = [BgpEntry(best, True, True)], {best.next_hop}
    for order, path in ranked[1:]:
        same_way = path.as_path[:1] == best.as_path[:1] if best.external else path.as_path == best.as_path
        shares = order == top and same_way and len(next_hops) < max_paths and path.next_hop not in next_hops
        if shares:
            next_hops.add(path.next_hop)
        entries.append(BgpEntry(path, True, False, shares))
    return entries + invalid


def _attributes(path: BgpPath) -> tuple[bool, int, int, bool]:
    return path.peer is not None, -path.local_preference, len(path.as_path), path.origin != "i"
