"""config.toml: defaults for the engine's options, and the game's own sections."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from difflib import SequenceMatcher
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from tussock.values import TomlError, TomlFile, UnknownNameError, nearest_name

from .options import TOP, option_table

T = TypeVar("T")

_VERSION = 1
_SURELY_A_SLIP = 0.85
"""The likeness of `lop` to `loop`. `loot` and `wind` fall short, and are good names."""


class ConfigError(TomlError):
    """A config file cannot be used. It has the `path`, `line`, `key` and `problem`."""


class Config(Mapping[str, Any]):
    """The game's own sections as plain data, by name. Making one checks the engine's sections."""

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        self.options: dict[str, Any] = {}
        """What the file gives for App's keyword arguments."""
        self._sections: dict[str, Any] = {}
        self._file = None if path is None else TomlFile(path, ConfigError)
        if self._file:
            self._read(self._file)

    @classmethod
    def beside(cls, folder: Path) -> Config:
        """A folder's config.toml, in any letter case as on Windows, or else an empty config."""
        pattern = "".join(f"[{letter}{letter.upper()}]" for letter in "config.toml")
        return cls(max(folder.glob(pattern), default=None))

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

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

    def _read(self, file: TomlFile) -> None:
        version = file.data.get("version", _VERSION)
        if type(version) is not int or version != _VERSION:
            problem = f"This Tussock reads version {_VERSION}, not {version!r:.60}."
            raise file.error(("version",), problem)
        sections = {each.section for each in option_table().values() if each.section}
        for name, value in file.data.items():
            if name in sections:
                if not isinstance(value, dict):
                    raise file.error((name,), f"This must be a section. Write [{name}].")
                for key, each in value.items():
                    with file.at(name, key):
                        self._read_option(name, key, each)
            elif name != "version":
                with file.at(name):
                    if name in _keys_of(TOP) or not _is_section(value):
                        self._read_option(TOP, name, value)
                    else:
                        _refuse_slip(name, value, sections)
                        self._sections[name] = value

    def _read_option(self, section: str, key: str, value: object) -> None:
        option = option_table().get(key)
        if option is None:
            problem = str(UnknownNameError("key", key, _keys_of(section)))
            own = " A key of the game's own goes under a section of its own."
            raise ValueError(problem + own)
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


def _refuse_slip(name: str, section: object, engines: set[str]) -> None:
    """A name that is only somewhat like an engine's is a slip if it also has that one's keys."""
    near = nearest_name(name, sorted(engines))
    if near and (
        SequenceMatcher(None, name.casefold(), near).ratio() >= _SURELY_A_SLIP
        or (isinstance(section, dict) and section.keys() & _keys_of(near))
    ):
        raise ValueError(
            f"Did you mean [{near}]? If this section is the game's own, give it another name."
        )
