"""The landing being judged: from its first scene, through late dice and questions, to a call."""

from dataclasses import dataclass, replace
from functools import reduce

from zonkcam.game import Game, Move, advance
from zonkcam.referee import questions
from zonkcam.referee.calls import Button, Question, Topic, Void
from zonkcam.referee.docket import Docket
from zonkcam.referee.landing import Landing, Manner, completed, grown, unstacked
from zonkcam.referee.ledger import Change, Ledger
from zonkcam.referee.verdict import Finding, Verdict, as_throw, judge, to_throw
from zonkcam.scene import Arrival

LATE_S = 2.0  # a die that starts to roll this long after the others came to rest is still one of them
MISSING_S = 3.0
BOUNCE_S = 1.0  # for a die seen leaving to bounce back
REREAD_S = 0.7  # for the camera to make up its mind, before anyone is asked
PATIENCE_S = 5.0  # for a hand or a rolling die to get out of the way
UNJUDGED = Verdict(Finding.VOID)


@dataclass(eq=False)
class Case:
    landing: Landing
    before: Game
    docket: Docket
    ledger: Ledger
    cups: bool
    t: float  # when the newest of its dice came to rest
    strays: int = 0  # dice that left the tray at the last throw, and may be tossed back
    verdict: Verdict = UNJUDGED
    question: Question | None = None
    asked: bool = False
    played: bool = False
    closed: bool = False
    handled: bool = False  # a hand has come since
    touched: bool = False  # some of its dice have been picked up

    @property
    def pending(self) -> bool:
        return not (self.played or self.closed)

    @property
    def missing(self) -> bool:
        return self.pending and not self.asked and self.verdict.finding in (Finding.MISSING, Finding.OFF)

    @property
    def only_strays(self) -> bool:
        total = self.landing.total
        no_throw = total not in self.before.due or self.landing.rest.void
        return total <= self.strays and no_throw and self.landing.manner is not Manner.CERTAIN

    @property
    def may_be_thrown(self) -> bool:
        """Whether these dice, not yet called, could be somebody's throw, as against a stray tossed back."""
        plenty = self.landing.total > 1 and self.landing.rest.cleared and not self.only_strays
        return self.pending and (self.verdict.finding is not Finding.VOID or plenty)

    @property
    def owed_bank(self) -> tuple[Move, ...]:
        """The forgotten bank that has to come first, if these dice end the next player's turn."""
        return self.verdict.moves[:1] if self.pending and self.verdict.banks and self.verdict.moves[1:] else ()

    @property
    def presumed(self) -> Game:
        """The game if the answer to an open question turns out to be yes."""
        return reduce(advance, self.verdict.moves, self.before) if self.asked else self.docket.game

    def carried_to(self, game: Game) -> "Case | None":
        """Dice not yet called outlast a move that leaves the turn alone, such as a hit or a new name."""
        old, new = ((one.up, one.throws, len(one.turns), one.paused, one.over) for one in (self.before, game))
        nobody_left = len(game.seated) >= len(self.before.seated)
        return replace(self, before=game) if self.pending and old == new and nobody_left else None

    def decide(self, t: float) -> None:
        """Judge the landing as it now stands, and make the call unless that has to wait."""
        verdict = UNJUDGED if self.only_strays else judge(self.landing, self.before)
        question = questions.needed(self.landing, verdict, self.before, cups=self.cups)
        if self.played and verdict.moves == self.verdict.moves and not question:
            self.verdict = verdict
            return
        if self.played:
            self.docket.retract()
            self.played = False
        self.asked = bool(self.asked and question and self.question and question.topic is self.question.topic)
        self.verdict, self.question = verdict, question
        self.ledger.mark(self.landing.dice)
        self.wait(t, busy=False)

    def wait(self, t: float, *, busy: bool) -> None:
        """Let time pass. `busy`: a hand or a rolling die may yet change the picture."""
        waited = t - self.t
        busy = busy and not self.touched and waited < PATIENCE_S
        if self.played and waited >= LATE_S and not busy:
            self.docket.release()
        if not self.pending or self.asked or waited < self._delay() or busy:
            return
        if self.question:
            self.ask(self.question)
        else:
            self.call(self.verdict, t)

    def follow(self, change: Change, *, rolling: float | None) -> bool:
        """Take in a later still scene, with dice `rolling` since then. False if what it brings is another matter."""
        t = change.scene.t
        late = (t if rolling is None else rolling) - self.t <= LATE_S + 0.3
        # If nothing has rolled since, the dice that now show were under a hand.
        late = late or (rolling is None and self.pending and self.verdict.finding is not Finding.THROW)
        late = late or (self.pending and self.verdict.finding is Finding.MISSING and self.asked)
        landing = grown(self.landing, change, self.ledger, self.before, late=late, handled=self.handled)
        short = self.pending and self.verdict.finding is Finding.MISSING
        if self.handled and (short or self.verdict.open_ended) and not (change.thrown or self.landing.doubted):
            landing = unstacked(self.landing, self.ledger, short=short) or landing
        if short and landing:
            landing = completed(landing, change, self.before)
        self.touched |= any(die.sure and die.id not in self.ledger.lying for die in self.landing.dice)
        if self.closed or landing is None or (landing != self.landing and not self._improves(landing, change)):
            return False
        if landing != self.landing:
            self.t = t if landing.dice != self.landing.dice else self.t
            self.landing = landing
            self.decide(t)
        return True

    def answer(self, button: Button, t: float) -> None:
        assert self.question
        topic = self.question.topic
        if button is Button.UNDO:
            self.dismiss()
        elif topic is Topic.MISSING:
            self.call(self.verdict if button is Button.ZONK else as_throw(self.landing.trusted(), self.before), t)
        elif topic is Topic.FACE:
            self._answer_face(button, t)
        elif topic is Topic.KNOCKED:
            self._answer_knocked(button, t)
        else:
            self.call(self.verdict, t)

    def settle(self, following: Landing, t: float) -> bool:
        """Play has gone on: take the story that fits what came next. False if there is none and it matters."""
        if not self.pending:
            return True
        if self.question is None:
            self.call(self.verdict, t)
            return True
        topic, fresh = self.question.topic, following.total == self.before.rules.dice
        plainly_thrown = topic in (Topic.FACE, Topic.KNOCKED)
        if topic is Topic.KNOCKED:
            readings = self.landing.readings()
            fitting = (one for one in readings if self._leads_to(judge(one, self.before), following, fresh=fresh))
            self._read_as(next(fitting, self.landing))
        guess = as_throw(self.landing, self.before) if topic is Topic.MISSING else self.verdict
        if self._leads_to(guess, following, fresh=fresh and plainly_thrown):
            self.call(guess, t)
        elif topic is Topic.MISSING and fresh:
            self.call(self.verdict, t)
        elif plainly_thrown:
            self.ask(self.question)
            return False
        self.closed = True
        return True

    def ask(self, question: Question) -> None:
        if not self.asked or question != self.question:
            self.docket.ask(question)
        self.question, self.asked = question, True

    def call(self, verdict: Verdict, t: float) -> None:
        self.verdict, self.question, self.asked = verdict, None, False
        if verdict.moves:
            after = reduce(advance, verdict.moves, self.before)
            loud = after.hot or not after.throws
            self.docket.play(verdict.moves, t, self.landing, held=verdict.open_ended and loud and not self.handled)
            self.ledger.mark(self.landing.dice, after)
        if verdict.reason:
            self.docket.say(Void(verdict.reason))
        self.played = bool(verdict.moves)
        self.closed = verdict.finding is not Finding.THROW or self.landing.manner is Manner.CERTAIN

    def dismiss(self) -> None:
        self.closed, self.question, self.asked = True, None, False
        self.docket.say(Void(f"No throw. {to_throw(self.before)}"))

    def _delay(self) -> float:
        if self.landing.manner is Manner.CERTAIN:
            return 0.0
        if self.question:
            return REREAD_S if self.question.topic in (Topic.FACE, Topic.MISSING) or self.landing.suspect else 0.0
        off = 0.0 if self.landing.outside else BOUNCE_S
        delays = {Finding.THROW: 0.0, Finding.OFF: off, Finding.MISSING: MISSING_S, Finding.VOID: LATE_S}
        return delays[self.verdict.finding]

    def _improves(self, landing: Landing, change: Change) -> bool:
        """A throw that stands is not given up for a die that nobody saw roll, unless it then fits as well."""
        if landing.total == self.landing.total:
            return True
        verdict = judge(landing, self.before)
        if not self.played:  # nor are the dice due spoilt by one that came before them
            return verdict.finding is not Finding.VOID or len(change.thrown) not in self.before.due
        if landing.outside or landing.escaped or all(die.arrival is Arrival.ROLLED for die in change.new):
            return verdict.finding is not Finding.VOID
        return verdict.finding is Finding.THROW and not verdict.banks and not landing.doubted

    def _answer_face(self, button: Button, t: float) -> None:
        die = self.landing.doubted[0]
        if button is Button.ZONK:
            self.landing = self.landing.with_die(replace(die, face=die.face % 6 + 1))
            self.verdict = judge(self.landing, self.before)
            self.ask(questions.face(self.landing))
            return
        self.landing, self.asked = self.landing.with_die(replace(die, sure=True)), False
        self.t = min(self.t, t - 2 * REREAD_S)
        self.decide(t)

    def _answer_knocked(self, button: Button, t: float) -> None:
        if button is Button.ZONK:
            self._read_as(
                next((one for one in self.landing.readings() if one.faces != self.landing.faces), self.landing)
            )
            self.ask(questions.knocked(self.landing))
            return
        self.landing, self.asked = replace(self.landing, rivals=()), False
        self.decide(t)

    def _read_as(self, landing: Landing) -> None:
        self.ledger.swap(self.landing.inside, landing.inside)
        self.landing, self.verdict = landing, judge(landing, self.before)

    def _leads_to(self, guess: Verdict, following: Landing, *, fresh: bool) -> bool:
        after = reduce(advance, guess.moves, self.before)
        if guess.finding is not Finding.THROW or after.over:
            return False
        return fresh or (bool(after.throws) and following.total in after.due)
