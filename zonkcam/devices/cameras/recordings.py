"""Sources that run on their own clock and drop nothing that is needed: a video, an image, a folder of images."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import cast

import cv2

from zonkcam.devices.cameras.capture import open_ffmpeg
from zonkcam.devices.cameras.containers import is_cut_short
from zonkcam.devices.cameras.frames import Frame, Pixels, Source
from zonkcam.devices.cameras.photo_files import photos_in
from zonkcam.errors import ZonkcamError

LoadImage = Callable[[Path], Pixels]

PHOTO_INTERVAL_S = 10.0
MAX_VIDEO_PIXELS = 4096 * 2304
_USUAL_FPS = 30.0
# So many unreadable frames in a row are the end of the video. Each try at a stream may take seconds.
_DAMAGED_IN_A_STREAM, _DAMAGED_IN_A_FILE = 30, 3000
_TEXT_CODEC = int.from_bytes(b"ansi", "little")  # FFmpeg will play a text file as a film of a terminal


class Video(Source):
    """A source that reads a video file, on the file's own clock."""

    def __init__(self, capture: cv2.VideoCapture, name: str, path: Path | None = None) -> None:
        self.name, self._capture, self._closed, self._path = name, capture, False, path
        if not capture.isOpened() or capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_CODEC:
            raise ZonkcamError(f"{name} is no image or video, or is cut short: copy it again, or save it as H.264")
        if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_VIDEO_PIXELS:
            raise ZonkcamError(f"{name} is larger than 4K: save it at a lower resolution")
        self._codec = _codec(capture)
        fps = capture.get(cv2.CAP_PROP_FPS)
        self._interval = 1 / (fps if math.isfinite(fps) and fps > 0 else _USUAL_FPS)
        self._length = capture.get(cv2.CAP_PROP_FRAME_COUNT) * self._interval

    @classmethod
    def open(cls, path: Path) -> "Video":
        address = str(path.absolute())  # FFmpeg would take a relative "a:b.mp4" for a URL
        if address.isprintable():
            return cls(open_ffmpeg(address), str(path), path)
        with path.open("rb") as file:  # OpenCV cannot take a name that is not UTF-8
            return cls(open_ffmpeg(f"/dev/fd/{file.fileno()}"), ascii(str(path)), path)

    def __iter__(self) -> Iterator[Frame]:
        t = None
        try:
            while not self._closed and self._grab():
                stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                t = 0.0 if t is None else stamp if stamp > t else t + self._interval
                if t >= self.needless_before and (image := self._capture.retrieve()[1]) is not None:
                    yield Frame(t, cast(Pixels, image))
        finally:
            self._capture.release()
        if not self._closed:
            self._check_whole(t)

    def close(self) -> None:
        self._closed = True

    def _grab(self) -> bool:
        """Decode the next sound frame, and return whether there was one. Its colours are converted only on demand."""
        return any(self._capture.grab() for _ in range(_DAMAGED_IN_A_FILE if self._path else _DAMAGED_IN_A_STREAM))

    def _check_whole(self, last: float | None) -> None:
        lacks_its_end = self._path is None or is_cut_short(self._path)
        if last is None and (lacks_its_end or not self._codec):
            raise ZonkcamError(f"{self.name} has no frames that can be decoded: copy it again, or save it as H.264")
        if last is None:
            raise ZonkcamError(f"{self.name} holds {self._codec} video that cannot be decoded: save it again as H.264")
        if lacks_its_end and last + self._interval < 0.9 * self._length - 0.5:
            raise ZonkcamError(f"{self.name} is cut short at {last:.1f} s of {self._length:.1f} s: copy it again")


def _codec(capture: cv2.VideoCapture) -> str:
    code = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little").strip(b"\0 ")
    return code.decode().upper().replace("AV01", "AV1") if code.isalnum() else ""


class Photos(Source):
    """A source of still images, each of which is a throw."""

    def __init__(self, paths: Sequence[Path], load: LoadImage, name: str) -> None:
        self.name, self._paths, self._load, self._closed = name, paths, load, False

    @classmethod
    def in_folder(cls, folder: Path, load: LoadImage) -> "Photos":
        paths = photos_in(folder)
        if not paths:
            raise ZonkcamError(f"{folder} has no images in it: name a folder of JPEG or PNG files, or a video")
        return cls(paths, load, str(folder))

    def __iter__(self) -> Iterator[Frame]:
        for number, path in enumerate(self._paths):
            if self._closed:
                return
            yield Frame(number * PHOTO_INTERVAL_S, self._load(path), photo=True)

    def close(self) -> None:
        self._closed = True
