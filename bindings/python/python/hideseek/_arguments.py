"""Turns what callers pass into integers and arrays, without ever wrapping or rounding.

A value that is missing or out of range is *bad*. It is refused by its name and its index, unless
the caller has asked for such pairs to be masked.
"""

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
    remark = " but missing" if is_missing(value) else ""
    raise TypeError(f"{name} {value!r}{place} is not an integer{remark}")


class Span(NamedTuple):
    """Positions, with both ends included."""

    first: int
    last: int


class Limits(NamedTuple):
    """What `generate` is told apart from the moves."""

    starts: Span | None
    targets: Span | None
    threads: int
    max_size: int
    layout: str | None
    distances_only: bool


class Checked(NamedTuple):
    """An array of integers, and which of them only stand in for a bad value."""

    values: NDArray[Any]
    is_bad: Mask


class Bounds(NamedTuple):
    """What an argument is called, and the lowest and the highest number that it may be."""

    name: str
    low: int
    high: int
    is_part: bool = False

    def check(self, value: object, place: str = "") -> int:
        # On its own, `True` is the integer that Python says it is.
        is_int = type(value) is int or (type(value) is bool and not place)
        number = int(value) if is_int else integer(self.name, value, place)  # type: ignore[call-overload]
        if not self.low <= number <= self.high:
            allowed = f"table's part, the {self.name}s" if self.is_part else "range"
            raise ValueError(
                f"{self.name} {number}{place} is outside the {allowed} {self.low}..={self.high}"
            )
        return number


def at(index: Sequence[SupportsIndex]) -> str:
    """The words that give a place in an array, for a message."""
    numbers = tuple(map(int, index))
    if not numbers:
        return ""
    return f" at index {numbers[0] if len(numbers) == 1 else numbers}"


def positions(bounds: Bounds, values: ArrayLike, mask: bool) -> Checked:
    """Convert the starts or the targets of a batch. With `mask`, bad values are marked.

    Without `mask`, integers are left for the lookup to check, which costs it nothing.
    """
    values = without_dictionaries(values)
    array = np.asarray(values)
    if array.dtype.kind in "bmMc" and array.size:
        raise TypeError(f"{bounds.name}s must be integers, not {array.dtype}")
    if isinstance(values, Sequence) and (array.dtype.kind not in "iuf" or has_impostor(values)):
        array = np.asarray(values, dtype=object)
    bad: Mask = np.ma.getmask(values) if isinstance(values, np.ma.MaskedArray) else np.False_
    if array.dtype.kind not in "iuf":
        array = _from_objects(bounds, array.astype(object), np.broadcast_to(bad, array.shape), mask)
    if array.dtype.kind == "f":
        # A narrower float would round the bounds.
        array = array.astype(np.promote_types(array.dtype, np.float64), copy=False)
        is_fraction = (array != np.floor(array)) & ~np.isnan(array) & ~bad
        _refuse_first(bounds, values, array, is_fraction)
    if mask or array.dtype.kind == "f":
        bad = bad | ~((array >= bounds.low) & (array <= bounds.high))
    if not mask:
        _refuse_first(bounds, values, array, bad)
    elif bad.any():
        array = np.where(bad, np.uint32(bounds.low), array)
    return Checked(array.astype(np.uint32) if array.dtype.kind == "f" else array, bad)


def flat_pair(starts: NDArray[Any], targets: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Both broadcast to one dimension of aligned 32-bit or 64-bit integers."""
    shape = np.broadcast_shapes(starts.shape, targets.shape)

    def flat(array: NDArray[Any]) -> NDArray[Any]:
        dtype = np.int32 if array.itemsize < 4 else array.dtype.newbyteorder("=")
        flattened = np.broadcast_to(np.require(array, dtype, "A"), shape).reshape(-1)
        if flattened.strides != (0,):
            return flattened
        # rust-numpy aborts on two strides of 0 over the same memory, so each gets its own.
        return np.broadcast_to(flattened[:1].copy(), flattened.shape)

    return flat(starts), flat(targets)


def without_dictionaries(values: Any) -> Any:
    """Decode Arrow's dictionary columns. On the way to NumPy, a null in one becomes a category."""
    arrow = sys.modules.get("pyarrow")
    if arrow is None:
        return values
    if isinstance(values, arrow.ChunkedArray) and arrow.types.is_dictionary(values.type):
        return values.cast(values.type.value_type)
    if isinstance(values, arrow.Table):
        columns = [without_dictionaries(column) for column in values.columns]
        return arrow.table(columns, names=values.column_names)
    has_rows = isinstance(values, list | tuple) and values and not np.isscalar(values[0])
    return [without_dictionaries(row) for row in values] if has_rows else values


def _refuse_first(bounds: Bounds, values: ArrayLike, array: NDArray[Any], bad: Mask) -> None:
    if bad.any():
        index = np.unravel_index(np.argmax(bad), array.shape)
        # The caller's own value is exact where NumPy has rounded it to a float.
        is_own = isinstance(values, np.ma.MaskedArray | Sequence)
        source = np.ma.asarray(values, dtype=object) if is_own else array
        value = source[index]
        bounds.check(value.item() if isinstance(value, np.generic) else value, at(index))


def is_missing(value: object) -> bool:
    if isinstance(value, float | np.floating):
        return bool(np.isnan(value))
    pandas_missing = getattr(sys.modules.get("pandas"), "NA", None)
    return value is None or value is pandas_missing or value is np.ma.masked


def has_impostor(values: Sequence[Any]) -> bool:
    """NumPy turns a boolean or a masked value among numbers into a number."""
    if isinstance(values, range):
        return False
    kinds = set(map(type, values))
    if any(issubclass(kind, (*_IMPOSTORS, np.ma.MaskedArray)) for kind in kinds):
        return True
    return any(issubclass(kind, list | tuple | np.ndarray) for kind in kinds) and any(
        has_impostor(row) if isinstance(row, list | tuple) else np.asarray(row).dtype.kind == "b"
        for row in values
    )


def _from_objects(
    bounds: Bounds, objects: NDArray[Any], hidden: Mask, mask: bool
) -> NDArray[np.int64]:
    """Convert Python objects one by one. In the result, -1 stands for a value to be masked."""
    numbers = np.full(objects.size, -1, np.int64)
    for flat, (value, is_hidden) in enumerate(zip(objects.flat, hidden.flat, strict=True)):
        if type(value) is int and bounds.low <= value <= bounds.high:
            numbers[flat] = value
        elif not is_hidden and not (mask and is_missing(value)):
            place = at(np.unravel_index(flat, objects.shape))
            number = integer(bounds.name, value, place) if mask else bounds.check(value, place)
            numbers[flat] = number if bounds.low <= number <= bounds.high else -1
    return numbers.reshape(objects.shape)
