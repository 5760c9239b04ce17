"""Turns ids into positions.

An id is any 64-bit signed number. A float holds only so many digits, and an id that has lost one
is that of another node, so a float that may have is refused.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hideseek import _native
from hideseek._arguments import (
    Bounds,
    Checked,
    at,
    has_impostor,
    integer,
    is_missing,
    without_dictionaries,
)

_IDS = np.iinfo(np.int64)


def exact_id(name: str, value: object, place: str = "") -> int:
    """The whole number that `value` is. `name` and `place` are for the message."""
    number = integer(name, value, place)
    if isinstance(value, float | np.floating) and abs(number) >= _least_inexact(type(value)):
        raise ValueError(f"{name} {value!r}{place} is a float that may have lost digits")
    return number


def _least_inexact(kind: Any) -> int:
    return 2 << int(np.finfo(kind).nmant)


class IdEnd(NamedTuple):
    """The starts or the targets of a table with ids."""

    native: _native.Table
    bounds: Bounds

    def position(self, value: object, place: str = "") -> int:
        name = self.bounds.name
        number = exact_id(name, value, place)
        position = self.native.position_of_id(number) if _IDS.min <= number <= _IDS.max else None
        if position is None:
            raise ValueError(f"{name} {number}{place} is not an id of the table")
        if not self.bounds.low <= position <= self.bounds.high:
            raise ValueError(f"{name} {number}{place} is not among the {name}s of the table's part")
        return position

    def positions(self, values: ArrayLike, mask: bool) -> Checked:
        """Convert a batch. With `mask`, an id that is missing or unknown is marked."""
        array = _without_loss(without_dictionaries(values))
        if array.dtype.kind in "bmMc" and array.size:
            raise TypeError(f"{self.bounds.name}s must be integers, not {array.dtype}")
        ids, is_none = self._as_int64(array)
        found = np.empty(ids.shape, np.uint32)
        flat = np.require(ids, requirements=("C", "A")).reshape(-1)
        holds_all = self.native.positions_of_ids(
            flat, self.bounds.low, self.bounds.high, found.reshape(-1)
        )
        if holds_all and not is_none.any():
            return Checked(found, np.False_)
        is_bad = np.asarray(is_none | (found < self.bounds.low) | (found > self.bounds.high))
        if not mask:
            first = np.unravel_index(np.argmax(is_bad), is_bad.shape)
            self.position(array[first], at(first))
        found[is_bad] = self.bounds.low
        return Checked(found, is_bad)

    def _as_int64(self, array: NDArray[Any]) -> Checked:
        """The values, of which those are marked that are missing, or too large for an id."""
        is_masked = np.ma.getmask(array)
        plain = np.asarray(array)
        if plain.dtype.kind in "iu":
            is_too_large = plain > _IDS.max if not np.can_cast(plain.dtype, np.int64) else np.False_
            return Checked(plain.astype(np.int64, copy=False), is_masked | is_too_large)
        if plain.dtype.kind == "f":
            is_none = is_masked | np.isnan(plain)
            known = np.where(is_none, 0, plain)
            if ((known == np.floor(known)) & (abs(known) < _least_inexact(plain.dtype))).all():
                return Checked(known.astype(np.int64), is_none)
        return self._one_by_one(array)

    def _one_by_one(self, array: NDArray[Any]) -> Checked:
        ids = np.zeros(array.shape, np.int64)
        is_none = np.ones(array.shape, np.bool_)
        for index in np.ndindex(array.shape):
            value = array[index]
            if not is_missing(value):
                number = exact_id(self.bounds.name, value, at(index))
                if _IDS.min <= number <= _IDS.max:
                    ids[index] = number
                    is_none[index] = False
        return Checked(ids, is_none)


def _without_loss(values: Any) -> NDArray[Any]:
    """NumPy makes floats of all the integers of a list or a column, if one value is none."""
    array: NDArray[Any] = values if isinstance(values, np.ma.MaskedArray) else np.asarray(values)
    if isinstance(values, Sequence) and (array.dtype.kind not in "iu" or has_impostor(values)):
        return np.asarray(values, dtype=object)
    is_of_integers = "int" in str(getattr(values, "dtype", getattr(values, "type", ""))).lower()
    if array.dtype.kind == "f" and is_of_integers and (abs(array) >= _least_inexact(float)).any():
        listed = values.to_pylist() if hasattr(values, "to_pylist") else values.to_list()
        return np.asarray(listed, dtype=object)
    return array
