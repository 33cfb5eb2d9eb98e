"""config.toml: defaults for the engine's options, and the game's own sections."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from difflib import SequenceMatcher
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, get_origin

from tussock.data import DataError, from_data
from tussock.values import TomlError, TomlFile, UnknownNameError, nearest_name

from .options import TOP, option_table

T = TypeVar("T")

_NAME = "config.toml"
_VERSION = 1
_SURELY_A_SLIP = 0.85
"""The likeness of `lop` to `loop`. `loot` and `wind` fall short, and are good names."""


class ConfigError(TomlError):
    """A config file cannot be used. It has the `path`, `line`, `place` and `problem`."""


class Config(Mapping[str, Any]):
    """The game's own sections as plain data, by name. Making one checks the engine's sections."""

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        self.options: dict[str, Any] = {}
        """What the file gives for App's keyword arguments."""
        self._sections: dict[str, Any] = {}
        self._file = None if path is None else TomlFile(path, ConfigError)
        if self._file and (faults := self._read(self._file)):
            raise faults[0]

    @staticmethod
    def faults(path: str | PathLike[str]) -> list[TomlError]:
        """All that is wrong with a file's engine sections. Empty if it can be read."""
        try:
            return Config()._read(TomlFile(path, ConfigError))
        except ConfigError as fault:
            return [fault]

    @classmethod
    def beside(cls, folder: Path) -> Config:
        """A folder's config.toml, in any letter case as on Windows, or else an empty config."""
        pattern = "".join(f"[{letter}{letter.upper()}]" for letter in _NAME)
        return cls(max(folder.glob(pattern), default=None))

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def section(self, name: str, kind: type[T]) -> T:
        """A section as a dataclass, or `[[name]]` as a list of them, with its keys checked.

        A section that is absent counts as empty, so every field takes its default.
        """
        if self._file and name not in self._sections:
            for other in self._sections:
                if _likeness(other, name) >= _SURELY_A_SLIP and _digits(other) == _digits(name):
                    raise self._file.error((other,), _slip_for(name))
        data = self._sections.get(name, [] if get_origin(kind) is list else {})
        try:
            return from_data(data, kind)
        except DataError as error:
            key, problem, fix = (name, *error.keys), error.problem, error.fix
            if self._file is None:
                fix = f"{fix} There is no such file beside the game.".lstrip()
                place = DataError(problem, fix, key).place
                raise ConfigError(Path(_NAME), problem, fix, place=place) from None
            raise self._file.error(key, DataError(problem, fix)) from None

    def __getitem__(self, name: str) -> Any:
        return self._sections[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._sections)

    def __len__(self) -> int:
        return len(self._sections)

    def _blame(self, option: str, value: object) -> AbstractContextManager[None]:
        """For a later check of an option: its error gets the line, if the value is the file's."""
        if not self._file or option not in self.options or self.options[option] != value:
            return nullcontext()
        return self._file.at(*filter(None, (option_table()[option].section, option)))

    def _read(self, file: TomlFile) -> list[TomlError]:
        faults: list[TomlError] = []

        @contextmanager
        def at(*key: str) -> Iterator[None]:
            try:
                with file.at(*key):
                    yield
            except TomlError as fault:
                faults.append(fault)

        version = file.data.get("version", _VERSION)
        if isinstance(version, bool) or version != _VERSION:
            problem = f"This Tussock reads version {_VERSION}, not {version!r:.60}."
            return [file.error(("version",), problem)]
        sections = {o.section: _keys_of(o.section) for o in option_table().values() if o.section}
        for name, value in file.data.items():
            if name in sections and not isinstance(value, dict):
                faults.append(file.error((name,), f"This must be a section. Write [{name}]."))
            elif name in sections:
                for key, each in value.items():
                    with at(name, key):
                        self._read_option(name, key, each)
            elif name != "version":
                with at(name):
                    if name in _keys_of(TOP) or not _is_section(value):
                        self._read_option(TOP, name, value)
                    else:
                        _refuse_slip(name, value, sections)
                        self._sections[name] = value
        return faults

    def _read_option(self, section: str, key: str, value: object) -> None:
        option = option_table().get(key)
        if option is None:
            problem, fix = ConfigError.explain(UnknownNameError("key", key, _keys_of(section)))
            own = " A key of the game's own goes under a section of its own."
            raise DataError(problem, fix + own)
        if option.section is None:
            raise ValueError(f"This is set in code only, as in Game({key}=...).")
        if option.section != section:
            place = f"under [{option.section}]" if option.section else "above every section"
            raise ValueError(f"This belongs {place}.")
        self.options[key] = option.read(value)


def _keys_of(section: str) -> list[str]:
    return [name for name, option in option_table().items() if option.section == section]


def _is_section(value: object) -> bool:
    tables = value if isinstance(value, list) else [value]
    return bool(tables) and all(isinstance(each, dict) for each in tables)


def _refuse_slip(name: str, section: object, known: Mapping[str, list[str]]) -> None:
    """A name that is only somewhat like a known one is a slip if it also has that one's keys."""
    near = nearest_name(name, known)
    if near and (
        _likeness(name, near) >= _SURELY_A_SLIP
        or (isinstance(section, dict) and section.keys() & known[near])
    ):
        raise ValueError(_slip_for(near))


def _slip_for(name: str) -> str:
    return f"Did you mean [{name}]? If this is another section, give it a less similar name."


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.casefold(), other.casefold()).ratio()


def _digits(name: str) -> list[str]:
    """They tell `level1` from `level2`, however alike the rest is."""
    return [letter for letter in name if letter.isdigit()]
