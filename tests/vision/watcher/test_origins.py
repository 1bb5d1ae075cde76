"""What the times and places of dice say of which is which."""

import numpy as np

from zonkcam import costs
from zonkcam.scene import Arrival
from zonkcam.vision.dice import origins
from zonkcam.vision.dice.placements import PORTRAIT, Placement
from zonkcam.vision.motion.history import Transition
from zonkcam.vision.reader.reading import Sighting

EDGE = 30


def placed(number, face, x, since):
    """A die that came from under a hand, this many edges along the tray."""
    chances = tuple(float(verdict == face) for verdict in range(8))
    picture = np.random.default_rng(number).random((PORTRAIT, PORTRAIT), "f")
    return Placement(number, Sighting(x * EDGE, 200, EDGE, chances), picture, picture, since - 0.2, since, since)


def gone(number, face, x, seen):
    old = placed(number, face, x, 0.0)
    old.seen, old.going = seen, Transition(seen, seen + 0.1, touched=True)
    return old


def link(new, earlier, arrival, others=()):
    origins.weigh([new, *others], [], earlier)
    return min((each.cost for each in new.origins if each.was == 1 and each.arrival is arrival), default=costs.MOST)


def test_no_hand_carries_a_die_across_the_tray_between_two_frames():
    in_time, at_once = (link(placed(2, 5, 16, 10 + s), [gone(1, 5, 1, 10)], Arrival.CARRIED) for s in (0.5, 0.03))
    assert (in_time, at_once) == (costs.SAME_FACE, costs.MOST)


def test_a_die_may_have_been_struck_by_one_whose_flight_the_hand_hid():
    alone = link(placed(2, 5, 6, 10.3), [gone(1, 5, 5, 10)], Arrival.ROLLED)
    beside_another = link(placed(2, 5, 6, 10.3), [gone(1, 5, 5, 10)], Arrival.ROLLED, [placed(3, 4, 4, 10.3)])
    assert round(alone - beside_another, 1) == costs.NO_STRIKER - costs.UNSEEN_STRIKER


def test_two_dice_that_are_nudged_together_did_not_strike_each_other():
    earlier, new = [gone(1, 5, 5, 10), gone(2, 4, 3, 10)], [placed(3, 5, 6, 10.3), placed(4, 4, 4, 10.3)]
    origins.weigh(new, [], earlier)
    origins.identify(new, earlier)
    assert [one.arrival for one in new] == [Arrival.CARRIED] * 2
