"""A tempting wrong solution, for `hideseek check` to catch: it never overshoots the target."""


def moves(start: int, target: int) -> int:
    if target <= start:
        return start - target
    return min(target - start, moves(start, target // 2) + 1 + target % 2)


print(moves(*map(int, input().split())))
