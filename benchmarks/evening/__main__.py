"""python -m benchmarks.evening"""

import tempfile
from pathlib import Path

import click

from benchmarks.evening import growth
from benchmarks.evening.party import Evening
from benchmarks.evening.phones import browser, following
from benchmarks.evening.rig import Usage, switched_on


@click.command()
@click.option("--throws", default=2000, type=click.IntRange(8), show_default=True)
@click.option("--phones", default=4, type=click.IntRange(1, 32), show_default=True)
@click.option(
    "--keep", type=click.Path(file_okay=False, path_type=Path), help="A new folder to keep the box's home in."
)
def evening(throws: int, phones: int, keep: Path | None) -> None:
    """Play game after game on `zonkcam service`, and fail if what it uses grows. Linux only.

    The verdict means little for fewer than a thousand throws.
    """
    if keep and keep.exists():
        raise click.UsageError(f"{keep} exists: name a new folder")
    with tempfile.TemporaryDirectory() as scratch:
        home = (keep or Path(scratch, "home")).resolve()
        home.mkdir(parents=True)
        faults = _spend(home, throws, phones)
    if faults:
        raise click.ClickException("; ".join(faults))
    click.echo("Nothing grew.")


def _spend(home: Path, throws: int, phones: int) -> list[str]:
    usages: list[Usage] = []

    def note(thrown: int) -> None:
        usages.append(used := rig.usage(thrown))
        if thrown % 50 == 0:
            click.echo(
                f"{thrown} throws, {used.memory_mb:.1f} MB (at most {used.peak_mb:.1f}), {used.cpu_s:.0f} CPU s",
                err=True,
            )

    with switched_on(home) as rig, following(rig.url, phones) as received, browser(rig.url) as phone:
        party = Evening(rig, phone, note)
        party.play(throws)
        usages[-1] = rig.usage(throws)  # with the last game's review
    click.echo(f"{party.throws} throws, {party.mended} corrected by hand; {party.games} games, {party.won} won")
    click.echo(f"{party.t / 3600:.1f} hours at the table, in {party.frames} frames")
    click.echo(f"{phones} phones: " + ", ".join(f"{count} {name}" for name, count in received.items()))
    click.echo("{lights} changes of light, {buzzer} of sound, {display} bytes to the display".format(**rig.outputs))
    _print_usage(usages)
    counts = rig.outputs | {name: received[name] for name in ("updates", "pictures")}
    return [*growth.faults(usages), *(f"the count of {name} is 0" for name, count in counts.items() if not count)]


def _print_usage(usages: list[Usage]) -> None:
    click.echo("to throw  memory MB  heap MB  threads  open files  CPU ms a throw")
    for part in growth.quarters(usages):
        memory = f"{part.memory_mb:10.1f} {part.heap_mb:8.1f}"
        click.echo(f"{part.until:8} {memory} {part.threads:8.0f} {part.files:11.0f} {part.cpu_ms:15.0f}")
    heap, threads, files = (max(getattr(each, name) for each in usages) for name in ("heap_mb", "threads", "files"))
    click.echo(f"at most  {usages[-1].peak_mb:10.1f} {heap:8.1f} {threads:8} {files:11}")


evening()
