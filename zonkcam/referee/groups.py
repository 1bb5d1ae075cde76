"""Lists the sets of dice that may have come in one throw, from what the camera saw and without regard to the game."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise

from zonkcam import costs
from zonkcam.referee.observations import Observations, Placement
from zonkcam.scene import Arrival, assign_origins

TOGETHER_S = 1.0
ON_TIME_S = 1.8  # between two dice of a throw, at no cost
AT_ONCE_S = 0.4
SIDE_BY_SIDE = 4.0  # die edges
MOST_COMPANIONS = 8  # bounds the work on a table full of dice


@dataclass(frozen=True, eq=False)
class Group:
    """Dice that lay in view together, and may be a throw. A throw that was never seen is a group with none."""

    members: tuple[Placement, ...]  # in the order in which they came
    start: float
    end: float
    lateness: float = 0.0  # the cost of their not coming all at once
    left_out: int = 0  # how many other dice came at the same moment as one of these
    replaced: Placement | None = None  # came with them, and was picked up and thrown again

    @cached_property
    def numbers(self) -> frozenset[int]:
        return frozenset(one.number for one in (*self.members, self.replaced) if one)

    @cached_property
    def cost(self) -> float:
        """The cost of these dice's having been thrown together."""
        dice = [one.cost(Arrival.ROLLED) for one in self.members if one.die]
        escapes = sorted(one.cost(Arrival.ROLLED) for one in self.members if one.die is None)
        escapes[1:] = [max(cost, costs.A_SECOND_ESCAPE) for cost in escapes[1:]]
        # Whatever hid the flight of one hid that of the others, so it counts once.
        unflown = sum(cost >= costs.NO_FLIGHT for cost in dice)
        alone = costs.LEFT_ALONE / len(escapes) if escapes and not dice else 0.0
        return self.lateness + sum(dice) + sum(escapes) + alone - costs.NO_FLIGHT * max(unflown - 1, 0)

    @cached_property
    def tossed(self) -> float:
        """The cost of these dice's having been tossed or set down together, as no throw."""
        set_down = [max(one.cost(Arrival.CARRIED) - costs.PUT_DOWN, 0.0) for one in self.members]
        tossed = [one.cost(Arrival.ROLLED) + costs.TOSSED_DIE for one in self.members]
        return abs(self.lateness) + max(sum(map(min, set_down, tossed)), costs.NO_FLIGHT)

    @cached_property
    def scattered(self) -> bool:
        """Whether any two of them came at the same moment, and do not lie side by side."""
        dice = [(one.since, one.die) for one in self.members if one.die]
        at_once = [(a, b) for (t, a), (u, b) in combinations(dice, 2) if abs(t - u) < AT_ONCE_S]
        return any(math.dist((a.x, a.y), (b.x, b.y)) > SIDE_BY_SIDE * a.size for a, b in at_once)

    @cached_property
    def found(self) -> float | None:
        """If some of them came unwatched: the cost of such a throw."""
        return max((one.found for one in self.members if one.found is not None), default=None)

    @cached_property
    def rolled(self) -> bool:
        """Whether most of them were seen free of the hand."""
        return 2 * sum(one.flew for one in self.members) > len(self.members)


def groups(fresh: Sequence[Placement], seen: Observations, most: int) -> list[Group]:
    """Return the likely groups of up to `most` of the `fresh` placements, which are in the order of their coming."""
    gain = _gains(fresh, seen)
    together = {one: {other for other in fresh if abs(other.since - one.since) < AT_ONCE_S} for one in fresh}
    found = []
    for index, last in enumerate(fresh):
        lying = [one for one in fresh[:index] if seen.lay_at(one, last.since)]
        companions = sorted(sorted(lying, key=gain.__getitem__)[-MOST_COMPANIONS:], key=fresh.index)
        for others in _subsets(companions, most - 1):
            members = (*others, last)
            left_out = together[last].union(*map(together.__getitem__, others)).difference(members)
            misfit = sum(max(gain[one], 0) for one in left_out if one.die) - sum(min(gain[one], 0) for one in members)
            allowed = costs.MOST + costs.MOST * any(not seen.lay_at(one, last.since) for one in left_out)
            # A gain takes no account of the game, which may rule out every other origin of dice that came as one.
            if misfit <= allowed or not left_out:
                found.append(replace(_group(members, fresh, seen), left_out=len(left_out)))
    return sorted(found, key=lambda group: group.start)


def _gains(fresh: Sequence[Placement], seen: Observations) -> dict[Placement, float]:
    """Return by how much a throw explains each die better than anything else does, given the other dice."""
    origins = {one.number: seen.origins(one, thrown=True) for one in fresh}
    gains = {}
    for one in fresh:
        near = {other.number: origins[other.number] for other in fresh if abs(other.since - one.since) < TOGETHER_S}
        otherwise, _ = assign_origins(near | {one.number: seen.origins(one, thrown=False)})
        del near[one.number]
        gains[one] = otherwise - assign_origins(near)[0] - one.cost(Arrival.ROLLED)
    return gains


def _subsets(dice: Sequence[Placement], most: int) -> Iterator[tuple[Placement, ...]]:
    for size in range(most + 1):
        yield from combinations(dice, size)


def _lateness(wait: float, *, forerunner: bool) -> float:
    """Return the cost of a wait within a throw. A die may follow the others, but seldom runs far ahead of them."""
    cost = (wait - AT_ONCE_S) * costs.A_SECOND_EARLY if forerunner else (wait - ON_TIME_S) * costs.A_SECOND_LATE
    return min(max(cost, 0), costs.LATEST)


def _are_forerunners(first: Sequence[Placement], members: Sequence[Placement]) -> bool:
    """Whether the first dice to come are not the body of the throw: too few, or the only ones not seen to fly.

    Something that flies out after the dice have stopped is held to the same short wait, as it is seldom a late die.
    """
    if members[len(first)].die is None:
        return True
    only_the_others_flew = members[-1].flew and not any(one.flew for one in first)
    return 2 * len(first) <= len(members) or only_the_others_flew


def _group(members: tuple[Placement, ...], fresh: Sequence[Placement], seen: Observations) -> Group:
    lateness = sum(
        _lateness(later.evidence.after - earlier.since, forerunner=_are_forerunners(members[:place], members))
        for place, (earlier, later) in enumerate(pairwise(members), 1)
    )
    last = members[-1].evidence
    gathered = sum(one.number not in seen.lying and one.evidence.seen < last.after for one in members)
    prompt = last.since - members[0].since < ON_TIME_S
    lateness += (costs.GATHERED_AT_ONCE if prompt else costs.GATHERED_EARLY) * gathered
    group = Group(members, members[0].since, last.since, lateness)
    if prompt:
        return group
    with_the_first = (one for one in fresh if abs(one.since - group.start) < TOGETHER_S)
    picked_up = [one for one in with_the_first if not seen.lay_at(one, group.end)]
    if len(picked_up) != 1:
        return group
    again = costs.THROWN_AGAIN if picked_up[0].sure else costs.DOUBTFUL_THROWN_AGAIN
    return replace(group, lateness=lateness + again, replaced=picked_up[0])
