"""Runs `zonkcam` in a process of its own, and tells its CPU time and peak memory."""

import json
import os
import re
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from zonkcam.cli import main


@dataclass(frozen=True)
class Ran:
    status: int
    out: str
    err: str
    cpu_s: float
    peak_mb: float


def start(home: Path, arguments: Sequence[object], typed: Path, cap_mb: int) -> "subprocess.Popen[str]":
    home.mkdir(exist_ok=True)
    command = [sys.executable, "-m", __name__, str(cap_mb), *map(str, arguments)]
    # A thread a core would each reserve address space, which is what the cap counts.
    env = os.environ | {"ZONKCAM_HOME": str(home), "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}
    with typed.open() as stdin:
        return subprocess.Popen(
            command, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=env, text=True
        )


def finish(process: "subprocess.Popen[str]") -> Ran:
    out, err = process.communicate(timeout=3600)
    err, _, used = err.rpartition("\0")
    return Ran(process.returncode, out, err, *json.loads(used))


def run(home: Path, *arguments: object, typed: Path = Path(os.devnull), cap_mb: int = 4096) -> Ran:
    return finish(start(home, arguments, typed, cap_mb))


def _meter(cap_mb: int, arguments: Sequence[str]) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (cap_mb << 20, cap_mb << 20))
    try:
        status = main(arguments)
    except Exception:
        sys.excepthook(*sys.exc_info())
        status = 70
    # getrusage's peak would be the parent's, where that is larger.
    peak_kb = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    print("\0" + json.dumps([time.process_time(), int(peak_kb) / 1024]), file=sys.stderr)
    sys.exit(status)


if __name__ == "__main__":
    _meter(int(sys.argv[1]), sys.argv[2:])
