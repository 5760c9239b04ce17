"""Each kind of `edges`, and tables with labels."""

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse

import hideseek

ROWS = [(1, 2, 5), (2, 3, 7)]
COLUMNS = {"weight": [5, 7], "target": [2, 3], "source": [1, 2]}


@pytest.mark.parametrize(
    "edges",
    [
        ROWS,
        np.array(ROWS),
        pd.DataFrame(ROWS),
        pd.DataFrame(COLUMNS),
        pl.DataFrame(COLUMNS),
        pa.table(COLUMNS),
        nx.DiGraph([(start, target, {"weight": cost}) for start, target, cost in ROWS]),
        scipy.sparse.coo_array(([5, 7], ([1, 2], [2, 3])), shape=(4, 4)),
    ],
)
def test_each_kind_of_graph(edges):
    table = hideseek.generate(edges=edges)
    assert table.distances([1, 3], [3, 1]).tolist() == [12, -1]
    assert isinstance(table.reading, str) and table.labels is None


def test_a_file_and_its_keywords(tmp_path):
    path = tmp_path / "roads.txt"
    path.write_text("3 2\n1 2 0.5\n2 3 0.7\n")
    table = hideseek.generate(
        edges=path, header=True, undirected=True, scale=10, layout="dense", distances_only=True
    )
    assert table.distance(3, 1) == 12
    with pytest.raises(ValueError):
        table.path(3, 1)
    path.write_text("Roads\nfrom,to\n1,2\n")
    with pytest.warns(UserWarning):
        assert hideseek.generate(edges=str(path)).distance(1, 2) == 1


def test_a_networkx_graph_knows_its_directions():
    graph = nx.Graph()
    graph.add_edge((0, 0), "depot", weight=9, length=3, travel_time=2)
    assert hideseek.generate(edges=graph, labels=True).distance("depot", (0, 0)) == 9
    timed = hideseek.generate(edges=graph, labels=True, columns=(1, 2, "travel_time"))
    assert timed.distance("depot", "(0, 0)") == 2


def test_a_stored_zero_is_a_free_edge():
    matrix = scipy.sparse.coo_array(([0], ([0], [1])), shape=(2, 2))
    assert hideseek.generate(edges=matrix).distance(0, 1) == 0


def test_labels():
    roads = [("Seoul", "Daejeon", 140, "KTX"), ("Daejeon", 7, 185, "bus")]
    table = hideseek.generate(edges=roads, labels=True, undirected=True)
    assert table.labels == ["Seoul", "Daejeon", "7"]
    assert table.path(7, "Seoul") == ["7", "Daejeon", "Seoul"]
    assert table.path_moves("Seoul", "7") == ["KTX", "bus"]
    assert table.next_position("Seoul", 7) == "Daejeon"
    assert table.distances(["Seoul", "Paris"], 7, errors="mask").tolist() == [325, None]


def test_a_row_without_a_cost_among_rows_with_one():
    with pytest.raises(ValueError):
        hideseek.generate(edges=[(1, 2, 5), (2, 3)])


def test_a_column_of_numbers_with_an_unknown_name():
    frame = pd.DataFrame({"from": [1], "to": [2], "km": [30]})
    assert hideseek.generate(edges=frame, columns=("from", "to", "km")).distance(1, 2) == 30
    assert hideseek.generate(edges=frame, columns=("from", "to")).distance(1, 2) == 1
    with pytest.raises(ValueError):
        hideseek.generate(edges=frame)
