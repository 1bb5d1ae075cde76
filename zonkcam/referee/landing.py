"""The dice that arrived together and may be a throw, gathered from one still scene or from several."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import reduce
from itertools import accumulate, product

from zonkcam.game import Faces, Game, score
from zonkcam.referee.ledger import Change, Ledger, Rest, distance, has_suspect, throwable
from zonkcam.scene import Arrival, Die, Scene

KNOCK_REACH = 5.0  # in die edges
NUDGE_REACH = 1.5
OVERLAP = 0.9
MIX_REACH = 2.0
MOST_KNOCKED = 2  # dice out of their ids; more than that were picked up
PLACED = (Arrival.CARRIED, Arrival.UNCOVERED, Arrival.UNKNOWN)

Rivals = tuple[tuple[int, Die], ...]  # the id of a die taken for thrown, and a knocked one that may be it instead


class Manner(Enum):
    ROLLED = auto()
    UNCOVERED = auto()  # from under a cup, or a hand
    UNCLEAR = auto()  # may have been put down, or may be other dice than these
    CERTAIN = auto()  # a photo, or on a person's word


@dataclass(frozen=True)
class Landing:
    inside: tuple[Die, ...]
    manner: Manner
    outside: tuple[Die, ...] = ()
    escaped: int = 0
    suspect: bool = False
    rest: Rest = field(default_factory=Rest)
    rivals: Rivals = ()
    lifted: bool = False  # a die that lay on another has been taken off, to be thrown again
    from_nowhere: bool = False  # just before, the view was seen with no hand in it and none of these dice

    @property
    def dice(self) -> tuple[Die, ...]:
        return self.inside + self.outside

    @property
    def faces(self) -> Faces:
        return tuple(sorted(die.face for die in self.inside))

    @property
    def total(self) -> int:
        return len(self.dice) + self.escaped

    @property
    def doubted(self) -> tuple[Die, ...]:
        return tuple(die for die in self.inside if not die.sure)

    @property
    def stacked(self) -> bool:
        """Whether there may be one die more, which lies or lay on another."""
        return self.lifted or any(die.bulky for die in self.inside)

    def with_die(self, die: Die) -> "Landing":
        return replace(self, inside=tuple(die if die.id == other.id else other for other in self.inside))

    def trusted(self) -> "Landing":
        inside = tuple(replace(die, sure=True) for die in self.inside)
        return replace(self, inside=inside, manner=Manner.CERTAIN, rivals=(), lifted=False, from_nowhere=False)

    def readings(self) -> list["Landing"]:
        """This one, and then one for each rival."""
        return list(accumulate(self.rivals, lambda landing, _: landing._swapped(), initial=self))

    def _swapped(self) -> "Landing":
        """With the first rival in the throw, and the die whose place it takes as the last."""
        (id_, rival), *others = self.rivals
        out = next(die for die in self.inside if die.id == id_)
        others = [(rival.id if one == id_ else one, out if die.id == rival.id else die) for one, die in others]
        inside = tuple(rival if die is out else die for die in self.inside)
        return replace(self, inside=inside, rivals=(*others, (rival.id, out)))


def photographed(scene: Scene) -> Landing:
    inside, outside = _sides(scene.dice)
    return Landing(inside, Manner.CERTAIN, outside, suspect=has_suspect(scene))


def typed(faces: tuple[int | None, ...], seen: Landing) -> Landing:
    """The faces that a person gives, laid over the dice that the camera saw. 0 or None is off the tray."""
    wanted = [face for face in faces if face]
    inside, misread = [], []
    for die in sorted(seen.inside, key=lambda die: not die.sure):
        if die.face in wanted:
            wanted.remove(die.face)
            inside.append(die)
        else:
            misread.append(die)
    misread += [Die(-1 - number, 0.0, 0.0, 0.0, 1) for number in range(len(wanted))]
    inside += [replace(die, face=face) for die, face in zip(misread, wanted, strict=False)]
    rest = Rest(seen.rest.kept) if len(faces) >= seen.total and seen.rest.cleared else Rest()
    return Landing(tuple(inside), Manner.CERTAIN, escaped=len(faces) - len(inside), rest=rest).trusted()


def arrived(change: Change, ledger: Ledger, game: Game, *, rolling: bool) -> Landing | None:
    """What is new in this scene, unless a hand plainly put it there. `rolling`: dice were seen on the move."""
    new, outside = _sides(change.new)
    outside = _by(outside, Arrival.ROLLED)
    rolled = _by(new, Arrival.ROLLED) or _turned(change, ledger, game)
    moved = rolled or outside or change.scene.escaped
    landing = _thrown(rolled, change, ledger, game) if moved else _appeared(change, ledger, game, rolling=rolling)
    if landing is None:
        return None
    suspect = landing.suspect or change.suspect
    # If all the dice due are in view, what escaped is one of them, unless it shows that every die was thrown.
    seen, escaped = len(landing.inside + outside), change.scene.escaped
    escaped = 0 if seen == game.due[-1] and seen + escaped != game.rules.dice else escaped
    landing = replace(landing, outside=outside, escaped=escaped, suspect=suspect, from_nowhere=change.from_nowhere)
    landing = replace(landing, inside=tuple(_unless_stacked(die, landing) for die in landing.inside))
    landing = _without_knocked(landing, change, ledger, game)
    landing = _with_rivals(replace(landing, rest=ledger.rest(game, landing.dice)), change)
    if _in_the_same_spot(landing, change):
        return replace(landing, manner=Manner.UNCLEAR) if rolling else None
    return None if _only_shifted(landing, change) else landing


def grown(landing: Landing, change: Change, ledger: Ledger, game: Game, *, late: bool, handled: bool) -> Landing | None:
    """The same throw, with what this scene adds to it; None if the scene is no part of it.

    `late`: a die may still be on its way. `handled`: a hand has come since the dice landed.
    """
    if not landing.dice and (_by(change.new, *PLACED) or len(change.new) > game.due[-1]):
        return None
    another = {die.id for die in change.new}
    absent = [die for die in landing.inside if die.id not in ledger.lying or die.id in another]
    # More dice came than went, and the others still lie: those that went were knocked, not picked up.
    knocked = len(absent) < min(len(landing.inside), len(_by(change.new, Arrival.ROLLED)))
    replaceable = [die for die in absent if not die.sure or (late and (knocked or not handled))]
    if len(absent) > len(replaceable) and not (replaceable and _waits(landing, ledger, game)):
        return None if change.thrown or change.scene.escaped else _read_better(landing, ledger)
    inside = [
        die if die in absent else _reread(die, ledger.lying[die.id], change.scene, late=late) for die in landing.inside
    ]
    new, outside = _sides(change.new + _slid_clear(landing, change, absent))
    outside, escaped = _by(outside, Arrival.ROLLED), change.scene.escaped
    for die in (*new, *outside, *[None] * escaped):
        found = die is not None and die.arrival not in (Arrival.ROLLED, Arrival.CARRIED)
        if replaceable and not (found and len(inside) < game.due[-1]):
            inside.remove(replaceable.pop())
        elif not (late or found):
            return None
        inside += [die] if die in new else []
    joined = replace(
        landing, inside=tuple(inside), outside=landing.outside + outside, escaped=landing.escaped + escaped
    )
    joined = _with_rivals(replace(joined, suspect=landing.suspect and not change.scene.sure), change)
    joined = replace(joined, lifted=landing.lifted and joined.total == landing.total)
    return _bounced_back(joined, len(new), game)


def completed(landing: Landing, change: Change, game: Game) -> Landing:
    """The die that is short may have lain under a hand, and look like a kept one that was taken away."""
    back = tuple(die for die in _sides(change.returned)[0] if all(die.id != other.id for other in landing.dice))
    if len(back) != 1 or landing.total + 1 not in game.due:
        return landing
    return replace(landing, inside=landing.inside + back, manner=Manner.UNCLEAR)


def thrown_again(last: Landing, landing: Landing, ledger: Ledger, game: Game) -> Landing | None:
    """`last` with one die thrown again, if the others still lie and are no keep. Its players saw that it was cocked."""
    inside = {die.id for die in _sides(ledger.lying.values())[0]}
    lying = tuple(die for die in last.inside if die.id in inside)
    landing = replace(landing, inside=tuple(die for die in landing.inside if all(die.id != old.id for old in lying)))
    if landing.manner is not Manner.ROLLED or not landing.total == len(landing.inside) == last.total - len(lying) == 1:
        return None
    faces = tuple(sorted(die.face for die in lying))
    if not lying or any(keep.dice == faces for keep in score(game.rules, last.faces).keeps):
        return None
    mended = replace(last, inside=lying + landing.inside, rivals=())
    return mended if mended.faces != last.faces else None


def unstacked(landing: Landing, ledger: Ledger, *, short: bool) -> Landing | None:
    """A hand has touched one die and left one in its place: it took off a die that lay on top.

    Unless the landing is `short` of a die, something has to show that this was more than a nudge.
    """
    touched = [die for die in landing.inside if (now := ledger.lying.get(die.id)) is None or now.arrival in PLACED]
    if len(touched) != 1:
        return None
    top = touched[0]
    under = next((die for die in _by(ledger.lying.values(), *PLACED) if distance(die, top) < OVERLAP), None)
    if under is None or not (short or top.bulky or (top.sure and under.face != top.face)):
        return None
    inside = tuple(under if die is top else die for die in landing.inside)
    return replace(landing, inside=inside, rivals=(), lifted=True)


def _read_better(landing: Landing, ledger: Ledger) -> Landing | None:
    """A doubtful die may become plain while the others are being picked up."""
    plain = [now for die in landing.doubted if (now := ledger.lying.get(die.id, die)).sure]
    return reduce(Landing.with_die, plain, landing) if plain else None


def _with_rivals(landing: Landing, change: Change) -> Landing:
    ids = {die.id for die in landing.inside}
    rivals = (*landing.rivals, *((id_, die) for die, id_ in change.mixed if die.inside is not False))
    return replace(landing, rivals=tuple((id_, die) for id_, die in rivals if id_ in ids and die.id not in ids))


def _slid_clear(landing: Landing, change: Change, absent: list[Die]) -> tuple[Die, ...]:
    """A doubtful die that is moved may be taken for one of an earlier throw."""
    ids = {die.id for die in landing.dice}
    others = [die for die in _sides(change.recognised)[0] if die.id not in ids]
    return tuple(others[: sum(not die.sure for die in absent)])


def _bounced_back(landing: Landing, arrivals: int, game: Game) -> Landing | None:
    landing = replace(landing, escaped=max(0, landing.escaped - arrivals))
    return landing if landing.total <= game.rules.dice else None


def _waits(landing: Landing, ledger: Ledger, game: Game) -> bool:
    """Whether a die that scores nothing still lies there, so that the next throw cannot have been made."""
    if len(landing.inside) > game.rules.dice:
        return False
    scoring = {face for keep in score(game.rules, landing.faces).keeps for face in keep.dice}
    return any(die.sure and die.face not in scoring and die.id in ledger.lying for die in landing.inside)


def _reread(die: Die, now: Die, scene: Scene, *, late: bool) -> Die:
    if not die.sure:
        return replace(now, bulky=die.bulky) if now.sure else die
    settled_anew = now.arrival is Arrival.ROLLED or (now.arrival is Arrival.UNMOVED and now.sure and not scene.hand)
    return now if late and settled_anew and now.face != die.face else die


def _sides(dice: Iterable[Die]) -> tuple[tuple[Die, ...], tuple[Die, ...]]:
    dice = tuple(dice)
    return tuple(die for die in dice if die.inside is not False), tuple(die for die in dice if die.inside is False)


def _by(dice: Iterable[Die], *arrivals: Arrival) -> tuple[Die, ...]:
    return tuple(die for die in dice if die.arrival in arrivals)


def _turned(change: Change, ledger: Ledger, game: Game) -> tuple[Die, ...]:
    """Dice that were due and have rolled, though the camera took them for the ones that lay there."""
    due = tuple(die for die in _sides(change.knocked)[0] if ledger.is_due(die, game))
    return due if any(die in change.turned for die in due) else ()


def _thrown(rolled: tuple[Die, ...], change: Change, ledger: Ledger, game: Game) -> Landing:
    """The rolled dice, with as many of the others as the count calls for."""
    new, outside = _sides(change.new)
    off = len(_by(outside, Arrival.ROLLED)) + change.scene.escaped
    placed = _by(new, Arrival.UNCOVERED, Arrival.CARRIED)
    knocked = tuple(die for die in _sides(change.knocked)[0] if ledger.is_due(die, game) and die not in rolled)
    likely = rolled + placed + (knocked if len(knocked) <= len(rolled) else ())
    unseen = _by(new, Arrival.UNKNOWN, Arrival.UNMOVED)
    moved = tuple(die for die in _by(_sides(ledger.lying.values())[0], Arrival.CARRIED) if die not in new)
    not_kept = tuple(die for die in moved if ledger.is_due(die, game))
    # One that looks like a kept die which had been taken away may have stopped under the hand that threw it.
    back = _sides(change.returned)[0] if change.untouched else ()
    if len(back) == 1 < len(likely) and change.from_nowhere and len(likely + back) == game.rules.dice:
        return Landing(likely + back, Manner.UNCLEAR)
    likeliest_first = (likely + not_kept, likely, rolled + placed, rolled, likely + unseen, likely + back)
    fitting = [dice for dice in likeliest_first if len(dice) + off in throwable(game)]
    short = not off and len(likely + unseen) < game.due[-1]
    inside = fitting[0] if fitting else rolled + placed + (unseen if short else ())
    two_ways = len(inside) not in game.due and len(inside) > len(rolled) and len(rolled) in game.due
    # The die that is short may be the one that looks like a kept die, moved by hand.
    suspect = not fitting and not off and len(likely + moved) in game.due
    suspect |= bool(back) and inside == likely and len(likely + back) in game.due
    manner = Manner.UNCLEAR if two_ways or change.slid else Manner.ROLLED
    return Landing(inside, manner, suspect=suspect or change.slid)


def _appeared(change: Change, ledger: Ledger, game: Game, *, rolling: bool) -> Landing | None:
    """Dice of which none was seen to roll."""
    new = _sides(change.new)[0]
    rest = ledger.rest(game, new)
    if len(new) not in throwable(game) or not rest.cleared or rest.count + len(new) > game.rules.dice:
        return None
    if 2 * len(_by(new, Arrival.UNCOVERED)) > len(new):
        return Landing(new, Manner.UNCOVERED)
    # A lone die may stop under the hand that threw it.
    lone = len(new) == 1 and new[0].arrival is Arrival.CARRIED and change.from_nowhere
    if not (rolling or lone):
        return None
    return Landing(new, Manner.UNCLEAR if _by(new, Arrival.CARRIED) else Manner.UNCOVERED)


def _unless_stacked(die: Die, landing: Landing) -> Die:
    """A die that overlaps a doubtful one lies on it, however plain its face."""
    return replace(die, sure=False) if any(distance(die, other) < OVERLAP for other in landing.doubted) else die


def _without_knocked(landing: Landing, change: Change, ledger: Ledger, game: Game) -> Landing:
    """Kept or spare dice that went during the throw, with nothing left to pick up, were knocked and lost track of."""
    lost = change.gone
    if not lost or any(die.inside is False or ledger.is_due(die, game) for die in lost):
        return landing
    others = ledger.rest(game, landing.dice).count
    too_many = landing.total > (game.due[-1] if others else game.rules.dice)
    if not (too_many or (change.untouched and len(lost) <= MOST_KNOCKED)):
        return landing
    counts: Iterable[int] = throwable(game)
    if any(ledger.may_be_kept(die, game) for die in lost):
        kept = ledger.rest(game, landing.dice, also=lost).kept
        keeps = game.last.keeps if game.last and not game.hot else ()
        counts = [game.dice_after(keep) for keep in keeps if keep.dice == kept]
    pairs = _knocked_to(lost, landing.dice)
    if len(pairs) < len(lost) or landing.total - len(lost) not in counts:
        return landing
    inside, outside = _sides(die for die in landing.dice if die not in pairs)
    found = [(known, ledger.recognise(die, known)) for die, known in pairs.items()]
    rivals = tuple((die.id, now) for known, now in found for die in inside if distance(die, known) < MIX_REACH)
    manner = Manner.UNCLEAR if any(now.face != known.face for known, now in found) else landing.manner
    return replace(landing, inside=inside, outside=outside, manner=manner, rivals=rivals)


def _knocked_to(lost: Iterable[Die], dice: Iterable[Die]) -> dict[Die, Die]:
    """For each lost die, one of `dice` within reach: the nearest that shows its face, or else the nearest."""
    near = [(die, known) for die, known in product(dice, lost) if distance(die, known) < KNOCK_REACH]
    pairs: dict[Die, Die] = {}
    for die, known in sorted(near, key=lambda pair: (pair[0].face != pair[1].face, distance(*pair))):
        if die not in pairs and known not in pairs.values():
            pairs[die] = known
    return pairs


def _only_shifted(landing: Landing, change: Change) -> bool:
    """Dice that show what they showed, while others that had to be picked up still lie, were not thrown."""
    if landing.escaped or len(change.gone) < len(landing.dice):
        return not landing.total
    faces = [die.face for die in change.gone]
    return not landing.total or (not landing.rest.cleared and all(die.face in faces for die in landing.dice))


def _in_the_same_spot(landing: Landing, change: Change) -> bool:
    """One die, much where it lay a moment ago and with the same face: thrown again, or only nudged."""
    if not (landing.rest.cleared and landing.total == len(landing.dice) == len(change.gone) == 1):
        return False
    die, gone = landing.dice[0], change.gone[0]
    return die.face == gone.face and distance(die, gone) < NUDGE_REACH
