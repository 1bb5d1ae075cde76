"""What the camera knows at one moment, as plain values. Places and sizes are pixels of the upright frame."""

from dataclasses import dataclass
from enum import StrEnum

Point = tuple[float, float]
Outline = tuple[Point, ...]
Mixed = tuple[tuple[int, int], ...]


class Phase(StrEnum):
    STILL = "still"
    ROLLING = "rolling"
    COVERED = "covered"  # a hand or a cup is in view
    BLIND = "blind"  # no frames, or too dark to see


class Arrival(StrEnum):
    """How a die came to where it lies, since the previous still scene."""

    UNMOVED = "unmoved"
    ROLLED = "rolled"  # moved with no hand attached: thrown, or knocked by a thrown die
    CARRIED = "carried"  # put down, slid or nudged by a hand
    UNCOVERED = "uncovered"  # appeared together with others from under a cup or a hand
    UNKNOWN = "unknown"  # first sight: at the start, or after the camera was blind


@dataclass(frozen=True)
class Die:
    id: int  # kept while the die lies still, or is followed through a knock or a nudge
    x: float
    y: float
    size: float
    face: int  # the likeliest face, even when not sure
    doubt: float = 0.0  # the chance that the face is wrong
    sure: bool = True
    inside: bool | None = True  # None when no tray is known
    arrival: Arrival = Arrival.UNMOVED
    bulky: bool = False  # covers more than a die does, so another may lie under it


@dataclass(frozen=True)
class Scene:
    """A still scene is given once for each rest; any other, once on entering its phase, with no dice."""

    t: float
    phase: Phase
    dice: tuple[Die, ...] = ()
    outline: Outline | None = None
    gone: tuple[Die, ...] = ()  # lay in the previous still scene, and no longer do
    escaped: int = 0  # die-sized things that left the tray and vanished, with no hand attached
    sure: bool = True  # False when a die is doubtful, or something unread may be a die
    photo: bool = False  # a still image, which is always a throw
    hand: bool = False  # the dice lie still, but a hand is in view; those that it hides are listed as unmoved
    mixed: Mixed = ()  # the ids of a knocked die and a thrown one that may be the other way round, likeliest first
