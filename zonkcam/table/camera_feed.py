"""Feeds a table from a source of frames."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from zonkcam.devices.cameras.frames import Frame, Source
from zonkcam.errors import ZonkcamError
from zonkcam.scene import Outline, Phase, Scene
from zonkcam.table.commands import Button, Press
from zonkcam.table.records.recording import GameRecorder, Note, UseTray
from zonkcam.table.table import TICK_S, Table
from zonkcam.vision.tray import PROFILE_NAME, Profile, TrayFollower, load_profile
from zonkcam.vision.watcher import Watcher

LONGEST_GAP_S = 10.0  # a longer wait in a file is ticked through for this long, and then jumped

Cue = tuple[float, Button | Note]  # something to do at a time in a file


def saved_tray(home: Path, warn: Callable[[str], object]) -> Profile | None:
    """Return the saved tray, or None. One that cannot be read stops no game, since the tray can be found afresh."""
    try:
        return load_profile(home / PROFILE_NAME) if (home / PROFILE_NAME).exists() else None
    except ZonkcamError as error:
        warn(f"looking for the tray afresh: {error}")
        return None


class CameraFeed:
    """Passes a source's frames through vision, and gives the table the scenes.

    A live source runs on a thread of its own. A file runs on the game's, is never rushed, and keeps its own time.
    """

    def __init__(
        self,
        table: Table,
        source: Source,
        tray: Profile | None = None,
        presses: Iterable[Cue] = (),
        recorder: GameRecorder | None = None,
    ) -> None:
        self.frame: Frame | None = None  # the latest, for a page that helps to aim the camera
        self.presses = deque(presses)  # in order of time
        self._table = table
        self._source = source
        self._recorder = recorder
        if recorder:
            recorder.add_tray(0.0, tray)
        self._watcher = Watcher(tray=TrayFollower(tray), threaded=source.live)
        self._new_trays: deque[Profile | None] = deque(maxlen=1)
        self._outline: Outline | None = None
        self._has_looked = self._said_no_tray = self._stopped = False
        self._trouble: str | None = None
        self._picture_trouble: str | None = None
        self._game_id: int | None = None
        self._ticks = 0

    def use_tray(self, tray: Profile | None) -> None:
        """Switch to this tray, or with None look for one afresh. Any thread may call this."""
        self._new_trays.append(tray)

    def stop(self) -> None:
        """End `run`. Any thread, or a signal handler, may call this."""
        self._stopped = True
        self._table.stop()

    def run(self) -> None:
        """Play until the source ends or `stop` is called. This becomes the game's thread."""
        try:
            if self._source.live:
                self._run_live()
            else:
                self._run_file()
        finally:
            self._watcher.close()

    def _run_live(self) -> None:
        failures: list[Exception] = []
        camera = threading.Thread(target=self._capture, args=(failures,), name="camera", daemon=True)
        camera.start()
        try:
            self._table.run()
        finally:
            self._source.close()
            camera.join(timeout=5.0)
        if failures:
            raise failures[0]

    def _capture(self, failures: list[Exception]) -> None:
        try:
            for frame in self._source:
                self._look(frame)
        except Exception as error:
            failures.append(error)
        finally:
            self._table.stop()

    def _run_file(self) -> None:
        try:
            for frame in self._source:
                if self._stopped:
                    return
                self._pass_time(frame.t)
                self._look(frame)
                self._table.drain()
                if not self._recorder:
                    self._source.needless_before = self._watcher.needless_before
        except ZonkcamError:  # a video that was cut short: what it had still counts
            self.presses.clear()
            self._finish()
            raise
        self._finish()

    def _finish(self) -> None:
        self._post(self._watcher.finish())
        while self.presses:
            self._pass_time(self.presses[0][0])
        self._table.tick(self._ticks * TICK_S, last=True)
        self._table.drain()

    def _pass_time(self, until: float) -> None:
        while self.presses and self.presses[0][0] <= until:
            t, cue = self.presses.popleft()
            self._tick_to(t)
            self._table.tick(t)
            self._table.drain()
            if isinstance(cue, UseTray):
                self.use_tray(cue.tray)
            else:
                self._table.do(Press(cue) if isinstance(cue, Button) else cue)
        self._tick_to(until)

    def _tick_to(self, t: float) -> None:
        last = int(t / TICK_S)
        for tick in range(self._ticks + 1, min(last, self._ticks + round(LONGEST_GAP_S / TICK_S)) + 1):
            self._table.tick(round(tick * TICK_S, 3))
        self._ticks = max(self._ticks, last)

    def _look(self, frame: Frame) -> None:
        self.frame = frame
        if self._recorder:
            self._recorder.add_frame(frame)
        self._follow_game(frame.t)
        if frame.trouble != self._trouble:
            self._trouble = frame.trouble
            self._table.trouble("camera", frame.trouble)
        self._post(self._watcher.see(frame.t, frame.usable, frame.photo))
        if self._watcher.trouble != self._picture_trouble:
            self._picture_trouble = self._watcher.trouble
            self._table.trouble("picture", self._picture_trouble)
        # Until the tray has been looked for, there is no telling what may be kept.
        if self._table.call_pictures and self._has_looked and frame.usable is not None:
            self._table.call_pictures.add_thumbnail(frame.t, frame.usable, self._outline)

    def _follow_game(self, t: float) -> None:
        if self._new_trays:
            tray = self._new_trays.pop()
            self._watcher.tray.use(tray)
            if self._recorder:
                self._recorder.add_tray(t, tray)
            # A blink makes the watcher look again. A new one would reuse the ids by which the referee knows kept dice.
            self._post(scene for scene in self._watcher.see(t, None) if scene.phase is not Phase.BLIND)
        view = self._table.view
        if view.game_id != self._game_id:
            self._game_id = view.game_id
            self._watcher.new_game()

    def _post(self, scenes: Iterable[Scene]) -> None:
        for scene in scenes:
            if scene.phase is Phase.STILL:
                self._note_tray(scene.outline)
            self._table.see(scene, self._watcher.picture)

    def _note_tray(self, outline: Outline | None) -> None:
        if outline is None and not self._said_no_tray:
            self._said_no_tray = True
            self._table.notice("No tray found: the whole view is the tray. `zonkcam calibrate` can help.")
        self._outline, self._has_looked = outline, True
