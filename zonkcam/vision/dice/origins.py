"""Weighs each way in which a new die may have come, and picks the likeliest. Lengths are die edges."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from zonkcam import costs
from zonkcam.scene import Arrival, Origin, Outline, assign_origins
from zonkcam.vision.dice.placements import SAME_READING, Placement
from zonkcam.vision.motion.history import Transition
from zonkcam.vision.reader.reading import Sighting, apart

FLIGHT_S = 1.0  # the longest that a die rolls
CARRYING_S = 2.0  # the longest that a hand usually holds a die that it moves
SLACK_S = 0.2  # by which two times may be out of order
PRINT_DOUBT = 0.08  # print that passes for a die is seldom read more surely
LONGEST_NUDGE = 4.0
FASTEST_HAND = 80.0  # a second
SIDE_BY_SIDE = 2.0
CORNER = 5.0  # from a corner of the outline, which for a deep box is well beyond that of the floor
HAND_SPAN = 5.0
LONGEST_KNOCK = 6.0  # one that goes further is no less likely
MOST_ASTRAY = 2.0  # no more, since a knocked die may come back off a wall
UNKNOWN_ASTRAY = 0.25  # when the blow was not seen


def weigh(new: Sequence[Placement], lying: Sequence[Placement], earlier: Sequence[Placement]) -> list[Placement]:
    """Give each new placement its origins, and return those of the recent ones that seem to have been thrown.

    The dice `lying` came before, and the `earlier` ones have gone or are hidden.
    """
    last_departure = max((one.seen for one in earlier if one not in lying), default=0.0)
    recent = [*(one for one in lying if one.since > last_departure), *new]
    thrown = [one for one in recent if one.inside and _seems_thrown(one, recent)]
    for one in new:
        one.tucked_away |= any(apart(one.sighting, other.sighting) < SIDE_BY_SIDE for other in lying)
        company = _company(one, [other for other in thrown if other is not one])
        found = _origins(one, company, _may_be_struck(one, recent, earlier), earlier)
        one.origins = tuple(replace(origin, cost=round(origin.cost, 1)) for origin in found)
    return thrown


def identify(new: Sequence[Placement], earlier: Sequence[Placement]) -> dict[Placement, Placement]:
    """Give each new placement its likeliest arrival, and return the earlier one that it follows, where it does."""
    free = {old.number: old for old in earlier if not old.followed}
    choices = {one.number: [each for each in one.origins if each.was is None or each.was in free] for one in new}
    _, chosen = assign_origins(choices)
    unflown = [one for one in new if chosen[one.number] is one.origins[0] and one.origins[0].cost >= costs.NO_FLIGHT]
    for one in new:
        one.arrival = chosen[one.number].arrival
    for one in unflown:
        one.arrival = Arrival.UNCOVERED if len(unflown) > 1 else Arrival.CARRIED
    return {one: free[was] for one in new if (was := chosen[one.number].was) is not None}


def is_in_a_corner(die: Sighting, outline: Outline | None) -> bool:
    return any(math.dist((die.x, die.y), corner) < CORNER * die.size for corner in outline or ())


def _seems_thrown(one: Placement, others: Sequence[Placement]) -> bool:
    """Whether it came free of the hand, or at the same moment as another and too far from it for one hand."""
    at_once = (each for each in others if min(abs(one.since - each.since), abs(one.after - each.after)) < SLACK_S)
    return one.free > costs.UNTOUCHED or any(apart(one.sighting, each.sighting) > HAND_SPAN for each in at_once)


def _company(new: Placement, thrown: Sequence[Placement]) -> float:
    """Return how much the dice that were `thrown` speak against a hand having put this one there meanwhile."""
    slack = FLIGHT_S / 2
    together = [other for other in thrown if new.after < other.since + slack and other.after < new.since + slack]
    came_with_them = any(new.after > other.since - FLIGHT_S for other in together)
    return costs.IN_COMPANY if came_with_them else costs.SHOWN_IN_COMPANY * bool(together)


def _may_be_struck(new: Placement, recent: Sequence[Placement], earlier: Sequence[Placement]) -> bool:
    """Whether another die came at the same moment, and from further off than a nudge."""
    at_once = (one for one in recent if one is not new and one.inside and abs(one.since - new.since) < FLIGHT_S / 2)
    went = [old.sighting for old in earlier if old.bare > new.after - FLIGHT_S / 2]
    return any(
        not any(was.face == one.sighting.face and apart(was, one.sighting) < LONGEST_NUDGE for was in went)
        for one in at_once
    )


def _origins(new: Placement, company: float, struck: bool, earlier: Sequence[Placement]) -> Iterator[Origin]:
    if new.unwatched:
        yield from (Origin(arrival, 0.0) for arrival in (Arrival.UNKNOWN, Arrival.ROLLED, Arrival.CARRIED))
        yield from (Origin(Arrival.CARRIED, _carried(old, new), old.number) for old in earlier)
    elif new.fixture:
        yield Origin(Arrival.UNKNOWN, 0.0)
        yield from (Origin(arrival, costs.LAY_THERE) for arrival in (Arrival.ROLLED, Arrival.CARRIED))
    else:
        yield from _watched_origins(new, company, struck, earlier)


def _watched_origins(new: Placement, company: float, struck: bool, earlier: Sequence[Placement]) -> Iterator[Origin]:
    free = min(new.free + company, costs.FREEST)
    unflown = free <= costs.UNTOUCHED
    dropped = costs.DROPPED if new.inside else costs.DROPPED_BESIDE
    let_go = free if company >= costs.IN_COMPANY else min(free, dropped)
    # A hand of the table's colour is hard to see, so outside only a flight from the tray speaks against one.
    if not (new.inside or new.from_the_tray):
        unflown, let_go, company = True, 0.0, 0.0
    no_die = new.sighting.chances[0]
    no_striker = costs.UNSEEN_STRIKER if struck else costs.NO_STRIKER
    yield Origin(Arrival.ROLLED, costs.NO_FLIGHT * unflown + costs.against(1 - no_die))
    yield Origin(Arrival.CARRIED, free + costs.PUT_DOWN)
    yield Origin(Arrival.UNKNOWN, min(costs.against(no_die), costs.MOST if new.inside else costs.LOOK_ALIKE))
    for old, going in ((old, old.going) for old in earlier if old.going and old.seen <= new.since + SLACK_S):
        unprovoked = not company and (going.touched or unflown)
        links = {
            Arrival.CARRIED: let_go + _carried(old, new) + _brought_back(old, new),
            Arrival.ROLLED: _knocked(old, going, new) + no_striker * unprovoked,
        }
        if _is_as_it_was(old, new):
            links[Arrival.UNMOVED] = costs.ONLY_HIDDEN
        for arrival, cost in links.items():
            if cost < min(free + costs.PUT_DOWN, costs.FREEST):
                yield Origin(arrival, max(cost, _least_for_print(old, going)), old.number)


def _is_as_it_was(old: Placement, new: Placement) -> bool:
    """Whether the two are in the same place, at the same angle and with the same face."""
    same_place = apart(old.sighting, new.sighting) < SAME_READING
    return same_place and old.sighting.face == new.sighting.face and old.lies_like(new)


def _least_for_print(old: Placement, going: Transition) -> float:
    """Return the least cost of a move from there. Print seems to go whenever a hand or a die hides it."""
    if not (old.fixture or old.unwatched):
        return -math.inf
    return costs.LIKE_PRINT if old.sighting.doubt > PRINT_DOUBT else costs.MAY_BE_PRINT if going.touched else 0.0


def _carried(old: Placement, new: Placement) -> float:
    """Return the cost of a hand having moved the one die to the other place. A hand leaves the same face up."""
    one, other = old.sighting, new.sighting
    if apart(one, other) > LONGEST_NUDGE + FASTEST_HAND * max(new.since - old.seen, 0):
        return costs.MOST
    turned = costs.TURNED if one.sure and other.sure else costs.TURNED / 2
    at_once = old.bare >= new.after - SLACK_S
    nudged = costs.NUDGED * max(1 - apart(one, other) / LONGEST_NUDGE, 0) * at_once
    return (costs.SAME_FACE if one.face == other.face else turned) + nudged


def _brought_back(old: Placement, new: Placement) -> float:
    """Return the cost of a hand having left with the die, kept it a while, and then put it back in the tray."""
    held = new.after - old.seen - CARRYING_S
    cost = costs.BROUGHT_BACK if new.tucked_away else costs.BROUGHT_BACK_TO_THE_OPEN
    return cost * _clipped(held / CARRYING_S) * (old.plainly_gone and new.inside)


def _knocked(old: Placement, going: Transition, new: Placement) -> float:
    """Return the cost of a thrown die having knocked the one die to the other place.

    A die that is struck goes a short way with the blow, and stops soon. To show another face it has to tip over.
    Now and then one is struck so hard that it may end anywhere, and show any face.
    """
    rolled_on = new.after - old.bare
    if rolled_on > FLIGHT_S or (new.inside and not old.inside):
        return math.inf
    one, other = old.sighting, new.sighting
    way = complex(other.x - one.x, other.y - one.y) / one.size
    astray = min(abs(way - abs(way) * old.blow), MOST_ASTRAY) if old.blow else UNKNOWN_ASTRAY
    if one.face == other.face:
        face = costs.UNTIPPED + costs.SAME_ANGLE * old.lies_like(new)
    else:
        face = costs.TIPPED + costs.TIPPED_ON_THE_SPOT * _clipped(2 - 2 * abs(way))
    no_time = _clipped(2 - (new.since - going.there) / FLIGHT_S)
    struck = costs.STRUCK_UNDER_A_HAND + costs.NO_TIME_TO_THROW * no_time if going.touched else costs.STRUCK_IN_THE_OPEN
    far = costs.KNOCKED_AN_EDGE * min(abs(way), LONGEST_KNOCK)
    gently = far + face + costs.KNOCKED_ASTRAY * astray + costs.KNOCKED_A_SECOND * max(rolled_on, 0)
    return struck + min(gently, costs.KNOCKED_HARD)


def _clipped(share: float) -> float:
    return min(max(share, 0.0), 1.0)
