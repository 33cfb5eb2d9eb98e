"""Finds platforms, renderers and speakers through entry points, and chooses among them."""

import argparse
import logging
import os
from collections.abc import Iterator, Sequence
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
from tussock.values.backend import install_advice

BackendKind = Literal["platform", "renderer", "speaker"]

_PREFERRED = {"platform": ("glfw",), "renderer": ("wgpu", "soft"), "speaker": ("sounddevice",)}

_log = logging.getLogger("tussock.game")


class Backends:
    """The installed backends. They are looked up once, as that reads every distribution."""

    @cached_property
    def _entry_points(self) -> Any:
        return entry_points()

    def names(self, kind: BackendKind) -> list[str]:
        """Returns the names of the installed backends of one kind, sorted."""
        return sorted(self._entry_points.select(group=f"tussock.{kind}s").names)

    def defaults(self, kind: BackendKind) -> Iterator[str]:
        """Yields the backends to try when none is named: the built-in ones, then others by name.

        A terminal's platform and renderer are left out, since they can show only consoles.
        """
        installed, preferred = self.names(kind), _PREFERRED[kind]
        yield from (name for name in preferred if name in installed)
        for name in installed:
            if name not in preferred and (kind == "speaker" or not self.is_terminal(name)):
                yield name

    def is_terminal(self, name: str) -> bool:
        """Returns whether this names both a platform and a renderer that draws character cells."""
        paired = name in self.names("platform") and name in self.names("renderer")
        return paired and self.load("renderer", name).presentation is Presentation.CELLS

    def load(self, kind: BackendKind, name: str) -> Any:
        """Imports a backend and returns its class."""
        found = self._entry_points.select(group=f"tussock.{kind}s")
        if name not in found.names:
            if (kind, name) == ("platform", "sdl"):
                advice = install_advice("platform-sdl")
                raise BackendUnavailableError(f"tussock-platform-sdl is not installed. {advice}")
            raise UnknownNameError(kind, name, sorted(found.names))
        try:
            return found[name].load()
        except (ImportError, OSError) as error:
            raise BackendUnavailableError(f"The {name} {kind} cannot be loaded: {error}") from error


def backend_names(kind: BackendKind) -> list[str]:
    """Returns the sorted names of the installed platforms, renderers or speakers.

    They are the entry points of a group such as `tussock.renderers`.
    """
    return Backends().names(kind)


def load_backend(kind: BackendKind, name: str) -> Any:
    """Imports an installed platform, renderer or speaker by name, and returns its class."""
    return Backends().load(kind, name)


def asked_for(
    kind: BackendKind | Literal["locale", "target", "skin", "record"], arguments: Sequence[str]
) -> str | None:
    """Returns the name given by a flag such as `--renderer soft`, or else by TUSSOCK_RENDERER."""
    name: str | None = None
    if any(each.startswith(f"--{kind}") for each in arguments):  # A parser is slow to make.
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument(f"--{kind}", dest="name")
        name = parser.parse_known_args(arguments)[0].name
    return name or os.environ.get(f"TUSSOCK_{kind.upper()}") or None


def make_platform(backends: Backends, name: str | None) -> Platform:
    """Creates the named platform, or the default one. It has no window yet."""
    name = name or next(backends.defaults("platform"), None)
    if name is None:
        raise BackendUnavailableError(
            "No window can open: tussock-platform-glfw is not installed. "
            + install_advice("platform-glfw")
        )
    platform: Platform = backends.load("platform", name)()
    return platform


def open_backends(
    backends: Backends,
    settings: WindowSettings,
    platform_name: str | None,
    renderer_name: str | None,
) -> tuple[Platform, Renderer]:
    """Opens a hidden window with a renderer that can draw in it. A named one has no fallback."""
    # A terminal's two backends work only together, so they overrule the game's own renderer.
    if (pair := platform_name or renderer_name) and backends.is_terminal(pair):
        platform_name = renderer_name = pair
    if renderer_name and renderer_name not in (installed := backends.names("renderer")):
        raise UnknownNameError("renderer", renderer_name, installed)
    platform = make_platform(backends, platform_name)
    reasons: list[str] = []
    for name in [renderer_name] if renderer_name else backends.defaults("renderer"):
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
        or f"Nothing can draw: no renderer is installed. {install_advice('render-soft')}"
    )
