"""`tussock shot`: a picture of a game or a map, with no window."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ._shared import (
    check_keys,
    locale_option,
    plain_errors,
    save_picture,
    screenshot_of,
    skin_option,
    target_option,
    warn_of_missing_locale,
)

if TYPE_CHECKING:
    from tussock.game import App

_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml", ".world")
_TYPED = click.core.ParameterSource.COMMANDLINE


@click.command()
@click.argument("named", metavar="[TARGET]", nargs=-1)
@click.argument("out", metavar="OUT.png", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--keys", default="", metavar="K", help='Keys to play, as in "Enter Right*30".')
@click.option(
    "--ticks", default=0, metavar="N", type=click.IntRange(0), help="Ticks to run after the keys."
)
@click.option(
    "--renderer",
    metavar="NAME",
    envvar="TUSSOCK_RENDERER",
    help="soft or wgpu. By default it is soft, or wgpu for a picture with shaders.",
)
@click.option("--seed", type=int, metavar="N", help="By default, the game's own, or else 0.")
@locale_option
@skin_option
@click.option("--debug", metavar="NAMES", help="Debug channels to draw, with commas, or all.")
@target_option
@click.option("--region", metavar="X,Y,W,H", help="The pixels of a map to draw. By default, all.")
@click.option("--hide-objects", is_flag=True, help="Leave out a map's object layers.")
def shot(
    named: tuple[str, ...],
    out: Path,
    keys: str,
    ticks: int,
    renderer: str | None,
    seed: int | None,
    locale: str | None,
    skin: str | None,
    debug: str | None,
    display: str | None,
    region: str | None,
    hide_objects: bool,
) -> None:
    """Write a picture of a game or a Tiled map or world, with no window.

    TARGET is a demo's name, a file with a create() or an app, module:function, or Tiled's file.
    By default it is the game that pyproject.toml names.
    """
    if len(named) > 1:
        raise click.UsageError(f"Give one TARGET, not {len(named)}.")
    target = named[0] if named else ""
    if out.suffix.lower() != ".png":
        raise click.BadParameter(f"{out.name!r} must end in .png.", param_hint="OUT.png")
    if Path(target).suffix.lower() in _MAP_SUFFIXES:
        source = click.get_current_context().get_parameter_source("locale")
        if source is _TYPED:
            raise click.UsageError("--locale is for a game. A map is drawn as it was written.")
        if keys or ticks or seed is not None:
            raise click.UsageError("--keys, --ticks and --seed are for a game, not a map.")
        if click.get_current_context().get_parameter_source("skin") is _TYPED:
            raise click.UsageError("--skin is for a game, not a map.")
        if debug is not None:
            raise click.UsageError("--debug is for a game, not a map.")
        if click.get_current_context().get_parameter_source("display") is _TYPED:
            raise click.UsageError("--target is for a game, not a map.")
        from ._maps import draw_map

        with plain_errors():
            area = _parse_region(region)
            save_picture(draw_map(Path(target), area, hide_objects, renderer or "soft"), out)
    elif region is not None or hide_objects:
        raise click.UsageError("--region and --hide-objects are for a map, not a game.")
    else:
        _draw_game(target, out, keys, ticks, renderer, seed, locale, skin, debug, display)


def _parse_region(text: str | None) -> tuple[int, int, int, int] | None:
    if text is None:
        return None
    with suppress(ValueError):
        x, y, width, height = map(int, text.split(","))
        if width > 0 and height > 0 and max(abs(x), abs(y)) < 1 << 31:
            return x, y, width, height
    raise click.BadParameter(
        f"{text!r} must be four whole numbers, X,Y,W,H, with W and H above 0.",
        param_hint="--region",
    )


def _draw_game(
    target: str,
    out: Path,
    keys: str,
    ticks: int,
    renderer: str | None,
    seed: int | None,
    locale: str | None,
    skin: str | None,
    debug: str | None,
    display: str | None,
) -> None:
    from tussock.testing import Harness

    from ._targets import create_target

    with plain_errors():
        check_keys(keys)
        with _seeded(seed):
            app = create_target(target)
        warn_of_missing_locale(app, locale)
        # The picture is what a player would see, gaps in the translation and all.
        with Harness(
            app,
            renderer=renderer,
            seed=seed,
            locale=locale,
            skin=skin,
            target=display,
            on_missing="fallback",
        ) as harness:
            harness.keys(keys)
            harness.step(ticks)
            _warn_of_missing_skin(app, skin)
            if debug is not None:
                _show_channels(app, [name.strip() for name in debug.split(",")])
            save_picture(screenshot_of(harness), out)


def _show_channels(app: App, names: list[str]) -> None:
    from tussock.game.backend import program_of

    if (debug := program_of(app).debug) is None:
        raise click.UsageError("--debug needs a game that was not made with debug=False.")
    debug.view.collect(names)  # It refuses a name that nothing in the picture offers.
    debug.view.show(*names)


def _warn_of_missing_skin(app: App, skin: str | None) -> None:
    from tussock.game import Game
    from tussock.scenegraph import Screen

    screens = app.root.find_nodes(Screen) if isinstance(app, Game) else []
    known = list(dict.fromkeys(name for screen in screens for name in screen.skins))
    if skin and skin not in known:
        have = ", ".join(known) or "none"
        click.echo(f"No screen in the picture has the skin {skin}. They have {have}.", err=True)


@contextmanager
def _seeded(seed: int | None) -> Iterator[None]:
    """Seeds the games that are made in the block, so that what `create()` rolls repeats."""
    before = os.environ.get("TUSSOCK_SEED", "")
    os.environ["TUSSOCK_SEED"] = (before or "0") if seed is None else str(seed)
    try:
        yield
    finally:
        os.environ["TUSSOCK_SEED"] = before
