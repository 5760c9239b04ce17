"""The next move, and the choice of what a table stores."""

import networkx as nx
import numpy as np
import pytest

import hideseek


def test_following_the_next_move_reaches_the_target():
    table = hideseek.classic()
    visited = [5]
    while (position := table.next_position(visited[-1], 17)) is not None:
        visited.append(position)
    assert visited == [5, 4, 8, 16, 17]
    assert table.next_positions(visited, 17).tolist() == [4, 8, 16, 17, -1]
    assert table.next_positions([[5], [17]], [10, 17]).tolist() == [[10, 4], [16, -1]]
    assert table.next_positions(5, 17) == 4
    assert table.next_positions([], []).shape == (0,)


def test_a_bad_pair_is_named_or_masked():
    table = hideseek.classic()
    with pytest.raises(ValueError, match=r"target 100001 at index \(1, 0\) is outside"):
        table.next_positions(5, [[17], [100_001]])
    masked = table.next_positions([5, None, -3, 17], 17, errors="mask")
    assert masked.tolist() == [4, None, None, -1]


def test_a_far_position_is_not_wrapped():
    table = hideseek.generate(edges=[(1, 4_000_000_000)])
    assert table.next_positions([1], [4_000_000_000]).tolist() == [4_000_000_000]


def test_labels_go_in_and_come_out():
    rows = [("a", "b", 0), ("b", "a", 0), ("b", "c", 0), ("c", "7", 0), ("7", "e", 2)]
    table = hideseek.generate(edges=rows, labels=True)
    assert table.next_position(7, "e") == "e"
    assert table.next_positions(["c", "e", "e"], ["e", "e", "a"]).tolist() == ["7", None, None]
    assert table.next_positions(["c", "?"], "e", errors="mask").tolist() == ["7", None]
    with pytest.raises(ValueError, match=r"at index 1: from .?a.? to .?e.? only free moves"):
        table.next_positions(["c", "a"], "e")


@pytest.mark.parametrize("layout", ["cuts", "hubs", "tiles", "dense"])
def test_every_layout_gives_the_distances_of_networkx(layout):
    graph = nx.convert_node_labels_to_integers(nx.hexagonal_lattice_graph(6, 7))
    table = hideseek.generate(edges=graph, layout=layout)
    nodes = np.arange(len(graph))
    expected = nx.floyd_warshall_numpy(graph, nodes)
    assert (table.distances(nodes[:, None], nodes) == expected).all()
    after = table.next_positions(nodes[1:], 0)
    assert (expected[after, 0] == expected[1:, 0] - 1).all()


def test_what_cannot_be_done_says_why():
    table = hideseek.generate(edges=[(0, 1), (1, 2)], distances_only=True)
    assert table.distance(0, 2) == 2
    for ask in (table.next_position, table.next_positions, table.path, table.count):
        with pytest.raises(ValueError, match="distances only"):
            ask(0, 2)
    with pytest.raises(ValueError, match="listed moves"):
        hideseek.generate("+1", max=9, layout="cuts")
    with pytest.raises(ValueError, match="'cuts', 'hubs', 'tiles' or 'dense'"):
        hideseek.generate("+1", max=9, layout="band")
