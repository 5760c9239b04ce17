"""Turns the graphs that callers have into columns, which the native reader goes through.

None of the packages that those graphs come from is a dependency, so each is known by the methods of
its objects. A column is converted only if the reader wants it.
"""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from hideseek._arguments import is_missing, without_dictionaries
from hideseek._labels import label_text

Values = NDArray[np.int64] | NDArray[np.float64] | list[Any]
Plain = int | float | str

_ROW_NAMES = ["from", "to", "cost", "name"]
# Stands for an attribute that an edge does not have, since `None` has a meaning of its own.
_ABSENT = object()


class ReadingOptions(NamedTuple):
    """The keywords of `generate` that say how to read a graph."""

    undirected: bool
    way_back: str | None
    labels: bool
    scale: int | None
    columns: list[str] | None
    header: bool | None
    min: int | None
    max: int | None
    decimals: int | None
    is_grid: bool
    open: str | None
    walls: str | None
    terrain: list[tuple[str, float]]
    diagonals: bool
    corners: int | None
    diagonal_cost: float | None


class _Inexact(float):
    """A whole number from a float too narrow to hold its neighbours. It can be no id."""


def _is_inexact(floats: NDArray[Any]) -> NDArray[np.bool_]:
    least = 2 << int(np.finfo(floats.dtype).nmant)
    return cast(NDArray[np.bool_], (abs(floats) >= least) & np.isfinite(floats))


def _plain(value: object) -> Plain:
    """The number or the string that a cell stands for. A missing one is an empty string."""
    if is_missing(value):
        return ""
    if type(value) is int:
        return value
    if isinstance(value, np.integer) and not isinstance(value, np.timedelta64):
        return int(value)
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    if isinstance(value, np.floating):
        narrow = np.array(value)
        return _Inexact(value) if _is_inexact(narrow) else _plain(float(widened(narrow)))
    return label_text("the cell", value) if isinstance(value, tuple) else str(value)


def _with_one_spelling() -> Callable[[object], Plain]:
    """`_plain`, which gives equal tuples such as `(0, 2)` and `(0.0, 2.0)` the first's text."""
    spellings: dict[tuple[Any, ...], Plain] = {}

    def plain(value: object) -> Plain:
        own = _plain(value)
        is_node = isinstance(value, tuple) and all(isinstance(item, Hashable) for item in value)
        return spellings.setdefault(cast(tuple[Any, ...], value), own) if is_node else own

    return plain


class Frame(NamedTuple):
    """Named columns of one length."""

    format: str
    names: list[str]
    rows: int
    column: Callable[[int], Values]
    plain: Callable[[object], Plain]
    # These belong to the graph whether or not an edge touches them.
    nodes: list[Any]
    # Whether the first two columns are the ends, and the others are attributes.
    is_graph: bool = False
    # So many of the last columns are the index of a data frame.
    index_levels: int = 0
    absent: object = _ABSENT
    inexact: type = _Inexact


def _frame(format: str, names: list[str], rows: int, column: Callable[[int], Values]) -> Frame:
    return Frame(format, names, rows, column, _with_one_spelling(), nodes=[])


def column_name(title: object) -> str:
    """The name of a column. That of one with several levels has spaces between them."""
    return " ".join(map(str, title)).strip() if isinstance(title, tuple) else str(title)


def source_of(edges: Any, options: ReadingOptions) -> tuple[str | Frame, ReadingOptions]:
    """What the native reader takes for `edges`, and the options with what the graph itself says."""
    if isinstance(edges, str | os.PathLike):
        return os.fsdecode(edges), options
    if _has(edges, "is_directed") and _has(edges, "edges"):
        is_undirected = options.undirected or not edges.is_directed()
        return _from_networkx(edges), options._replace(undirected=is_undirected)
    if _has(edges, "tocsr"):
        return _from_sparse(edges, options.labels), options
    if hasattr(edges, "columns"):
        return _from_data_frame(edges), options
    if isinstance(edges, np.ndarray):
        return _from_array(edges, options), options
    if isinstance(edges, Iterable) and not isinstance(edges, bytes | Mapping):
        return _from_rows(list(edges), options), options
    raise TypeError("edges is a path, rows, a data frame, a networkx graph or a sparse matrix")


def _has(edges: object, method: str) -> bool:
    """The type is asked, because a data frame also has an attribute for each of its columns."""
    return hasattr(type(edges), method)


def _values(column: Any) -> Values:
    column = without_dictionaries(column)
    # NumPy has no such integers, and polars panics when it is asked for them.
    if str(getattr(column, "dtype", "")) in ("Int128", "UInt128"):
        return list(column.to_list())
    array = np.asarray(column)
    # The native reader takes an array as one aligned run of items.
    if array.ndim == 1 and array.dtype.kind in "iu" and np.can_cast(array.dtype, np.int64):
        return cast(NDArray[np.int64], np.require(array, np.int64, ("C", "A")))
    if array.ndim == 1 and array.dtype.kind == "f":
        if array.itemsize < 8 and _is_inexact(array).any():
            return list(array)
        return cast(NDArray[np.float64], np.require(widened(array), np.float64, ("C", "A")))
    if array.dtype.kind in "mM":
        return list(array.astype(str))
    return list(array.tolist())


