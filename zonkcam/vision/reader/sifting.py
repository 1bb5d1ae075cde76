"""Decides which candidates are dice, by what each looks like and by how they lie together."""

import math
from dataclasses import dataclass
from functools import cached_property

from zonkcam.vision.reader.reading import Reading, Sighting

# Evidence, in log odds.
_PLAIN, _DIE, _SUSPECT = 6.0, 0.0, -1.5
_STEEPNESS = 1.3
_TYPICAL_SHARE = 0.1  # of the picture's width, for a die's edge
_WIDEST_SHARE = 0.8
_FINDER_WEIGHT = 2.5
_LEAST_CHANCE = 1e-5
_WRONG_SIZE = -6  # the most that its size counts against a candidate
_OVERLAPPING, _ON_TOP, _ON_SIDE = 0.3, 0.55, 0.6  # distances in die edges
_NO_DIE, _UNCALLABLE = 0, 7  # indices of `Sighting.chances`
_COCKED = 0.38
_WIDEST_LENS = 0.05  # the most that lean changes from one die's width to the next


@dataclass(frozen=True)
class Candidate:
    """Something that may be a die, with both networks' opinions."""

    sighting: Sighting
    strength: float  # the finder's opinion

    @cached_property
    def evidence(self) -> float:
        """The log odds that this is a die, from both networks.

        Only the best verdict counts, since clutter looks a little like every face.
        """
        no_die, *verdicts = self.sighting.chances
        strength = min(self.strength, 0.999)
        odds = max(*verdicts, _LEAST_CHANCE) / max(no_die, _LEAST_CHANCE)
        return math.log(odds) + _FINDER_WEIGHT * math.log(strength / (1 - strength))


def sift(candidates: list[Candidate], width: float) -> Reading:
    """Sort candidates into dice, suspects and clutter. `width` is that of a square with the picture's area."""
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda one: -one.evidence):
        if not any(_is_part_of(candidate, other) for other in kept):
            kept.append(candidate)
    plain = [one.sighting.size for one in kept if one.evidence > _PLAIN]
    dice: list[Sighting] = []
    suspects: list[Sighting] = []
    for one in kept:
        evidence = one.evidence + _size_evidence(one.sighting.size, plain, width)
        if evidence > _SUSPECT:
            die = _with_chance(one.sighting, _NO_DIE, 1 / (1 + math.exp(_STEEPNESS * evidence)))
            (dice if evidence > _DIE else suspects).append(die)
    dice = [_with_chance(die, _UNCALLABLE, 0.5) if _is_cocked(die, dice) else die for die in dice]
    return Reading(tuple(sorted(dice, key=lambda die: (die.x, die.y))), tuple(suspects))


def _is_part_of(weaker: Candidate, stronger: Candidate) -> bool:
    """Whether the weaker candidate is the stronger die seen again, one of its pips, or its side."""
    one, other = weaker.sighting, stronger.sighting
    if math.hypot(one.x - other.x, one.y - other.y) < max(_OVERLAPPING * (one.size + other.size), _ON_TOP * other.size):
        return True
    middle = other.x - other.lean[0] * other.size / 2, other.y - other.lean[1] * other.size / 2
    return weaker.evidence < _PLAIN and math.dist((one.x, one.y), middle) < _ON_SIDE * max(one.size, other.size)


def _size_evidence(size: float, plain: list[float], width: float) -> float:
    """Return the log odds that its size gives a candidate.

    Dice come in sets of one size. With none to go by, there may be none, and look-alikes are mostly small.
    """
    if plain:
        return max(_WRONG_SIZE, 0.5 - 12 * min(math.log(size / other) ** 2 for other in plain))
    if size > _WIDEST_SHARE * width:
        return _WRONG_SIZE
    return min(0, max(-3, 1.5 * math.log(size / width / _TYPICAL_SHARE)) - 1.25)


def _with_chance(die: Sighting, verdict: int, chance: float) -> Sighting:
    rest = (1 - chance) / max(sum(old for index, old in enumerate(die.chances) if index != verdict), 1e-30)
    chances = [old * rest for old in die.chances]
    chances[verdict] = chance
    return Sighting(die.x, die.y, die.size, tuple(chances), die.lean)


def _is_cocked(die: Sighting, dice: list[Sighting]) -> bool:
    others = [other for other in dice if other is not die]
    return len(others) >= 2 and all(_lean_apart(die, other) > _COCKED for other in others)


def _lean_apart(die: Sighting, other: Sighting) -> float:
    """Return how differently two dice lean, beyond what perspective explains.

    Flat dice lean alike, but for perspective, which leans them away from each other.
    """
    offset, lean = complex(die.x - other.x, die.y - other.y) / die.size, complex(*die.lean) - complex(*other.lean)
    perspective = min(_WIDEST_LENS, max(0, (lean / offset).real))
    return abs(lean - perspective * offset)
