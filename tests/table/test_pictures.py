import cv2
import numpy as np
import pytest

from zonkcam.scene import Arrival, Die, Phase, Scene
from zonkcam.table.records.pictures import CallPictures
from zonkcam.table.records.store import FileStore

TRAY = ((300.0, 100.0), (900.0, 100.0), (900.0, 600.0), (300.0, 600.0))
DIE = Die(1, 800, 200, 40, 1, 0.0, True, True, Arrival.ROLLED)


@pytest.mark.parametrize("later_rests", [0, 1, 2])
def test_a_picture_shows_its_dice_though_they_have_been_picked_up(tmp_path, later_rests):
    bare = np.full((721, 1281, 3), 60, np.uint8)
    thrown = bare.copy()
    thrown[180:220, 780:820] = 250
    store = FileStore(tmp_path, 1 << 20, patient=True)
    pictures = CallPictures(store)
    pictures.rest(Scene(0.0, Phase.STILL, (DIE,), TRAY), thrown)
    for t in range(later_rests):
        pictures.rest(Scene(t + 1.0, Phase.STILL, (), TRAY), bare)
    name, (mark,) = pictures.keep("pictures/1/1-1.jpg", [DIE])
    store.close()
    picture = cv2.imread(str(tmp_path / name))
    assert picture.shape == (551, 640, 3)
    rows, columns = np.nonzero(picture[..., 1] > 155)
    assert (columns.mean() / 640, rows.mean() / 551) == pytest.approx((mark.x, mark.y), abs=0.004)
