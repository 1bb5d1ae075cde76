"""`zonkcam settings`."""

import click

from zonkcam import files
from zonkcam.cli.output import write_new
from zonkcam.settings import FILE_NAME, Settings, template


@click.command()
@click.option("--write", is_flag=True, help="Write a commented file to edit, unless there is one.")
def settings(write: bool) -> None:
    """Check the settings file, and show every setting as it stands."""
    path = files.home() / FILE_NAME
    if write:
        write_new(path, template(), "zonkcam settings", as_json=False)
        return
    text = template(Settings.load(path.parent))
    click.echo(f"# From {path}" if path.exists() else f"# The defaults. `zonkcam settings --write` makes {path}")
    click.echo(text, nl=False)