def widened(floats: NDArray[Any]) -> NDArray[Any]:
    """Plain widening would give 0.1 of a `float32` digits that nobody wrote."""
    if floats.itemsize >= 8:
        return floats
    return np.where(floats == np.floor(floats), floats, floats.astype(str).astype(np.float64))


def _from_data_frame(frame: Any) -> Frame:
    is_pandas = _has(frame, "iloc")
    titles = list(frame.column_names if _has(frame, "column_names") else frame.columns)
    # pandas numbers the columns that have no names.
    are_numbered = all(isinstance(title, int | np.integer) for title in titles)
    names = ["" if are_numbered else column_name(title) for title in titles]
    # OSMnx keeps `u`, `v` and `key` in the index.
    levels = list(frame.index.names) if is_pandas else []
    if levels == [None]:
        levels = []
    names += ["" if level is None else column_name(level) for level in levels]

    def column(index: int) -> Values:
        if index >= len(titles):
            return _values(frame.index.get_level_values(index - len(titles)))
        return _values(frame.iloc[:, index] if is_pandas else frame[titles[index]])

    may_be_matrix = is_pandas and len(titles) > 1 and not are_numbered
    if may_be_matrix and titles == list(frame.index[: len(titles) + 1]):
        raise ValueError(
            "the frame is a matrix, with a row and a column for each node; "
            "give it as a SciPy sparse matrix, or list its edges"
        )
    return _frame("a data frame", names, len(frame), column)._replace(index_levels=len(levels))


def _from_sparse(matrix: Any, has_labels: bool) -> Frame:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"a matrix of edges must be square, not {matrix.shape}")
    # As in SciPy's own searches, repeated entries add up, a stored zero is a free edge, and NaN or
    # infinity is no edge.
    entries = matrix.tocsr().tocoo()
    costs = entries.data.astype(np.int64) if entries.data.dtype.kind == "b" else entries.data
    is_edge = ~np.isnan(costs) & (costs != np.inf)
    columns = [entries.row[is_edge], entries.col[is_edge], costs[is_edge]]
    size = matrix.shape[0]
    nodes = list(range(size)) if has_labels or size < 2 else [0, size - 1]
    frame = _frame(
        "a sparse matrix", _ROW_NAMES[:3], len(columns[0]), lambda at: _values(columns[at])
    )
    return frame._replace(nodes=nodes)


def _from_networkx(graph: Any) -> Frame:
    # An edge may spell its node in any way that is equal to it.
    nodes = {node: _plain(node) for node in graph}
    if len(set(map(str, nodes.values()))) < len(nodes):
        raise ValueError("two nodes of the graph have the same text, such as 1 and '1'")
    edges = list(graph.edges(data=True))
    keys = list(dict.fromkeys(key for _, _, attributes in edges for key in attributes))

    def column(index: int) -> Values:
        if index < 2:
            return [nodes[edge[index]] for edge in edges]
        return [attributes.get(keys[index - 2], _ABSENT) for _, _, attributes in edges]

    frame = _frame("a networkx graph", ["", "", *map(str, keys)], len(edges), column)
    return frame._replace(nodes=list(nodes.values()), is_graph=True)


def _row_names(width: int, options: ReadingOptions) -> list[str]:
    """Rows go by position as those of a file do, and have names only for `columns` to pick."""
    names = _ROW_NAMES if options.columns else []
    return (names + [""] * width)[:width]


def _from_array(edges: NDArray[Any], options: ReadingOptions) -> Frame:
    if np.ma.is_masked(edges):
        raise ValueError("an array of edges has no masked value")
    array = np.asarray(edges)
    if array.ndim != 2 or array.shape[1] < 2:
        raise ValueError("an array of edges has a row for each, and 2 to 4 columns")
    names = _row_names(array.shape[1], options)
    return _frame("rows", names, len(array), lambda index: _values(array[:, index]))


def _from_rows(rows: list[Any], options: ReadingOptions) -> Frame:
    # The rows of pandas's `itertuples` begin with the index, and have the names of the columns.
    is_from_pandas = bool(rows) and getattr(rows[0], "_fields", ())[:1] == ("Index",)
    for index, row in enumerate(rows):
        is_row = isinstance(row, Sequence | np.ndarray) and not isinstance(row, str | bytes)
        # A square goes on to the native reader, which says that it is a matrix.
        is_wide = is_row and len(row) > 4 and not is_from_pandas and len(row) != len(rows)
        if not is_row or len(row) < 2 or is_wide:
            raise TypeError(f"the edge at index {index} is not (from, to[, cost[, name]]): {row!r}")

    def column(index: int) -> Values:
        return [row[index] if index < len(row) else None for row in rows]

    width = max(map(len, rows), default=2)
    names = list(rows[0]._fields) if is_from_pandas else _row_names(width, options)
    return _frame("rows", names, len(rows), column)
