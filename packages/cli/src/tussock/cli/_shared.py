"""The options and messages that several commands have."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ._terminal import harmless

if TYPE_CHECKING:
    import PIL.Image

    from tussock.game import App
    from tussock.testing import Harness

_NOT_THE_GAME = ("tussock.", "contextlib", "importlib")

skin_option = click.option(
    "--skin", metavar="NAME", envvar="TUSSOCK_SKIN", help="The skin for screens that have it."
)
locale_option = click.option(
    "--locale",
    metavar="L",
    envvar="TUSSOCK_LOCALE",
    help="The game's language, such as de or pt-BR. pseudo shows what is not translatable.",
)
target_option = click.option(
    "--target",
    "display",
    metavar="NAME",
    envvar="TUSSOCK_TARGET",
    help="A display to show the game as: desktop, handheld, one-bit, terminal, or the game's own.",
)


def is_tiled_world(path: Path) -> bool:
    """Returns whether a file is a Tiled world. A game may use the suffix for its own format."""
    if path.suffix.lower() != ".world" or not path.is_file():
        return False
    content = path.read_bytes().replace(b"\0", b"")
    return any(key in content for key in (b'"fileName"', b'"regexp"', b'"onlyShowAdjacentMaps"'))


def warn_of_missing_locale(app: App, locale: str | None) -> None:
    from tussock.i18n import normalize_locale

    catalogs = app.translator.catalogs
    if locale and normalize_locale(locale) != catalogs.choose([locale]):
        click.echo(
            f"No catalog suits {locale}. The game has {', '.join(catalogs.locales)}.", err=True
        )


@contextmanager
def plain_errors() -> Iterator[None]:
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


def screenshot_of(harness: Harness) -> PIL.Image.Image:
    """Returns a screenshot, and names any shaders that it lacks."""
    from tussock.game.backend import program_of

    def report(message: str) -> None:
        reason = getattr(harness.app.renderer, "why_no_gpu", "Only wgpu can draw them.")
        click.echo(harmless(f"{message} {reason}", err=True), err=True)

    program_of(harness.app).missing_shaders.report = report
    return harness.screenshot()


def save_picture(picture: PIL.Image.Image, path: Path) -> None:
    content = io.BytesIO()
    picture.save(content, "PNG")
    save_file(content.getvalue(), path)


def save_file(content: bytes, path: Path) -> None:
    """Writes a command's output, and says where it is."""
    from tussock.data import write_atomically

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
    except OSError as error:
        raise click.ClickException(f"{str(path)!r} cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote {click.format_filename(path.absolute())}")


def check_keys(keys: str) -> None:
    from tussock.testing import parse_script

    try:
        parse_script(keys)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--keys") from None
