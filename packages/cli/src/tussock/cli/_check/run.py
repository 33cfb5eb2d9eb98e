"""One check of one game. What needs no running game is checked even if it cannot start."""

from __future__ import annotations

import io
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn
from unittest.mock import patch

import click

from tussock.game import App, Assets, Config, DataError, Game, from_data
from tussock.i18n import PSEUDO, Catalogs, normalize_locale
from tussock.scenegraph import SceneStack, find_skins
from tussock.testing import parse_script
from tussock.text import FontStack
from tussock.values import FileError, TussockError, UnknownNameError

from .._targets import GameProject, find_project, load_target, require_project, split_target
from .._terminal import harmless
from .crashes import CrashReporter
from .explorer import Explorer, Plan
from .key_names import KeyNames
from .literals import check_literals
from .media import Media
from .platform import platform_findings
from .report import Report, shown
from .screens import ScreenChecker
from .shaders import ShaderChecker
from .source import Source
from .watchdog import HangError, Watchdog
from .words import Origins, check_words

_TABLE = ("tool", "tussock", "check")


@dataclass(frozen=True)
class _Settings:
    """The table `[tool.tussock.check]`."""

    scripts: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


def check_game(target: str | None, plan: Plan) -> Report:
    report = Report()
    project = find_project() if target else require_project()
    own = project.target if project else ""
    target = target or own
    # The project's scripts are for its own game.
    settings = _read_settings(project, report) if project and target == own else _Settings()
    plan = replace(plan, scripts=(*settings.scripts, *plan.scripts))
    is_in_project = target == own or Path(split_target(target)[0]).suffix.lower() != ".py"
    source = Source(target, project if is_in_project else None, settings.exclude, report)
    crashes, create = CrashReporter(source, report), _AppFactory(target)
    key_names, shaders = KeyNames(source, report), ShaderChecker(source, report)
    with _isolated(crashes), key_names.recording(), shaders.recording():
        app, failure = None, None
        try:
            with Watchdog(plan.timeout).watching():
                app = create()
        except (Exception, SystemExit, HangError) as crash:
            failure = crash
        if app:
            _refuse_unknown(app, plan)
        for finding in platform_findings(source, app):
            report.add(finding)
        media, folders = _check_files(source, app, report)
        catalogs = app.translator.catalogs if app else _catalogs(source, report)
        font = app.font if app else FontStack()

        def missing_from_all(
            lacks: Callable[[str, str], set[str]],
        ) -> Callable[[str, str], set[str]]:
            """Leaves out what any of the game's fonts has, since a text can use any."""
            return lambda text, locale: lacks(text, locale).intersection(
                *(each.gaps(text, locale) for each in media.fonts if lacks(text, locale))
            )

        gaps = font.gaps if app else missing_from_all(font.missing)
        extraction = check_words(source, catalogs, folders[0].root, gaps, report)
        missing = missing_from_all(font.gaps if font.is_bitmap else font.missing)
        screens = ScreenChecker(Origins(source, extraction, catalogs), missing, key_names, report)
        explorer = Explorer(create, plan, screens, crashes)
        if failure:
            crashes.add(failure, "as it is made")
        else:
            for node in app.root.walk() if isinstance(app, Game) else ():
                if stack := node.find_component(SceneStack):
                    crashes.add_scene_faults(stack.faults())
            locales = (*(plan.locales or catalogs.locales), *[PSEUDO] * plan.pseudo)
            for locale in dict.fromkeys(map(normalize_locale, locales)):
                explorer.play(locale)
        shaders.check(folders[0])
        crashes.add_logged()
        report.checked["Screens"] = explorer.summary()
        if app and (display := app.targets[plan.target] if plan.target else app.target):
            across, down = display.cells or display.size
            report.checked["Target"] = f"{plan.target or 'its own'}, {across}x{down}"
    return report


class _AppFactory:
    """Makes the game anew each time, even one that is a module's `app`."""

    def __init__(self, target: str) -> None:
        self._target = target
        self._create: Callable[[], App] | None = None

    def __call__(self) -> App:
        if self._create:
            return self._create()
        module, create = load_target(self._target)
        app = create()
        if any(value is app for value in vars(module).values()):
            del sys.modules[module.__name__]
        else:
            self._create = create
        return app


def _read_settings(project: GameProject, report: Report) -> _Settings:
    file, scripts = project.file, []
    try:
        settings = from_data(file.data["tool"]["tussock"].get("check", {}), _Settings)
    except DataError as error:
        report.add_file_error(file.error((*_TABLE, *error.keys), f"{error.problem} {error.fix}"))
        return _Settings()
    for index, script in enumerate(settings.scripts):
        try:
            with file.at(*_TABLE, "scripts", index):
                parse_script(script)
            scripts.append(script)
        except FileError as error:
            report.add_file_error(error)
    return replace(settings, scripts=tuple(scripts))


def _refuse_unknown(app: App, plan: Plan) -> None:
    """Raises a usage error for an unknown target, skin or locale on the command line."""
    catalogs = app.translator.catalogs
    try:
        if plan.target and plan.target not in app.targets:
            raise UnknownNameError("target", plan.target, app.targets)
        if plan.skin and plan.skin not in find_skins(app):
            raise UnknownNameError("skin", plan.skin, sorted(find_skins(app)))
        for locale in plan.locales:
            if normalize_locale(locale) != catalogs.choose([locale]):
                raise UnknownNameError("locale", locale, catalogs.locales)
    except TussockError as error:
        raise click.UsageError(harmless(str(error), err=True)) from None


def _check_files(source: Source, app: App | None, report: Report) -> tuple[Media, list[Assets]]:
    """Checks the config, the media folder, and the asset paths in the source."""
    given = source.folders("media_root", "Assets")
    folders = [app.assets] if app else []
    folders += [Assets(each) for each in given if each]
    is_known = bool(folders) or None not in given
    folders = folders or [Assets(source.beside("media"))]
    media = Media(folders[0], report)
    media.check()
    if is_known or folders[0].root.is_dir():
        check_literals(source, folders, report)
    else:
        report.checked["Source"] = "not checked, as only a game that starts can name its media"
    config = app.config.path if app else source.beside("config.toml")
    if config and config.is_file():
        for fault in Config.faults(config):
            report.add_file_error(fault)
    report.checked["Config"] = shown(config) if config and config.is_file() else "none"
    return media, folders


def _catalogs(source: Source, report: Report) -> Catalogs:
    given = filter(None, source.folders("catalogs", "Catalogs.load"))
    try:
        return Catalogs.load(next(given, source.beside("locales")))
    except FileError as error:
        report.add_file_error(error)
        return Catalogs()


@contextmanager
def _isolated(crashes: CrashReporter) -> Iterator[None]:
    """Keeps the game from opening a window or the player's files, and gives it a fixed seed."""

    def refuse(*_: object, **__: object) -> NoReturn:
        raise TussockError('It runs on import. Call run under `if __name__ == "__main__":`.')

    log = logging.getLogger("tussock")
    with ExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory(prefix="tussock-"))
        seed = os.environ.get("TUSSOCK_SEED") or "0"
        stack.enter_context(patch.dict(os.environ, TUSSOCK_HOME=home, TUSSOCK_SEED=seed))
        stack.enter_context(patch.multiple(App, run=refuse, start_loop=refuse))
        stack.enter_context(redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", "replace")))
        log.addHandler(crashes)
        stack.callback(log.removeHandler, crashes)
        yield
