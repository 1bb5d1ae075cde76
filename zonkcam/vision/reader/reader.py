"""Reads every die in one picture."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from zonkcam.vision.reader.changes import ChangeFinder
from zonkcam.vision.reader.classifier import EXAMINATION, GLANCE, STUDY, Classifier, pooled
from zonkcam.vision.reader.crops import CLOSE, WIDE
from zonkcam.vision.reader.finder import Finder, Proposal
from zonkcam.vision.reader.memory import CandidateMemory
from zonkcam.vision.reader.networks import shipped_models
from zonkcam.vision.reader.reading import Image, IsMoving, Placed, Reading, Sighting
from zonkcam.vision.reader.sifting import Candidate, sift

_MOST_PROPOSALS = 300
_FAINTEST, _FAINTEST_IN_A_HURRY = 0.08, 0.15
_STRONG = 0.5  # the strength of a proposal that needs no second opinion in a hurry
_LEAST_RATIO, _MOST_RATIO = 0.7, 1.43  # of the sizes of two proposals for one die
_SAME_PLACE = 0.2  # die edges: as far as the classifier can correct a place
_DISMISSED, _DISMISSED_IN_A_HURRY = -5.0, -3.0  # the evidence under which one glance settles it
_PLAIN = 0.06  # the doubt under which a die needs no closer look


class Reader:
    """The three networks, which together turn a picture into a `Reading`. Only one thread may use it at a time."""

    def __init__(self, models: Path | None = None, *, video: bool = False) -> None:
        """A reader for `video` searches and reads again only where the picture has changed since the last one."""
        folder = models or shipped_models()
        self._finder = (ChangeFinder if video else Finder)(folder / "finder.onnx")
        self._memory = CandidateMemory() if video else None
        self._classifier = Classifier(folder / "classifier.onnx", CLOSE)
        self._examiner = Classifier(folder / "examiner.onnx", WIDE)

    def read(self, image: Image, size: float | None = None, is_moving: IsMoving | None = None) -> Reading:
        """Read every die in a picture. Knowing the `size` of the dice, in pixels, saves searching every scale.

        Whatever `is_moving` gets only a glance. It is studied once it has stopped.
        """
        return sift(self.candidates(image, size, is_moving), math.sqrt(image.shape[0] * image.shape[1]))

    def reread(self, image: Image, dice: Sequence[Sighting]) -> tuple[Sighting, ...]:
        """Return the same dice with the verdicts that another picture gives for their places."""
        looks = zip(self._classifier.look(image, dice, GLANCE), self._examiner.look(image, dice, GLANCE), strict=True)
        return tuple(replace(die, chances=pooled(both).chances) for die, both in zip(dice, looks, strict=True))

    def candidates(self, image: Image, size: float | None = None, is_moving: IsMoving | None = None) -> list[Candidate]:
        proposals = _distinct(self._finder.propose(image, _FAINTEST_IN_A_HURRY if size else _FAINTEST, size))
        found = {proposal: self._memory.recall(image, proposal) for proposal in proposals} if self._memory else {}
        new = [proposal for proposal in proposals if not found.get(proposal)]
        unstudied = []
        for proposal, glance in zip(new, self._classifier.look(image, new, GLANCE), strict=True):
            one = Candidate(glance, proposal.strength)
            worth_confirming = one.evidence > (_DISMISSED_IN_A_HURRY if size else _DISMISSED)
            settled = size and glance.doubt < _PLAIN and proposal.strength > _STRONG
            if worth_confirming and not settled:
                if is_moving and is_moving(proposal):
                    unstudied.append(one)
                else:
                    one = Candidate(self._confirm(image, glance), proposal.strength)
            found[proposal] = one
        candidates = [candidate for proposal in proposals if (candidate := found[proposal])]
        if self._memory:
            self._memory.keep(image, [one for one in candidates if one not in unstudied])
        return [one for one in candidates if one.evidence > _DISMISSED]

    def _confirm(self, image: Image, first: Sighting) -> Sighting:
        if first.doubt < _PLAIN:
            second = self._examiner.look(image, [first], GLANCE)[0]
            if second.face == first.face and second.doubt < _PLAIN:
                return pooled([first, second])
        return pooled(self._classifier.look(image, [first], STUDY) + self._examiner.look(image, [first], EXAMINATION))


def _distinct(proposals: list[Proposal]) -> list[Proposal]:
    """Drop the proposals that repeat a stronger one, as those of neighbouring scales do."""
    kept: list[Proposal] = []
    for proposal in proposals:
        if len(kept) < _MOST_PROPOSALS and not any(_same(proposal, other) for other in kept):
            kept.append(proposal)
    return kept


def _same(one: Placed, other: Placed) -> bool:
    same_size = _LEAST_RATIO < one.size / other.size < _MOST_RATIO
    return same_size and math.hypot(one.x - other.x, one.y - other.y) < _SAME_PLACE * other.size
