"""Distance tables for the hide-and-seek puzzle and its relatives.

>>> import hideseek
>>> hideseek.distance(5, 17)
4
>>> hideseek.classic().distances(5, [17, 3]).tolist()
[4, 2]
"""

from hideseek._table import Table, classic, distance, generate

__all__ = ["Table", "classic", "distance", "generate"]
