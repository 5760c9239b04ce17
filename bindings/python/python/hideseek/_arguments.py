"""Turns what callers pass into integers and arrays, without ever wrapping or rounding."""

import operator
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

Position = SupportsIndex | float
Mask = NDArray[np.bool_] | np.bool_

# Each of these can pass for an integer.
_IMPOSTORS = (bool, np.bool_, np.timedelta64, np.datetime64)


def integer(name: str, value: object, place: str = "") -> int:
    if np.ma.is_masked(value):
        raise ValueError(f"the {name}{place} is masked")
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return int(value)
    try:
        if not isinstance(value, _IMPOSTORS):
            return operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        pass
    remark = " but missing" if _is_missing(value) else ""
    raise TypeError(f"{name} {value!r}{place} is not an integer{remark}")


class End(NamedTuple):
    """A named number, and what it may be."""

    name: str
    low: int
    high: int
    is_part: bool = False

    def check(self, value: object, place: str = "") -> int:
        # On its own, `True` is the integer that Python says it is.
        is_int = type(value) is int or (type(value) is bool and not place)
        number = int(value) if is_int else integer(self.name, value, place)  # type: ignore[call-overload]
        if not self.low <= number <= self.high:
            bounds = f"table's part, the {self.name}s" if self.is_part else "range"
            raise ValueError(
                f"{self.name} {number}{place} is outside the {bounds} {self.low}..={self.high}"
            )
        return number


def at(index: Sequence[SupportsIndex]) -> str:
    numbers = tuple(map(int, index))
    if not numbers:
        return ""
    return f" at index {numbers[0] if len(numbers) == 1 else numbers}"


def positions(end: End, values: ArrayLike, mask: bool) -> tuple[NDArray[Any], Mask]:
    """An array of integers, and with `mask` which of them stand in for a missing or outlying value.

    Without `mask`, integers are left for the lookup to check, which costs it nothing.
    """
    array = np.asarray(values)
    if array.dtype.kind in "bmMc" and array.size:
        raise TypeError(f"{end.name}s must be integers, not {array.dtype}")
    if isinstance(values, Sequence) and (array.dtype.kind not in "iuf" or _has_impostor(values)):
        array = np.asarray(values, dtype=object)
    bad: Mask = np.ma.getmask(values) if isinstance(values, np.ma.MaskedArray) else np.False_
    if array.dtype.kind not in "iuf":
        array = _from_objects(end, array.astype(object), np.broadcast_to(bad, array.shape), mask)
    if array.dtype.kind == "f":
        # A narrower float would round the bounds.
        array = array.astype(np.promote_types(array.dtype, np.float64), copy=False)
        is_fraction = (array != np.floor(array)) & ~np.isnan(array) & ~bad
        _refuse_first(end, values, array, is_fraction)
    if mask or array.dtype.kind == "f":
        bad = bad | ~((array >= end.low) & (array <= end.high))
    if not mask:
        _refuse_first(end, values, array, bad)
    elif bad.any():
        array = np.where(bad, np.uint32(end.low), array)
    return (array.astype(np.uint32) if array.dtype.kind == "f" else array), bad


def flat_pair(starts: NDArray[Any], targets: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Both broadcast to one dimension of aligned 32-bit or 64-bit integers."""
    shape = np.broadcast_shapes(starts.shape, targets.shape)

    def flat(array: NDArray[Any]) -> NDArray[Any]:
        dtype = np.int32 if array.itemsize < 4 else array.dtype.newbyteorder("=")
        line = np.broadcast_to(np.require(array, dtype, "A"), shape).reshape(-1)
        # rust-numpy aborts on two strides of 0 over the same memory, so each gets its own.
        return np.broadcast_to(line[:1].copy(), line.shape) if line.strides == (0,) else line

    return flat(starts), flat(targets)


def _refuse_first(end: End, values: ArrayLike, array: NDArray[Any], bad: Mask) -> None:
    if bad.any():
        index = np.unravel_index(np.argmax(bad), array.shape)
        # The caller's own value is exact where NumPy has rounded it to a float.
        is_own = isinstance(values, np.ma.MaskedArray | Sequence)
        source = np.ma.asarray(values, dtype=object) if is_own else array
        value = source[index]
        end.check(value.item() if isinstance(value, np.generic) else value, at(index))


def _is_missing(value: object) -> bool:
    if isinstance(value, float | np.floating):
        return bool(np.isnan(value))
    pandas_missing = getattr(sys.modules.get("pandas"), "NA", None)
    return value is None or value is pandas_missing or value is np.ma.masked


def _has_impostor(values: Sequence[Any]) -> bool:
    """NumPy turns a boolean or a masked value among numbers into a number."""
    if isinstance(values, range):
        return False
    kinds = set(map(type, values))
    if any(issubclass(kind, (*_IMPOSTORS, np.ma.MaskedArray)) for kind in kinds):
        return True
    return any(issubclass(kind, list | tuple | np.ndarray) for kind in kinds) and any(
        _has_impostor(row) if isinstance(row, list | tuple) else np.asarray(row).dtype.kind == "b"
        for row in values
    )


def _from_objects(end: End, objects: NDArray[Any], hidden: Mask, mask: bool) -> NDArray[np.int64]:
    """-1 stands for a value that is to be masked."""
    numbers = np.full(objects.size, -1, np.int64)
    for flat, (value, is_hidden) in enumerate(zip(objects.flat, hidden.flat, strict=True)):
        if type(value) is int and end.low <= value <= end.high:
            numbers[flat] = value
        elif not is_hidden and not (mask and _is_missing(value)):
            place = at(np.unravel_index(flat, objects.shape))
            number = integer(end.name, value, place) if mask else end.check(value, place)
            numbers[flat] = number if end.low <= number <= end.high else -1
    return numbers.reshape(objects.shape)
