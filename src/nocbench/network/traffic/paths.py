"""The wires that each flow of a trace is hashed onto."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nocbench.network.forwarding.hashing import branch_indices, member_indices
from nocbench.network.forwarding.outcomes import Branch, Trace
from nocbench.network.protocols.records import End
from nocbench.network.protocols.state import State
from nocbench.network.traffic.noise import Indices, Keys, Mask
from nocbench.network.traffic.wires import Wires

Rows = NDArray[np.int32]
"""For each stream, a number for each hop in order, and then -1."""


class Exit(NamedTuple):
    device: str
    interface: str
    """A port or a bundle."""
    sent_by: str
    received_by: str
    """The interfaces at the link's two ends, which may be logical ones, such as VLAN interfaces."""


class Exits:
    """The ways in which traffic leaves a device, numbered as they are met."""

    def __init__(self) -> None:
        self.ends: list[Exit] = []
        self._numbers: dict[tuple[str, str, str, str], int] = {}

    def along(self, state: State, branch: Branch) -> list[int]:
        found = []
        for hop, following in pairwise(branch.hops):
            if hop.out_port:
                port = state.nodes[hop.device].device.interfaces[hop.out_port].bundle or hop.out_port
                key = hop.device, port, hop.out_interface, following.in_interface
                if key not in self._numbers:
                    self._numbers[key] = len(self.ends)
                    self.ends.append(Exit(*key))
                found.append(self._numbers[key])
        return found

    def copy(self) -> "Exits":
        other = Exits()
        other.ends, other._numbers = self.ends.copy(), self._numbers.copy()
        return other


class Paths(NamedTuple):
    """Of the streams of one trace: requests, then replies."""

    exits: Rows
    """Empty for a flow that fails in either direction, since no connection comes about."""
    arrives: Mask


def hashed(state: State, trace: Trace, keys: Keys, exits: Exits) -> Paths:
    count = len(keys) // 2
    there = branch_indices(keys[:count], trace.branches).astype(np.intp)
    branches, back = list(trace.branches), np.zeros(count, np.intp)
    sharing: dict[int, list[int]] = {}
    for number, branch in enumerate(trace.branches):
        sharing.setdefault(id(branch.replies), []).append(number)
    for numbers in sharing.values():
        if replies := trace.branches[numbers[0]].replies:
            taking = np.isin(there, numbers) if len(sharing) > 1 else slice(None)
            back[taking] = len(branches) + branch_indices(keys[count:][taking], replies).astype(np.intp)
            branches += replies
    sound = np.array([branch.outcome.arrives for branch in branches])
    arrives = np.tile(sound[there] & sound[back], 2)
    rows = padded([exits.along(state, branch) for branch in branches])[np.concatenate((there, back))]
    rows[~arrives] = -1
    return Paths(rows, arrives)


def padded(rows: Sequence[Sequence[int]]) -> Rows:
    width = max(1, *map(len, rows))
    return np.array([[*row, *[-1] * (width - len(row))] for row in rows], np.int32)


def wires_at(state: State, wires: Wires, end: Exit, keys: Keys) -> Indices:
    """The wire that each stream takes out of a port or bundle."""
    node = state.nodes[end.device]
    if members := node.ports[end.interface].selected:
        chosen = member_indices(keys, node, end.interface).astype(np.intp)
        return np.array(wires.sent_by(end.device, members))[chosen]
    return np.full(len(keys), wires.leaving[End(end.device, end.interface)])


def on_wires(state: State, wires: Wires, exits: Exits, rows: Rows, keys: Keys) -> Rows:
    """Turns exits into wires. A few streams only: `Router` does the same for all, where they changed."""
    found = rows.copy()
    for number in np.unique(rows[rows >= 0]):
        at = np.nonzero(rows == number)
        found[at] = wires_at(state, wires, exits.ends[number], keys[at[0]])
    return found
