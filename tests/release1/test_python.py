import math
import pickle
from pathlib import Path

import numpy as np
import pytest

import hideseek


def test_pickles():
    classic, band, dense = pickle.loads(Path(__file__).with_name("tables.pickle").read_bytes())
    assert classic is hideseek.classic()
    assert (band.moves, band.min, band.max, band.path(4, 6)) == ("-1,*2", 1, 30, [4, 3, 6])
    assert dense.distances([1, 10], [10, 1]).tolist() == [6, 9]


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
