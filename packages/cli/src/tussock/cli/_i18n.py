"""The `tussock i18n` commands. Babel, rich and the engine are imported inside each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from ._terminal import harmless

if TYPE_CHECKING:
    from tussock.i18n.workflow import Extraction, Finding, Project

_TILED = ".tmx", ".tsx", ".tx", ".xml", ".tmj", ".tsj", ".tj", ".json", ".tiled-project", ".world"

_exclude = click.option(
    "--exclude", metavar="PATTERN", multiple=True, help="Files or folders to skip, as in tools/*."
)


def _in_project(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command its Project, and shows the engine's errors as a message."""

    @click.option(
        "--project",
        "-C",
        "root",
        metavar="DIR",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="The game's folder. By default, that of pyproject.toml's game, or this one.",
    )
    @click.option(
        "--locales",
        metavar="DIR",
        default="locales",
        type=click.Path(file_okay=False, path_type=Path),
        help="The catalogs' folder, from the game's. By default, locales.",
    )
    @wraps(command)
    def run(
        root: Path | None, locales: Path, exclude: tuple[str, ...] = (), **options: Any
    ) -> None:
        from tussock.i18n.workflow import Project
        from tussock.values import TussockError

        try:
            root = root or _game_folder(locales)
            command(Project(root, root / locales, exclude), **options)
        except TussockError as error:
            raise click.ClickException("\n".join(map(harmless, str(error).split("\n")))) from None

    return run


def _game_folder(locales: Path) -> Path:
    """Returns the folder of the game's code and catalogs, which in a project is not its root."""
    if not locales.exists():
        from ._targets import find_project, locate_target

        if project := find_project():
            entry, package = locate_target(project.target, project)
            homes = (entry.parent, package or entry.parent)
            return next((home for home in homes if (home / locales).exists()), entry.parent)
    return Path()


@click.group()
def i18n() -> None:
    """Translate a game, with gettext catalogs."""


@i18n.command()
@click.option(
    "--library",
    "libraries",
    metavar="PACKAGE",
    multiple=True,
    help="From now on, add all of this package's text, as in tussock.ui.",
)
@_exclude
@_in_project
def extract(project: Project, libraries: tuple[str, ...]) -> None:
    """Gather the text of the Python files and Tiled maps into messages.pot."""
    from tussock.i18n.workflow import add_libraries, write_template

    add_libraries(project, libraries)
    extraction = extract_text(project)
    _print_findings(extraction.findings, err=True)
    changed = write_template(project, extraction)
    count = len(extraction.messages)
    _print_changes({project.template: changed}, f" ({count} message{'s' * (count != 1)})")


@i18n.command()
@click.argument("locales_", metavar="LOCALE...", nargs=-1, required=True)
@click.option("--plural-forms", metavar="RULE", help="By default, the language's usual rule.")
@_in_project
def init(project: Project, locales_: tuple[str, ...], plural_forms: str | None) -> None:
    """Start a catalog for each LOCALE, such as de or pt-BR."""
    from tussock.i18n.workflow import init_catalog

    for locale in locales_:
        _print_changes({init_catalog(project, locale, plural_forms): True})


@i18n.command()
@_in_project
def update(project: Project) -> None:
    """Bring each catalog in line with messages.pot."""
    from tussock.i18n.workflow import update_catalogs

    _print_changes(update_catalogs(project))


@i18n.command("compile")
@_in_project
def compile_(project: Project) -> None:
    """Write a .mo file beside each catalog."""
    from tussock.i18n.workflow import compile_catalogs

    _print_changes(compile_catalogs(project))


@i18n.command()
@click.argument("target", required=False)
@click.option("--strict", is_flag=True, help="Exit with 1 on any finding but a note.")
@click.option(
    "--font",
    "fonts",
    metavar="FILE",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A font that the game draws with.",
)
@click.option(
    "--source", metavar="LOCALE", help="The game's own language. By default, TARGET's, or en."
)
@_exclude
@_in_project
def status(
    project: Project, target: str | None, strict: bool, fonts: tuple[Path, ...], source: str | None
) -> None:
    """Show how far each language has come, and what is wrong with it.

    TARGET names the game, as for `tussock shot`, so that its own fonts and languages count.
    """
    from tussock.i18n.workflow import check_catalogs
    from tussock.text import FontStack

    from ._i18n_table import print_table
    from ._targets import create_target

    if target and fonts:
        raise click.UsageError("Give a TARGET or --font, not both.")
    extraction, game = extract_text(project), create_target(target) if target else None
    font = game.font if game else FontStack(*fonts)
    languages = source or (game.translator.catalogs if game else "en")
    result = check_catalogs(project, extraction, font.gaps, languages)
    _print_findings(result.all_findings)
    print_table(result)
    faults = [each for each in result.all_findings if each.fails]
    click.echo(f"{len(faults) or 'No'} problem{'s' * (len(faults) != 1)}.")
    if any(strict or each.kind == "broken" for each in faults):
        raise SystemExit(1)


def extract_text(project: Project) -> Extraction:
    """Returns a game's messages: its code's, its maps', and the toolkit's that it shows."""
    from tussock.i18n.workflow import extract_messages

    return extract_messages(project, *_text_sources())


def babel_method(file: IO[bytes], *_: object, **__: object) -> Iterator[object]:
    """The `tussock` method of a Babel mapping file, which finds what `extract_text` does."""
    from tussock.i18n.workflow import Finding, extract_for_babel

    for found in extract_for_babel(Path(file.name).absolute(), *_text_sources()):
        if isinstance(found, Finding):
            _print_findings([found], err=True)
        else:
            yield found


def _text_sources() -> tuple[dict[str, Any], dict[str, Any]]:
    """Returns the extractors by file suffix, and the libraries that say what text they show."""
    from tussock import tiles
    from tussock.ui.backend import shown_text

    return dict.fromkeys(_TILED, tiles.extract_messages), {"tussock.ui": shown_text}


def _print_changes(changes: Mapping[Path, bool], more: str = "") -> None:
    for path, changed in changes.items():
        click.echo(harmless(f"Wrote {path}{more}" if changed else f"{path} is up to date{more}"))


def _print_findings(findings: Iterable[Finding], *, err: bool = False) -> None:
    """Prints a line for each, in the form that editors and CI logs turn into a link."""
    for each in findings:
        place = f"{each.path}:{each.line}" if each.line else each.path
        kind = each.kind if each.fails else "note"
        click.echo(harmless(f"{place}: {kind}: {each.detail}", err=err), err=err)
