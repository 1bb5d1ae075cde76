"""When the reader is run, and how."""

import threading

import pytest

from zonkcam.scene import Phase
from zonkcam.vision.reader.reading import Reading, Sighting


def test_it_does_not_run_while_nothing_happens(thrown):
    thrown.wait()  # for the second look, after which a face stands
    thrown.reader.sizes.clear()
    thrown.wait(2)
    assert thrown.reader.sizes == []


def test_every_scale_is_searched_until_the_first_throw_and_again_in_a_new_game(thrown):
    assert set(thrown.reader.sizes) == {None}
    thrown.throw([5], [(245, 160)])
    thrown.wait()
    assert thrown.reader.sizes[-1] == pytest.approx(22, abs=2)
    thrown.watcher.new_game()
    thrown.reach((240, 200))
    thrown.leave()
    assert thrown.reader.sizes[-1] is None


def test_one_die_alone_does_not_settle_the_size(stage):
    stage.throw([5])
    stage.wait()
    stage.reach((240, 200))
    stage.leave()
    assert set(stage.reader.sizes) == {None}


def test_a_tray_that_looks_like_a_huge_die_is_none(stage):
    read, giant = stage.reader.read, Sighting(240, 130, 240, (0, 1, 0, 0, 0, 0, 0, 0))
    stage.reader.read = lambda *_: Reading((giant,))
    stage.reach((240, 130))
    stage.wait()
    stage.leave()
    stage.reader.read = read
    stage.throw([1, 2])
    stage.wait()
    assert stage.news() == [{"rolled": [1, 2]}]


def test_other_scales_are_searched_when_something_landed_that_was_not_found(thrown):
    thrown.throw([5], [(245, 160)], size=34)
    thrown.wait()
    assert thrown.news() == [{"rolled": [5]}]


@pytest.mark.parametrize(("doubtful_looks", "sure"), [(1, True), (100, False)])
def test_frames_vote_on_a_doubtful_die(stage, doubtful_looks, sure):
    stage.reader.doubts[2] = doubtful_looks
    stage.throw([1, 2])
    stage.wait(0.5)
    assert [(scene.sure, [die.face for die in scene.dice if not die.sure]) for scene in stage.stills] == [
        (sure, [] if sure else [2])
    ]


def test_a_doubtful_verdict_that_the_reader_only_repeats_is_put_to_the_next_frame(stage):
    stage.reader.doubts[2] = 1
    read, first = stage.reader.read, {}

    def repeating(*given):
        return Reading(tuple(first.setdefault((die.x, die.y), die) for die in read(*given).dice))

    stage.reader.read = repeating
    stage.throw([1, 2])
    stage.wait(0.5)
    assert [die.sure for die in first.values() if die.face == 2] == [False]
    assert [scene.sure for scene in stage.stills] == [True]


def test_a_die_that_reads_better_later_keeps_its_id(stage):
    stage.reader.doubts[2] = 100
    stage.throw([2])
    stage.wait(0.5)
    stage.reader.doubts[2] = 0
    stage.wait(1)
    assert [(die.id, die.sure) for scene in stage.stills for die in scene.dice] == [(1, False), (1, True)]


def test_a_spare_that_is_found_late_is_not_taken_for_a_die_that_went(new_stage):
    stage = new_stage()
    stage.add(440, 60, 2)
    read = stage.reader.read
    stage.reader.read = lambda *args: Reading(tuple(die for die in read(*args).dice if die.x < 400))
    stage.wait(0.5)
    (die,) = stage.throw([2])
    stage.wait()
    stage.news()
    stage.reader.read = read
    stage.pick_up(die)
    stage.leave()
    assert sorted(item for news in stage.news() for item in news.items()) == [("gone", [2]), ("unknown outside", [2])]


def test_a_file_that_ends_as_the_dice_stop_still_gives_them(stage):
    stage.throw([1, 2])
    stage.wait(0.1)
    assert stage.stills == []
    stage.scenes += stage.watcher.finish()
    assert stage.news() == [{"rolled": [1, 2]}]


def test_a_photo_is_always_a_throw(stage):
    stage.add(200, 100, 5)
    scenes = [scene for t in (10.0, 20.0) for scene in stage.watcher.see(t, stage.draw(), photo=True)]
    assert [(scene.photo, scene.dice[0].arrival, len(scene.gone)) for scene in scenes] == [
        (True, "rolled", 0),
        (True, "rolled", 1),
    ]


def test_slow_networks_hold_up_no_frame_and_change_no_order(new_stage):
    stage, go = new_stage(threaded=True), threading.Event()
    stage.wait(0.5)
    stage.scenes += stage.watcher.finish()
    read = stage.reader.read
    stage.reader.read = lambda *args: go.wait(10) and read(*args)
    stage.scenes = []
    stage.throw([1, 2])
    stage.wait(0.4)
    stage.reach((240, 200))
    assert stage.stills == []
    go.set()
    stage.scenes += stage.watcher.finish()
    stage.watcher.close()
    assert [scene.phase for scene in stage.scenes[:4]] == [Phase.COVERED, Phase.ROLLING, Phase.STILL, Phase.COVERED]
    assert stage.news() == [{"rolled": [1, 2]}]
