"""One pair, many pairs, and a table for other rules."""

import numpy as np

import hideseek

print(hideseek.distance(5, 17))

positions = np.arange(1, 6)
print(hideseek.classic().distances(positions[:, None], positions))

buttons = hideseek.generate("-1,*2", min=1, max=20_000)
print(buttons.path(4, 6), buttons.count(4, 6))
