"""Times `nearest`, `within` and `field` beside SciPy and python-tcod, and a small batch.

Every side has one thread, and has its graph ready. Run it with the Python package installed. It
makes its own streets and its own map, unless it is given a DIMACS file and a MovingAI map.
"""

import sys
import timeit
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from ids import streets
from numpy.typing import NDArray

import hideseek

ROUNDS = 9
sparse: Any = import_module("scipy.sparse")
dijkstra: Any = import_module("scipy.sparse.csgraph").dijkstra
tcod_path: Any = import_module("tcod.path")


def compare(job: str, own: Callable[[], object], peer: Callable[[], object]) -> None:
    times = [[timeit.timeit(side, number=1) for side in (own, peer)] for _ in range(ROUNDS)]
    own_time, peer_time = np.min(times, axis=0) * 1e3
    print(f"| {job} | {own_time:.2f} | {peer_time:.2f} | {peer_time / own_time:.1f} |")


def on_roads(edges: NDArray[np.int64], chance: np.random.Generator) -> hideseek.Table:
    # SciPy would add up the costs of parallel edges, so only the cheapest of each is kept.
    edges = edges[np.argsort(edges[:, 2])]
    edges = edges[np.unique(edges[:, :2], axis=0, return_index=True)[1]]
    nodes = int(edges[:, :2].max()) + 1
    ends = edges[:, 0].astype(np.int32), edges[:, 1].astype(np.int32)
    graph = sparse.csr_array((edges[:, 2].astype(float), ends), (nodes, nodes))
    backwards = graph.T.tocsr()
    table = hideseek.generate(edges=graph)

    depots = chance.choice(nodes, 500, replace=False)
    nearest = table.nearest(None, depots, threads=1)[0]
    assert (nearest == dijkstra(backwards, indices=depots, min_only=True)).all()
    compare(
        "The nearest of 500 targets, for every node",
        lambda: table.nearest(None, depots, threads=1),
        lambda: dijkstra(backwards, indices=depots, min_only=True),
    )

    starts = chance.choice(nodes, 2000, replace=False)
    radius = np.sort(table.matrix(starts[:100], None), axis=None)[100 * 200]
    found = table.within(starts, radius, threads=1)[2]
    assert len(found) == np.isfinite(dijkstra(graph, indices=starts, limit=radius)).sum()
    compare(
        f"Within a radius of 2,000 starts, {len(found) // 2000} nodes each",
        lambda: table.within(starts, radius, threads=1),
        lambda: dijkstra(graph, indices=starts, limit=radius),
    )
    return table


def on_a_map(costs: NDArray[np.int8], chance: np.random.Generator) -> None:
    table = hideseek.generate(costs=costs)
    goals = chance.choice(table.nodes, 50, replace=False)

    def by_tcod() -> Any:
        field = tcod_path.maxarray(costs.shape, dtype=np.int32)
        field.flat[goals] = 0
        return tcod_path.dijkstra2d(field, costs, 1, 0, out=field)

    assert (np.minimum(table.field(goals), np.iinfo(np.int32).max) == by_tcod()).all()
    compare("A field of 50 goals", lambda: table.field(goals, threads=1), by_tcod)


def main() -> None:
    chance = np.random.default_rng(1697)
    if sys.argv[1:]:
        arcs, rows = (Path(name).read_text().splitlines() for name in sys.argv[1:])
        edges = np.array([arc.split()[1:] for arc in arcs if arc.startswith("a ")], np.int64)
        costs = np.array([[mark == "." for mark in row] for row in rows[4:]], np.int8)
    else:
        edges = streets(150, chance)
        edges = np.concatenate([edges, edges[:, [1, 0, 2]]])
        costs = (chance.random((250, 250)) < 0.68).astype(np.int8)
    print("| Job | hideseek, ms | peer, ms | times as fast |\n|---|---|---|---|")
    table = on_roads(edges, chance)
    on_a_map(costs, chance)
    starts, targets = chance.choice(table.nodes, (2, 10))
    for kind, ends in ("arrays", (starts, targets)), ("lists", (starts.tolist(), targets.tolist())):
        timer = timeit.Timer("table.distances(*ends)", globals={"table": table, "ends": ends})
        print(
            f"A batch of ten pairs in {kind} takes {min(timer.repeat(ROUNDS, 1000)) * 1e3:.2f} µs."
        )


if __name__ == "__main__":
    main()
