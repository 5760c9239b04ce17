"""Random graphs go through the real libraries, and give those libraries' distances or a refusal.

Each direction of an edge has a cost of its own. A case says whether it may be refused, so that a
reader that refuses everything cannot pass.
"""

import random
from itertools import pairwise

import networkx as nx
import numpy as np
import osmnx as ox
import pandas as pd
import polars as pl
import pytest
import scipy.io
import scipy.sparse
from scipy.sparse.csgraph import dijkstra

import hideseek

SEEDS = range(12)


def check(edges, graph, weight="weight", may_refuse=False, **keywords):
    try:
        table = hideseek.generate(edges=edges, **keywords)
    except ValueError:
        if may_refuse:
            return
        raise
    nodes = [node for node in graph if graph.degree(node)]
    for start in nodes:
        expected = nx.single_source_dijkstra_path_length(graph, start, weight=weight)
        found = table.distances([start], nodes).tolist()
        assert found == [expected.get(target, -1) for target in nodes]


def random_streets(chance, two_way_share):
    """A graph with OSMnx's attributes, in which the two ways of a street differ in length."""
    graph = nx.MultiDiGraph()
    for _ in range(chance.randrange(5, 40)):
        start, target = chance.sample(range(1, 16), 2)
        oneway = chance.random() >= two_way_share
        for ends in [(start, target)] if oneway else [(start, target), (target, start)]:
            name = chance.choice([None, "High Street", "Rue A, 2e", "길" * 30])
            graph.add_edge(
                *ends,
                length=chance.randrange(90),
                oneway=oneway,
                lanes=chance.randrange(4),
                name=name,
            )
    return graph


def osm_xml(chance, offset=0):
    lines = ['<osm version="0.6">']
    ids = range(offset + 1, offset + 21)
    for node in ids:
        place = f'lat="{50 + chance.random() / 100}" lon="{8 + chance.random() / 100}"'
        lines.append(f'<node id="{node}" {place}/>')
    for way in range(1, 13):
        nodes = "".join(f'<nd ref="{node}"/>' for node in chance.sample(ids, 3))
        tags = {"highway": "residential", "oneway": chance.choice(["yes", "no", "no", "-1"])}
        if chance.random() < 0.5:
            tags |= {"name": f"Street {way}", "lanes": "2", "maxspeed": "30"}
        text = "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())
        lines.append(f'<way id="{way}">{nodes}{text}</way>')
    return "\n".join([*lines, "</osm>"])


@pytest.mark.parametrize("seed", SEEDS)
def test_osmnx_with_its_own_ids_and_metres(tmp_path, seed):
    (tmp_path / "town.osm").write_text(osm_xml(random.Random(seed), offset=11_582_271_432))
    graph = ox.graph_from_xml(tmp_path / "town.osm", simplify=seed % 2 == 0, retain_all=True)
    table = hideseek.generate(edges=graph, columns=(1, 2, "length"))
    assert table.nodes.tolist() == sorted(graph) and table.decimals in (1, 2)
    for start in graph:
        metres = nx.single_source_dijkstra_path_length(graph, start, weight="length")
        expected = [metres.get(target, np.inf) for target in graph]
        rounding = len(graph) * 0.5 / 10**table.decimals
        assert table.distances(start, list(graph)) == pytest.approx(expected, abs=rounding)


@pytest.mark.parametrize("seed", SEEDS)
def test_osmnx(tmp_path, seed):
    chance = random.Random(seed)
    (tmp_path / "town.osm").write_text(osm_xml(chance))
    graph = ox.graph_from_xml(tmp_path / "town.osm", simplify=False, retain_all=True)
    for _, _, street in graph.edges(data=True):
        # As on a hill, each way has its own length.
        street["length"] = round(street["length"] * chance.uniform(1, 3))
        street["travel_time"] = chance.randrange(1, 99)
    frame = ox.graph_to_gdfs(graph, nodes=False)
    frame.to_csv(tmp_path / "edges.csv")
    edge_list = tmp_path / "edges.txt"
    nx.write_edgelist(graph, edge_list)
    in_polars = pl.from_pandas(pd.DataFrame(frame.drop(columns="geometry")).reset_index())
    for edges in [graph, frame, in_polars, tmp_path / "edges.csv", edge_list]:
        check(edges, graph, "length")
        check(edges, graph, "length", labels=True)
        ends = (1, 2) if edges is graph or edges is edge_list else ("u", "v")
        check(edges, graph, "travel_time", columns=(*ends, "travel_time"))
    # With the longer ways taken out, nothing says whether their way back exists.
    part = frame[frame["length"] < frame["length"].quantile(0.8)]
    kept = graph.edge_subgraph(part.index)
    check(part, kept, "length", may_refuse=True)
    check(part, kept, "length", way_back="listed")
    ox.save_graphml(graph, tmp_path / "town.graphml")
    with pytest.raises(ValueError, match=r"GraphML.*networkx"):
        hideseek.generate(edges=tmp_path / "town.graphml", labels=True)


