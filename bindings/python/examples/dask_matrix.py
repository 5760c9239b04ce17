"""A matrix in blocks: each worker maps one table file, and fills some blocks of a Dask array.

The workers of one machine share the mapped table, so it takes memory only once. To use your own
cluster, give its scheduler's address and a folder that all its workers can read. Without those,
this starts a local cluster.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import dask.array as da
import numpy as np
from dask.distributed import Client, LocalCluster
from numpy.typing import NDArray

import hideseek

STOPS, BLOCK = 2000, 500


def fill_block(starts: NDArray[Any], targets: NDArray[Any], path: str) -> NDArray[Any]:
    # Without the checksum, mapping takes constant time. Dask has a worker for each core already.
    table = hideseek.Table.open(path, mmap=True, checksum=False)
    return table.matrix(starts, targets, threads=1)


def matrix_in_blocks(path: str, starts: NDArray[Any], targets: NDArray[Any]) -> Any:
    arrays: Any = da
    rows = arrays.from_array(starts, chunks=BLOCK)
    columns = arrays.from_array(targets, chunks=BLOCK)
    meta = np.empty((0, 0))
    return arrays.blockwise(fill_block, "ij", rows, "i", columns, "j", path=path, meta=meta)


def main() -> None:
    chance = np.random.default_rng(1697)
    table = hideseek.generate(costs=chance.choice([0, 1, 1, 2.5], (120, 120)))
    stops = chance.choice(table.nodes, STOPS)
    local = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    address, shared = sys.argv[1:] or (None, None)
    with (
        tempfile.TemporaryDirectory(dir=shared) as folder,
        Client(address or LocalCluster(**local)) as client,
    ):
        path = str(Path(folder, "town.hst").resolve())
        table.save(path)
        blocks = matrix_in_blocks(path, stops, stops)
        matrix = blocks.compute()
        if client.cluster:
            client.shutdown()
    assert (matrix == table.matrix(stops, stops)).all()
    print(f"{STOPS} by {STOPS} distances from {blocks.npartitions} blocks")


if __name__ == "__main__":
    main()
