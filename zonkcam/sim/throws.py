"""Staging one throw, with whatever goes wrong in it."""

import cmath
from collections.abc import Callable
from math import tau

from zonkcam.game import Faces
from zonkcam.scene import Arrival
from zonkcam.sim.habits import Mishap
from zonkcam.sim.physics import REACH, STEP, Waypoint, fly, hop
from zonkcam.sim.props import DIE, RIM, magnification
from zonkcam.sim.script import Pose, Spell, seat_direction
from zonkcam.sim.stage import Stage


def plain(stage: Stage, faces: Faces, aim: Spell | None = None) -> list[Spell]:
    dice = stage.roll(faces, stage.release(), aim)
    stage.settle()
    return dice


def from_cup(stage: Stage, faces: Faces) -> list[Spell] | None:
    ground = stage.open_ground(4.6)
    return None if ground is None else stage.set_down(faces, ground, Pose.CUP)


def wild(stage: Stage, faces: Faces, off: int, way: Mishap) -> list[Spell]:
    start = stage.release()
    dice = stage.roll(faces, start) if faces else []
    for _ in range(0 if way is Mishap.UNSEEN else off):
        place = next(place for place in iter(lambda: _off_place(stage, way), None) if stage.is_free(place))
        stage.fling(start, place, stage.tray.wall if way is Mishap.RIM else 0.0)
    stage.settle()
    return dice


def late(stage: Stage, faces: Faces) -> list[Spell]:
    """One die sticks to the palm, and follows the others."""
    dice = plain(stage, faces[1:])
    stage.wait(0.1, 1.1)
    return dice + plain(stage, faces[:1])


def spinning(stage: Stage, faces: Faces) -> list[Spell]:
    dice = plain(stage, faces)
    top, steps = dice[0], round((stage.t - dice[0].rest + stage.rng.uniform(0.8, 1.7)) / STEP)
    wobble: list[Waypoint] = [
        (top.rest + STEP * step, top.place + cmath.rect(0.3 * (1 - step / steps), step * 0.7), 0.0)
        for step in range(1, steps + 1)
    ]
    top.path += wobble
    stage.settle()
    return dice


def bounced_back(stage: Stage, faces: Faces) -> list[Spell]:
    """One die jumps out, strikes something on the table, and jumps in again."""
    start, tray = stage.release(), stage.tray
    dice = stage.roll(faces[1:], start)
    outside = _off_place(stage, Mishap.OUTSIDE)
    path = fly(start, tray.centre + (outside - tray.centre) * 0.3, outside, tray.wall)[:-4]
    path += hop(path[-1], stage.open_ground(2.0) or tray.centre, tray.wall)
    dice.append(stage.add(faces[0], path, Arrival.ROLLED))
    stage.settle()
    return dice


def same_spot(stage: Stage, faces: Faces, earlier: list[Spell]) -> list[Spell]:
    dice = plain(stage, faces)
    for spell, old in ((spell, old) for spell in dice for old in earlier if spell.face == old.face):
        place = old.place + cmath.rect(0.2, stage.rng.uniform(0, tau))
        if stage.tray.holds(place, REACH / 2) and stage.is_free(place, but=spell):
            stage.steer(spell, place)
            break
    return dice


def cocked(stage: Stage, faces: Faces) -> list[Spell]:
    """The first die leans on a wall, and is thrown again alone."""
    dice, tray = plain(stage, (stage.rng.randint(1, 6), *faces[1:])), stage.tray
    along_wall = (tray.centre + complex(x, tray.depth / 2 - 1.2) for x in stage.rng.sample(range(-11, 12), 23))
    stage.steer(dice[0], stage.first_free(along_wall, dice[0]) or dice[0].place, 0.3)
    dice[0].cocked = True
    return _thrown_again(stage, dice, faces[0])


def stacked(stage: Stage, faces: Faces) -> list[Spell]:
    dice = plain(stage, (stage.rng.randint(1, 6), *faces[1:]))
    stage.steer(dice[0], dice[1].place + cmath.rect(0.7, stage.rng.uniform(0, tau)), DIE)
    dice[1].legible = False
    return _thrown_again(stage, dice, faces[0])


def half_hidden(stage: Stage, faces: Faces) -> list[Spell]:
    """A fingertip is over one die from the moment it stops, until it is slid clear."""
    dice = plain(stage, faces)
    spell, way = dice[0], seat_direction(stage.seat)
    stage.t = max(stage.script.reaches[-1].until, stage.t - 0.4)
    spell.legible = False
    with stage.hand(spell.place + 5.6 * way):
        stage.wait(1.5, 3.0)
        stage.slide(spell, stage.open_ground(2.0) or spell.place)
    return dice


def _thrown_again(stage: Stage, dice: list[Spell], face: int) -> list[Spell]:
    dice[0].legible = False
    stage.wait(2.0, 3.0)
    stage.pick_up(dice[:1])
    for spell in dice[1:]:
        if not spell.legible and spell in stage.lying:
            stage.end(spell, dice[0].until)
            stage.add(spell.face, [(dice[0].until, spell.place, 0.0)], Arrival.UNMOVED, spell.die).yaw = spell.yaw
    stage.wait(0.4, 0.9)
    return dice[1:] + plain(stage, (face,))


def _off_place(stage: Stage, way: Mishap) -> complex:
    tray, rng = stage.tray, stage.rng
    side, y = rng.choice((-1, 1)), rng.uniform(-7, 7)
    wall = tray.centre.real + side * tray.width / 2
    behind = (wall + side * RIM) * magnification(tray.wall) / magnification(DIE) - side * 0.9 * DIE
    places = {
        Mishap.OUTSIDE: tray.beside(side) + side * rng.uniform(0.3, 3.5),
        Mishap.RIM: wall + side * 0.6,
        Mishap.BEHIND: behind,
    }
    return complex(places.get(way, side * 45.0), y)


AWKWARD: dict[Mishap, Callable[[Stage, Faces], list[Spell]]] = {
    Mishap.LATE: late,
    Mishap.SPIN: spinning,
    Mishap.BOUNCE: bounced_back,
    Mishap.COCKED: cocked,
    Mishap.STACKED: stacked,
    Mishap.HIDDEN: half_hidden,
}
