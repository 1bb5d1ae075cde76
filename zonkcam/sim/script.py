"""One game at the table, in time and space. Scenes and films are both made from it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from math import inf

from zonkcam.game import Faces, Game, Move
from zonkcam.scene import Arrival
from zonkcam.sim.habits import Habit, Mishap
from zonkcam.sim.physics import Waypoint
from zonkcam.sim.props import Tray


class Pose(Enum):
    OPEN = auto()
    FIST = auto()
    CUP = auto()


@dataclass(slots=True, eq=False)
class Spell:
    """A die's way to one place, and its stay there."""

    die: int  # the same after a knock or a move by hand; new at each throw
    face: int
    path: list[Waypoint]
    how: Arrival
    yaw: float
    until: float = inf
    tumbles: bool = False
    cocked: bool = False
    legible: bool = True

    @property
    def start(self) -> float:
        return self.path[0][0]

    @property
    def rest(self) -> float:
        return self.path[-1][0]

    @property
    def place(self) -> complex:
        return self.path[-1][1]

    @property
    def z(self) -> float:
        return self.path[-1][2]


@dataclass(slots=True, eq=False)
class Reach:
    """A hand's visit. The path is that of the point under its fingers."""

    seat: int
    pose: Pose
    path: list[Waypoint]

    @property
    def start(self) -> float:
        return self.path[0][0]

    @property
    def until(self) -> float:
        return self.path[-1][0]


@dataclass(frozen=True)
class Arrived:
    """The truth about some dice that came, for whoever has to answer the referee."""

    start: float
    complete: float
    faces: Faces | None  # None if they were no throw; 0 is off the tray


@dataclass(eq=False)
class Script:
    seed: int
    opening: Game
    outcome: Game
    trays: list[tuple[float, Tray]]
    duration: float = 0.0
    spells: list[Spell] = field(default_factory=list)
    reaches: list[Reach] = field(default_factory=list)
    presses: list[tuple[float, str]] = field(default_factory=list)
    typed: list[tuple[float, Move]] = field(default_factory=list)  # entered on a phone
    lights: list[tuple[float, tuple[float, float, float]]] = field(default_factory=list)  # gains for blue, green, red
    blind: list[tuple[float, float]] = field(default_factory=list)
    dropped: list[tuple[float, float]] = field(default_factory=list)
    clutter: list[complex] = field(default_factory=list)
    arrivals: list[Arrived] = field(default_factory=list)
    notes: list[tuple[float, int, Habit | Mishap]] = field(default_factory=list)  # when, in which turn, and what

    @property
    def players(self) -> list[str]:
        return [player.name for player in self.opening.players]

    def tray_at(self, t: float) -> Tray:
        return self.trays[max(0, bisect_right(self.trays, t, key=lambda entry: entry[0]) - 1)][1]


def along(path: Sequence[Waypoint], t: float) -> tuple[complex, float]:
    """The place and height at time `t`."""
    index = bisect_right(path, t, key=lambda waypoint: waypoint[0])
    if index in (0, len(path)):
        return path[-1 if index else 0][1:]
    (t0, from_place, from_z), (t1, to_place, to_z) = path[index - 1], path[index]
    share = (t - t0) / (t1 - t0)
    return from_place + (to_place - from_place) * share, from_z + (to_z - from_z) * share


def seat_direction(seat: int) -> complex:
    """From the tray towards a player."""
    way = (0.25 + 1j, -0.3 - 1j, -0.6 + 1j, 0.65 - 1j)[seat % 4]
    return way / abs(way)
