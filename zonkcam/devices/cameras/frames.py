"""What every source of frames has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from zonkcam.errors import ZonkcamError

Pixels = NDArray[np.uint8]  # upright; rows, columns, then blue, green, red


class NoCameraError(ZonkcamError):
    """Raised when there is no such camera. One that is busy or failing raises another error."""


@dataclass(frozen=True)
class Frame:
    """One picture from a source, or the reason that there is none."""

    t: float  # seconds: a file's own clock, or the monotonic clock for a live source
    image: Pixels | None  # None while a live camera is lost
    photo: bool = False
    trouble: str | None = None  # why there is no image, or why it is no use for refereeing

    @property
    def usable(self) -> Pixels | None:
        return None if self.trouble else self.image


class Source(ABC):
    """Frames in order of time. Iterate once; `close` ends the iteration, from any thread."""

    name: str
    live = False
    needless_before = 0.0  # its reader may set this time, and a source may then leave out the frames before it

    @property
    def hung_s(self) -> float:
        """How long a driver has kept a call waiting."""
        return 0.0

    @abstractmethod
    def __iter__(self) -> Iterator[Frame]: ...

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
