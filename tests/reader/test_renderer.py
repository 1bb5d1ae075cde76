import cv2
import numpy as np
import pytest

from zonkcam.sim.stills.dice import showing, trace_die
from zonkcam.sim.stills.lighting import Lamp
from zonkcam.sim.stills.scenes import render_still
from zonkcam.sim.stills.styles import DieStyle


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_shows_as_many_pips_as_its_truth_says(face):
    sprite = trace_die(DieStyle(), showing(face, 0.4), 80, Lamp(gleams=()), np.random.default_rng(0))
    dark = (sprite.light[..., 1] < 0.1) & (sprite.cover > 0.99)
    assert cv2.connectedComponents(dark.astype(np.uint8))[0] - 1 == face


def test_a_seed_always_gives_the_same_scene():
    assert render_still(5) == render_still(5) != render_still(6)
