"""App's options, in one table: each one's type, its default and its place in config.toml."""

import math
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import PureWindowsPath
from typing import Annotated, Any, NamedTuple, TypeAlias, TypedDict, get_args

from tussock.i18n import Catalogs
from tussock.text import FontStack, Typeface
from tussock.values import AnyText, Color, Palette, UnknownNameError

from .._assets import Assets
from .._scaling import MAX_WINDOW_SIZE, ScaleMode
from .._targets import Target
from .._timing import Pacing

FontChoice: TypeAlias = FontStack | Typeface | str | PathLike[str] | None

_SMALL_DESKTOP = 1440, 800

TOP = ""
"""The section of the keys that stand above every header."""


class Option(NamedTuple):
    """`read` takes the file's value, and raises ValueError. With no `section`, it is code's."""

    default: object = None
    section: str | None = None
    read: Callable[[Any], object] = str


def _wrong(wanted: str, value: object) -> ValueError:
    shown = str(value).lower() if isinstance(value, bool) else f"{value!r:.60}"
    return ValueError(f"This must be {wanted}, not {shown}.")


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise _wrong("text in quotes", value)
    return value


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise _wrong("true or false, with no quotes", value)
    return value


def _side(value: Any) -> int:
    if type(value) not in (int, float) or not 0 < value <= MAX_WINDOW_SIZE or value % 1:
        raise _wrong(f"a whole number from 1 to {MAX_WINDOW_SIZE}", value)
    return int(value)


def _size(value: object) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise _wrong("a width and a height, such as [1280, 720]", value)
    return _side(value[0]), _side(value[1])


def _tick_rate(value: Any) -> float:
    if type(value) not in (int, float) or not 0 < value <= 10_000:
        raise _wrong("a number above 0, up to 10000", value)
    return float(value)


def _max_fps(value: Any) -> float:
    if type(value) not in (int, float) or not (0 < value <= 10_000 or value == math.inf):
        raise _wrong("a number above 0, up to 10000, or inf for no limit", value)
    return float(value)


def _scale_mode(value: object) -> object:
    if _text(value) not in get_args(ScaleMode):
        raise UnknownNameError("scale mode", value, get_args(ScaleMode))
    return value


def read_pacing(value: object) -> object:
    if _text(value) not in get_args(Pacing):
        raise UnknownNameError("pacing", value, get_args(Pacing))
    return value


def _color(value: object) -> Color:
    return Color.parse(_text(value))


def read_patterns(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or not all(isinstance(each, str) for each in value):
        raise _wrong('a list of names or patterns, such as ["scores.txt", "mods/*.toml"]', value)
    for pattern in value:
        path = PureWindowsPath(pattern)
        halves = any("**" in part and part != "**" for part in path.parts)
        if path.anchor or not path.parts or ".." in path.parts or halves:
            raise _wrong("a name or pattern inside the game's own folders", pattern)
    return tuple(PureWindowsPath(each).as_posix() for each in value)


def read_volumes(value: object) -> dict[str, float]:
    if not isinstance(value, Mapping):
        raise _wrong("a table of buses, such as { music = 0.5 }", value)
    for bus, volume in value.items():
        if type(volume) not in (int, float) or not 0 <= volume <= 1:
            raise _wrong(f"a number from 0 to 1 for {bus!r:.60}", volume)
    return {bus: float(volume) for bus, volume in value.items()}


class AppOptions(TypedDict, total=False):
    """App's keyword arguments, also for typing a subclass that passes them on."""

    name: Annotated[str | None, Option(None, TOP, _text)]
    palette: Annotated[Palette | str | PathLike[str] | None, Option(None, TOP, _text)]
    debug: Annotated[bool | None, Option(True, TOP, _switch)]
    crash_replay: Annotated[bool | None, Option(True, TOP, _switch)]
    replay_files: Annotated[Sequence[str] | None, Option((), TOP, read_patterns)]
    config: Annotated[str | PathLike[str] | None, Option()]

    width: Annotated[int | None, Option(640, "window", _side)]
    height: Annotated[int | None, Option(480, "window", _side)]
    console: Annotated[tuple[int, int] | None, Option(None, "window", _size)]
    cell: Annotated[tuple[int, int] | None, Option((8, 16), "window", _size)]
    skin: Annotated[str | None, Option(None, "window", _text)]
    window_size: Annotated[tuple[int, int] | None, Option(None, "window", _size)]
    caption: Annotated[AnyText | None, Option(None, "window", _text)]
    fullscreen: Annotated[bool | None, Option(False, "window", _switch)]
    resizable: Annotated[bool | None, Option(True, "window", _switch)]
    vsync: Annotated[bool | None, Option(True, "window", _switch)]
    scale_mode: Annotated[ScaleMode | None, Option(None, "window", _scale_mode)]
    target: Annotated[Target | str | None, Option(None, "window", _text)]
    background: Annotated[Color | None, Option(None, "window", _color)]

    pacing: Annotated[Pacing | None, Option("fixed", "loop", read_pacing)]
    tick_rate: Annotated[float | None, Option(60, "loop", _tick_rate)]
    max_fps: Annotated[float | None, Option(None, "loop", _max_fps)]
    interpolate: Annotated[bool | None, Option(True, "loop", _switch)]

    platform: Annotated[str | None, Option(None, "backends", _text)]
    renderer: Annotated[str | None, Option(None, "backends", _text)]
    speaker: Annotated[str | None, Option(None, "backends", _text)]

    volumes: Annotated[Mapping[str, float] | None, Option(None, "audio", read_volumes)]

    media_root: Annotated[str | PathLike[str] | None, Option("media")]
    assets: Annotated[Assets | None, Option()]
    catalogs: Annotated[Catalogs | str | PathLike[str] | None, Option("locales")]
    locale: Annotated[str | None, Option()]
    font: Annotated[FontChoice, Option()]


def option_table() -> dict[str, Option]:
    return {name: hint.__metadata__[0] for name, hint in AppOptions.__annotations__.items()}


def resolve(given: AppOptions, from_file: Mapping[str, object]) -> dict[str, Any]:
    """Every option: as given, else the file's, else the default. To give None is to give none."""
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
        return _size(list(pair) if isinstance(pair, tuple) else pair)
    except ValueError:
        raise ValueError(f"{name} takes two whole numbers above 0, not {pair!r}.") from None


def _sized_by_console(options: Mapping[str, Any]) -> dict[str, object]:
    """The defaults of a game that has a `console`: its size, in a window twice that if it fits."""
    if options["console"] is None:
        return {}
    (columns, rows), (across, down) = options["console"], options["cell"]
    width, height = columns * across, rows * down
    zoom = 2 if width * 2 <= _SMALL_DESKTOP[0] and height * 2 <= _SMALL_DESKTOP[1] else 1
    return {"width": width, "height": height, "window_size": (width * zoom, height * zoom)}
