"""`tussock doctor`. No device's library is loaded in this process, and no game is run."""

from __future__ import annotations

import click

from .._terminal import harmless


@click.command()
@click.option(
    "--timeout",
    metavar="SECONDS",
    default=20.0,
    type=click.FloatRange(0, 3600, min_open=True),
    help="How long each backend gets to answer. By default, 20.",
)
def doctor(timeout: float) -> None:
    """Report the GPU, display, sound and pads found, and what to install for the rest.

    In a game's project, it also says what the game asks for that its platform lacks.
    """
    from .game import game_findings
    from .machine import diagnoses, versions

    for name, version in versions().items():
        click.echo(harmless(f"{name + ':':11}{version}"))
    click.echo()
    for backend, each in diagnoses(timeout):
        state = "found" if each.found else "missing"
        click.echo(harmless(f"{each.topic + ':':10} {state:8}{each.detail} ({backend})"))
        if each.fix:
            click.echo(harmless(f"{'':19}{each.fix}"))
    for line in game_findings():
        click.echo(harmless(f"{'Game:':11}{line}"))
