"""The public class and functions."""

from __future__ import annotations

import math
from collections.abc import Callable
from os import PathLike
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hideseek import _native
from hideseek._arguments import at, integer, positions


class Table:
    """Every distance for one set of rules. Get one from `classic`, `generate` or `Table.open`.

    A position outside `min..=max` raises `ValueError`. Threads can share a table, and it pickles
    with its contents, so a worker needs no file.
    """

    __slots__ = ("_fits_int32", "_max", "_min", "_moves", "_native")

    def __init__(self, native: _native.Table, /) -> None:
        if not isinstance(native, _native.Table):
            raise TypeError("get a table from Table.open, hideseek.generate or hideseek.classic")
        self._native = native
        moves, self._min, self._max = native.rules()
        self._moves = ",".join(name for name, _ in moves)
        # A shortest route visits no position twice.
        self._fits_int32 = (self._max - self._min) * max(cost for _, cost in moves) < 2**31

    @staticmethod
    def open(path: str | PathLike[str], *, mmap: bool = False, checksum: bool = True) -> Table:
        """Read a table file. Raises `OSError`, or `ValueError` if it is no sound table.

        `mmap=True` maps the file instead of copying it. Nothing may then write to it or truncate
        it, or the process dies. `checksum=False` also maps, and opens in constant time; damage
        then gives wrong answers.
        """
        return Table(_native.Table.open(path, mmap, checksum))

    @property
    def moves(self) -> str:
        """The move list, such as `+1,-1,*2`."""
        return self._moves

    @property
    def min(self) -> int:
        """The lowest position."""
        return self._min

    @property
    def max(self) -> int:
        """The highest position."""
        return self._max

    def save(self, path: str | PathLike[str]) -> None:
        """Write the table to a file, replacing any old one atomically."""
        self._native.save(path)

    def distance(self, start: SupportsIndex, target: SupportsIndex) -> int | None:
        """The cost of a cheapest route, or `None` if there is no route."""
        return self._native.distance(*self._pair(start, target))

    def distances(self, starts: ArrayLike, targets: ArrayLike) -> NDArray[np.signedinteger[Any]]:
        """The distance of each pair, or -1 if there is no route. It releases the GIL.

        The arguments hold integers and broadcast as in NumPy. The result is `int32`, or `int64`
        if the costs and the range allow a distance of 2**31.
        """
        start, target = np.broadcast_arrays(
            positions("start", starts, self._min, self._max),
            positions("target", targets, self._min, self._max),
        )
        out = np.empty(start.shape, np.uint32)
        bad = self._native.distances_into(start.reshape(-1), target.reshape(-1), out.reshape(-1))
        if bad is not None:
            index = np.unravel_index(bad, out.shape)
            self._pair(start[index], target[index], at(index))
            raise ValueError(f"the pair{at(index)} changed while it was being read")
        if self._fits_int32:
            return out.view(np.int32)
        return np.where(out == np.iinfo(np.uint32).max, -1, out.astype(np.int64))

    def path(self, start: SupportsIndex, target: SupportsIndex) -> list[int] | None:
        """The positions of one shortest route, both ends included, or `None` if there is none."""
        return self._native.path(*self._pair(start, target))

    def count(self, start: SupportsIndex, target: SupportsIndex) -> int | float:
        """The exact number of shortest routes, or `math.inf` if free moves form a cycle on one."""
        digits = self._native.count(*self._pair(start, target))
        return math.inf if digits is None else int.from_bytes(digits, "little")

    def _pair(
        self, start: SupportsIndex, target: SupportsIndex, place: str = ""
    ) -> tuple[int, int]:
        return (
            integer("start", start, self._min, self._max, place),
            integer("target", target, self._min, self._max, place),
        )

    def __reduce__(self) -> tuple[Callable[..., Table], tuple[bytes, ...]]:
        return (classic, ()) if self is _CLASSIC else (_from_bytes, (self._native.as_bytes(),))

    def __repr__(self) -> str:
        return f"<hideseek.Table {self._moves} on {self._min}..={self._max}>"


_CLASSIC = Table(_native.Table.classic())


# Stored pickles name this function, so it keeps its name and its module.
def _from_bytes(data: bytes) -> Table:
    return Table(_native.Table.from_bytes(data))


def classic() -> Table:
    """The built-in table for +1, -1 and *2 on 0..=100000."""
    return _CLASSIC


def distance(start: SupportsIndex, target: SupportsIndex) -> int:
    """The fewest moves +1, -1 and *2 from `start` to `target`, on 0..=100000."""
    found = _CLASSIC.distance(start, target)
    assert found is not None, "the classic rules join every pair"
    return found


def generate(
    moves: str | None = None,
    *,
    min: int | None = None,
    max: int | None = None,
    preset: str | int | None = None,
    threads: int = 0,
    max_size: int = 2**30,
) -> Table:
    """Generate the table for a move list on `min..=max`, or for a preset's name or number.

    `min` defaults to 0, and 0 threads means one per core. Bad rules, or a table of more than
    `max_size` bytes, raise `ValueError`.

    >>> generate("+1,-1,*2:0", max=1000).distance(5, 17)
    2
    """
    if moves is not None and max is not None and preset is None:
        last = _native.LARGEST_POSITION
        rules, ends = moves, (integer("min", min or 0, 0, last), integer("max", max, 0, last))
    elif preset is not None and moves is None and min is None and max is None:
        rules, ends = str(preset), None
    else:
        raise TypeError("give either moves and max, or a preset")
    threads = integer("threads", threads, 0, 2**31)
    max_size = integer("max_size", max_size, 0, 2**63)
    return Table(_native.Table.generate(rules, ends, threads, max_size))
