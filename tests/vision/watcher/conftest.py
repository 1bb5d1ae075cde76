"""A drawn table on which a test acts out what players do, and a reader that counts the pips of its white dice."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
import pytest

from zonkcam.scene import Phase
from zonkcam.vision.reader.reading import SURE_DOUBT, Reading, Sighting
from zonkcam.vision.tray import TrayChange
from zonkcam.vision.watcher import Watcher

WIDTH, HEIGHT, SIZE, FPS = 480, 270, 22, 20
AWAY = (240, 370)
SPOTS = [(170, 70), (240, 95), (310, 65), (190, 150), (300, 145)]
PIPS = {1: [(0, 0)], 2: [(-1, -1), (1, 1)], 4: [(-1, -1), (1, 1), (-1, 1), (1, -1)]}
PIPS |= {3: PIPS[2] + PIPS[1], 5: PIPS[4] + PIPS[1], 6: [*PIPS[4], (-1, 0), (1, 0)]}


class PipCounter:
    def __init__(self):
        self.sizes = []  # as asked for, a read each
        self.doubts = {}  # face: how many more looks at it are doubtful

    def read(self, image, size=None, is_moving=None):
        self.sizes.append(size)
        return Reading(tuple(die for die in self._dice(image) if size is None or 0.7 < die.size / size < 1.4))

    def reread(self, image, dice):
        found = self._dice(image)
        return tuple(min(found, key=lambda d: math.dist((d.x, d.y), (die.x, die.y)), default=die) for die in dice)

    def _dice(self, image):
        blue = image[..., 0]
        white = (blue > max(1.7 * np.median(blue[::9, ::9]), 0.6 * blue.max())) & (blue > 0.7 * image[..., 2])
        contours, family = cv2.findContours(white.astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        dice = []
        for number, contour in enumerate(contours):
            (x, y), (w, h), _ = cv2.minAreaRect(contour)
            face = int((family[0][:, 3] == number).sum())
            if 1 <= face <= 6 and min(w, h) > max(0.85 * max(w, h), 15):
                dice.append(Sighting(x, y, (w + h) / 2, self._chances(face)))
        return dice

    def _chances(self, face):
        doubt = 1.4 * SURE_DOUBT if self.doubts.get(face) else 0.0
        self.doubts[face] = max(self.doubts.get(face, 0) - 1, 0)
        return tuple(1 - doubt if n == face else doubt * (n == 7) for n in range(8))


class KnownTray:
    def __init__(self, stage):
        self.stage, self.outline, self.change, self.motion = stage, None, TrayChange.SAME, None

    def update(self, image, dice=()):
        left, top, right, bottom = self.stage.box
        was, self.outline = self.outline, ((left, top), (right, top), (right, bottom), (left, bottom))
        self.change = TrayChange.SAME if was == self.outline else TrayChange.MOVED if was else TrayChange.FOUND
        moved = self.change is TrayChange.MOVED
        self.motion = np.array([[1, 0, left - was[0][0]], [0, 1, top - was[0][1]]], float) if moved else None
        return self.outline


@dataclass(eq=False)
class Cube:
    x: float
    y: float
    face: int
    angle: float = 10.0
    size: float = SIZE
    tint: tuple = (235, 235, 235)  # the reader sees only white dice


class Stage:
    def __init__(self, threaded=False, reader=None):
        self.reader = reader or PipCounter()
        self.watcher = Watcher(self.reader, KnownTray(self), threaded)
        self.t, self.scenes, self.dice = 0.0, [], []
        self.box, self.hand, self.cup, self.shadow = (100, 25, 380, 235), AWAY, None, None
        self.wall = False  # hides the table to the right of the box
        self.effect = lambda image, t: image
        self.rng = np.random.default_rng(1)
        grain = cv2.resize(self.rng.uniform(0.8, 1.1, (60, 24)), (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)
        self._table = (grain[..., None] * (55, 85, 125)).astype(np.uint8)

    @property
    def stills(self):
        return [scene for scene in self.scenes if scene.phase is Phase.STILL and not scene.settling]

    def news(self):
        """What came and went in each still scene since the last call, leaving out those where nothing did."""
        told = []
        for scene in self.stills:
            news = {"gone": sorted(die.face for die in scene.gone), "escaped": scene.escaped}
            for die in sorted(scene.dice, key=lambda die: die.face):
                news.setdefault(die.arrival.value + ("" if die.inside else " outside"), []).append(die.face)
            told.append({key: value for key, value in news.items() if value and not key.startswith("unmoved")})
        self.scenes = []
        return [news for news in told if news]

    def play(self, seconds):
        """Yields the share of the time gone, before each frame."""
        frames = round(seconds * FPS)
        for frame in range(1, frames + 1):
            yield frame / frames
            self.t += 1 / FPS
            self.scenes += self.watcher.see(self.t, self.effect(self.draw(), self.t))

    def wait(self, seconds=0.6):
        for _ in self.play(seconds):
            pass

    def reach(self, to, seconds=0.25):
        start = self.hand
        for share in self.play(seconds):
            self.hand = between(start, to, share)

    def leave(self):
        self.reach(AWAY)
        self.wait()

    def pick_up(self, *dice):
        for die in dice:
            self.reach((die.x, die.y), 0.15)
            self.dice.remove(die)

    def put_down(self, die, x, y):
        self.reach((x, y))
        die.x, die.y = x, y
        self.dice.append(die)

    def throw(self, faces, spots=SPOTS, withdraw=AWAY, size=SIZE):
        self.reach((240, 235))
        starts = [(240 + (x - 240) / 6, 225) for x, _ in spots]
        dice = [Cube(*start, face, size=size) for start, face in zip(starts, faces, strict=False)]
        self.dice += dice
        for share in self.play(0.6):
            self.hand = between((240, 235), withdraw, min(3 * share, 1))
            for die, start, spot in zip(dice, starts, spots, strict=False):
                self.roll(die, start, spot, share)
        return dice

    def roll(self, die, start, end, share):
        die.x, die.y = between(start, end, 1 - (1 - share) ** 2)
        die.angle += 30 * (1 - share)

    def add(self, x, y, face):
        self.dice.append(Cube(x, y, face))
        return self.dice[-1]

    def draw(self):
        image = self._table.copy()
        left, top, right, bottom = map(round, self.box)
        cv2.rectangle(image, (left, top), (right, bottom), (60, 120, 45), -1)
        cv2.rectangle(image, (left, top), (right, bottom), (35, 65, 25), 5)
        for die in self.dice:
            draw_die(image, die)
        if self.wall:
            image[:, right + 3 : right + 70] = self._table[:, right + 3 : right + 70]
        if self.shadow:
            shade = cv2.circle(np.full((27, 48), 255, np.uint8), [round(v / 10) for v in self.shadow], 7, 165, -1)
            shade = cv2.resize(cv2.blur(shade, (3, 3)), (WIDTH, HEIGHT))
            image = cv2.multiply(image, cv2.merge([shade] * 3), scale=1 / 255)
        if self.cup:
            cv2.circle(image, [round(v) for v in self.cup], 62, (25, 30, 45), -1)
        x, y = map(round, self.hand)
        cv2.line(image, (x, y), ((x + 240) // 2, 420), (110, 150, 215), 56)
        return cv2.ellipse(image, (x, y), (42, 50), 0, 0, 360, (110, 150, 215), -1)


def between(start, end, share):
    return tuple(a + (b - a) * share for a, b in zip(start, end, strict=True))


def draw_die(image, die):
    cos, sin = math.cos(math.radians(die.angle)), math.sin(math.radians(die.angle))

    def place(u, v):
        return round(16 * (die.x + die.size * (u * cos - v * sin))), round(
            16 * (die.y + die.size * (u * sin + v * cos))
        )

    corners = np.array([place(u, v) for u, v in [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]])
    cv2.fillConvexPoly(image, corners, die.tint, cv2.LINE_AA, 4)
    for u, v in PIPS[die.face]:
        cv2.circle(image, place(0.28 * u, 0.28 * v), round(1.2 * die.size), (20, 20, 20), -1, cv2.LINE_AA, 4)


@pytest.fixture
def new_stage():
    cv2.setNumThreads(1)
    return Stage


@pytest.fixture
def stage(new_stage):
    """An empty tray that has been seen."""
    stage = new_stage()
    stage.wait(0.5)
    stage.news()
    return stage


@pytest.fixture
def thrown(stage):
    """1 2 3 4 6 lie on the spots."""
    stage.throw([1, 2, 3, 4, 6])
    stage.wait(0.4)
    assert stage.news() == [{"rolled": [1, 2, 3, 4, 6]}]
    return stage
