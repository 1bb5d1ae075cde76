"""Each player's record across games."""

from collections.abc import Iterable
from dataclasses import dataclass

from zonkcam.journal.summary import Listing


@dataclass
class Career:
    name: str
    games: int = 0
    wins: int = 0
    best_turn: int = 0
    busts: int = 0
    zonks: int = 0
    terms: int = 0
    governor_seconds: int = 0


def careers(newest_first: Iterable[Listing]) -> list[Career]:
    """Most wins first. A name is one player in any case, and is spelt as it was last."""
    players: dict[str, Career] = {}
    for game in newest_first:
        for tally in game.players if game.turns else ():
            career = players.setdefault(tally.name.casefold(), Career(tally.name))
            career.games += 1
            career.wins += tally.name == game.winner
            career.best_turn = max(career.best_turn, tally.best)
            career.busts += tally.busts
            career.zonks += tally.zonks
            career.terms += tally.terms
            career.governor_seconds += tally.governed_s
    return sorted(players.values(), key=lambda career: (-career.wins, -career.best_turn, career.name.casefold()))
