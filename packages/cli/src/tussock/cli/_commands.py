"""The `tussock` command. The engine is imported inside each command, so that help is instant."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ._build.command import build
from ._check import check
from ._doctor import doctor
from ._i18n import i18n
from ._new import new
from ._replay import replay

if TYPE_CHECKING:
    import PIL.Image

    from tussock.game import App

_DEFAULT_DEMO = "meadow"
_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")
_TYPED = click.core.ParameterSource.COMMANDLINE
_NOT_THE_GAME = ("tussock.", "contextlib", "importlib")

_skin_option = click.option(
    "--skin", metavar="NAME", envvar="TUSSOCK_SKIN", help="The skin for screens that have it."
)
_locale_option = click.option(
    "--locale",
    metavar="L",
    envvar="TUSSOCK_LOCALE",
    help="The game's language, such as de or pt-BR. pseudo shows what is not translatable.",
)
_target_option = click.option(
    "--target",
    "display",
    metavar="NAME",
    envvar="TUSSOCK_TARGET",
    help="A display to show the game as: desktop, handheld, one-bit, terminal, or the game's own.",
)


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


main.add_command(check)
main.add_command(build)
main.add_command(doctor)
main.add_command(i18n)
main.add_command(replay)
main.add_command(new)


@main.command()
@click.argument("name", default=_DEFAULT_DEMO)
@click.option(
    "--renderer",
    metavar="NAME",
    envvar="TUSSOCK_RENDERER",
    help="wgpu or soft. By default, the best that works.",
)
@click.option("--platform", metavar="NAME", help="glfw (the default) or terminal.")
@_locale_option
@_skin_option
@_target_option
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
    with _plain_errors():
        module = load_demo(name)
        try:
            game = module.create()
            _note_unspoken(game, locale)
            if display:
                game.target = display
            game.run(platform=platform, renderer=renderer, locale=locale, skin=skin, record=record)
        except BackendUnavailableError as error:
            click.echo(f"{error}\nWith no window to play in, here is a scripted round instead.")
            with Harness(
                module.create(),
                renderer=renderer or "soft",
                locale=locale,
                skin=skin,
                target=display,
                on_missing="fallback",
                record=bool(record),
            ) as harness:
                module.autoplay(harness)
                _save(harness.screenshot(), _unused_path(f"tussock-{name}"))
            if record:
                harness.recording().save(record)


@main.command()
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
    default="soft",
    help="soft (the default) or wgpu.",
)
@click.option("--seed", type=int, metavar="N", help="By default, the game's own, or else 0.")
@_locale_option
@_skin_option
@click.option("--debug", metavar="NAMES", help="Debug channels to draw, with commas, or all.")
@_target_option
@click.option("--region", metavar="X,Y,W,H", help="The pixels of a map to draw. By default, all.")
@click.option("--hide-objects", is_flag=True, help="Leave out a map's object layers.")
def shot(
    named: tuple[str, ...],
    out: Path,
    keys: str,
    ticks: int,
    renderer: str,
    seed: int | None,
    locale: str | None,
    skin: str | None,
    debug: str | None,
    display: str | None,
    region: str | None,
    hide_objects: bool,
) -> None:
    """Write a picture of a game or a Tiled map, with no window.

    TARGET is a demo's name, a file with a create() or an app, module:function, or a map's file.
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

        with _plain_errors():
            _save(draw_map(Path(target), _parse_region(region), hide_objects, renderer), out)
    elif region is not None or hide_objects:
        raise click.UsageError("--region and --hide-objects are for a map, not a game.")
    else:
        _shoot_game(target, out, keys, ticks, renderer, seed, locale, skin, debug, display)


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


def _shoot_game(
    target: str,
    out: Path,
    keys: str,
    ticks: int,
    renderer: str,
    seed: int | None,
    locale: str | None,
    skin: str | None,
    debug: str | None,
    display: str | None,
) -> None:
    from tussock.testing import Harness, parse_script

    from ._targets import create_target

    with _plain_errors():
        try:
            parse_script(keys)
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--keys") from None
        with _seeded(seed):
            app = create_target(target)
        _note_unspoken(app, locale)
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
            _note_unworn(app, skin)
            if debug is not None:
                _show_channels(app, [name.strip() for name in debug.split(",")])
            _save(harness.screenshot(), out)


def _show_channels(app: App, names: list[str]) -> None:
    from tussock.game import Game

    if not isinstance(app, Game) or app.debug is None:
        raise click.UsageError("--debug needs a Game that was not made with debug=False.")
    app.debug.collect(names)  # It refuses a name that nothing in the picture offers.
    app.debug.show(*names)


def _note_unworn(app: App, skin: str | None) -> None:
    from tussock.game import Game
    from tussock.scenegraph import Screen

    screens = app.root.find_nodes(Screen) if isinstance(app, Game) else []
    known = list(dict.fromkeys(name for screen in screens for name in screen.skins))
    if skin and skin not in known:
        have = ", ".join(known) or "none"
        click.echo(f"No screen in the picture has the skin {skin}. They have {have}.", err=True)


def _note_unspoken(app: App, locale: str | None) -> None:
    from tussock.i18n import normalize_locale

    catalogs = app.translator.catalogs
    if locale and normalize_locale(locale) != catalogs.choose([locale]):
        click.echo(
            f"No catalog suits {locale}. The game has {', '.join(catalogs.locales)}.", err=True
        )


@contextmanager
def _seeded(seed: int | None) -> Iterator[None]:
    """Games made in here have a seed from the start, so a level rolled in create() repeats."""
    before = os.environ.get("TUSSOCK_SEED", "")
    os.environ["TUSSOCK_SEED"] = (before or "0") if seed is None else str(seed)
    try:
        yield
    finally:
        os.environ["TUSSOCK_SEED"] = before


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Shows the engine's own errors as a message, with the line of the game that met it."""
    from traceback import walk_tb

    from tussock.values import TussockError

    try:
        yield
    except TussockError as error:
        places = [
            f"\nAt {frame.f_code.co_filename}, line {line}."
            for frame, line in walk_tb(error.__traceback__)
            if not frame.f_globals.get("__name__", "").startswith(_NOT_THE_GAME)
        ]
        notes = "".join(f"\n{note}" for note in getattr(error, "__notes__", ()))
        raise click.ClickException(f"{error}{places[-1] if places else ''}{notes}") from None


def _save(picture: PIL.Image.Image, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path, "PNG")
    except OSError as error:
        raise click.ClickException(f"{str(path)!r} cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote {click.format_filename(path.absolute())}")


def _unused_path(stem: str) -> Path:
    """Nobody chose this name, so it must not replace a file."""
    paths = (Path(f"{stem}.png" if n == 1 else f"{stem}-{n}.png") for n in count(1))
    return next(path for path in paths if not path.exists())
