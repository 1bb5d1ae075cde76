"""Whether a rendered die can be made out at all. Training on one that cannot would teach that noise is a die."""

import cv2
import numpy as np

from zonkcam.sim.drawing.paint import Floats

_PIP_LEVELS, _EDGE_LEVELS = 17, 13
_OVER_MOTTLING = 2.8
_OUTLINE_LEVELS = 22  # between a die and the table, for its shape to be plain
_OUTLINED_PIP_LEVELS, _OUTLINED_PIP_SHARE, _OUTLINED_OVER_MOTTLING = 7, 0.12, 1.6
_AROUND = np.linspace(0, 2 * np.pi, 12, endpoint=False)
_CIRCLE = np.stack([np.cos(_AROUND), np.sin(_AROUND)], 1)
_SQUARE = _CIRCLE / np.abs(_CIRCLE).max(1, keepdims=True)
_LUMA = np.array([0.11, 0.59, 0.3], np.float32)


def is_faint(picture: Floats, top: Floats, pips: Floats, radius: float, face: int) -> bool:
    """`top` takes places on the top face to pixels, and `pips` are the places of those that nothing hides."""
    if len(pips) < min(face, 2):
        return True
    centres = _colours(picture, top, pips[:, None] + _CIRCLE * radius * 0.5).mean(1)
    rings = _colours(picture, top, pips[:, None] + _CIRCLE * (radius + 0.14))
    bodies = np.median(rings, 1)
    mottling = float(np.median(_levels(rings - bodies[:, None])))
    contrasts = np.sort(_levels(centres - bodies))
    contrast, body = contrasts[(len(pips) - 1) // 2], np.median(bodies, 0)
    # Where a die's shape is plain, as a dark one's is on a pale table, its pips need only be there.
    least = max(_OUTLINED_PIP_LEVELS, _OUTLINED_PIP_SHARE * float(body @ _LUMA), _OUTLINED_OVER_MOTTLING * mottling)
    if contrast >= least and _is_outlined(picture, top, body):
        return False
    # Many pips make a die by their pattern alone, even with some lost in glare; one or two need a body.
    if contrast < max(_PIP_LEVELS * (1.3 if face <= 2 else 1), _OVER_MOTTLING * mottling):
        return True
    across_edges = _colours(picture, top, _SQUARE[:, None] * np.linspace(0.7, 1.4, 6)[:, None])
    return face <= 2 and float(np.median(_levels(np.ptp(across_edges, axis=1)))) < _EDGE_LEVELS


def _is_outlined(picture: Floats, top: Floats, body: Floats) -> bool:
    """Whether a die of this colour stands out from an even table."""
    around = _colours(picture, top, _SQUARE[:, None] * 1.7)[:, 0]
    table = np.median(around, 0)
    unevenness = float(np.median(_levels(around - table)))
    return float(_levels(table - body)) > max(_OUTLINE_LEVELS, _OVER_MOTTLING * unevenness)


def _colours(picture: Floats, top: Floats, places: Floats) -> Floats:
    pixels = (places @ top[:, :2].T + top[:, 2]).astype(np.float32)
    return cv2.remap(picture, pixels[..., 0], pixels[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE).astype(
        np.float32
    )


def _levels(steps: Floats) -> Floats:
    """A step in colour is harder to see than one in brightness."""
    return np.asarray(0.6 * np.abs(steps @ _LUMA) + 0.4 * np.abs(steps).max(-1))
