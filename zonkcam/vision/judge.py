"""Turns a rest into a still scene. Everything slow happens here, so a live camera runs it on a thread of its own."""

import itertools
import statistics
from collections import Counter
from dataclasses import dataclass, replace

from zonkcam.scene import Arrival, Die, Mixed, Outline, Phase, Point, Scene
from zonkcam.vision.census import Census, DiceReader, apart
from zonkcam.vision.change import Plane
from zonkcam.vision.foreground import guessed_die
from zonkcam.vision.hindsight import Hindsight, Rest
from zonkcam.vision.knocks import Rivals, knocks
from zonkcam.vision.reading import Image, Reading, Sighting
from zonkcam.vision.roster import UNTOUCHED, Known, Roll, as_die, call_roll, enrol, likeness, moves, shoves
from zonkcam.vision.tray import Change, TrayFollower, is_inside, sift_strays

AGAIN_S = 0.1
WOBBLE_S = 1.5  # how long to wait for a die that does not hold still
PARKED_S = 0.7
LATE_S = 3.0
STACK = 1.25, 1.9  # times the area of one die
HUDDLE = 3.0  # die edges to the nearest neighbour, for dice that came from under one hand
SHADOW_AREA = 3.5  # die faces that a die and its shadow cover under a low lamp

Stories = dict[Sighting, tuple[Known | None, Arrival]]  # which die each was before, if any, and how it came


@dataclass(frozen=True)
class Finding:
    scene: Scene | None = None
    again: float | None = None  # when to look again, whatever happens
    redraw: bool = False  # what looks like a hand is none


