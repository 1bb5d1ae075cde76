"""Frames in, scenes out."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from zonkcam.scene import Arrival, Phase, Scene
from zonkcam.vision.dice.looks import DiceReader
from zonkcam.vision.dice.rests import RestReader, RestResult
from zonkcam.vision.motion.history import Rest
from zonkcam.vision.motion.motion import Motion
from zonkcam.vision.reader.reading import Image, Reading
from zonkcam.vision.tray import TrayFollower

DARK = 16  # grey levels that even the brightest parts stay under
DARK_S = 0.5
STALL_S = 2.0  # between two frames, in which a whole throw can come and go
RESTLESS = (
    "The picture flickers, changes colour or sways, so throws may be missed. "
    "Use a steady white lamp, and fix the camera firmly."
)


class Watcher:
    """Turns frames into scenes. Call `see` for every frame, from one thread.

    With `threaded`, it never waits for the networks.
    """

    def __init__(
        self, reader: DiceReader | None = None, tray: TrayFollower | None = None, threaded: bool = False
    ) -> None:
        if reader is None:
            from zonkcam.vision.reader.reader import Reader

            reader = Reader(video=True)
        self.tray = tray or TrayFollower()
        self.picture: Image | None = None  # what a still scene from the latest call of `see` was read from
        self._rests = RestReader(reader, self.tray)
        self._networks = ThreadPoolExecutor(1, "networks") if threaded else None
        self._pending: tuple[Rest, Future[RestResult]] | None = None
        self._reading_ahead: Future[Reading] | None = None
        self._motion: Motion | None = None
        self._phase: Phase | None = None
        self._phases: list[Phase] = []  # seen since the frame that is being read
        self._still: Scene | None = None
        self._lingering = False  # the hand in view was already there at the last still scene
        self._t = 0.0
        self._dark_since: float | None = None

    @property
    def trouble(self) -> str | None:
        """What is wrong with the picture, and the remedy, if throws may be missed for it."""
        return RESTLESS if self._motion and self._motion.steadiness.restless else None

    @property
    def needless_before(self) -> float:
        """The time before which frames of a video are ignored."""
        return self._motion.needless_before if self._motion else self._t

    def see(self, t: float, image: Image | None, photo: bool = False) -> list[Scene]:
        """`image` is None when the camera is lost."""
        stalled, self._t = t - self._t > STALL_S, t
        self.picture = None
        if image is not None and photo:
            self.picture = image
            return [self._rests.photo(t, image)]
        if image is not None and t < self.needless_before:
            return self._collect()
        if image is None or _is_dark(image):
            return self._unseeing(lost=image is None)
        self._dark_since = None
        scenes = self._blind() if self._motion and (stalled or self._motion.shape != image.shape) else []
        self._motion = self._motion or Motion(t, image)
        self._note(self._motion.see(t, image))
        scenes += self._collect()
        if not self._pending and (rest := self._motion.rest()):
            self._submit(rest)
            scenes += self._collect()
        self._read_ahead(self._motion)
        return scenes

    def finish(self) -> list[Scene]:
        """The file has ended: read the dice if they have stopped, even if only just."""
        scenes = self._collect(wait=True)
        if self._motion and (rest := self._motion.rest(last=True)):
            self._submit(rest)
        return scenes + self._collect(wait=True)

    def new_game(self) -> None:
        """Forget the dice's size, since a new game may use other dice."""
        self._rests.looks.forget_size()

    def close(self) -> None:
        if self._networks:
            self._networks.shutdown(cancel_futures=True)

    def _unseeing(self, *, lost: bool) -> list[Scene]:
        self._dark_since = self._t if self._dark_since is None else self._dark_since
        return self._blind() if lost or self._t - self._dark_since >= DARK_S else self._collect()

    def _blind(self) -> list[Scene]:
        scenes = self._collect(wait=True)
        self._motion, self._still, self._lingering = None, None, False
        self._rests.tracker.go_blind()
        return scenes + self._enter(Phase.BLIND)

    def _note(self, phase: Phase | None) -> None:
        assert self._motion
        if self._lingering and self._still:
            self._lingering = phase is Phase.COVERED and not self._motion.reaches(self._still.dice)
        if phase and not self._lingering and phase not in self._phases:
            self._phases.append(phase)

    def _read_ahead(self, motion: Motion) -> None:
        """Use the wait for a rest to read the dice, if the networks are idle. The reader remembers what it finds."""
        idle = not self._pending and (self._reading_ahead is None or self._reading_ahead.done())
        if self._networks and idle and (image := motion.preview()) is not None:
            self._reading_ahead = self._networks.submit(self._rests.looks.read, image)

    def _submit(self, rest: Rest) -> None:
        if self._networks:
            self._pending = rest, self._networks.submit(self._rests.rest, rest)
        else:
            self._pending = rest, Future()
            self._pending[1].set_result(self._rests.rest(rest))

    def _collect(self, *, wait: bool = False) -> list[Scene]:
        """What happened after a rest is told after its scene, however long the networks take."""
        if self._pending and not (wait or self._pending[1].done()):
            return []
        scenes = []
        if self._pending:
            (rest, future), self._pending = self._pending, None
            scenes += self._take(rest, future.result())
        phases, self._phases = self._phases, []
        return scenes + [scene for phase in phases for scene in self._enter(phase)]

    def _take(self, rest: Rest, result: RestResult) -> list[Scene]:
        assert self._motion
        if size := self._rests.looks.size:
            self._motion.expect(size)
        if result.again is not None:
            self._motion.look_again(result.again)
        if result.redraw and not self._phases:
            self._motion.foreground.accept()
        if result.scene is None or not self._is_news(result.scene):
            return []
        self._still, self._phase, self.picture = replace(result.scene, t=self._t), Phase.STILL, rest.image
        self._lingering = result.scene.hand
        return [self._still]

    def _is_news(self, scene: Scene) -> bool:
        if self._still is None or scene.escapes or any(die.arrival is not Arrival.UNMOVED for die in scene.dice):
            return True
        if _gist(scene) != _gist(self._still) or self._phase is Phase.ROLLING:
            return True
        return not scene.hand and (self._phase is not Phase.STILL or self._still.hand)

    def _enter(self, phase: Phase) -> list[Scene]:
        if phase is self._phase or (phase is Phase.COVERED and self._phase is Phase.ROLLING):
            return []
        self._phase = phase
        return [Scene(self._t, phase, outline=self._still.outline if self._still else None)]


def _is_dark(image: Image) -> bool:
    return bool(image[4::32, 4::32].max(initial=0) < DARK)


def _gist(scene: Scene) -> object:
    dice = [(die.id, die.face, die.sure, die.inside) for die in scene.dice]
    return scene.outline, scene.obscured, scene.settling, dice
