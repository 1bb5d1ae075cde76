"""`zonkcam watch`: the dice, each time they come to rest in a new arrangement."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import click
import cv2

from zonkcam.cli.options import json_option
from zonkcam.devices.cameras.frames import Source
from zonkcam.devices.cameras.sources import open_source
from zonkcam.files import home
from zonkcam.scene import Arrival, Die, Scene
from zonkcam.settings import Settings
from zonkcam.terminal.messages import complain, plain, print_json
from zonkcam.vision.dice.arrangements import Arrangements
from zonkcam.vision.reader.images import load_image
from zonkcam.vision.tray import TrayFollower, load_profile
from zonkcam.vision.watcher import Watcher


@click.command()
@click.argument("source", required=False)
@click.option("--tray", type=Path, metavar="FILE", help="A tray saved by `calibrate`. Without it, one is looked for.")
@json_option
def watch(source: str | None, tray: Path | None, as_json: bool) -> None:
    """Print the dice each time they come to rest, without scoring them.

    SOURCE is pi, a webcam's number, a video, a stream's URL, an image or a folder of images. By default it is the
    first camera found.
    """
    camera = Settings.load(home()).camera
    follower = TrayFollower(load_profile(tray) if tray else None)
    spec = source or camera.lens
    with (
        open_source(spec, load_image, camera) as frames,
        closing(Watcher(tray=follower, threaded=frames.live)) as watcher,
    ):
        if not frames.live:
            cv2.setNumThreads(1)  # more threads cost CPU time, and only a live table waits for the networks
        elif not as_json:
            click.echo(plain(f"Watching {frames.name}. Throw some dice; Ctrl-C stops."))
        printed = False
        with suppress(*([KeyboardInterrupt] if frames.live else [])):
            for scene in _arrangements(frames, watcher):
                if as_json:
                    print_json(_line(scene))
                else:
                    click.echo(_in_words(scene))
                printed = True
        if not printed and not as_json:
            click.echo("No dice came to rest.")


def _arrangements(frames: Source, watcher: Watcher) -> Iterator[Scene]:
    """Yield each new arrangement of dice, timed from the first frame."""
    start, trouble, t, arrangements = None, None, 0.0, Arrangements()
    for frame in frames:
        start = frame.t if start is None else start
        t = frame.t - start
        if frame.trouble != trouble:
            complain(frame.trouble or f"{frames.name} is back")
            trouble = frame.trouble
        yield from arrangements.see(t, watcher.see(frame.t, frame.image, frame.photo))
        frames.needless_before = watcher.needless_before
    yield from arrangements.see(t, watcher.finish())


def _line(scene: Scene) -> dict[str, object]:
    return {"t": round(scene.t, 3), "sure": scene.sure, "dice": [_fields(die) for die in scene.dice]}


def _fields(die: Die) -> dict[str, object]:
    place = {"x": round(die.x, 1), "y": round(die.y, 1), "size": round(die.size, 1)}
    verdict = {"face": die.face, "sure": die.sure, "inside": die.inside, "doubt": round(die.doubt, 4)}
    return {**place, **verdict, "id": die.id, "arrival": die.arrival.value}


def _in_words(scene: Scene) -> str:
    groups: dict[str, list[str]] = {}
    for die in sorted(scene.dice, key=lambda die: (die.inside is False, die.arrival is Arrival.UNMOVED, die.face)):
        heading = _HEADINGS[die.arrival] + (" off the tray" if die.inside is False else "")
        groups.setdefault(heading, []).append(f"{die.face}{'' if die.sure else '?'}")
    parts = [f"{heading} {' '.join(faces)}" for heading, faces in groups.items()] or ["no dice"]
    parts += [f"{scene.escaped} flew out of sight"] if scene.escaped else []
    return f"{scene.t:7.2f} s  {', '.join(parts)}{'' if scene.sure else ' (not sure)'}"


_HEADINGS = {
    Arrival.ROLLED: "rolled",
    Arrival.UNCOVERED: "uncovered",
    Arrival.CARRIED: "put down",
    Arrival.UNMOVED: "still lying",
    Arrival.UNKNOWN: "found",
}
