"""Each project that `tussock new` writes passes its own checks, and those checks can fail."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# The longest name that is allowed, since it makes the longest lines.
NAMES = {"topdown": "glade", "platformer": "hill", "grid": "tussock-" + "w" * 32, "minimal": "bee"}
TUSSOCK = ("-c", "from tussock.cli import main; main()")


def run(*arguments, cwd, status=0):
    result = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env={key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    folder = tmp_path_factory.mktemp("projects")
    for template, name in NAMES.items():
        run(*TUSSOCK, "new", name, "--template", template, "--source", ROOT, cwd=folder)
    return {template: folder / name for template, name in NAMES.items()}


@pytest.fixture
def bee(projects, tmp_path):
    """A copy to spoil."""
    return shutil.copytree(projects["minimal"], tmp_path / "bee")


@pytest.mark.parametrize("template", NAMES)
def test_a_new_project_passes_its_checks_untouched(projects, template):
    project = projects[template]
    run("-m", "pytest", "-q", "-W", "error", cwd=project)
    run("-m", "ruff", "check", cwd=project)
    run("-m", "ruff", "format", "--check", cwd=project)
    run(*TUSSOCK, "check", cwd=project)


def test_a_new_project_passes_mypy_which_is_strict(bee):
    """The repository's own mypy run reads the source of every template."""
    (bee / "src/bee/loose.py").write_text("def loose(): ...\n")
    report = run("-m", "mypy", cwd=bee, status=1)
    assert "no-untyped-def" in report
    assert "Found 1 error in 1 file" in report


def test_a_message_that_a_language_lacks_fails_a_test(bee):
    (bee / "src/bee/more.py").write_text('from tussock.i18n import _\n\nBYE = _("Goodbye")\n')
    run(*TUSSOCK, "i18n", "extract", cwd=bee)
    report = run("-m", "pytest", "-q", "-k", "every_message", cwd=bee, status=1)
    assert "Goodbye" in report


def test_importing_a_device_fails_the_layering_check(bee):
    devices = ["tussock.audio", "tussock.platform_glfw", "tussock.platform_terminal"]
    devices += ["tussock.render_wgpu", "blessed", "glfw", "sounddevice", "wgpu"]
    (bee / "src/bee/more.py").write_text("".join(f"import {name}\n" for name in devices))
    report = run("-m", "ruff", "check", "--output-format=concise", cwd=bee, status=1)
    assert [name for name in devices if f"`{name}` is banned" not in report] == []
