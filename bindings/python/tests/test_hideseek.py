import math
import multiprocessing
import pickle
import sys
import threading
from collections import deque

import numpy as np
import pandas as pd
import pytest

import hideseek

CLASSIC = hideseek.classic()


def plain_bfs(start):
    distances, queue = {start: 0}, deque([start])
    while queue:
        x = queue.popleft()
        for y in (x - 1, x + 1, 2 * x):
            if 0 <= y <= 100_000 and y not in distances:
                distances[y] = distances[x] + 1
                queue.append(y)
    return np.array([distances[k] for k in range(100_001)])


FROM_5 = plain_bfs(5)


def test_one_pair():
    assert hideseek.distance(5, 17) == CLASSIC.distance(np.int8(5), np.uint64(17)) == 4
    assert CLASSIC.path(5, 17) == [5, 4, 8, 16, 17]
    assert CLASSIC.count(5, 17) == 2
    assert (CLASSIC.moves, CLASSIC.min, CLASSIC.max) == ("+1,-1,*2", 0, 100_000)


@pytest.mark.parametrize("value", [-1, 100_001, 2**32 + 5, 2**80])
def test_one_bad_position(value):
    for ask in (hideseek.distance, CLASSIC.path, CLASSIC.count):
        with pytest.raises(ValueError, match=f"target {value} is outside the range 0..=100000"):
            ask(5, value)


@pytest.mark.parametrize("dtype", [*np.typecodes["AllInteger"], ">i2", ">u4", ">i8"])
def test_every_integer_type_and_stride(dtype):
    targets = np.arange(min(np.iinfo(dtype).max, 100_000) + 1).astype(dtype)
    for part in (slice(None), slice(None, None, 3), slice(None, None, -1)):
        found = CLASSIC.distances(np.full(len(targets), 5, dtype)[part], targets[part])
        assert found.dtype == np.int32
        assert (found == FROM_5[: len(targets)][part]).all()


def test_lists_frames_and_packed_records():
    frame = pd.DataFrame({"n": [5, 6], "k": pd.array([17, 3], dtype="Int64")}, index=[9, 4])
    records = np.array([(0, 5, 17), (0, 6, 3)], dtype="u1,<u4,<i8")
    for starts, targets in [
        ([5, 6], (17, 3)),
        (range(5, 7), np.array([17, 3], dtype=object)),
        (frame.n, frame.k),
        (records["f1"], records["f2"]),
    ]:
        assert CLASSIC.distances(starts, targets).tolist() == [4, 3]


def test_broadcasting():
    grid = CLASSIC.distances([[4], [5]], np.arange(2000))
    assert grid.shape == (2, 2000) and (grid[1] == FROM_5[:2000]).all()
    columns = np.asfortranarray(np.arange(12).reshape(3, 4))
    assert (CLASSIC.distances(5, columns) == FROM_5[columns]).all()
    assert CLASSIC.distances(5, 17).shape == () and CLASSIC.distances(5, 17) == 4
    assert CLASSIC.distances([], 5).shape == (0,)
    with pytest.raises(ValueError, match="shape"):
        CLASSIC.distances([1, 2], [1, 2, 3])


@pytest.mark.parametrize(
    ("value", "dtype"),
    [(-1, "i1"), (-1, "i4"), (100_001, "u4"), (2**32 + 5, "i8"), (5 - 2**32, "i8"), (2**63, "u8")],
)
def test_a_bad_value_is_named_with_its_index(value, dtype):
    values = np.zeros(3000, dtype)
    values[2077] = value
    with pytest.raises(ValueError, match=f"start {value} at index 2077 is outside"):
        CLASSIC.distances(values, 17)
    with pytest.raises(ValueError, match=rf"target {value} at index \(20, 77\) is outside"):
        CLASSIC.distances(5, values.reshape(30, 100))


def test_values_that_numpy_would_round_or_hide():
    for values in ([5, 2**70], [5, 2**63, -1], np.ma.array([5, 6], mask=[False, True])):
        with pytest.raises(ValueError, match="at index 1"):
            CLASSIC.distances(values, 17)
    for values in ([5, 1.5], [5, None], [5, "6"], pd.array([5, None], dtype="Int64")):
        with pytest.raises(TypeError, match="at index 1 is not an integer"):
            CLASSIC.distances(values, 17)


def test_unreachable_huge_and_infinite():
    upward = hideseek.generate("+1,+2:2", max=200)
    assert (upward.distance(7, 3), upward.path(7, 3), upward.count(7, 3)) == (None, None, 0)
    assert upward.distances(7, [3, 9]).tolist() == [-1, 2]
    assert upward.count(0, 200) == 453973694165307953197296969697410619233826
    assert hideseek.generate("+1:0,-1:0", max=9).count(1, 2) == math.inf
    dear = hideseek.generate("+1:1000000000", max=4)
    assert dear.distances([0, 4], [4, 0]).tolist() == [4_000_000_000, -1]


def test_generate_refuses_bad_rules():
    for arguments, message in [
        ({"moves": "+1,*0", "max": 9}, r'"\*0"'),
        ({"moves": "+1", "max": -1}, "max -1"),
        ({"moves": "/2,*3+1", "max": 10**5, "max_size": 10**6}, "would fit"),
        ({"preset": "nope"}, "classic"),
        ({"preset": 1697, "threads": 257}, "256"),
    ]:
        with pytest.raises(ValueError, match=message):
            hideseek.generate(**arguments)
    with pytest.raises(TypeError, match="moves and max"):
        hideseek.generate("+1")


@pytest.mark.parametrize("options", [{}, {"mmap": True}, {"checksum": False}])
def test_files(tmp_path, options):
    hideseek.generate(preset="divide").save(tmp_path / "t.hst")
    assert hideseek.Table.open(tmp_path / "t.hst", **options).distance(54, 2) == 4
    with pytest.raises(FileNotFoundError, match="gone"):
        hideseek.Table.open(tmp_path / "gone.hst", **options)
    with pytest.raises(ValueError, match="not a hideseek table"):
        hideseek.Table.open(__file__, **options)


def test_workers_get_tables_by_pickling(tmp_path):
    assert pickle.loads(pickle.dumps(CLASSIC)) is CLASSIC
    hideseek.generate(preset=13549).save(tmp_path / "t.hst")
    table = hideseek.Table.open(tmp_path / "t.hst")
    (tmp_path / "t.hst").unlink()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.starmap(table.distance, [(5, 17), (1, 4)]) == [2, 0]


def test_a_batch_releases_the_gil():
    # With no forced switch, this thread runs again only once the other lets go or ends.
    positions, finished = np.arange(4_000_000, dtype=np.uint32) % 100_000, threading.Event()
    seen = threading.Event()

    def work():
        for _ in range(1000):
            if not seen.is_set():
                CLASSIC.distances(positions, positions)
        finished.set()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=work)
        thread.start()
        ran_meanwhile = not finished.is_set()
        seen.set()
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile
