"""`tussock demo`: plays a demo game, in a window or as a scripted round."""

from __future__ import annotations

from itertools import count
from pathlib import Path

import click

from ._shared import (
    locale_option,
    plain_errors,
    save_picture,
    screenshot_of,
    skin_option,
    target_option,
    warn_of_missing_locale,
)

_DEFAULT_DEMO = "meadow"


@click.command()
@click.argument("name", default=_DEFAULT_DEMO)
@click.option(
    "--renderer",
    metavar="NAME",
    envvar="TUSSOCK_RENDERER",
    help="wgpu or soft. By default, the best that works.",
)
@click.option("--platform", metavar="NAME", help="glfw (the default), sdl or terminal.")
@locale_option
@skin_option
@target_option
@click.option("--record", metavar="FILE", help="Write a replay of the run when it ends.")
@click.option("--list", "list_only", is_flag=True, help="Name the demos instead.")
def demo(
    name: str,
    renderer: str | None,
    platform: str | None,
    locale: str | None,
    skin: str | None,
    display: str | None,
    record: str | None,
    list_only: bool,
) -> None:
    """Play a demo game. With no display, play a scripted round and write a picture."""
    from tussock.testing import Harness
    from tussock.values import BackendUnavailableError

    from ._targets import demo_names, load_demo

    if list_only:
        click.echo("\n".join(demo_names()))
        return
    with plain_errors():
        module = load_demo(name)
        try:
            game = module.create()
            warn_of_missing_locale(game, locale)
            if display:
                game.target = display
            game.run(platform=platform, renderer=renderer, locale=locale, skin=skin, record=record)
        except BackendUnavailableError as error:
            click.echo(f"{error}\nWith no window to play in, here is a scripted round instead.")
            with Harness(
                module.create(),
                renderer=renderer,
                locale=locale,
                skin=skin,
                target=display,
                on_missing="fallback",
                record=bool(record),
            ) as harness:
                module.autoplay(harness)
                save_picture(screenshot_of(harness), _unused_path(f"tussock-{name}"))
            if record:
                harness.recording().save(record)


def _unused_path(stem: str) -> Path:
    """Returns a file name that is not taken, since the user did not choose it."""
    paths = (Path(f"{stem}.png" if n == 1 else f"{stem}-{n}.png") for n in count(1))
    return next(path for path in paths if not path.exists())
