"""A right solution that prints a route. It works back from the target, and prefers to overshoot."""

from functools import cache

start, target = map(int, input().split())


def walk(a, b):
    return list(range(a, b + 1) if a <= b else range(a, b - 1, -1))


@cache
def route(k):
    halves = [h for h in ((k + 1) // 2, k // 2) if 0 < h < k and start < k and 2 * h <= 100_000]
    return min([route(h) + walk(2 * h, k) for h in halves] + [walk(start, k)], key=len)


print(len(route(target)) - 1)
print(*route(target), sep="\n")
