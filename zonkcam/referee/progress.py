"""Keeps the game in step with the leading story: makes its calls, and takes back those that it no longer has."""

from dataclasses import replace

from zonkcam import costs
from zonkcam.game import Game, can_bank
from zonkcam.game.moves import Resume, Skip
from zonkcam.referee import roles, wording
from zonkcam.referee.call_log import CallLog
from zonkcam.referee.calls import Void
from zonkcam.referee.observations import Observations
from zonkcam.referee.stories import Ranked, tell
from zonkcam.referee.story import Happening, Story, unbanked
from zonkcam.referee.verdict import Verdict, explain, weigh

BOUNCE_S = 1.0  # for a die that was seen leaving to bounce back
MOST_CHAPTERS = 3  # that stay open to later evidence
MOST_OPEN = 18  # and placements


class Progress:
    """The stories since the last settled call, and the calls that have been made from them."""

    def __init__(self, log: CallLog, seen: Observations, game: Game) -> None:
        self._log, self._seen = log, seen
        self.start = Story(game, -1.0)
        self.made: list[Story] = []
        self.verdict = Verdict(self.start)
        self.asked = -1.0  # when a question last was
        self._ranked: Ranked = []
        self._said_until = -1.0  # dice that came earlier and count for nothing have been announced

    @property
    def latest(self) -> Story:
        """The story of the calls that have been made."""
        return self.made[-1] if self.made else self.start

    @property
    def rivals(self) -> tuple[Story, ...]:
        """What the next call may be, if that is in doubt, apart from a call that has been made."""
        standing = [call.result for call in self.made[len(self.verdict.calls) :][:1]]
        return tuple(rival for rival in self.verdict.rivals if rival.result not in standing)

    @property
    def why(self) -> tuple[str, ...]:
        return explain(self._ranked)

    def retell(self, *, banking: bool = False) -> None:
        """Weigh the stories afresh. A press of BANK speaks against those that leave nothing to bank."""
        self._settle_the_oldest()
        times = sorted(one.since for one in self._seen.placements.values())
        if len(times) > MOST_OPEN and times[-MOST_OPEN - 1] > self.start.t:
            latest = self.latest
            self.start, self.made = replace(latest.settled(latest.game, times[-MOST_OPEN - 1]), lost=latest.lost), []
        self.start = roles.with_late_spares(self.start, self._seen)
        self._ranked = tell(self.start, self._seen, self.verdict.leader)
        if banking:
            pressed = ((cost + costs.BANK_IN_VAIN * (not can_bank(one.game)), one) for cost, one in self._ranked)
            self._ranked = sorted(pressed, key=lambda each: each[0])
        self.verdict = weigh(self._ranked, self.made, self.asked, banking=banking)

    def call(self, t: float, *, hold: bool) -> None:
        """Make the calls that are clear. With `hold`, a bust or hot dice that a late die could change keeps quiet."""
        calls = self.verdict.calls
        agreed = sum(all(map(_same_call, calls[:n], self.made)) for n in range(1, min(len(calls), len(self.made)) + 1))
        due = [call for call in calls[agreed:] if t >= _bounced_by(call)]
        if due or (agreed == len(calls) and not self.verdict.rivals):
            self._take_back(agreed)
        for call in due:
            self._play(call, held=hold and _could_change(call), why=self.why)

    def announce_voids(self) -> None:
        """Say of dice that count for nothing that they do not, and why."""
        reasons = []
        for chapter in self.verdict.leader.chapters:
            void = chapter.happening in (Happening.TOSS, Happening.OFF) and not chapter.moves
            if void and chapter.group.end > max(self._said_until, self.latest.t):
                self._said_until = chapter.t
                reasons.append(wording.void(chapter))
        for reason in dict.fromkeys(reasons):
            self._log.say(Void(reason))

    def accept(self, story: Story, depth: int) -> None:
        """Make this call in place of any after the first `depth`, and judge later dice from it."""
        self._take_back(depth)
        self._play(story, held=False)
        self.restart(story.settled(self._log.game))

    def settle(self, t: float) -> None:
        """Let the calls stand, take the game as it now is, and count no die that came before `t`."""
        latest = self.latest
        came = [one for one in self._seen.placements.values() if latest.t < one.since <= t]
        spares = roles.others(latest, came, self._seen).spares
        same_throw = unbanked(latest.game).throws == unbanked(self._log.game).throws
        known = replace(latest, spares=spares, last_throw=latest.last_throw if same_throw else {})
        self.restart(replace(known, last_throw_t=latest.last_throw_t if same_throw else t).settled(self._log.game, t))

    def restart(self, start: Story) -> None:
        """Tell the stories from here on."""
        self.start, self.made, self.verdict = start, [], Verdict(start)
        self.retell()

    def _settle_the_oldest(self) -> None:
        """Stop telling stories about a throw that play has moved on from, once nothing is likely to change it."""
        chapters, verdict = self.verdict.leader.chapters, self.verdict
        if len(chapters) < 2:
            return
        oldest = chapters[0]
        called = bool(self.made and verdict.calls) and _same_call(oldest, self.made[0])
        certain = called and len(self.made) > 1 and verdict.leads[0] >= costs.SETTLED_MARGIN
        if certain or (len(chapters) >= MOST_CHAPTERS and (called or oldest not in verdict.leader.calls)):
            self.start = replace(oldest.settled(oldest.game), lost=oldest.lost)
            self.made = self.made[called:]

    def _take_back(self, keep: int) -> None:
        while len(self.made) > keep:
            if self.made.pop().moves:
                self._log.retract()

    def _play(self, story: Story, *, held: bool, why: tuple[str, ...] = ()) -> None:
        if story.moves and self._log.game.paused:
            self._log.play((Resume(),))
        if story.moves[:1] == (Skip(),):
            self._log.say(Void(wording.turn_lost(story.before)))
        if story.moves:
            self._log.play(story.moves, story, held=held, why=why)
        self.made.append(story)


def _same_call(one: Story, other: Story) -> bool:
    return one.result == other.result and one.game.at_stake == other.game.at_stake


def _bounced_by(call: Story) -> float:
    """Return when it is too late for the dice that escaped to bounce back, if the call rests on them alone."""
    escapes = [one.since for one in call.group.members if one.die is None]
    return max(escapes) + BOUNCE_S if escapes and not call.outside else 0.0


def _could_change(call: Story) -> bool:
    """Whether the call is a bust or hot dice, and one more die would make a throw too."""
    loud = call.happening is Happening.THROW and (call.game.hot or not call.game.throws)
    return loud and call.thrown + 1 in call.room
