"""A script as the camera would see it."""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from zonkcam.sim.backdrop import SHAPE, Backdrop, Image, look_for
from zonkcam.sim.props import DIE, Tray, project
from zonkcam.sim.script import Reach, Script, Spell, along
from zonkcam.sim.sprites import Cutout, DiceSprites, hand, trinket

FPS = 20.0
GRAINS = 3  # a still picture cycles through this many patterns of sensor noise
GRAIN_LEVEL = 6
FADE_S = 0.25

Gains = tuple[float, float, float]


def film(script: Script, fps: float = FPS) -> Iterator[tuple[float, Image | None]]:
    """Each frame with its time; None while the camera is lost. Frames are read-only, as still ones come round again."""
    studio = Studio(script)
    for number in range(int(script.duration * fps)):
        t = number / fps
        if any(start <= t < end for start, end in script.blind):
            yield t, None
        elif not any(start <= t < end for start, end in script.dropped):
            yield t, studio.frame(t, number % GRAINS)


class Studio:
    """Paints the frames of one script, in order of time. Only what moves is painted afresh."""

    def __init__(self, script: Script) -> None:
        look, rng = look_for(script.seed), np.random.default_rng(script.seed)
        self._script = script
        self._backdrop = Backdrop(look, script.seed)
        self._dice = DiceSprites(look.dice, script.seed)
        self._hand = cache(hand)
        noise = rng.standard_normal((SHAPE[0] + 7 * GRAINS, SHAPE[1], 1), np.float32) * 1.6 + GRAIN_LEVEL
        self._grain = np.repeat(noise.clip(0, 2 * GRAIN_LEVEL).astype(np.uint8), 3, 2)
        self._coming = list(reversed(script.spells))
        self._spells: dict[Spell, Cutout | None] = {}
        self._set: tuple[Tray, Image, Image] | None = None
        self._still: tuple[object, Image] | None = None
        self._developed: dict[tuple[Gains, int], Image] = {}

    def frame(self, t: float, grain: int = 0) -> Image:
        self._admit(t)
        tray, gains = self._script.tray_at(t), self._gains(t)
        picture = self._at_rest(tray, [spell for spell in self._spells if spell.rest <= t])
        moving = [spell for spell in self._spells if spell.rest > t]
        hands = [reach for reach in self._script.reaches if reach.start <= t < reach.until]
        if not moving and not hands:
            if (gains, grain) not in self._developed:
                self._developed[gains, grain] = self._develop(picture, gains, grain)
            return self._developed[gains, grain]
        picture = picture.copy()
        self._paint_dice(picture, tray, moving, t)
        for reach in hands:
            self._paint_hand(picture, reach, t)
        return self._develop(picture, gains, grain)

    def _admit(self, t: float) -> None:
        while self._coming and self._coming[-1].start <= t:
            self._spells[self._coming.pop()] = None
        self._spells = {spell: cutout for spell, cutout in self._spells.items() if t < spell.until}

    def _gains(self, t: float) -> Gains:
        gains = (1.0, 1.0, 1.0)
        for start, target in self._script.lights:
            share = min(1.0, max(0.0, (t - start) / FADE_S))
            blue, green, red = (old + (new - old) * share for old, new in zip(gains, target, strict=True))
            gains = (blue, green, red)
        return gains

    def _dressed(self, tray: Tray) -> tuple[Image, Image]:
        if self._set is None or self._set[0] != tray:
            picture, within = self._backdrop.paint(tray)
            for number, place in enumerate(self._script.clutter):
                trinket(number).paste(picture, project(place))
            self._set = tray, picture, within
        return self._set[1:]

    def _at_rest(self, tray: Tray, lying: list[Spell]) -> Image:
        if self._still is None or self._still[0] != (tray, lying):
            picture = self._dressed(tray)[0].copy()
            self._paint_dice(picture, tray, lying, np.inf)
            self._still, self._developed = ((tray, lying), picture), {}
        return self._still[1]

    def _paint_dice(self, picture: Image, tray: Tray, spells: list[Spell], t: float) -> None:
        for (place, z), spell in sorted(((along(spell.path, t), spell) for spell in spells), key=lambda it: it[0][1]):
            cutout, pixel = self._cutout(spell, z, t), project(place, z + DIE / 2)
            if tray.holds(place) or z >= tray.wall:
                cutout.paste(picture, pixel)
            else:
                self._paste_behind_wall(picture, tray, cutout, pixel)

    def _paste_behind_wall(self, picture: Image, tray: Tray, cutout: Cutout, pixel: complex) -> None:
        x, y = round(pixel.real), round(pixel.imag)
        near = np.s_[max(0, y - 60) : max(0, y + 60), max(0, x - 60) : max(0, x + 60)]
        before, hidden = picture[near].copy(), self._dressed(tray)[1][near] > 127
        cutout.paste(picture, pixel)
        picture[near][hidden] = before[hidden]

    def _cutout(self, spell: Spell, z: float, t: float) -> Cutout:
        left = spell.rest - t
        if spell.tumbles and left > 0.06:
            return self._dice.tumbling(spell.die * 5 + round(14 * left + 9 * left * left), z)
        cutout = self._spells[spell] = self._spells[spell] or self._dice.lying(spell)
        return cutout

    def _paint_hand(self, picture: Image, reach: Reach, t: float) -> None:
        place, z = along(reach.path, t)
        tremor = 0.04 * complex(np.sin(9 * t), np.cos(13 * t))
        self._hand(reach.seat, reach.pose, z).paste(picture, project(place + tremor, z))

    def _develop(self, picture: Image, gains: Gains, grain: int) -> Image:
        if gains != (1.0, 1.0, 1.0):
            picture = np.asarray(cv2.transform(picture, np.diag(gains)), np.uint8)
        developed = np.asarray(cv2.add(picture, self._grain[7 * grain : 7 * grain + SHAPE[0]]), np.uint8)
        developed.flags.writeable = False
        return developed
