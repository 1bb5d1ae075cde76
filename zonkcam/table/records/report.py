"""Reports of a wrong call: the recent past, as one file that replays to the same decisions."""

import io
import json
import zipfile
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import BinaryIO

from zonkcam.errors import ZonkcamError
from zonkcam.game import Event, Rules
from zonkcam.journal import Entry, Record
from zonkcam.journal.codec import decode, encode
from zonkcam.journal.restore import restore
from zonkcam.scene import Phase, Scene
from zonkcam.table.match import Input, Match, Tick
from zonkcam.table.records.version_1 import LabelledScenes, without_old_fields
from zonkcam.table.scorer import Scorer

VERSION = 3
WINDOW_S = 20.0
MAX_STEPS = 2800
QUIET_S = 10.0  # the referee waits on nothing this long, but for the idle pause
MAX_REPORT_BYTES = 16 << 20

_BROKEN = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, LookupError, TypeError, RuntimeError)


@dataclass(frozen=True)
class Step:
    """One input to a match, and the events that it led to."""

    t: float
    given: Input
    events: tuple[Event, ...] = ()
    why: tuple[str, ...] = ()  # the referee's leading stories


@dataclass(frozen=True)
class Report:
    """The recent past of a game, enough to replay the referee's calls."""

    entries: tuple[Entry, ...]  # the game before the first step
    in_view: Scene | None
    steps: tuple[Step, ...]
    faithful: bool = True  # it replayed to the same decisions when it was saved


@dataclass
class _Segment:
    """Steps from a moment between turns, where a new referee usually knows as much as the old one."""

    entries: int
    in_view: Scene | None
    steps: list[Step] = field(default_factory=list)


class Recorder:
    """Keeps the last `MAX_STEPS` of a match, which is far more than `WINDOW_S`."""

    def __init__(self, match: Match, in_view: Scene | None) -> None:
        self._match = match
        self._in_view = in_view
        self._segments = deque([_Segment(len(match.scorer.record.entries), in_view)])
        self._turns = len(match.scorer.game.turns)
        self._last_activity = 0.0

    def before(self, given: Input) -> None:
        state = self._match.scorer.game
        hand_comes = isinstance(given, Scene) and given.phase is Phase.COVERED
        new_turn = len(state.turns) != self._turns and not state.throws
        between_turns = hand_comes and new_turn and not self._match.question()
        if between_turns or len(self._segments[-1].steps) >= MAX_STEPS // 4:
            self._segments.append(_Segment(len(self._match.scorer.record.entries), self._in_view))
            self._turns = len(state.turns)
            while sum(len(segment.steps) for segment in self._segments) > MAX_STEPS * 3 // 4:
                self._segments.popleft()

    def after(self, step: Step) -> None:
        steps = self._segments[-1].steps
        if step.events or not isinstance(step.given, Tick):
            self._last_activity = step.t
        elif steps and steps[-1].t > self._last_activity + QUIET_S:
            steps.pop()
        steps.append(step)
        if isinstance(step.given, Scene) and step.given.phase is Phase.STILL:
            self._in_view = step.given

    def drafts(self) -> Iterator[Report]:
        """Yield reports that cover the last `WINDOW_S`, shortest first. Another thread may take them."""
        segments = [replace(segment, steps=list(segment.steps)) for segment in self._segments]
        return _drafts(tuple(self._match.scorer.record.entries), segments)


def _drafts(entries: tuple[Entry, ...], segments: list[_Segment]) -> Iterator[Report]:
    steps: tuple[Step, ...] = ()
    for segment in reversed(segments):
        steps = (*segment.steps, *steps)
        if segment is segments[0] or steps[-1].t - steps[0].t >= WINDOW_S:
            yield Report(entries[: segment.entries], segment.in_view, steps)


def _choose(rules: Rules, drafts: Iterable[Report]) -> Report:
    """Return the shortest draft that replays to the same decisions. A call can hang on what was seen long before."""
    for draft in drafts:
        if all(now.events == then.events for then, now in replay(rules, draft)):
            return draft
    return replace(draft, faithful=False)


def pack(rules: Rules, drafts: Iterable[Report], frames: Iterable[tuple[float, bytes]]) -> bytes:
    packed, report = io.BytesIO(), _choose(rules, drafts)
    with zipfile.ZipFile(packed, "w") as archive:
        plain = {"version": VERSION, "rules": asdict(rules), "report": encode(report)}
        archive.writestr("report.json", json.dumps(plain), zipfile.ZIP_DEFLATED)
        for t, jpeg in frames:
            archive.writestr(f"frames/{t:010.2f}.jpg", jpeg)
    return packed.getvalue()


def unpack(path: Path) -> tuple[Rules, Report]:
    try:
        with path.open("rb") as file:
            return _unpack(file, path)
    except OSError as error:
        raise ZonkcamError(f"cannot read {path}: {error.strerror or error}; check the path") from error


def _unpack(file: BinaryIO, path: Path) -> tuple[Rules, Report]:
    try:
        with zipfile.ZipFile(file) as archive:
            member = archive.getinfo("report.json")
            if member.file_size > MAX_REPORT_BYTES:
                raise ZonkcamError(f"{path} unpacks to over {MAX_REPORT_BYTES >> 20} MB, so is no zonkcam report")
            # zipfile unpacks any other method with no limit, whatever size the file claims.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ZonkcamError(f"{path} was not packed by zonkcam: take it as it is from the reports folder")
            with archive.open(member) as text:
                plain = json.loads(text.read(MAX_REPORT_BYTES))
        if plain["version"] > VERSION:
            raise ZonkcamError(f"{path} is from a newer zonkcam: upgrade to replay it")
        rules = decode(Rules, {"is": "Rules"} | plain["rules"])
        report = _from_version_1(plain["report"]) if plain["version"] == 1 else decode(Report, plain["report"])
        restore(0, rules, report.entries)
    except _BROKEN as error:
        raise ZonkcamError(f"{path} is no whole zonkcam report: take one from the reports folder") from error
    return rules, report


def _from_version_1(plain: object) -> Report:
    report, scenes = decode(Report, without_old_fields(plain)), LabelledScenes()
    in_view = report.in_view and scenes.with_evidence(report.in_view)
    steps = [
        replace(step, given=scenes.with_evidence(step.given)) if isinstance(step.given, Scene) else step
        for step in report.steps
    ]
    return Report(report.entries, in_view, tuple(steps), report.faithful)


def replay(rules: Rules, report: Report) -> Iterator[tuple[Step, Step]]:
    """Yield each step as it was at the time, and as today's referee takes it."""
    began = report.steps[0].t if report.steps else 0.0
    match = Match(Scorer(Record(0, rules, report.entries), lambda: 0.0), camera=True, t=began)
    match.glance(report.in_view)
    for step in report.steps:
        announced = match.handle(step.t, step.given)
        yield step, replace(step, events=tuple(announced.events), why=announced.why)
