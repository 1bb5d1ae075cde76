"""What a landing means in the game. The first line that fits decides."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from zonkcam.game import Game, Keep, Move, advance, bank, can_bank, refusal, throw
from zonkcam.game.moves import Bank, Zonk
from zonkcam.game.words import spell_dice
from zonkcam.referee.landing import Landing, Manner
from zonkcam.referee.ledger import throwable


class Finding(Enum):
    THROW = auto()
    OFF = auto()  # a die left the tray
    MISSING = auto()  # off the tray, unless the die turns up
    VOID = auto()


@dataclass(frozen=True)
class Verdict:
    finding: Finding
    moves: tuple[Move, ...] = ()
    reason: str = ""  # why the dice do not count
    open_ended: bool = False  # one more die would make a throw too

    @property
    def banks(self) -> bool:
        return bool(self.moves) and isinstance(self.moves[0], Bank)


def judge(landing: Landing, game: Game) -> Verdict:
    count, seen = len(landing.inside), _seen_keep(landing, game)
    expected = game.dice_after(seen) if seen else None
    if landing.lifted and landing.total < game.due[-1]:
        return _off(landing, game, Finding.MISSING)
    if count in (game.due[-1], expected) or _tossed_aside(landing, game):
        return as_throw(landing, game)
    all_came = game.rules.dice in (landing.total, landing.total + (landing.stacked and count > game.due[-1]))
    if all_came and game.rules.dice not in game.due:
        return _forgot(landing, game)
    if landing.total > count:
        if _was_thrown(landing, game, expected):
            return _off(landing, game, Finding.OFF)
        half_escaped = not landing.dice and landing.rest.cleared and 2 * landing.escaped >= game.due[-1]
        return _off(landing, game, Finding.MISSING) if half_escaped else _void(landing, game)
    if count in game.due and (expected is None or expected < count or landing.manner is Manner.CERTAIN):
        return as_throw(landing, game)
    if landing.manner is not Manner.CERTAIN and count < game.due[-1] and _was_thrown(landing, game, expected):
        return _off(landing, game, Finding.MISSING)
    return _void(landing, game)


def as_throw(landing: Landing, game: Game) -> Verdict:
    """The dice inside as the next throw, if their number allows it."""
    count, seen = len(landing.inside), _seen_keep(landing, game)
    if count not in game.due:
        return _void(landing, game)
    agrees = seen is not None and game.dice_after(seen) == count
    move = throw(game, landing.faces, seen.dice if seen and agrees else None)
    more = count + landing.rest.count < game.rules.dice and count + 1 in throwable(game)
    return Verdict(Finding.THROW, (move,), open_ended=more)


def _seen_keep(landing: Landing, game: Game) -> Keep | None:
    """Unless more dice lie about than that keep would leave."""
    keeps = game.last.keeps if game.last else ()
    seen = next((keep for keep in keeps if keep.dice == landing.rest.kept), None)
    return seen if seen and landing.rest.count + game.dice_after(seen) <= game.rules.dice else None


def _tossed_aside(landing: Landing, game: Game) -> bool:
    """Whether the dice that rolled outside are the very ones that this throw leaves kept."""
    faces = tuple(sorted(die.face for die in landing.outside))
    keeps = game.last.keeps if game.last and not landing.escaped else ()
    return any(keep.dice == faces and game.dice_after(keep) == len(landing.inside) for keep in keeps)


def _was_thrown(landing: Landing, game: Game, expected: int | None) -> bool:
    """At least half the dice due came into a cleared tray, and the others are not lying about."""
    if landing.manner is Manner.CERTAIN:
        return landing.total in game.due
    due = next((count for count in (expected or 0, *game.due) if count >= landing.total), game.due[-1])
    if not landing.inside and landing.total != due:
        return False
    if landing.inside and landing.total == game.due[-1]:
        return True
    return landing.rest.cleared and 2 * landing.total >= due and landing.rest.count + due <= game.rules.dice


def _off(landing: Landing, game: Game, finding: Finding) -> Verdict:
    if game.rules.off_tray != "zonk":
        return Verdict(finding, reason="A die is off the tray: throw those dice again.")
    seen = _seen_keep(landing, game) or game.options.get(landing.total)
    return Verdict(finding, (Zonk(tuple(sorted(die.face for die in landing.inside if die.sure)), seen),))


def _forgot(landing: Landing, game: Game) -> Verdict:
    if landing.rest.count and len(landing.inside) < game.rules.dice:
        return _void(landing, game)
    if not can_bank(game):
        reason = refusal(game, Bank(game.at_stake))
        return Verdict(Finding.VOID, reason=f"{game.player.name} cannot bank ({reason}). {to_throw(game)}")
    banked = bank(game, auto=True)
    after = advance(game, banked)
    if after.over:
        return Verdict(Finding.THROW, (banked,))
    verdict = judge(landing, after)
    return replace(verdict, moves=(banked, *verdict.moves))


def _void(landing: Landing, game: Game) -> Verdict:
    return Verdict(Finding.VOID, reason=f"No throw: {spell_dice([landing.total])} came. {to_throw(game)}")


def to_throw(game: Game) -> str:
    return f"{game.player.name} to throw {spell_dice(game.due)}{', or bank' if can_bank(game) else ''}."
