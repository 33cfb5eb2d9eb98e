"""Derives the title and the package name of a new project from the name that was typed."""

import keyword
import re
import sys
from dataclasses import dataclass
from typing import Self

import click

MAX_NAME_LENGTH = 40
"""With a longer name, lines of the templates would pass the linter's limit."""

_TAKEN = (
    # Tussock's dependencies and theirs, as modules and as distributions.
    "pysdl2 pysdl2_dll sdl2 sdl2dll "
    "babel blessed cffi click colorama glfw jinxed ansicon markdown_it markdown_it_py mdurl numpy "
    "pil pillow platformdirs pycparser pygments rendercanvas rich rubicon rubicon_objc sounddevice "
    "pymunk regex soundfile soxr tinytag typing_extensions uharfbuzz wcwidth wgpu zstandard "
    # The project's tools, and what they need.
    "altgraph ast_serialize editables hatchling iniconfig librt macholib mypy mypy_extensions "
    "mypyc packaging pathspec pefile pip pkg_resources pluggy py pyinstaller "
    "pyinstaller_hooks_contrib pytest ruff setuptools uv wheel "
    # The standard library of other versions, and what Python imports as it starts.
    "annotationlib asynchat asyncore compression distutils imp profiling sitecustomize test "
    "usercustomize "
    # Folders that tools skip, and commands that the game's own would hide.
    "build conftest dist node_modules src tests activate git python python3"
)
_WINDOWS_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"


@dataclass(frozen=True)
class Names:
    """What a new project is called, with any notes for the user about that."""

    title: str
    package: str
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str) -> Self:
        """Checks a typed name. `tic-tac-toe` and `TicTacToe` give the package `tic_tac_toe`."""
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", name):
            raise _bad_name(
                f"{name!a} must start with a letter from A to Z, and go on with those, digits, "
                "_ or -. It names a folder in this one. config.toml can give the game any title."
            )
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", name).split()
        package = "_".join(words).lower()
        if len(package) > MAX_NAME_LENGTH:
            raise _bad_name(f"It can have at most {MAX_NAME_LENGTH} characters.")
        if re.fullmatch(_WINDOWS_DEVICES, package):
            raise _bad_name(f"Windows cannot have a folder named {package}. Choose another name.")
        title = " ".join(word[0].upper() + word[1:] for word in words)
        if _is_taken(package):
            note = f"Its package is my_{package}, as Python or a dependency has {package} already."
            return cls(title, f"my_{package}", (note,))
        return cls(title, package)

    @property
    def distribution(self) -> str:
        return self.package.replace("_", "-")


def _is_taken(package: str) -> bool:
    # In lower case, since file names on Windows and macOS ignore it.
    taken = {name.lower() for name in (*sys.stdlib_module_names, *_TAKEN.split())}
    return keyword.iskeyword(package) or package in taken or package.split("_")[0] == "tussock"


def _bad_name(problem: str) -> click.BadParameter:
    return click.BadParameter(problem, param_hint="NAME")
