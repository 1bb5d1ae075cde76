"""Accounts for the dice that a story does not call thrown: how they came, and whether they are kept or spare."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from zonkcam import costs
from zonkcam.game import Game, Keep
from zonkcam.referee.groups import Group
from zonkcam.referee.observations import SLACK_S, Observations, Placement
from zonkcam.referee.story import NO_GROUP, Story, kept_earlier, unbanked
from zonkcam.scene import Arrival, Origin, assign_origins

SAME_PLACE = 0.5  # die edges
KNOCK_S = 1.5  # between a throw and the rest of a die that it knocked


@dataclass(frozen=True)
class Bystander:
    """A die that lay in view during a throw, and is not a known spare."""

    number: int
    face: int  # before any knock
    weight: float  # less for something that may be no die
    from_last_throw: bool  # and not moved since
    inside: bool
    seen: float
    old: bool  # it lay there during the last throw as well


@dataclass(frozen=True)
class Others:
    """The dice that came between a story's end and a later time, and were not thrown."""

    cost: float
    origins: dict[int, Origin]
    spares: frozenset[int]  # with those known before


def others(story: Story, dice: Iterable[Placement], seen: Observations, group: Group = NO_GROUP) -> Others:
    """Return the cheapest way in which these dice came, if none was thrown. `group` is the one that they lead up to."""
    game = unbanked(story.game)
    keepable = {face for keep in _keeps(game) for face in keep.dice} | set(kept_earlier(game))
    choices = {}
    for one in dice:
        by_a_throw = any(abs(one.since - near.end) < KNOCK_S for near in (group, story.group) if near.members)
        possible = (
            each for each in seen.origins(one, thrown=False) if by_a_throw or each.arrival is not Arrival.ROLLED
        )
        came_with_the_group = group.start - SLACK_S < one.evidence.after and one.since < group.end + SLACK_S
        if group.members and came_with_the_group:
            possible = (_during_a_throw(one, each) for each in possible)
        wanted = keepable if _is_unaccounted_for(one, story, seen) else set()
        choices[one.number] = [each for origin in possible for each in _in_the_game(one, origin, story, wanted, seen)]
    cost, origins = assign_origins(choices)
    spares = {n for n, origin in origins.items() if origin.arrival is Arrival.UNKNOWN or origin.was in story.spares}
    return Others(cost, origins, frozenset(spares | (story.spares & seen.placements.keys())))


def with_late_spares(start: Story, seen: Observations) -> Story:
    """Return the settled story, with the print that lay there before its end among its spares.

    The reader may find print only long after it shows, too late for any story to account for it.
    """
    earlier = (one for one in seen.placements.values() if one.since <= start.t and one.number not in start.last_throw)
    return replace(start, spares=start.spares | {one.number for one in earlier if not one.is_a_die})


def bystanders(story: Story, group: Group, came: Others, seen: Observations) -> list[Bystander]:
    """Return the dice that lay in view as the group came: first those of the last throw, and last the newest."""
    moved = {origin.was for origin in came.origins.values()}
    found = []
    for number, one in seen.placements.items():
        during = one.since <= group.end + SLACK_S and one.evidence.seen >= group.start - SLACK_S / 2
        if one.die and during and number not in group.numbers | came.spares | moved:
            origin = came.origins.get(number)
            was = seen.placements.get(origin.was or 0, one) if origin and origin.arrival is not Arrival.CARRIED else one
            found.append(
                Bystander(
                    number,
                    face=story.last_throw.get(was.number, (was.die or one.die).face),
                    weight=1.0 if was.sure else 0.5,
                    from_last_throw=was.number in story.last_throw,
                    inside=one.evidence.outside > 0,
                    seen=one.evidence.seen,
                    old=was.since <= story.last_throw_t,
                )
            )
    return sorted(found, key=lambda one: (not one.from_last_throw, not one.old))


