"""The dice known to lie in view, and which of the dice just read is which of them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from zonkcam.scene import Arrival, Die, Point
from zonkcam.vision.census import apart
from zonkcam.vision.change import Plane
from zonkcam.vision.hindsight import Hindsight
from zonkcam.vision.reading import Image, Placed, Sighting

PORTRAIT = 24  # pixels across a die's likeness
UNTOUCHED, ALIKE = 0.9, 0.7  # correlation with it
SAME_PLACE = 0.4  # die edges
SLIP = 0.7  # die edges by which a die may lag behind its tray
KNOCK_S = 0.3  # a die that lay this shortly before the throw was not in the hand that threw
KNOCK_REACH = 8.0
TURNED = 2.0  # a knocked die that shows another face is as unlikely as one that went this much further


@dataclass(frozen=True)
class Known:
    die: Die
    portrait: Plane  # from the full frame
    look: Plane  # from the thumbnail

    def moved(self, to: Callable[[float, float], Point]) -> "Known":
        x, y = to(self.die.x, self.die.y)
        return replace(self, die=replace(self.die, x=x, y=y))


@dataclass
class Roll:
    """One reading, set against the dice that were known."""

    stayed: list[Known] = field(default_factory=list)
    hidden: list[Known] = field(default_factory=list)
    missing: list[Known] = field(default_factory=list)
    new: list[Sighting] = field(default_factory=list)


def call_roll(known: Sequence[Known], seen: Sequence[Sighting], image: Image, past: Hindsight) -> Roll:
    roll = Roll(new=list(seen))
    for one in known:
        there = min(roll.new, key=lambda die: apart(die, one.die), default=None)
        there = there if there and apart(there, one.die) < SAME_PLACE else None
        if _has_stayed(one, there, image, past):
            roll.stayed.append(_read_again(one, there, image, past))
        elif past.is_under_hand(one.die) and not (there and past.flew_to(there)):
            roll.hidden.append(one)
        else:
            roll.missing.append(one)
            continue
        roll.new = [die for die in roll.new if die is not there]
    return roll


def enrol(seen: Sighting, number: int, arrival: Arrival, image: Image, past: Hindsight) -> Known:
    return Known(as_die(seen, number, arrival), portrait(image, seen), past.look(seen))


def as_die(seen: Sighting, number: int, arrival: Arrival) -> Die:
    return Die(number, seen.x, seen.y, seen.size, seen.face, seen.doubt, seen.sure, None, arrival)


def likeness(one: Known, image: Image) -> float:
    field = portrait(image, one.die, margin=4)
    return float(cv2.matchTemplate(field, one.portrait, cv2.TM_CCOEFF_NORMED).max())


def portrait(image: Image, die: Placed, margin: int = 0) -> Plane:
    side = PORTRAIT + 2 * margin
    width = max(round(1.2 * die.size * side / PORTRAIT), 2)
    patch = cv2.cvtColor(cv2.getRectSubPix(image, (width, width), (die.x, die.y)), cv2.COLOR_BGR2GRAY)
    return cv2.GaussianBlur(cv2.resize(patch, (side, side), interpolation=cv2.INTER_AREA), (3, 3), 0)


def knocks(missing: Sequence[Known], new: Sequence[Sighting], past: Hindsight) -> dict[Sighting, Known]:
    """A die that still lay there as the throw began, and no longer does, is one of those that seem to have come."""
    if past.thrown_at is None:
        return {}
    pairs = []
    for one in missing:
        t = past.lay_until(one.die, one.look)
        if t >= past.thrown_at - KNOCK_S and (past.stirred(one.die) or not past.was_touched(one.die, after=t)):
            blow = past.blow(one.die, t)
            pairs += [(_strain(one.die, die, blow), die, one) for die in new if apart(one.die, die) < KNOCK_REACH]
    return dict(_cheapest(pairs))


def moves(missing: Sequence[Known], new: Sequence[Sighting]) -> dict[Sighting, Known]:
    """A hand that moves a die leaves its face up, and does not move a doubtful one far."""
    pairs = [
        (_strain(one.die, die), die, one)
        for one in missing
        for die in new
        if one.die.face == die.face or apart(one.die, die) < (1.0 if one.die.sure and die.sure else 4.0)
    ]
    return dict(_cheapest(pairs))


def shoves(missing: Sequence[Known], new: Sequence[Sighting], tray_moved: Plane | None) -> dict[Sighting, Known]:
    """Dice that went along with a bumped tray or camera: by the tray's own move, or all alike."""
    pairs = [(die, one) for one in missing for die in new if one.die.face == die.face]
    shifts = [np.array([[1, 0, die.x - one.die.x], [0, 1, die.y - one.die.y]]) for die, one in pairs]
    together = max((_carried_by(shift, pairs) for shift in shifts), key=len, default={})
    with_tray = {} if tray_moved is None else _carried_by(tray_moved, pairs)
    all_alike = len(together) == len(new) == len(missing) > 1
    return together if all_alike and len(together) > len(with_tray) else with_tray


def _carried_by(matrix: Plane, pairs: list[tuple[Sighting, Known]]) -> dict[Sighting, Known]:
    misses = [math.dist(matrix @ (one.die.x, one.die.y, 1), (die.x, die.y)) / die.size for die, one in pairs]
    return dict(_cheapest([(miss, *pair) for miss, pair in zip(misses, pairs, strict=True) if miss < SLIP]))


def _strain(was: Die, now: Sighting, blow: Point | None = None) -> float:
    """How unlikely it is that the one became the other, in die edges. A struck die goes with the blow."""
    along = ((now.x - was.x) * blow[0] + (now.y - was.y) * blow[1]) / was.size if blow else 0.0
    against = min(6 * max(-along - 0.3, 0), 1.5 * TURNED)  # no more, since it may have come back off a wall
    return apart(was, now) - 0.7 * max(along, 0) + against + TURNED * (was.face != now.face)


def _cheapest(pairs: list[tuple[float, Sighting, Known]]) -> Iterator[tuple[Sighting, Known]]:
    while pairs:
        _, die, one = min(pairs, key=lambda pair: pair[0])
        pairs = [pair for pair in pairs if pair[1] is not die and pair[2] is not one]
        yield die, one


def _has_stayed(one: Known, there: Sighting | None, image: Image, past: Hindsight) -> bool:
    if there and past.flew_to(there) and past.was_absent(there):
        return False
    like = likeness(one, image)
    if like >= UNTOUCHED or there is None:
        return like >= UNTOUCHED or not (past.was_touched(one.die) or past.stirred(one.die) or like < ALIKE)
    if there.sure and one.die.sure and there.face != one.die.face:
        return False
    return like >= ALIKE or not (past.was_touched(one.die) or past.stirred(one.die))


def _read_again(one: Known, there: Sighting | None, image: Image, past: Hindsight) -> Known:
    """A face once read for sure stands. A doubtful one gives way to a better reading."""
    unmoved = replace(one.die, arrival=Arrival.UNMOVED)
    if there is None or past.is_under_hand(there):
        return replace(one, die=unmoved)
    fresh = enrol(there, one.die.id, Arrival.UNMOVED, image, past)
    if there.sure and not one.die.sure:
        return fresh
    return replace(fresh, die=replace(unmoved, x=there.x, y=there.y, size=there.size))
