"""A graph in memory is read as it is meant, or is refused with advice that leads there."""

import re
import signal
from ast import literal_eval

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse

import hideseek

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

FRAMES = [pd.DataFrame, pl.DataFrame, pa.table]


def distance(edges, start, target, **keywords):
    return hideseek.generate(edges=edges, **keywords).distance(start, target)


def refusal(edges, **keywords):
    with pytest.raises(ValueError) as caught:
        hideseek.generate(edges=edges, **keywords)
    return str(caught.value)


def advised_columns(edges):
    return [literal_eval(found) for found in re.findall(r"columns=(\(.*?\))", refusal(edges))]


@pytest.mark.parametrize("frame", FRAMES)
def test_the_way_back(frame):
    streets = {"u": [1, 2], "v": [2, 1], "oneway": [False, False], "length": [10, 50]}
    assert distance(frame(streets), 2, 1) == 50
    mixed = frame({"u": [1, 2, 2], "v": [2, 1, 3], "oneway": [False] * 3, "length": [4, 4, 6]})
    assert re.search('index 2: .*way_back="listed".*way_back="add"', refusal(mixed))
    assert distance(mixed, 3, 2, way_back="listed") is None
    assert distance(mixed, 3, 2, way_back="add") == 6
    assert "'listed' or 'add'" in refusal(mixed, way_back="yes")


@pytest.mark.parametrize("cost_type", ["i8", "f8", ">i8", "i2", "f4"])
@pytest.mark.parametrize("padding", ["?", "i2", "i4", "S7"])
def test_any_stride_and_alignment(cost_type, padding):
    for dtype in [f"i4,i4,{cost_type},{padding}", f"i8,i8,{cost_type},{padding}"]:
        records = np.zeros(3, dtype)
        records["f0"], records["f1"], records["f2"] = [1, 2, 3], [2, 3, 4], [5, 7, 9]
        for view in [records, records[::-1]]:
            columns = {"from": view["f0"], "to": view["f1"], "cost": view["f2"]}
            table = hideseek.generate(edges=pd.DataFrame(columns, copy=False))
            assert table.distances([1, 2, 3], [2, 3, 4]).tolist() == [5, 7, 9]


class Unreadable:
    """A frame whose third column raises an exception."""

    def __init__(self, error, name):
        self.error = error
        self.columns = ["from", "to", name]

    def __len__(self):
        return 2

    def __getitem__(self, name):
        if name not in ("from", "to"):
            raise self.error
        return [1, 2] if name == "from" else [2, 3]


@pytest.mark.parametrize("error", [KeyboardInterrupt(), MemoryError(), OSError("disk"), KeyError()])
@pytest.mark.parametrize("name", ["cost", "km", "name", "oneway"])
def test_every_exception_is_passed_on(error, name):
    with pytest.raises(type(error)) as caught:
        hideseek.generate(edges=Unreadable(error, name))
    assert caught.value is error


def test_a_signal_ends_the_reading(request):
    # A job that a shell starts in the background ignores Ctrl-C.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))

    class Interrupting(Unreadable):
        def __getitem__(self, name):
            if name == "km":
                signal.raise_signal(signal.SIGINT)
            return super().__getitem__(name)

    with pytest.raises(KeyboardInterrupt):
        hideseek.generate(edges=Interrupting(AssertionError(), "km"))


@pytest.mark.parametrize("dtype", [pl.Int128, pl.UInt64, pl.Decimal(9, 2), pl.Float32, pl.String])
def test_any_type_of_polars(dtype):
    frame = pl.DataFrame({"from": [1], "to": [2], "cost": pl.Series([75]).cast(dtype)})
    assert distance(frame, 1, 2) == 75
    assert "may be the cost" in refusal(frame.rename({"cost": "km"}))


@pytest.mark.parametrize("missing", [None, float("nan")])
@pytest.mark.parametrize("frame", FRAMES)
def test_a_missing_cost_is_refused_with_its_row(frame, missing):
    columns = {"from": [1, 2], "to": [2, 3], "cost": [5.0, missing]}
    for edges in [frame(columns), [(1, 2, 5), (2, 3, missing)], [(1, 2, 5), (2, 3)]]:
        assert "index 1: the cost is missing" in refusal(edges)


@pytest.mark.parametrize("frame", FRAMES)
def test_advice_names_the_columns(frame):
    edges = frame({"from": [1, 2], "to": [2, 3], 'k"m': [30, 45]})
    assert [distance(edges, 1, 3, columns=columns) for columns in advised_columns(edges)] == [75, 2]
    years = pd.DataFrame({"from": [1], "to": [2], 2019: [30]})
    assert [distance(years, 1, 2, columns=columns) for columns in advised_columns(years)] == [30, 1]


