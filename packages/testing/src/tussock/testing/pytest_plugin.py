"""The pytest plugin. Installing the package makes its fixture available everywhere.

From the first import to the exit, it also keeps every SaveFile away from the player's own files.
"""

import atexit
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

from tussock.game import App, SaveSandbox

from ._harness import Harness


class _TestFolders:
    """The folders that are the tests' own: pytest's, and new ones in the system's temporary one."""

    def __init__(self) -> None:
        self.factory: pytest.TempPathFactory | None = None
        self._temporary = Path(tempfile.gettempdir()).resolve()
        self._older = set(self._temporary.glob("*"))

    def contain(self, path: Path) -> bool:
        for each in path, *path.parents:
            if each.parent == self._temporary and each not in self._older:
                return True
        return self.factory is not None and path.is_relative_to(self.factory.getbasetemp())


_FOLDERS = pytest.StashKey[_TestFolders]()


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """Protects the player's saves before a conftest.py can import the game."""
    _protect_saves(early_config)


def _protect_saves(config: pytest.Config) -> None:
    if _FOLDERS not in config.stash:
        config.stash[_FOLDERS] = folders = _TestFolders()
        sandbox = SaveSandbox(allow=folders.contain).__enter__()

        def leave() -> None:
            sandbox.__exit__()
            # A game may save in an atexit function. Those run in reverse order, so this goes first.
            atexit.register(sandbox.__enter__)

        config.add_cleanup(leave)


def pytest_addoption(parser: pytest.Parser) -> None:
    """Adds the option `--tussock-renderer`."""
    parser.getgroup("tussock").addoption(
        "--tussock-renderer",
        metavar="NAME",
        help="the renderer that the harness fixture draws with (default: soft or wgpu)",
    )


def pytest_configure(config: pytest.Config) -> None:
    """Seeds games as they are made, so that one which rolls dice in `create()` repeats too."""
    _protect_saves(config)  # For a plugin that a conftest.py names, and so is loaded late.
    if "TUSSOCK_SEED" not in os.environ:
        patch = pytest.MonkeyPatch()
        patch.setenv("TUSSOCK_SEED", "0")
        config.add_cleanup(patch.undo)


@pytest.fixture(autouse=True, scope="session")
def _tussock_test_folders(request: pytest.FixtureRequest) -> _TestFolders:
    folders = request.config.stash[_FOLDERS]
    if request.config.pluginmanager.has_plugin("tmpdir"):
        folders.factory = request.getfixturevalue("tmp_path_factory")
    return folders


@pytest.fixture(autouse=True)
def _tussock_sandbox(_tussock_test_folders: _TestFolders) -> Iterator[None]:
    """Gives each test its own copies of the saves."""
    with SaveSandbox(allow=_tussock_test_folders.contain):
        yield


@pytest.fixture
def harness(request: pytest.FixtureRequest) -> Iterator[Callable[..., Harness]]:
    """A fixture that is called like `Harness`, and closes what it started after the test."""
    with ExitStack() as started:

        def start(app: App, **options: Any) -> Harness:
            options.setdefault("renderer", request.config.getoption("--tussock-renderer"))
            return started.enter_context(Harness(app, **options))

        yield start
