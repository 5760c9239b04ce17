"""Baekjoon 1963: change one digit at a time, and stay on four-digit primes."""

from functools import partial

import hideseek

PRIMES = {n for n in range(1000, 10_000) if all(n % factor for factor in range(2, 100))}


def put(place: int, digit: int, number: int) -> int | None:
    changed = number + (digit - number // place % 10) * place
    return changed if number in PRIMES and changed in PRIMES else None


places = {"thousands": 1000, "hundreds": 100, "tens": 10, "ones": 1}
moves = {
    f"{name} to {digit}": partial(put, place, digit)
    for name, place in places.items()
    for digit in range(10)
}
table = hideseek.generate(moves, min=1000, max=9999)
print(table.distance(1033, 8179))
print(table.path(1033, 8179))
print(table.path_moves(1033, 8179))