class Judge:
    def __init__(self, reader: DiceReader, tray: TrayFollower) -> None:
        self.census, self._tray = Census(reader), tray
        self._numbers = itertools.count(1)
        self._known: list[Known] = []
        self._lately_gone: list[Known] = []
        self._scene: Scene | None = None
        self._drift: Point = (0.0, 0.0)
        self._tray_moved: Plane | None = None
        self._thrown_at = -LATE_S
        self._cup = False  # the last throw came from under one, so a die on its own may too
        self._waiting_since: float | None = None
        self._votes: list[Image] = []

    def forget(self) -> None:
        """The camera was blind, so whatever is seen next is seen for the first time."""
        self._known, self._lately_gone, self._scene, self._drift = [], [], None, (0.0, 0.0)
        self._waiting_since, self._votes = None, []

    def photo(self, t: float, image: Image) -> Scene:
        reading = self.census.reader.read(image)
        outline = self._tray.update(image, reading.dice)
        reading = sift_strays(reading, outline)
        dice = tuple(_placed(as_die(die, next(self._numbers), Arrival.ROLLED), outline) for die in reading.dice)
        gone = self._scene.dice if self._scene else ()
        self._scene = Scene(t, Phase.STILL, dice, outline, gone, sure=reading.sure, photo=True)
        return self._scene

    def rest(self, rest: Rest) -> Finding:
        reading, past = self._read(rest)
        self._follow_camera(rest)
        hand = past.hand_area > SHADOW_AREA * sum(past.is_under_hand(die) for die in reading.dice)
        # A tray that was pushed a long way looks like a hand, until it has kept still for longer than hands do.
        if not hand or not past.hand_stirred(PARKED_S):
            self._tray.update(rest.image, reading.dice)
            self._tray_moved = self._tray.motion if self._tray.motion is not None else self._tray_moved
            if self._tray.change in (Change.MOVED, Change.FOUND) and past.hand_area:
                return Finding(again=rest.t, redraw=True)
        reading = sift_strays(reading, self._tray.outline)
        roll = call_roll(self._known, reading.dice, rest.image, past)
        roll.new = self.census.vote(roll.new, (*self._votes, *rest.earlier))
        roll.new = [die for die in roll.new if die.is_die and not (hand and _is_held(die, past))]
        if past.thrown_at is None and _may_have_moved(roll, past):
            return Finding(again=_once_parked(rest, past))
        if self._should_wait(roll, rest, past):
            self.census.learn_size(roll.new, thrown=False)
            return Finding(again=rest.t + AGAIN_S)
        scene = self._conclude(roll, reading, rest, past, hand=hand)
        doubts = any(not die.sure and die.arrival is not Arrival.UNMOVED for die in scene.dice)
        again = rest.t + PARKED_S if doubts else _once_parked(rest, past) if hand else None
        return Finding(scene, again, redraw=not hand and past.hand_area > 0)

    def _read(self, rest: Rest) -> tuple[Reading, Hindsight]:
        reading = self.census.read(rest.image)
        since = self._scene.t if self._scene else rest.glances[0].t
        sizes = [die.size for die in reading.dice]
        size = self.census.size or (statistics.median(sizes) if sizes else guessed_die(rest.image))
        past = Hindsight(rest, since, size)
        return self.census.search(rest.image, reading, past.landings()), past

    def _follow_camera(self, rest: Rest) -> None:
        dx, dy = rest.drift[0] - self._drift[0], rest.drift[1] - self._drift[1]
        self._known = [one.moved(lambda x, y: (x + dx, y + dy)) for one in self._known]
        self._drift = rest.drift

    def _should_wait(self, roll: Roll, rest: Rest, past: Hindsight) -> bool:
        self._waiting_since = rest.t if self._waiting_since is None else self._waiting_since
        waited = rest.t - self._waiting_since
        wobbling = waited < WOBBLE_S and not all(past.is_steady(die) for die in roll.new)
        # In a close-up the first dice pass for a hand, so what stirs may be one that is too blurred to be found.
        unfollowed = roll.new and not self.census.confirmed and past.thrown_at is None and past.hand_stirred(AGAIN_S)
        if not rest.last and (wobbling or (unfollowed and waited < PARKED_S)):
            self._votes = []
            return True
        if not rest.last and not self._votes and not all(die.sure for die in roll.new):
            self._votes = [rest.image]
            return True
        self._waiting_since, self._votes = None, []
        return False

    def _conclude(self, roll: Roll, reading: Reading, rest: Rest, past: Hindsight, *, hand: bool) -> Scene:
        outline = self._tray.outline
        come, mixed = self._arrivals(roll, rest, past, outline)
        bumped, self._tray_moved = self._tray_moved is not None, None
        hidden = [_unmoved(one) for one in roll.hidden if all(one.die.id != other.die.id for other in come)]
        self._known = [*roll.stayed, *hidden, *come]
        dice = tuple(sorted((_placed(one.die, outline) for one in self._known), key=lambda die: die.id))
        present = {die.id for die in dice}
        gone = tuple(die for die in (self._scene.dice if self._scene else ()) if die.id not in present)
        thrown = any(one.die.arrival in (Arrival.ROLLED, Arrival.UNCOVERED) for one in come)
        self.census.learn_size(roll.new, thrown=thrown)
        self._thrown_at = rest.t if thrown else self._thrown_at
        self._cup = any(one.die.arrival is Arrival.UNCOVERED for one in come) if thrown else self._cup
        lately_gone = [] if thrown else [*self._lately_gone, *roll.missing][-12:]
        self._lately_gone = [one for one in lately_gone if one.die.id not in present]
        unread = [die for die in reading.suspects if past.flew_to(die) and all(apart(die, d) > 0.7 for d in dice)]
        sure = all(die.sure or die.arrival is Arrival.UNMOVED for die in dice)
        sure = sure and not any(outline is None or is_inside(outline, die) for die in unread)
        escaped = 0 if bumped and not thrown else past.escapes(dice, outline)  # a moving rim can pass for a die
        self._scene = Scene(rest.t, Phase.STILL, dice, outline, gone, escaped, sure, hand=hand, mixed=mixed)
        return self._scene

    def _arrivals(self, roll: Roll, rest: Rest, past: Hindsight, outline: Outline | None) -> tuple[list[Known], Mixed]:
        told, rivals = self._explain(roll, rest, past, outline)
        ids = {die: was.die.id if was else next(self._numbers) for die, (was, _) in told.items()}
        bulky = {ids[die] for die in _bulky([die for die in told if told[die][1] is Arrival.ROLLED], past)}
        come = [enrol(die, ids[die], arrival, rest.image, past) for die, (_, arrival) in told.items()]
        come = [replace(one, die=replace(one.die, bulky=one.die.id in bulky)) for one in come]
        return come, tuple((ids[knocked], ids[other]) for knocked, other in rivals)

    def _explain(self, roll: Roll, rest: Rest, past: Hindsight, outline: Outline | None) -> tuple[Stories, Rivals]:
        if self._scene is None and past.thrown_at is None:
            return dict.fromkeys(roll.new, (None, Arrival.UNKNOWN)), ()
        thrown = past.thrown_at is not None and _were_thrown(roll.new, past)
        quiet = [die for die in roll.new if not (past.flew_to(die) or (thrown and past.stirred(die)))]
        back = {die: one for die in quiet for one in self._lately_gone if _is_back(one, die, rest.image)}
        back |= shoves(roll, self._tray_moved)
        new = [die for die in roll.new if die not in back]
        knocked, rivals = knocks(_without(roll.missing, back), new, past)
        new = [die for die in new if die not in knocked]
        rolled = [die for die in new if thrown and _rolled(die, past, outline)]
        placed = [die for die in new if die not in rolled]
        moved = moves(_without(roll.missing, back | knocked), [die for die in placed if not past.lay_unread(die)])
        unexplained = [die for die in placed if die not in moved]
        return {
            **{die: (one, Arrival.UNMOVED) for die, one in back.items()},
            **{die: (one, Arrival.ROLLED) for die, one in knocked.items()},
            **dict.fromkeys(rolled, (None, Arrival.ROLLED)),
            **{die: (one, _moved(one, die, past)) for die, one in moved.items()},
            **{die: (None, self._unexplained(die, unexplained, rest, past, outline)) for die in unexplained},
        }, rivals

    def _unexplained(
        self, die: Sighting, company: list[Sighting], rest: Rest, past: Hindsight, outline: Outline | None
    ) -> Arrival:
        """A die that was not seen to fly, and is none of those that went."""
        if self._scene is None or past.appeared(die) <= self._scene.t or past.lay_unread(die):
            return Arrival.UNKNOWN  # it lay there unread
        if outline and not is_inside(outline, die):
            return Arrival.CARRIED
        if past.slid_in_shade(die) or past.tumbled(die) or not past.hand_came:
            return Arrival.ROLLED
        just_thrown = self._scene.hand and rest.t - self._thrown_at < LATE_S and not self._lately_gone
        if just_thrown and past.was_always_covered(die):
            return Arrival.ROLLED  # it stopped under the hand that threw it
        return Arrival.UNCOVERED if len(company) > 1 or self._cup else Arrival.CARRIED


