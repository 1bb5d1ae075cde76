"""The legal ways in which a story can go on with one more group of dice, each with what speaks against it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from zonkcam import costs
from zonkcam.game import Faces, Game, Keep, Move, Outcome, advance, bank, can_bank, throw
from zonkcam.game.moves import Skip, Zonk
from zonkcam.referee import roles
from zonkcam.referee.groups import Group
from zonkcam.referee.observations import SLACK_S, Observations, Placement
from zonkcam.referee.story import Happening, Story, unbanked
from zonkcam.scene import Die

FETCHING_S = 2.0  # the least that it takes to toss a stray back
HABIT = 2  # throws
RECENT_TURNS = 12
MOST_READINGS = 12  # of one group's faces and sides

Terms = tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class _Opening:
    """What came before a throw of some number of dice: a keep, a bank to piggyback on, or the last turn's end."""

    dice: int
    terms: Terms
    spares: frozenset[int]
    keep: Keep | None = None
    moves: tuple[Move, ...] = ()


def moves_for(game: Game, faces: Faces, off: int, keep: Keep | None, first: tuple[Move, ...] = ()) -> tuple[Move, ...]:
    """Return the moves for a throw, after the `first` ones. With none, the throw is void."""
    for move in first:
        game = advance(game, move)
    if game.over:
        return first
    if not off:
        return (*first, throw(game, faces, keep.dice if keep else None))
    return (*first, Zonk(tuple(sorted(faces)), keep)) if game.rules.off_tray == "zonk" else first


def sequels(
    story: Story, group: Group, between: Sequence[Placement], seen: Observations, limit: float
) -> Iterator[Story]:
    """Yield each way in which the story can go on with this group, but for throws that would cost over `limit`.

    The dice `between` came before the group or with it, and were not thrown.
    """
    t = max(story.t, group.end + SLACK_S)
    came = roles.others(story, between, seen, group)
    lying = roles.bystanders(story, group, came, seen)
    keeps = roles.best_keeps(story.game, lying)
    room = tuple(count for count in (*keeps, story.game.rules.dice) if count + len(lying) <= story.game.rules.dice)
    sequel = Story(
        story.game, t, story, Happening.TOSS, group, thrown=len(group.members), terms=(("other dice", came.cost),),
        keeps={count: keep for count, (*_, keep) in keeps.items()}, room=room, last_throw=story.last_throw,
        last_throw_t=story.last_throw_t, spares=came.spares, rolls=story.rolls, strays=story.strays, lost=story.lost,
    )  # fmt: skip
    if not group.members:
        yield from _missed_in_an_outage(sequel, story, seen)
        return
    if group.rolled or any(one.evidence.outside > 0 for one in group.members):
        yield _toss(sequel, story)
    if group.rolled and (unturned := _unturned(unbanked(story.game), group, lying)) is not None:
        let_go = costs.KEEP_LET_GO + costs.SAME_FACE * unturned + costs.KEEP_SCATTERED * group.scattered
        let_go += costs.KEEP_TUMBLED * (len(group.members) - unturned)
        yield replace(sequel, happening=Happening.KEPT, terms=(*sequel.terms, ("how they came", max(let_go, 0.0))))
    for opening in _openings(story, keeps, lying):
        yield from _throws(sequel, opening, limit - story.cost)
    if not story.lost and group.rolled and len(group.members) < story.game.due[-1]:
        unseen = Group((), group.start - SLACK_S, group.start - SLACK_S)
        terms = (("a throw unseen", costs.MISSED),)
        missed = replace(sequel, t=story.t, happening=Happening.MISSED, group=unseen, thrown=0, terms=terms, lost=True)
        yield _toss(replace(sequel, parent=missed, lost=True), missed)


