"""Maps from files and arrays, their cells, and the real python-tcod."""

import pickle

import numpy as np
import pandas as pd
import pytest
import tcod.path

import hideseek

LEVEL = np.array([[0, 0, 1, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0]])


@pytest.fixture(scope="module")
def level():
    return hideseek.generate(grid=LEVEL, walls=1)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("diagonal", [0, 2, 3])
def test_costs_agree_with_tcod(seed, diagonal):
    chance = np.random.default_rng(seed)
    costs = chance.choice([0, 0, 1, 1, 1, 2, 9], chance.integers(2, 15, 2)).astype(np.int8)
    costs[0, 0] = 1
    keywords = {"diagonals": True, "corners": 2, "diagonal_cost": diagonal / 2} if diagonal else {}
    table = hideseek.generate(costs=costs, scale=2, **keywords)
    for y, x in np.argwhere(costs):
        expected = tcod.path.maxarray(costs.shape, dtype=np.int32)
        expected[y, x] = 0
        tcod.path.dijkstra2d(expected, costs, 2, diagonal, out=expected)
        expected[expected == np.iinfo(np.int32).max] = -1
        found = table.distances((x, y), np.arange(costs.size).reshape(costs.shape))
        assert found.tolist() == expected.tolist()


def test_every_form_of_a_map_gives_the_same_table(level, tmp_path):
    rows = ["".join(".#"[cell] for cell in row) for row in LEVEL]
    (tmp_path / "level.txt").write_text("\n".join(rows))
    np.savetxt(tmp_path / "level.csv", 12 * LEVEL, delimiter=",")
    for keywords in [
        {"grid": LEVEL, "open": [0, 5]},
        {"grid": LEVEL == 0, "open": True},
        {"grid": np.asfortranarray(LEVEL.astype(">f4")), "walls": {1}},
        {"grid": pd.DataFrame(LEVEL), "walls": 1},
        {"grid": rows, "walls": "#@"},
        {"grid": tmp_path / "level.txt"},
        {"grid": str(tmp_path / "level.txt"), "open": ["."]},
        {"grid": tmp_path / "level.csv", "walls": [12, 3]},
        {"costs": 1 - LEVEL},
        {"costs": np.asfortranarray(np.where(LEVEL, np.inf, 1))},
    ]:
        assert pickle.dumps(hideseek.generate(**keywords)) == pickle.dumps(level), keywords


def test_terrain_and_fractions():
    table = hideseek.generate(grid=[[0, 7, 0]], walls=[], terrain={7: 2.5})
    assert (table.distance((0, 0), (2, 0)), table.decimals) == (3.5, 1)
    table = hideseek.generate(costs=np.array([[1, 0.1, 0.2]], np.float32))
    assert table.distance((0, 0), (2, 0)) == 0.3


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"grid": LEVEL}, "open= or walls="),
        ({"grid": LEVEL, "open": 0, "walls": 1}, "open= or walls="),
        ({"grid": LEVEL, "walls": "1"}, "none of their marks"),
        ({"grid": LEVEL[0], "walls": 1}, "2 dimensions"),
        ({"grid": [[0, np.nan]], "walls": 1}, r"\(1, 0\) has no mark"),
        ({"grid": LEVEL, "walls": 1, "terrain": {1: 2}}, "both a wall and a terrain"),
        ({"grid": LEVEL, "walls": 1, "starts": (2, 0)}, "is a wall"),
        ({"costs": [[1, -1]]}, "1,0 costs -1"),
        ({"costs": [[1, np.nan]]}, "1,0 costs NaN"),
        ({"costs": LEVEL, "walls": 1}, "no marks"),
        ({"costs": np.zeros((0, 3))}, "0 cells"),
        ({"costs": LEVEL, "edges": [(1, 2)]}, "either"),
        ({"edges": [(1, 2)], "diagonals": True}, "only a grid"),
        ({"moves": "+1", "max": 5, "walls": 1}, "go with a grid"),
    ],
)
def test_a_map_whose_meaning_is_not_known_is_refused(keywords, words):
    with pytest.raises((ValueError, TypeError), match=words):
        hideseek.generate(**keywords)


def test_cells_are_taken_and_given(level):
    assert (level.width, level.height, level.decimals, hideseek.classic().width) == (5, 3, 0, None)
    assert level.distance((1, 0), (3, 0)) == level.distance(1, 3) == 6
    assert level.path((1, 0), 11) == [(1, 0), (1, 1), (1, 2)]
    assert level.path(1, 11) == [1, 6, 11]
    assert level.next_position((1, 0), (3, 0)) == (1, 1)
    assert level.next_positions([(1, 0), (3, 0)], (3, 0)).tolist() == [[1, 1], [-1, -1]]
    assert level.distances([(1, 0), (2, 0)], [(3, 0), (0, 0)]).tolist() == [6, -1]
    assert level.distances([[(0, 0)], [(1, 0)]], [(0, 1), 6]).tolist() == [[1, 2], [2, 1]]
    assert level.distances(pd.Series([(0, 0), (1, 0)]), [0, 1]).tolist() == [0, 0]
    assert level.nodes.tolist() == np.flatnonzero(LEVEL == 0).tolist()
    assert hideseek.generate(grid=LEVEL, walls=1, targets=(3, 1)).targets == range(8, 9)


def test_positions_and_cells_convert_both_ways(level):
    assert (level.position(3, 1), level.cell(8)) == (8, (3, 1))
    positions = np.arange(15).reshape(3, 5)
    assert (
        level.position(np.arange(5, dtype=np.uint8), [[0], [1], [2]]).tolist() == positions.tolist()
    )
    assert level.position(*level.cell(positions)).tolist() == positions.tolist()
    with pytest.raises(ValueError, match="15 at index 1"):
        level.cell([0, 15])
    with pytest.raises(ValueError, match="no map"):
        hideseek.classic().position(0, 0)


def test_a_cell_outside_gives_the_size_of_the_map(level):
    for ask in [
        lambda: level.distance((5, 0), (0, 0)),
        lambda: level.distances((0, 0), (0, -1)),
        lambda: level.distances([(0, 0), (0, 3)], 0),
        lambda: level.position([0, 5], 0),
    ]:
        with pytest.raises(ValueError, match="outside the map, which is 5 wide and 3 high"):
            ask()
    for cells in [[(5, 0), (1, 0), (None, 0)], [(5, 0), 1, None]]:
        assert level.distances(cells, (0, 0), errors="mask").tolist() == [None, 1, None]
    with pytest.raises(TypeError, match="not an integer"):
        level.distances([(0.5, 0)], 0)
