import os
import struct
from pathlib import Path

import cv2
import numpy as np
import pytest

from zonkcam.devices.cameras.sources import open_source
from zonkcam.devices.cameras.webcam import without_secrets
from zonkcam.errors import ZonkcamError
from zonkcam.vision.reader.images import load_image

MEDIA = Path(__file__).parents[2] / "fixtures/media"


def write_video(path, frames=20, fps=10, codec="mp4v"):
    """Noise, with a red corner at the top left."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*codec), fps, (96, 64))
    rng = np.random.default_rng(0)
    for _ in range(frames):
        image = rng.integers(90, 160, (64, 96, 3), dtype=np.uint8)
        image[:16, :16] = (0, 0, 255)
        writer.write(image)
    writer.release()
    return path


def frames_of(path):
    with open_source(str(path), load_image) as source:
        assert not source.live
        return list(source)


def is_red(pixel):
    return pixel[2] > 200 and pixel[0] < 60


def test_a_video_gives_every_frame_on_its_own_clock(tmp_path):
    frames = frames_of(write_video(tmp_path / "a.mp4"))
    assert [frame.t for frame in frames] == pytest.approx([n / 10 for n in range(20)])
    assert is_red(frames[0].image[5, 5]) and not frames[0].photo


def test_frames_that_are_not_needed_are_left_out_and_the_rest_are_the_same(tmp_path):
    path, frames = write_video(tmp_path / "a.mp4"), []
    with open_source(str(path), load_image) as source:
        for frame in source:
            frames.append(frame)
            source.needless_before = frame.t + 0.25
    every_third = frames_of(path)[::3]
    assert [frame.t for frame in frames] == [frame.t for frame in every_third]
    assert all(np.array_equal(one.image, other.image) for one, other in zip(frames, every_third, strict=True))


def test_a_phones_portrait_video_is_turned_upright(tmp_path):
    path = write_video(tmp_path / "a.mp4")
    data = path.read_bytes()
    matrix = data.index(b"tkhd") + 44
    quarter_turn = struct.pack(">9i", 0, 65536, 0, -65536, 0, 0, 0, 0, 1 << 30)
    path.write_bytes(data[:matrix] + quarter_turn + data[matrix + 36 :])
    image = frames_of(path)[0].image
    assert image.shape == (96, 64, 3) and is_red(image[5, -5])


@pytest.mark.parametrize("name", ["Zoë's 100%d throw: 1.MP4", "no suffix", os.fsdecode(b"caf\xe9.mp4")])
def test_odd_names(tmp_path, monkeypatch, name):
    try:
        write_video(tmp_path / "a.mp4").rename(tmp_path / name)
    except OSError:
        pytest.skip("this file system refuses the name")
    monkeypatch.chdir(tmp_path)
    assert len(frames_of(name)) == 20


def test_a_video_that_is_cut_short_plays_what_it_has_and_says_so(tmp_path, capfd):
    path = write_video(tmp_path / "a.avi", frames=60, codec="MJPG")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    frames = []
    with pytest.raises(ZonkcamError, match=r"cut short at .* of 6\.0 s"):
        frames.extend(open_source(str(path), load_image))
    assert 20 < len(frames) < 35
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mp4", None, "there is no file"),
        ("a.mp4", b"", "is empty"),
        ("a.mp4", b"\0\0\0\x18ftypisom" + bytes(500), "no image or video"),
        ("notes.txt", b"1 2 2 5 6\nbank\n" * 400, "no image or video"),
        ("a.jpg", b"not a picture", "a.jpg"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, capfd, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(ZonkcamError, match=cause) as caught:
        frames_of(tmp_path / name)
    assert "\n" not in str(caught.value)
    assert capfd.readouterr().err == ""


def test_closing_ends_a_video_without_complaint(tmp_path):
    source = open_source(str(write_video(tmp_path / "a.mp4")), load_image)
    frames = iter(source)
    next(frames)
    source.close()
    assert list(frames) == []


def test_a_folder_is_a_photo_each_in_the_order_that_people_count(tmp_path):
    for name, level in [("throw10.png", 10), ("Throw2.PNG", 2), ("throw1.png", 1), ("._throw1.png", 99)]:
        (tmp_path / name).write_bytes(cv2.imencode(".png", np.full((40, 40), level, np.uint8))[1].tobytes())
    (tmp_path / "notes.txt").write_text("mine")
    frames = frames_of(tmp_path)
    assert [frame.image[0, 0, 0] for frame in frames] == [1, 2, 10]
    assert all(frame.photo for frame in frames) and frames[0].t < frames[1].t < frames[2].t


def test_an_image_is_known_by_its_content(tmp_path):
    (tmp_path / "download").write_bytes(cv2.imencode(".jpg", np.zeros((40, 40), np.uint8))[1].tobytes())
    assert [frame.photo for frame in frames_of(tmp_path / "download")] == [True]


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(ZonkcamError, match="no images"):
        frames_of(tmp_path)


@pytest.mark.parametrize(("name", "frames"), [("trimmed.mp4", 30), ("long-sound.mkv", 20)])
def test_a_video_with_fewer_frames_than_its_length_is_whole(name, frames):
    assert len(frames_of(MEDIA / name)) == frames


@pytest.mark.parametrize("name", ["trimmed.mp4", "long-sound.mkv"])
def test_such_a_video_is_still_known_when_it_is_cut_short(tmp_path, name):
    (tmp_path / name).write_bytes((MEDIA / name).read_bytes()[:-400])
    with pytest.raises(ZonkcamError, match="cut short"):
        frames_of(tmp_path / name)


def test_a_codec_that_cannot_be_decoded_is_named():
    with pytest.raises(ZonkcamError, match=r"holds AV1 video.*H\.264"):
        frames_of(MEDIA / "av1.mp4")


@pytest.mark.parametrize("name", ["portrait.heic", "portrait.avif"])
def test_a_phones_photo_is_read_upright(name):
    (frame,) = frames_of(MEDIA / name)
    assert frame.photo and frame.image.shape == (96, 64, 3) and is_red(frame.image[5, -5])


def test_read_and_play_take_each_photo_of_a_folder_once(zonkcam, tmp_path):
    (folder := tmp_path / "photos").mkdir()
    for name in ("1.jpg", "1.read.jpg", "1.DNG", "1.CR2", "1.heic", "10.jpg"):
        (folder / name).write_bytes(cv2.imencode(".jpg", np.zeros((40, 40), np.uint8))[1].tobytes())
    (folder / "2.HEIC").write_bytes((MEDIA / "portrait.heic").read_bytes())
    (folder / "logo.svg").write_text("<svg/>")
    assert [Path(line["image"]).name for line in zonkcam("read", folder, "--json").lines] == [
        "1.jpg",
        "2.HEIC",
        "10.jpg",
    ]
    assert [frame.image.shape[0] for frame in frames_of(folder)] == [40, 96, 40]


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("rtsp://cam:554/live/main.sdp", "rtsp://cam:554/live/main.sdp"),
        ("rtsp://me:secret@cam/live", "rtsp://cam/live"),
        ("rtsp://me:se/cr?e@t@cam/live", "rtsp://cam/live"),
        ("rtsp://cam:554/user=me&password=secret&channel=1", "rtsp://cam:554"),
        ("http://[::1]/cgi/video;password=secret", "http://[::1]/cgi"),
        ("http://cam/video?user=me@home&password=secret", "http://cam/video"),
    ],
)
def test_a_streams_name_has_no_password(url, shown):
    assert without_secrets(url) == shown


def test_srt_is_refused_as_opencv_lacks_it():
    with pytest.raises(ZonkcamError, match="cannot read SRT"):
        open_source("SRT://127.0.0.1:9", load_image)
