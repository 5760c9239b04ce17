"""Graphs from the real pandas, networkx and SciPy, as objects and as the files that those write."""

import pickle
import random

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.io
import scipy.sparse
from scipy.sparse.csgraph import dijkstra

import hideseek

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def random_graph(seed, kind):
    chance = random.Random(seed)
    graph = kind()
    for _ in range(60):
        graph.add_edge(chance.randrange(25), chance.randrange(25), weight=chance.randrange(40))
    return graph


def assert_distances_of(graph, table):
    for start, expected in nx.all_pairs_dijkstra_path_length(graph):
        found = table.distances([start], list(graph)).tolist()
        assert found == [expected.get(target, -1) for target in graph]


WRITERS = {
    "edge list": nx.write_edgelist,
    "edge list with commas": lambda graph, path: nx.write_edgelist(graph, path, delimiter=","),
    "weighted edge list": nx.write_weighted_edgelist,
    "csv with an index": lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path),
    "continental csv": lambda graph, path: (
        nx.to_pandas_edgelist(graph).astype({"weight": float}).to_csv(path, sep=";", decimal=",")
    ),
    "json lines": lambda graph, path: nx.to_pandas_edgelist(graph).to_json(
        path, orient="records", lines=True
    ),
    "printed frame": lambda graph, path: path.write_text(nx.to_pandas_edgelist(graph).to_string()),
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("labels", [False, True])
def test_files_of_networkx_and_pandas(tmp_path, writer, kind, labels):
    for seed in range(3):
        graph = random_graph(seed, kind)
        if labels:
            graph = nx.relabel_nodes(graph, lambda node: f"역{node}")
        WRITERS[writer](graph, tmp_path / "graph")
        undirected = not graph.is_directed()
        table = hideseek.generate(edges=tmp_path / "graph", undirected=undirected, labels=labels)
        assert_distances_of(graph, table)


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("field", ["integer", "real", "pattern"])
def test_a_sparse_matrix_and_its_file(tmp_path, symmetric, field):
    graph = random_graph(1, nx.Graph if symmetric else nx.DiGraph)
    graph.add_nodes_from(range(30))
    matrix = nx.to_scipy_sparse_array(graph, nodelist=range(30))
    symmetry = "symmetric" if symmetric else "general"
    scipy.io.mmwrite(tmp_path / "m.mtx", matrix, field=field, symmetry=symmetry)
    nodes = np.arange(30)
    for edges, source, first in [
        (matrix, matrix, 0),
        (tmp_path / "m.mtx", scipy.io.mmread(tmp_path / "m.mtx"), 1),
    ]:
        found = hideseek.generate(edges=edges).distances(nodes[:, None] + first, nodes + first)
        assert (found == np.nan_to_num(dijkstra(source), posinf=-1)).all()


def test_repeated_entries_add_up_as_in_scipy():
    matrix = scipy.sparse.coo_array(([2, 3], ([0, 0], [1, 1])), shape=(2, 2))
    assert hideseek.generate(edges=matrix).distance(0, 1) == dijkstra(matrix)[0, 1] == 5


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
def test_graphs_frames_and_rows(kind):
    graph = random_graph(2, kind)
    frame = nx.to_pandas_edgelist(graph)
    assert_distances_of(graph, hideseek.generate(edges=graph))
    for edges in [
        frame,
        frame[["weight", "target", "source"]].astype("Int64"),
        frame.astype({"source": "category", "target": "uint64", "weight": "float32"}),
        frame.set_axis(["u", "v", "length"], axis=1).assign(key=0).set_index(["u", "v", "key"]),
        pd.DataFrame(frame.to_numpy()),
        pl.from_pandas(frame),
        pa.Table.from_pandas(frame),
        frame.to_numpy(),
        graph.edges(data="weight"),
        frame.itertuples(index=False),
    ]:
        assert_distances_of(graph, hideseek.generate(edges=edges, undirected=kind != nx.DiGraph))


