import cv2
import numpy as np
import pytest

from models.stills.legibility import is_faint
from models.stills.scenes import render_still
from zonkcam.sim.drawing.dice import showing, top_pips, trace_die
from zonkcam.sim.drawing.lighting import Lamp
from zonkcam.sim.drawing.styles import DieStyle


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_shows_as_many_pips_as_its_truth_says(face):
    sprite = trace_die(DieStyle(), showing(face, 0.4), 80, Lamp(gleams=()), np.random.default_rng(0))
    dark = (sprite.light[..., 1] < 0.1) & (sprite.cover > 0.99)
    assert cv2.connectedComponents(dark.astype(np.uint8))[0] - 1 == face


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_is_faint_once_its_pips_fade_or_the_light_fails(face):
    def faint(style, brightest):
        picture = np.zeros((121, 121, 3), np.float32)
        trace_die(style, showing(face, 0), 80, Lamp(gleams=()), np.random.default_rng(0)).paste(picture, 60, 60)
        picture = (np.sqrt(picture) * brightest).clip(0, 255).astype(np.uint8)
        return is_faint(picture, np.array([[40, 0, 60], [0, 40, 60]]), *top_pips(style, face), face)

    assert not faint(DieStyle(), 255)
    assert not faint(DieStyle(), 60)
    assert faint(DieStyle(), 15)
    assert faint(DieStyle(pip=DieStyle().body * 0.9, cup=0), 255)


def test_dull_pips_are_enough_on_a_dark_die_that_stands_out_from_the_table():
    style = DieStyle(body=np.full(3, 0.01, np.float32), pip=np.full(3, 0.025, np.float32), cup=0, gloss=0, pip_gloss=0)

    def faint(table):
        picture = np.full((161, 161, 3), table, np.float32)
        trace_die(style, showing(3, 0), 80, Lamp(gleams=()), np.random.default_rng(0)).paste(picture, 80, 80)
        picture = (np.sqrt(picture) * 200).astype(np.uint8)
        return is_faint(picture, np.array([[40, 0, 80], [0, 40, 80]]), *top_pips(style, 3), 3)

    assert not faint(table=0.5)
    assert faint(table=0.01)


def test_a_seed_always_gives_the_same_scene():
    assert render_still(5) == render_still(5) != render_still(6)
