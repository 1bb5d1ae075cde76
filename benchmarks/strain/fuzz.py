"""Coverage-guided fuzzing of the parsers, with atheris (`pip install -e '.[fuzz]'`)."""

import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import click

PARSERS = ("keyboard", "rules", "settings", "presses", "tray", "order", "log", "report", "zip")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(PARSERS))
@click.option("--runs", default=10_000, type=click.IntRange(1), help="Inputs for each parser.")
@click.option("--seed", default=1)
def fuzz(names: tuple[str, ...], runs: int, seed: int) -> None:
    """Any exception but the product's own one-line error is a finding."""
    findings = 0
    for name in names or PARSERS:
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", __name__, name, folder, f"-runs={runs}", f"-seed={seed}"]
            ran = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
            if ran.returncode:
                findings += 1
                inputs = [path.read_bytes() for path in Path(folder).glob("found-*")]
                click.echo(f"{name}: FAILED on {inputs}\n{ran.stdout[-1500:] or ran.stderr[-1500:]}")
            else:
                click.echo(f"{name:<10}{next(line for line in ran.stderr.splitlines() if 'DONE' in line)}")
    if findings:
        raise click.ClickException(f"{findings} of the parsers failed")


def _fuzz_one(name: str, folder: Path, flags: list[str]) -> None:
    import atheris

    with atheris.instrument_imports(include=["zonkcam"]):
        from benchmarks.strain.parsers import TARGETS, WORDS
        from zonkcam.errors import ZonkcamError

    parse, seeds = TARGETS[name]
    (corpus := folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    escaped = ("".join(map("\\x{:02x}".format, word)) for word in WORDS)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))

    def attempt(data: bytes) -> None:
        with suppress(ZonkcamError):
            parse(data, folder)

    options = [f"-dict={folder}/words", f"-artifact_prefix={folder}/found-", "-timeout=60", "-rss_limit_mb=1024"]
    atheris.Setup([sys.argv[0], str(corpus), *options, *flags], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    _fuzz_one(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
