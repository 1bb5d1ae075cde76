"""Medians and other quantiles. NumPy's own are slow on small arrays, and import `numpy.ma`, which takes 1 MB."""

import math

import numpy as np
from numpy.typing import ArrayLike

from zonkcam.vision.tray.geometry import Floats


def quantile(values: ArrayLike, share: float) -> Floats:
    """Return the level under which that share of the values lie, along their first axis."""
    ordered = np.sort(values, axis=0).astype(float)
    place = share * (len(ordered) - 1)
    below, above = ordered[math.floor(place)], ordered[math.ceil(place)]
    level: Floats = below + (above - below) * (place % 1)
    return level


def median(values: ArrayLike) -> Floats:
    """Return the median along the first axis."""
    return quantile(values, 0.5)
