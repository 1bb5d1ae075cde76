"""What players said when they bust."""

from collections.abc import Iterator, Mapping, Sequence

from zonkcam.game import Outcome, Turn


class Sayings(Mapping[int, str]):
    """By turn. A note outlives an undo, but shows only while that turn is that player's bust."""

    def __init__(self, turns: Sequence[Turn], notes: Mapping[tuple[int, int], str]) -> None:
        """`notes` are by turn and player."""
        self._turns, self._notes = turns, notes

    def __getitem__(self, index: int) -> str:
        turn = self._turns[index] if 0 <= index < len(self._turns) else None
        if turn and turn.outcome is Outcome.BUST and (text := self._notes.get((index, turn.player))):
            return text
        raise KeyError(index)

    def __iter__(self) -> Iterator[int]:
        return (index for index in sorted({index for index, _ in self._notes}) if index in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
