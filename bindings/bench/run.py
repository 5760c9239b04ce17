"""Times the C and Python batches beside the Rust one, on the same 4M uniform pairs.

Run it from the repository's root, with the Python package installed.
"""

import subprocess
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import hideseek

PAIRS = 4 << 20
BUILT = "target/release"


def time_program(program: str) -> tuple[float, int]:
    seconds, total = subprocess.check_output([program, f"{BUILT}/pairs.bin"]).split()
    return float(seconds), int(total)


def time_python(pairs: NDArray[Any]) -> tuple[float, int]:
    best, total = float("inf"), 0
    for _ in range(20):
        started = time.perf_counter()
        distances = hideseek.classic().distances(pairs[0], pairs[1])
        best = min(best, time.perf_counter() - started)
        total = int(distances.sum(dtype=np.int64))
        del distances
    return best, total


def main() -> None:
    for command in (
        "cargo build --quiet --release -p hideseek-c --lib --example rust_batch",
        f"cc -O2 -Ibindings/c/include bindings/bench/batch.c {BUILT}/libhideseek_c.a"
        f" -lm -o {BUILT}/c_batch",
    ):
        subprocess.check_call(command.split())
    pairs = np.random.default_rng(1697).integers(0, 100_001, (2, PAIRS), dtype=np.uint32)
    pairs.tofile(f"{BUILT}/pairs.bin")
    rivals: dict[str, Callable[[], tuple[float, int]]] = {
        "Rust": partial(time_program, f"{BUILT}/examples/rust_batch"),
        "C": partial(time_program, f"{BUILT}/c_batch"),
        "Python, `uint32`": partial(time_python, pairs),
        "Python, `int64`": partial(time_python, pairs.astype(np.int64)),
    }
    rounds = [{name: rival() for name, rival in rivals.items()} for _ in range(5)]
    assert len({total for results in rounds for _, total in results.values()}) == 1
    best = {name: min(results[name][0] for results in rounds) for name in rivals}
    print("| Batch of 4M | ns per pair | times as long as Rust |\n|---|---|---|")
    for name, seconds in best.items():
        print(f"| {name} | {seconds * 1e9 / PAIRS:.2f} | {seconds / best['Rust']:.2f} |")


if __name__ == "__main__":
    main()
