"""Palettes: a game's colours, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from os import PathLike
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar

from tussock.data import TomlError, TomlFile, UnknownNameError, nearest_name

from ._color import Color
from ._pattern import Pattern

T = TypeVar("T")

_VERSION = 1
_KEYS = ("version", "colors", "patterns")
MAX_COLORS = 256
_DEFAULT = MappingProxyType(
    {
        "text": Color(232, 230, 227),
        "text_dim": Color(140, 142, 160),
        "background": Color(26, 26, 38),
        "focus": Color(255, 209, 102),
    }
)


class PaletteError(TomlError):
    """A fault in a palette file."""


class UnknownColorError(UnknownNameError, KeyError):
    """A KeyError too, as a mapping's users expect."""


class Palette(Mapping[str, Color]):
    """`palette["soil"]` is a Color, or an error that offers the nearest name. `get` never fails.

    Every palette has the `ROLES`. A file must give them; in code, those left out have defaults.
    """

    ROLES: ClassVar[tuple[str, ...]] = tuple(_DEFAULT)

    def __init__(
        self,
        colors: Mapping[str, Color | str] | None = None,
        patterns: Mapping[str, Pattern | str] | None = None,
    ) -> None:
        given = {name: _color(value) for name, value in (colors or {}).items()}
        self._colors = {**_DEFAULT, **given}
        if len(self._colors) > MAX_COLORS:
            raise ValueError(f"A palette has at most {MAX_COLORS} colours.")
        self._patterns: dict[str, Pattern] = {}
        for name, value in (patterns or {}).items():
            self._add_pattern(name, value)

    @staticmethod
    def load(path: str | PathLike[str]) -> Palette:
        """Reads a TOML file, or raises its first fault."""
        palette, faults = _read(TomlFile(path, PaletteError))
        if faults:
            if len(faults) > 1:
                faults[0].add_note("\n".join(map(str, faults[1:])))
            raise faults[0]
        return palette

    @staticmethod
    def faults(path: str | PathLike[str]) -> list[TomlError]:
        """All that is wrong with a file, in order of line. Empty if `load` would succeed."""
        try:
            return _read(TomlFile(path, PaletteError))[1]
        except PaletteError as fault:
            return [fault]

    @property
    def patterns(self) -> Mapping[str, Pattern]:
        """What a one-bit target fills with, by name. Colours that have none are dithered.

        Unless declared, `background` is black or white, whichever is further from `text`;
        `text` and `focus` are the other, and `text_dim` is a checker.
        """
        dark = self["background"].luma <= self["text"].luma
        paper, ink = ("black", "white") if dark else ("white", "black")
        usual = {"background": paper, "text": ink, "focus": ink, "text_dim": "checker"}
        patterns = dict(self._patterns)
        for role, look in usual.items():
            twin = next((name for name in patterns if self[name][:3] == self[role][:3]), "")
            patterns[role] = patterns.get(twin) or Pattern.parse(look)
        return MappingProxyType(patterns)

    def __getitem__(self, name: str) -> Color:
        try:
            return self._colors[name]
        except KeyError:
            raise UnknownColorError("palette colour", name, self._colors) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._colors)

    def __len__(self) -> int:
        return len(self._colors)

    def __repr__(self) -> str:
        return f"<Palette of {', '.join(self)}>"

    def _add_pattern(self, name: str, value: Any) -> None:
        color = self[name]
        pattern = value if isinstance(value, Pattern) else Pattern.parse(value)
        for other, taken in self._patterns.items():
            if self[other][:3] == color[:3] and taken != pattern:
                raise ValueError(
                    f"{name!r} and {other!r} are both {color.hex}, so they cannot have "
                    "different patterns. Change one of the colours a little."
                )
        self._patterns[name] = pattern


def _color(value: object) -> Color:
    if isinstance(value, Color):
        return value
    if not isinstance(value, str):
        raise ValueError(f'A colour is text in quotes, such as "#7ad07a", not {value!r:.60}.')
    return Color.parse(value)


def _read(file: TomlFile) -> tuple[Palette, list[TomlError]]:
    faults: list[TomlError] = []

    def section(name: str) -> dict[str, Any]:
        if isinstance(table := file.data.get(name, {}), dict):
            return table
        faults.append(file.error((name,), f"This must be a section. Write [{name}]."))
        return {}

    def attempt(key: tuple[str, ...], work: Callable[..., T], *values: object) -> T | None:
        try:
            with file.at(*key):
                return work(*values)
        except TomlError as fault:
            faults.append(fault)
            return None

    if (version := file.data.get("version", _VERSION)) != _VERSION or version is True:
        problem = f"This Tussock reads version {_VERSION} of palettes, not {version!r:.60}."
        return Palette(), [file.error(("version",), problem)]
    for key, value in file.data.items():
        if key not in _KEYS:
            stray = "A colour belongs under [colors]."
            unknown = UnknownNameError("key", key, _KEYS)
            faults.append(file.error((key,), stray if isinstance(value, str) else unknown))
    written = section("colors")
    parsed = {name: attempt(("colors", name), _color, each) for name, each in written.items()}
    for role in Palette.ROLES:
        if role not in written:
            near = nearest_name(role, [name for name in written if name not in Palette.ROLES])
            add = f'Add {role} = "{_DEFAULT[role].hex}" under [colors].'
            fix = f"{add} Is {near!r} meant to be it?" if near else add
            problem = f"The required colour {role!r} is missing."
            line = file.line_of("colors")
            faults.append(PaletteError(file.path, problem, fix, line=line, place="colors"))
    good = {name: color for name, color in parsed.items() if color is not None}
    palette = attempt(("colors",), Palette, good)
    for name, value in section("patterns").items():
        if palette is None or (name in written and name not in good):
            attempt(("patterns", name), Pattern.parse, value)
        else:
            attempt(("patterns", name), palette._add_pattern, name, value)
    return palette or Palette(), sorted(faults, key=lambda fault: fault.line or 0)
