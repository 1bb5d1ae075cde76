"""`zonkcam log export`, `delete` and `players`."""

import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from zonkcam import files
from zonkcam.cli.drawing import figures_table
from zonkcam.cli.output import json_option, print_json
from zonkcam.errors import UsageError, ZonkcamError
from zonkcam.journal import Log
from zonkcam.journal.export import FORMATS
from zonkcam.journal.stats import careers
from zonkcam.web import seat


@click.command()
@click.argument("game", default="last")
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="html is one page to send to friends. [default: as --out ends, or json]",
)
@click.option("--out", type=Path, metavar="FILE", help="[default: standard output]")
@click.option("--no-pictures", is_flag=True, help="Leave the pictures of the tray out of the html.")
@json_option
def export(game: str, form: str | None, out: Path | None, no_pictures: bool, as_json: bool) -> None:
    """A game as JSON, CSV or one HTML file."""
    from zonkcam.web import exports  # Jinja is slow to import

    if out and out.exists() and not out.is_file():
        raise UsageError(f"{out} is no file: give --out a file's name, or leave it out for standard output")
    home = files.home()
    ending = out.suffix.lower()[1:] if out else ""
    form = form or (ending if ending in FORMATS else "json")
    content = exports.export(Log(home).load(game), form, None if no_pictures else home)
    if out is None:
        sys.stdout.buffer.write(content)  # as bytes, so that a terminal's encoding cannot spoil a name
        return
    files.write_whole(out, content)
    if as_json:
        print_json({"file": str(out)})
    else:
        click.echo(f"Wrote {out}.")


@click.command()
@click.argument("game", required=False)
@click.option("--all", "everything", is_flag=True, help="Every game.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
def delete(game: str | None, everything: bool, yes: bool, as_json: bool) -> None:
    """Delete a game for good, with its pictures and reports."""
    if everything == (game is not None):
        raise UsageError("name one game, or give --all")
    with closing(seat.Seat(files.home())) as place:
        number = None if game is None else seat.number_of(place.log, game)
        what = "every game" if number is None else f"game {number}"
        if not yes:
            if not (sys.stdin and sys.stdin.isatty()):
                raise UsageError(f"deleting {what} cannot be undone: add --yes")
            if not click.confirm(f"Delete {what} for good, pictures too?", err=True):
                raise ZonkcamError("nothing was deleted")
        answer = seat.delete(place, number)
    if not answer.ok:
        raise ZonkcamError(answer.text)
    if as_json:
        print_json({"deleted": "all" if number is None else number})
    else:
        click.echo(answer.text)


@click.command()
@json_option
def players(as_json: bool) -> None:
    """Each player's record across games."""
    games = Log(files.home()).games()
    found = careers(games)
    if as_json:
        for career in found:
            print_json(asdict(career))
        return
    if not found:
        click.echo("Nobody has played a turn yet. Start a game with `zonkcam play`.")
        return
    governed = any(game.bong for game in games)
    titles = ("games", "wins", "best turn", "busts", "ZonKs", *(("terms", "minutes as governor") if governed else ()))
    table = figures_table(*titles)
    for each in found:
        minutes = round(each.governor_seconds / 60)
        figures = (each.games, each.wins, each.best_turn, each.busts, each.zonks, each.terms, minutes)
        table.add_row(Text(each.name), *map(str, figures[: len(titles)]))
    Console().print(table)
