"""What a room and a camera do to the picture neither makes a throw nor hides one."""

import math

import cv2
import numpy as np
import pytest

from zonkcam.scene import Phase
from zonkcam.vision.motion.foreground import Blob
from zonkcam.vision.motion.tracks import follow

NOISE = np.random.default_rng(0).normal(0, 6, (7, 270, 480, 3)).astype(np.int16)


def noise(image, t):
    return cv2.add(image, NOISE[round(t * 20) % 7], dtype=cv2.CV_8U)


def flicker(image, t):
    return cv2.convertScaleAbs(image, alpha=0.9 + 0.1 * math.sin(37 * t))


def rolling_bands(image, t):
    bands = 0.9 + 0.1 * np.sin(np.arange(270) / 15 + 23 * t, dtype=np.float32)
    return (image * bands[:, None, None]).astype(np.uint8)


def exposure_jumps(image, t):
    return cv2.convertScaleAbs(image, alpha=(1.0, 0.5)[int(t / 0.45) % 2])


def white_balance_jumps(image, t):
    return cv2.multiply(image, ((1.0, 1.0, 1.0, 0), (0.85, 1.0, 1.15, 0))[int(t / 0.45) % 2])


def tremble(image, t):
    shift = np.array([[1, 0, 1.5 * math.sin(41 * t)], [0, 1, 1.5 * math.sin(29 * t)]])
    return cv2.warpAffine(image, shift, (480, 270), borderMode=cv2.BORDER_REPLICATE)


def drift(image, t):
    return cv2.warpAffine(image, np.array([[1, 0, 9 * t], [0, 1, 4 * t]]), (480, 270), borderMode=cv2.BORDER_REPLICATE)


def blinking_led(image, t):
    return cv2.circle(image, (440, 200), 9, (40, 40, 255), -1) if int(t * 8) % 2 else image


def repeats():
    frames = {}
    return lambda image, t: frames.setdefault(round(t * 20) // 3, image)


@pytest.mark.parametrize(
    "effect",
    [noise, flicker, rolling_bands, exposure_jumps, white_balance_jumps, tremble, drift, blinking_led, repeats],
)
def test_one_throw_and_nothing_else(new_stage, effect):
    stage = new_stage()
    stage.effect = effect() if effect is repeats else effect
    stage.wait(1)
    assert [scene.phase for scene in stage.scenes] == [Phase.STILL]
    stage.throw([1, 2, 3, 4, 6])
    stage.wait(0.4)
    assert stage.news() == [{"rolled": [1, 2, 3, 4, 6]}]
    stage.wait(1.2)
    assert stage.scenes == []


def test_what_goes_to_and_fro_between_two_places_has_not_flown():
    tracks = ()
    for number in range(6):
        x = 100 + 20 * (number % 2)
        tracks = follow(tracks, number / 6, (Blob(x, 50, 100, (x - 5, 45, x + 5, 55), False, False),), 10)
    assert [(len(track.blobs), track.flew) for track in tracks] == [(6, None)]


def test_a_speck_that_shows_once_as_the_dice_stop_does_not_delay_them(stage):
    stage.throw([1, 2, 3])
    stopped = stage.t
    stage.wait(0.1)
    stage.effect = lambda image, t: cv2.circle(image, (300, 190), 10, (110, 150, 215), -1)
    stage.wait(0.05)
    stage.effect = lambda image, t: image
    stage.wait()
    assert stage.stills[0].t <= stopped + 0.25


def test_a_shadow_that_passes_as_the_dice_stop_does_not_delay_them(stage):
    stage.throw([1, 2, 3, 4, 6])
    stopped = stage.t
    for share in stage.play(1):
        stage.shadow = (700 * share, 170)
    assert stage.stills[0].t <= stopped + 0.25
    stage.wait()
    assert stage.news() == [{"rolled": [1, 2, 3, 4, 6]}]


def test_dice_that_roll_through_a_shadow_do_not_make_it_a_hand(stage):
    for share in stage.play(0.15):
        stage.shadow = (240, 330 - 110 * share)
    stage.throw([1, 2, 3], [(215, 180), (265, 180), (240, 215)])
    for _ in stage.play(0.35):
        stage.shadow = (stage.shadow[0] + 3, stage.shadow[1])
    assert not next(scene for scene in stage.stills if scene.dice).hand
    assert stage.news() == [{"rolled": [1, 2, 3]}]


def test_a_close_up_whose_dice_are_as_large_as_a_hand(stage):
    dice = [stage.add(x, 320, face) for x, face in [(200, 2), (280, 5)]]
    for share in stage.play(0.6):
        for die, x in zip(dice, (200, 280), strict=True):
            die.size = 66
            stage.roll(die, (x, 320), (x, 130), share)
    stage.wait(0.5)
    assert stage.news() in ([{"rolled": [2, 5]}], [{"uncovered": [2, 5]}])


@pytest.mark.parametrize("effect", [lambda image, t: None, lambda image, t: image // 40], ids=["lost", "dark"])
def test_after_blindness_only_the_dice_that_changed_are_new(thrown, effect):
    seeing, thrown.effect = thrown.effect, effect
    thrown.wait(1)
    assert [scene.phase for scene in thrown.scenes] == [Phase.BLIND]
    thrown.dice[0].x, thrown.dice[0].face = 130, 5
    thrown.effect = seeing
    thrown.wait()
    assert [die.evidence.unwatched for die in thrown.stills[-1].dice] == [False] * 4 + [True]
    assert thrown.news() == [{"gone": [1], "unknown": [5]}]


def test_the_camera_may_change_its_resolution(thrown):
    thrown.effect = lambda image, t: image[:240]
    thrown.wait()
    assert [scene.phase for scene in thrown.scenes] == [Phase.BLIND, Phase.STILL]
    assert sorted(die.face for die in thrown.stills[-1].dice) == [1, 2, 3, 4, 6]


def test_a_camera_that_stalls_for_seconds_was_blind(thrown):
    thrown.t += 3
    thrown.wait()
    assert [scene.phase for scene in thrown.scenes] == [Phase.BLIND, Phase.STILL]


def colour_cycling(image, t):
    return cv2.transform(image, np.diag(1 + 0.6 * np.sin(3 * t + np.array([0, 2.1, 4.2]))))


def swaying(image, t):
    turning = cv2.getRotationMatrix2D((240, 135), 2 * math.sin(4 * t), 1)
    turning[:, 2] += 9 * math.sin(5 * t), 6 * math.cos(3 * t)
    return cv2.warpAffine(image, turning, (480, 270), borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(("effect", "said"), [(colour_cycling, True), (swaying, True), (flicker, False)])
def test_a_picture_too_restless_to_referee_is_said_to_be_until_it_is_steady(stage, effect, said):
    stage.effect = effect
    stage.wait(13)
    assert (stage.watcher.trouble is not None) == said
    stage.effect = lambda image, t: image
    stage.wait(10)
    assert stage.watcher.trouble is None
