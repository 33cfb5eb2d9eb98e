"""The pytest plugin. Installing the package makes its fixture available everywhere."""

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


@pytest.fixture
def harness(request: pytest.FixtureRequest) -> Iterator[Callable[..., Harness]]:
    """Call it as you would `Harness`. Whatever it starts is closed after the test."""
    with ExitStack() as started:

        def start(app: App, **options: Any) -> Harness:
            options.setdefault("renderer", request.config.getoption("--tussock-renderer"))
            return started.enter_context(Harness(app, **options))

        yield start
