import json
from pathlib import Path

from models.baseline import accuracy


def test_accuracy_on_rendered_scenes_holds_its_baseline():
    baselines = json.loads((Path(__file__).parents[3] / "models" / "baseline.json").read_text())
    for scenes, measured in accuracy().items():
        assert measured["right"] >= baselines[scenes]["right"], scenes
        assert measured["sure_and_wrong"] <= baselines[scenes]["sure_and_wrong"], scenes
