"""Watches every frame, and says what is going on and when the dice are worth reading."""

import math
from collections import deque
from collections.abc import Iterable
from itertools import pairwise

import cv2

from zonkcam.scene import Phase
from zonkcam.vision.motion.difference import differ, halved, shrink
from zonkcam.vision.motion.foreground import Foreground, Glance
from zonkcam.vision.motion.history import Rest
from zonkcam.vision.motion.steadiness import Steadiness
from zonkcam.vision.motion.streaks import Snapshot
from zonkcam.vision.motion.tracks import Track, follow
from zonkcam.vision.reader.reading import Image, Placed

REST_S = 0.18  # longer than a dim webcam repeats a frame, and well short of the 0.4 s in which a hand is back
RECENT_S = 0.5  # after which a track that has not moved has no say in when to read
PREVIEW_S = 0.03
LOOK_GAP_S = 0.4  # between readings while a hand is at work
FIRST_SIGHT_S = 0.4
BUMP = 3  # thumbnail pixels by which the camera, or a tray that fills its view, may move unremarked
FRAME_GAP_S, HAND_GAP_S = 0.022, 0.06  # between frames that are looked at; the longer while only a hand moves
IDLE_GAP_S = 0.09  # and while nothing happens: less than the fastest die takes to cross the view
HISTORY_S, SNAPSHOTS_S = 7.0, 2.5  # how far back they go, with one frame from before that
HISTORY, SNAPSHOTS = 100, 75  # the most frames of each, which bounds the memory
QUIET_GAP_S = 0.06  # between the frames that are remembered while no loose thing moves


