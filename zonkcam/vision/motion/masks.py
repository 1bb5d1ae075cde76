"""Keeps a mask in an eighth of its memory."""

import numpy as np

from zonkcam.vision.motion.difference import Mask


class PackedMask:
    """A mask with one bit for each pixel."""

    def __init__(self, mask: Mask) -> None:
        self._bits, self._shape = np.packbits(mask), mask.shape

    def unpacked(self) -> Mask:
        rows, columns = self._shape
        mask = np.unpackbits(self._bits, count=rows * columns).reshape(rows, columns)
        mask *= 255
        return mask
