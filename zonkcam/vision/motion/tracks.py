"""Follows loose things from frame to frame. Lengths are thumbnail pixels, and `die` is a die's edge in those."""

import math
from dataclasses import dataclass
from functools import cached_property

from zonkcam.vision.motion.foreground import HAND_AREA, Blob

LOST_S = 0.3  # a slow webcam repeats each frame for half of this
MEMORY_S = 6.0
FASTEST = 80.0  # die edges a second: 1.3 m/s
LONGEST_STEP = 6.0  # die edges
SPIN_S = 4.0  # what moves on the spot for longer is a lamp or a screen
WOBBLE_S = 0.6
GLIMPSE_S = 0.14


@dataclass(frozen=True)
class Track:
    times: tuple[float, ...]
    blobs: tuple[Blob, ...]
    flew: float | None = None  # when it had shown itself to travel with no hand attached

    @cached_property
    def velocity(self) -> tuple[float, float]:
        if len(self.blobs) < 2:
            return 0.0, 0.0
        (a, b), seconds = self.blobs[-2:], max(self.times[-1] - self.times[-2], 1e-3)
        return (b.x - a.x) / seconds, (b.y - a.y) / seconds

    @property
    def span(self) -> float:
        return _span(self.blobs)

    def last(self, seconds: float) -> list[Blob]:
        """Return the blobs of the track's last moments."""
        return [blob for t, blob in zip(self.times, self.blobs, strict=True) if t >= self.times[-1] - seconds]

    def place_at(self, t: float) -> tuple[float, float]:
        (vx, vy), ahead = self.velocity, min(t - self.times[-1], GLIMPSE_S)
        return self.blobs[-1].x + vx * ahead, self.blobs[-1].y + vy * ahead

    def extended(self, t: float, blob: Blob, die: float) -> "Track":
        blobs = (*self.blobs[-199:], blob)
        flew = t if self.flew is None and _is_flight(blobs, die) else self.flew
        return Track((*self.times[-199:], t), blobs, None if _is_blinking(blobs, die) else flew)

    def is_restless(self, t: float, rest_s: float) -> bool:
        """Whether this may be a die that has yet to stop."""
        since, last = t - self.times[-1], self.blobs[-1]
        if self.flew is not None:
            return since < rest_s and t - self.flew < SPIN_S
        if last.shaded or t - self.times[0] > WOBBLE_S:
            return False
        return since < (GLIMPSE_S if last.at_edge else rest_s)


def follow(tracks: tuple[Track, ...], t: float, blobs: tuple[Blob, ...], die: float) -> tuple[Track, ...]:
    """Gives each blob to the track that best foretold it, or to a new one."""
    kept = [track for track in tracks if t - track.times[-1] < MEMORY_S]
    if not blobs:
        return tuple(kept)
    pairs = sorted(
        (math.dist(track.place_at(t), (blob.x, blob.y)), number, index)
        for number, track in enumerate(kept)
        if t - track.times[-1] < LOST_S
        for index, blob in enumerate(blobs)
        if _can_reach(track, t, blob, die)
    )
    unclaimed = dict(enumerate(blobs))
    for _, number, index in pairs:
        if index in unclaimed and kept[number].times[-1] < t:
            kept[number] = kept[number].extended(t, unclaimed.pop(index), die)
    return (*kept, *(Track((t,), (blob,)) for blob in unclaimed.values()))[-100:]


def _can_reach(track: Track, t: float, blob: Blob, die: float) -> bool:
    last, seconds = track.blobs[-1], t - track.times[-1]
    step = _apart(last, blob) / die
    if len(track.blobs) > 2 and math.hypot(*track.velocity) < 0.1 * FASTEST * die:
        return step < 1.5 and (not blob.shaded or last.shaded or seconds < GLIMPSE_S)
    if track.flew is None:
        return step < min(1 + FASTEST * seconds, LONGEST_STEP)
    off_course = math.dist(track.place_at(t), (blob.x, blob.y)) / die
    rebound = 2 * math.hypot(*track.velocity) * min(seconds, GLIMPSE_S) / die
    return off_course < min(2 + rebound, LONGEST_STEP)


def _is_flight(blobs: tuple[Blob, ...], die: float) -> bool:
    clear = tuple(blob for blob in blobs if not blob.shaded and not blob.at_edge)
    hands = [blob.area / (HAND_AREA * die**2) for blob in clear]
    if hands and min(hands) > 1 and max(hands) > 2:
        return False  # a fist whose arm has the table's colour; a cluster of dice soon comes apart
    if len(clear) >= 3:
        return _span(clear) >= 0.7 * die or (_span(blobs) >= 2 * die and _span(clear) >= 0.2 * die)
    return len(clear) == 2 and _span(clear) >= die and len(blobs) > 2


def _is_blinking(blobs: tuple[Blob, ...], die: float) -> bool:
    """A light's glow can show in one place as it comes on, and in another as it goes off."""
    if len(blobs) < 4:
        return False
    on, off, on_again, off_again = blobs[-4:]
    returns = _apart(on, on_again) < 0.25 * die and _apart(off, off_again) < 0.25 * die
    return returns and _apart(on_again, off_again) > 0.7 * die


def _apart(one: Blob, other: Blob) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)


def _span(blobs: tuple[Blob, ...]) -> float:
    xs, ys = [blob.x for blob in blobs], [blob.y for blob in blobs]
    return math.hypot(max(xs) - min(xs), max(ys) - min(ys))
