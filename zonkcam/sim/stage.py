"""What hands and dice can do. Each action is written into the script, and moves the clock to its end."""

import cmath
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from math import tau
from random import Random

from zonkcam.game import Faces
from zonkcam.scene import Arrival
from zonkcam.sim.physics import SLIDE, Body, Waypoint, aimed, fly, roll
from zonkcam.sim.props import DIE, Tray, in_view
from zonkcam.sim.script import Pose, Reach, Script, Spell, seat_direction

HAND_SPEED = 75.0  # cm/s
OUT_OF_SIGHT = 27.0  # from the middle of the table, for a hand
GRIP = 2.6  # dice this near the fingers are picked up together


class Stage:
    def __init__(self, script: Script, rng: Random) -> None:
        self.script, self.rng = script, rng
        self.t = 0.0
        self.seat = 0
        self.lying: list[Spell] = []
        self._dice = count(1)
        self._hand: list[Waypoint] = []

    @property
    def tray(self) -> Tray:
        return self.script.trays[-1][1]

    @property
    def inside(self) -> list[Spell]:
        return [spell for spell in self.lying if self.tray.holds(spell.place)]

    def wait(self, shortest: float, longest: float | None = None) -> None:
        self.t += self.rng.uniform(shortest, longest or shortest)

    def press(self, button: str, at: float | None = None) -> None:
        self.script.presses.append((round(self.t if at is None else at, 2), button))

    def is_free(self, place: complex, room: float = 1.5 * DIE, but: Spell | None = None) -> bool:
        others = [spell.place for spell in self.lying if spell is not but] + self.script.clutter
        return all(abs(place - other) >= room for other in others)

    def first_free(self, places: Iterable[complex], but: Spell | None = None) -> complex | None:
        return next((place for place in places if self.is_free(place, but=but)), None)

    def open_ground(self, room: float) -> complex | None:
        spots = (self.tray.spot(self.rng, room) for _ in range(30))
        return next((spot for spot in spots if self.is_free(spot, room + DIE / 2)), None)

    @contextmanager
    def hand(self, first: complex, pose: Pose = Pose.OPEN, z: float = 3.0) -> Iterator[None]:
        """A hand comes to `first`, does what the block does, and leaves."""
        self._hand = [(self.t, self._wings(first), z)]
        self.script.reaches.append(Reach(self.seat, pose, self._hand))
        self.go(first)
        yield
        self.go(self._wings(self._hand[-1][1]))

    def go(self, place: complex, dwell: float = 0.0) -> None:
        _, here, z = self._hand[-1]
        if self.t > self._hand[-1][0]:
            self._hand.append((self.t, here, z))
        self.t += 0.06 + abs(place - here) / HAND_SPEED
        self._hand.append((self.t, place, z))
        self.t += dwell

    def lift(self, dice: Sequence[Spell], *, one_by_one: bool = False) -> None:
        left = list(dice)
        while left:
            target = min(left, key=lambda spell: abs(spell.place - self._hand[-1][1])).place
            self.go(target, self.rng.uniform(0.3, 0.5) if one_by_one else 0.07)
            for spell in [spell for spell in left if abs(spell.place - target) < (0.1 if one_by_one else GRIP)]:
                left.remove(spell)
                self.end(spell)

    def pick_up(self, dice: Sequence[Spell], *, one_by_one: bool = False) -> None:
        if dice:
            with self.hand(dice[0].place):
                self.lift(dice, one_by_one=one_by_one)

    def lay(self, spell: Spell, place: complex) -> None:
        """Put down a die that the hand holds."""
        self.go(place, 0.12)
        self.add(spell.face, [(self.t, place, 0.0)], Arrival.CARRIED, spell.die)

    def slide(self, spell: Spell, place: complex) -> None:
        self.go(spell.place, 0.08)
        self.end(spell)
        start = self.t
        self.go(place)
        path = [(start, spell.place, 0.0), (self.t, place, 0.0)]
        self.add(spell.face, path, Arrival.CARRIED, spell.die).yaw = spell.yaw + self.rng.uniform(-0.3, 0.3)
        self.t += 0.08

    def set_down(self, faces: Faces, centre: complex, pose: Pose) -> list[Spell]:
        """Dice appear side by side from under a cup or a hand."""
        turn, how = self.rng.uniform(0, tau), Arrival.UNCOVERED if pose is Pose.CUP else Arrival.CARRIED
        ring = [centre + cmath.rect(2.65, turn + tau * step / 6) for step in range(6)]
        with self.hand(centre, pose):
            self.wait(0.3, 0.6)
            places = self.rng.sample([centre, *ring], len(faces))
            return [self.add(face, [(self.t, place, 0.0)], how) for face, place in zip(faces, places, strict=True)]

    def release(self) -> Waypoint:
        """A fist comes over the tray's edge, opens, and is on its way out as the dice fall."""
        tray, way = self.tray, seat_direction(self.seat)
        place = tray.centre + complex(way.real * 8 + self.rng.uniform(-4, 4), way.imag * (tray.depth / 2 - 2.5))
        with self.hand(place, Pose.FIST, z := tray.wall + 3.0):
            self.wait(0.05, 0.15)
            moment = self.t
        self.t = moment
        return moment, place, z

    def roll(self, faces: Faces, start: Waypoint, aim: Spell | None = None) -> list[Spell]:
        """Let dice go at `start`, one of them at the die `aim`. Dice that lie in their way are knocked."""
        t, origin, z = start
        spread = [origin + cmath.rect(1.4, tau * step / len(faces)) * (len(faces) > 1) for step in range(len(faces))]
        thrown = [aimed(place, self._target(origin), z + step % 3 * 1.2) for step, place in enumerate(spread)]
        if aim and abs(aim.place - spread[0]) > DIE:
            thrown[0] = aimed(spread[0], aim.place + 2 * (aim.place - spread[0]), min(z, 4.0))
        standing = {spell: Body(spell.place, drag=SLIDE) for spell in self.inside if spell.rest <= t}
        roll([*thrown, *standing.values()], self.tray, t)
        for spell, body in standing.items():
            if body.path:
                self._knock(spell, body.path)
        return [self.add(face, body.path, Arrival.ROLLED) for face, body in zip(faces, thrown, strict=True)]

    def fling(self, start: Waypoint, target: complex, z: float = 0.0) -> Spell:
        """A die bounces out of the tray, and comes to lie `z` above the table."""
        path = fly(start, self.tray.centre + (target - self.tray.centre) * 0.3, target, self.tray.wall)
        path[-5:] = [(t, place, z) for t, place, _ in path[-5:]]
        spell = self.add(self.rng.randint(1, 6), path, Arrival.ROLLED)
        if not in_view(target) or (self.tray.hides(target) and not z):
            self.lying.remove(spell)
            spell.until = spell.rest + 1.5
        return spell

    def steer(self, spell: Spell, place: complex, z: float = 0.0) -> None:
        """Bend a thrown die's path so that it ends there."""
        shift, steps = place - spell.place, len(spell.path) - 1
        spell.path = [(t, at + shift * step / steps, max(height, z)) for step, (t, at, height) in enumerate(spell.path)]

    def settle(self) -> None:
        self.t = max(self.t, *(spell.rest for spell in self.script.spells[-14:]))

    def bump(self) -> None:
        tray = self.tray
        shift = cmath.rect(self.rng.uniform(0.6, 1.3), self.rng.uniform(0, tau)) - 0.7 * tray.centre
        moved = replace(tray, centre=tray.centre + shift)
        if any(moved.hides(spell.place) for spell in self.lying):
            return
        for spell in self.inside:
            self.end(spell)
            path = [(self.t, spell.place, 0.0), (self.t + 0.15, spell.place + shift, 0.0)]
            slid = self.add(spell.face, path, Arrival.ROLLED, spell.die)
            slid.yaw, slid.tumbles = spell.yaw, False
        for step in (1, 2, 3):
            self.script.trays.append((self.t + 0.05 * step, replace(tray, centre=tray.centre + shift * step / 3)))
        self.t += 0.15

    def add(self, face: int, path: list[Waypoint], how: Arrival, die: int | None = None) -> Spell:
        spell = Spell(die or next(self._dice), face, path, how, self.rng.uniform(0, tau), tumbles=how is Arrival.ROLLED)
        self.lying.append(spell)
        self.script.spells.append(spell)
        return spell

    def end(self, spell: Spell, t: float | None = None) -> None:
        spell.until = self.t if t is None else t
        self.lying.remove(spell)

    def _knock(self, spell: Spell, path: list[Waypoint]) -> None:
        self.end(spell, path[0][0])
        turned = abs(path[-1][1] - spell.place) > DIE / 2
        face = self.rng.randint(1, 6) if turned else spell.face
        knocked = self.add(face, path, Arrival.ROLLED, spell.die)
        knocked.yaw, knocked.tumbles = spell.yaw + self.rng.uniform(-0.4, 0.4), turned

    def _target(self, origin: complex) -> complex:
        spot = self.tray.spot(self.rng, 2.5)
        overshoot = self.rng.uniform(1.0, 1.7) if self.tray.wall else 1.0
        return origin + (spot - origin) * overshoot + 0.01

    def _wings(self, place: complex) -> complex:
        way = seat_direction(self.seat)
        return place + way * (OUT_OF_SIGHT - place.imag * (1 if way.imag > 0 else -1)) / abs(way.imag)
