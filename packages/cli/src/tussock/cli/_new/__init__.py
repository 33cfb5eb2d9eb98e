"""`tussock new`. What does the work is imported inside the command, so that help is instant."""

import click

from .._terminal import harmless


@click.command()
@click.argument("name")
@click.option(
    "--template",
    type=click.Choice(["topdown", "grid", "minimal"]),
    default="topdown",
    help="topdown (the default) has a map, a hero and a menu. grid is turn-based and also plays "
    "in a terminal. minimal is one node.",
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
    from .source import given_source, installed_source

    names = Names.of(name)
    origin = installed_source() if source is None else given_source(source)
    write_new(Path(name), project_files(template, names, origin))

    activate = r".venv\Scripts\activate" if os.name == "nt" else "source .venv/bin/activate"
    for line in (
        f"Wrote {name}, a {template} game that gets Tussock from {origin.url}",
        *names.notes,
        *origin.notes,
        "",
        "Next:",
        f"  cd {name}",
        "  python -m venv .venv",
        f"  {activate}",
        *(f"  {command}" for command in origin.install_commands),
        f"  python -m {names.package}",
        "  pytest",
    ):
        click.echo(harmless(line))
