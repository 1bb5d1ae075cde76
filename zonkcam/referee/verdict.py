"""Decides which calls the stories agree on by a margin, and what is left in doubt."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from zonkcam import costs
from zonkcam.game.words import spell_faces
from zonkcam.referee.stories import Ranked
from zonkcam.referee.story import Happening, Story

EXPLAINED = 3  # stories


@dataclass(frozen=True)
class Verdict:
    """The calls that can be made, and the rivals for the next one if no story leads clearly there."""

    leader: Story
    calls: tuple[Story, ...] = ()
    leads: tuple[float, ...] = ()  # of each call, over all its rivals together
    rivals: tuple[Story, ...] = ()  # likeliest first


def weigh(ranked: Ranked, made: Sequence[Story], asked: float, *, banking: bool = False) -> Verdict:
    """Return the verdict on these stories, given the calls `made` so far and when a question was last `asked`.

    When a player is `banking`, any call will end the turn.
    """
    ranked = _as_play_has_answered(ranked, asked)
    calls: list[Story] = []
    leads: list[float] = []
    while True:
        depth = len(calls)
        lead, agreeing = _leading(ranked, depth)
        leader = agreeing[0][1]
        call = leader.calls[depth] if depth < len(leader.calls) else None
        standing = [one.result for one in made[: depth + 1]] == [one.result for one in (*calls, call) if one]
        ends_a_turn = call is not None and (banking or call.ends_a_turn)
        margin = costs.TURN_ENDING_MARGIN if ends_a_turn else costs.MARGIN
        if not _is_clear(leader, depth, lead, margin, standing=standing and call is not None, asked=asked):
            return Verdict(leader, tuple(calls), tuple(leads), _rivals(ranked, depth))
        if call is None:
            return Verdict(leader, tuple(calls), tuple(leads))
        calls.append(call)
        leads.append(lead)
        ranked = agreeing


def explain(ranked: Ranked) -> tuple[str, ...]:
    """Return a line for each of the leading stories: by how much it trails, what it says, and its terms."""
    lines = []
    for cost, story in ranked[:EXPLAINED]:
        told = "; then ".join(map(_describe, story.chapters)) or "no throw"
        later = f"; later dice {cost - story.cost:+.1f}" if abs(cost - story.cost) >= 0.05 else ""
        lines.append(f"{cost - ranked[0][0]:4.1f}  {told}{later}")
    return tuple(lines)


def _as_play_has_answered(ranked: Ranked, asked: float) -> Ranked:
    """Return the stories that agree with the leader about all before the question, if another throw has followed it."""

    def before(story: Story) -> list[object]:
        return [call.result for call in story.calls if call.group.start <= asked]

    leader = ranked[0][1]
    played_on = any(call.witnessed and call.group.start > asked for call in leader.calls)
    return [each for each in ranked if before(each[1]) == before(leader)] if played_on else ranked


def _leading(ranked: Ranked, depth: int) -> tuple[float, Ranked]:
    """Return the stories that agree on the likeliest call at this depth, after their lead over all the others."""
    by_result: dict[object, Ranked] = {}
    chances: dict[object, float] = defaultdict(float)
    counted = set()
    for cost, story in ranked:
        call = story.calls[depth] if depth < len(story.calls) else None
        result = call and call.result
        by_result.setdefault(result, []).append((cost, story))
        # Stories that differ only in what they make of other dice are one account of this call.
        if (account := call and (result, call.inside, call.outside, call.thrown)) not in counted:
            counted.add(account)
            chances[result] += math.exp(ranked[0][0] - cost)
    best = max(chances, key=chances.__getitem__)
    others = math.fsum(chance for result, chance in chances.items() if result != best)
    return math.log(chances[best] / others) if others else math.inf, by_result[best]


def _is_clear(leader: Story, depth: int, lead: float, margin: float, *, standing: bool, asked: float) -> bool:
    """Whether the leader's call at this depth, or its lack of one, can be taken without a question."""
    if depth == len(leader.calls):
        merely_absent = leader.happening is Happening.OFF and not leader.moves and not leader.witnessed
        return lead >= costs.NO_THROW_MARGIN and not merely_absent
    call = leader.calls[depth]
    played_on = [later for later in leader.calls[depth + 1 :] if later.witnessed]
    if standing:
        return lead >= costs.STANDING_MARGIN or bool(played_on)
    if call.group.end <= asked and any(later.group.start > asked for later in played_on):
        return True
    across_a_gap = call.happening is Happening.MISSED or (call.group.found is not None and call.ends_a_turn)
    return lead >= margin and (call.witnessed or (bool(played_on) and not across_a_gap))


def _rivals(ranked: Ranked, depth: int) -> tuple[Story, ...]:
    """Return the different things that the next call may be, likeliest first.

    After the first, those that are far less likely than no call at all are left out: the doubt is not about them.
    """
    no_call = min((cost for cost, story in ranked if depth >= len(story.calls)), default=math.inf)
    distinct: dict[object, Story] = {}
    for cost, story in ranked:
        relevant = not distinct or cost < no_call + costs.MARGIN
        if depth < len(story.calls) and relevant and cost < ranked[0][0] + costs.WORTH_OFFERING:
            call = story.calls[depth]
            distinct.setdefault((call.result, call.faces, call.unseen), call)
    return tuple(distinct.values())


def _describe(story: Story) -> str:
    faces = spell_faces(story.faces)
    what = {
        Happening.THROW: f"throw {faces}{' and a die unread' * story.unseen}",
        Happening.OFF: f"{story.thrown - len(story.inside)} of {story.thrown} off the tray",
        Happening.KEPT: f"{story.thrown} set aside",
        Happening.TOSS: f"{story.thrown} came, as no throw",
        Happening.MISSED: "a throw that was never seen",
    }[story.happening]
    terms = ", ".join(f"{name} {cost:+.1f}" for name, cost in story.terms if abs(cost) >= 0.05)
    return f"{what} ({terms})" if terms else what
