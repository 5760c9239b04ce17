"""Turns a map in an array into the cost of each cell, and marks into the text that a file takes."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hideseek._graphs import widened

# What stands for a wall among the costs of the cells.
_WALL = np.inf


class Marks(NamedTuple):
    """The keywords of `generate` that say what the marks of a map mean."""

    open: object
    walls: object
    terrain: Mapping[Any, float]


def marks_as_text(marks: object) -> str:
    """Marks as the command's flags take them: characters, or numbers with commas between them."""
    if isinstance(marks, str):
        return marks
    texts = [mark if isinstance(mark, str) else f"{mark:.17g}" for mark in _listed(marks)]
    are_characters = all(len(text) == 1 and not text.isdigit() for text in texts)
    return ("" if are_characters else ",").join(texts)


def costs_of_cells(costs: object) -> NDArray[np.float64]:
    array = _as_map("costs", costs)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"costs must be numbers, not {array.dtype}")
    floats = (widened(array) if array.dtype.kind == "f" else array).astype(np.float64)
    return np.ascontiguousarray(np.where(floats == 0, _WALL, floats))


def costs_of_marks(grid: object, marks: Marks) -> NDArray[np.float64]:
    array = _as_map("grid", grid)
    if (marks.open is None) == (marks.walls is None):
        raise TypeError("an array needs either open= or walls=, since people use 1 for either")
    if (array != array).any():
        y, x = np.argwhere(array != array)[0]
        raise ValueError(f"the cell ({x}, {y}) has no mark")
    is_named = _has_mark(array, marks.walls if marks.open is None else marks.open)
    is_wall = is_named if marks.open is None else ~is_named
    costs = np.where(is_wall, _WALL, 1.0)
    for mark, cost in marks.terrain.items():
        is_terrain = _has_mark(array, [mark])
        if marks.open is None and (is_terrain & is_wall).any():
            raise ValueError(f"the mark {mark!r} is both a wall and a terrain")
        costs[is_terrain] = cost
        is_named = is_named | is_terrain
    if array.size and not is_named.any():
        warnings.warn("no cell has any of the marks that were named", stacklevel=4)
    return np.ascontiguousarray(costs)


def _as_map(name: str, value: Any) -> NDArray[Any]:
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked cells; fill them in")
    if isinstance(value, list | tuple) and all(isinstance(row, str) for row in value):
        value = [list(row) for row in value]
    array = np.asarray(value)
    if array.dtype.kind == "O":
        array = np.asarray(array.tolist())
    if array.ndim != 2:
        raise ValueError(f"{name} is indexed [y, x], so it has 2 dimensions, not {array.ndim}")
    if array.dtype.kind not in "biufSU":
        raise TypeError(f"the cells of {name} are numbers or text, and none is missing")
    return array.astype(str) if array.dtype.kind == "S" else array


def _listed(marks: Any) -> list[Any]:
    is_one = isinstance(marks, str | bytes) or not isinstance(marks, Iterable)
    return [marks] if is_one else list(marks)


def _has_mark(array: NDArray[Any], marks: object) -> NDArray[np.bool_]:
    is_text = array.dtype.kind == "U"
    listed = [mark.decode() if isinstance(mark, bytes) else mark for mark in _listed(marks)]
    found = np.zeros(array.shape, np.bool_)
    for mark in listed:
        if isinstance(mark, str) != is_text:
            raise TypeError(f"the cells are {array.dtype}, so {mark!r} is none of their marks")
        # As in a file, each character of a string is a mark.
        are_characters = is_text and np.char.str_len(array).max(initial=0) <= 1
        found |= np.isin(array, list(mark)) if are_characters else array == mark
    return found
