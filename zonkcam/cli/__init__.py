"""The `zonkcam` command."""

import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

import click

from zonkcam.errors import UsageError, ZonkcamError
from zonkcam.terminal.messages import complain

# A command's module is imported only when it runs, and holds a click command of the same name.
COMMANDS = {
    "play": "Referee a game, from a camera, a video, images or the keyboard.",
    "demo": "Watch a simulated game go through the camera's pipeline.",
    "calibrate": "Find the tray, save it, and say what to fix in the picture.",
    "doctor": "Try the camera, buttons, lights, buzzer, display and storage, and say what to fix.",
    "log": "Look back at stored games.",
    "serve": "Serve the pages: past games, and a scoreboard for games entered by hand.",
    "rules": "List the presets, print a rules card, or start a file of house rules.",
    "settings": "Show the settings, or write a commented file of them.",
    "score": "Score a throw, and list what may be kept.",
    "odds": "Print the exact odds of a turn, or advise on a throw.",
    "read": "Read the dice in pictures.",
    "watch": "Print the dice each time they come to rest.",
    "replay": "Replay the report of a wrong call.",
    "bench": "Time the dice reader on this machine.",
    "service": "Run a Raspberry Pi as a box that needs no keyboard or screen.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"zonkcam.cli.{cmd_name}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and (nearest := get_close_matches(args[0].lower(), COMMANDS, n=1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {nearest[0]}?")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="zonkcam", message="%(package)s %(version)s")
@click.pass_context
def zonkcam(context: click.Context) -> None:
    """A camera that referees real dice. Start with `zonkcam play`."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 0 done, 2 wrong use, 1 any other failure."""
    _replace_closed_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and its threads spin as they start
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may not fit the terminal's encoding
    try:
        status = zonkcam.main(arguments, prog_name="zonkcam", standalone_mode=False)
        sys.stdout.flush()
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "zonkcam"
        return _fail(f"{error.format_message()} See `{command} --help`.", 2)
    except click.ClickException as error:
        return _fail(error.format_message(), 1)
    except click.Abort:
        return _fail("interrupted", 1)
    except ZonkcamError as error:
        return _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except BrokenPipeError:
        _drop_unwritten_output()
        return 1
    except OSError as error:
        _drop_unwritten_output()
        return _fail(f"{error.filename or 'input or output'}: {error.strerror or error}; check it and try again", 1)
    return status if isinstance(status, int) else 0


def _replace_closed_streams() -> None:
    """Put the null device in the place of each standard stream that was closed before the start."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115


def _drop_unwritten_output() -> None:
    """Discard what standard output cannot take, as Python would fail on it once more when it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> int:
    complain(message)
    return status