def test_nodes_without_edges_belong_to_the_graph():
    graph = nx.grid_2d_graph(3, 4)
    graph.add_node("island")
    table = hideseek.generate(edges=graph, labels=True)
    assert (table.distance((0, 0), (2, 3)), table.distance("island", (0, 0))) == (5, None)
    assert table.distances([(0, 0), (1, 1)], "(2, 3)").tolist() == [5, 3]
    assert hideseek.generate(edges=nx.empty_graph(7)).max == 6


def test_the_reading_is_told():
    frame = pd.DataFrame({"from": [1, 2], "to": [2, 3], "km": [0.25, 1], "name": ["a", None]})
    table = hideseek.generate(edges=frame, columns=("from", "to", "km", "name"), scale=10)
    assert (table.distance(1, 3), table.path_moves(1, 3)) == (13, ["a", "2->3"])
    assert "3 nodes and 2 edges" in table.reading and "multiplied by 10" in table.reading


@pytest.mark.parametrize(
    ("edges", "error", "message"),
    [
        ([(1, 2), ("a", 3)], ValueError, "index 1: .*labels=True"),
        ([(1, 0.5, 2)], ValueError, "index 0: .*fraction.*labels=True"),
        ([(1, 2, -1)], ValueError, "the cost"),
        ([(1, None)], ValueError, "an end is missing"),
        ([(True, 2)], ValueError, '"True" is not a number'),
        ([(1, 2), (3,)], TypeError, "index 1"),
        (["ab"], TypeError, "index 0"),
        ({1: [2]}, TypeError, "edges is a path"),
        ([], ValueError, "no moves"),
        (nx.Graph([(1, "1")]), ValueError, "the same text"),
        (scipy.sparse.csr_array((2, 3)), ValueError, "square"),
        ("no/such/file", FileNotFoundError, "no/such/file"),
    ],
)
def test_a_bad_graph_is_refused_with_its_place(edges, error, message):
    with pytest.raises(error, match=message):
        hideseek.generate(edges=edges)


def test_labels_go_in_and_come_out():
    rows = [("Seoul", "Busan", 325), ("Busan", 5822714326, 2), (5822714326, "0", 1)]
    table = pickle.loads(pickle.dumps(hideseek.generate(edges=rows, labels=True)))
    assert table.labels == ["Seoul", "Busan", "5822714326", "0"]
    assert hideseek.classic().labels is None
    assert table.path("Seoul", 0) == ["Seoul", "Busan", "5822714326", "0"]
    assert (table.path_moves("Seoul", "Busan"), table.count("Seoul", 0)) == (["Seoul->Busan"], 1)
    cities = ["Seoul", "Busan", "0"]
    for starts in [
        cities,
        np.array(cities),
        pd.Series(cities),
        pd.Series(cities, dtype="category"),
        pl.Series(cities),
        pa.chunked_array([cities]).dictionary_encode(),
    ]:
        assert table.distances(starts, 5822714326).tolist() == [327, 2, -1]
    for ids in [np.array([5822714326, 0]), np.array([5822714326.0, 0.0])]:
        assert table.distances("Busan", ids).tolist() == [2, 3]
    masked = table.distances(["Seoul", None, "Paris", np.nan], "Busan", errors="mask")
    assert masked.tolist() == [325, None, None, None]
    with pytest.raises(ValueError, match="start 1 at index 1 is not a label"):
        table.distances([0, 1], "Busan")
    with pytest.raises(TypeError, match="at index 0 is not a label but missing"):
        table.distances(np.ma.masked_array([0], [True]), "Busan")
    with pytest.raises(ValueError, match='from "a" to "f"'):
        hideseek.generate(edges=zip("abcde", "bcdef", [10**9] * 5, strict=True), labels=True)
    part = hideseek.generate(edges=rows, labels=True, targets="Busan")
    with pytest.raises(ValueError, match="'Seoul' is not among the targets"):
        part.distance("Busan", "Seoul")
