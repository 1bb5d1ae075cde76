"""Starts the box in a process of its own, shows it frames, and reads what it uses from /proc."""

import json
import mmap
import os
import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from zonkcam.sim.background import SHAPE, Image

PATIENCE_S = 120
UNIT = Path(__file__).parents[2] / "deploy/units/zonkcam.service"


@dataclass(frozen=True)
class Usage:
    throws: int
    cpu_s: float
    memory_mb: float
    peak_mb: float
    heap_mb: float  # without the libraries' pages, which the kernel may drop, and so hide a leak
    threads: int
    files: int


class Rig:
    def __init__(self, pid: int, wire: IO[str], film: mmap.mmap) -> None:
        self._proc, self._wire, self._film = Path(f"/proc/{pid}"), wire, film
        self._image: Image | None = None
        self.url: str = self._hear()["url"]
        self.outputs: dict[str, int] = self._hear()

    def show(self, t: float, image: Image, down: list[str]) -> None:
        """Returns when the box has dealt with it. `down` names the buttons that are held."""
        changed, self._image = image is not self._image, image
        if changed:
            self._film[:] = image.data
        print(json.dumps({"t": t, "changed": changed, "down": down}), file=self._wire, flush=True)
        self.outputs = self._hear()

    def usage(self, throws: int) -> Usage:
        status = {name: int(n) for name, n in re.findall(r"(\w+):\s*(\d+)", (self._proc / "status").read_text())}
        times = (self._proc / "stat").read_text().rpartition(")")[2].split()[11:13]
        cpu_s = sum(map(int, times)) / os.sysconf("SC_CLK_TCK")
        files = len(list((self._proc / "fd").iterdir()))
        memory, peak, heap = (status[name] / 1024 for name in ("VmRSS", "VmHWM", "RssAnon"))
        return Usage(throws, cpu_s, memory, peak, heap, status["Threads"], files)

    def _hear(self) -> Any:
        if not (line := self._wire.readline()):
            raise RuntimeError("the box has stopped")
        return json.loads(line)


@contextmanager
def switched_on(home: Path) -> Iterator[Rig]:
    """What the box prints goes to `printed.txt` in its home."""
    (home / "settings.toml").write_text('[pages]\nhost = "127.0.0.1"\n')
    env = {name: value for name, value in os.environ.items() if not name.startswith(("MALLOC_", "NOTIFY_", "RUNTIME_"))}
    env |= {"ZONKCAM_HOME": str(home)} | dict(re.findall(r"(MALLOC_\w+)=(\d+)", UNIT.read_text()))
    env["OPENBLAS_NUM_THREADS"] = "1"  # as the command sets it, but the stand-ins load NumPy first
    ours, theirs = socket.socketpair()
    ours.settimeout(PATIENCE_S)
    with ours, os.fdopen(os.memfd_create("film"), "r+b") as film, (home / "printed.txt").open("w") as printed:
        film.truncate(SHAPE[0] * SHAPE[1] * 3)
        shared = theirs.fileno(), film.fileno()
        command = [sys.executable, "-m", "benchmarks.evening.box", *map(str, (*shared, *SHAPE))]
        with theirs:
            box = subprocess.Popen(command, cwd=Path(__file__).parents[2], env=env, stdout=printed, pass_fds=shared)
        try:
            with ours.makefile("rw") as wire, mmap.mmap(film.fileno(), 0) as memory:
                yield Rig(box.pid, wire, memory)
            ours.shutdown(socket.SHUT_WR)
            if box.wait(PATIENCE_S):
                raise RuntimeError(f"the box ended with status {box.returncode}")
        finally:
            box.kill()
            box.wait()
