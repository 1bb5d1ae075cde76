"""python -m benchmarks.coach"""

import random
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import click

from zonkcam import game
from zonkcam.game import PRESETS, Move, Rules, scoring
from zonkcam.game.coach import chances, solver, stakes
from zonkcam.game.coach.advice import advise
from zonkcam.game.coach.odds import odds
from zonkcam.game.coach.review import review
from zonkcam.table import Table, commands

MOST_S = 0.2


@click.command()
@click.option("--turns", default=20_000, type=click.IntRange(1000), help="To simulate under each preset.")
def main(turns: int) -> None:
    """Time the coach, in CPU time, and play by its advice."""
    click.echo(f"{'':<14}{'solve':>9}{'review':>9}{'a turn, solved':>16}{'simulated':>20}")
    held = True
    for rules in PRESETS.values():
        solve_s, value = _solve_cold(rules), stakes.long_run(rules).turn_value
        mean, error = _simulate(replace(rules, opening=0), turns)
        times = f"{solve_s * 1000:>6.0f} ms{_review_s(rules) * 1000:>6.0f} ms"
        click.echo(f"{rules.name:<14}{times}{value:>16.2f}{f'{mean:.1f} ± {error:.1f}':>20}")
        held &= solve_s < MOST_S and abs(mean - value) < 3 * error
    for hints in (False, True):
        click.echo(
            f"The game's thread, for a first throw with hints {'on' if hints else 'off'}: {_throw_ms(hints):.2f} ms"
        )
    sys.exit(not held)


def _forget() -> None:
    for cached in (scoring._score, scoring._best_reading, chances.chances, solver.solve, stakes.long_run):
        cached.cache_clear()


def _solve_cold(rules: Rules) -> float:
    times = []
    for _ in range(5):
        _forget()
        began = time.process_time()
        odds(rules)
        times.append(time.process_time() - began)
    return statistics.median(times)


def _coached(rules: Rules, rng: random.Random, turns: int) -> tuple[game.Game, list[Move]]:
    played: list[Move] = [game.start("ABCD")]
    state = game.replay(rules, played)
    while not state.over and len(state.turns) < turns:
        best = advice.choices[0] if (advice := advise(state)) else None
        faces = rng.choices(range(1, 7), k=best.dice if best else rules.dice)
        played.append(game.bank(state) if best and best.banks else game.throw(state, faces, best and best.keep.dice))
        state = game.advance(state, played[-1])
    return state, played


def _simulate(rules: Rules, turns: int) -> tuple[float, float]:
    """The mean points of a turn, and its standard error."""
    rng, endless = random.Random(0), replace(rules, target=1_000_000_000)
    games = (_coached(endless, rng, 1000)[0] for _ in range(turns // 1000))
    points = [turn.points - turn.penalty for each in games for turn in each.turns]
    return statistics.fmean(points), statistics.stdev(points) / len(points) ** 0.5


def _review_s(rules: Rules) -> float:
    """Of a game of four, with nothing solved beforehand."""
    played = _coached(rules, random.Random(0), 10_000)[1]
    _forget()
    began = time.process_time()
    review(rules, played)
    return time.process_time() - began


def _throw_ms(hints: bool) -> float:
    times = []
    for _ in range(9):
        _forget()
        with tempfile.TemporaryDirectory() as home, Table(Path(home)) as table:
            for command in (commands.NewGame(("A", "B"), game.FARKLE), commands.Hints(hints)):
                table.do(command)
            began = time.thread_time()
            table.do(commands.ThrowByHand((1, 2, 2, 3, 5, 6)))
            times.append(time.thread_time() - began)
    return statistics.median(times) * 1000


if __name__ == "__main__":
    main()
