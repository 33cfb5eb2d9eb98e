"""The `tussock` command. The engine is imported inside each command, so that help is instant."""

from __future__ import annotations

import click

from ._build.command import build
from ._check import check
from ._demo import demo
from ._doctor import doctor
from ._i18n import i18n
from ._new import new
from ._replay import replay
from ._shot import shot


def _show_version(context: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        from ._version import own_distribution

        distribution = own_distribution()
        click.echo(f"{distribution.name} {distribution.version}")
        context.exit()


@click.group()
@click.option(
    "--version", is_flag=True, expose_value=False, callback=_show_version, help="Show the version."
)
def main() -> None:
    """Tussock, a 2D game engine whose whole game runs with no window."""


main.add_command(demo)
main.add_command(shot)
main.add_command(check)
main.add_command(build)
main.add_command(doctor)
main.add_command(i18n)
main.add_command(replay)
main.add_command(new)
