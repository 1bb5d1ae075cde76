"""Input past each stated limit must be refused in one line, quickly, under a cap on memory."""

import http.client
import json
import os
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import click

from benchmarks.strain import metered
from benchmarks.strain.metered import Ran

CAP_MB = 768  # of address space, over half of which OpenCV's libraries map and never touch
MOST_MB = 150  # of memory
MOST_CPU_S = 2.0
HUGE = 2 << 30
PLAY = ("play", "--source", "keyboard", "--json")


@click.command()
def limits() -> None:
    """Go past each limit that the manual states."""
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, cause, ran in _cases(Path(folder)):
            lines = ran.err.strip().replace(folder, "").splitlines()
            held = len(lines) == 1 and cause in lines[0] and ran.cpu_s < MOST_CPU_S and ran.peak_mb < MOST_MB
            failed += not held
            click.echo(f"{'ok    ' if held else 'FAILED'} {name:<30}{ran.cpu_s:>5.2f} s{ran.peak_mb:>5.0f} MB")
            click.echo(f"         {lines[-1] if lines else 'no message'}")
    if failed:
        raise click.ClickException(f"{failed} of the limits did not hold")


def _cases(folder: Path) -> Iterator[tuple[str, str, Ran]]:
    """A name, words that the refusal must hold, and the run."""

    def run(*arguments: object, typed: Path = Path(os.devnull), home: str = "home") -> Ran:
        return metered.run(folder / home, *arguments, typed=typed, cap_mb=CAP_MB)

    def file(name: str, content: str | bytes, size: int = 0) -> Path:
        (path := folder / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.truncate(path, size or len(content))
        return path

    huge, small = file("huge", "1 2 3", HUGE), file("small.png", _png(64))
    file("other/settings.toml", "[game]", HUGE)
    yield "a 900-megapixel image", "megapixels", run("read", file("a.png", _png(30_000)))
    yield "a 121-megapixel image", "megapixels", run("read", file("b.png", _png(11_000)))
    yield "an 8K video", "4K", run("watch", file("8k.y4m", "YUV4MPEG2 W7680 H4320 F30:1 Cmono\nFRAME\n", 1 << 25))
    yield "house rules of 2 GB", "too large", run("rules", huge)
    yield "a key of 30,000 parts", "key = value", run("rules", file("deep.toml", "a." * 30_000 + "a = 1"))
    yield "settings of 2 GB", "too large", run("settings", home="other")
    yield "a tray of 2 GB", "too large", run("read", small, "--tray", huge)
    yield "presses of 2 GB", "too large", run("play", "--source", small, "--presses", huge)
    yield "a report that unpacks to 256 MB", "report", run("replay", _bloated_report(folder / "report.zip"))
    yield "a typed line of 256 MB", "at most 1000", run(*PLAY, typed=file("line", "1", 1 << 28))
    yield "a saying of 900 characters", "at most 120", run(*PLAY, typed=file("say", f"22346\nsay {'x' * 900}"))
    yield "a name of 100,000 characters", "at most 32", run(*PLAY, "--players", "x" * 100_000)
    yield "10,000 players", "1 to 50", run(*PLAY, "--players", ",".join(map(str, range(10_000))))
    yield "a target of 5,000 digits", "whole number", run(*PLAY, "--target", "9" * 5000)
    yield (
        "rules too large to solve",
        "coach",
        run("odds", "--rules", file("r.toml", "base='farkle'\nstraight=999999999")),
    )
    yield "a request of 256 MB", "at most 16 KB", _long_request(folder / "home")


def _png(side: int) -> bytes:
    """Black, at one bit a pixel, so that it is small on disk."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header, rows = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0), zlib.compress(bytes((side // 8 + 1) * side), 1)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def _bloated_report(path: Path) -> Path:
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("report.json", "w") as file,
    ):
        file.write(b"[")
        for _ in range(256):
            file.write(b"[],\n" * (1 << 18))
    return path


def _long_request(home: Path) -> Ran:
    """To a server of its own, with the answer in place of standard error."""
    server = metered.start(home, ("serve", "--port", 0, "--json"), Path(os.devnull), CAP_MB)
    try:
        assert server.stdout
        address = urlsplit(json.loads(server.stdout.readline())["url"]).netloc
        with closing(http.client.HTTPConnection(address, timeout=60)) as connection:
            with suppress(ConnectionError):  # it hangs up long before the end
                connection.request("POST", "/api/table", [b" " * (1 << 20)] * 256, {"Content-Type": "application/json"})
            answer = json.load(connection.getresponse())["text"]
    finally:
        server.terminate()
    return replace(metered.finish(server), err=answer)
