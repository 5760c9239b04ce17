"""Turns labels into positions.

A table stores its labels as text. A whole number stands for its digits, and a tuple, such as a
node of a networkx grid, for what `str` makes of it.
"""

from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from hideseek import _native
from hideseek._arguments import Bounds, Checked, at, is_missing, without_dictionaries
from hideseek._ids import exact_id

Label = str | SupportsIndex | tuple[Any, ...]

# What `positions_of` gives for a value that is neither a plain string nor a plain integer.
_UNUSUAL = -2


def label_text(name: str, value: object, place: str = "") -> str:
    """The label that `value` stands for. `name` and `place` are for the message."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple):
        return str(tuple(item.item() if isinstance(item, np.generic) else item for item in value))
    try:
        return str(exact_id(name, value, place))
    except TypeError:
        remark = " but missing" if is_missing(value) else ""
        raise TypeError(f"{name} {value!r}{place} is not a label{remark}") from None


class LabelledEnd(NamedTuple):
    """The starts or the targets of a table with labels."""

    native: _native.Table
    bounds: Bounds

    def position(self, value: object, place: str = "") -> int:
        name = self.bounds.name
        position = self.native.position_of(label_text(name, value, place))
        if position is None:
            raise ValueError(f"{name} {value!r}{place} is not a label of the table")
        if not self.bounds.low <= position <= self.bounds.high:
            raise ValueError(
                f"{name} {value!r}{place} is not among the {name}s of the table's part"
            )
        return position

    def positions(self, values: ArrayLike, mask: bool) -> Checked:
        """Convert a batch. With `mask`, a label that is missing or unknown is marked."""
        objects = _as_objects(without_dictionaries(values))
        flat = objects.ravel().tolist()
        found = self.native.positions_of(flat)
        for index in np.flatnonzero(found == _UNUSUAL):
            if not is_missing(flat[index]):
                place = at(np.unravel_index(index, objects.shape))
                position = self.native.position_of(label_text(self.bounds.name, flat[index], place))
                found[index] = -1 if position is None else position
        is_bad = (found < self.bounds.low) | (found > self.bounds.high)
        if not mask and is_bad.any():
            first = int(np.argmax(is_bad))
            self.position(flat[first], at(np.unravel_index(first, objects.shape)))
        found[is_bad] = self.bounds.low
        return Checked(found.reshape(objects.shape), is_bad.reshape(objects.shape))


def _as_objects(values: Any) -> np.ndarray[Any, np.dtype[np.object_]]:
    """An array in which a masked value is `None`, and a tuple within a list is one label."""
    if isinstance(values, np.ma.MaskedArray):
        objects = np.array(values.data, dtype=object)
        objects[np.ma.getmaskarray(values)] = None
        return objects
    if isinstance(values, list) and values and isinstance(values[0], tuple):
        return np.fromiter(values, dtype=object, count=len(values))
    return np.asarray(values, dtype=object)
