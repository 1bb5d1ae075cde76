"""An immutable sequence that is cheap to lengthen, so that a move costs no more in a long game than in a short one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar, overload

BLOCK = 64

T = TypeVar("T")


@dataclass(frozen=True)
class Series(Sequence[T]):
    """Each shares its full blocks with the one that it was made from."""

    blocks: tuple[tuple[T, ...], ...] = ()
    tail: tuple[T, ...] = ()  # holds the last item, if there is one

    def __len__(self) -> int:
        return len(self.blocks) * BLOCK + len(self.tail)

    def __iter__(self) -> Iterator[T]:
        return chain(*self.blocks, self.tail)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if index == -1:  # by far the commonest
            return self.tail[-1]
        if isinstance(index, slice):
            return tuple(self[each] for each in range(len(self))[index])
        block, place = divmod(range(len(self))[index], BLOCK)
        return self.blocks[block][place] if block < len(self.blocks) else self.tail[place]

    def plus(self, item: T) -> "Series[T]":
        if len(self.tail) < BLOCK:
            return Series(self.blocks, (*self.tail, item))
        return Series((*self.blocks, self.tail), (item,))

    def with_last(self, item: T) -> "Series[T]":
        return Series(self.blocks, (*self.tail[:-1], item))
