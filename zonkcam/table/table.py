"""Owns the running game. One thread changes it; any thread may post to it, subscribe, or read `view`."""

import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Self

from zonkcam import game
from zonkcam.errors import ZonkcamError
from zonkcam.game import Event, Kind, moves
from zonkcam.game.coach.omissions import omissions
from zonkcam.game.night import Night
from zonkcam.journal import NO_NUMBER, Journal, Log, NoSuchGameError, Record, Reported
from zonkcam.journal.reader import RECENT_GAMES, RECENT_NAMES
from zonkcam.scene import Die, Phase, Scene
from zonkcam.settings import Pictures
from zonkcam.table import commands, views
from zonkcam.table.commands import Button, Command, Reply
from zonkcam.table.defaults import again, drawn
from zonkcam.table.hints import Hinter
from zonkcam.table.match import NO_PICTURE, Announcements, Input, Match, Picture, Tick, refused
from zonkcam.table.records import report
from zonkcam.table.records.store import FileStore, has_folder
from zonkcam.table.scorer import Scorer
from zonkcam.table.subscription import Subscription
from zonkcam.view import Update, View

if TYPE_CHECKING:
    from zonkcam.table.records.pictures import CallPictures
    from zonkcam.vision.reader.reading import Image

TICK_S = 0.1
SAVE_RETRY_S = 5
_PICTURES = Pictures()


