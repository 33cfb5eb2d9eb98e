"""Rules for every pytest run in this repository, a single package's included."""

import os
from collections.abc import Generator
from typing import TypeVar
from uuid import uuid4

import pytest
from hypothesis import settings

Report = TypeVar("Report", pytest.TestReport, pytest.CollectReport)

_NEEDS_SYSTEM = "needs system package:"

# Hypothesis reads its default settings when a test is decorated, so before any test is imported.
settings.register_profile("repeatable", derandomize=True, deadline=None)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True, scope="session")
def _home_for_shared_fixtures(tmp_path_factory: pytest.TempPathFactory) -> None:
    os.environ["TUSSOCK_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def _own_home(monkeypatch: pytest.MonkeyPatch, tmp_path_factory: pytest.TempPathFactory) -> None:
    """No game that a test starts touches the saves or settings of whoever runs it."""
    monkeypatch.setenv("TUSSOCK_HOME", str(tmp_path_factory.getbasetemp() / "home" / uuid4().hex))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport() -> Generator[None, pytest.TestReport, pytest.TestReport]:
    return _require_system((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report() -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    return _require_system((yield))


def _require_system(report: Report) -> Report:
    """Under TUSSOCK_REQUIRE_SYSTEM=1, a skip for want of a system package is a failure."""
    required = os.environ.get("TUSSOCK_REQUIRE_SYSTEM") == "1"
    if required and report.skipped and isinstance(report.longrepr, tuple):
        reason = report.longrepr[2].removeprefix("Skipped: ")
        if reason.startswith(_NEEDS_SYSTEM):
            report.outcome = "failed"
            report.longrepr = f"{reason} (install it, or unset TUSSOCK_REQUIRE_SYSTEM to skip)"
    return report
