"""A reader for video gives what a fresh reading would, with less work."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from zonkcam.sim.film import film
from zonkcam.sim.games import demo_script
from zonkcam.vision.reader.networks import Network
from zonkcam.vision.reader.reader import Reader

PICTURE = next((Path(__file__).parents[3] / "fixtures").rglob("five-a.jpg"))


def told(reading):
    return sorted((die.face, round(die.x), round(die.y)) for die in reading.dice if die.sure)


def assert_same(one, other):
    assert len(one) == len(other)
    assert all(np.allclose(a, b, atol=[0, 3, 3]) for a, b in zip(one, other, strict=True))


@pytest.fixture
def pixels(monkeypatch):
    """How many pixels each run of a network was given."""
    counts, run = [], Network.__call__
    monkeypatch.setattr(Network, "__call__", lambda net, given: (counts.append(given.size), run(net, given))[1])
    return counts


def test_it_agrees_with_a_fresh_reading_through_throws_and_hands():
    fresh, video, size, compared = Reader(), Reader(video=True), None, 0
    for t, image in film(demo_script(), fps=2):
        if t > 15:
            break
        want = fresh.read(image, size)
        assert_same(told(video.read(image, size)), told(want))
        size = size or next((die.size for die in want.dice if die.sure), None)
        compared += len(want.dice)
    assert compared > 40


def test_a_picture_that_has_only_dimmed_a_little_needs_no_network(pixels):
    reader, image = Reader(video=True), cv2.imread(str(PICTURE))
    first = told(reader.read(image, 40))
    pixels.clear()
    assert (told(reader.read(cv2.convertScaleAbs(image, alpha=0.98), 40)), pixels) == (first, [])


def test_a_die_that_is_covered_or_turned_over_in_place_is_noticed():
    reader, image = Reader(video=True), cv2.imread(str(PICTURE))
    reader.read(image, 40)
    turned, covered = image.copy(), cv2.circle(image.copy(), (241, 169), 40, (110, 150, 215), -1)
    turned[139:199, 211:271] = image[256:316, 79:139]
    for changed in (turned, covered):
        assert_same(told(reader.read(changed, 40)), told(Reader().read(changed, 40)))
    assert len(reader.read(covered, 40).dice) == 4


def test_specks_need_no_network(pixels):
    reader, image = Reader(video=True), cv2.imread(str(PICTURE))
    first = told(reader.read(image, 40))
    pixels.clear()
    speckled = image.copy()
    speckled[20::90, 20::90] = 0
    assert (told(reader.read(speckled, 40)), pixels) == (first, [])


@pytest.mark.parametrize("light", [1, 0.3, 0.15])
def test_dice_that_come_are_found_in_dim_light_as_by_a_fresh_reading(light):
    reader, image = Reader(video=True), cv2.convertScaleAbs(cv2.imread(str(PICTURE)), alpha=light)
    assert not reader.read(cv2.medianBlur(image, 101), 40).dice
    want = told(Reader().read(image, 40))
    assert_same(told(reader.read(image, 40)), want)
    assert len(want) == 5


def test_a_die_that_is_uncovered_a_little_at_a_time_is_found():
    reader, image = Reader(video=True), cv2.imread(str(PICTURE))
    for edge in range(205, 280, 3):
        reading = reader.read(cv2.rectangle(image.copy(), (edge, 135), (280, 205), (110, 150, 215), -1), 40)
    assert_same(told(reading), told(Reader().read(image, 40)))


def test_a_blurred_die_is_not_studied_until_it_stops(pixels):
    reader, image = Reader(video=True), cv2.imread(str(PICTURE))
    image[139:199, 211:271] = cv2.blur(image[139:199, 211:271], (9, 1))
    reader.read(image, 40, lambda place: True)
    assert len(pixels) == 2  # the finder, and one glance at all that it proposed
    assert reader.read(image, 40, lambda place: False) == Reader().read(image, 40)
