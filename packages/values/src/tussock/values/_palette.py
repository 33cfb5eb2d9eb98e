"""Palettes: a game's colours, by name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, TypedDict

from tussock.data import (
    DataError,
    StoredAs,
    TomlError,
    TomlFile,
    UnknownNameError,
    check_version,
    nearest_name,
)

from ._color import AnyColor, Color
from ._pattern import Pattern

_VERSION = 1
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
    """An error in a palette file."""


class UnknownColorError(UnknownNameError, KeyError):
    """An error for a name that a palette lacks. It is a KeyError too, as in any mapping."""


class Palette(Mapping[str, Color]):
    """A game's colours by name, as in `palette["soil"]`, and their patterns for one-bit screens.

    An unknown name raises an error that offers the nearest. Every palette has the `ROLES`: a file
    must give them, and in code those that are left out have defaults.
    """

    ROLES: ClassVar[tuple[str, ...]] = tuple(_DEFAULT)
    """The names of the colours that every palette has, because the engine draws with them."""

    def __init__(
        self,
        colors: Mapping[str, AnyColor | str] | None = None,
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
        """Reads a palette from a TOML file. Raises PaletteError for its first fault."""
        palette, faults = _read(TomlFile(path, PaletteError))
        if faults:
            if len(faults) > 1:
                faults[0].add_note("\n".join(map(str, faults[1:])))
            raise faults[0]
        return palette

    @staticmethod
    def faults(path: str | PathLike[str]) -> list[TomlError]:
        """Returns every error in a palette file, by line. It is empty if `load` would succeed."""
        try:
            return _read(TomlFile(path, PaletteError))[1]
        except PaletteError as fault:
            return [fault]

    @property
    def patterns(self) -> Mapping[str, Pattern]:
        """The pattern that a one-bit target draws for each colour's name. The rest are dithered.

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


def _color(value: AnyColor | str) -> Color:
    return Color.parse(value) if isinstance(value, str) else Color.of(value)


class _PaletteTable(TypedDict, total=False):
    version: int
    colors: dict[str, Color]
    patterns: dict[str, Annotated[Pattern, StoredAs(object, Pattern.parse)]]


def _read(file: TomlFile) -> tuple[Palette, list[TomlError]]:
    """Returns what can be used of a file, and its errors. Raises for another version."""
    with file.at():
        check_version(file.data, _VERSION)
    faults: list[TomlError] = []
    table = file.read(_PaletteTable, on_error=faults.append)
    for fault in faults:
        if fault.place not in _PaletteTable.__annotations__ and isinstance(
            file.data.get(fault.place), str
        ):
            fault.fix = "A colour belongs under [colors]."
    colors = table.get("colors", {})
    written = file.data["colors"] if "colors" in table else {}
    faults += [_missing_role(file, role, written) for role in Palette.ROLES if role not in written]
    palette = Palette()
    with file.at("colors", on_error=faults.append):
        palette = Palette(colors)
        for name, pattern in table.get("patterns", {}).items():
            if name in colors or name not in written:  # A bad colour has been reported already.
                with file.at("patterns", name, on_error=faults.append):
                    palette._add_pattern(name, pattern)
    return palette, sorted(faults, key=lambda fault: fault.line or 0)


def _missing_role(file: TomlFile, role: str, written: Iterable[str]) -> TomlError:
    near = nearest_name(role, [name for name in written if name not in Palette.ROLES])
    add = f'Add {role} = "{_DEFAULT[role].hex}" under [colors].'
    fix = f"{add} Is {near!r} meant to be it?" if near else add
    return file.error(("colors",), DataError(f"The required colour {role!r} is missing.", fix))