def _once_parked(rest: Rest, past: Hindsight) -> float | None:
    """When to see whether a hand that has just stopped is a hand at all."""
    return rest.t + PARKED_S if past.hand_stirred(PARKED_S) and not past.hand_stirred(AGAIN_S) else None


def _bulky(dice: list[Sighting], past: Hindsight) -> list[Sighting]:
    """Those that cover more of the tray than the others of their throw, as one on top of another does."""
    clear = [die for die in dice if all(apart(die, other) > 2 for other in dice if other is not die)]
    areas = {die: area for die in clear if (area := past.area_at(die))}
    usual = statistics.median_low(areas.values()) if areas else 0.0
    return [die for die, area in areas.items() if STACK[0] < area / usual < STACK[1]]


def _were_thrown(dice: list[Sighting], past: Hindsight) -> bool:
    """Bits of a hand can seem to fly. Dice that it set down lie in a huddle, and none of them was seen to roll."""
    if any(past.tumbled(die) or past.slid_in_shade(die) for die in dice):
        return True
    huddled = all(any(apart(die, other) < HUDDLE for other in dice if other is not die) for die in dice)
    return not huddled and any(past.flew_to(die) or (past.stirred(die) and past.ran_free(die)) for die in dice)


def _rolled(die: Sighting, past: Hindsight, outline: Outline | None) -> bool:
    if past.thrown_at is None:
        return False
    if outline and not is_inside(outline, die):
        return past.flew_to(die) and past.appeared(die) >= past.thrown_at
    if past.stirred(die) or past.flew_to(die):
        return past.appeared(die) >= past.thrown_at
    return past.appeared(die) > past.thrown_at and not past.is_under_hand(die)


def _moved(one: Known, die: Sighting, past: Hindsight) -> Arrival:
    """With no hand about, a short way is a drift of the camera that was not followed."""
    drifted = not past.hand_came and one.die.face == die.face and apart(one.die, die) < 1
    return Arrival.UNMOVED if drifted else Arrival.CARRIED


def _may_have_moved(roll: Roll, past: Hindsight) -> bool:
    """Whether a die that has come may be one whose old place is under the hand. That shows once the hand has gone."""
    hidden = Counter(one.die.face for one in roll.hidden)
    come = Counter(die.face for die in roll.new if not past.slid_in_shade(die))
    return bool((come - Counter(one.die.face for one in roll.missing)) & hidden)


def _is_held(die: Sighting, past: Hindsight) -> bool:
    held = past.is_enclosed(die) if die.sure else past.is_in_hand(die)
    return held and not past.flew_to(die) and not past.slid_in_shade(die)


def _is_back(one: Known, die: Sighting, image: Image) -> bool:
    """It was taken for gone while something that had stopped moving lay over it."""
    return apart(one.die, die) < 0.15 and likeness(one, image) >= UNTOUCHED


def _without(known: list[Known], taken: dict[Sighting, Known]) -> list[Known]:
    return [one for one in known if all(one is not other for other in taken.values())]


def _unmoved(one: Known) -> Known:
    return replace(one, die=replace(one.die, arrival=Arrival.UNMOVED))


def _placed(die: Die, outline: Outline | None) -> Die:
    return replace(die, inside=is_inside(outline, die) if outline else None)
