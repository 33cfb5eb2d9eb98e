"""The pytest plugin. Installing the package makes its fixture available everywhere."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from tussock.game import App

from ._harness import Harness


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tussock").addoption(
        "--tussock-renderer",
        default="soft",
        metavar="NAME",
        help="the renderer that the harness fixture draws with (default: soft)",
    )


def pytest_configure(config: pytest.Config) -> None:
    """Seeds games as they are made, so that one which rolls dice in `create()` repeats too."""
    if "TUSSOCK_SEED" not in os.environ:
        patch = pytest.MonkeyPatch()
        patch.setenv("TUSSOCK_SEED", "0")
        config.add_cleanup(patch.undo)


@pytest.fixture
def harness(request: pytest.FixtureRequest) -> Iterator[Callable[..., Harness]]:
    """Call it as you would `Harness`. Whatever it starts is closed after the test."""
    with ExitStack() as started:

        def start(app: App, **options: Any) -> Harness:
            options.setdefault("renderer", request.config.getoption("--tussock-renderer"))
            return started.enter_context(Harness(app, **options))

        yield start
