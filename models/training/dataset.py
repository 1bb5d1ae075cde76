"""Renders the training scenes onto disk in shards, so that a stopped run goes on where it was."""

import logging
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from models.stills.scenes import Still, render_desk, render_still
from models.training.workers import in_parallel
from zonkcam.vision.reader.reading import Image

_SHARD = 100  # scenes
_REPORT_EVERY = 10_000  # scenes
_DESK_EVERY = 5  # scenes
_FIRST_SEED = 1_000_000  # lower seeds are left for tests and fixtures

Place = tuple[float, float, float]  # x, y and size


@dataclass
class Example:
    """A scene, decoded."""

    still: Still
    image: Image
    lures: list[Place] = field(default_factory=list)  # where the finder wrongly sees a die


def render(folder: Path, scenes: int, workers: int) -> None:
    """Render the shards that the folder lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    for done in in_parallel(lambda first: _render_shard(folder, first), range(0, scenes, _SHARD), workers):
        if done % _REPORT_EVERY == 0:
            logging.info("rendered %d of %d scenes", done, scenes)


def load(folder: Path, scenes: int, workers: int) -> list[Example]:
    paths = [_path(folder, first) for first in range(0, scenes, _SHARD)]
    with ThreadPoolExecutor(workers) as threads:
        examples = [example for shard in threads.map(_load_shard, paths) for example in shard]
    logging.info("loaded %d scenes", len(examples))
    return examples


def _path(folder: Path, first: int) -> Path:
    return folder / f"{first}.pickle"


def _render_shard(folder: Path, first: int) -> int:
    """Return the number of scenes up to this shard's end."""
    path = _path(folder, first)
    if not path.exists():
        seeds = range(_FIRST_SEED + first, _FIRST_SEED + first + _SHARD)
        stills = [render_still(seed) if seed % _DESK_EVERY else render_desk(seed) for seed in seeds]
        path.with_suffix(".part").write_bytes(pickle.dumps(stills))
        path.with_suffix(".part").replace(path)
    return first + _SHARD


def _load_shard(path: Path) -> list[Example]:
    """Decode a shard into one block of memory, whose large pages make forking quick."""
    stills = pickle.loads(path.read_bytes())
    images = [cv2.imdecode(np.frombuffer(still.jpeg, np.uint8), cv2.IMREAD_COLOR) for still in stills]
    block = np.concatenate([image.ravel() for image in images])
    parts = np.split(block, np.cumsum([image.size for image in images])[:-1])
    return [Example(still, part.reshape(image.shape)) for still, part, image in zip(stills, parts, images, strict=True)]
