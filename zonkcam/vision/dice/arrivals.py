"""Makes a placement of each die that has newly been read, with the cues to how it came."""

from collections.abc import Sequence

from zonkcam import costs
from zonkcam.scene import Outline
from zonkcam.vision.dice.origins import FLIGHT_S, SLACK_S, is_in_a_corner
from zonkcam.vision.dice.placements import OVERLAP, Placement, colour, portrait
from zonkcam.vision.motion.history import History, Rest, Spot, Transition
from zonkcam.vision.motion.tumbles import ran_free
from zonkcam.vision.reader.reading import Sighting, apart
from zonkcam.vision.tray.sides import is_behind_the_rim, outside_cost

PUTTING_S = 0.25  # a hand cannot come, put a die down and go again in less
REACH = 3.0  # die edges across the square in which a hand is near a die
PIXEL_MIDDLE = 0.5 + 0.5j


def arrival(
    number: int, die: Sighting, past: History, outline: Outline | None, earlier: Sequence[Placement]
) -> tuple[Placement, Transition]:
    """Return the die's placement, and what was seen of its coming. The `earlier` dice have gone or are hidden."""
    rest, coming = past.rest, past.coming(die)
    # The thumbnails are too coarse to tell a die from the one that lay almost in the same place.
    for old in (old for old in earlier if apart(old.sighting, die) < OVERLAP and old.read_at >= coming.there):
        coming, old.seen = Transition(rest.t, old.read_at, touched=True), old.read_at
    after = rest.glances[0].t if coming.bare is None else coming.bare
    one = Placement(number, die, portrait(rest.image, die), past.look(die), after, coming.there, rest.t)
    one.colour = colour(rest.image, die)
    one.add_reading(die, rest.t)
    untouched = coming.bare is not None and (not coming.touched or one.since - after < PUTTING_S)
    alone = untouched and not past.is_near_a_hand(Spot(die.x, die.y, REACH * die.size), after - SLACK_S, one.since)
    flew = past.flew_to(die, one.since - FLIGHT_S / 2)
    one.free = costs.UNTOUCHED * untouched + costs.NO_HAND_NEAR * alone + costs.FLEW * flew
    if coming.bare is not None and one.free <= costs.UNTOUCHED:
        one.free += costs.RAN_FREE * _ran_free(one, rest)
    one.behind_the_rim = outline is not None and is_behind_the_rim(outline, die, rest.image)
    one.inside = not one.behind_the_rim and (outside_cost(outline, die, rest.image.shape, die.size) or 0.0) >= 0
    one.tucked_away = is_in_a_corner(die, outline)
    one.from_the_tray = past.flew_to(die, after, outline)
    return one, coming


def _ran_free(one: Placement, rest: Rest) -> bool:
    place = (complex(one.sighting.x, one.sighting.y) + PIXEL_MIDDLE) * rest.shrinking - PIXEL_MIDDLE
    return ran_free(rest.snapshots, place, one.sighting.size * rest.shrinking, one.colour, one.since)
