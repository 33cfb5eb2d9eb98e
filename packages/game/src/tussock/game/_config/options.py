"""App's options, in one table: each one's type, its default and its place in config.toml."""

import math
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import PureWindowsPath
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypedDict

from tussock.data import Range, StoredAs, from_data
from tussock.i18n import Catalogs
from tussock.text import FontStack, Typeface
from tussock.values import AnyColor, AnyText, Color, Palette, UnknownNameError

from .._assets import Assets
from .._scaling import MAX_WINDOW_SIZE, PixelArt, ScaleMode
from .._targets import Target
from .._timing import Pacing

FontChoice: TypeAlias = FontStack | Typeface | str | PathLike[str] | None

MAX_RATE = 10_000
_SMALL_DESKTOP = 1440, 800

TOP = ""
"""The section of the keys that stand above every header."""


class Option(NamedTuple):
    """An option's default, and its section and type in config.toml, if it can be set there."""

    default: object = None
    section: str | None = None
    kind: Any = str


def _check_pattern(pattern: str) -> str:
    path = PureWindowsPath(pattern)
    is_malformed = any("**" in part and part != "**" for part in path.parts)
    if path.anchor or not path.parts or ".." in path.parts or is_malformed:
        problem = f"Expected a name or pattern inside the game's own folders, not {pattern!r:.60}."
        raise ValueError(problem)
    return path.as_posix()


_Side = Annotated[int, Range(1, MAX_WINDOW_SIZE)]
_Rate = Annotated[float, Range(above=0, high=MAX_RATE)]
_Pattern = Annotated[str, StoredAs(str, _check_pattern, expected='a name such as "mods/*.toml"')]
_MaxFps = Annotated[
    float,
    StoredAs(
        _Rate | Literal[math.inf],
        float,
        expected=f"a number above 0 and up to {MAX_RATE}, or inf for no limit",
    ),
]
Patterns = tuple[_Pattern, ...]
Volumes = dict[str, Annotated[float, Range(0, 1)]]


class _Size(NamedTuple):
    width: _Side
    height: _Side


_Pair = Annotated[tuple[int, int], StoredAs(_Size, tuple)]


class AppOptions(TypedDict, total=False):
    """The keyword arguments of App, as a type for a subclass that passes them on."""

    name: Annotated[str | None, Option(None, TOP)]
    palette: Annotated[Palette | str | PathLike[str] | None, Option(None, TOP)]
    debug: Annotated[bool | None, Option(True, TOP, bool)]
    crash_replay: Annotated[bool | None, Option(True, TOP, bool)]
    replay_files: Annotated[Sequence[str] | None, Option((), TOP, Patterns)]
    config: Annotated[str | PathLike[str] | None, Option()]

    width: Annotated[int | None, Option(640, "window", _Side)]
    height: Annotated[int | None, Option(480, "window", _Side)]
    console: Annotated[tuple[int, int] | None, Option(None, "window", _Pair)]
    cell: Annotated[tuple[int, int] | None, Option((8, 16), "window", _Pair)]
    skin: Annotated[str | None, Option(None, "window")]
    window_size: Annotated[tuple[int, int] | None, Option(None, "window", _Pair)]
    caption: Annotated[AnyText | None, Option(None, "window")]
    fullscreen: Annotated[bool | None, Option(False, "window", bool)]
    resizable: Annotated[bool | None, Option(True, "window", bool)]
    vsync: Annotated[bool | None, Option(True, "window", bool)]
    scale_mode: Annotated[ScaleMode | None, Option(None, "window", ScaleMode)]
    pixel_art: Annotated[PixelArt | None, Option(None, "window", PixelArt)]
    target: Annotated[Target | str | None, Option(None, "window")]
    background: Annotated[AnyColor | None, Option(None, "window", Color)]

    pacing: Annotated[Pacing | None, Option("fixed", "loop", Pacing)]
    tick_rate: Annotated[float | None, Option(60, "loop", _Rate)]
    max_fps: Annotated[float | None, Option(None, "loop", _MaxFps)]
    interpolate: Annotated[bool | None, Option(True, "loop", bool)]

    platform: Annotated[str | None, Option(None, "backends")]
    renderer: Annotated[str | None, Option(None, "backends")]
    speaker: Annotated[str | None, Option(None, "backends")]

    volumes: Annotated[Mapping[str, float] | None, Option(None, "audio", Volumes)]

    media_root: Annotated[str | PathLike[str] | None, Option("media")]
    assets: Annotated[Assets | None, Option()]
    catalogs: Annotated[Catalogs | str | PathLike[str] | None, Option("locales")]
    locale: Annotated[str | None, Option()]
    font: Annotated[FontChoice, Option(None, TOP)]
    theme: Annotated[Any, Option(None, TOP)]


def option_table() -> dict[str, Option]:
    return {name: hint.__metadata__[0] for name, hint in AppOptions.__annotations__.items()}


def resolve(given: AppOptions, from_file: Mapping[str, object]) -> dict[str, Any]:
    """Returns every option as given, else as in the file, else its default. None is not given."""
    table = option_table()
    for name in given:
        if name not in table:
            raise TypeError(str(UnknownNameError("keyword argument", name, table)))
    chosen = {name: value for name, value in given.items() if value is not None}
    defaults = {name: each.default for name, each in table.items()}
    stated = {**from_file, **chosen}
    if "console" in stated:
        for name in ("console", "cell"):
            stated[name] = _pair(name, (defaults | stated)[name])
    return defaults | _sized_by_console(defaults | stated) | stated


def _pair(name: str, pair: object) -> tuple[int, int]:
    try:
        return from_data(pair, tuple[_Side, _Side])
    except ValueError:
        raise ValueError(f"{name} takes two whole numbers above 0, not {pair!r}.") from None


def _sized_by_console(options: Mapping[str, Any]) -> dict[str, object]:
    """Returns the default sizes for a `console`, in a window twice as large if that fits."""
    if options["console"] is None:
        return {}
    (columns, rows), (across, down) = options["console"], options["cell"]
    width, height = columns * across, rows * down
    zoom = 2 if width * 2 <= _SMALL_DESKTOP[0] and height * 2 <= _SMALL_DESKTOP[1] else 1
    return {"width": width, "height": height, "window_size": (width * zoom, height * zoom)}
