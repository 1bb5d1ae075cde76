"""Says whether this machine keeps up with a game, by timing one job against the machine that the figures are from."""

import time
from dataclasses import dataclass

import cv2
import numpy as np

from zonkcam.vision.reader.reader import Reader

REFERENCE_S = 0.0053  # that the job takes there
PROMPT, BEARABLE = 6.0, 15.0  # times slower, at which benchmarks.pace has played whole games
_FRAME, _DIE_PX, _TRIES = (720, 1280, 3), 38.0, 5


@dataclass(frozen=True)
class Pace:
    """How many times slower this machine is, and what that means for a game."""

    slowness: float

    @property
    def keeps_up(self) -> bool:
        return self.slowness <= BEARABLE

    @property
    def verdict(self) -> str:
        compared = f"{self.slowness:.1f} times the time of a fast desktop"
        if not self.keeps_up:
            remedy = "stop other programs, check the cooling and the supply, or use a faster one"
            return f"this machine is too slow and will miss throws ({compared}): {remedy}"
        delay = "about half a second or less" if self.slowness <= PROMPT else "about a second"
        return f"this machine keeps up ({compared}): a call follows the dice by {delay}"


def measure_pace() -> Pace:
    """Time the search of one empty frame, on one thread. Other programs count, since they slow a game too."""
    reader, frame, threads = Reader(), np.full(_FRAME, 128, np.uint8), cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        seconds = []
        for _ in range(_TRIES):
            began = time.perf_counter()
            reader.read(frame, _DIE_PX)
            seconds.append(time.perf_counter() - began)
    finally:
        cv2.setNumThreads(threads)
    return Pace(min(seconds) / REFERENCE_S)