def fit(game: Game, keep: Keep | None, lying: Sequence[Bystander]) -> tuple[float, frozenset[int]]:
    """Return the cost of these dice lying in view after this keep, and those that would have to be spares."""
    now, earlier = Counter[int](), Counter[int]()
    if keep and game.dice_after(keep) < game.rules.dice:
        now, earlier = Counter(keep.dice), kept_earlier(game)
    kept_now, kept = now.total(), now.total() + earlier.total()
    unmatched = []
    for one in lying:
        pools = (now,) if one.from_last_throw else (earlier, now) if one.old else (now, earlier)
        if pool := next((pool for pool in pools if pool[one.face]), None):
            pool[one.face] -= 1
        else:
            unmatched.append(one)
    free = now.total() + earlier.total()
    cost, spares = 0.0, set()
    for one in unmatched:
        if free and not one.from_last_throw:
            free -= 1
            cost += 0.0 if one.old else costs.KEPT_TURNED * one.weight
        else:
            spares.add(one.number)
            cost += (costs.LEFT_LYING if one.from_last_throw else costs.ONE_TOO_MANY) * one.weight
    split = 0 < min(now.total(), free) < kept_now
    cost += (costs.KEEP_SPLIT if any(one.inside for one in lying) else costs.KEEP_SPLIT_BESIDE) * split
    cost += costs.KEPT_OTHERWISE * (0 < free < kept and not split)
    return min(cost, costs.UNTIDIEST), frozenset(spares)


def best_keeps(game: Game, lying: Sequence[Bystander]) -> dict[int, tuple[float, frozenset[int], Keep | None]]:
    """Return the likeliest keep for each number of dice that may be thrown, after its cost and its spares."""
    best: dict[int, tuple[float, frozenset[int], Keep | None]] = {}
    options = game.options
    largest = max(_keeps(game), key=lambda keep: len(keep.dice), default=None)
    for keep in _keeps(game) or (None,):
        count = game.dice_after(keep)
        cost, spares = fit(game, keep, lying)
        cost += costs.LESSER_KEEP * (keep != options[count]) + costs.SMALLER_KEEP * (keep != largest)
        if count not in best or cost < best[count][0]:
            best[count] = cost, spares, keep
    if (offer := game.on_offer) and (banked := unbanked(game).last):
        cost, spares = fit(unbanked(game), banked.best, lying)
        best[game.dice_after(offer)] = cost + costs.PIGGYBACK, spares, offer
    return best


def _during_a_throw(new: Placement, origin: Origin) -> Origin:
    """Return the origin with the cost that it has if the hand was busy throwing.

    Beside the tray it costs less, since a hand that rested there may only have uncovered the die.
    """
    if origin.arrival is not Arrival.CARRIED or origin.was is None:
        return origin
    uncovered = new.evidence.outside < 0 and not new.flew
    least = costs.CARRIED_BESIDE_A_THROW if uncovered else costs.CARRIED_IN_A_THROW
    return replace(origin, cost=max(origin.cost, least))


def _is_unaccounted_for(new: Placement, story: Story, seen: Observations) -> bool:
    """Whether some die of the turn that shows this one's face was not in view elsewhere when it came."""
    face = new.die.face if new.die else 0
    elsewhere = sum(
        one.die is not None and one.die.face == face and one.since + SLACK_S < new.since <= one.evidence.seen
        for one in seen.placements.values()
        if one.number not in story.spares
    )
    return elsewhere < story.at_hand[face]


def _in_the_game(
    new: Placement, origin: Origin, story: Story, keepable: set[int], seen: Observations
) -> Iterator[Origin]:
    """Yield the origin with what the game adds to its cost.

    A die that went before the last throw was in that throw, unless it was only lost to view.
    """
    was = seen.placements.get(origin.was or 0)
    if was is None or was.die is None:
        yield origin
    elif was.number in story.spares:
        yield replace(origin, cost=origin.cost + costs.SPARE_MOVED * (origin.arrival is Arrival.CARRIED))
    elif was.evidence.seen >= story.last_throw_t - SLACK_S / 2 or was.number in story.last_throw:
        needless = origin.arrival is Arrival.CARRIED and was.sure and was.found is None and was.die.face not in keepable
        yield Origin(origin.arrival, origin.cost + costs.MOVED_NEEDLESSLY * needless, origin.was)
    elif new.die and math.dist((new.die.x, new.die.y), (was.die.x, was.die.y)) < SAME_PLACE * was.die.size:
        yield Origin(origin.arrival, origin.cost + costs.LOST_TO_VIEW, origin.was)


def _keeps(game: Game) -> tuple[Keep, ...]:
    return game.last.keeps if game.last else ()
