import numpy as np

from zonkcam.vision.motion.masks import PackedMask


def test_a_mask_of_any_size_comes_back_whole():
    mask = 255 * np.random.default_rng(0).integers(0, 2, (13, 27), np.uint8)
    assert np.array_equal(PackedMask(mask).unpacked(), mask)
