"""How simulated people handle dice, and what goes wrong at their table."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from zonkcam.sim.props import SHOEBOX, TRAYS, Tray


class Habit(StrEnum):
    AWAY = "kept dice taken away"
    ASIDE = "kept dice laid beside the tray"
    CORNER = "kept dice pushed into a corner"
    STAY = "kept dice left where they fell"
    ONE_BY_ONE = "dice picked up one by one"
    QUICK = "the hand is back in 0.4 s"
    CUP = "thrown from a cup"


KEEPING = (Habit.AWAY, Habit.ASIDE, Habit.CORNER, Habit.STAY)


class Mishap(StrEnum):
    LYING = "dice in view at the start"
    SPARE = "a spare die"
    CLUTTER = "a lighter, a coin and a cap"
    WORSE = "not the best keep of its size"
    NUDGE = "a die nudged"
    HOVER = "a hand hovers or rests"
    LIGHT = "the light changes"
    BUMP = "the tray is bumped"
    DROPPED = "dropped frames"
    SAME = "same face, same spot"
    LATE = "a late die"
    SPIN = "a die spins on"
    BOUNCE = "a die bounces out and back in"
    KNOCK = "a kept die knocked"
    COCKED = "a cocked die"
    STACKED = "a stacked die"
    HIDDEN = "a half-hidden die"
    FUMBLE = "a die dropped before the throw"
    OUTSIDE = "a die rests outside"
    RIM = "a die rests on the rim"
    FLIES = "a die flies out of view"
    BEHIND = "a die vanishes behind the wall"
    UNSEEN = "a die is never seen"
    STRAYS = "strays tossed back"
    PUT_DOWN = "dice put down between turns"
    FORGET = "BANK forgotten"
    BANK_AFTER_AUTO = "BANK after an automatic bank"
    BANK_HAND = "BANK with a hand in view"
    BANK_CLEARED = "BANK after picking up"
    BANK_ROLLING = "BANK while dice roll"
    BANK_HOT = "BANK on forced hot dice"
    BANK_TWICE = "BANK twice"
    UNDO = "a wrong BANK undone"
    FALSE_START = "UNDO after an automatic bank"
    ZONK_PRESSED = "ZONK pressed where the count cannot tell"
    BUST_ZONK = "ZONK after a bust"
    STRAY_ZONK = "ZONK before any throw"
    PAUSE = "dice rolled in a pause"
    IDLE = "five idle minutes"
    SKIP = "a player skipped"
    OUT_OF_TURN = "a throw out of turn"
    AFTER_WIN = "dice rolled after the win"
    BLIND = "the camera is lost"


WAYS_OFF = (Mishap.OUTSIDE, Mishap.RIM, Mishap.FLIES, Mishap.BEHIND, Mishap.UNSEEN)
# After these a question is the right call. They are rarer at a real table than a nudge or a hovering hand.
ASKED_ABOUT = (Mishap.COCKED, Mishap.STACKED, Mishap.HIDDEN, Mishap.PUT_DOWN, Mishap.FALSE_START, Mishap.STRAY_ZONK)


@dataclass(frozen=True)
class Person:
    name: str
    keeping: tuple[Habit, ...] = (Habit.ASIDE,)  # with several, one is picked at each throw
    one_by_one: bool = False
    quick: bool = False
    cup: bool = False
    nerve: int = 300  # banks at this many points


@dataclass(frozen=True)
class Party:
    people: tuple[Person, ...]
    tray: Tray = SHOEBOX
    mishaps: frozenset[Mishap] = frozenset()
    rate: float = 0.15  # the chance of each mishap, wherever it could happen; a fifth of it for those asked about

    def suffers(self, mishap: Mishap, rng: Random) -> bool:
        return mishap in self.mishaps and rng.random() < self.rate / (5 if mishap in ASKED_ABOUT else 1)


def random_party(rng: Random, mishaps: frozenset[Mishap], players: int = 2) -> Party:
    cups = rng.random() < 0.15
    people = tuple(
        Person(
            name,
            keeping=KEEPING if rng.random() < 0.2 else (rng.choice(KEEPING),),
            one_by_one=rng.random() < 0.2,
            quick=rng.random() < 0.25,
            cup=cups and rng.random() < 0.8,
            nerve=rng.choice((200, 300, 350, 500)),
        )
        for name in "ABCDEFGH"[:players]
    )
    return Party(people, rng.choice(TRAYS), mishaps)
