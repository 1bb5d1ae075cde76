"""Phones that follow the scoreboard as a browser does, and now and then are put away and taken out again."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice

import httpx

UPDATES_A_VISIT = 150


def browser(url: str) -> httpx.Client:
    return httpx.Client(base_url=url, trust_env=False, timeout=120)


@contextmanager
def following(url: str, phones: int) -> Iterator[Counter[str]]:
    """Once it is left, the counter holds what all the phones received."""
    received: Counter[str] = Counter()
    leaving = threading.Event()
    with ThreadPoolExecutor(phones) as pool:
        followers = [pool.submit(_follow, url, UPDATES_A_VISIT + 17 * n, leaving) for n in range(phones)]
        try:
            yield received
        finally:
            leaving.set()
            with browser(url) as client:  # any change wakes them
                client.post("/api/table", json={"do": "hints_off"})
    for follower in followers:
        received += follower.result()


def _follow(url: str, updates: int, leaving: threading.Event) -> Counter[str]:
    received: Counter[str] = Counter()
    while not leaving.is_set():
        with browser(url) as client, client.stream("GET", "/live") as feed:
            client.get("/").raise_for_status()
            received["visits"] += 1
            for line in islice(filter(lambda line: line.startswith("data:"), feed.iter_lines()), updates):
                received["updates"] += 1
                for picture in re.findall(r"/files/[\w/.-]+", line):
                    received["pictures"] += client.get(picture).is_success
                if leaving.is_set():
                    break
    return received
