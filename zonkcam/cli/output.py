"""What every command prints with."""

import json
import unicodedata
from collections.abc import Mapping

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines and nothing else.")


def print_json(line: Mapping[str, object]) -> None:
    click.echo(json.dumps(line))


def complain(message: str) -> None:
    """One line on standard error, whatever the message quotes."""
    line = "".join(" " if unicodedata.category(character) in ("Cc", "Cs") else character for character in message)
    click.echo(f"zonkcam: {line}", err=True)
