"""Turns the cells of a map into positions, and back.

A cell is a tuple `(x, y)`. Lists and arrays of numbers stay positions, whatever their shape.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hideseek._arguments import Bounds, Checked, at, integer, is_missing, positions

Cell = tuple[int, int]


def is_cell(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and not has_cells(list(value))


def has_cells(values: Any) -> bool:
    """Whether the starts or the targets of a call are a cell, or have one among them."""
    if getattr(values, "dtype", None) is np.dtype(object):
        values = np.asarray(values).tolist()
    if not isinstance(values, list | tuple):
        return False
    is_nested = any(issubclass(kind, list | tuple) for kind in set(map(type, values)))
    if is_nested:
        return any(map(has_cells, values))
    return isinstance(values, tuple) and len(values) == 2


class Grid(NamedTuple):
    """The size of a map."""

    width: int
    height: int

    def position(self, name: str, x: object, y: object, place: str = "") -> int:
        column = integer("x", x, place)
        row = integer("y", y, place)
        if not (0 <= column < self.width and 0 <= row < self.height):
            raise ValueError(
                f"{name} ({column}, {row}){place} is outside the map, which is "
                f"{self.width} wide and {self.height} high"
            )
        return row * self.width + column

    def positions(self, name: str, xs: ArrayLike, ys: ArrayLike, mask: bool) -> Checked:
        """The same for arrays, which broadcast. With `mask`, a cell outside the map is marked."""
        columns = positions(Bounds("x", 0, self.width - 1), xs, mask=True)
        rows = positions(Bounds("y", 0, self.height - 1), ys, mask=True)
        found = np.asarray(
            rows.values.astype(np.int64) * self.width + columns.values.astype(np.int64)
        )
        is_bad = np.broadcast_to(columns.is_bad | rows.is_bad, found.shape)
        if not mask and is_bad.any():
            first = np.unravel_index(np.argmax(is_bad), found.shape)
            x, y = (_item(values, found.shape, first) for values in (xs, ys))
            self.position(name, x, y, at(first))
        return Checked(found, is_bad)

    def cell(self, position: int) -> Cell:
        return position % self.width, position // self.width

    def coordinates(self, values: ArrayLike) -> tuple[Any, Any]:
        """The x and the y of one position, or of each in an array."""
        bounds = Bounds("position", 0, self.width * self.height - 1)
        if np.ndim(values) == 0:
            return self.cell(bounds.check(values))
        found = positions(bounds, values, mask=True)
        if found.is_bad.any():
            first = np.unravel_index(np.argmax(found.is_bad), found.values.shape)
            bounds.check(_item(values, found.values.shape, first), at(first))
        rows, columns = np.divmod(found.values.astype(np.int64), self.width)
        return columns, rows

    def ends(self, bounds: Bounds, values: Any, mask: bool) -> Checked:
        """Convert the starts or the targets of a batch that has cells."""
        if not isinstance(values, list | tuple):
            values = np.asarray(values).tolist()
        are_plain = set(map(type, values)) == {tuple} and set(map(len, values)) == {2}
        if not are_plain or not is_cell(values[0]):
            return positions(bounds, self._one_by_one(bounds.name, values, mask, ()), mask)
        xs = [x for x, _ in values]
        ys = [y for _, y in values]
        found = self.positions(bounds.name, xs, ys, mask)
        return positions(bounds, np.ma.MaskedArray(found.values, found.is_bad), mask)

    def _one_by_one(self, name: str, value: Any, mask: bool, index: tuple[int, ...]) -> Any:
        """The value with a position in place of each cell, or `None` for one to be masked."""
        if is_cell(value):
            if mask and any(map(is_missing, value)):
                return None
            try:
                return self.position(name, value[0], value[1], at(index))
            except ValueError:
                if mask:
                    return None
                raise
        if isinstance(value, list | tuple):
            items = enumerate(value)
            return [self._one_by_one(name, item, mask, (*index, own)) for own, item in items]
        return value

    def cells(self, found: NDArray[np.int64]) -> NDArray[np.int64]:
        """The x and the y of each position along one more axis, with -1 for both where it is."""
        cells = np.stack([found % self.width, found // self.width], axis=-1)
        return np.where(found[..., np.newaxis] < 0, -1, cells)


def _item(values: ArrayLike, shape: tuple[int, ...], index: tuple[np.intp, ...]) -> object:
    objects: NDArray[Any] = np.ma.asarray(values, dtype=object)
    if np.broadcast_to(np.ma.getmaskarray(objects), shape)[index]:
        return np.ma.masked
    return np.broadcast_to(np.asarray(objects), shape)[index]
