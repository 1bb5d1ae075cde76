"""Which die is which: what each still scene changed, and which throw each die in view came from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from math import hypot

from zonkcam.game import Faces, Game
from zonkcam.scene import Arrival, Die, Scene

SAME_PLACE = 0.5  # in die edges
REMEMBERED = 24  # dice that have left the view


@dataclass(frozen=True)
class Mark:
    """A die that has been thrown, and what it showed then."""

    throw: tuple[int, int] | None  # turns finished and throws made just after it; None if it never counted
    face: int


@dataclass(frozen=True)
class Change:
    """One still scene, against the one before."""

    scene: Scene
    new: tuple[Die, ...]
    recognised: tuple[Die, ...]  # have new ids, but look like dice that a hand has moved
    returned: tuple[Die, ...]  # those of the recognised that the scene before did not hold
    knocked: tuple[Die, ...]
    turned: tuple[Die, ...]  # those of the knocked that now show another face
    gone: tuple[Die, ...]
    suspect: bool  # something unread has appeared that may be a die
    untouched: bool  # no hand was in the scene before
    slid: bool  # the dice that fit a throw may be kept ones, slid by a hand
    mixed: tuple[tuple[Die, int], ...]  # a knocked die, and the id of a new one that may be it instead

    @property
    def thrown(self) -> tuple[Die, ...]:
        return tuple(die for die in self.new if die.arrival in (Arrival.ROLLED, Arrival.UNCOVERED))

    @property
    def from_nowhere(self) -> bool:
        """The scene before held no hand, and no die that has since gone."""
        return self.untouched and not self.gone


@dataclass(frozen=True)
class Rest:
    """The game's dice that are in view, apart from those being judged."""

    kept: Faces = ()  # those of the last throw, where they can be told
    count: int = 0
    cleared: bool = True  # none that had to be picked up still lies there
    void: bool = False  # some came in a throw that did not count
    stranger: bool = False  # another die has turned up in the tray since the last throw