def _unturned(game: Game, group: Group, lying: Sequence[roles.Bystander]) -> int | None:
    """Return how many of the group show faces of a keep, or None if too few dice of any keep have left their places."""
    faces = Counter(one.die.face for one in group.members if one.die)
    if game.last is None or game.hot or faces.total() < len(group.members):
        return None
    elsewhere = (one for one in lying if one.seen >= group.end and (one.from_last_throw or not one.old))
    gone = Counter(game.last.faces) - Counter(one.face for one in elsewhere)
    moved = (Counter(keep.dice) & gone for keep in game.last.keeps)
    return max(((faces & dice).total() for dice in moved if dice.total() >= faces.total()), default=None)


def _missed_in_an_outage(sequel: Story, story: Story, seen: Observations) -> Iterator[Story]:
    """Yield the story in which a throw came and went. Dice that lay through the outage speak against it."""
    begin = sequel.group.start
    end = dict(seen.outages)[begin]
    came = roles.Others(0.0, {}, sequel.spares)
    throughout = roles.bystanders(story, Group((), end - SLACK_S, begin - SLACK_S), came, seen)
    untidy = min(cost for cost, *_ in roles.best_keeps(story.game, throughout).values())
    terms = (*sequel.terms, ("a throw unseen", costs.MISSED_IN_OUTAGE), ("dice lying", untidy))
    if not story.lost:
        yield replace(sequel, happening=Happening.MISSED, terms=terms, lost=True)


def _toss(sequel: Story, story: Story) -> Story:
    """Return the story in which the dice were tossed or set down, or thrown when no throw could count."""
    game, group = story.game, sequel.group
    count = len(group.members)
    if count >= game.rules.dice:
        cannot_bank = count == game.rules.dice and count not in game.due and not can_bank(game)
        prior, came = (costs.FORGOT_BANK, group.cost) if cannot_bank else (costs.TOSS, group.tossed)
    elif story.lost:
        prior, came = costs.IN_A_LOST_TURN, group.cost
    elif count <= _strays(story):
        fetched = group.start > story.group.end + FETCHING_S
        prior, came = (costs.TOSS_OF_STRAYS, group.cost) if fetched else (costs.TOSS_AT_ONCE, group.tossed)
    else:
        prior, came = costs.TOSS if group.rolled else costs.SOME_SET_DOWN, group.tossed
    inside = tuple(one.die for one in group.members if one.die and one.evidence.outside > 0)
    return replace(sequel, terms=(*sequel.terms, ("no throw", prior), ("how they came", came)), inside=inside)


