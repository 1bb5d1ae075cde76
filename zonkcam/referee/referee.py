"""The referee of one game: it follows the scenes, keeps the time and hears the buttons."""

from collections.abc import Iterable
from dataclasses import replace

from zonkcam.game import Game, IllegalMoveError, Move, Outcome, advance, refusal
from zonkcam.game.moves import Bank, BustWasZonk, Pause, Resume, Zonk
from zonkcam.referee import entered, questions, wording
from zonkcam.referee.call_log import CallLog
from zonkcam.referee.calls import Ask, Button, Call, Refuse, State, Status, Topic, Void
from zonkcam.referee.observations import LATE_S, Observations, Placement
from zonkcam.referee.progress import Progress
from zonkcam.referee.questions import Choice
from zonkcam.referee.stories import tell
from zonkcam.referee.story import Story
from zonkcam.scene import Arrival, Phase, Scene

REREAD_S = 0.8  # for the camera to make up its mind, before anyone is asked
PATIENCE_S = 5.0  # for a hand or a rolling die to get out of the way
TYPING_S = 1.0  # dice that stop this soon after a throw was entered are that throw
CONFIRM_S = 10.0  # for a ZonK of a player who has not thrown
ECHO_S = 4.0  # a ZONK this soon after a ZonK means that one
IDLE_S = 300.0
BY_PHASE = {Phase.BLIND: State.BLIND, Phase.ROLLING: State.ROLLING, Phase.COVERED: State.HAND}