class Ledger:
    def __init__(self) -> None:
        self.lying: dict[int, Die] = {}
        self._marks: dict[int, Mark] = {}
        self._left: dict[int, Die] = {}
        self._just_gone: set[int] = set()
        self._alias: dict[int, int] = {}
        self._strangers: set[int] = set()  # came since the last throw, in no throw, and like none that was thrown
        self._mixed: list[tuple[int, int]] = []  # a knocked die and a thrown one, which may be the other way round
        self._previous: Scene | None = None

    def update(self, scene: Scene, game: Game, *, cups: bool, rolling: bool) -> Change:
        """`rolling`: dice were seen on the move since the last scene."""
        before = self.lying
        dice = [replace(die, id=self._alias[die.id]) if die.id in self._alias else die for die in scene.dice]
        known = {die.id for die in dice if die.id in before and not self._is_another(die, before[die.id], game)}
        self.lying = {die.id: die for die in dice if die.id in known or self._came_back(die)}
        knocked = tuple(die for die in self.lying.values() if die.arrival is Arrival.ROLLED)
        turned = tuple(die for die in knocked if die.face != before[die.id].face)
        new = [die for die in dice if die.id not in self.lying]
        self._left |= before
        self._left = {id_: die for id_, die in list(self._left.items())[-REMEMBERED:] if id_ not in self.lying}
        uncovered = [die for die in new if die.arrival is Arrival.UNCOVERED]
        from_cup = cups and len(uncovered) in throwable(game) and self._was_cleared(before, game)
        from_cup = from_cup and not self._completes_keep(uncovered, game)
        new = self._unless_bumped(self._unless_in_place(new, thrown_from_cup=from_cup), before)
        slid = [] if rolling else self._may_have_slid(new, before, game)
        if len(slid) < game.due[0]:
            new, slid = [replace(die, arrival=Arrival.CARRIED) if die in slid else die for die in new], []
        new, recognised = self._unless_moved(new, before, game, thrown_from_cup=from_cup)
        self.lying |= {die.id: die for die in new}
        self._strangers |= {die.id for die in new}
        gone = tuple(die for die in before.values() if die.id not in self.lying)
        self._just_gone = {die.id for die in gone}
        previous, self._previous = self._previous or scene, scene
        suspect = has_suspect(scene) and (previous is scene or not has_suspect(previous))
        mixed = tuple(
            (die, other) for one, other in scene.mixed for die in knocked if die.id == self._alias.get(one, one)
        )
        self._mixed += [(die.id, other) for die, other in mixed]
        if not scene.hand:
            self._unmix(game)
        self._forget(scene)
        return Change(
            scene,
            new=tuple(new),
            recognised=tuple(recognised),
            returned=tuple(die for die in recognised if die.id not in before),
            knocked=knocked,
            turned=turned,
            gone=gone,
            suspect=suspect,
            untouched=not previous.hand,
            slid=bool(slid),
            mixed=mixed,
        )

    def mark(self, dice: Iterable[Die], game: Game | None = None) -> None:
        """These dice were thrown, and `game` stands just after that throw if it counted."""
        throw = _position(game) if game and game.throws else None
        thrown = {die.id: Mark(throw, die.face) for die in dice}
        if game and len(thrown) == game.rules.dice:
            self._marks = {}  # whatever else lies in view is a spare
        stale = {id_: Mark(None, mark.face) for id_, mark in self._marks.items() if mark.throw == throw}
        self._marks |= stale | thrown
        self._strangers = set() if game else self._strangers - set(thrown)
        if game:
            self._left = {id_: die for id_, die in self._left.items() if id_ in self._just_gone or id_ in thrown}

    def rest(self, game: Game, apart_from: Iterable[Die], also: Iterable[Die] = ()) -> Rest:
        ids = (set(self.lying) - {die.id for die in apart_from}) | {die.id for die in also}
        marks = [self._marks[id_] for id_ in ids if id_ in self._marks]
        last = tuple(sorted(mark.face for mark in marks if mark.throw == _position(game)))
        cleared = Counter(last) <= _keepable(game)
        strangers = ids & self._strangers
        inside = any(die.id in strangers and die.inside is not False for die in self.lying.values())
        return Rest(() if strangers else last, len(marks), cleared, any(not mark.throw for mark in marks), inside)

    def may_be_kept(self, die: Die, game: Game) -> bool:
        mark = self._marks.get(die.id)
        if mark is None or mark.throw is None or mark.throw[0] != len(game.turns) or game.due[0] == game.rules.dice:
            return False
        return mark.throw[1] < len(game.throws) or mark.face in _keepable(game)

    def is_due(self, die: Die, game: Game) -> bool:
        """Whether this die has to be thrown again before play can go on."""
        return die.id in self._marks and not self.may_be_kept(die, game)

    def recognise(self, die: Die, known: Die) -> Die:
        """Follow `die` from now on as the one that was `known`."""
        same = replace(die, id=known.id)
        self._alias[die.id] = known.id
        self.lying.pop(die.id, None)
        self._left.pop(known.id, None)
        self.lying[known.id] = same
        return same

    def swap(self, taken: Iterable[Die], thrown: Iterable[Die]) -> None:
        """`thrown` were the throw, and not `taken`: a die that drops out of it is the one that was knocked."""
        old, new = ({die.id for die in dice} for dice in (taken, thrown))
        for one, other in zip(sorted(old - new), sorted(new - old), strict=False):
            self._exchange(one, other)
            self._mixed = []

    def forget_the_gone(self) -> None:
        """Play has gone on unseen, so a die that lies where one of them did is there by chance."""
        self._left = {}

    def _exchange(self, one: int, other: int) -> None:
        partner = {one: other, other: one}
        self._marks = {partner.get(id_, id_): mark for id_, mark in self._marks.items()}

    def _unmix(self, game: Game) -> None:
        """If the knocked die was picked up and its rival left lying when it should not be, they were mistaken."""
        due = [die.id for die in self.lying.values() if self.is_due(die, game)]
        for knocked, rival in self._mixed:
            if due == [rival] and knocked in self._left and not self.is_due(self._left[knocked], game):
                self._exchange(knocked, rival)
                break
        self._mixed = [pair for pair in self._mixed if all(id_ in self.lying for id_ in pair)]

    def _was_on_show(self, die: Die, game: Game) -> bool:
        """Whether a hand had reason to move it: it may be kept, or could not be read."""
        return not die.sure or self.may_be_kept(die, game)

    def _was_cleared(self, before: dict[int, Die], game: Game) -> bool:
        return not any(self.is_due(die, game) for die in before.values())

    def _completes_keep(self, dice: list[Die], game: Game) -> bool:
        """Whether these are too few to be thrown beside the kept dice in view, and would be kept with them."""
        kept = self.rest(game, ()).kept
        due = {keep.dice: game.dice_after(keep) for keep in game.last.keeps} if game.last else {}
        return len(dice) < due.get(kept, 0) and tuple(sorted((*kept, *(die.face for die in dice)))) in due

    def _is_another(self, die: Die, was: Die, game: Game) -> bool:
        """The camera may take a die laid down for what lay nearby: one that was picked up, or a bottle's cap."""
        if die.arrival is not Arrival.CARRIED or not die.sure:
            return False
        return die.face != was.face and self.is_due(was, game) if was.sure else die.id not in self._marks

    def _came_back(self, die: Die) -> bool:
        return die.id in self._left and die.arrival in (Arrival.UNMOVED, Arrival.CARRIED)

    def _unless_in_place(self, new: list[Die], *, thrown_from_cup: bool) -> list[Die]:
        """The camera may lose a die for a moment, and find it again under another id."""
        uncovered = [die for die in new if die.arrival is Arrival.UNCOVERED]
        found = [die for die in new if die.arrival in (Arrival.UNKNOWN, Arrival.UNMOVED)]
        found += uncovered if all(map(self._lay_there, uncovered)) and not thrown_from_cup else []
        pairs = {known.id: (die, known) for die in found if (known := self._lay_there(die))}
        for die, known in pairs.values():
            self.recognise(die, known)
        return [die for die in new if all(die is not other for other, _ in pairs.values())]

    def _lay_there(self, die: Die) -> Die | None:
        same = (known for known in reversed(self._left.values()) if known.face == die.face)
        return next((known for known in same if distance(die, known) < SAME_PLACE), None)

    def _unless_bumped(self, new: list[Die], before: dict[int, Die]) -> list[Die]:
        """A bump moves every die, and leaves their faces and their pattern as they were."""
        now = sorted((die for die in new if die.inside is not False), key=_order)
        then = sorted((die for die in before.values() if die.inside is not False and die.id in self._left), key=_order)
        if len(now) < 3 or [die.face for die in now] != [die.face for die in then]:
            return new
        if any(abs(a - b) > 1.0 for a, b in zip(_pattern(now), _pattern(then), strict=True)):
            return new
        for die, known in zip(now, then, strict=True):
            self.recognise(die, known)
        return [die for die in new if die.inside is False]

    def _may_have_slid(self, new: list[Die], before: dict[int, Die], game: Game) -> list[Die]:
        """The dice said to have rolled, if they all look like kept ones that were under a hand a moment ago."""
        rolled = [die for die in new if die.arrival is Arrival.ROLLED]
        kept = [die for die in self._left.values() if self.may_be_kept(die, game) and die.face in _keepable(game)]
        if len(rolled) >= game.due[0] and not (self._previous and self._previous.hand):
            kept = [die for die in kept if die.id in before]
        return rolled if len(_pair(rolled, kept)) == len(rolled) else []

    def _unless_moved(
        self, new: list[Die], before: dict[int, Die], game: Game, *, thrown_from_cup: bool
    ) -> tuple[list[Die], list[Die]]:
        """Dice that a hand has moved are told by their faces."""
        if all(die.arrival is Arrival.ROLLED for die in new):
            return new, []
        inside = [die for die in new if die.inside is not False]
        newest_first = list(reversed(self._left.values()))
        known = sorted(newest_first, key=lambda die: (not self._was_on_show(die, game), die.id not in before))
        # The dice of a throw that was entered by hand have no marks.
        unmarked = [die for die in known if die.id not in self._marks]
        kept = [die for die in known if self.may_be_kept(die, game)]
        kept += [die for die in unmarked if die.face in _keepable(game)]
        if any(die.arrival is Arrival.ROLLED for die in inside):
            pairs = _pair([die for die in inside if die.arrival is Arrival.CARRIED], kept)
            # Nobody sets aside a die that was picked up after an earlier turn.
            known = [die for die in known if game.throws or die.id in before]
        else:
            pairs = [] if thrown_from_cup else _pair(inside, [die for die in known if die in kept or die.id in before])
            pairs = pairs if len(pairs) == len(inside) else []
        aside = [die for die in new if die.inside is False and die.arrival is not Arrival.ROLLED]
        taken = {other.id for _, other in pairs}
        thrown = [die for die in known if die.id in self._marks or die in kept]
        pairs += _pair(aside, [die for die in thrown if die.id not in taken])
        moved = {die.id for die, _ in pairs}
        return [die for die in new if die.id not in moved], [self.recognise(*pair) for pair in pairs]

    def _forget(self, scene: Scene) -> None:
        known = set(self.lying) | set(self._left)
        self._marks = {id_: mark for id_, mark in self._marks.items() if id_ in known}
        self._alias = {die.id: self._alias[die.id] for die in scene.dice if die.id in self._alias}
        self._strangers &= known


