"""Candidate outlines from areas: patches of like colour, and patches that edges fence in."""

from collections.abc import Iterator

import cv2
import numpy as np

from zonkcam.vision.tray.edges import Sketch
from zonkcam.vision.tray.geometry import Floats, hull
from zonkcam.vision.tray.quantiles import median, quantile

SMALLEST = 0.04  # of the picture
TRIM = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))


def patches(sketch: Sketch) -> list[Floats]:
    calm = cv2.medianBlur(cv2.convertScaleAbs(sketch.lab + np.array([0, 128, 128], np.float32)), 5)
    return [outline for mask in (*_like_colours(calm), *_fenced(calm)) for outline in _hulls(mask)]


def _like_colours(calm: Floats) -> Iterator[Floats]:
    for channel in (*cv2.split(calm), _unlike_the_middle(calm)):
        low, high = (quantile(channel[::4, ::4].ravel(), share) for share in (0.04, 0.96))
        for level in np.linspace(low, high, 6)[1:-1] if high - low > 8 else ():
            for side in (cv2.THRESH_BINARY, cv2.THRESH_BINARY_INV):
                yield cv2.threshold(channel, level, 255, side)[1]


def _unlike_the_middle(calm: Floats) -> Floats:
    height, width = calm.shape[:2]
    middle = median(calm[height // 3 : -height // 3 : 3, width // 3 : -width // 3 : 3].reshape(-1, 3))
    return cv2.transform(cv2.absdiff(calm, np.array([[*middle, 0]]).T), np.array([[0.25, 0.6, 0.6]]))


def _fenced(calm: Floats) -> Iterator[Floats]:
    for level in (12, 30, 80):
        yield cv2.bitwise_not(cv2.dilate(cv2.Canny(calm, level, 2.5 * level), np.ones((2, 2), np.uint8)))


def _hulls(mask: Floats) -> Iterator[Floats]:
    """Yield the outlines of patches, and of holes in them. A tray of many colours is a hole in a plain table."""
    trimmed = cv2.morphologyEx(mask, cv2.MORPH_OPEN, TRIM)
    for contour in cv2.findContours(trimmed, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(contour) > 3 and cv2.contourArea(contour) > SMALLEST * mask.size:
            yield hull(contour)