def _strays(story: Story) -> int:
    """Return how many dice may have left the tray at the last throw."""
    game = story.game
    if story.happening is Happening.OFF:
        return story.thrown - len(story.inside)
    zonked = not game.throws and game.turns and game.turns[-1].outcome is Outcome.ZONK
    return (story.strays or (game.rules.dice + 1) // 2) if zonked else 0


def _openings(
    story: Story, keeps: dict[int, tuple[float, frozenset[int], Keep | None]], lying: Sequence[roles.Bystander]
) -> Iterator[_Opening]:
    game = story.game
    untidy, spares = roles.fit(game, None, lying)
    if story.lost:
        yield _Opening(game.rules.dice, (("dice lying", untidy),), spares, moves=(Skip(),))
        return
    for count, (cost, others, keep) in keeps.items():
        yield _Opening(count, (("dice lying", cost),), others, keep)
    if game.rules.dice not in keeps and can_bank(game):
        pressed = [not turn.auto for turn in game.turns[-RECENT_TURNS:] if turn.outcome is Outcome.BANK]
        prior = costs.FORGOT_BANK if all(pressed) else costs.FORGOT_AGAIN
        terms = ("dice lying", untidy), ("forgotten bank", prior)
        yield _Opening(game.rules.dice, terms, spares, moves=(bank(game, auto=True),))


def _throws(sequel: Story, opening: _Opening, limit: float) -> Iterator[Story]:
    """Yield the stories in which the group is a throw after this opening, with any dice that are short unseen."""
    group = sequel.group
    short = opening.dice - len(group.members)
    cup = 0.0
    if not group.rolled and group.found is None and sequel.rolls:
        first = opening.dice == sequel.before.rules.dice
        cup = costs.FIRST_CUP * first if sequel.rolls > 0 else -costs.NO_FLIGHT
    rolls = min(max(sequel.rolls + (1 if group.rolled else -2), -HABIT), HABIT)
    common = (*sequel.terms, *opening.terms, ("how they came", group.cost + cup + (group.found or 0.0)))
    limit -= sum(cost for _, cost in common)
    if short < 0 or short > len(group.members) + 1 or limit < 0:
        return
    base = replace(
        sequel, thrown=opening.dice, last_throw_t=sequel.t,
        spares=sequel.spares | opening.spares, rolls=rolls, lost=False,
    )  # fmt: skip
    for misread, inside, outside in _readings(group):
        as_read = {die.evidence.placement: die.face for die in inside if die.evidence}
        read = replace(base, inside=inside, outside=outside, last_throw=as_read)
        for why, cost, faces in _endings(read, short):
            if misread + cost > limit:
                continue
            off = opening.dice - len(faces)
            moves = moves_for(sequel.before, faces, off, opening.keep, opening.moves)
            terms = (*common, ("reading", misread), (why, cost))
            happening = Happening.OFF if off else Happening.THROW
            story = replace(read, happening=happening, moves=moves, terms=terms, strays=off)
            if moves:
                yield story
            else:
                to_pick_up = {**sequel.last_throw, **dict.fromkeys(as_read, 0)}
                yield replace(story, last_throw=to_pick_up, last_throw_t=sequel.last_throw_t)


def _endings(read: Story, short: int) -> Iterator[tuple[str, float, Faces]]:
    """Yield the faces that lie in the tray, for each thing that may have become of the dice that are short."""
    left = len(read.group.members) - len(read.inside)
    if left:
        unflown = any(not one.flew for one in read.group.members if one.evidence.outside < 0)
        outside = costs.OFF_THE_TRAY * bool(read.outside) + costs.OUTSIDE_UNFLOWN * unflown
        yield "off the tray", outside + costs.ANOTHER_UNSEEN * short, read.faces
    elif short:
        yield "left unseen", costs.NEVER_SEEN + costs.ANOTHER_UNSEEN * (short - 1), read.faces
    else:
        yield "all there", 0.0, read.faces
    if short == 1 and not left:
        unread = costs.UNREAD if any(one.clear for one in read.group.members[-1:]) else costs.UNREAD_OBSCURED
        yield from (("a die unread", unread + costs.against(1 / 6), (*read.faces, face)) for face in range(1, 7))


def _readings(group: Group) -> list[tuple[float, tuple[Die, ...], tuple[Die, ...]]]:
    """Return the likeliest ways to read the group's dice: the cost, the dice inside, and those outside."""
    readings: list[tuple[float, tuple[Die, ...]]] = [(0.0, ())]
    for one in group.members:
        if one.die:
            ways = product(readings, _ways_to_read(one, one.die))
            readings = sorted(((a + b, (*dice, die)) for (a, dice), (b, die) in ways), key=lambda each: each[0])
            del readings[MOST_READINGS:]
    return [
        (cost, tuple(die for die in dice if die.inside is not False), tuple(d for d in dice if d.inside is False))
        for cost, dice in readings
    ]


def _ways_to_read(one: Placement, die: Die) -> Iterator[tuple[float, Die]]:
    outside = one.evidence.outside
    if outside < costs.MOST:
        yield max(outside, 0.0), replace(die, inside=False)
    within = replace(die, inside=True) if die.inside is False else die
    if die.sure:
        yield max(-outside, 0.0), within
        return
    for face, chance in enumerate(one.evidence.faces, 1):
        yield max(-outside, 0.0) + costs.against(max(chance, costs.LEAST_FACE_CHANCE)), replace(within, face=face)