def distance(die: Die, other: Die) -> float:
    """In die edges."""
    return hypot(die.x - other.x, die.y - other.y) / max(die.size, 1.0)


def throwable(game: Game) -> tuple[int, ...]:
    """The numbers of dice that could be a throw: this player's, or the next one's after a forgotten bank."""
    return (*game.due, game.rules.dice)


def has_suspect(scene: Scene) -> bool:
    return not scene.sure and all(die.sure for die in scene.dice)


def _position(game: Game) -> tuple[int, int]:
    return len(game.turns), len(game.throws)


def _keepable(game: Game) -> Counter[int]:
    faces: Counter[int] = Counter()
    for keep in game.last.keeps if game.last else ():
        faces |= Counter(keep.dice)
    return faces


def _order(die: Die) -> tuple[int, float]:
    return die.face, die.x


def _pattern(dice: list[Die]) -> list[float]:
    """The distance between each two, in the order of their faces."""
    return [far for *_, far in sorted((a.face, b.face, distance(a, b)) for a, b in combinations(dice, 2))]


def _pair(dice: list[Die], known: list[Die]) -> list[tuple[Die, Die]]:
    """Each die with the first of `known` that shows its face, none of them twice."""
    free, pairs = list(known), []
    for die in dice:
        if match := next((other for other in free if other.face == die.face), None):
            free.remove(match)
            pairs.append((die, match))
    return pairs
