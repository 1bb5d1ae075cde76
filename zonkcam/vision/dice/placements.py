"""A die that lies in one place, with what it looks like there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from zonkcam import costs
from zonkcam.scene import Arrival, Die, Evidence, Origin
from zonkcam.vision.motion.difference import Plane
from zonkcam.vision.motion.history import Transition
from zonkcam.vision.motion.streaks import Colour
from zonkcam.vision.reader.reading import Image, Placed, Sighting

PORTRAIT = 24  # pixels across a die's likeness
UNCHANGED, ALIKE = 0.9, 0.75  # correlation with it
OVERLAP = 0.8  # die edges: two dice on the floor are never this close
SAME_READING = 0.15  # die edges by which two readings of one place differ
ENOUGH_READINGS = 2  # sure ones, after which the face stands
MOST_READINGS = 4


@dataclass(eq=False)
class Placement:
    """One stay of a die in one place. A die that is moved or knocked gets a new placement, and keeps its `id`."""

    number: int
    sighting: Sighting  # where it lies, with the chances of all its readings together
    portrait: Plane  # from the full frame
    look: Plane  # from the thumbnail
    after: float  # when its place was last seen without it
    since: float
    seen: float
    colour: Colour = (0.0, 0.0, 0.0)
    read_at: float = 0.0  # when the reader last found it
    shifted: bool = False  # between the last two readings
    readings: list[Sighting] = field(default_factory=list)

    # The cues to how it came.
    free: float = 0.0  # how much they speak against a hand having put it there
    inside: bool = True
    behind_the_rim: bool = False
    tucked_away: bool = False  # in a corner of the tray or beside another die, as kept dice are
    from_the_tray: bool = False  # a flight led to it from there
    unwatched: bool = False  # it came before the first frame, or while the camera was blind
    fixture: bool = False  # it has lain there all along, though the reader has only now found it

    # What was made of them.
    origins: tuple[Origin, ...] = ()
    arrival: Arrival = Arrival.UNKNOWN
    id: int = 0

    # While it is not to be seen.
    going: Transition | None = None
    blow: complex | None = None  # the direction in which something came at it just before
    plainly_gone: bool = False  # it was not there when no hand was in view
    followed: bool = False  # a later placement has its id

    @property
    def bare(self) -> float:
        """When its place was first seen without it."""
        return math.inf if self.going is None or self.going.bare is None else self.going.bare

    def add_reading(self, seen: Sighting, t: float) -> None:
        """Take in another reading. Sure ones outvote doubtful ones, and two that are sure end the matter."""
        if sum(reading.sure for reading in self.readings) < ENOUGH_READINGS:
            readings = [*self.readings, seen]
            self.readings = [reading for reading in readings if reading.sure] or readings[-MOST_READINGS:]
        chances = np.mean([reading.chances for reading in self.readings], axis=0).tolist()
        self.sighting, self.read_at = replace(seen, chances=tuple(chances)), t

    def mark_seen(self, t: float) -> None:
        self.seen, self.going = t, None
        self.followed = self.plainly_gone = False

    def lies_like(self, other: "Placement") -> bool:
        """Whether the two show the same face at the same angle."""
        return bool(
            cv2.matchTemplate(other.portrait, self.portrait[3:-3, 3:-3], cv2.TM_CCOEFF_NORMED).max() > UNCHANGED
        )

    def as_die(self, outside: float | None) -> Die:
        """Return it as a scene gives it. `outside` is the cost of its being off the tray, if there is one."""
        if outside is not None and self.behind_the_rim:
            outside = min(outside, -costs.BEHIND_THE_RIM)
        die, inside = self.sighting, None if outside is None else outside >= 0
        outside = costs.MOST if outside is None else outside
        faces = _face_chances(die.chances)
        evidence = Evidence(
            self.number, self.after, self.since, self.seen, self.origins, faces, round(outside, 1), self.unwatched
        )
        return Die(self.id, die.x, die.y, die.size, die.face, die.doubt, die.sure, inside, self.arrival, evidence)


def portrait(image: Image, die: Placed, margin: int = 0) -> Plane:
    """Return the die's part of the frame, grey and at a standard size."""
    side = PORTRAIT + 2 * margin
    width = max(round(1.2 * die.size * side / PORTRAIT), 2)
    patch = cv2.getRectSubPix(image, (width, width), (die.x, die.y))
    grey = patch if patch.ndim == 2 else cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY)
    return cv2.GaussianBlur(cv2.resize(grey, (side, side), interpolation=cv2.INTER_AREA), (3, 3), 0)


def colour(image: Image, die: Placed) -> Colour:
    """Return the mean colour of the die's top face, pips and all."""
    width = max(round(0.7 * die.size), 1)
    return tuple(cv2.mean(cv2.getRectSubPix(image, (width, width), (die.x, die.y)))[:3])


def likeness(wanted: Plane, image: Image, place: Placed) -> float:
    """Return the correlation between a portrait and what the image shows at a place."""
    return float(cv2.matchTemplate(portrait(image, place, margin=4), wanted, cv2.TM_CCOEFF_NORMED).max())


def _face_chances(chances: Sequence[float]) -> tuple[float, ...]:
    """Return the chances of 1 to 6, given that it is a die. One that cannot be called may show any face."""
    faces = [chance + chances[7] / 6 for chance in chances[1:7]]
    return tuple(round(chance / math.fsum(faces), 3) for chance in faces)
