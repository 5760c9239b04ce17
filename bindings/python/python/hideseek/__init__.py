"""Distance tables for the hide-and-seek puzzle and its relatives.

>>> import hideseek
>>> hideseek.distance(5, 17)
4
>>> hideseek.distances(5, [17, 3]).tolist()
[4, 2]
"""

from hideseek._generate import generate
from hideseek._native import VERSION
from hideseek._table import Table, classic, distance, distances

__version__ = VERSION

__all__ = ["Table", "__version__", "classic", "distance", "distances", "generate"]
