"""Goes between a table's positions and the labels, ids or cells by which its caller knows them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hideseek import _native
from hideseek._arguments import Bounds, Checked, positions
from hideseek._cells import Grid, has_cells, is_cell
from hideseek._ids import IdEnd
from hideseek._labels import LabelledEnd


class Naming(NamedTuple):
    """How one table names its nodes."""

    native: _native.Table
    has_labels: bool
    has_ids: bool
    grid: Grid | None

    def named(self, route: list[int], start: object = None, target: object = None) -> list[Any]:
        """The nodes at some positions, in the terms in which a pair was asked for."""
        if self.has_labels:
            return self.native.labels_of(route)
        if self.has_ids:
            return self.native.ids_of(route)
        if self.grid and (is_cell(start) or is_cell(target)):
            return [self.grid.cell(position) for position in route]
        return route

    def as_objects(self, found: NDArray[np.int64]) -> NDArray[np.object_]:
        nodes = np.full(found.shape, None, object)
        nodes[found >= 0] = np.array(self.named(found[found >= 0].tolist()), object)
        return nodes

    def positions(self, bounds: Bounds, values: ArrayLike, mask: bool) -> Checked:
        if self.has_labels:
            return LabelledEnd(self.native, bounds).positions(values, mask)
        if self.has_ids:
            return IdEnd(self.native, bounds).positions(values, mask)
        if self.grid and has_cells(values):
            return self.grid.ends(bounds, values, mask)
        return positions(bounds, values, mask)

    def position(self, bounds: Bounds, value: Any) -> int:
        if self.has_labels:
            return LabelledEnd(self.native, bounds).position(value)
        if self.has_ids:
            return IdEnd(self.native, bounds).position(value)
        if self.grid and is_cell(value):
            return bounds.check(self.grid.position(bounds.name, *value))
        return bounds.check(value)
