"""Runs the reader at a rest: at the size of this table's dice, with more frames and scales only when in doubt."""

import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from zonkcam.scene import Die, Point
from zonkcam.vision.reader.reading import Image, IsMoving, Placed, Reading, Sighting, apart

MOST_VOTES = 2  # beyond the first reading
MOSTLY_NO_DIE = 0.7  # of a doubt: the same print is no more like a die in another frame


class DiceReader(Protocol):
    """Finds the dice in a picture, and reads known places again."""

    def read(self, image: Image, size: float | None = None, is_moving: IsMoving | None = None) -> Reading: ...

    def reread(self, image: Image, dice: Sequence[Sighting]) -> tuple[Sighting, ...]: ...


class Looks:
    """The reader, with what has been learned of the size of this table's dice."""

    def __init__(self, reader: DiceReader) -> None:
        self.reader = reader
        self._sizes: deque[float] = deque(maxlen=15)
        self._confirmed = False
        self._votes: dict[Point, list[tuple[float, ...]]] = {}  # the later chances of each doubtful die, by its place

    @property
    def size(self) -> float | None:
        """The edge of this table's dice, in pixels."""
        return statistics.median(self._sizes) if self._sizes else None

    def forget_size(self) -> None:
        """Forget the dice's size, since a new game may use other dice."""
        self._confirmed = False

    def learn_size(self, dice: Sequence[Sighting | Die], *, thrown: bool) -> None:
        """Every scale is searched until two dice are thrown together. One alone may be a spare, or a look-alike."""
        if sizes := [die.size for die in dice if die.sure]:
            if not self._confirmed:
                self._sizes.clear()
            if thrown or not self._confirmed:
                self._sizes.extend(sizes)
                self._confirmed |= thrown and len(sizes) > 1

    def read(self, image: Image, is_moving: IsMoving | None = None) -> Reading:
        return self.reader.read(image, self.size if self._confirmed else None, is_moving)

    def search(self, image: Image, reading: Reading, landings: Sequence[Placed]) -> Reading:
        """Something flew to each of `landings`: if no die was found at most of them, look at other scales."""
        missed = [place for place in landings if all(apart(die, place) > 1 for die in reading.dice)]
        if 2 * len(missed) <= len(landings) or not self._confirmed:
            return reading
        wider = self.reader.read(image)
        return wider if len(wider.dice) > len(reading.dice) else reading

    def vote(self, reading: Reading, image: Image) -> Reading:
        """Give each die whose face is in doubt the average of its chances over the first frames in which it was read.

        The reader repeats its verdict while a place looks the same, so those dice are read again here.
        """
        doubtful = [die for die in reading.dice if not die.sure and die.chances[0] < MOSTLY_NO_DIE * die.doubt]
        known = self._votes
        self._votes = {(die.x, die.y): known.get((die.x, die.y), []) for die in doubtful}
        repeated = [die for die in doubtful if (die.x, die.y) in known and len(known[die.x, die.y]) < MOST_VOTES]
        for die, again in zip(repeated, self.reader.reread(image, repeated), strict=True):
            self._votes[die.x, die.y].append(again.chances)
        return replace(reading, dice=tuple(self._voted(die) for die in reading.dice))

    def _voted(self, die: Sighting) -> Sighting:
        votes = self._votes.get((die.x, die.y))
        return replace(die, chances=tuple(np.mean([die.chances, *votes], axis=0).tolist())) if votes else die
