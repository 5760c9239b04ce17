"""Answers the questions about a list of starts and a list of targets."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from hideseek import _native
from hideseek._arguments import Bounds, Checked, at
from hideseek._cells import Grid
from hideseek._units import NO_ANSWER, Units

# A matrix is converted in blocks of about so many distances, and Ctrl-C is heard between them.
_BLOCK = 1 << 22


class Nodes(NamedTuple):
    """The positions at one end. A range stays one until its size is known to be bearable."""

    positions: NDArray[np.uint32] | range
    shape: tuple[int, ...]

    def flat(self) -> NDArray[np.uint32]:
        if isinstance(self.positions, range):
            return np.arange(self.positions.start, self.positions.stop, dtype=np.uint32)
        return self.positions


class Matrices(NamedTuple):
    """A table, and the settings of one call."""

    native: _native.Table
    units: Units
    starts: Bounds
    targets: Bounds
    convert: Callable[[Bounds, ArrayLike, bool], Checked]
    threads: int
    dtype: np.dtype[Any]

    def matrix(self, starts: ArrayLike | None, targets: ArrayLike | None) -> NDArray[Any]:
        rows = self._nodes(self.starts, starts)
        columns = self._nodes(self.targets, targets)
        out = _empty(rows.shape + columns.shape, self.dtype)
        if not out.size:
            return out
        all_starts = rows.flat()
        all_targets = columns.flat()
        height = max(1, _BLOCK // len(all_targets))
        is_direct = self.dtype == np.uint32
        scratch = np.empty(0 if is_direct else min(out.size, height * len(all_targets)), np.uint32)
        by_rows = out.reshape(len(all_starts), -1)
        for first in range(0, len(all_starts), height):
            block = by_rows[first : first + height].reshape(-1)
            wholes = block if is_direct else scratch[: len(block)]
            self.native.matrix_into(
                all_starts[first : first + height], all_targets, self.threads, wholes
            )
            if not is_direct:
                self.units.write(wholes, block)
        return out

    def nearest(
        self, starts: ArrayLike | None, targets: ArrayLike | None
    ) -> tuple[NDArray[Any], NDArray[np.int64]]:
        rows = self._nodes(self.starts, starts)
        wholes, indices = self._nearest(rows, self._list(self.targets, targets))
        return self.units.distances(wholes, self.dtype), indices

    def within(
        self, starts: ArrayLike | None, radius: float, targets: ArrayLike | None
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[Any]]:
        if isinstance(radius, bool) or not isinstance(radius, Real):
            raise TypeError(f"the radius is a number, not {radius!r}")
        # A narrow float stands for the decimal that it prints as, which may be a little more.
        distance = float(str(radius)) if isinstance(radius, np.floating) else float(radius)
        all_starts = self._list(self.starts, starts)
        all_targets = self._list(self.targets, targets)
        of_starts, of_targets, wholes = self.native.within(
            all_starts, all_targets, distance, self.threads
        )
        return of_starts, of_targets, self.units.distances(wholes, self.dtype)

    def field(self, grid: Grid, targets: ArrayLike | None) -> NDArray[Any]:
        if self.starts.is_part:
            raise ValueError("a field needs every start, and the table holds only some")
        goals = self._list(self.targets, targets)
        cells = self._nodes(self.starts, None)
        wholes = np.full(grid.height * grid.width, NO_ANSWER, np.uint32)
        wholes[cells.flat()] = self._nearest(cells, goals)[0]
        # Even a wall reaches itself.
        wholes[goals] = 0
        return self.units.distances(wholes.reshape(grid.height, grid.width), self.dtype)

    def _nearest(
        self, starts: Nodes, targets: NDArray[np.uint32]
    ) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
        indices = _empty(starts.shape, np.int64)
        wholes = _empty(starts.shape, np.uint32)
        self.native.nearest_into(
            starts.flat(), targets, self.threads, wholes.reshape(-1), indices.reshape(-1)
        )
        return wholes, indices

    def _list(self, bounds: Bounds, values: ArrayLike | None) -> NDArray[np.uint32]:
        """Nodes that the answer refers to by a single index."""
        nodes = self._nodes(bounds, values)
        if len(nodes.shape) > 1:
            raise ValueError(
                f"the {bounds.name}s must be one list of nodes, not of the shape {nodes.shape}"
            )
        return nodes.flat()

    def _nodes(self, bounds: Bounds, values: ArrayLike | None) -> Nodes:
        if values is None:
            some = self.native.nodes_between(bounds.low, bounds.high)
            every = range(bounds.low, bounds.high + 1) if some is None else some
            return Nodes(every, (len(every),))
        found = self.convert(bounds, values, False).values
        if found.size and not bounds.low <= int(found.min()) <= int(found.max()) <= bounds.high:
            for index in np.argwhere((found < bounds.low) | (found > bounds.high))[:1]:
                bounds.check(found[tuple(index)], at(index))
        return Nodes(found.astype(np.uint32).reshape(-1), found.shape)


def _empty(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    try:
        return np.empty(shape, dtype)
    except (MemoryError, ValueError):
        gigabytes = math.prod(shape) * np.dtype(dtype).itemsize / 1e9
        sides = " by ".join(map(str, shape))
        raise MemoryError(
            f"not enough memory for an answer of {sides}, which takes {gigabytes:,.1f} GB; "
            "ask for less at a time"
        ) from None
