"""config.toml: defaults for the engine's options, and the game's own sections."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, get_origin

from tussock.data import DataError, check_version, from_data
from tussock.data.backend import FolderListing
from tussock.values import TomlError, TomlFile, UnknownNameError, nearest_name

from .options import TOP, option_table

T = TypeVar("T")

_NAME = "config.toml"
_VERSION = 1
_MISSPELLING_LIKENESS = 0.85
"""The likeness of `lop` to `loop`. `loot` and `wind` fall short, and are good names."""
_EITHER = ("font", "theme")
"""Keys of the top level that are also good names for a section of the game's own."""


class ConfigError(TomlError):
    """An error in a config file, with its `path`, `line`, `place` and `problem`."""


class Config(Mapping[str, Any]):
    """A game's config file, as a mapping from the names of its own sections to plain data.

    Making one checks the engine's sections.
    """

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        self.options: dict[str, Any] = {}
        """The values that the file gives for App's keyword arguments."""
        self._sections: dict[str, Any] = {}
        self._file = None if path is None else TomlFile(path, ConfigError)
        if self._file and (faults := self._read(self._file)):
            raise faults[0]

    @staticmethod
    def faults(path: str | PathLike[str]) -> list[TomlError]:
        """Returns every error in a file's engine sections. It is empty if the file can be used."""
        try:
            return Config()._read(TomlFile(path, ConfigError))
        except ConfigError as fault:
            return [fault]

    @classmethod
    def beside(cls, folder: Path) -> Config:
        """Reads a folder's config.toml, in any letter case, or else returns an empty config."""
        names = FolderListing(folder).ignoring_case(_NAME)
        return cls(folder / names[-1] if names else None)

    @property
    def path(self) -> Path | None:
        """The file's path, or None if there is no file."""
        return self._file.path if self._file else None

    def section(self, name: str, kind: type[T]) -> T:
        """Returns a section as a dataclass, or `[[name]]` as a list of them. Raises ConfigError.

        A section that is absent counts as empty, so every field takes its default.
        """
        if self._file and name not in self._sections:
            for other in self._sections:
                if _likeness(other, name) >= _MISSPELLING_LIKENESS and _digits(other) == _digits(
                    name
                ):
                    raise self._file.error((other,), _did_you_mean(name))
        data = self._sections.get(name, [] if get_origin(kind) is list else {})
        try:
            return from_data(data, kind)
        except DataError as error:
            if self._file:
                raise self._file.error((name,), error) from None
            error.keys = (name, *error.keys)
            fix = f"{error.fix} There is no such file beside the game.".lstrip()
            raise ConfigError(Path(_NAME), error.problem, fix, place=error.place) from None

    def __getitem__(self, name: str) -> Any:
        return self._sections[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._sections)

    def __len__(self) -> int:
        return len(self._sections)

    def _blame(self, option: str, value: object) -> AbstractContextManager[None]:
        """Gives an error in the block the option's line, if the value came from the file."""
        if not self._file or option not in self.options or self.options[option] != value:
            return nullcontext()
        return self._file.at(*filter(None, (option_table()[option].section, option)))

    def _read(self, file: TomlFile) -> list[TomlError]:
        faults: list[TomlError] = []
        with file.at(on_error=faults.append):
            check_version(file.data, _VERSION)
            if "version" in file.data:
                file.read(int, "version")
        if faults:
            return faults
        sections = {o.section: _keys_of(o.section) for o in option_table().values() if o.section}
        for name, value in file.data.items():
            with file.at(name, on_error=faults.append):
                if name in sections:
                    for key in file.read(dict[str, object], name):
                        with file.at(name, key, on_error=faults.append):
                            self.options[key] = file.read(_kind_of(name, key), name, key)
                elif name == "version":
                    continue
                elif not _is_section(value) or (name in _keys_of(TOP) and name not in _EITHER):
                    self.options[name] = file.read(_kind_of(TOP, name), name)
                else:
                    _refuse_misspelling(name, value, sections)
                    self._sections[name] = value
        return faults


def _kind_of(section: str, key: str) -> Any:
    """Returns an option's type in the file. Raises ValueError if it is not one of the section's."""
    option = option_table().get(key)
    if option is None:
        problem, fix = ConfigError.explain(UnknownNameError("key", key, _keys_of(section)))
        raise DataError(problem, f"{fix} A key of the game's own goes under a section of its own.")
    if option.section is None:
        raise ValueError(f"This is set in code only, as in Game({key}=...).")
    if option.section != section:
        place = f"under [{option.section}]" if option.section else "above every section"
        raise ValueError(f"This belongs {place}.")
    return option.kind


def _keys_of(section: str) -> list[str]:
    return [name for name, option in option_table().items() if option.section == section]


def _is_section(value: object) -> bool:
    tables = value if isinstance(value, list) else [value]
    return bool(tables) and all(isinstance(each, dict) for each in tables)


def _refuse_misspelling(name: str, section: object, known: Mapping[str, list[str]]) -> None:
    """Raises for a name very like a known section's, or a little like it and with its keys."""
    near = nearest_name(name, known)
    if near and (
        _likeness(name, near) >= _MISSPELLING_LIKENESS
        or (isinstance(section, dict) and section.keys() & known[near])
    ):
        raise ValueError(_did_you_mean(near))


def _did_you_mean(name: str) -> str:
    return f"Did you mean [{name}]? If this is another section, give it a less similar name."


def _likeness(one: str, other: str) -> float:
    from difflib import SequenceMatcher  # Only a game with sections of its own pays for the import.

    return SequenceMatcher(None, one.casefold(), other.casefold()).ratio()


def _digits(name: str) -> list[str]:
    """Returns a name's digits, which tell `level1` from `level2` however alike the rest is."""
    return [letter for letter in name if letter.isdigit()]
