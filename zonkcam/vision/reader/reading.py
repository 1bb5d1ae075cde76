"""What the reader makes of one picture."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]  # rows, columns, then blue, green, red

SURE_DOUBT = 0.15


class Placed(Protocol):
    """Anything that says where a die lies and how long its edge is."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def size(self) -> float: ...


IsMoving = Callable[[Placed], bool]


@dataclass(frozen=True)
class Sighting:
    """A die: the centre of its top face, the length of its edge, and the chance of each verdict.

    `chances[0]` is "no die", 1 to 6 are the faces, and 7 is "a die that cannot be called": cocked, cut off or covered.
    """

    x: float
    y: float
    size: float
    chances: tuple[float, ...]
    lean: tuple[float, float] = (0.0, 0.0)  # the top face's normal, across and down the picture

    @property
    def face(self) -> int:
        return max(range(1, 7), key=self.chances.__getitem__)

    @property
    def doubt(self) -> float:
        return 1.0 - self.chances[self.face]

    @property
    def sure(self) -> bool:
        return self.doubt <= SURE_DOUBT

    @property
    def is_die(self) -> bool:
        return self.chances[0] < 0.5


@dataclass(frozen=True)
class Reading:
    """The dice found in one picture."""

    dice: tuple[Sighting, ...]
    suspects: tuple[Sighting, ...] = ()  # probably no dice, but too like one to dismiss

    @property
    def sure(self) -> bool:
        return not self.suspects and all(die.sure for die in self.dice)


def apart(one: Placed, other: Placed) -> float:
    """Return the distance between two dice, in die edges."""
    return 2 * math.dist((one.x, one.y), (other.x, other.y)) / (one.size + other.size)
