"""Turns a rest into a still scene. Everything slow happens here, so a live camera runs it on a thread of its own."""

import statistics
from dataclasses import dataclass

from zonkcam.scene import Arrival, Scene
from zonkcam.vision.dice.arrangements import THROWN
from zonkcam.vision.dice.looks import DiceReader, Looks
from zonkcam.vision.dice.tracker import DiceTracker
from zonkcam.vision.motion.foreground import guessed_die
from zonkcam.vision.motion.history import History, Rest
from zonkcam.vision.reader.reading import Image, Reading
from zonkcam.vision.tray import TrayChange, TrayFollower, sift_strays, without_giants

AGAIN_S = 0.1
PARKED_S = 0.7  # a hand that keeps still for this long may be no hand
SHADOW_AREA = 3.5  # die faces that a die and its shadow cover under a low lamp


@dataclass(frozen=True)
class RestResult:
    """The scene of a rest, and what the watcher should do next."""

    scene: Scene | None = None
    again: float | None = None  # when to look again, whatever happens
    redraw: bool = False  # what looks like a hand is none


class RestReader:
    """Reads the dice and the tray at each rest, and hands them to the tracker."""

    def __init__(self, reader: DiceReader, tray: TrayFollower) -> None:
        self.looks = Looks(reader)
        self.tracker = DiceTracker()
        self._tray = tray
        self._read_at = 0.0

    def photo(self, t: float, image: Image) -> Scene:
        reading = self.looks.reader.read(image)
        outline = self._tray.update(image, reading.dice)
        return self.tracker.photo(t, image, sift_strays(reading, outline), outline)

    def rest(self, rest: Rest) -> RestResult:
        reading, past = self._read(rest)
        hand = past.hand_area > SHADOW_AREA * sum(past.is_covered(die) for die in reading.dice)
        parked = not past.hand_stirred(PARKED_S)
        # A tray that was pushed a long way looks like a hand, until it has kept still for longer than hands do.
        if parked or not hand:
            self._tray.update(rest.image, reading.dice)
            if self._tray.motion is not None:
                self.tracker.tray_moved(self._tray.motion)
            if self._tray.change in (TrayChange.MOVED, TrayChange.FOUND) and past.hand_area:
                return RestResult(again=rest.t, redraw=True)
        reading = sift_strays(reading, self._tray.outline)
        scene = self.tracker.update(self.looks.vote(reading, rest.image), past, self._tray.outline, hand=hand)
        come = [die for die in scene.dice if die.arrival is not Arrival.UNMOVED]
        thrown = [die for die in come if die.arrival in THROWN]
        self.looks.learn_size(thrown or come or reading.dice, thrown=bool(thrown) and not scene.settling)
        unsettled = (hand and not parked) or not all(die.sure for die in come)
        again = rest.t + AGAIN_S if scene.settling else rest.t + PARKED_S if unsettled else None
        return RestResult(scene, again, redraw=not hand and past.hand_area > 0)

    def _read(self, rest: Rest) -> tuple[Reading, History]:
        reading = without_giants(self.looks.read(rest.image, rest.is_moving), self._tray.outline)
        sizes = [die.size for die in reading.dice] or [guessed_die(rest.image)]
        past = History(rest, self.looks.size or statistics.median(sizes))
        landings, self._read_at = past.landings(self._read_at), rest.t
        return self.looks.search(rest.image, reading, landings), past
