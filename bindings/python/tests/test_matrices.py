"""Matrices, nearby targets and fields, beside the real SciPy and python-tcod."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import tcod.path
from scipy.sparse.csgraph import dijkstra

import hideseek

LEVEL = np.array([[0, 0, 1, 0], [0, 1, 1, 1]])


@pytest.mark.parametrize("layout", ["cuts", "hubs", "tiles", "dense"])
@pytest.mark.parametrize("seed", range(4))
def test_every_call_agrees_with_scipy(layout, seed):
    chance = np.random.default_rng(seed)
    tails = np.repeat(np.arange(300), 3)
    heads = (tails + chance.integers(-9, 10, 900)).clip(0, 299)
    graph = scipy.sparse.csr_array((chance.integers(1, 40, 900) / 4, (tails, heads)), (300, 300))
    table = hideseek.generate(edges=graph, layout=layout)
    expected = dijkstra(graph)
    assert (table.matrix(None, None) == expected).all()

    starts, targets = chance.integers(0, 300, 500), chance.integers(0, 300, 90)
    expected = expected[np.ix_(starts, targets)]
    assert (table.matrix(starts, targets, dtype=np.float32, threads=1) == expected).all()
    distances, indices = table.nearest(starts, targets)
    assert (distances == expected.min(axis=1)).all()
    assert (indices == np.where(np.isinf(distances), -1, expected.argmin(axis=1))).all()
    rows, columns = np.nonzero(expected <= 12.25)
    order = np.lexsort((columns, expected[rows, columns], rows))
    wanted = rows[order], columns[order], expected[rows, columns][order]
    assert np.array_equal(table.within(starts, 12.25, targets), wanted)


@pytest.mark.parametrize("seed", range(4))
def test_a_field_agrees_with_tcod(seed):
    chance = np.random.default_rng(seed)
    costs = chance.choice([0, 1, 1, 1], (70, 90)).astype(np.int8)
    goals = [(int(x), int(y)) for y, x in chance.choice(np.argwhere(costs), 12)]
    expected = tcod.path.maxarray(costs.shape, dtype=np.int32)
    for x, y in goals:
        expected[y, x] = 0
    tcod.path.dijkstra2d(expected, costs, 1, 0, out=expected)
    table = hideseek.generate(costs=costs)
    has_route = expected < np.iinfo(np.int32).max
    assert (table.field(goals) == np.where(has_route, expected, np.inf)).all()
    assert (table.field(goals, dtype=np.int16) == np.where(has_route, expected, -1)).all()


def test_a_field_is_of_the_distances_to_the_targets():
    table = hideseek.generate(costs=np.array([[1, 5, 0]]))
    assert table.field((0, 0)).tolist() == [[0, 1, np.inf]]
    assert table.field([(2, 0)]).tolist() == [[np.inf, np.inf, 0]]
    assert np.isinf(table.field([])).all()
    with pytest.raises(ValueError, match="records no map"):
        hideseek.classic().field([5])


def test_nodes_are_in_the_terms_of_the_table():
    level = hideseek.generate(grid=LEVEL, walls=1)
    assert level.nodes.tolist() == [0, 1, 3, 4]
    assert level.matrix((0, 1), None).tolist() == [1, 2, np.inf, 0]
    assert level.nearest(None, [(1, 0), (0, 1)])[1].tolist() == [0, 0, -1, 1]
    assert [found.tolist() for found in level.within((0, 1), 1)] == [[0, 0], [3, 0], [0, 1]]

    towns = hideseek.generate(edges=[("Ash", "Oak", 0.3), ("Oak", "Elm", 0.4)], labels=True)
    assert towns.matrix(pd.Series(["Ash", "Elm"]), ["Elm"]).tolist() == [[0.7], [0]]
    for radius in (0.7, np.float32(0.7)):
        assert towns.nodes[towns.within("Ash", radius)[1]].tolist() == ["Ash", "Oak", "Elm"]

    ids = hideseek.generate(edges=[(2**63 - 1, -5, 2)])
    assert ids.matrix([2**63 - 1], ids.nodes, dtype=np.int32).tolist() == [[2, 0]]
    part = hideseek.generate("+1", max=3, starts=range(1, 3))
    assert part.matrix(None, [2], dtype=np.uint32).tolist() == [[1], [0]]


def test_shapes_follow_the_arguments():
    table = hideseek.classic()
    assert table.matrix([], [1, 2]).shape == (0, 2)
    assert table.matrix([[5, 6]], [17, 17, 3]).tolist() == [[[4, 4, 2], [4, 4, 3]]]
    assert table.matrix(5, 17) == 4
    assert table.nearest(5, [17, 3]) == (2, 1)
    assert [found.tolist() for found in table.nearest([5], [])] == [[np.inf], [-1]]
    assert [found.shape for found in table.within([], 3)] == [(0,)] * 3
    blocks = table.matrix(np.arange(90)[::2], None, dtype=np.int32)
    assert (blocks == table.distances(np.arange(0, 90, 2)[:, None], table.nodes)).all()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda table: table.matrix([], [1, -1]), ValueError, "target -1 at index 1 is outside"),
        (
            lambda table: table.nearest([5, 2**32 + 5], [1]),
            ValueError,
            "start 4294967301 at index 1",
        ),
        (lambda table: table.matrix(100_001, 1), ValueError, "start 100001 is outside"),
        (lambda table: table.within([5, None], 1), TypeError, "start None at index 1"),
        (lambda table: table.within(5, -1), ValueError, "from 0 up"),
        (lambda table: table.within(5, np.nan), ValueError, "from 0 up"),
        (lambda table: table.within(5, [17]), TypeError, "the radius is a number"),
        (lambda table: table.nearest(5, [[1, 2]]), ValueError, "one list"),
        (lambda table: table.matrix([900], [0], dtype=np.uint8), ValueError, "does not fit"),
    ],
)
def test_a_bad_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call(hideseek.classic())


def test_an_answer_that_cannot_fit_is_refused_with_its_size():
    widest = hideseek.generate("+1,-1,*2", max=10**9 - 1)
    with pytest.raises(MemoryError, match="1000000000 by 1000000000, which takes 8,000,000,000"):
        widest.matrix(None, None)
    with pytest.raises(MemoryError, match="192000000 MB"):
        hideseek.classic().within(np.full(40_000_000, 5, np.uint32), 4, np.full(200_000, 17))


def test_a_small_batch_is_answered_as_a_large_one():
    level = hideseek.generate(grid=LEVEL, walls=1)
    packed = np.zeros(2, "u1,i8")
    packed["f1"] = [5, 6]
    for table, starts, targets in [
        (hideseek.classic(), [5, 6], np.array([17, 0, 3], np.int32)[::-2]),
        (hideseek.classic(), packed["f1"], np.broadcast_to(np.uint32(17), 2)),
        (hideseek.classic(), [], []),
        (hideseek.generate("+1:1000000000", max=4), [0, 4], [4, 0]),
        (level, [(0, 1), (0, 0)], [1, (3, 0)]),
        (hideseek.generate(edges=[("a", "7", 0.3)], labels=True), ["a", 7], [7, "a"]),
        (hideseek.generate(edges=[(-1, 2**40)]), np.array([-1, 2**40]), [2**40, -1]),
    ]:
        expected = table.distances(starts, targets, errors="mask").data
        found = table.distances(starts, targets)
        assert found.dtype == expected.dtype and found.tolist() == expected.tolist()
