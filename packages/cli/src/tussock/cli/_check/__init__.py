"""`tussock check`. The engine is imported inside the command."""

from __future__ import annotations

import click

from .._terminal import harmless


@click.command()
@click.argument("target", required=False)
@click.option(
    "--target",
    "display",
    metavar="NAME",
    help="A display to judge sizes by: desktop, handheld, one-bit, terminal, or the game's own.",
)
@click.option(
    "--keys",
    "scripts",
    metavar="K",
    multiple=True,
    help='Keys that lead to more screens, as in "Enter Escape". It can be repeated.',
)
@click.option(
    "--locale",
    "locales",
    metavar="L",
    multiple=True,
    help="Play in this language only. It can be repeated. By default, all of the game's.",
)
@click.option("--pseudo", is_flag=True, help="Also play in the pseudo locale, with longer text.")
@click.option("--skin", metavar="NAME", help="The skin to start in, and to judge --target by.")
@click.option("--strict", is_flag=True, help="Exit with 1 on a warning too.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    default=30.0,
    type=click.FloatRange(0, 3600, min_open=True),
    help="How long the game may take to start, or over one tick. By default, 30.",
)
def check(
    target: str | None,
    display: str | None,
    scripts: tuple[str, ...],
    locales: tuple[str, ...],
    pseudo: bool,
    skin: str | None,
    strict: bool,
    timeout: float,
) -> None:
    """Find what would go wrong for a player, with no window.

    TARGET names the game, as for `tussock shot`. By default it is the one in pyproject.toml.
    """
    from tussock.testing import parse_script
    from tussock.values import TussockError

    from .explorer import Plan
    from .run import check_game

    for script in scripts:
        try:
            parse_script(script)
        except (ValueError, TussockError) as error:
            raise click.BadParameter(harmless(str(error)), param_hint="--keys") from None
    try:
        report = check_game(target, Plan(scripts, locales, pseudo, display, skin, timeout))
    except TussockError as error:
        raise click.ClickException(harmless(str(error), err=True)) from None
    for line in report.lines():
        click.echo(harmless(line))
    if any(each.error or (strict and not each.is_note) for each in report.findings):
        raise SystemExit(1)
