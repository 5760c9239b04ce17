"""Fractional costs and 64-bit ids, in frames and arrays."""

import math

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import hideseek

LOWEST, ODD, HIGHEST = -(2**63), 2**53 + 1, 2**63 - 1
COLUMNS = {"from": [1, LOWEST, ODD], "to": [LOWEST, ODD, HIGHEST], "cost": [0.1, 0.2, 350.5]}
ROWS = list(zip(*COLUMNS.values(), strict=True))


@pytest.fixture(scope="module")
def roads():
    return hideseek.generate(edges=ROWS)


@pytest.mark.parametrize(
    "edges",
    [
        ROWS,
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).convert_dtypes(),
        pl.DataFrame(COLUMNS),
        pa.table(COLUMNS),
        nx.DiGraph([(start, target, {"weight": cost}) for start, target, cost in ROWS]),
    ],
)
def test_ids_and_units_need_no_keyword(edges):
    table = hideseek.generate(edges=edges)
    assert table.nodes.tolist() == [LOWEST, 1, ODD, HIGHEST]
    assert (table.distance(1, ODD), table.distance(1, HIGHEST), table.decimals) == (0.3, 350.8, 1)
    assert table.path(1, ODD) == [1, LOWEST, ODD]
    assert table.next_positions([1, HIGHEST], ODD).tolist() == [LOWEST, None]
    assert "1 decimal" in table.reading and table.labels is None


@pytest.mark.parametrize(
    "make", [list, lambda ids: pd.Series(ids, dtype="Int64"), pl.Series, pa.array]
)
def test_a_missing_id_makes_no_floats_of_the_others(roads, make):
    found = roads.distances(1, make([ODD, None, ODD - 1, HIGHEST]), errors="mask")
    assert found.tolist() == [0.3, None, None, 350.8]
    with pytest.raises(TypeError, match="index 1 is not an integer but missing"):
        roads.distances(1, make([ODD, None]))


def test_arrays_of_any_kind(roads):
    assert roads.distances(np.array([1.0]), np.array([HIGHEST], np.uint64)).tolist() == [350.8]
    assert roads.distances(np.int8(1), roads.nodes[::-2]).tolist() == [350.8, 0]
    assert roads.distances([], []).shape == (0,)
    # This would wrap round to the lowest id.
    with pytest.raises(ValueError, match=f"target {2**63} at index 1 is not an id"):
        roads.distances(1, np.array([1, 2**63], np.uint64))
    with pytest.raises(ValueError, match="start 0 is not an id"):
        roads.distance(0, 1)


def test_a_float_that_may_have_lost_digits_is_refused(roads):
    for ids in [float(ODD), np.array([float(ODD)]), np.array([2**24], np.float32)]:
        with pytest.raises(ValueError, match="may have lost digits"):
            roads.distances(ids, 1)
    for edges in [np.array([[1, ODD, 0.5]]), np.array([[1, 2**24 + 1, 0.5]], np.float32)]:
        with pytest.raises(ValueError, match="may have been rounded"):
            hideseek.generate(edges=edges)


def test_a_node_without_edges_and_a_part():
    graph = nx.DiGraph()
    graph.add_nodes_from([5, 6])
    graph.add_edge(7, -1)
    assert hideseek.generate(edges=graph).nodes.tolist() == [-1, 5, 6, 7]
    part = hideseek.generate(edges=graph, starts=7)
    assert part.distance(7, -1) == 1
    with pytest.raises(ValueError, match="start 5 at index 1 is not among the starts"):
        part.distances([7, 5], -1)


def test_the_type_of_the_distances(roads):
    found = roads.distances([1, HIGHEST], ODD)
    assert (found.dtype, found.tolist()) == (np.float64, [0.3, math.inf])
    assert roads.distances(1, ODD, dtype=np.float32) == np.float32(0.3)
    with pytest.raises(ValueError, match="has decimals"):
        roads.distances(1, ODD, dtype=int)
    whole = hideseek.generate(edges=[(1, 2, 300)])
    for dtype, none in [(None, -1), (np.int16, -1), (np.uint16, 65535), (float, math.inf)]:
        assert whole.distances([1, 2], [2, 1], dtype=dtype).tolist() == [300, none]
    with pytest.raises(ValueError, match="300 does not fit int8"):
        whole.distances(1, 2, dtype=np.int8)


def test_decimals_can_be_chosen_and_give_way():
    assert hideseek.generate(edges=ROWS, decimals=0).distance(1, HIGHEST) == 353
    rows = [(node, node + 1, 1.0001 if node < 9 else 90_000) for node in range(17)]
    table = hideseek.generate(edges=rows)
    assert (table.decimals, table.distance(0, 17)) == (3, 720_009)
    assert "3 decimals, and are rounded by at most 0.0001" in table.reading
