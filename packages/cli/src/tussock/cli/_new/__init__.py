"""`tussock new`. Its modules are imported inside the command, so that `--help` starts quickly."""

import click

from .._terminal import harmless


@click.command()
@click.argument("name")
@click.option(
    "--template",
    type=click.Choice(["topdown", "platformer", "grid", "minimal"]),
    default="topdown",
    help="topdown (the default) has a map, a hero and a menu. platformer is seen from the "
    "side. grid is turn-based and also plays in a terminal. minimal is one node.",
)
@click.option(
    "--source",
    metavar="WHERE",
    help="The folder, wheel or URL that the game gets Tussock from. By default, this Tussock's.",
)
def new(name: str, template: str, source: str | None) -> None:
    """Start a game, with its tests and checks, in the folder NAME."""
    import os
    from pathlib import Path

    from .files import project_files, write_new
    from .names import Names
    from .source import HEADLESS_NOTE, find_source

    names = Names.of(name)
    origin = find_source(source)
    write_new(Path(name), project_files(template, names, origin))

    activate = r".venv\Scripts\activate" if os.name == "nt" else "source .venv/bin/activate"
    for line in (
        f"Wrote {name}, a {template} game that gets Tussock from {origin.url}",
        *names.notes,
        *origin.notes,
        *(HEADLESS_NOTE.splitlines() if origin.is_headless else []),
        "",
        "Next:",
        f"  cd {name}",
        "  python -m venv .venv",
        f"  {activate}",
        *(f"  {command}" for command in origin.install_commands),
        "  tussock shot shot.png" if origin.is_headless else f"  python -m {names.package}",
        "  pytest",
    ):
        click.echo(harmless(line))
