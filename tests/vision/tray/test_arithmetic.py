import cv2
import numpy as np
import pytest

from zonkcam.vision.tray.lab import to_lab
from zonkcam.vision.tray.quantiles import median, quantile


def test_lab_is_that_of_opencv():
    colours = np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8)
    colours[0, :2] = (0, 0, 0), (255, 255, 255)
    misses = abs(to_lab(colours) + np.array([0, 128, 128]) - cv2.cvtColor(colours, cv2.COLOR_BGR2Lab))
    assert misses.max() <= 2
    assert misses.mean() < 0.03


@pytest.mark.parametrize("count", [1, 2, 7, 100])
def test_quantiles_are_those_of_numpy(count):
    levels = np.random.default_rng(count).integers(0, 256, (count, 3), np.uint8)
    assert median(levels) == pytest.approx(np.median(levels, axis=0))
    for share in (0, 0.04, 0.98, 1):
        assert quantile(levels[:, 0], share) == pytest.approx(np.quantile(levels[:, 0], share))
