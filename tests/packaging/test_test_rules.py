"""The rules that the root's conftest.py and pytest settings put on every run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parents[2]

SKIPS = """
import pytest

@pytest.fixture
def tool():
    pytest.skip(NEEDS + "one")

def test_in_a_fixture(tool): ...

def test_in_the_body():
    pytest.skip(NEEDS + "two")

@pytest.mark.skipif(True, reason=NEEDS + "three")
def test_by_a_mark(): ...

def test_for_another_reason():
    pytest.skip("Linux only")
"""
MODULE_SKIP = "import pytest\npytest.skip(NEEDS + 'four', allow_module_level=True)"
NEEDS = "needs system package: "


@pytest.fixture
def run_in_a_package(tmp_path):
    """Runs test files from inside a package's folder, in a copy of the repository's settings."""
    package = tmp_path / "packages" / "values"
    (package / "tests").mkdir(parents=True)
    for name in ("pyproject.toml", "conftest.py", "packages/values/pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path / name)

    def run(*files, require=""):
        for number, text in enumerate(files):
            (package / "tests" / f"test_{number}.py").write_text(f"NEEDS = {NEEDS!r}\n{text}")
        return subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "--continue-on-collection-errors"],
            cwd=package,
            env={**os.environ, "TUSSOCK_REQUIRE_SYSTEM": require},
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


def test_a_missing_system_package_is_a_skip_that_names_it(run_in_a_package):
    result = run_in_a_package(SKIPS, MODULE_SKIP)
    assert result.returncode == 0, result.stdout
    assert "5 skipped" in result.stdout
    assert NEEDS + "two" in result.stdout


def test_when_system_packages_are_required_only_those_skips_fail(run_in_a_package):
    result = run_in_a_package(SKIPS, MODULE_SKIP, require="1")
    assert result.returncode == 1
    assert "1 failed, 1 skipped, 3 errors" in result.stdout
    for name in ("one", "two", "three", "four"):
        assert f"{NEEDS}{name} (install it" in result.stdout


def test_a_warning_fails_a_test(run_in_a_package):
    result = run_in_a_package("import warnings\ndef test_it(): warnings.warn('careful')")
    assert "1 failed" in result.stdout
    assert "UserWarning: careful" in result.stdout


def test_hypothesis_tries_the_same_examples_every_time_and_has_no_deadline():
    assert settings().derandomize
    assert settings().deadline is None


def test_ci_installs_every_system_package_that_a_skip_names():
    installed = (ROOT / ".ci" / "system-packages.txt").read_text(encoding="utf-8").splitlines()
    paths = [*ROOT.glob("tests/**/*.py"), *ROOT.glob("packages/*/tests/**/*.py")]
    pattern = re.compile(NEEDS + r"([a-z0-9][a-z0-9+.-]*[a-z0-9+])")
    named = {name for path in paths for name in pattern.findall(path.read_text(encoding="utf-8"))}
    assert named
    assert named - set(installed) == set()
