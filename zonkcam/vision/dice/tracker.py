"""Keeps the dice that lie in view, and decides once which of those just read is which."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from zonkcam import costs
from zonkcam.scene import Arrival, Die, Origin, Outline, Phase, Point, Scene
from zonkcam.vision.dice import origins
from zonkcam.vision.dice.arrivals import arrival
from zonkcam.vision.dice.placements import ALIKE, OVERLAP, SAME_READING, UNCHANGED, Placement, likeness, portrait
from zonkcam.vision.motion.difference import Plane
from zonkcam.vision.motion.escapes import escapes
from zonkcam.vision.motion.history import History, Spot, Transition
from zonkcam.vision.reader.reading import Image, Reading, Sighting, apart
from zonkcam.vision.tray import is_inside
from zonkcam.vision.tray.sides import outside_cost

SHIFTED = 0.25  # die edges: a die that has moved further than this is said to have
SAME_PLACE = 0.6  # but up to this it keeps its placement, since the thumbnails cannot show when it moved
SLIP = 0.7  # die edges by which a die may lag behind its tray
LONGEST_BUMP = 5.0
REMEMBERED = 12  # dice that have gone
REMEMBERED_S = 15.0
LOST_S = 3.0  # for which a die may be lost to view across a throw
WOBBLE_S = 1.5  # how long a die that does not hold still keeps a scene from settling
HIDING_AREA = 2.0  # die faces


class DiceTracker:
    """Turns each reading into a scene in which every die has its placement, its id and its origins."""

    def __init__(self) -> None:
        self._numbers, self._ids = itertools.count(1), itertools.count(1)
        self._lying: list[Placement] = []  # those that a hand hides too
        self._gone: list[Placement] = []  # newest last
        self._scene = Scene(0.0, Phase.STILL)
        self._last_read: list[Sighting] = []  # of no known die
        self._first_picture: Image | None = None
        self._travel = self._drift = 0j  # of the camera: since the first picture, and since it was last blind
        self._unwatched = True
        self._thrown_at = 0.0
        self._settling_since = 0.0

    def go_blind(self) -> None:
        """Note that the dice may change unseen before the next reading."""
        self._unwatched, self._drift = True, 0j

    def tray_moved(self, matrix: Plane) -> None:
        """Take the dice in the tray along with it."""
        outline = self._scene.outline
        for one in self._lying:
            if outline and is_inside(outline, one.sighting):
                _move(one, tuple(matrix @ (one.sighting.x, one.sighting.y, 1)))

    def photo(self, t: float, image: Image, reading: Reading, outline: Outline | None) -> Scene:
        """Return the scene of a still image, in which every die was thrown."""
        self._lying = []
        for die in reading.dice:
            one = Placement(next(self._numbers), die, image, image, t, t, t, id=next(self._ids), arrival=Arrival.ROLLED)
            one.origins = Origin(Arrival.ROLLED, 0.0), Origin(Arrival.CARRIED, costs.MOST)
            self._lying.append(one)
        dice = tuple(
            one.as_die(outside_cost(outline, one.sighting, image.shape, one.sighting.size)) for one in self._lying
        )
        self._scene = Scene(t, Phase.STILL, dice, outline, self._scene.dice, sure=reading.sure, photo=True)
        self._lying = []
        return self._scene

    def update(self, reading: Reading, past: History, outline: Outline | None, *, hand: bool) -> Scene:
        """Return the scene of a rest. `hand` says whether one is in view."""
        rest = past.rest
        self._follow_camera(complex(*rest.drift))
        unknown = self._find_known([die for die in reading.dice if die.is_die], past)
        self._unmark_a_bump()
        for one in self._gone:
            one.plainly_gone |= not hand
        free = [die for die in unknown if not (hand and self._is_held(die, past))]
        steady = free if rest.last else self._stopped(free, past)
        self._last_read = unknown
        if not self._scene.settling:
            self._settling_since = rest.t
        patient = not rest.last and rest.t - self._settling_since < WOBBLE_S
        # Each die of a throw is evidence of how the others came, so the first to stop waits for the rest.
        rolling = patient and any(die not in steady and not past.is_covered(die) for die in free)
        new = [] if rolling else self._admit(self._unless_bumped(steady, past), past, outline)
        settling = patient and (len(steady) < len(free) or not all(one.sighting.sure for one in new))
        self._scene = self._describe(reading, past, outline, hand=hand, settling=settling)
        if not settling:
            for one in self._lying:
                one.arrival = Arrival.UNMOVED
        if self._first_picture is None:
            self._first_picture = np.asarray(cv2.cvtColor(rest.image, cv2.COLOR_BGR2GRAY), np.uint8)
        self._unwatched = False
        return self._scene

    def _unmark_a_bump(self) -> None:
        """Call the dice unmoved if all of several have shifted a little, since then it was the tray that moved."""
        if len(self._lying) > 1 and all(one.shifted for one in self._lying if one.inside):
            for one in (one for one in self._lying if one.shifted):
                one.arrival = Arrival.UNMOVED

    def _is_held(self, die: Sighting, past: History) -> bool:
        """Whether the die is in a hand. One of a throw may only seem so, when it stops in the hand's shadow."""
        just_thrown = past.rest.t - self._thrown_at < WOBBLE_S and self._was_read_there(die)
        return past.is_held(die) and not (just_thrown or past.flew_to(die, past.rest.t - WOBBLE_S))

    def _stopped(self, dice: list[Sighting], past: History) -> list[Sighting]:
        """Return the dice that lie still. One under a moving shadow does not look so, but may have landed with them."""
        still = [die for die in dice if past.is_steady(die) or self._was_read_there(die)]
        shaded = (die for die in dice if still and die not in still and die.sure and past.is_covered(die))
        return still + [die for die in shaded if past.flew_to(die, past.rest.t - WOBBLE_S)]

    def _was_read_there(self, die: Sighting) -> bool:
        """Whether it is sure, and the last reading had the same face in the same place."""
        same = (other for other in self._last_read if other.face == die.face and apart(other, die) < SAME_READING / 2)
        return die.sure and any(same)

    def _follow_camera(self, drift: complex) -> None:
        step, self._drift = drift - self._drift, drift
        if not step:
            return
        self._travel += step
        for one in (*self._lying, *self._gone):
            _move(one, (one.sighting.x + step.real, one.sighting.y + step.imag))

    def _find_known(self, seen: list[Sighting], past: History) -> list[Sighting]:
        """Sort the known dice into those that lie and those that have gone. Return the sightings left over."""
        were_lying, self._lying = self._lying, []
        self._gone = [one for one in self._gone[-REMEMBERED:] if past.rest.t - one.seen < REMEMBERED_S]
        for one in were_lying:
            if self._still_lies(one, seen, past):
                self._lying.append(one)
                continue
            going = past.going(one.sighting, one.look, one.seen)
            one.seen, one.going, one.blow = going.there, going, past.blow(one.sighting, going.there)
            displaced = any(die.sure and apart(die, one.sighting) < OVERLAP for die in seen)
            hidden = going.bare is None and past.is_covered(one.sighting) and not displaced
            if not hidden and going.bare is None:
                one.going = replace(going, bare=past.rest.t)
            (self._lying if hidden else self._gone).append(one)
        for one in [one for one in reversed(self._gone) if one not in were_lying]:
            if self._has_reappeared(one, seen, past):
                self._gone.remove(one)
                self._lying.append(one)
        return seen

    def _still_lies(self, one: Placement, seen: list[Sighting], past: History) -> bool:
        """Whether the die is there, at the same angle and with the same face. If so, its sighting leaves `seen`."""
        image, was = past.rest.image, one.sighting
        near = min(seen, key=lambda die: apart(die, was), default=None)
        distance = apart(near, was) if near else math.inf
        alike = likeness(one.portrait, image, was)
        if near is None or distance >= OVERLAP:
            stayed = alike >= ALIKE
        elif near.sure and was.sure and near.face != was.face:
            stayed = distance < SAME_READING and alike >= UNCHANGED
        else:
            same_angle = likeness(one.portrait, image, near) if distance else alike
            in_place = distance < (SAME_PLACE if same_angle >= ALIKE or not near.sure else SAME_READING)
            # Print seems to come again whenever a die rolls over it.
            unchanged = same_angle >= UNCHANGED or (one.fixture and near.face == was.face)
            stayed = in_place and (unchanged or not self._came_again(near, one.seen, past))
        if stayed:
            one.mark_seen(past.rest.t)
        if stayed and near and distance < OVERLAP:
            seen.remove(near)
            one.add_reading(near, past.rest.t)
            one.shifted = distance > SAME_READING
            if distance > SHIFTED and near.sure and not past.is_covered(near):
                one.arrival = _shifted_by(near, past)
            if not past.is_covered(near):
                one.portrait, one.look = portrait(image, near), past.look(near)
        return stayed

    def _has_reappeared(self, one: Placement, seen: list[Sighting], past: History) -> bool:
        """Whether a die that was taken for gone lay there all the time, under something that passed for the table."""
        was = one.sighting
        there = any(apart(die, was) < SHIFTED and die.face == was.face for die in seen)
        if not there or self._has_a_successor(one):
            return False
        just_lost = past.rest.t - one.seen < LOST_S
        # Players lay kept dice in the same place turn after turn, so a likeness proves nothing after another throw.
        alike = one.seen > self._thrown_at and likeness(one.portrait, past.rest.image, was) >= ALIKE
        # A die can land in the same place with the same face, and not every flight of a throw is seen.
        with_a_throw = one.plainly_gone and any(past.flew_to(die, one.seen) for die in seen)
        unchanged = ((just_lost or alike) and not with_a_throw) or past.coming(was).there <= one.seen
        return unchanged and self._still_lies(one, seen, past)

    def _has_a_successor(self, one: Placement) -> bool:
        """Whether a later placement has the same face in the same place. If the die lies there, it is that one."""
        later = (other.sighting for other in (*self._lying, *self._gone) if other.number > one.number)
        return any(die.face == one.sighting.face and apart(die, one.sighting) < SHIFTED for die in later)

    def _came_again(self, die: Sighting, seen: float, past: History) -> bool:
        """Whether a die has rolled to this place, and the place was bare since the die there was last `seen`."""
        if not past.moved_freely(die, seen, past.rest.t):
            return False
        coming = past.coming(die)
        return coming.bare is not None and coming.bare > seen and past.flew_to(die, coming.bare)

    def _unless_bumped(self, new: list[Sighting], past: History) -> list[Sighting]:
        """Return the new dice, or none if they are the known ones, all shifted alike by a bump."""
        lately = [
            one
            for one in (*self._lying, *self._gone)
            if one.going and not one.followed and one.seen >= self._scene.t - WOBBLE_S
        ]
        stayed = any(one.inside and not (one.going or one.shifted) and one.sighting.sure for one in self._lying)
        if stayed or len(new) < max(2, len(lately) - 1):
            return new
        for first in (one for one in lately if one.sighting.face == new[0].face):
            shift = complex(new[0].x - first.sighting.x, new[0].y - first.sighting.y)
            pairs = {one: die for die in new for one in lately if _is_shifted(one.sighting, die, shift)}
            if len(pairs) == len(set(pairs.values())) == len(new) and abs(shift) < LONGEST_BUMP * new[0].size:
                self._gone = [one for one in self._gone if one not in pairs]
                self._lying += [one for one in pairs if one not in self._lying]
                for one, die in pairs.items():
                    one.add_reading(die, past.rest.t)
                    one.mark_seen(past.rest.t)
                    one.portrait, one.look = portrait(past.rest.image, die), past.look(die)
                return []
        return new

    def _admit(self, seen: Sequence[Sighting], past: History, outline: Outline | None) -> list[Placement]:
        """Give each new die a placement with its origins, and the id of the earlier die that it most likely is."""
        earlier, new = [one for one in (*self._lying, *self._gone) if one.going], []
        for die in seen:
            one, coming = arrival(next(self._numbers), die, past, outline, earlier)
            one.unwatched = self._unwatched and coming.bare is None
            # A die that lands on print may never show its place bare, but it comes only just before it is first missed.
            long_before = one.since < self._scene.t - origins.FLIGHT_S
            lay_unread = coming.bare is None and not coming.touched and long_before
            plainly_thrown = one.free > costs.DROPPED and die.doubt <= origins.PRINT_DOUBT
            one.fixture = lay_unread or (not plainly_thrown and self._lay_at_first(die, past))
            new.append(one)
        thrown = origins.weigh(new, self._lying, earlier)
        self._thrown_at = max([self._thrown_at, *(one.since for one in thrown)])
        follows = origins.identify(new, earlier)
        for one in new:
            one.id = follows[one].id if one in follows else next(self._ids)
        for one, old in follows.items():
            old.id, old.followed = next(self._ids), True
            if old in self._lying:
                old.going = Transition(old.seen, one.since, touched=True)
                self._lying.remove(old)
                self._gone.append(old)
        self._lying += new
        return new

    def _lay_at_first(self, die: Sighting, past: History) -> bool:
        """Whether the first picture showed the same there. Less is asked of something that is hardly like a die."""
        if self._first_picture is None:
            return False
        then = Spot(die.x - self._travel.real, die.y - self._travel.imag, die.size)
        return likeness(portrait(past.rest.image, die), self._first_picture, then) >= (UNCHANGED if die.sure else ALIKE)

    def _describe(
        self, reading: Reading, past: History, outline: Outline | None, *, hand: bool, settling: bool
    ) -> Scene:
        rest, before = past.rest, self._scene
        size, by_id = past.die * rest.scale, sorted(self._lying, key=lambda one: one.id)
        dice = tuple(one.as_die(outside_cost(outline, one.sighting, rest.image.shape, size)) for one in by_id)
        ids = {die.id for die in dice}
        gone = tuple(self._as_last_seen(die) for die in before.dice if die.id not in ids)
        unread = [die for die in reading.suspects if _may_be_unread(die, dice, past, outline)]
        unread = [die for die in unread if not self._lay_at_first(die, past)]
        sure = not unread and all(die.sure or die.arrival is Arrival.UNMOVED for die in dice)
        obscured = bool(unread) or (hand and past.hand_area_within(outline) > HIDING_AREA)
        left = escapes(past, before.t, dice, [one.colour for one in (*self._lying, *self._gone)], outline)
        return Scene(rest.t, Phase.STILL, dice, outline, gone, left, sure, False, hand, obscured, settling)

    def _as_last_seen(self, die: Die) -> Die:
        """Return a die of the last scene, with the time until which the thumbnails still showed it."""
        for one in self._gone:
            if die.evidence and one.number == die.evidence.placement:
                return replace(die, evidence=replace(die.evidence, seen=one.seen))
        return die


def _move(one: Placement, to: Point) -> None:
    one.sighting = replace(one.sighting, x=float(to[0]), y=float(to[1]))


def _shifted_by(die: Sighting, past: History) -> Arrival:
    """Return what has moved a die a little: a hand, or else a thrown die."""
    touched = past.is_near_a_hand(die, past.rest.t - WOBBLE_S, past.rest.t)
    return Arrival.CARRIED if touched else Arrival.ROLLED


def _is_shifted(old: Sighting, new: Sighting, shift: complex) -> bool:
    return old.face == new.face and abs(complex(new.x - old.x, new.y - old.y) - shift) < SLIP * new.size


def _may_be_unread(suspect: Sighting, dice: Sequence[Die], past: History, outline: Outline | None) -> bool:
    """Whether something like a die has come to the tray, that the reader would not call one."""
    if any(apart(suspect, die) < OVERLAP for die in dice) or (outline and not is_inside(outline, suspect)):
        return False
    return not past.is_covered(suspect) and past.coming(suspect).bare is not None
