"""Renders scenes, trains both networks and writes them out: `python -m models.training`."""

from pathlib import Path

import click
import cv2
import torch

from models.training import classifier_task, finder_task, nets, shelf
from models.training.export import export
from models.training.fit import fit
from zonkcam.vision.crops import CLOSE
from zonkcam.vision.finder import Finder


@click.command(help="Rebuild the finder and the classifier. Run it again to go on after a stop.")
@click.option(
    "--work", type=Path, default="build/training", show_default=True, help="Folder for scenes and checkpoints."
)
@click.option("--out", type=Path, default="models", show_default=True, help="Folder for the ONNX files.")
@click.option("--scenes", default=30_000, show_default=True)
@click.option("--finder-steps", default=14_000, show_default=True)
@click.option("--classifier-steps", default=18_000, show_default=True)
@click.option("--threads", default=1, show_default=True)
def main(work: Path, out: Path, scenes: int, finder_steps: int, classifier_steps: int, threads: int) -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(threads)
    torch.manual_seed(0)
    out.mkdir(parents=True, exist_ok=True)
    shelf.render(work / "scenes", scenes)
    examples = shelf.load(work / "scenes")

    finder = nets.finder()
    fit(finder, lambda rng: finder_task.batch(rng, examples), finder_task.loss, finder_steps, work / "finder.pt")
    export(finder, 64, {2: "height", 3: "width"}, out / "finder.onnx")

    classifier_task.mine(examples, Finder(out / "finder.onnx"))
    classifier, lessons = nets.classifier(), classifier_task.Lessons(examples, CLOSE)
    fit(classifier, lessons.batch, lessons.loss, classifier_steps, work / "classifier.pt")
    export(classifier, CLOSE.pixels, {0: "crops"}, out / "classifier.onnx")


main()