class Motion:
    """The recent past of one unbroken run of frames: its hands, its flights, and its rests."""

    def __init__(self, t: float, image: Image) -> None:
        self.foreground = Foreground(t, image)
        self.steadiness = Steadiness()
        self.shape = image.shape
        self._glances: deque[Glance] = deque(maxlen=HISTORY)
        self._snapshots: deque[Snapshot] = deque(maxlen=SNAPSHOTS)
        self._image = image
        self._tracks: tuple[Track, ...] = ()
        self._recent: list[Track] = []  # those that moved in the last `RECENT_S`
        self._looked = t  # when the dice were last read
        self._next_reading = t + LOOK_GAP_S  # the earliest, unless a flight ends or one is due
        self._previewed = t
        self._first_sight = t + FIRST_SIGHT_S
        self._due: float | None = self._first_sight
        self._drift = 0, 0
        self._changed = -1.0  # when a hand or a loose thing last moved

    @property
    def needless_before(self) -> float:
        """The time before which no frame is needed. It lies ahead only while all is still, and has been read."""
        t = self._glances[-1].t
        if not self.foreground.idle or any(track.times[-1] >= self._looked for track in self._recent):
            return t
        return min(t + IDLE_GAP_S, self._due or math.inf)

    def see(self, t: float, image: Image) -> Phase | None:
        """Rolling or covered, if either is to be seen in this frame."""
        small = shrink(image)
        snapshot = Snapshot(t, halved(small))
        self._keep(snapshot)
        if self._glances and t - self._glances[-1].t < self._gap_s(self._glances[-1]):
            return self._phase(self._glances[-1])
        glance = self.foreground.see(t, small, snapshot.image)
        if self.steadiness.is_due(t):
            self.steadiness.add(t, snapshot.image, self.foreground.trembling)
        had_hand = bool(self._glances) and self._glances[-1].hand is not None
        self._image = image
        self._remember(glance)
        self._tracks = follow(self._tracks, t, glance.movers, self.foreground.die)
        self._recent = [track for track in self._tracks if t - track.times[-1] < RECENT_S]
        if glance.stirring or glance.settled or had_hand != (glance.hand is not None):
            self._note_change(t, hand_came=glance.hand is not None and not had_hand)
        if math.dist(glance.drift, self._drift) >= BUMP and t > self._first_sight:
            self._drift, self._due = glance.drift, t + LOOK_GAP_S
        return self._phase(glance)

    def rest(self, *, last: bool = False) -> Rest | None:
        """What is known of this moment, if the dice should be read now. `last`: no more frames will come."""
        t = self._glances[-1].t
        if t == self._looked and not last:
            return None
        rest_s = REST_S / 2 if last else self._rest_s()
        landed = any(track.flew is not None and self._looked < track.times[-1] < t - rest_s for track in self._tracks)
        if not landed and not self._has_other_news(t, rest_s, last=last):
            return None
        # The hand is soon back after a throw, and the specks that come before it must not hold up the reading.
        tracks = (track for track in self._recent if not (landed and self._is_a_speck(track)))
        if any(track.is_restless(t, rest_s) for track in tracks):
            return None
        self._looked, self._next_reading, self._due = t, t + LOOK_GAP_S, None
        past = tuple(self._glances), self._tracks, tuple(self._snapshots)
        return Rest(self._image, *past, self.foreground.scale, last, self.foreground.motion)

    def preview(self) -> Image | None:
        """Return the newest frame, once, if dice that flew seem to have stopped but are not yet known to rest."""
        t = self._glances[-1].t
        moved = max((track.times[-1] for track in self._tracks if track.flew is not None), default=-math.inf)
        if moved <= max(self._looked, self._previewed) or t - moved < PREVIEW_S:
            return None
        self._previewed = t
        return self._image

    def reaches(self, dice: Iterable[Placed]) -> bool:
        """Whether a hand is moving, and over any of these dice."""
        glance, scale = self._glances[-1], self.foreground.scale
        if glance.hand is None or not glance.stirring:
            return False
        hand = glance.hand.unpacked()
        return any(cv2.getRectSubPix(hand, (1, 1), (die.x / scale, die.y / scale)).item() for die in dice)

    def expect(self, size: float) -> None:
        """Dice are this many pixels of the frame across."""
        self.foreground.die = size / self.foreground.scale

    def look_again(self, t: float) -> None:
        self._due = t

    def _note_change(self, t: float, *, hand_came: bool) -> None:
        """A hand that has only just come has changed nothing yet, so the wait for the next reading starts with it."""
        if hand_came and self._changed <= self._looked - REST_S:
            self._next_reading = t + LOOK_GAP_S
        self._changed = t

    def _phase(self, glance: Glance) -> Phase | None:
        flying = (track for track in self._recent if track.flew is not None and track.times[-1] == glance.t)
        if any(track.is_restless(glance.t, 1) for track in flying):
            return Phase.ROLLING
        return None if glance.hand is None else Phase.COVERED

    def _gap_s(self, last: Glance) -> float:
        """Return how long to wait after the last frame that was sorted: longer while nothing but a hand moves."""
        if last.hand is None:
            return FRAME_GAP_S
        recent = (track for track in self._recent if last.t - track.times[-1] < REST_S)
        loose = any(
            track.flew is not None or not (track.blobs[-1].shaded or track.blobs[-1].at_edge) for track in recent
        )
        return FRAME_GAP_S if loose else HAND_GAP_S

    def _is_a_speck(self, track: Track) -> bool:
        """Whether the track was seen just once, though a later frame was no mere repeat."""
        return len(track.times) == 1 and track.times[0] < self.foreground.last_moved

    def _has_other_news(self, t: float, rest_s: float, *, last: bool) -> bool:
        """Whether a reading is due, or something has changed since the last one and that was a while ago."""
        if self._due is not None and (t >= self._due or last):
            return True
        return self._changed > self._looked - rest_s and t >= self._next_reading

    def _rest_s(self) -> float:
        """A camera that has slowed down needs longer to show that nothing moves."""
        recent = [track.times[-4:] for track in self._recent if track.flew is not None]
        gaps = sorted(b - a for times in recent for a, b in pairwise(times))
        return max(REST_S, 1.5 * gaps[len(gaps) // 2]) if gaps else REST_S

    def _keep(self, snapshot: Snapshot) -> None:
        """Keep the snapshot, unless it repeats the last one."""
        last = self._snapshots[-1] if self._snapshots else None
        if last is None or (snapshot.t - last.t >= FRAME_GAP_S and differ(snapshot.image, last.image)):
            self._snapshots.append(snapshot)
            _forget_before(snapshot.t - SNAPSHOTS_S, self._snapshots)

    def _remember(self, glance: Glance) -> None:
        if len(self._glances) > 1:
            before, last = self._glances[-2], self._glances[-1]
            eventful = last.movers or last.settled
            if not eventful and last.t - before.t < QUIET_GAP_S:
                self._glances.pop()
        self._glances.append(glance)
        _forget_before(glance.t - HISTORY_S, self._glances)


def _forget_before(t: float, frames: deque[Glance] | deque[Snapshot]) -> None:
    while len(frames) > 1 and frames[1].t <= t:
        frames.popleft()
