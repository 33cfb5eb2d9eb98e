"""Fills in a template, and writes it whole or not at all.

A project is the shared files at the top of `_templates`, and those in its template's folder. They
are a working game named `my_game`, so that linters can read them. A file that tools would act on
where it lies has `.in` added to its name.
"""

import re
import signal
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath

import click

from .names import Names
from .source import HEADLESS_NOTE, Source

_TEMPLATES = Path(__file__).parents[1] / "_templates"
_CHECK_SCRIPTS = {
    "topdown": '"Escape"',
    "platformer": '"Escape"',
    "grid": '"Right Right"',
    "minimal": '"Right*10"',
}
_EDITABLE = '\n[tool.uv.sources]\ntussock = {{ path = "{}", editable = true }}\n'


def project_files(template: str, names: Names, source: Source) -> dict[PurePosixPath, bytes]:
    """Returns each file's content, by its path in the project."""
    found = dict(_read(_TEMPLATES, skip=tuple(_CHECK_SCRIPTS))) | dict(_read(_TEMPLATES / template))
    words = {
        "my_game": names.package,
        "my-game": names.distribution,
        "My Game": names.title,
        "CHECK_SCRIPTS": _CHECK_SCRIPTS[template],
    }
    about = _filled(found.pop("about.md").decode().strip(), words)
    words |= {
        "ABOUT_THE_GAME": about,
        "TUSSOCK_REQUIREMENT": source.requirement,
        "HEADLESS_NOTE": f"\n\n{HEADLESS_NOTE}" if source.is_headless else "",
        "INSTALL_COMMAND": "\n".join(source.install_commands),
    }
    files = {}
    for name, content in found.items():
        if "/media/" not in name:
            text = _filled(content.decode(), words)
            if name == "pyproject.toml.in" and source.editable:
                text += _EDITABLE.format(_toml_escaped(source.editable.as_posix()))
            content = text.encode(errors="backslashreplace")
        name = ".gitignore" if name == "gitignore.in" else name.removesuffix(".in")
        files[PurePosixPath(name.replace("my_game", names.package))] = content
    return files


def write_new(root: Path, files: Mapping[PurePosixPath, bytes]) -> None:
    """Makes `root`, or fills it if it is an empty folder. A failure removes all that it made."""
    try:
        existed = root.is_symlink() or root.exists()
        if existed and not (root.is_dir() and next(root.iterdir(), None) is None):
            raise click.ClickException(
                f"{root} is there already, and is not an empty folder. Choose another name."
            )
        folders = {root / folder for path in files for folder in path.parents}
        with _deferred_signals() as stops, ExitStack() as undo:
            # Neither call replaces anything or follows a link, should one appear meanwhile.
            for folder in sorted(folders - {root} if existed else folders):
                folder.mkdir()
                undo.callback(_remove, folder)
            for path, content in files.items():
                with (root / path).open("xb") as file:
                    undo.callback(_remove, root / path)
                    file.write(content)
            if stops:
                raise SystemExit(128 + stops[0])
            undo.pop_all()
    except OSError as error:
        raise click.ClickException(f"{root} cannot be written: {error.strerror}.") from None


@contextmanager
def _deferred_signals() -> Iterator[list[int]]:
    """Defers SIGTERM and SIGHUP so that there is time to clean up, and lists those that arrive."""
    arrived: list[int] = []
    with ExitStack() as restore:
        for each in signal.Signals:
            if each.name in ("SIGTERM", "SIGHUP") and signal.getsignal(each) is signal.SIG_DFL:
                signal.signal(each, lambda number, _: arrived.append(number))
                restore.callback(signal.signal, each, signal.SIG_DFL)
        yield arrived


def _read(folder: Path, skip: tuple[str, ...] = ()) -> Iterator[tuple[str, bytes]]:
    """Yields the path and content of each template file, but not the caches that tools leave."""
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        cached = any(part == "__pycache__" or part.startswith(".") for part in parts)
        if path.is_file() and parts[0] not in skip and not cached:
            yield "/".join(parts), path.read_bytes()


def _filled(text: str, words: Mapping[str, str]) -> str:
    """Replaces the placeholders in one pass, so that no inserted text is taken for one."""
    return re.sub("|".join(map(re.escape, words)), lambda found: words[found[0]], text)


def _toml_escaped(text: str) -> str:
    return re.sub(r'["\\\x00-\x1f\x7f]', lambda found: f"\\u{ord(found[0]):04x}", text)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()
