"""Work past one machine: each worker generates a part of a table, and answers the rows it covers.

Give a scheduler's address to use your cluster. Without one, this starts a local cluster.
"""

import sys
from typing import Any

import dask.dataframe as dd
import numpy as np
import pandas as pd
from dask.distributed import Client, LocalCluster

import hideseek

MOVES, POSITIONS, PARTS = "+1,-1,*2,-10", 8000, 4


def answer(rows: Any, table: hideseek.Table) -> Any:
    return rows.assign(distance=table.distances(rows.index, rows["k"]))


def answer_all(client: Any, trips: Any) -> Any:
    bounds = [part * POSITIONS // PARTS for part in range(PARTS + 1)]
    by_start = trips.set_index("n", divisions=bounds)
    answered = []
    for part, rows in enumerate(client.compute(by_start.to_delayed())):
        starts = range(bounds[part], bounds[part + 1])
        table = client.submit(hideseek.generate, MOVES, max=POSITIONS - 1, starts=starts, threads=1)
        answered.append(client.submit(answer, rows, table))
    return pd.concat(client.gather(answered)).reset_index()


def main() -> None:
    pairs = np.random.default_rng(1697).integers(0, POSITIONS, (200_000, 2))
    frames: Any = dd
    trips = frames.from_pandas(pd.DataFrame(pairs, columns=["n", "k"]), npartitions=8)
    local = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with Client(sys.argv[1] if len(sys.argv) > 1 else LocalCluster(**local)) as client:
        answers = answer_all(client, trips)
        if client.cluster:
            client.shutdown()
    whole = hideseek.generate(MOVES, max=POSITIONS - 1)
    assert (answers["distance"] == whole.distances(answers["n"], answers["k"])).all()
    print(f"{len(answers)} rows answered from {PARTS} parts")


if __name__ == "__main__":
    main()
