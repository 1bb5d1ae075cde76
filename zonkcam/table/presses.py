"""A file of button presses to replay against a video: a line a press, such as `32.46 bank`."""

import re
from pathlib import Path

from zonkcam.errors import ZonkcamError
from zonkcam.files import read_text
from zonkcam.table.commands import Button

TimedPress = tuple[float, Button]

_LINE = re.compile(r"\"?([0-9]{1,7}(?:[.,][0-9]*)?|\.[0-9]+)\"?[\s,;]+\"?(bank|zonk|undo)\"?[,;]*")


def load_presses(path: Path) -> list[TimedPress]:
    presses = []
    for number, typed in enumerate(read_text(path, "presses").split("\n"), 1):
        if not (line := typed.partition("#")[0].strip("\x1a").strip().lower()):
            continue
        if not (press := _LINE.fullmatch(line)):
            remedy = "write the seconds and bank, zonk or undo, such as 32.46 bank"
            raise ZonkcamError(f"{path}, line {number}: {typed[:40]!r} is no press; {remedy}")
        presses.append((float(press[1].replace(",", ".")), Button(press[2])))
    return sorted(presses, key=lambda press: press[0])
