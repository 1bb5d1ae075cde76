"""These need the `train` extra."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from zonkcam.vision.reader.crops import CLOSE, WIDE, level_crops
from zonkcam.vision.reader.reader import Reader

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")


def test_training_sees_the_crops_that_the_reader_makes():
    from models.training.classifier_task import network_inputs

    picture = np.random.default_rng(0).integers(0, 256, (100, 100, 3), np.uint8)
    crops = [framing.cut(picture, 50, 50, 24, np.eye(2))[None] for framing in (CLOSE, WIDE)]
    for crop, given in zip(crops, network_inputs(torch.from_numpy(crops[1])), strict=True):
        assert given.permute(0, 2, 3, 1).numpy() == pytest.approx(level_crops(crop), abs=1e-3)


def test_a_stopped_run_goes_on_and_makes_networks_that_load(tmp_path):
    def train(steps):
        options = f"--scenes 100 --finder-steps 2 --classifier-steps {steps} --workers 1".split()
        command = [sys.executable, "-m", "models.training", "--work", tmp_path, "--out", tmp_path / "out", *options]
        return subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=True).stderr

    assert "finder 2/2" in train(2)
    assert "finder 2/2" not in train(3)
    assert torch.load(tmp_path / "classifier.pt")["optimiser"]["adam"][0]["step"] == 3
    assert Reader(tmp_path / "out").read(np.zeros((64, 64, 3), np.uint8)).dice == ()
