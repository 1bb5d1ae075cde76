"""Converts a picture to CIELAB.

OpenCV's own conversion gives the same to within rounding, but first builds tables that cost 66 ms and 4 MB.
"""

import cv2
import numpy as np

from zonkcam.vision.reader.reading import Image
from zonkcam.vision.tray.geometry import Floats

_WHITE = 255 * 8  # linear light is counted in eighths of a level
_TO_XYZ = np.array([[0.180423, 0.357580, 0.412453], [0.072169, 0.715160, 0.212671], [0.950227, 0.119193, 0.019334]])
_TO_SHARES_OF_WHITE = _TO_XYZ / _TO_XYZ.sum(axis=1, keepdims=True)
_TO_LAB = np.array([[0, 296, 0, -40.8], [500, -500, 0, 0], [0, 200, -200, 0]])


def _linear_levels() -> Floats:
    shares = np.arange(256) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return np.asarray(np.rint(_WHITE * linear), np.float32)


def _cube_roots() -> Floats:
    shares = np.arange(_WHITE + 1) / _WHITE
    return np.where(shares < 0.008856, 7.787 * shares + 16 / 116, np.cbrt(shares)).astype(np.float32)


_LINEAR, _CUBE_ROOTS = _linear_levels(), _cube_roots()


def to_lab(image: Image) -> Floats:
    """Return each pixel's lightness from 0 to 255, and its two colours about 0, as whole numbers."""
    xyz = cv2.transform(cv2.LUT(image, _LINEAR), _TO_SHARES_OF_WHITE)
    roots = _CUBE_ROOTS.take(np.rint(xyz).astype(np.uint16))
    lab: Floats = np.rint(cv2.transform(roots, _TO_LAB))
    return lab
