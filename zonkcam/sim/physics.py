"""Dice as bouncing discs: they fall, skid, hit the walls and each other, and now and then fly out."""

from dataclasses import dataclass, field
from itertools import combinations
from math import sqrt

from zonkcam.sim.props import DIE, Tray

Waypoint = tuple[float, complex, float]  # time, place, height

STEP = 1 / 40
GRAVITY = 981.0
DRAG = 48.0  # cm/s², on the floor and averaged over the small hops
SLIDE = 200.0  # for a die that lay flat and is struck: it skids on a face, with a friction of about 0.2
BOUNCE = 0.45
WALL_BOUNCE = 0.55
REACH = 1.25 * DIE  # two cubes touch somewhere between an edge and a diagonal apart
LONGEST = 2.5


@dataclass(slots=True)
class Body:
    place: complex
    velocity: complex = 0j
    z: float = 0.0
    drag: float = DRAG
    climb: float = 0.0
    path: list[Waypoint] = field(default_factory=list)  # empty for a die that nothing moved


def aimed(start: complex, target: complex, z: float) -> Body:
    """A die let go so that it would stop at `target` if it met nothing."""
    way = target - start
    return Body(start, way / abs(way) * sqrt(2 * DRAG * abs(way)), z)


def roll(bodies: list[Body], tray: Tray, t: float) -> None:
    """Run until all lie still, recording the path of each that moves."""
    end = t + LONGEST
    pairs = list(combinations(bodies, 2))
    while t < end and (moving := [body for body in bodies if body.velocity or body.z]):
        for body in moving:
            body.path = body.path or [(t, body.place, body.z)]
            _advance(body)
            _confine(body, tray)
            body.path.append((t + STEP, body.place, body.z))
        for one, other in pairs:
            if abs(one.place - other.place) < REACH and abs(one.z - other.z) < DIE:
                _collide(one, other)
        t += STEP


def fly(start: Waypoint, bounce: complex, target: complex, wall: float) -> list[Waypoint]:
    """Down to the floor at `bounce`, up over the wall, and along the table to `target`."""
    t, place, z = start
    landing = bounce + 0.9 * (target - bounce)
    fall = [(t + 0.2 * s, place + (bounce - place) * s, z * (1 - s * s)) for s in _fractions(4)]
    skid = [(t + 0.65 + 0.25 * s, landing + (target - landing) * s * (2 - s), 0.0) for s in _fractions(4)]
    return [start, *fall, *hop(fall[-1], landing, wall), *skid]


def hop(start: Waypoint, target: complex, wall: float) -> list[Waypoint]:
    """One bounce, high enough to clear the wall."""
    (t, place, _), peak = start, 1.7 * wall + 3.0
    return [(t + 0.45 * s, place + (target - place) * s, 4 * peak * s * (1 - s)) for s in _fractions(12)]


def _fractions(count: int) -> list[float]:
    return [step / count for step in range(1, count + 1)]


def _advance(body: Body) -> None:
    speed = abs(body.velocity)
    body.place += body.velocity * STEP
    body.velocity = body.velocity * (1 - body.drag * STEP / speed) if speed > body.drag * STEP else 0j
    if body.z or body.climb:
        body.climb -= GRAVITY * STEP
        body.z += body.climb * STEP
        if body.z <= 0:
            body.z, body.climb = 0.0, -BOUNCE * body.climb if body.climb < -70 else 0.0


def _confine(body: Body, tray: Tray) -> None:
    if tray.holds(body.place, REACH / 2):
        return
    offset = body.place - tray.centre
    x, across = _rebound(offset.real, body.velocity.real, tray.width / 2 - REACH / 2)
    y, down = _rebound(offset.imag, body.velocity.imag, tray.depth / 2 - REACH / 2)
    body.place = tray.centre + complex(x, y)
    # A board has no walls, but which dice leave it is the script's decision: the others stop at its edge.
    body.velocity = complex(across, down) * (1.0 if tray.wall else 0.3)


def _rebound(position: float, speed: float, limit: float) -> tuple[float, float]:
    if abs(position) <= limit:
        return position, speed
    side = 1 if position > 0 else -1
    return side * limit, -side * abs(speed) * WALL_BOUNCE


def _collide(one: Body, other: Body) -> None:
    if not (one.path or other.path):
        return
    apart = other.place - one.place or 0.01 + 0j
    normal = apart / abs(apart)
    closing = ((one.velocity - other.velocity) * normal.conjugate()).real
    push = normal * max(0.7 * closing, 3.0 if closing > -3.0 else 0.0)
    one.velocity -= push
    other.velocity += push
