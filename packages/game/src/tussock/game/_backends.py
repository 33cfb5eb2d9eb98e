"""Finds platforms, renderers and speakers through entry points: none is imported by name."""

import argparse
import logging
import os
from collections.abc import Sequence
from functools import cached_property
from importlib.metadata import entry_points
from typing import Any, Literal

from tussock.draw import Renderer
from tussock.values import (
    BackendUnavailableError,
    Platform,
    Presentation,
    UnknownNameError,
    WindowSettings,
)

BackendKind = Literal["platform", "renderer", "speaker"]

_DEFAULT_PLATFORM = "glfw"
_DEFAULT_RENDERERS = ("wgpu", "soft")

_log = logging.getLogger("tussock.game")


class Backends:
    """Those installed, looked up once: a look reads every distribution's metadata."""

    @cached_property
    def _entry_points(self) -> Any:
        return entry_points()

    def names(self, kind: BackendKind) -> list[str]:
        return sorted(self._entry_points.select(group=f"tussock.{kind}s").names)

    def load(self, kind: BackendKind, name: str) -> Any:
        found = self._entry_points.select(group=f"tussock.{kind}s")
        if name not in found.names:
            raise UnknownNameError(kind, name, sorted(found.names))
        try:
            return found[name].load()
        except (ImportError, OSError) as error:
            raise BackendUnavailableError(f"The {name} {kind} cannot be loaded: {error}") from error


def backend_names(kind: BackendKind) -> list[str]:
    """The installed backends: the entry points of a group such as `tussock.renderers`."""
    return Backends().names(kind)


def load_backend(kind: BackendKind, name: str) -> Any:
    """The class behind a backend's name."""
    return Backends().load(kind, name)


def asked_for(
    kind: BackendKind | Literal["locale", "target", "skin", "record"], arguments: Sequence[str]
) -> str | None:
    """The name given by a flag such as `--renderer soft`, or else by TUSSOCK_RENDERER."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument(f"--{kind}", dest="name")
    name: str | None = parser.parse_known_args(arguments)[0].name
    return name or os.environ.get(f"TUSSOCK_{kind.upper()}") or None


def make_platform(backends: Backends, name: str | None) -> Platform:
    if name is None and _DEFAULT_PLATFORM not in backends.names("platform"):
        raise BackendUnavailableError("No window can open: tussock-platform-glfw is not installed.")
    platform: Platform = backends.load("platform", name or _DEFAULT_PLATFORM)()
    return platform


def open_backends(
    backends: Backends,
    settings: WindowSettings,
    platform_name: str | None,
    renderer_name: str | None,
) -> tuple[Platform, Renderer]:
    """Opens a hidden window with a renderer that can draw in it. A named one has no fallback."""
    installed = backends.names("renderer")
    # Such a pair works with nothing else, so it overrules the renderer that a game is set up with.
    if (pair := platform_name or renderer_name) and _shows_cells(backends, pair):
        platform_name = renderer_name = pair
    names = [renderer_name] if renderer_name else [n for n in _DEFAULT_RENDERERS if n in installed]
    if renderer_name and renderer_name not in installed:
        raise UnknownNameError("renderer", renderer_name, installed)
    platform = make_platform(backends, platform_name)
    reasons: list[str] = []
    for name in names:
        try:
            renderer_class: type[Renderer] = backends.load("renderer", name)
            platform.open(settings, renderer_class.presentation)
            renderer = renderer_class(platform)
        except BaseException as error:
            platform.close()
            if not isinstance(error, BackendUnavailableError):
                raise
            reasons.append(str(error))
            continue
        if reasons:
            _log.warning("%s Drawing with the %s renderer instead.", " ".join(reasons), name)
        return platform, renderer
    raise BackendUnavailableError(
        " ".join(dict.fromkeys(reasons))
        or "Nothing can draw: neither tussock-render-wgpu nor tussock-render-soft is installed."
    )


def _shows_cells(backends: Backends, name: str) -> bool:
    """Whether a platform and a renderer of characters share this name."""
    paired = name in backends.names("platform") and name in backends.names("renderer")
    return paired and backends.load("renderer", name).presentation is Presentation.CELLS