def forms_of(frame, folder):
    """The frame in pandas and in polars, and each file that they write."""
    flat = frame.reset_index(drop=frame.index.names == [None])
    in_polars = pl.from_pandas(flat)
    writers = [
        frame.to_csv,
        lambda path: frame.to_csv(path, sep=";", decimal=",", na_rep="NA"),
        lambda path: flat.to_csv(path, sep="\t", index=False),
        lambda path: flat.to_json(path, orient="records", lines=True),
        in_polars.write_csv,
        in_polars.write_ndjson,
    ]
    yield from [frame, in_polars, in_polars.to_arrow()]
    for write in writers:
        write(folder / "edges")
        yield folder / "edges"


def strided(frame, chance):
    """The same frame, with its numbers in packed records."""
    numbers = frame.select_dtypes("number")
    dtype = [
        ("pad", f"S{chance.randrange(1, 8)}"),
        *((name, numbers[name].dtype) for name in numbers),
    ]
    records = np.zeros(len(frame), dtype)
    for name in numbers:
        records[name] = numbers[name]
    columns = {name: records[name] if name in numbers else frame[name] for name in frame}
    return pd.DataFrame(columns, copy=False)


@pytest.mark.parametrize("two_way_share", [0, 0.5, 1])
@pytest.mark.parametrize("seed", SEEDS)
def test_pandas_and_polars(tmp_path, seed, two_way_share):
    chance = random.Random(seed)
    graph = random_streets(chance, two_way_share)
    start, target = chance.choice([("u", "v"), ("source", "target"), ("from_stop", "to_stop")])
    frame = nx.to_pandas_edgelist(graph, start, target)
    frame = strided(frame[chance.sample(sorted(frame), frame.shape[1])], chance)
    indexed = chance.choice([frame, frame.set_index([target, start]), frame.rename_axis("trip")])
    for edges in forms_of(indexed, tmp_path):
        check(edges, graph, "length")

    unknown = indexed.rename(columns={"length": chance.choice(["km", "minutes", "fare"])})
    for edges in forms_of(unknown, tmp_path):
        check(edges, graph, "length", may_refuse=True)

    # One value goes missing, in any column. Without its `oneway`, a street would go both ways.
    column = chance.choice([start, target, "length", "lanes"])
    holed = frame.astype({column: float})
    holed.loc[chance.randrange(len(holed)), column] = np.nan
    for edges in forms_of(holed, tmp_path):
        for labels in [False, True]:
            if column == "lanes":
                check(edges, graph, "length", labels=labels)
            else:
                with pytest.raises(ValueError, match=r"line|index"):
                    hideseek.generate(edges=edges, labels=labels)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("seed", SEEDS)
def test_networkx(tmp_path, seed, kind):
    chance = random.Random(seed)
    graph = kind()
    for start, target in pairwise(chance.choices(range(12), k=50)):
        weights = [{}, {"weight": None}, *({"weight": chance.randrange(40)} for _ in range(4))]
        graph.add_edge(start, target, year=chance.randrange(2000, 2030), **chance.choice(weights))
    nx.write_edgelist(graph, tmp_path / "edges")
    check(graph, graph)
    check(tmp_path / "edges", graph, undirected=kind is nx.Graph)
    for write in [nx.write_adjlist, nx.write_weighted_edgelist, nx.write_multiline_adjlist]:
        write(graph, tmp_path / "edges")
        check(tmp_path / "edges", graph, may_refuse=True, undirected=kind is nx.Graph)
    for write in [nx.write_gml, nx.write_graphml, nx.write_gexf, nx.write_pajek]:
        write(kind(list(graph.edges)), tmp_path / "edges")
        with pytest.raises(ValueError, match="read it with networkx"):
            hideseek.generate(edges=tmp_path / "edges", labels=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_scipy(tmp_path, seed):
    chance = np.random.default_rng(seed)
    size = chance.integers(3, 15)
    rows, columns = chance.integers(size, size=(2, 40))
    costs = chance.integers(30, size=80).astype(float)[::2]
    repeated = scipy.sparse.coo_array((costs, (rows, columns)), shape=(size, size))
    holed = repeated.copy()
    holed.data[chance.integers(40, size=4)] = [np.nan, np.nan, np.inf, np.inf]
    nodes = np.arange(size)
    for matrix in [repeated, holed]:
        for form in [matrix, matrix.tocsr(), matrix.tocsc(), matrix.tolil(), matrix.T]:
            for undirected in [False, True]:
                table = hideseek.generate(edges=form, undirected=undirected)
                expected = dijkstra(form.tocsr(), directed=not undirected)
                assert (
                    table.distances(nodes[:, None], nodes) == np.nan_to_num(expected, posinf=-1)
                ).all()
    scipy.io.mmwrite(tmp_path / "m.mtx", repeated)
    found = hideseek.generate(edges=tmp_path / "m.mtx").distances(nodes[:, None] + 1, nodes + 1)
    assert (found == np.nan_to_num(dijkstra(scipy.io.mmread(tmp_path / "m.mtx")), posinf=-1)).all()

    dense = repeated.toarray()
    np.fill_diagonal(dense, 0)
    np.savetxt(tmp_path / "dense", dense)
    for edges in [dense, dense.T, tmp_path / "dense"]:
        with pytest.raises(ValueError, match="a matrix"):
            hideseek.generate(edges=edges)
