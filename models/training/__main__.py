"""Renders scenes, trains the networks and writes them out: `python -m models.training`."""

import logging
import os
import shutil
from pathlib import Path

import click
import cv2
import torch

from models.training import dataset, lures
from models.training.classifier_task import ClassifierTask
from models.training.export import export
from models.training.finder_task import FinderTask
from models.training.fit import fit
from zonkcam.vision.reader.crops import CLOSE, WIDE


@click.command(
    help="Rebuild the three networks, on a GPU if there is one. Run it again to go on after a stop.",
    context_settings={"show_default": True},
)
@click.option("--work", type=Path, default="build/training", help="Folder for scenes and checkpoints.")
@click.option("--out", type=Path, default="models", help="Folder for the ONNX files.")
@click.option("--scenes", default=140_000)
@click.option("--finder-steps", default=50_000)
@click.option("--classifier-steps", default=130_000, help="The examiner learns in the same steps.")
@click.option("--workers", default=os.cpu_count(), help="Processes that make scenes and batches.")
def main(work: Path, out: Path, scenes: int, finder_steps: int, classifier_steps: int, workers: int) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    cv2.setNumThreads(0)
    torch.manual_seed(0)
    dataset.render(work / "scenes", scenes, workers)
    examples = dataset.load(work / "scenes", scenes, workers)

    finding = FinderTask(examples)
    fit(finding, finder_steps, work / "finder.pt", workers)
    export(finding.finder, 64, {2: "height", 3: "width"}, work / "finder.onnx")

    lures.mine(examples, work / "finder.onnx", workers)
    reading = ClassifierTask(examples)
    fit(reading, classifier_steps, work / "classifier.pt", workers)
    export(reading.classifier, CLOSE.pixels, {0: "crops"}, work / "classifier.onnx")
    export(reading.examiner, WIDE.pixels, {0: "crops"}, work / "examiner.onnx")

    # Only now, so that a stopped run leaves no mixed set.
    out.mkdir(parents=True, exist_ok=True)
    for network in work.glob("*.onnx"):
        shutil.copy(network, out)


main()
