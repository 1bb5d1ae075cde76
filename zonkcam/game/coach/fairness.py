"""Whether the dice look fair: Pearson's chi-squared test on the count of each face."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, erfc, exp, floor, pi, sqrt
from statistics import NormalDist
from typing import Literal

ALPHA = 0.01
FEWEST = 60  # with fewer dice the test itself is unsound
ENOUGH = 2300  # a face that comes up 1 time in 5 is then caught 4 times in 5

Verdict = Literal["too-few", "fair", "uneven"]


@dataclass(frozen=True)
class Fairness:
    counts: tuple[int, ...]  # of the faces 1 to 6

    @property
    def dice(self) -> int:
        return sum(self.counts)

    @property
    def expected(self) -> float:
        return self.dice / 6

    @property
    def band(self) -> tuple[int, int]:
        """Where a fair face's count falls 99 times in 100."""
        reach = NormalDist().inv_cdf(1 - ALPHA / 2) * sqrt(self.expected * 5 / 6)
        return max(0, floor(self.expected - reach)), ceil(self.expected + reach)

    @property
    def p(self) -> float | None:
        """The chance that fair dice would look at least this uneven."""
        if self.dice < FEWEST:
            return None
        x = sum((count - self.expected) ** 2 for count in self.counts) / self.expected
        return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)  # for five degrees of freedom

    @property
    def verdict(self) -> Verdict:
        if self.p is not None and self.p < ALPHA:
            return "uneven"
        return "fair" if self.dice >= ENOUGH else "too-few"

    @property
    def text(self) -> str:
        if self.verdict == "too-few":
            return f"Too few to tell: {self.dice:,} dice so far, and it takes {ENOUGH:,} to spot a modest bias."
        if self.verdict == "fair":
            return f"The dice look fair: these counts of {self.dice:,} dice are as even as chance makes them."
        face, count = max(enumerate(self.counts, 1), key=lambda pair: abs(pair[1] - self.expected))
        return (
            f"The dice look uneven: {face} came up {count:,} times in {self.dice:,}, not {self.expected:,.0f}. "
            "Fair dice stray so far less than 1 time in 100. Misread dice would show here too."
        )


def fairness(games: Iterable[Sequence[int]]) -> Fairness:
    """From each game's count of the faces 1 to 6."""
    return Fairness(tuple(map(sum, zip((0,) * 6, *games, strict=True))))
