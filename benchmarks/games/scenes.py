"""A script as the scenes that a camera would report, with no pixels in between.

The cues come from the script's truth, with faults. Vision's own code weighs them.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count, pairwise
from math import inf
from random import Random

import numpy as np

from zonkcam import costs
from zonkcam.scene import Arrival, Die, Escape, Outline, Phase, Scene
from zonkcam.sim.geometry import DIE, PIXELS_PER_CM, in_view, magnification, project
from zonkcam.sim.script import Cause, DieTrack, Script, along
from zonkcam.vision.dice import origins
from zonkcam.vision.dice.placements import PORTRAIT, Placement
from zonkcam.vision.dice.tracker import REMEMBERED, SAME_PLACE
from zonkcam.vision.motion.history import Transition
from zonkcam.vision.reader.reading import Sighting, apart

DELAY_S = 0.15  # from rest to its scene
LULL_S = 0.4  # a hand that does nothing for this long lets a rest be seen
HANDLING_S = 0.3  # for which a hand hides a die, before it takes it and after it lets go

# How much spoke against a hand for dice that ran free, and for those that did not, as often as in ray-traced films.
FREE_CUES = {0.0: 20, 2.0: 15, 4.0: 25, 6.0: 40}
CARRIED_CUES = {0.0: 85, 2.0: 10, 4.0: 5}
ESCAPE_COSTS = (-6.5, -4.0, -1.5, 1.0, 1.0)


class Slip(StrEnum):
    """A cue that is wrong or weak."""

    FLIGHT = "a flight is missed, or a die that was carried seems to fly"
    DEPARTURE = "a die that was knocked seems picked up, or the reverse"
    FIXTURE = "a die seems to have lain there all along"
    FACE = "a die is doubtful, and its likeliest face is wrong"
    SIDE = "a die seems just on the other side of the rim"
    UNREAD = "a die is never read"
    PHANTOM = "something like a die comes with a real one"
    FALSE_ESCAPE = "something seems to leave the tray as a die comes"
    ESCAPE = "a die leaves unseen"


@dataclass(frozen=True)
class Faults:
    """What goes wrong with the camera, beyond the usual weakness of its cues."""

    rest_missed: float = 0.2  # the chance of no still scene between picking up and throwing
    slips: float = 0.0  # the chance of one for each die that comes
    slip: tuple[int, Slip] | None = None  # one for certain, for the die track with this index


SOUND = Faults()
ROUGH = Faults(rest_missed=0.3, slips=0.01)


def scenes(script: Script, faults: Faults = SOUND) -> Iterator[Scene]:
    rng = Random(f"scenes {script.seed}")
    camera, blind = _Camera(script, faults), True
    losses = _merged(script.blind), _merged(script.blind + script.dropped)
    for t, phase, hand, needed in sorted(_moments(script)):
        if phase is Phase.BLIND:
            blind = True
            yield Scene(t, phase)
        elif _within(losses[phase is not Phase.STILL], t):
            continue
        elif phase is not Phase.STILL:
            yield Scene(t, phase)
        elif needed or blind or rng.random() >= faults.rest_missed:
            yield camera.still(t, hand=hand, unwatched=blind)
            blind = False


def _moments(script: Script) -> Iterator[tuple[float, Phase, bool, bool]]:
    """When each scene is due, whether a hand is in it, and whether no camera would miss it."""
    rolls = _merged([(track.start, track.rest + DELAY_S) for track in script.dice if track.how is Arrival.ROLLED])
    hands = _merged([(hand.start, hand.until + DELAY_S) for hand in script.hands])
    changes = sorted({t for track in script.dice for t in (track.rest, track.until) if 0 < t < inf})
    yield 0.1, Phase.STILL, False, True
    for start, end in script.blind:
        yield from ((start, Phase.BLIND, False, True), (end, Phase.STILL, False, True))
    for start, end in rolls:
        yield from ((start, Phase.ROLLING, False, True), (end, Phase.STILL, _within(hands, end), True))
    for (start, end), (following, _) in zip(hands, [*hands[1:], (inf, inf)], strict=True):
        if not _within(rolls, start):
            yield start, Phase.COVERED, True, True
        if not _within(rolls, end):
            quick = following <= end + 1.0 and _within(rolls, following + 0.8)
            yield end, Phase.STILL, False, not quick
    for t, following in pairwise(changes):
        if following - t > LULL_S and _within(hands, t + LULL_S) and not _within(rolls, t + LULL_S):
            yield t + LULL_S, Phase.STILL, True, False


def _merged(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
    merged: list[tuple[float, float]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _within(spans: list[tuple[float, float]], t: float) -> bool:
    index = bisect_right(spans, (t, inf))
    return index > 0 and t < spans[index - 1][1]


class _Camera:
    """Keeps a placement for each die that lies in view, as vision's tracker does."""

    def __init__(self, script: Script, faults: Faults) -> None:
        self._script, self._faults = script, faults
        self._coming = sorted(enumerate(script.dice), key=lambda each: -each[1].rest)
        self._lying: dict[Placement, tuple[DieTrack, Slip | None]] = {}
        self._gone: list[Placement] = []
        self._dice: tuple[Die, ...] = ()
        self._numbers = count(1)

    def still(self, t: float, *, hand: bool, unwatched: bool) -> Scene:
        come, escapes = [], []
        while self._coming and self._coming[-1][1].rest <= t:
            index, track = self._coming.pop()
            rng = Random(f"cues {self._script.seed} {index}")
            slip = self._slip(index, rng)
            escaped = not self._shows(track) and track.cause is Cause.THROWN and slip is not Slip.ESCAPE
            if (escaped or slip is Slip.FALSE_ESCAPE) and not unwatched:
                escapes.append(Escape(min(track.rest, track.start + 0.5), rng.choice(ESCAPE_COSTS)))
            if self._shows(track) and t < track.until and slip is not Slip.UNREAD:
                come.append((track, slip, rng))
        new = [one for track, slip, rng in come for one in self._place(track, slip, rng, t, unwatched=unwatched)]
        for one, (track, slip) in list(self._lying.items()):
            if track.until <= t:
                self._leave(one, track, slip)
            else:
                one.seen = t
        origins.weigh(new, [one for one in self._lying if one not in new], self._gone)
        follows = origins.identify(new, self._gone)
        for one, old in follows.items():
            one.id, old.followed = old.id, True
        return self._scene(t, tuple(escapes), hand=hand)

    def _slip(self, index: int, rng: Random) -> Slip | None:
        by_chance, any_slip = rng.random() < self._faults.slips, rng.choice(list(Slip))
        chosen = self._faults.slip
        return chosen[1] if chosen and chosen[0] == index else any_slip if by_chance else None

    def _shows(self, track: DieTrack) -> bool:
        tray = self._script.tray_at(track.rest)
        return in_view(track.place) and not (tray.hides(track.place) and track.z < tray.wall)

    def _place(self, track: DieTrack, slip: Slip | None, rng: Random, t: float, *, unwatched: bool) -> list[Placement]:
        """Return the new placements that the track gives. One that has hardly moved keeps the one that it had."""
        sighting = _sighting(track, rng, doubtful=slip is Slip.FACE)
        for one, (was, _) in self._lying.items():
            near = apart(one.sighting, sighting) < SAME_PLACE and was.face == track.face
            if was.die == track.die and (near or track.cause in (Cause.BUMPED, Cause.UNMOVED)):
                one.sighting, self._lying[one] = sighting, (track, slip)
                return []
        cues = FREE_CUES if track.free else CARRIED_CUES
        (free,) = rng.choices(list(cues), list(cues.values()))
        if slip is Slip.FLIGHT:
            free = 0.0 if track.free else max(FREE_CUES)
        margin = 1 / self._script.fps if free else HANDLING_S
        picture = np.random.default_rng(hash((track.die, track.face, track.yaw)) % 2**32).random((PORTRAIT,) * 2, "f")
        number = next(self._numbers)
        one = Placement(number, sighting, picture, picture, track.rest - margin, min(track.rest + margin / 2, t), t)
        one.id, one.free, one.unwatched, one.fixture = number, free, unwatched, slip is Slip.FIXTURE
        one.inside = self._script.tray_at(t).holds(track.place)
        one.tucked_away = origins.is_in_a_corner(sighting, self._outline(t))
        one.from_the_tray = track.cause in (Cause.THROWN, Cause.KNOCKED) and free > costs.UNTOUCHED
        placed = [one]
        if slip is Slip.PHANTOM:
            chances = (0.3, *_faces(rng.randint(1, 6), 0.7, 0.0), 0.0)
            phantom = Sighting(sighting.x + 3 * sighting.size, sighting.y, sighting.size, chances)
            placed.append(replace(one, number=next(self._numbers), id=-number, sighting=phantom))
        self._lying |= dict.fromkeys(placed, (track, slip))
        return placed

    def _leave(self, one: Placement, track: DieTrack, slip: Slip | None) -> None:
        following = (each for each in self._script.dice if each.die == track.die and each.start == track.until)
        knock = next((each for each in following if each.cause is Cause.KNOCKED), None)
        touched = (knock is None) != (slip is Slip.DEPARTURE)
        margin = HANDLING_S if touched else 1 / self._script.fps
        one.seen = max(one.since, track.until - margin)
        one.going = Transition(one.seen, track.until + margin, touched)
        if knock and (way := along(knock.path, knock.start + 0.05)[0] - track.place):
            one.blow = way / abs(way)
        del self._lying[one]
        self._gone = [*self._gone[-REMEMBERED:], one]

    def _outline(self, t: float) -> Outline:
        return tuple((corner.real, corner.imag) for corner in self._script.tray_at(t).rim)

    def _scene(self, t: float, escapes: tuple[Escape, ...], *, hand: bool) -> Scene:
        before = {die.evidence.placement for die in self._dice if die.evidence}
        gone = tuple(one.as_die(costs.MOST) for one in self._gone if one.number in before)
        self._dice = tuple(
            one.as_die((costs.MOST if one.inside else -costs.MOST) * (-0.2 if slip is Slip.SIDE else 1))
            for one, (_, slip) in self._lying.items()
        )
        for one in self._lying:
            one.arrival = Arrival.UNMOVED
        sure = all(die.sure for die in self._dice)
        return Scene(t, Phase.STILL, self._dice, self._outline(t), gone, escapes, sure, hand=hand, obscured=hand)


def _sighting(track: DieTrack, rng: Random, *, doubtful: bool) -> Sighting:
    pixel, size = project(track.place, track.z + DIE), DIE * PIXELS_PER_CM * magnification(track.z + DIE)
    right, other = rng.random() < 0.6, rng.choice([face for face in range(1, 7) if face != track.face])
    if doubtful or not track.legible:
        faces, uncallable = _faces(track.face if right and not doubtful else other, 0.5, 0.0), 0.5
    else:
        faces, uncallable = _faces(track.face, 0.99, 0.001), 0.005
    return Sighting(pixel.real, pixel.imag, size, (0.0, *faces, uncallable))


def _faces(likeliest: int, chance: float, others: float) -> tuple[float, ...]:
    return tuple(chance if face == likeliest else others for face in range(1, 7))
