"""Makes tables, from a move list, a preset, the caller's own functions or a graph."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal

from numpy.typing import ArrayLike

from hideseek import _native
from hideseek._arguments import Bounds, Limits, Position, Span, integer
from hideseek._cells import Grid, is_cell
from hideseek._graphs import ReadingOptions, column_name, source_of
from hideseek._ids import exact_id
from hideseek._labels import Label, label_text
from hideseek._maps import Marks, costs_of_cells, costs_of_marks, marks_as_text
from hideseek._table import Table

MoveFunction = Callable[[int], Position | tuple[Position, Position] | None]
Part = int | range | tuple[int, int]


def generate(
    moves: str | Mapping[str, MoveFunction] | None = None,
    *,
    min: int | None = None,
    max: int | None = None,
    preset: str | int | None = None,
    edges: object = None,
    undirected: bool = False,
    way_back: Literal["listed", "add"] | None = None,
    labels: bool = False,
    scale: int | None = None,
    columns: Sequence[str | int | tuple[str, ...]] | None = None,
    header: bool | None = None,
    decimals: int | None = None,
    grid: str | os.PathLike[str] | ArrayLike | None = None,
    costs: ArrayLike | None = None,
    open: object = None,
    walls: object = None,
    terrain: Mapping[Any, float] | None = None,
    diagonals: bool = False,
    corners: int | None = None,
    diagonal_cost: float | None = None,
    starts: Part | Label | None = None,
    targets: Part | Label | None = None,
    threads: int = 0,
    max_size: int = 2**30,
    layout: Literal["cuts", "hubs", "tiles", "dense"] | None = None,
    distances_only: bool = False,
) -> Table:
    """Generate the table for some moves on `min..=max`, a preset, a graph or a map.

    `moves` is a move list, or maps names to functions. A function takes a position and returns
    the next, or the next and a cost, or `None` where it does not apply. A move that leaves the
    range does not apply.

    `edges` is the path of a graph file, rows of `(from, to[, cost[, name]])`, a data frame, a
    networkx graph or a SciPy sparse matrix. `undirected` makes each edge go both ways, and `labels`
    reads the ends as text. `columns` picks from, to, and optionally cost and name, by name or by
    position from 1. `header` says whether a file's first row is one, and `way_back` whether the way
    back of a row whose `oneway` is no is listed or is to be added. A graph whose meaning is not
    known raises `ValueError`, with the keyword that settles it.

    `grid` is the path of a map, or an array of marks that is indexed `[y, x]`. `open` or `walls`
    names one mark or several, and every other is the opposite. `terrain` maps marks to the cost of
    a step into such a cell. `costs` instead gives that for each cell, with 0 or `inf` for a wall.
    With `diagonals`, a step may pass `corners` walls, and costs `diagonal_cost` times as much.

    Costs may have fractions, and `decimals` overrides how many digits of those are kept. `scale`
    instead multiplies each cost and rounds it, as `diagonals` alone does with 1000.
    `Table.reading` says how the graph or the map was read.

    `starts` or `targets` stores only a part: one node, a `range`, or off a map `(first, last)`.
    `min` defaults to 0, and 0 threads means one per core. Bad rules, or a table of more than
    `max_size` bytes, raise `ValueError`.

    `layout` stores the distances in that way, instead of the one that would be chosen.
    `distances_only` leaves listed moves out, so the table has no routes, counts or next moves.

    >>> generate("+1,-1,*2:0", max=1000).distance(5, 17)
    2
    """
    if starts is not None and targets is not None:
        raise TypeError("a part has either starts or targets")
    limits = Limits(
        starts=None,
        targets=None,
        threads=Bounds("threads", 0, 2**31).check(threads),
        max_size=Bounds("max_size", 0, 2**63).check(max_size),
        layout=None if layout is None else str(layout),
        distances_only=bool(distances_only),
    )
    graph_count = sum(source is not None for source in (edges, grid, costs))
    if graph_count > 1 or (graph_count and (moves is not None or preset is not None)):
        raise TypeError("give either edges, a grid, costs, moves or a preset")
    if graph_count:
        if isinstance(columns, str):
            columns = columns.split(",")
        if way_back not in (None, "listed", "add"):
            raise ValueError(f"way_back is 'listed' or 'add', not {way_back!r}")
        options = ReadingOptions(
            undirected=undirected,
            way_back=way_back,
            labels=labels,
            scale=None if scale is None else Bounds("scale", 1, 10**9).check(scale),
            columns=None if columns is None else [column_name(column) for column in columns],
            header=header,
            min=None if min is None else _position("min", min),
            max=None if max is None else _position("max", max),
            decimals=None if decimals is None else Bounds("decimals", 0, 18).check(decimals),
            is_grid=edges is None,
            open=None,
            walls=None,
            terrain=[],
            diagonals=diagonals,
            corners=None if corners is None else Bounds("corners", 0, 2).check(corners),
            diagonal_cost=diagonal_cost,
        )
        marks = Marks(
            open, walls, {mark: _cost(mark, cost) for mark, cost in (terrain or {}).items()}
        )
        graph = _read(edges, grid, costs, marks, options)
        for note in graph.notes:
            warnings.warn(note, stacklevel=2)
        limits = limits._replace(
            starts=_part_of(graph, options, "starts", starts),
            targets=_part_of(graph, options, "targets", targets),
        )
        native = _native.Table.from_graph(graph, limits)
        return Table(native, graph.reading_for(native))
    graph_options = (way_back, scale, columns, header, decimals)
    if undirected or labels or any(option is not None for option in graph_options):
        raise TypeError(
            "undirected, way_back, labels, scale, columns, header and decimals go with edges"
        )
    if diagonals or any(
        option is not None for option in (open, walls, terrain, corners, diagonal_cost)
    ):
        raise TypeError("open, walls, terrain, diagonals, corners and diagonal_cost go with a grid")
    if preset is not None and moves is None and min is None and max is None:
        rules = _native.Table.preset(str(preset))
        moves = rules.moves
        min = rules.min
        max = rules.max
    elif moves is None or max is None or preset is not None:
        raise TypeError("give either moves and max, or a preset, or edges")
    if not isinstance(moves, str | Mapping):
        raise TypeError("moves is a move list, or a mapping from names to functions")
    span = Span(_position("min", min or 0), _position("max", max))
    limits = limits._replace(starts=_part("starts", starts), targets=_part("targets", targets))
    listed_or_written = moves if isinstance(moves, str) else _edges(moves, span)
    return Table(_native.Table.generate(listed_or_written, span, limits))


def _cost(mark: object, cost: Any) -> float:
    if isinstance(cost, str) or not 0 <= cost <= 10**9:
        raise ValueError(f"the terrain {mark!r} costs {cost!r}, and not a number from 0 to 10**9")
    return float(cost)


def _read(
    edges: object, grid: object, costs: object, marks: Marks, options: ReadingOptions
) -> _native.Graph:
    if grid is not None and not isinstance(grid, str | os.PathLike):
        return _native.read_costs(costs_of_marks(grid, marks), options)
    options = options._replace(
        open=None if marks.open is None else marks_as_text(marks.open),
        walls=None if marks.walls is None else marks_as_text(marks.walls),
        terrain=[(marks_as_text(mark), cost) for mark, cost in marks.terrain.items()],
    )
    if costs is not None:
        return _native.read_costs(costs_of_cells(costs), options)
    return _native.read_graph(*source_of(edges if grid is None else grid, options))


def _part_of(graph: _native.Graph, options: ReadingOptions, name: str, part: Any) -> Span | None:
    """The positions of the starts or the targets, which are given in the graph's own terms."""
    if part is None:
        return None
    if options.labels:
        position = graph.position_of(label_text(name, part))
        if position is None:
            raise ValueError(f"with labels, {name} is one label, and {part!r} is none")
        return Span(position, position)
    if graph.has_ids():
        bounds = Bounds(name, -(2**63), 2**63 - 1)
        first, last = (bounds.check(exact_id(name, end)) for end in _ends(name, part))
        found = graph.positions_between_ids(first, last)
        if found is None:
            raise ValueError(f"{name}={part!r} holds no id of the graph")
        return Span(*found)
    size = graph.grid_size()
    if size is None or not options.is_grid or not is_cell(part):
        return _part(name, part)
    position = Grid(*size).position("the cell", *part)
    if graph.is_wall(position):
        raise ValueError(f"{name}={part!r} is a wall, so it has no routes")
    return Span(position, position)


