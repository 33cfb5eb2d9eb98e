"""Unpacks the last release from git, and runs Python on its packages or on today's."""

import io
import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASE = "dae4a5b"


class Release:
    """Both ways of running Python import the release's own demos."""

    def __init__(self, folder):
        self.folder = folder

    def run_then(self, *arguments, cwd):
        """On the release's packages, which come ahead of the installed ones."""
        return self._run("*/*/src", arguments, cwd)

    def run_today(self, *arguments, cwd, check=True):
        return self._run("apps/*/src", arguments, cwd, check)

    def _run(self, sources, arguments, cwd, check=True):
        env = {key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")}
        env["PYTHONPATH"] = os.pathsep.join(map(str, self.folder.glob(sources)))
        result = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=cwd,
            env=env,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=900,
        )
        assert not (check and result.returncode), result.stdout + result.stderr
        return result


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    archive = subprocess.run(
        ["git", "archive", "--format=zip", "-0", RELEASE], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"This copy lacks the release's commit, {RELEASE}. Use a full git clone.")
    release = Release(tmp_path_factory.mktemp("release"))
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(release.folder)
    where = "-c", "import tussock.game; print(tussock.game.__file__)"
    assert str(release.folder) in release.run_then(*where, cwd=release.folder).stdout
    assert str(release.folder) not in release.run_today(*where, cwd=release.folder).stdout
    return release


@pytest.fixture(scope="session")
def assert_only_known_changes():
    """Checks that what differs from the release is just what changes.toml names."""
    known = tomllib.loads((Path(__file__).parent / "changes.toml").read_text(encoding="utf-8"))
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")

    def check(section, differences):
        named = known.get(section, {})
        for name, entry in named.items():
            assert f"**{entry}**" in changelog, f"CHANGELOG.md has no entry for {name}."
        new = [f"{name}: {how}" for name, how in differences.items() if name not in named]
        assert not new, "\n\n".join(new)
        assert set(named) == set(differences), "changes.toml names something that has not changed."

    return check
