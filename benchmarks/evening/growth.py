"""Judges whether what the box uses has grown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from benchmarks.evening.rig import Usage

LIMIT_MB = 160
FLAT_MB = 5
SLOWER = 1.2
SPARE = 1  # a thread or a file that happens to serve a request


@dataclass(frozen=True)
class Stretch:
    """Medians over some throws running, but the CPU time is their mean."""

    until: int
    memory_mb: float
    heap_mb: float
    threads: float
    files: float
    cpu_ms: float

    @classmethod
    def of(cls, usages: Sequence[Usage]) -> "Stretch":
        first, last = usages[0], usages[-1]
        names = ("memory_mb", "heap_mb", "threads", "files")
        medians = (median(getattr(each, name) for each in usages) for name in names)
        return cls(last.throws, *medians, 1000 * (last.cpu_s - first.cpu_s) / (last.throws - first.throws))


def quarters(usages: Sequence[Usage]) -> list[Stretch]:
    edges = [(len(usages) - 1) * quarter // 4 for quarter in range(5)]
    return [Stretch.of(usages[start : end + 1]) for start, end in pairwise(edges)]


def faults(usages: Sequence[Usage]) -> Iterator[str]:
    """The last quarter is held against the second, since the first loads what is needed."""
    _, early, _, late = quarters(usages)
    if usages[-1].peak_mb >= LIMIT_MB:
        yield f"memory passed {LIMIT_MB} MB"
    if late.heap_mb > early.heap_mb + FLAT_MB:
        yield "memory grew"
    if late.threads > early.threads + SPARE:
        yield "threads grew in number"
    if late.files > early.files + SPARE:
        yield "open files grew in number"
    if late.cpu_ms > early.cpu_ms * SLOWER:
        yield "throws grew slower"
