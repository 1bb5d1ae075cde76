"""Times the pages of a `zonkcam serve` of its own: python -m benchmarks.pages [--games N] [--phones N]"""

import argparse
import asyncio
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import httpx

from benchmarks.pages import party
from zonkcam.game import ZONK
from zonkcam.table import Command, Table, commands

REPEATS = 15


@dataclass(frozen=True)
class Served:
    url: str
    pid: int

    def cpu_s(self) -> float:
        """Unlike the time taken, this means something on a busy machine. Only Linux tells it."""
        with suppress(OSError):
            fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
            return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        return math.nan


@contextmanager
def served(home: Path) -> Iterator[Served]:
    command = [sys.executable, "-m", "zonkcam", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"ZONKCAM_HOME": str(home)}) as server:
        assert server.stdout
        try:
            yield Served(json.loads(server.stdout.readline())["url"], server.pid)
        finally:
            server.terminate()


def review(server: Served, games: int) -> None:
    print(f"review, with {games} games stored")
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        for path in ("/games", f"/games?page={games // 30}", "/games/{}", "/players", "/api/games/{}"):
            seconds, cpu_s = [], server.cpu_s()
            for repeat in range(REPEATS):
                start = time.perf_counter()
                client.get(path.format(games - repeat)).raise_for_status()
                seconds.append(time.perf_counter() - start)
            _print(path.format("N"), seconds, server.cpu_s() - cpu_s)


def whole_game(home: Path) -> Iterator[dict[str, object]]:
    """The requests of one game, worked out on a table of its own."""
    rng = Random(0)
    with Table(home) as table:
        table.do(commands.NewGame(party.NAMES, ZONK))
        while (state := table.view.game) and not state.over:
            move = party.next_move(state, rng)
            table.do(move)
            yield _request(move)


def _request(move: Command) -> dict[str, object]:
    if isinstance(move, commands.ThrowByHand):
        return {"do": "throw", "faces": move.faces + (0,) * move.off}
    return {"do": "bank"}


async def live(server: Served, phones: int, moves: list[dict[str, object]]) -> None:
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60))
        (await client.post("/api/table", json={"do": "new", "players": party.NAMES})).raise_for_status()
        feeds = [(await stack.enter_async_context(client.stream("GET", "/live"))).aiter_lines() for _ in range(phones)]
        shown = max(await asyncio.gather(*(_next_after(feed, 0) for feed in feeds)))
        seconds, cpu_s = [], server.cpu_s()
        for move in moves:
            start = time.perf_counter()
            sent = asyncio.create_task(client.post("/api/table", json=move))
            shown = max(await asyncio.gather(*(_next_after(feed, shown) for feed in feeds)))
            seconds.append(time.perf_counter() - start)
            (await sent).raise_for_status()
    print(f"from sending a move until the last of {phones} phones has it, over the {len(moves)} moves of a game")
    _print("/live", seconds, server.cpu_s() - cpu_s)


async def _next_after(feed: AsyncIterator[str], shown: int) -> int:
    async for line in feed:
        if line.startswith("data:") and (now := int(json.loads(line[5:])["shown"])) > shown:
            return now
    raise RuntimeError("the server hung up")


def _print(name: str, seconds: list[float], cpu_s: float) -> None:
    median, high = statistics.median(seconds), statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    taken = f"median {median * 1000:4.0f}, 95% {high * 1000:4.0f}, most {max(seconds) * 1000:4.0f}"
    print(f"  {name:<16} ms: {taken}; the server's CPU, mean {cpu_s * 1000 / len(seconds):5.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--phones", type=int, default=20)
    options = parser.parse_args()
    games = max(options.games, 30)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        party.stock(home, games)
        moves = list(whole_game(Path(folder, "rehearsal")))
        with served(home) as server:
            review(server, games)
            asyncio.run(live(server, options.phones, moves))


if __name__ == "__main__":
    main()
