"""Prepares pixels for the networks. Training cuts its crops with the same functions."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from zonkcam.vision.reader.reading import Image

BEYOND_THE_FRAME = (114, 114, 114)
# Samples across each pixel of a crop, and the most pixels of the picture that it may then span. Any coarser would alias
# small pips, and averaging is quick only over even numbers.
_FINENESS = (1, 1.3), (2, 3.3)
_ROOTS = np.sqrt(np.arange(256, dtype=np.float32) + 8)
FLAT = 0.5  # keeps a bare patch of table flat, where stretching its noise would make pips of it


@dataclass(frozen=True)
class Framing:
    """How large a crop is, and how much of the table round a die it takes in."""

    pixels: int  # across the crop
    span: float  # die edges across the crop

    def cut(self, image: Image, x: float, y: float, size: float, turning: NDArray[np.float64]) -> Image:
        """Return the crop around a die. `turning` takes directions in the crop to directions in the picture."""
        step = size * self.span / self.pixels
        fine = next((fine for fine, most in _FINENESS if step <= most), 4)
        side = self.pixels * fine
        middle = (side - 1) / 2
        axes = (turning * (step / fine)).tolist()
        placing = np.array([(a, b, centre - (a + b) * middle) for (a, b), centre in zip(axes, (x, y), strict=True)])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(image, placing, (side, side), None, flags, cv2.BORDER_CONSTANT, BEYOND_THE_FRAME)
        return np.asarray(cv2.resize(crop, (self.pixels,) * 2, interpolation=cv2.INTER_AREA), np.uint8)


CLOSE = Framing(40, 5 / 3)  # the middle of the wide crop
WIDE = Framing(48, 2.0)  # with a die's sides, shadow and neighbours


def level_crops(crops: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Takes out each crop's own brightness and contrast, lifting the shadows so that dark dice keep their pips."""
    levelled = np.asarray(cv2.LUT(crops.reshape(len(crops), -1), _ROOTS), np.float32)
    for crop in levelled:
        mean, spread = (value.item() for value in cv2.meanStdDev(crop))
        crop -= mean
        crop /= spread + FLAT
    return levelled.reshape(crops.shape)


def level_picture(image: Image) -> NDArray[np.float32]:
    """Brightens a dim picture, and lifts the shadows."""
    return np.asarray(cv2.LUT(image, tones_for(image)), np.float32)


def tones_for(image: Image) -> NDArray[np.float32]:
    """Return what `level_picture` makes of each of this picture's 256 levels."""
    brightest = max(float(image[::2].max()), 40)
    return np.asarray(_ROOTS * (4 / (brightest + 8) ** 0.5) - 2.5, np.float32)
