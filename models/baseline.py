"""Accuracy on rendered scenes that training never sees. `python -m models.baseline` prints it."""

import json
import math
from collections import Counter
from collections.abc import Iterable

import cv2
import numpy as np

from models.stills.scenes import Still, render_desk, render_still
from zonkcam.vision.reader.reader import Reader

SEEDS = range(1000, 1080)


def accuracy() -> dict[str, dict[str, float]]:
    """Return the figures for ordinary throws, and for desks with keys, plugs, print and dark dice."""
    reader = Reader()
    return {
        "throws": _shares(reader, (render_still(seed, dice=6) for seed in SEEDS)),
        "desks": _shares(reader, (render_desk(seed) for seed in SEEDS)),
    }


def _shares(reader: Reader, stills: Iterable[Still]) -> dict[str, float]:
    """As shares of the dice that lie in plain view: those read right, and sure calls that are wrong or of no die."""
    counts = Counter[str]()
    for still in stills:
        dice = reader.read(np.asarray(cv2.imdecode(np.frombuffer(still.jpeg, np.uint8), 1), np.uint8)).dice
        counts["plain"] += sum(true.seen > 0.95 and not true.faint for true in still.dice)
        for die in dice:
            true = next((t for t in still.dice if math.hypot(die.x - t.x, die.y - t.y) < 0.4 * t.size), None)
            if true and true.face == die.face:
                counts["right"] += true.seen > 0.95 and not true.faint
            else:
                counts["sure_and_wrong"] += die.sure
    return {figure: round(counts[figure] / counts["plain"], 4) for figure in ("right", "sure_and_wrong")}


if __name__ == "__main__":
    print(json.dumps(accuracy()))
