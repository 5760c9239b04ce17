"""Times a NumPy batch of ids beside the same batch of positions, on one thread.

Each graph is a square of streets with whole costs. Its two tables differ only in the names of the
nodes, which are in one order in both. Run it with the Python package installed.
"""

import time

import numpy as np
from numpy.typing import NDArray

import hideseek

PAIRS = 2 << 20
ROUNDS = 9


def streets(side: int, chance: np.random.Generator) -> NDArray[np.int64]:
    """A row of from, to and cost for each edge."""
    nodes = np.arange(side * side).reshape(side, side)
    starts = np.concatenate([nodes[:, :-1].ravel(), nodes[:-1].ravel()])
    targets = np.concatenate([nodes[:, 1:].ravel(), nodes[1:].ravel()])
    return np.column_stack([starts, targets, chance.integers(20, 200, len(starts))])


def seconds(table: hideseek.Table, pairs: NDArray[np.int64]) -> float:
    started = time.perf_counter()
    table.distances(pairs[0], pairs[1])
    return time.perf_counter() - started


def main() -> None:
    chance = np.random.default_rng(1697)
    print(
        "| Nodes | positions, ns per pair | ids, ns per pair | times as long |\n|---|---|---|---|"
    )
    for side in (6, 30, 100, 300):
        edges = streets(side, chance)
        ids = 2**32 + np.sort(chance.choice(10**10, side * side, replace=False))
        plain = hideseek.generate(edges=edges, undirected=True)
        named = hideseek.generate(edges=np.c_[ids[edges[:, :2]], edges[:, 2]], undirected=True)
        pairs = chance.integers(0, side * side, (2, PAIRS))
        pairs_of_ids = ids[pairs]
        assert (plain.distances(*pairs) == named.distances(*pairs_of_ids)).all()
        times = [[seconds(plain, pairs), seconds(named, pairs_of_ids)] for _ in range(ROUNDS)]
        by_position, by_id = np.min(times, axis=0) * 1e9 / PAIRS
        print(f"| {side * side} | {by_position:.1f} | {by_id:.1f} | {by_id / by_position:.2f} |")


if __name__ == "__main__":
    main()
