"""Tables, their pickles and their answers."""

import errno
import math
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import hideseek


def test_pickles_of_format_version_1():
    stored = Path(__file__).with_name("v1.pickle").read_bytes()
    classic, band, dense = pickle.loads(stored)
    assert classic is hideseek.classic()
    assert (band.moves, band.min, band.max, band.path(4, 6)) == ("-1,*2", 1, 30, [4, 3, 6])
    assert dense.distances([1, 10], [10, 1]).tolist() == [6, 9]


def test_pickles_of_format_version_2():
    stored = Path(__file__).with_name("v2.pickle").read_bytes()
    classic, digits, tiles, part, listed = pickle.loads(stored)
    assert classic is hideseek.classic()
    assert digits.max == 4_294_967_293
    assert digits.distance(1_500_000_000, 4_000_000_000) == 500_000_001
    assert tiles.distance(5, 100) == 37
    assert part.starts == range(5, 10)
    assert part.path(5, 9) == [5, 7, 9]
    assert listed.path_moves(1, 9) == ["ferry", "2->3", "walk", "계단"]


def test_pickles_of_format_version_3():
    roads, cuts = pickle.loads(Path(__file__).with_name("v3.pickle").read_bytes())
    assert roads.path("Seoul", "Busan") == ["Seoul", "Daejeon", "Busan"]
    assert cuts.distance(1, 3) == 5


def test_names(tmp_path):
    assert hideseek.distance(start=5, target=17) == 4
    table = hideseek.generate(moves="+1,*2:0", min=1, max=50, threads=1, max_size=2**20)
    table.save(path=tmp_path / "t.hst")
    table = hideseek.Table.open(path=tmp_path / "t.hst", mmap=True, checksum=False)
    assert (table.distance(start=9, target=2), table.path(start=9, target=2)) == (None, None)
    assert table.count(start=1, target=4) == 1
    found = table.distances(starts=[[1], [9]], targets=np.array([3, 2]))
    assert found.dtype == np.int32 and found.tolist() == [[1, 0], [-1, -1]]
    assert hideseek.generate("+1:0,-1:0", max=9).count(1, 2) == math.inf
    assert hideseek.generate(preset=2998).distance(54, 2) == 4
    for error, value in [(ValueError, 51), (TypeError, 1.5), (TypeError, None)]:
        with pytest.raises(error):
            table.distances([1, value], 2)
    with pytest.raises(FileNotFoundError):
        hideseek.Table.open(tmp_path / "gone.hst")


def test_functions_as_moves():
    moves = {
        "double": lambda x: (2 * x, 3),
        "back": lambda x: x - 1,
        "leap": lambda x: 19 if x == 9 else None,
    }
    table = hideseek.generate(moves=moves, min=1, max=20)
    assert table.moves == "30 listed"
    assert table.distance(5, 19) == 5
    assert table.path_moves(start=5, target=19) == ["double", "back", "leap"]
    assert hideseek.generate({"up": lambda x: x + 1}, max=5).path_moves(5, 0) is None
    assert hideseek.classic().path_moves(5, 11) == ["*2", "+1"]
    with pytest.raises(ValueError):
        hideseek.generate({"broken": lambda x: 1 // x}, max=5)


@pytest.mark.parametrize(
    ("part", "held"), [(7, range(7, 8)), (range(7, 9), range(7, 9)), ((7, 9), range(7, 10))]
)
def test_parts(part, held):
    rows = hideseek.generate("+2,-3", max=99, starts=part)
    assert (rows.starts, rows.targets) == (held, range(100))
    columns = hideseek.generate("+2,-3", max=99, targets=part)
    assert (columns.starts, columns.targets) == (range(100), held)
    assert columns.distance(3, 7) == 2
    with pytest.raises(ValueError):
        columns.distance(3, 6)
    with pytest.raises(TypeError):
        hideseek.generate("+2,-3", max=99, starts=part, targets=part)


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pl.Series, pa.array])
def test_columns_of_integers_or_whole_floats(column):
    assert hideseek.distances(column([5, 6]), column([17.0, 3.0])).tolist() == [4, 3]


@pytest.mark.parametrize("distances", [hideseek.distances, hideseek.classic().distances])
def test_masking(distances):
    found = distances(starts=[5, None, 100_001], targets=17, errors="mask")
    assert isinstance(found, np.ma.MaskedArray)
    assert found.tolist() == [4, None, None]
    with pytest.raises(ValueError):
        distances([100_001], 17, errors="raise")
    with pytest.raises(TypeError):
        distances([1.5], 17, errors="mask")


def test_a_missing_file_has_its_number_and_its_name(tmp_path):
    with pytest.raises(OSError) as caught:
        hideseek.Table.open(tmp_path / "gone.hst", checksum=False)
    assert caught.value.errno == errno.ENOENT
    assert caught.value.filename == str(tmp_path / "gone.hst")


def test_next_moves():
    table = hideseek.classic()
    assert (table.next_position(start=5, target=11), table.next_position(5, 5)) == (10, None)
    assert table.next_positions(starts=[5, 11], targets=11).tolist() == [10, -1]
    assert table.next_positions([5, None], 11, errors="mask").tolist() == [10, None]
