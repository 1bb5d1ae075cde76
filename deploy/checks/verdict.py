"""How the checks beside this file report."""

import sys


def check(what: str, holds: object) -> None:
    print(f"{'ok' if holds else 'FAILED'}: {what}", flush=True)
    if not holds:
        sys.exit(1)
