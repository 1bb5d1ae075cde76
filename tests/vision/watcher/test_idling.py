"""While nothing happens, the watcher does less, and misses nothing for it."""

import pytest


def test_frames_are_needless_only_while_nothing_happens(stage):
    stage.wait(0.5)
    assert stage.watcher.needless_before > stage.t
    stage.throw([1, 2])
    while not stage.stills:
        assert stage.watcher.needless_before <= stage.t
        stage.wait(0.05)
    stage.wait(0.5)
    assert stage.t < stage.watcher.needless_before < stage.t + 0.1


@pytest.mark.parametrize("frames", [0, 1, 2])
def test_a_die_thrown_from_out_of_sight_is_seen_to_roll_whenever_it_comes(stage, frames):
    stage.wait(0.5 + frames * 0.05)
    die = stage.add(240, 285, 5)
    for share in stage.play(0.4):
        stage.roll(die, (240, 285), (245, 170), share)
    stage.wait(0.25)
    assert stage.news() == [{"rolled": [5]}]


def test_a_hand_that_only_comes_to_throw_causes_no_reading(stage):
    stage.wait(1)
    readings = len(stage.reader.sizes)
    stage.reach((240, 200))
    assert len(stage.reader.sizes) == readings
    stage.reach((300, 150), 0.5)
    assert len(stage.reader.sizes) == readings + 1
