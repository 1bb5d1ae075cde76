"""Ten times the usual size: time and memory must grow no faster than the job."""

import json
import random
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from benchmarks.strain.metered import Ran, run
from benchmarks.strain.typist import typed
from zonkcam import game
from zonkcam.journal import Record, store
from zonkcam.table.scorer import Scorer

PLAY = ("play", "--source", "keyboard", "--json")
START, WHOLE = "play, no move", "play, to the last move"
SLACK = 1.25  # for the noise in a CPU time


@click.command()
def scale() -> None:
    """Compare 4 players to 10,000 with 40 to 100,000, and 1,000 stored games with 10,000."""
    with tempfile.TemporaryDirectory() as folder:
        usual, large = Path(folder, "usual"), Path(folder, "large")
        (few, short), (many, long) = _one_game(usual, 4, 10_000), _one_game(large, 40, 100_000)
        held = _compare(f"{few:,} moves", f"{many:,} moves", many / few, short, long)
        click.echo(f"A move, start-up aside: {_move_ms(short, few):.1f} ms and {_move_ms(long, many):.1f} ms.")
        held &= _compare("1,000 games", "10,000 games", 10, _stored(usual, 1000), _stored(usual, 10_000))
    if not held:
        raise click.ClickException("something grew faster than the job")


def _one_game(home: Path, players: int, target: int) -> tuple[int, dict[str, Ran]]:
    names, record = [f"Player {seat}" for seat in range(players)], Record(0, replace(game.ZONK, target=target))
    Scorer(record, lambda: 0.0).play(game.start(names))
    *lines, last = (line for line, _ in typed(record, random.Random(0)))
    script = home.with_suffix(".txt")
    script.write_text("\n".join(lines))
    idle = run(home.with_suffix(".idle"), *PLAY)
    ran = {START: idle, WHOLE: run(home, *PLAY, "--players", ",".join(names), "--target", target, typed=script)}
    script.write_text(last)
    ran["play --resume, and win"] = won = run(home, *PLAY, "--resume", typed=script)
    assert record.game.winner and json.loads(won.out.splitlines()[-1])["winner"] == record.game.winner.name
    for command in ("log show last --json", "log luck --json", "log export last --format csv"):
        ran[command] = run(home, *command.split())
    return len(lines) + 1, ran


def _move_ms(ran: dict[str, Ran], moves: int) -> float:
    return (ran[WHOLE].cpu_s - ran[START].cpu_s) / moves * 1000


def _stored(home: Path, games: int) -> dict[str, Ran]:
    """With the log's first game copied until it holds so many."""
    with closing(store.connect(home / store.FILE_NAME, "mode=rw")) as db, db:
        for number in range(store.last_id(db) + 1, games + 1):
            copy = "SELECT ?1, rules, finished, json_set(listing, '$.id', ?1) FROM games WHERE id = 1"
            db.execute(f"INSERT INTO games {copy}", (number,))
            db.execute("INSERT INTO entries SELECT ?, position, entry FROM entries WHERE game = 1", (number,))
    click.echo(f"\n{games:,} games take {(home / store.FILE_NAME).stat().st_size / 1e6:.0f} MB on disk.", nl=False)
    commands = ("log list --json", "log show 1 --json", "log players --json", "log dice --json")
    ran = {command: run(home, *command.split()) for command in commands}
    assert len(ran[commands[0]].out.splitlines()) == games
    return ran | {"play, to the first throw": run(home, *PLAY)}


def _compare(usual: str, large: str, job: float, small: dict[str, Ran], big: dict[str, Ran]) -> bool:
    click.echo(f"\n{f'the job grows {job:.0f} times':<30}{usual:>20}{large:>20}{'CPU grows':>12}")
    held = True
    for name, before in small.items():
        after = big[name]
        cells = "".join(f"{each.cpu_s:>10.2f} s{each.peak_mb:>5.0f} MB" for each in (before, after))
        click.echo(f"{name:<30}{cells}{after.cpu_s / before.cpu_s:>12.1f}")
        held &= before.status == after.status == 0
        held &= max(after.cpu_s / before.cpu_s, after.peak_mb / before.peak_mb) <= job * SLACK
    return held
