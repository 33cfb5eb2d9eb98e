"""Finds what a game's code asks for that its platform lacks."""

from __future__ import annotations

import ast
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tussock.game import App, backend_names, load_backend
from tussock.values.backend import install_advice

from .report import Finding, line_with
from .source import Source, dotted

_COMPOSITION, _DROPPED_TEXT = "an input method's unfinished text", "dropped text"
_FEATURE_OF_NAME = {
    "TextEntry": _COMPOSITION,
    "TextEdited": _COMPOSITION,
    "on_text_edited": _COMPOSITION,
    "text_edited": _COMPOSITION,
    "set_text_area": _COMPOSITION,
    "TextDropped": _DROPPED_TEXT,
    "on_text_dropped": _DROPPED_TEXT,
    "text_dropped": _DROPPED_TEXT,
}
_CHOOSE = (
    'Pass platform="sdl" to the game, or put platform = "sdl" under [backends] in config.toml.'
)


def platform_findings(source: Source, app: App | None) -> Iterator[Finding]:
    """Yields an error if the game names SDL and it is missing, or else a note for each lack."""
    name, file, number = _named_in_files(source)
    if app:
        in_terminal = app.configured_backend("renderer") == "terminal"
        name = app.configured_backend("platform") or ("terminal" if in_terminal else name)
    if name == "sdl" and (advice := _sdl_advice()):
        yield Finding(file, number, "The game needs SDL, which is not installed.", advice)
    if name not in ("glfw", "terminal"):  # What another's platform sends is not known.
        return
    first: dict[str, tuple[Path, int]] = {}
    for path, node in source.nodes():
        if (feature := _feature(node)) and isinstance(node, ast.expr | ast.stmt):
            first[feature] = min(first.get(feature, (path, node.lineno)), (path, node.lineno))
    if name == "terminal":  # It shows a composition by itself.
        first.pop(_COMPOSITION, None)
    for feature, (path, line) in first.items():
        problem = f"This asks for {feature}, which the {name} platform lacks."
        fix = f"{_CHOOSE} {_sdl_advice() or ''}".rstrip()
        yield Finding(path, line, problem, fix, error=False, is_note=True)


def names_sdl(source: Source) -> bool:
    """Returns whether the game's code or config file names SDL as its platform."""
    return _named_in_files(source)[0] == "sdl"


def _feature(node: ast.AST) -> str | None:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return "rumble" if node.func.attr == "rumble" else None
    if isinstance(node, ast.FunctionDef):
        return _FEATURE_OF_NAME.get(node.name)
    if isinstance(node, ast.Name | ast.Attribute):
        return _FEATURE_OF_NAME.get(dotted(node).rpartition(".")[2])
    return None


def _named_in_files(source: Source) -> tuple[str, Path, int | None]:
    """Returns the platform that the code or the config file names, and where, without running."""
    known = {"sdl", *backend_names("platform")}  # A platformer has other uses for the word.
    for path, node in source.nodes():
        match node:
            case ast.keyword("platform", ast.Constant(str(name))) if name in known:
                return name, path, node.lineno
    config = source.beside("config.toml")
    with suppress(OSError, ValueError, KeyError, TypeError):
        name = tomllib.loads(config.read_text("utf-8-sig"))["backends"]["platform"]
        return str(name), config, line_with(config, "backends", "platform")
    return "glfw", source.entry, None


def _sdl_advice() -> str | None:
    if "sdl" not in backend_names("platform"):
        return install_advice("platform-sdl")
    advice: str | None = load_backend("platform", "sdl").missing_extra()
    return advice
