"""The `Table` class, and the functions that ask the classic table."""

from __future__ import annotations

import math
from collections.abc import Callable
from os import PathLike
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from hideseek import _native
from hideseek._arguments import Bounds, Checked, Position, at, flat_pair
from hideseek._cells import Grid, has_cells
from hideseek._labels import Label
from hideseek._matrices import Matrices
from hideseek._naming import Naming
from hideseek._units import NO_ANSWER, Units, no_route


class Table:
    """Every distance for one set of rules. Get one from `classic`, `generate` or `Table.open`.

    A position outside `min..=max` raises `ValueError`. Threads can share a table, and it pickles
    with its contents, so a worker needs no file.

    A table with labels takes and gives only labels. They come out as strings, and a number or a
    tuple that goes in stands for its text. A table with ids takes and gives only ids. On a map, a
    tuple `(x, y)` is a cell, and a route that is asked for with one is given in cells.
    """

    __slots__ = (
        "_max",
        "_min",
        "_moves",
        "_naming",
        "_native",
        "_reading",
        "_starts",
        "_targets",
        "_units",
    )

    def __init__(self, native: _native.Table, reading: str | None = None, /) -> None:
        if not isinstance(native, _native.Table):
            raise TypeError("get a table from Table.open, hideseek.generate or hideseek.classic")
        self._native = native
        self._reading = reading
        size = native.grid_size()
        grid = None if size is None else Grid(*size)
        self._naming = Naming(native, native.has_labels(), native.has_ids(), grid)
        rules = native.rules()
        self._moves = rules.moves
        self._min = rules.min
        self._max = rules.max
        whole = (rules.min, rules.max)
        self._starts = Bounds("start", *native.starts(), is_part=native.starts() != whole)
        self._targets = Bounds("target", *native.targets(), is_part=native.targets() != whole)
        # A shortest route visits no position twice.
        fits_int32 = (self._max - self._min) * rules.highest_cost < 2**31
        self._units = Units(native.decimals(), fits_int32)

    @staticmethod
    def open(path: str | PathLike[str], *, mmap: bool = False, checksum: bool = True) -> Table:
        """Read a table file. Raises `OSError`, or `ValueError` if it is no sound table.

        `mmap=True` maps the file instead of copying it. Nothing may then write to it or truncate
        it, or the process dies. With `checksum=False` damage gives wrong answers, and a mapped
        file opens in constant time.
        """
        return Table(_native.Table.open(path, mmap, checksum))

    @property
    def moves(self) -> str:
        """The move list, such as `+1,-1,*2`, or the number of listed moves."""
        return self._moves

    @property
    def min(self) -> int:
        """The lowest position."""
        return self._min

    @property
    def max(self) -> int:
        """The highest position."""
        return self._max

    @property
    def starts(self) -> range:
        """The starts that the table holds: every position, unless it is a part.

        With labels or ids, these are indices into `nodes`, as `min`, `max` and `targets` are.
        """
        return range(self._starts.low, self._starts.high + 1)

    @property
    def targets(self) -> range:
        """The targets that the table holds: every position, unless it is a part."""
        return range(self._targets.low, self._targets.high + 1)

    @property
    def labels(self) -> list[str] | None:
        """The label of each position, or `None` if the table has no labels."""
        return self._native.labels_of(range(self._max + 1)) if self._naming.has_labels else None

    @property
    def nodes(self) -> NDArray[Any]:
        """Every node, as the table takes it: its label, its id or its position.

        The walls of a map are left out, and so are wide gaps in a graph's numbering.
        """
        if self._naming.has_labels:
            return np.array(self.labels, object)
        return self._native.nodes()

    @property
    def width(self) -> int | None:
        """The number of columns of the map, or `None` if the table records none."""
        return None if self._naming.grid is None else self._naming.grid.width

    @property
    def height(self) -> int | None:
        """The number of rows of the map, or `None` if the table records none."""
        return None if self._naming.grid is None else self._naming.grid.height

    @property
    def decimals(self) -> int:
        """How many decimals the distances have. Unless it is 0, they are floats."""
        return self._units.decimals

    @property
    def reading(self) -> str | None:
        """How `generate` read a graph, in a line or two. It is not saved with the table."""
        return self._reading

    def save(self, path: str | PathLike[str]) -> None:
        """Write the table to a file, replacing any old one atomically."""
        self._native.save(path)

    def position(self, x: ArrayLike, y: ArrayLike) -> Any:
        """The position of a cell of the map, or an array of positions for arrays of `x` and `y`."""
        if np.ndim(x) == 0 and np.ndim(y) == 0:
            return self._map().position("the cell", x, y)
        return self._map().positions("the cell", x, y, mask=False).values

    def cell(self, positions: ArrayLike) -> tuple[Any, Any]:
        """The `(x, y)` of a position on the map, or two arrays for an array of positions."""
        return self._map().coordinates(positions)

    def distance(self, start: Position | Label, target: Position | Label) -> Any:
        """The cost of a cheapest route, or `None` if there is no route.

        It is an `int`, or a `float` if the table has decimals.
        """
        whole = self._native.distance(*self._pair(start, target))
        return self._units.distance(whole) if whole is not None and self._units.decimals else whole

    def distances(
        self,
        starts: ArrayLike,
        targets: ArrayLike,
        *,
        errors: Literal["raise", "mask"] = "raise",
        dtype: DTypeLike | None = None,
    ) -> NDArray[Any]:
        """The distance of each pair. It releases the GIL unless the batch is small.

        The arguments hold integers or whole floats, and broadcast as in NumPy. They may also hold
        the table's labels or ids, or be cells or lists of cells.

        If the table has decimals, the result is `float64`, with `inf` where there is no route.
        Otherwise it has -1 there, and is `int32`, or `int64` if the costs and the range allow a
        distance of 2**31. `dtype` chooses another type, which marks no route with `inf`, with -1
        or, if it is unsigned, with its highest value.

        With `errors="mask"` the result is a masked array, in which pairs with a missing or unknown
        end are masked.
        """
        if dtype is None and errors == "raise":
            few = self._native.few_distances(starts, targets, self._units.fits_int32)
            if few is not None:
                return few
        wanted = self._units.dtype(dtype)
        start, target = self._batch(starts, targets, errors)
        out = np.empty(np.broadcast_shapes(start.values.shape, target.values.shape), np.uint32)
        if out.size:
            flat_ends = flat_pair(start.values, target.values)
            first_outside = self._native.distances_into(*flat_ends, out.reshape(-1))
            if first_outside is not None:
                index = np.unravel_index(first_outside, out.shape)
                all_starts, all_targets = np.broadcast_arrays(start.values, target.values)
                # This raises the error, unless another thread has mended the pair meanwhile.
                self._starts.check(all_starts[index], at(index))
                self._targets.check(all_targets[index], at(index))
                raise ValueError(f"the pair{at(index)} changed while it was being read")
        if errors == "raise":
            return self._units.distances(out, wanted)
        mask = np.broadcast_to(start.is_bad | target.is_bad, out.shape).copy()
        out[mask] = NO_ANSWER
        found = self._units.distances(out, wanted)
        return np.ma.MaskedArray(found, mask, fill_value=no_route(wanted))

    def matrix(
        self,
        starts: ArrayLike | None = None,
        targets: ArrayLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        threads: int = 0,
    ) -> NDArray[Any]:
        """The distance from each start to each target, with a row for each start.

        The nodes are given as for `distances`, and `None` stands for `nodes`, or for those of them
        that a part holds. The result is `float64`, with `inf` where there is no route, unless
        `dtype` chooses another type. It releases the GIL, and 0 threads means one per core. A
        result that cannot fit in memory raises `MemoryError`.
        """
        return self._matrices(dtype, threads).matrix(starts, targets)

    def nearest(
        self,
        starts: ArrayLike | None,
        targets: ArrayLike | None,
        *,
        dtype: DTypeLike | None = None,
        threads: int = 0,
    ) -> tuple[NDArray[Any], NDArray[np.int64]]:
        """The distance from each start to its nearest target, and that target's index.

        Of several that tie, it takes the first. A start with a route to none gets `inf` and -1.
        The arguments are as for `matrix`, which is never built.
        """
        return self._matrices(dtype, threads).nearest(starts, targets)

    def within(
        self,
        starts: ArrayLike | None,
        radius: float,
        targets: ArrayLike | None = None,
        *,
        dtype: DTypeLike | None = None,
        threads: int = 0,
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[Any]]:
        """Each pair whose distance is at most `radius`, as three arrays.

        They are indices into `starts`, indices into `targets`, and the distances. The pairs of
        each start go from the nearest, and keep the order of `targets` where they tie. The other
        arguments are as for `matrix`, which is never built.
        """
        return self._matrices(dtype, threads).within(starts, radius, targets)

    def field(
        self, targets: ArrayLike | None, *, dtype: DTypeLike | None = None, threads: int = 0
    ) -> NDArray[Any]:
        """The distance from each cell of the map to its nearest target, indexed `[y, x]`.

        A wall, or a cell with a route to none, gets `inf`. The arguments are as for `matrix`.
        """
        return self._matrices(dtype, threads).field(self._map(), targets)

    def next_position(self, start: Position | Label, target: Position | Label) -> Any:
        """The node after the first move of a shortest route.

        It is `None` at the target and where there is no route, and its time does not depend on the
        length of the route. It raises `ValueError` if the table holds only some starts, or if only
        free moves are left and they may form a cycle.
        """
        position = self._native.next_position(*self._pair(start, target))
        return None if position is None else self._naming.named([position], start, target)[0]

    def next_positions(
        self, starts: ArrayLike, targets: ArrayLike, *, errors: Literal["raise", "mask"] = "raise"
    ) -> NDArray[Any]:
        """`next_position` for each pair, as `int64` with -1 for none. It releases the GIL.

        The arguments are as for `distances`. If they have cells, the result has one more axis, for
        x and y. With labels or ids it holds objects, and `None` for none, since -1 may be an id.
        """
        start, target = self._batch(starts, targets, errors)
        all_starts, all_targets, is_bad = np.broadcast_arrays(
            start.values, target.values, start.is_bad | target.is_bad
        )
        is_asked = ~is_bad
        answers = np.empty(np.count_nonzero(is_asked), np.uint32)
        if answers.size:
            flat_starts, flat_targets = flat_pair(all_starts[is_asked], all_targets[is_asked])
            refused = self._native.next_positions_into(flat_starts, flat_targets, answers)
            if refused is not None:
                place = at(np.argwhere(is_asked)[refused].tolist())
                self._refuse_next(flat_starts[refused], flat_targets[refused], place)
        found: NDArray[Any] = np.full(is_asked.shape, -1, np.int64)
        found[is_asked] = np.where(answers == NO_ANSWER, -1, answers.astype(np.int64))
        if self._naming.has_labels or self._naming.has_ids:
            found = self._naming.as_objects(found)
        elif self._naming.grid and (has_cells(starts) or has_cells(targets)):
            found = self._naming.grid.cells(found)
            is_bad = np.stack([is_bad, is_bad], axis=-1)
        return found if errors == "raise" else np.ma.MaskedArray(found, is_bad.copy())

    def path(self, start: Position | Label, target: Position | Label) -> list[Any] | None:
        """The nodes of one shortest route, both ends included, or `None` if there is no route."""
        route = self._native.path(*self._pair(start, target))
        return None if route is None else self._naming.named(route, start, target)

    def path_moves(self, start: Position | Label, target: Position | Label) -> list[str] | None:
        """The names of the moves along `path`, or `None` if there is no route."""
        return self._native.path_moves(*self._pair(start, target))

    def count(self, start: Position | Label, target: Position | Label) -> int | float:
        """The exact number of shortest routes, or `math.inf` if free moves form a cycle on one."""
        digits = self._native.count(*self._pair(start, target))
        return math.inf if digits is None else int.from_bytes(digits, "little")

    def _matrices(self, dtype: DTypeLike | None, threads: int) -> Matrices:
        wanted = self._units.dtype(np.float64 if dtype is None else dtype)
        count = Bounds("threads", 0, 2**31).check(threads)
        return Matrices(
            self._native,
            self._units,
            self._starts,
            self._targets,
            self._naming.positions,
            count,
            wanted,
        )

    def _batch(self, starts: ArrayLike, targets: ArrayLike, errors: str) -> tuple[Checked, Checked]:
        if errors not in ("raise", "mask"):
            raise ValueError(f"errors is 'raise' or 'mask', not {errors!r}")
        start = self._naming.positions(self._starts, starts, mask=errors == "mask")
        target = self._naming.positions(self._targets, targets, mask=errors == "mask")
        return start, target

    def _refuse_next(self, start: object, target: object, place: str) -> None:
        """Raise the error of a pair of positions that has no next move."""
        pair = self._starts.check(start, place), self._targets.check(target, place)
        try:
            self._native.next_position(*pair)
        except ValueError as error:
            raise ValueError(f"the pair{place}: {error}") from None

    def _map(self) -> Grid:
        if self._naming.grid is None:
            raise ValueError("the table records no map; generate it from a grid")
        return self._naming.grid

    def _pair(self, start: object, target: object) -> tuple[int, int]:
        naming = self._naming
        if naming.has_labels or naming.has_ids or naming.grid:
            return naming.position(self._starts, start), naming.position(self._targets, target)
        return self._starts.check(start), self._targets.check(target)

    def __reduce__(self) -> tuple[Callable[..., Table], tuple[bytes, ...]]:
        return (classic, ()) if self is _CLASSIC else (_from_bytes, (self._native.as_bytes(),))

    def __repr__(self) -> str:
        if self._naming.has_labels or self._naming.has_ids:
            names = "labels" if self._naming.has_labels else "ids"
            return f"<hideseek.Table {self._moves} between {self._max + 1} {names}>"
        if self._naming.grid:
            return f"<hideseek.Table {self._moves} on a map of {self.width} by {self.height}>"
        return f"<hideseek.Table {self._moves} on {self._min}..={self._max}>"


_CLASSIC = Table(_native.Table.classic())


# Stored pickles name this function, so it keeps its name and its module.
def _from_bytes(data: bytes) -> Table:
    return Table(_native.Table.from_bytes(data))


def classic() -> Table:
    """The built-in table for +1, -1 and *2 on 0..=100000."""
    return _CLASSIC


def distance(start: Position, target: Position) -> int:
    """The fewest moves +1, -1 and *2 from `start` to `target`, on 0..=100000."""
    found: int | None = _CLASSIC.distance(start, target)
    assert found is not None, "the classic rules join every pair"
    return found


def distances(
    starts: ArrayLike,
    targets: ArrayLike,
    *,
    errors: Literal["raise", "mask"] = "raise",
    dtype: DTypeLike | None = None,
) -> NDArray[Any]:
    """The classic distance of each pair; see `Table.distances`."""
    return _CLASSIC.distances(starts, targets, errors=errors, dtype=dtype)
