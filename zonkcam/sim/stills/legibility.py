"""Whether a rendered die can be made out at all. Training on one that cannot would teach that noise is a die."""

import cv2
import numpy as np

from zonkcam.sim.stills.paint import Floats

_PIP_LEVELS, _EDGE_LEVELS = 32, 17
_SIDE = 24
_ZONE = np.array([(7, 7), (7, 16), (16, 7)], np.float32)  # where the pip zone's corners land in the straightened face


def is_faint(picture: Floats, pip_zone: Floats, face: int) -> bool:
    """`pip_zone` is a five by five grid of places on the top face."""
    straightening = cv2.getAffineTransform(np.ascontiguousarray(pip_zone.T[[0, 4, 20]], np.float32), _ZONE)
    top = cv2.warpAffine(picture, straightening, (_SIDE, _SIDE), borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    pips = top[7:17, 7:17].reshape(-1, 3)
    if np.abs(pips - np.median(pips, 0)).max() < _PIP_LEVELS:
        return True
    # Many pips make a die by their pattern alone; one or two need a body.
    sides = [np.rot90(top, quarter)[:7, 8:16].mean(1) for quarter in range(4)]
    return face <= 2 and float(np.mean([np.ptp(side, axis=0).max() for side in sides])) < _EDGE_LEVELS
