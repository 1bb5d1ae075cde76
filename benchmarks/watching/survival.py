"""Watches each video as it is and under each condition, and counts the throws that are seen alike."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2

from benchmarks.watching.conditions import CONDITIONS, Effect
from zonkcam.devices.cameras.recordings import Video
from zonkcam.scene import Scene
from zonkcam.vision.dice.arrangements import THROWN, Arrangements
from zonkcam.vision.watcher import Watcher

SAME_THROW_S = 0.6


@dataclass(frozen=True)
class Throw:
    t: float
    faces: list[int]
    escaped: int
    sure: bool


def compare(videos: list[Path], only: list[str], seconds: float) -> None:
    cv2.setNumThreads(1)
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for video in videos:
        effects = {name: CONDITIONS[name]() for name in only or CONDITIONS}
        seen = _watch(video, {"": lambda image, t: image} | effects, seconds)
        for name in effects:
            for verdict, wanted, got in _verdicts(seen[""], seen[name]):
                tally[name][verdict] += 1
                if verdict != "same":
                    print(f"  {video}, {name}: {verdict}, {got} for {wanted}", flush=True)
    columns = ("same", "asked", "different", "missed", "extra")
    print(f"{'':18}" + "".join(f"{column:>10}" for column in columns))
    for name, counts in tally.items():
        print(f"{name:18}" + "".join(f"{counts[column]:10}" for column in columns))


def _watch(video: Path, effects: dict[str, Effect], seconds: float) -> dict[str, list[Throw]]:
    watchers = {name: Watcher() for name in effects}
    arrangements = {name: Arrangements() for name in effects}
    scenes: dict[str, list[Scene]] = defaultdict(list)
    t = 0.0
    for frame in Video.open(video):
        if frame.image is None or frame.t > seconds:
            break
        t = frame.t
        for name, effect in effects.items():
            scenes[name] += arrangements[name].see(t, watchers[name].see(t, effect(frame.image, t)))
    for name, watcher in watchers.items():
        scenes[name] += arrangements[name].see(t, watcher.finish())
    return {name: _throws(seen) for name, seen in scenes.items()}


def _throws(scenes: list[Scene]) -> list[Throw]:
    throws = []
    for scene in scenes:
        faces = sorted(die.face for die in scene.dice if die.arrival in THROWN)
        if faces or scene.escaped:
            throws.append(Throw(scene.t, faces, scene.escaped, scene.sure))
    return throws


def _verdicts(plain: list[Throw], spoilt: list[Throw]) -> list[tuple[str, Throw | None, Throw | None]]:
    verdicts: list[tuple[str, Throw | None, Throw | None]] = []
    left = list(spoilt)
    for wanted in plain:
        got = next((throw for throw in left if abs(throw.t - wanted.t) < SAME_THROW_S), None)
        if got is None:
            verdicts.append(("missed", wanted, None))
            continue
        left.remove(got)
        same = (got.faces, got.escaped) == (wanted.faces, wanted.escaped) and (got.sure or not wanted.sure)
        verdicts.append(("same" if same else "different" if got.sure else "asked", wanted, got))
    return verdicts + [("extra", None, throw) for throw in left]
