"""Turns what callers pass into integers and arrays, without ever wrapping or rounding."""

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray


def integer(name: str, value: SupportsIndex, low: int, high: int, place: str = "") -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} {value!r}{place} is not an integer") from None
    if not low <= number <= high:
        raise ValueError(f"{name} {number}{place} is outside the range {low}..={high}")
    return number


def at(index: Sequence[SupportsIndex]) -> str:
    numbers = tuple(map(int, index))
    if not numbers:
        return ""
    return f" at index {numbers[0] if len(numbers) == 1 else numbers}"


def positions(name: str, values: ArrayLike, low: int, high: int) -> NDArray[Any]:
    """An aligned array of 32-bit or 64-bit integers in this machine's byte order."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        first = np.argwhere(np.ma.getmaskarray(values))[0].tolist()
        raise ValueError(f"the {name}{at(first)} is masked")
    array = np.asarray(values)
    if array.dtype.kind in "iu":
        dtype = np.int32 if array.itemsize < 4 else array.dtype.newbyteorder("=")
        return np.require(array, dtype, "A")
    if array.dtype.kind == "b":
        raise TypeError(f"{name}s must be integers, not booleans")

    # NumPy makes floats or objects of integers that are huge, or mixed with missing values.
    objects = np.asarray(values, dtype=object)
    checked = np.empty(objects.shape, np.uint32)
    for index, value in np.ndenumerate(objects):
        checked[index] = integer(name, value, low, high, at(index))
    return checked
