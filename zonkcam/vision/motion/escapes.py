"""Finds the dice that flew out of the tray, and weighs how well each was seen. Lengths are die edges."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from zonkcam import costs
from zonkcam.scene import Arrival, Die, Escape, Outline
from zonkcam.vision.motion.history import History
from zonkcam.vision.motion.streaks import Colour, Streak, StreakFinder
from zonkcam.vision.tray.geometry import Floats, depth

LAG_S = 0.15  # a streak is judged by the frames after it too, so the newest are left for the next rest
FASTEST = 150.0  # a second: 2.4 m/s
SLOWEST = 10.0
LONGEST_GAP_S = 0.15  # between two sights of one flight
MOST_ASTRAY = 1.5  # from the line of a flight
WELL_OUT = 1.5  # beyond the outline; a die that bounces high within the tray can seem to be nearer than this
ROLL_OUT = 4.0  # between a die's last streak and where it stops
MOST_SIGHTS = 4  # more add nothing
MOST_ESCAPES = 2  # at one rest


def escapes(
    past: History, start: float, dice: Sequence[Die], colours: Sequence[Colour], outline: Outline | None
) -> tuple[Escape, ...]:
    """Return what may have been a die that left since the rest at `start`. `dice` are those that lie in view now."""
    rest = past.rest
    if outline is None or not rest.snapshots:
        return ()
    edge, small = past.die * rest.scale, rest.snapshots[-1].image
    corners = np.array(outline)
    outside = np.full(small.shape[:2], 255, np.uint8)
    cv2.fillConvexPoly(outside, (corners * rest.shrinking).astype(np.int32), (0,))
    finder = StreakFinder(rest.snapshots, edge * rest.shrinking, colours)
    end = math.inf if rest.last else rest.t - LAG_S
    unsearched = [index for index, t in enumerate(finder.times) if start - LAG_S < t <= end]
    stops = [complex(die.x, die.y) / edge for die in dice if die.arrival is not Arrival.UNMOVED and not die.inside]

    flights: list[list[Streak]] = []
    for streak in (streak for index in unsearched for streak in finder.streaks(index, outside)):
        if finder.is_clear_of_hands(streak, outside) and finder.follows_movement(streak, ~outside):
            flight = _flight_to(streak, finder)
            if not _is_a_trace(flight, corners / edge):
                flights = [*(other for other in flights if not _goes_on(other, flight)), flight]
    vanished = (flight for flight in flights if all(abs(flight[-1].place - stop) > ROLL_OUT for stop in stops))
    found = (Escape(finder.times[flight[-1].index], _cost(flight, corners / edge)) for flight in vanished)
    likely = [escape for escape in found if escape.cost < costs.NEVER_SEEN]
    return tuple(sorted(likely, key=lambda escape: escape.cost)[:MOST_ESCAPES])


def _flight_to(last: Streak, finder: StreakFinder) -> list[Streak]:
    """Return the longest straight run of streaks that ends with this one, oldest first."""
    runs = [[before, last] for before in _streaks_before(last, finder)]
    for run in runs:
        while len(run) < MOST_SIGHTS:
            first, second = run[:2]
            velocity = (second.place - first.place) / _seconds(first, second, finder)
            astray = {
                before: abs(before.place + velocity * _seconds(before, first, finder) - first.place)
                for before in _streaks_before(first, finder)
            }
            if not astray or min(astray.values()) > MOST_ASTRAY:
                break
            run.insert(0, min(astray, key=astray.__getitem__))
    return max(runs, key=lambda run: (len(run), -abs(run[-1].place - run[-2].place)), default=[last])


def _streaks_before(streak: Streak, finder: StreakFinder) -> list[Streak]:
    """Return the streaks in the snapshot before, from which a die could have flown to this one."""
    earlier = finder.streaks(streak.index - 1)
    if not earlier or (seconds := _seconds(earlier[0], streak, finder)) > LONGEST_GAP_S:
        return []
    return [before for before in earlier if SLOWEST < abs(streak.place - before.place) / seconds < FASTEST]


def _seconds(earlier: Streak, later: Streak, finder: StreakFinder) -> float:
    return finder.times[later.index] - finder.times[earlier.index]


def _goes_on(earlier: Sequence[Streak], later: Sequence[Streak]) -> bool:
    """Whether the later flight is the earlier one, seen further."""
    return any(one.index == earlier[-1].index and abs(one.place - earlier[-1].place) < MOST_ASTRAY for one in later)


def _is_a_trace(flight: Sequence[Streak], corners: Floats) -> bool:
    """Whether it turns inward but stays far out, as when a die's shadow is taken for the die's next place."""
    first, last = _depths(flight, corners)
    return first < last < -WELL_OUT


def _depths(flight: Sequence[Streak], corners: Floats) -> tuple[float, float]:
    """Return how far within the outline the flight begins and ends."""
    first, last = (depth(corners, streak.place.real, streak.place.imag) for streak in (flight[0], flight[-1]))
    return first, last


def _cost(flight: Sequence[Streak], corners: Floats) -> float:
    """Return the cost of the flight's being that of a die that left, which falls with each sight of it."""
    first, last = _depths(flight, corners)
    if last > first:
        return costs.MOST
    further = (len(flight) - 1) * (1.0 if last < -WELL_OUT else 0.5)
    return costs.NEVER_SEEN + costs.FIRST_SIGHT + costs.A_FURTHER_SIGHT * further