class Table:
    """The running game, with its log, its queue of inputs and its subscribers.

    With a `clock` the table is live, and `run` ticks it. Without one, time is that of the latest scene or tick.
    """

    def __init__(
        self,
        home: Path,
        *,
        camera: bool = False,
        clock: Callable[[], float] | None = None,
        pictures: Pictures = _PICTURES,
        wall_clock: Callable[[], float] = time.time,
    ) -> None:
        self._home = home
        self._journal = Journal(home, partial(has_folder, home))
        self.log = Log(home)
        self.file_store = FileStore(home, pictures.quota_mb << 20, patient=clock is None)
        self.call_pictures = _call_pictures(self.file_store) if camera and pictures.keep else None
        self.beat = 0  # goes up while the game's thread is alive, for a watchdog
        self.on_command: Callable[[float, Command], object] = lambda *_: None  # told of each that is carried out
        self._camera, self._clock, self._wall_clock = camera, clock, wall_clock
        self._t = self._began = clock() if clock else 0.0
        self._inbox: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._stopped = self._recording = False
        self._subscriptions: list[Subscription] = []
        self._publishing = threading.Lock()
        self._troubles: dict[str, str] = {}
        self._match: Match | None = None
        self._recorder: report.Recorder | None = None
        self._offered: Record | None = None  # the unfinished game, while there is no other
        self._scene: Scene | None = None  # the latest that was still or blind
        self._shown: object = None  # what the view's game was drawn from
        self._serials = count(1)
        self._hinter = Hinter(partial(self._inbox.put, lambda: self._publish(Announcements())))
        # Starting from the time keeps a phone's id from before a restart from fitting by chance.
        self.view = self._published = self._between_games(int(wall_clock() * 1000))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def record(self) -> Record | None:
        """The game's record, for the game's thread or once that has stopped. Others read `view` and `log`."""
        return self._match.scorer.record if self._match else None

    @property
    def unsaved(self) -> bool:
        return self._journal.unsaved

    # From any thread.

    def subscribe(self, limit: int = 64, wake: Callable[[], object] | None = None) -> Subscription:
        """Return a queue of updates that begins with the current view.

        `wake` is called on the game's thread, so it must not block.
        """
        with self._publishing:
            subscription = Subscription(self.view, limit, wake)
            self._subscriptions = [*(each for each in self._subscriptions if not each.closed), subscription]
        return subscription

    def submit(self, command: Command, shown: int | None = None, *, private: bool = False) -> Future[Reply]:
        """Post a command, and return its future reply.

        `shown` is the `View.result` that the person was looking at. If that has passed, nothing is done.
        With `private`, a refusal goes into the reply alone, and no output hears of it.
        """
        reply: Future[Reply] = Future()
        self._inbox.put(partial(self._answer, reply, command, shown, self._now(), private))
        return reply

    def see(self, scene: Scene, picture: "Image | None" = None) -> None:
        self._inbox.put(partial(self._see, scene, picture))

    def tick(self, t: float, *, last: bool = False) -> None:
        self._inbox.put(partial(self._tick, t, last))

    def trouble(self, part: str, text: str | None) -> None:
        """Announce once what is wrong with a part, and show it until it is called again with None."""
        self._inbox.put(partial(self._trouble, part, text))

    def notice(self, text: str) -> None:
        self._inbox.put(partial(self._publish, Announcements([Event(Kind.NOTICE, text)])))

    def show_recording(self, on: bool) -> None:
        self._inbox.put(partial(self._show_recording, on))

    def refuse(self, reason: str) -> None:
        """Tell every output of input that never became a command."""
        self._inbox.put(partial(self._publish, Announcements([refused(reason)], [refused(reason)])))

    def stop(self) -> None:
        """End `run` after what was posted before."""
        self._inbox.put(partial(setattr, self, "_stopped", True))

    # On the game's thread.

    def run(self) -> None:
        self._stopped = False
        while not self._stopped:
            with suppress(queue.Empty):
                self._inbox.get(timeout=TICK_S)()
            if self._clock and self._clock() - self._t >= TICK_S:
                self._tick(self._clock(), last=False)
            self.beat += 1

    def drain(self) -> None:
        """Handle all that has been posted."""
        while not self._inbox.empty():
            self._inbox.get()()

    def do(self, command: Command, shown: int | None = None) -> Reply:
        reply = self.submit(command, shown)
        self.drain()
        return reply.result()

    def close(self) -> None:
        self._hinter.close()
        self.file_store.close()
        self._journal.close()
        for subscription in self._subscriptions:
            subscription.close()

    def _now(self) -> float:
        return self._clock() if self._clock else self._t

    def _see(self, scene: Scene, picture: "Image | None") -> None:
        self._t = max(self._t, scene.t)
        if scene.phase in (Phase.STILL, Phase.BLIND):
            self._scene = scene
        if self.call_pictures and picture is not None and scene.phase is Phase.STILL:
            self.call_pictures.rest(scene, picture)
        self._publish(self._play(scene.t, scene))
        if self.call_pictures and scene.phase is Phase.ROLLING:
            self.call_pictures.move_on()

    def _tick(self, t: float, last: bool) -> None:
        if self._journal.trouble and t // SAVE_RETRY_S != self._t // SAVE_RETRY_S:
            self._journal.save()
        self._t = t
        self._publish(self._play(t, Tick(last)))

    def _trouble(self, part: str, text: str | None) -> None:
        announced = Announcements()
        self._note_trouble(part, text, announced)
        self._publish(announced)

    def _show_recording(self, on: bool) -> None:
        self._recording = on
        self._publish(Announcements())

    def _answer(self, reply: Future[Reply], command: Command, shown: int | None, t: float, private: bool) -> None:
        if not reply.set_running_or_notify_cancel():
            return
        try:
            in_time = shown in (None, self.view.result) or isinstance(command, commands.Hints)
            if in_time:
                settled = self._settled(command)
                announced = self._execute(settled, t)
                if not announced.refused:
                    self.on_command(t, settled)
            else:
                announced = self._too_late(command, t)
        except ZonkcamError as error:
            announced = Announcements()
            announced.add([refused(str(error))])
        answer = Reply(not announced.refused, " ".join(event.text for event in announced.events))
        if private:
            announced = Announcements(_without_refusals(announced.events), _without_refusals(announced.sounds))
        self._publish(announced)
        reply.set_result(answer)

    def _too_late(self, command: Command, t: float) -> Announcements:
        if self._match and self._match.absorbs(command, t, stale=True):
            return Announcements()
        if self._match and command == commands.Press(Button.BANK):
            _, bank = self._match.scorer.newest_bank()
            if bank:
                raise ZonkcamError("that is banked already")
        raise ZonkcamError("the game moved on just before that: look, and try again")

    def _execute(self, command: commands.Settled, t: float) -> Announcements:
        announced = Announcements()
        match command:
            case commands.NewGame(names, rules):
                start = replace(game.start(names), drawn=command.drawn, new_night=command.new_night)
                game.apply(game.Game(rules), start)
                scorer = Scorer(self._journal.begin(rules), self._wall_clock)
                announced.add(scorer.play(start))
                announced.add(self._begin_match(scorer))
            case commands.ResumeGame(number):
                announced.add([self._resume(number)])
            case commands.Delete(number):
                self._delete(number)
            case _ if self._match is None:
                raise ZonkcamError("there is no game yet: start one")
            case commands.Hints(on):
                self.view = replace(self.view, hints=on)
                left_aside = omissions(self._match.scorer.game.rules) if on else ()
                text = " ".join((f"Hints are {'on' if on else 'off'}.", *left_aside))
                announced.events.append(Event(Kind.NOTICE, text))
            case _:
                return self._play(t, command)
        return announced

    def _settled(self, command: Command) -> commands.Settled:
        """Return the command with nothing left to chance or to the log, so that a recording replays it alike."""
        if isinstance(command, commands.Draw):
            return drawn(command.plan)
        if not isinstance(command, commands.Again):
            return command
        state = self.view.game
        if state and state.begun and not state.over:
            raise ZonkcamError("this game is not over: finish it or end it, and then play again")
        return again(state or self.log.load("last").game)

    def _resume(self, number: int | None) -> Event:
        record = (self._offered or self.log.unfinished()) if number is None else self.log.load(number)
        if record is None:
            raise NoSuchGameError("there is no unfinished game to resume: start a new one")
        self._begin_match(Scorer(self._journal.take_up(record), self._wall_clock))
        state = record.game
        if state.over:
            text = f"Game {record.id} is over, and is on the table to be corrected."
            return Event(Kind.RESUMED, text, state.player.name)
        stake = f" with {state.at_stake} at stake" if state.throws else ""
        return Event(Kind.RESUMED, f"Game {record.id} goes on: {state.player.name} is up{stake}.", state.player.name)

    def _delete(self, number: int | None) -> None:
        if number != NO_NUMBER:  # the files go first, so that no picture outlives the game by which it can be found
            self.file_store.delete(self.log.numbers() if number is None else [number])
        self._journal.delete(number)
        if self.record is None or number in (None, self.record.id):
            self._match = self._recorder = None
            self.view = self._between_games(self.view.result + 1)
            self._shown = None
        else:
            with suppress(ZonkcamError):
                self.view = replace(self.view, names=self.log.names(), night=self._night_so_far(self.record))

    def _begin_match(self, scorer: Scorer) -> list[Event]:
        """Put the game on the table, and return what the referee says of the dice that lie there already."""
        self._match = Match(scorer, camera=self._camera, t=self._now(), photograph=self._photograph)
        said = self._match.glance(self._scene)
        self._offered = None
        self._recorder = report.Recorder(self._match, self._scene) if self._camera else None
        seated = [player.name for player in scorer.game.seated]
        known = {name.casefold() for name in seated}
        names = (*seated, *(name for name in self.view.names if name.casefold() not in known))
        self.view = replace(self.view, names=names[: max(RECENT_NAMES, len(seated))], hints=False)
        return said

    def _play(self, t: float, given: Input) -> Announcements:
        if self._match is None:
            return Announcements()
        if self._recorder is None:
            return self._match.handle(t, given)
        self._recorder.before(given)
        announced = self._match.handle(t, given)
        self._recorder.after(report.Step(t, given, tuple(announced.events), announced.why))
        if _corrects_a_call(given, announced):
            self._save_report(self._match.scorer, self._recorder.drafts(), t)
        stamp = partial(replace, t=round(t - self._began, 3))
        return Announcements(list(map(stamp, announced.events)), list(map(stamp, announced.sounds)))

    def _photograph(self, dice: Sequence[Die]) -> Picture:
        record = self.record
        if self.call_pictures is None or record is None or record.id == NO_NUMBER:
            return NO_PICTURE
        names = (f"pictures/{record.id}/{len(record.entries)}-{serial}.jpg" for serial in self._serials)
        return self.call_pictures.keep(next(name for name in names if not (self._home / name).exists()), dice)

    def _save_report(self, scorer: Scorer, drafts: Iterator[report.Report], t: float) -> None:
        record = scorer.record
        frames = self.call_pictures.thumbnails(t - report.WINDOW_S) if self.call_pictures else []
        name = f"reports/{record.id}/{len(record.entries)}.zip"
        if record.id != NO_NUMBER and self.file_store.put(name, partial(report.pack, record.rules, drafts, frames)):
            record.add(Reported(scorer.now(), name))

    def _between_games(self, result: int) -> View:
        view, self._offered = View(result, camera=self._camera), None
        with suppress(ZonkcamError):
            record = self._offered = self.log.left_off()
            view = replace(view, names=self.log.names(), unfinished=record.game if record else None)
        return replace(view, night=self.log.tonight(self._wall_clock()))

    def _night_so_far(self, record: Record) -> Night | None:
        """Return the tally to show once a game is over."""
        with suppress(ZonkcamError):
            if record.game.over:
                return self.log.night(record.id, within=RECENT_GAMES)
        return None

    def _note_trouble(self, part: str, text: str | None, announced: Announcements) -> None:
        if text and part not in self._troubles:
            announced.add([Event(Kind.NOTICE, text)])
        elif not text and part in self._troubles:
            announced.events.append(Event(Kind.NOTICE, f"The {part} is all right again."))
        self._troubles = {name: each for name, each in (self._troubles | {part: text}).items() if each}

    def _publish(self, announced: Announcements) -> None:
        if announced.events:
            self._journal.save()
        announced.events += [Event(Kind.NOTICE, text) for text in self._journal.notices]
        self._journal.notices.clear()
        self._note_trouble("game log", self._journal.trouble, announced)
        self._note_trouble("picture folder", self.file_store.trouble, announced)
        view = self._refreshed(announced)
        with self._publishing:
            changed = announced.events or announced.sounds or view != self._published
            self.view = self._published = view
            for subscription in self._subscriptions if changed else ():
                if not subscription.closed:
                    subscription.put(Update(view, tuple(announced.events), tuple(announced.sounds)))
        self._hinter.consider(view)

    def _refreshed(self, announced: Announcements) -> View:
        news = [event for event in _without_refusals(announced.events) if event.text not in self._troubles.values()]
        view = replace(
            self.view,
            scene=self._scene,
            news=tuple(news) or self.view.news,
            troubles=tuple(self._troubles.values()),
            saved=self._journal.trouble is None,
            recording=self._recording,
        )
        if self._match is None:
            return view
        record, question = self._match.scorer.record, self._match.question()
        if (shown := (record, record.id, len(record.entries), question)) != self._shown:
            self._shown, before = shown, view
            view = views.with_game(view, self._match)
            moved_on = view.game is not before.game or view.question != before.question
            view = replace(view, result=view.result + moved_on, night=self._night_so_far(record))
        return self._hinter.fill(views.with_status(view, self._match))


def _without_refusals(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event.kind is not Kind.REFUSED]


def _corrects_a_call(given: Input, announced: Announcements) -> bool:
    if announced.refused:
        return False
    undone = any(event.kind is Kind.RETRACTED and not event.auto for event in announced.events)
    return undone or isinstance(given, commands.Correct | commands.CorrectDie | moves.Amend)


def _call_pictures(file_store: FileStore) -> "CallPictures":
    from zonkcam.table.records.pictures import CallPictures  # a game at the keyboard needs no OpenCV

    return CallPictures(file_store)
