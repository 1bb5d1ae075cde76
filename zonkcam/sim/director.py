"""Turns a plot into a script: how these people would handle those dice, with their mishaps."""

import cmath
from collections.abc import Iterable, Iterator
from math import tau
from random import Random

from zonkcam.game import Faces, Game, Move, Outcome, apply, bank, can_bank, throw
from zonkcam.game.moves import Bank, Pause, Resume, Skip
from zonkcam.scene import Arrival
from zonkcam.sim import throws
from zonkcam.sim.habits import WAYS_OFF, Habit, Mishap, Party, Person
from zonkcam.sim.plot import Act, Cast, after, move_for
from zonkcam.sim.props import DIE
from zonkcam.sim.script import Arrived, Pose, Script, Spell
from zonkcam.sim.stage import Stage

IDLE_THROW = (5, 2, 2, 3, 4, 6)


def direct(game: Game, plot: Iterable[Act], party: Party, seed: int) -> Script:
    script = Script(seed, game, game, [(0.0, party.tray)])
    director, acts = Director(script, party), list(plot)
    director.set_table()
    for act, following in zip(acts, [*acts[1:], None], strict=True):
        director.perform(act, following)
    director.wind_down()
    script.outcome, script.duration = director.game, director.stage.t + 2.0
    script.presses.sort()
    script.spells.sort(key=lambda spell: spell.start)
    return script