def test_what_the_libraries_skip_is_no_edge():
    graph = nx.DiGraph([(0, 1, {"weight": None}), (1, 2, {"weight": 3}), (2, 3)])
    assert (distance(graph, 0, 1), distance(graph, 1, 3)) == (None, 4)
    for value in [np.nan, np.inf]:
        matrix = scipy.sparse.coo_array(([value, 3], ([0, 1], [1, 2])), shape=(3, 3))
        assert (distance(matrix, 0, 1), distance(matrix, 1, 2)) == (None, 3)
    assert "missing" in refusal(nx.DiGraph([(0, 1, {"weight": np.nan})]))


def test_a_weight_on_some_edges_beside_a_length_on_all():
    graph = nx.DiGraph([(0, 1, {"length": 5, "weight": 2}), (1, 2, {"length": 7})])
    assert [distance(graph, 0, 2, columns=columns) for columns in advised_columns(graph)] == [3, 12]


@pytest.mark.parametrize("size", [2, 3, 4, 5, 80])
def test_a_dense_matrix_is_no_list_of_edges(size):
    matrix = np.random.default_rng(size).integers(2, 9, (size, size))
    np.fill_diagonal(matrix, 0)
    names = [f"n{node}" for node in range(size)]
    for edges in [
        matrix,
        matrix.tolist(),
        pd.DataFrame(matrix),
        pd.DataFrame(matrix, names, names),
    ]:
        assert "SciPy sparse matrix" in refusal(edges)
    assert distance(scipy.sparse.csr_array(matrix), 0, 0) == 0


def test_columns_say_that_a_square_array_has_edges():
    square = np.array([[0, 5, 9], [5, 0, 2], [9, 2, 0]])
    assert "columns=" in refusal(square)
    assert distance(square, 0, 5, columns=(1, 2, 3)) == 9
    assert distance(np.array([[0, 1, 5], [1, 2, 7], [0, 2, 20]]), 0, 2) == 12


def test_an_index_is_not_among_the_columns():
    frame = pd.DataFrame({"a": [1, 2], "b": [2, 3], "km": [5, 7]}, pd.Index([8, 9], name="trip"))
    assert distance(frame, 1, 3, columns=(1, 2, 3)) == 12
    assert "no column 4" in refusal(frame, columns=(1, 2, 4))
    assert "the index" in refusal(frame) and "the index" in refusal(frame.set_index(["a", "b"]))
    assert distance(frame.set_index(["a", "b"]), 1, 3, columns=("a", "b", "km")) == 12
    assert distance(frame.rename_axis("id"), 1, 3) == 12
    assert distance(frame[["a", "b"]].set_axis(["from", "to"], axis=1), 1, 3) == 2
    assert distance(frame.itertuples(), 1, 3) == 12


def test_names_of_several_levels():
    frame = pd.DataFrame({"to": [2, 2], "from": [1, 1], "length": [5, 7]})
    grouped = frame.groupby(["to", "from"])
    for edges in [grouped.agg({"length": ["min"]}), grouped.agg({"length": ["min"]}).reset_index()]:
        assert (distance(edges, 1, 2), distance(edges, 2, 1)) == (5, None)
    both = grouped.agg({"length": ["min", "max"]}).reset_index()
    assert [distance(both, 1, 2, columns=columns) for columns in advised_columns(both)] == [5, 7]
    assert distance(both, 1, 2, columns=("from", "to", ("length", "max"))) == 7


def test_equal_nodes_are_one():
    rows = [((0, 1), (0, 2)), ((0.0, 2.0), (0, 3))]
    for edges in [nx.DiGraph(rows), nx.DiGraph(rows[::-1]), rows, pd.DataFrame(rows)]:
        table = hideseek.generate(edges=edges, labels=True)
        assert (len(table.labels), table.distance((0, 1), (0, 3))) == (3, 2)
    assert distance(nx.DiGraph([(0, 1), (2, True)]), 2, 1) == 1


def test_text_from_memory_is_never_a_missing_value():
    assert distance([("Ash", "NA"), ("NA", "Oak")], "Ash", "Oak", labels=True) == 2
    assert "rounded" in refusal(np.array([[2.0**60, 1]]), labels=True)


def test_a_narrow_float_keeps_its_number():
    costs = np.float32([123456792, 0.1])
    frame = pd.DataFrame({"from": [1, 2], "to": [2, 3], "cost": costs})
    assert distance(frame[:1], 1, 2) == distance([(1, 2, costs[0])], 1, 2) == 123456792
    assert distance(frame[1:], 2, 3, scale=10**9) == 10**8
