import json
import sys
from dataclasses import dataclass

import pytest

from zonkcam.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ZONKCAM_HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def zonkcam(home, tmp_path, monkeypatch, capsys):
    def run(*arguments, typed=""):
        (tmp_path / "typed").write_bytes(typed.encode() if isinstance(typed, str) else typed)
        with (tmp_path / "typed").open() as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            status = main([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run
