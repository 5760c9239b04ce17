"""Turns the whole numbers that a table keeps into distances in the caller's units."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hideseek import _native

# What a batch holds where there is no route, or no next move.
NO_ANSWER = np.iinfo(np.uint32).max


class Units(NamedTuple):
    """What the whole numbers of a table stand for."""

    decimals: int
    # Whether the costs and the range rule out a distance of 2**31.
    fits_int32: bool

    def distance(self, whole: int) -> int | float:
        # The quotient is the float nearest to the decimal, and so prints as that.
        return whole / int(10**self.decimals) if self.decimals else whole

    def dtype(self, asked: DTypeLike | None) -> np.dtype[Any]:
        if asked is None:
            whole = np.int32 if self.fits_int32 else np.int64
            return np.dtype(np.float64 if self.decimals else whole)
        dtype = np.dtype(asked)
        if dtype.kind not in "iuf":
            raise TypeError(f"dtype is a type of integers or of floats, not {dtype}")
        if dtype.kind != "f" and self.decimals:
            raise ValueError(
                f"the table has decimals, so its distances do not fit {dtype}; ask for floats, or "
                "generate it with decimals=0 or a scale"
            )
        return dtype

    def distances(self, wholes: NDArray[np.uint32], dtype: np.dtype[Any]) -> NDArray[Any]:
        """The distances, with `no_route(dtype)` where there is none."""
        if dtype == np.uint32 or (dtype == np.int32 and self.fits_int32):
            return wholes.view(dtype)
        if dtype == np.float64:
            floats = np.empty(wholes.shape)
            self.write(wholes.reshape(-1), floats.reshape(-1))
            return floats
        has_no_route = wholes == NO_ANSWER
        if dtype.itemsize < 8:
            self._check_fit(int(wholes.max(initial=0, where=~has_no_route)), dtype)
        values = np.asarray(wholes / float(10**self.decimals)) if self.decimals else wholes
        with np.errstate(over="ignore"):
            found: NDArray[Any] = values.astype(dtype, copy=False)
        found[has_no_route] = no_route(dtype)
        return found

    def write(self, wholes: NDArray[np.uint32], out: NDArray[Any]) -> None:
        """The same into an array. Both are flat and contiguous."""
        if out.dtype == np.float64:
            _native.floats_into(wholes, self.decimals, out)
        else:
            out[:] = self.distances(wholes, out.dtype)

    def _check_fit(self, longest: int, dtype: np.dtype[Any]) -> None:
        if dtype.kind == "f":
            highest = float(np.finfo(dtype).max)
        else:
            highest = np.iinfo(dtype).max - (dtype.kind == "u")
        if self.distance(longest) > highest:
            raise ValueError(f"the distance {self.distance(longest)} does not fit {dtype}")


def no_route(dtype: np.dtype[Any]) -> float:
    if dtype.kind == "f":
        return np.inf
    return -1 if dtype.kind == "i" else np.iinfo(dtype).max
