"""Decides which candidates are dice, by what each looks like and by how they lie together."""

import math
from dataclasses import dataclass, replace
from statistics import median

from zonkcam.vision.reading import Reading, Sighting

_DIE, _SUSPECT = 0.5, 0.15
_ODD_SIZE = 1.9
_COCKED = 0.45


@dataclass(frozen=True)
class Candidate:
    sighting: Sighting
    strength: float  # the finder's opinion

    @property
    def evidence(self) -> float:
        """Log odds that this is a die, from both networks."""
        return _logit(1 - self.sighting.chances[0]) + _logit(self.strength)


def sift(candidates: list[Candidate]) -> Reading:
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda one: -one.evidence):
        if not any(_clash(candidate.sighting, other.sighting) for other in kept):
            kept.append(candidate)
    plain = [one.sighting for one in kept if one.evidence > 4]
    weighed = [_with_chance(one.sighting, 0, 1 - _chance_of_die(one, plain)) for one in kept]
    dice = [die for die in weighed if 1 - die.chances[0] > _DIE]
    suspects = tuple(die for die in weighed if _SUSPECT < 1 - die.chances[0] <= _DIE)
    dice = [_with_chance(die, 7, 0.5) if _is_cocked(die, dice) else die for die in dice]
    return Reading(tuple(sorted(dice, key=lambda die: (die.x, die.y))), suspects)


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-5), 1 - 1e-5)
    return math.log(chance / (1 - chance))


def _clash(one: Sighting, other: Sighting) -> bool:
    """Two dice cannot be this close: one of them is the other seen again, its side, or one of its pips."""
    return math.hypot(one.x - other.x, one.y - other.y) < max(
        0.3 * (one.size + other.size), 0.55 * max(one.size, other.size)
    )


def _chance_of_die(candidate: Candidate, plain: list[Sighting]) -> float:
    evidence = candidate.evidence
    if plain and not 1 / _ODD_SIZE < candidate.sighting.size / median(die.size for die in plain) < _ODD_SIZE:
        evidence -= 4
    return 1 / (1 + math.exp(-evidence))


def _with_chance(die: Sighting, verdict: int, chance: float) -> Sighting:
    rest = (1 - chance) / max(sum(old for index, old in enumerate(die.chances) if index != verdict), 1e-30)
    return replace(
        die, chances=tuple(chance if index == verdict else old * rest for index, old in enumerate(die.chances))
    )


def _is_cocked(die: Sighting, dice: list[Sighting]) -> bool:
    """Dice that lie flat lean as their neighbours do, give or take the change of viewpoint between them."""
    others = [other for other in dice if other is not die]
    if len(others) < 2:
        return False
    return all(
        math.dist(die.lean, other.lean) > _COCKED + 0.04 * math.hypot(die.x - other.x, die.y - other.y) / die.size
        for other in others
    )