class Referee:
    """Each method takes the game as it stands, and returns the calls to carry out on it, in order."""

    def __init__(self, game: Game, t: float = 0.0) -> None:
        self._log, self._seen = CallLog(game), Observations()
        self._progress = Progress(self._log, self._seen, replace(game, paused=False))
        self._asked: Choice | None = None  # between the stories
        self._offer: Choice | None = None  # one that a press gave rise to
        self._scene = self._still = Scene(0.0, Phase.STILL)
        self._came = 0.0  # when the newest die was reported
        self._active = t  # when a die or a press last came
        self._asked_at = 0.0
        self._put_off: tuple[Button, float] | None = None  # a press that came while something rolled
        self._by_hand = False  # a throw was entered while the camera was blind

    def begin(self, scene: Scene, game: Game, *, counted: bool) -> tuple[Call, ...]:
        """Take in what lay in view before the referee came. Unless it is `counted`, it may have been a throw."""
        self._open(game, scene.t)
        self._scene = scene
        new = self._seen.add(scene, in_play=False)
        if counted:
            self._settle()
        self._offer_found(new)
        return self._close()

    def see(self, scene: Scene, game: Game) -> tuple[Call, ...]:
        self._open(game, scene.t)
        self._scene = scene
        if scene.phase is Phase.STILL:
            self._read(scene)
        elif scene.phase is not Phase.ROLLING:
            self._log.release()
        if scene.phase is Phase.BLIND and self._seen.blind_since is None:
            self._seen.blind_since = scene.t
        return self._close()

    def tick(self, t: float, game: Game) -> tuple[Call, ...]:
        self._open(game, t)
        if self._t - self._active >= IDLE_S and not refusal(game, Pause()):
            self._log.play((Pause(idle=True),))
            self._settle()
        return self._close()

    def finish(self, game: Game) -> tuple[Call, ...]:
        """Do whatever waits on time, since no more scenes will come."""
        self._open(game, self._t + 2 * PATIENCE_S)
        return self._close()

    def press(self, button: Button, t: float, game: Game) -> tuple[Call, ...]:
        """Take a press that was made at `t`, about what was on show then."""
        self._open(game, t)
        self._active = self._t
        if button is not Button.UNDO:
            self._log.release()
        if not self._answer(button, t):
            {Button.BANK: self._bank, Button.ZONK: self._zonk, Button.UNDO: self._undo}[button](t)
        return self._close()

    def correct(self, faces: Iterable[int | None], t: float, game: Game) -> tuple[Call, ...]:
        """Take these faces for the dice in question, or else for the camera's last throw. 0 or None is off the tray."""
        self._open(game, t)
        self._active = self._t
        try:
            self._correct(tuple(faces))
        except IllegalMoveError as error:
            self._log.say(Refuse(str(error)))
        return self._close()

    def count(self, t: float, game: Game) -> tuple[Call, ...]:
        """Offer the dice that lie in the tray as the next throw."""
        self._open(game, t)
        self._active = self._t
        try:
            self._ask_for(Choice(Topic.THROW, entered.lying(self._progress.latest, self._seen, game, self._t)))
        except IllegalMoveError as error:
            self._log.say(Refuse(str(error)))
        return self._close()

    def status(self, game: Game) -> Status:
        current = self._log.follows(game)
        latest = self._log.latest if current else None
        shown = latest.story.inside if latest and latest.story else ()
        choice = (self._offer if current else None) or self._asked
        if choice and not game.paused and _same_turn(game, self._log.game):
            return Status(State.CHECK, choice.question.dice, choice.question)
        if game.over or game.paused:
            return Status(State.OVER, shown) if game.over else Status(State.PAUSED)
        if current and (doubt := self._doubt()) and doubt.topic is Topic.MISSING:
            return Status(State.MISSING, doubt.shown.inside)
        lying = bool(shown) and all(die.evidence and die.evidence.placement in self._seen.lying for die in shown)
        return Status(BY_PHASE.get(self._phase, State.READ if lying else State.WAITING), shown)

    @property
    def _t(self) -> float:
        return self._log.t

    @property
    def _phase(self) -> Phase:
        scene = self._scene
        if scene.phase is Phase.ROLLING or scene.settling:
            return Phase.ROLLING if self._t - scene.t < PATIENCE_S else Phase.STILL
        return Phase.COVERED if scene.hand else scene.phase

    @property
    def _in_play(self) -> bool:
        """Whether dice count now. They do in a pause that nobody asked for."""
        latest = self._log.latest
        return not self._log.game.paused or (latest is not None and latest.moves == (Pause(idle=True),))

    def _open(self, game: Game, t: float) -> None:
        """Begin to take an input, and follow whatever somebody else has done to the game."""
        progress, paused = self._progress, self._log.game.paused
        if not self._log.open(game, t):
            return
        self._active, self._offer = self._t, None
        if _same_turn(progress.latest.game, game):
            progress.restart(progress.latest.settled(game))
        else:
            self._close_outage()
            self._settle(self._t + TYPING_S * bool(game.throws))
        if paused and not game.paused:
            self._offer_found(self._seen.placements.values())

    def _close(self) -> tuple[Call, ...]:
        """Make the calls and ask the question that are due by now, and return all that the input has led to."""
        if self._offer and self._offer.topic is Topic.ZONK and self._t - self._active > CONFIRM_S:
            self._offer = None
        if self._in_play and not self._still.settling:
            self._decide()
        if self._put_off and self._phase is not Phase.ROLLING:
            (button, t), self._put_off = self._put_off, None
            (self._bank if button is Button.BANK else self._zonk)(t)
        return self._log.close()

    def _read(self, scene: Scene) -> None:
        self._still = scene
        gist = self._seen.gist()
        new = self._seen.add(scene, in_play=self._in_play)
        if self._by_hand:
            self._close_outage()
            self._settle()
        elif self._in_play:
            self._offer_found(new)
        elif any(one.die and one.die.arrival is Arrival.ROLLED for one in new):
            self._log.say(Void(wording.PAUSED))
        if new:
            self._came = self._active = self._t
            self._play_on_from_offer()
        if self._seen.gist() != gist:
            self._progress.retell()

    def _offer_found(self, placements: Iterable[Placement]) -> None:
        """Say so if dice that came out of play could be the next throw."""
        lying = (one for one in placements if one.number in self._seen.lying and one.since > self._progress.latest.t)
        count = sum((one.found or 0) > 0 and one.evidence.outside > 0 for one in lying)
        if count in self._log.game.due and not self._log.game.over:
            self._log.say(Void(wording.found(count)))

    def _decide(self) -> None:
        progress, waited = self._progress, self._t - self._came
        made = progress.latest
        progress.call(self._t, hold=True)
        if progress.latest is not made:
            self._offer = self._asked = None
        doubt = self._doubt()
        picked_up = doubt is not None and not all(self._seen.lay_at(one, self._t) for one in doubt.shown.group.members)
        busy = (self._phase is Phase.ROLLING or (self._still.obscured and not picked_up)) and waited < PATIENCE_S
        if waited >= LATE_S and not busy:
            self._log.release()
            if doubt is None or doubt.topic is Topic.MISSED:
                progress.announce_voids()
        if doubt is None:
            self._asked = None
        elif not self._offer and not busy and waited >= (LATE_S if doubt.topic is Topic.MISSING else REREAD_S):
            self._ask(doubt)

    def _doubt(self) -> Choice | None:
        """Return the choice that the stories leave open, if any."""
        progress, depth = self._progress, len(self._progress.verdict.calls)
        if not progress.rivals or len(progress.made) < depth:
            return None
        return questions.between(progress.rivals, depth, challenging=len(progress.made) > depth)

    def _ask(self, doubt: Choice) -> None:
        """Put the question, unless it is the one that is open already."""
        if self._asked and _asks_the_same(doubt, self._asked):
            readings = [one.faces for one in doubt.readings]
            shown = self._asked.shown.faces
            self._asked = replace(doubt, turned=readings.index(shown) if shown in readings else 0)
            return
        self._asked, self._progress.asked = doubt, self._t
        self._put(doubt)

    def _ask_for(self, offer: Choice) -> None:
        self._offer = offer
        self._put(offer)

    def _put(self, choice: Choice) -> None:
        self._asked_at = self._t
        self._log.say(Ask(choice.question, self._progress.why))

    def _play_on_from_offer(self) -> None:
        """Take a throw that goes on from the dice that were offered for a yes."""
        if self._offer and (offered := self._offer.yes) and offered.game.throws:
            (_, leader), *_ = tell(offered.settled(offered.game), self._seen)
            if any(call.witnessed and not call.banks for call in leader.calls):
                self._choose(self._offer, offered)

    def _answer(self, button: Button, t: float) -> bool:
        """Take the press as the answer to an open question. Return False if it is none."""
        choice = self._offer or self._asked
        if choice is None or self._log.game.paused:
            return False
        if t < self._asked_at:
            self._log.say(Refuse("that press came before the question: answer it now"))
        elif button is Button.UNDO:
            self._dismiss()
        elif chosen := choice.yes if button is Button.BANK else choice.zonk:
            self._choose(choice, chosen)
        elif button is Button.BANK:
            self._log.say(Refuse("enter the faces that were thrown, or press UNDO if there was no throw"))
        elif choice.question.other:
            turned = choice.next_reading()
            self._offer, self._asked = (turned, self._asked) if self._offer else (None, turned)
            self._put(turned)
        elif choice.topic is Topic.ZONK:
            self._log.say(Refuse("press BANK to confirm the ZonK, or UNDO to drop it"))
        else:
            self._offer = None
            return False
        return True

    def _choose(self, choice: Choice, story: Story) -> None:
        """Make the call that a person has chosen."""
        depth = len(self._progress.made) if choice is self._offer else choice.depth
        if choice.topic is Topic.FIRST_THROW:
            self._drop_the_turn()
        self._offer = self._asked = None
        if story.group.found is not None or choice.topic is Topic.MISSED:
            self._close_outage()
        self._progress.accept(story, depth)

    def _dismiss(self) -> None:
        """Leave the game as it is, on a person's word that the dice in question are no throw."""
        choice, offered = self._offer or self._asked or self._doubt(), self._offer is not None
        self._offer = self._asked = None
        about_an_outage = choice and choice.topic is Topic.MISSED and (offered or self._seen.outages)
        if about_an_outage:
            self._close_outage()
            self._progress.retell()
        elif not offered:
            self._settle()
        if about_an_outage or not offered:
            self._log.say(Void(f"No throw. {wording.to_throw(self._log.game)}"))

    def _close_outage(self) -> None:
        """Ask no more about what the camera has missed, since a person has said what happened."""
        self._by_hand, self._seen.outages = self._seen.blind_since is not None, []

    def _bank(self, t: float) -> None:
        latest = self._log.latest
        if self._log.game.paused:
            self._log.play((Resume(),))
            self._progress.restart(self._progress.latest.settled(self._log.game))
            self._offer_found(self._seen.placements.values())
        elif self._phase is Phase.ROLLING:
            self._put_off = Button.BANK, t
        elif (latest and latest.story and t < latest.t) or (t < self._came and self._doubt()):
            self._log.say(Refuse("the dice were still rolling: wait for the call, then bank"))
        elif self._seen.blind_since is not None and not self._by_hand:
            self._ask_for(Choice(Topic.MISSED, (self._progress.latest.settled(self._log.game, self._t),)))
        else:
            self._progress.retell(banking=True)
            self._progress.call(self._t + PATIENCE_S, hold=False)
            if doubt := self._doubt():
                self._ask(doubt)
            else:
                self._try(Bank(self._log.game.at_stake))

    def _zonk(self, t: float) -> None:
        game, latest, doubt = self._log.game, self._log.latest, self._doubt()
        just_zonked = latest is not None and isinstance(latest.moves[-1], Zonk | BustWasZonk) and t < latest.t + ECHO_S
        uncalled = self._progress.verdict.calls[len(self._progress.made) :]
        if reason := refusal(game, Zonk()):
            self._log.say(Refuse(reason))
        elif self._phase is Phase.ROLLING:
            self._put_off = Button.ZONK, t
        elif uncalled:
            self._progress.call(self._t + PATIENCE_S, hold=False)
        elif doubt and doubt.zonk:
            self._choose(doubt, doubt.zonk)
        elif game.throws or doubt:
            self._try(Zonk())
        elif game.turns and game.turns[-1].outcome is Outcome.BUST:
            self._try(BustWasZonk())
        elif not just_zonked:
            self._ask_for(Choice(Topic.ZONK, (entered.zonked(self._progress.latest, game, self._t),)))
        elif latest and t >= latest.t:
            self._log.say(Refuse("that ZonK has been called already"))

    def _undo(self, t: float) -> None:
        latest = self._log.latest
        if latest and latest.story and t < latest.t:
            self._log.say(Refuse("a throw has been called since: press UNDO again to take that back"))
            return
        if self._doubt():
            self._dismiss()
            return
        self._log.retract(undo=True)
        self._settle()
        turn = self._log.turn_so_far()
        if (
            latest
            and latest.automatic
            and turn
            and (thrown := latest.story)
            and not thrown.unseen + len(thrown.outside)
        ):
            opening = turn[0]
            game = advance(opening.before, opening.moves[0]) if opening.automatic else opening.before
            first = entered.typed(thrown.faces, replace(thrown, t=self._t), game)
            self._ask_for(Choice(Topic.FIRST_THROW, (first,)))

    def _drop_the_turn(self) -> None:
        """Take back the throws of the turn in progress, but not an automatic bank that came with the first."""
        turn = self._log.turn_so_far()
        for _ in turn:
            self._log.retract()
        if turn[0].automatic:
            self._log.play(turn[0].moves[:1])

    def _correct(self, faces: tuple[int | None, ...]) -> None:
        choice, latest = self._offer or self._asked or self._doubt(), self._log.latest
        if choice:
            fitting = [one for one in choice.rivals if one.thrown == len(faces)] or [choice.shown]
            seen = next((one for one in fitting if list(one.faces) == sorted(filter(None, faces))), fitting[0])
            self._choose(choice, entered.typed(faces, seen, seen.before))
        elif latest and latest.story:
            story = entered.typed(faces, replace(latest.story, t=self._t), latest.before)
            self._log.retract()
            self._progress.restart(latest.story.settled(self._log.game, self._t))
            self._progress.accept(story, 0)
        else:
            raise IllegalMoveError("the camera has no throw to correct: undo, or enter a new throw")

    def _try(self, move: Move) -> None:
        if reason := refusal(self._log.game, move):
            self._log.say(Refuse(reason))
        else:
            self._log.play((move,))
            self._settle()

    def _settle(self, t: float | None = None) -> None:
        self._asked = None
        self._progress.settle(self._t if t is None else t)


def _same_turn(one: Game, other: Game) -> bool:
    """Whether the two games stand at the same point of play, as they do after a hit, a pause or a new name."""
    position = [(game.up, game.throws, len(game.turns), game.over) for game in (one, other)]
    return position[0] == position[1]


def _asks_the_same(one: Choice, other: Choice) -> bool:
    first, second = one.rivals[0], other.rivals[0]
    return one.topic is other.topic and first.group.numbers == second.group.numbers
