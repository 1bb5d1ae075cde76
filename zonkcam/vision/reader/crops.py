"""Prepares pixels for the networks. Training cuts its crops with the same functions."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from zonkcam.vision.reader.reading import Image

BEYOND_THE_FRAME = (114, 114, 114)
FLAT = 0.5  # keeps a bare patch of table flat, where stretching its noise would make pips of it


@dataclass(frozen=True)
class Framing:
    """How large a crop is, and how much of the table round a die it takes in."""

    pixels: int  # across the crop
    span: float  # die edges across the crop

    def cut(self, image: Image, x: float, y: float, size: float, turning: NDArray[np.float64]) -> Image:
        """Return the crop around a die. `turning` takes directions in the crop to directions in the picture."""
        step = size * self.span / self.pixels
        fine = min(4, max(1, math.ceil(step - 0.3)))  # sampling any coarser would alias small pips
        axes, side = turning * (step / fine), self.pixels * fine
        placing = np.column_stack([axes, (x, y) - axes.sum(1) * (side - 1) / 2])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(image, placing, (side, side), None, flags, cv2.BORDER_CONSTANT, BEYOND_THE_FRAME)
        return np.asarray(cv2.resize(crop, (self.pixels,) * 2, interpolation=cv2.INTER_AREA), np.uint8)


CLOSE = Framing(40, 5 / 3)  # the middle of the wide crop
WIDE = Framing(48, 2.0)  # with a die's sides, shadow and neighbours


def level_crops(crops: NDArray[np.uint8] | NDArray[np.float32]) -> NDArray[np.float32]:
    """Takes out each crop's own brightness and contrast, lifting the shadows so that dark dice keep their pips."""
    levelled = np.sqrt(crops.reshape(len(crops), -1).astype(np.float32) + 8)
    levelled -= levelled.mean(1, keepdims=True)
    levelled /= np.sqrt(np.einsum("ij,ij->i", levelled, levelled) / levelled.shape[1])[:, None] + FLAT
    return levelled.reshape(crops.shape)


def level_picture(image: Image) -> NDArray[np.float32]:
    """Brightens a dim picture, and lifts the shadows."""
    return np.asarray(cv2.LUT(image, tones_for(image)), np.float32)


def tones_for(image: Image) -> NDArray[np.float32]:
    """Return what `level_picture` makes of each of this picture's 256 levels."""
    brightest = max(float(image[::2].max()), 40)
    return np.asarray(4 * np.sqrt((np.arange(256, dtype=np.float32) + 8) / (brightest + 8)) - 2.5, np.float32)