def _position(name: str, value: object) -> int:
    return Bounds(name, 0, _native.LARGEST_POSITION).check(value)


def _part(name: str, part: object) -> Span | None:
    if part is None:
        return None
    first, last = _ends(name, part)
    return Span(_position(name, first), _position(name, last))


def _ends(name: str, part: object) -> tuple[object, ...]:
    if not isinstance(part, range):
        return part if isinstance(part, tuple) else (part, part)
    if part.step != 1 or not part:
        raise ValueError(f"{name} must be a range with step 1 that is not empty, not {part}")
    return part[0], part[-1]


def _edges(moves: Mapping[str, MoveFunction], span: Span) -> Iterator[tuple[int, int, int, str]]:
    """Call each function at each position, and yield each move as from, to, cost and name."""
    for name, function in moves.items():
        if not isinstance(name, str) or not callable(function):
            raise TypeError(f"move {name!r} needs a string for a name, and a function")
    for position in range(span.first, span.last + 1):
        for name, function in moves.items():
            try:
                result = function(position)
            except Exception as error:
                message = f"move {name!r} at position {position} raised {error!r}"
                raise ValueError(message) from error
            if result is None:
                continue
            after, cost = result if isinstance(result, tuple) and len(result) == 2 else (result, 1)
            if type(after) is not int or type(cost) is not int or not 0 <= cost < 2**32:
                place = f" from move {name!r} at position {position}"
                after = integer("the result", after, place)
                cost = Bounds("the cost", 0, 2**32 - 1).check(cost, place)
            if span.first <= after <= span.last:
                yield position, after, cost, name
