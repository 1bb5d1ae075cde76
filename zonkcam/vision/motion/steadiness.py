"""Tells when the picture has been too restless to referee: under a flickering or coloured lamp, or a swaying camera."""

from collections import deque

import cv2
import numpy as np

from zonkcam.vision.motion.difference import Plane
from zonkcam.vision.reader.reading import Image

SAMPLE_S = 0.37  # no simple fraction of a second, so that it does not fall in step with a lamp
SAMPLES = 32  # twelve seconds, for which no arm fills the view
RESTLESS, STEADY = 0.7, 0.3  # shares of those samples
RELIT = 0.2  # the change in the logarithm of a pixel's level that half of the view must show
TREMBLING = 0.45  # of their height, by which the table's edges differ from the resting view
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 16)


class Steadiness:
    """Samples of how much the whole picture changes. `restless` holds once most of the recent ones did."""

    def __init__(self) -> None:
        self.restless = False
        self._upsets: deque[bool] = deque([False] * SAMPLES, maxlen=SAMPLES)
        self._last: tuple[float, Plane] | None = None

    def is_due(self, t: float) -> bool:
        return self._last is None or t - self._last[0] >= SAMPLE_S

    def add(self, t: float, small: Image, trembling: float) -> None:
        """Take a sample: a very small copy of the frame, and by how much its edges tremble."""
        levels = cv2.LUT(small[::4, ::4], _LOGARITHMS)
        if self._last:
            steady = cv2.inRange(cv2.absdiff(levels, self._last[1]), np.zeros(3), np.full(3, RELIT))
            self._upsets.append(trembling > TREMBLING or cv2.countNonZero(steady) < steady.size / 2)
            self.restless = sum(self._upsets) > SAMPLES * (STEADY if self.restless else RESTLESS)
        self._last = t, levels