class Director:
    def __init__(self, script: Script, party: Party) -> None:
        self.script, self.party, self.game = script, party, script.opening
        self.rng = Random(script.seed)
        self.stage = Stage(script, self.rng)
        self._live: dict[int, int] = {}  # the dice of the last throw, and the faces that they showed
        self._kept: set[int] = set()
        self._spares: set[int] = set()
        self._lifted: list[Spell] = []
        self._keep_shows = False
        self._hurried = False  # the hand is on its way back before the call has been read
        self._again = False  # the last throw was void, and its keep stands
        self._forgotten: Game | None = None  # the game as the referee has it, while BANK is still to be pressed

    @property
    def person(self) -> Person:
        return self.party.people[self.game.up]

    def set_table(self) -> None:
        stage, tray, mishaps = self.stage, self.party.tray, self.party.mishaps
        if Mishap.CLUTTER in mishaps:
            self._note(Mishap.CLUTTER)
            self.script.clutter += [complex(tray.beside(1) + 2, -10.5), complex(tray.beside(-1) - 1.5, 10)]
            self.script.clutter.append(complex(tray.beside(-1) - 1.0, -11))
        if Mishap.SPARE in mishaps:
            self._note(Mishap.SPARE)
            place = self.rng.choice((complex(tray.beside(1) + 1, 10), tray.spot(self.rng, 2)))
            self._spares.add(stage.add(self.rng.randint(1, 6), [(-1.0, place, 0.0)], Arrival.UNKNOWN).die)
        if Mishap.LYING in mishaps:
            self._note(Mishap.LYING)
            for face in self._any_faces(self.game.rules.dice):
                stage.add(face, [(-1.0, stage.open_ground(2.0) or 0j, 0.0)], Arrival.UNKNOWN)
        stage.wait(1.2)

    def perform(self, act: Act, following: Act | None) -> None:
        self.stage.seat = self.game.up
        if isinstance(act, Cast):
            self._prepare(act)
            self._throw(act, following)
        elif isinstance(act, Bank):
            self._bank(following)
        else:
            self._note(Mishap.SKIP if isinstance(act, Skip) else Mishap.OUT_OF_TURN)
            self._type(act)
        self._again = isinstance(act, Cast) and move_for(self.game, act) is None
        self.game = after(self.game, act)

    def wind_down(self) -> None:
        if self.game.over and Mishap.AFTER_WIN in self.party.mishaps:
            self._note(Mishap.AFTER_WIN)
            self._clear()
            self._idle_throw(self._any_faces(self.game.rules.dice), pick_up=False)

    def _prepare(self, cast: Cast) -> None:
        """From the last throw to the dice being in the hand."""
        game = self.game
        self._fidget()
        if can_bank(game) and not self._again and not apply(game, bank(game)).over and self._happens(Mishap.UNDO):
            self.stage.wait(1.0 * self._hurried)
            self._press("bank", "undo")
        if game.hot and game.rules.hot_dice == "forced" and self._happens(Mishap.BANK_HOT):
            self._press("bank")
        if cast.count == game.rules.dice:
            self._clear()
        else:
            self._gather(() if self._again else cast.kept)
        if not game.throws and not self._forgotten:
            self._between_turns()
        self.stage.wait(0.4, 1.0)
        if min(game.due) >= 3 and not self._forgotten and self._happens(Mishap.FUMBLE):
            self._idle_throw(self._any_faces(1))

    def _throw(self, cast: Cast, following: Act | None) -> None:
        stage, forgotten = self.stage, self._forgotten
        lost = not forgotten and self._may_be_typed(cast, following) and self._happens(Mishap.BLIND)
        false_start = not (cast.off or lost) and self._may_start_falsely() and self._happens(Mishap.FALSE_START)
        if false_start:
            self._idle_throw(IDLE_THROW[: cast.count])
        start = stage.t
        dice = self._wild(cast) if cast.off else throws.plain(stage, cast.faces) if false_start else self._land(cast)
        self._live, self._forgotten = {spell.die: spell.face for spell in dice}, None
        self._restore_faces()
        self.script.arrivals.append(Arrived(start, stage.t, cast.faces + (0,) * cast.off))
        if lost:
            self._lose_camera(start, throw(self.game, cast.faces, cast.kept or None))
        elif forgotten and Habit.CUP in self._noted_since(start):
            stage.wait(1.0)  # to answer the question
        elif forgotten and self._happens(Mishap.BANK_AFTER_AUTO):
            stage.press("bank", stage.t + 0.6)
        goes_on = isinstance(following, Cast) and not (cast.off or false_start or forgotten)
        self._hurried = goes_on and self.person.quick
        self._note(*[Habit.QUICK] * self._hurried)
        stage.wait(*(0.25, 0.35) if self._hurried else (1.3, 1.9))
        if false_start:
            self._press("undo", "bank")
        if cast.off:
            self._after_wild(cast)

    def _land(self, cast: Cast) -> list[Spell]:
        stage, faces = self.stage, cast.faces
        if self.person.cup and (dice := throws.from_cup(stage, faces)):
            self._note(Habit.CUP)
            return dice
        for mishap, staged in throws.AWKWARD.items():
            if len(faces) > 1 and (stage.tray.wall or mishap is not Mishap.COCKED) and self._happens(mishap):
                return staged(stage, faces)
        if any(spell.face in faces for spell in self._lifted) and self._happens(Mishap.SAME):
            return throws.same_spot(stage, faces, self._lifted)
        kept = [spell for spell in stage.inside if spell.die in self._kept]
        dice = throws.plain(stage, faces, self.rng.choice(kept) if kept and self._happens(Mishap.KNOCK) else None)
        if self.game.throws and self._happens(Mishap.BANK_ROLLING):
            stage.press("bank", dice[0].start + 0.35)
        elif self._happens(Mishap.DROPPED):
            self.script.dropped.append((start := dice[0].start + self.rng.uniform(-0.3, 0.4), start + 0.3))
        return dice

    def _restore_faces(self) -> None:
        """A late die may turn one of its own throw: what lies there in the end is what the plot says."""
        for spell in self.stage.lying:
            spell.face = self._live.get(spell.die, spell.face)

    def _wild(self, cast: Cast) -> list[Spell]:
        way = self.rng.choice([way for way in WAYS_OFF if self._can_leave(way, cast)] or [Mishap.OUTSIDE])
        self._note(way)
        dice = throws.wild(self.stage, cast.faces, cast.off, way)
        if way is Mishap.UNSEEN and not self._count_tells(cast):
            bust = len(cast.faces) in self.game.due and not throw(self.game, cast.faces).points
            self._note(Mishap.BUST_ZONK if bust else Mishap.ZONK_PRESSED)
            self.stage.wait(1.0)
            self.stage.press("zonk")
        return dice

    def _can_leave(self, way: Mishap, cast: Cast) -> bool:
        if way not in self.party.mishaps:
            return False
        if way is Mishap.UNSEEN:
            pressable = self.game.rules.off_tray == "zonk"
            return not self._forgotten and (self._count_tells(cast) or pressable)
        return self.stage.tray.wall >= {Mishap.BEHIND: 8.0, Mishap.RIM: 1.0}.get(way, 0.0)

    def _count_tells(self, cast: Cast) -> bool:
        """Whether a die that nobody saw leave can be missed."""
        return 2 * len(cast.faces) >= cast.count and (len(cast.faces) not in self.game.due or self._keep_shows)

    def _after_wild(self, cast: Cast) -> None:
        stage = self.stage
        stage.wait(2.2)
        # To toss back all the dice that are due is to throw them.
        if (cast.faces or cast.off not in after(self.game, cast).due) and self._happens(Mishap.STRAYS):
            strays = [spell for spell in stage.lying if spell not in stage.inside and spell.how is Arrival.ROLLED]
            stage.pick_up(strays)
            stage.wait(0.3, 0.8)
            self._idle_throw(self._any_faces(cast.off), pick_up=False)

    def _bank(self, following: Act | None) -> None:
        stage = self.stage
        if self._may_forget(following) and self._happens(Mishap.FORGET):
            self._forgotten = self.game
            return
        if self._happens(Mishap.BANK_CLEARED):
            self._clear()
            stage.wait(0.3, 1.0)
        if self._happens(Mishap.BANK_HAND):
            with stage.hand(stage.tray.spot(self.rng, 4)):
                stage.wait(0.3)
                self._press("bank")
        else:
            self._press("bank")
        if self._happens(Mishap.BANK_TWICE):
            self._press("bank")

    def _may_forget(self, following: Act | None) -> bool:
        """Not where the next throw would fit this turn too: nothing on the table could tell the two apart."""
        game = self.game
        if not isinstance(following, Cast) or game.rules.dice in game.due:
            return False
        return len(following.faces) != game.due[-1] and (following.off == 0 or game.rules.off_tray == "zonk")

    def _may_be_typed(self, cast: Cast, following: Act | None) -> bool:
        """Typed faces do not show which dice were kept, before or after."""
        if cast.off or _is_worse(cast.kept, self.game):
            return False
        return not isinstance(following, Cast) or not (
            following.off or _is_worse(following.kept, after(self.game, cast))
        )

    def _may_start_falsely(self) -> bool:
        game = self.game
        if game.throws or self._forgotten or self._again:
            return False
        idle = apply(game, throw(game, IDLE_THROW[: game.rules.dice]))
        return can_bank(idle) and not apply(idle, bank(idle)).over

    def _fidget(self) -> None:
        stage = self.stage
        if stage.inside and self._happens(Mishap.NUDGE):
            spell = self.rng.choice(stage.inside)
            ring = (spell.place + cmath.rect(self.rng.uniform(0.7, 3), self.rng.uniform(0, tau)) for _ in range(12))
            with stage.hand(spell.place):
                stage.slide(
                    spell, stage.first_free((p for p in ring if stage.tray.holds(p, DIE)), spell) or spell.place
                )
            stage.wait(0.5, 1.0)
        if self._happens(Mishap.HOVER):
            with stage.hand(stage.tray.spot(self.rng, 3), z=6.0):
                for _ in range(2):
                    stage.go(stage.tray.spot(self.rng, 3), self.rng.choice((0.4, 0.8, 1.5, 4.0)))
            stage.wait(0.5)
        if self._happens(Mishap.LIGHT):
            level, warmth = self.rng.uniform(0.55, 1.1), self.rng.uniform(-0.18, 0.18)
            self.script.lights.append((stage.t, (level * (1 - warmth), level, level * (1 + warmth))))
            stage.wait(0.3, 1.0)
        if self._happens(Mishap.BUMP):
            stage.wait(1.5)
            stage.bump()
            stage.wait(1.0, 1.5)

    def _between_turns(self) -> None:
        stage, turns = self.stage, self.game.turns
        # At a table with a cup, nothing tells dice put down from dice thrown.
        no_cups = len(turns) >= 2 and not any(person.cup for person in self.party.people)
        if no_cups and (ground := stage.open_ground(4.6)) and self._happens(Mishap.PUT_DOWN):
            self.script.arrivals.append(Arrived(stage.t, stage.t, None))
            stage.set_down(self._any_faces(self.game.rules.dice), ground, Pose.OPEN)
            stage.wait(1.5, 2.5)
            self._clear()
        if turns and turns[-1].outcome is Outcome.BANK and self._happens(Mishap.STRAY_ZONK):
            self._press("zonk")
        if self._happens(Mishap.PAUSE):
            self._type(Pause())
            self._idle_throw(self._any_faces(self.game.rules.dice), pick_up=False)
            self._type(Resume())
            self._clear()
        if self._happens(Mishap.IDLE):
            stage.wait(310.0)
            self._press("bank")

    def _gather(self, keep: Faces) -> None:
        """Keep these faces in the player's own way, and pick up the rest."""
        stage, habit, wanted = self.stage, self.rng.choice(self.person.keeping), list(keep)
        kept = []
        for spell in stage.lying:
            if self._live.get(spell.die) in wanted:
                wanted.remove(self._live[spell.die])
                kept.append(spell)
        self._kept |= {spell.die for spell in kept}
        self._lifted = [spell for spell in stage.lying if spell.die not in self._kept | self._spares]
        if keep:
            self._keep_shows = habit is not Habit.AWAY
            self._note(habit, *[Habit.ONE_BY_ONE] * self.person.one_by_one)
            self._note(*[Mishap.WORSE] * _is_worse(keep, self.game))
        if stage.lying:
            with stage.hand((kept or stage.lying)[0].place):
                self._keep(kept, habit)

    def _keep(self, kept: list[Spell], habit: Habit) -> None:
        stage, one_by_one = self.stage, self.person.one_by_one
        if habit in (Habit.AWAY, Habit.ASIDE):
            stage.lift(kept, one_by_one=one_by_one)
        for spell in kept if habit is Habit.ASIDE else ():
            stage.lay(spell, stage.first_free(self._beside_tray()) or spell.place)
        stage.lift(self._lifted, one_by_one=one_by_one)
        for spell in kept if habit is Habit.CORNER else ():
            stage.slide(spell, stage.first_free(self._in_corner(), spell) or spell.place)

    def _clear(self) -> None:
        self._lifted = [spell for spell in self.stage.lying if spell.die not in self._spares]
        self._kept, self._keep_shows = set(), False
        self.stage.pick_up(self._lifted, one_by_one=self.person.one_by_one)

    def _beside_tray(self) -> Iterator[complex]:
        side = -1 if self.game.up % 2 else 1
        x = self.stage.tray.beside(side) + side * 1.6
        return (complex(x + self.rng.uniform(-0.2, 0.2), -6 + 3.0 * step) for step in range(7))

    def _in_corner(self) -> Iterator[complex]:
        tray, side = self.stage.tray, -1 if self.game.up % 2 else 1
        corner = tray.centre + side * complex(tray.width / 2 - 1.5, -tray.depth / 2 + 1.5)
        return (corner - side * 2.9 * step for step in range(8))

    def _idle_throw(self, faces: Faces, *, pick_up: bool = True) -> None:
        stage = self.stage
        self.script.arrivals.append(Arrived(stage.t, stage.t, None))
        dice = {spell.die for spell in throws.plain(stage, faces)}
        stage.wait(1.2, 2.5)
        if pick_up:
            stage.pick_up([spell for spell in stage.lying if spell.die in dice])
            stage.wait(0.5, 1.0)

    def _lose_camera(self, start: float, move: Move) -> None:
        """The throw just made fell while the camera was out, and is entered by hand."""
        self.stage.wait(1.5)
        self.script.presses[:] = [press for press in self.script.presses if press[0] < start]
        self._type(move)
        self.script.blind.append((start, self.stage.t))
        self.stage.wait(0.5)

    def _press(self, *buttons: str) -> None:
        for button in buttons:
            self.stage.press(button)
            self.stage.wait(0.5, 0.9)

    def _type(self, move: Move) -> None:
        self.stage.wait(1.0)
        self.script.typed.append((self.stage.t, move))
        self.stage.wait(0.6)

    def _any_faces(self, count: int) -> Faces:
        return tuple(self.rng.randint(1, 6) for _ in range(count))

    def _happens(self, mishap: Mishap) -> bool:
        if happens := self.party.suffers(mishap, self.rng):
            self._note(mishap)
        return happens

    def _note(self, *what: Habit | Mishap) -> None:
        self.script.notes += [(self.stage.t, len(self.game.turns), each) for each in what]

    def _noted_since(self, t: float) -> list[Habit | Mishap]:
        return [what for when, _, what in self.script.notes[-8:] if when >= t]


def _is_worse(keep: Faces, game: Game) -> bool:
    return bool(keep) and all(best is None or best.dice != keep for best in game.options.values())
