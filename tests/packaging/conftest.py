"""Installs as a user would: from a copy of the working tree, into fresh virtual environments."""

import os
import shutil
import subprocess
import sys
import tarfile
import venv
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NOT_INHERITED = ("DISPLAY", "WAYLAND_", "XDG_SESSION_TYPE", "PYTHONPATH", "TUSSOCK_", "GIT_")


def run(*command, cwd):
    """Runs a command with no display, and returns all that it printed."""
    result = subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env={key: value for key, value in os.environ.items() if not key.startswith(NOT_INHERITED)}
        | {"TUSSOCK_HOME": str(cwd)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=600,
    )
    assert result.returncode == 0, result.stdout
    return result.stdout


@dataclass
class Environment:
    folder: Path

    @staticmethod
    def install(folder, *requirements, cwd):
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        environment = Environment(folder)
        options = ("--no-compile", "--log", folder / "pip.log")
        environment.run("python", "-m", "pip", "install", *options, *requirements, cwd=cwd)
        return environment

    @property
    def pip_log(self):
        return (self.folder / "pip.log").read_text(encoding="utf-8")

    def run(self, program, *arguments, cwd):
        scripts = self.folder / ("Scripts" if os.name == "nt" else "bin")
        return run(scripts / program, *arguments, cwd=cwd)


def build(folder, target, out):
    run(sys.executable, "-m", "hatchling", "build", "-t", target, "-d", out, cwd=folder)
    (built,) = out.iterdir()
    return built


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """The working tree's files as they are now, committed or not."""
    ignored = (ROOT / ".gitignore").read_text(encoding="utf-8").replace("/\n", "\n").split()
    folder = tmp_path_factory.mktemp("checkout") / "tussock"
    return shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", *ignored))


@pytest.fixture(scope="session")
def build_wheel(checkout, tmp_path_factory):
    """Builds a folder's wheel by way of its source archive, as a release would."""

    def build_wheel(folder):
        scratch = tmp_path_factory.mktemp("build")
        with tarfile.open(build(checkout / folder, "sdist", scratch / "sdist")) as archive:
            archive.extractall(scratch / "source", filter="data")
        (source,) = (scratch / "source").iterdir()
        return build(source, "wheel", scratch / "wheel")

    return build_wheel


@pytest.fixture(scope="session")
def bundle_wheel(build_wheel):
    return build_wheel(".")


@pytest.fixture(scope="session")
def wheel_install(bundle_wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    return Environment.install(folder / "venv", bundle_wheel, cwd=folder)


@pytest.fixture(scope="session")
def git_install(checkout, tmp_path_factory):
    if not shutil.which("git"):
        pytest.skip("needs system package: git")
    folder = tmp_path_factory.mktemp("git")
    repository = shutil.copytree(checkout, folder / "tussock")
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run("git", "init", "-q", cwd=repository)
    run("git", "add", ".", cwd=repository)
    run("git", *identity, "commit", "-q", "--no-gpg-sign", "-m", "Snapshot", cwd=repository)
    environment = Environment.install(folder / "venv", f"git+{repository.as_uri()}", cwd=folder)
    # Nothing that was installed may lean on where it came from.
    repository.rename(folder / "moved")
    return environment


@pytest.fixture(scope="session")
def headless_install(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("headless")
    return Environment.install(folder / "venv", "-r", "tools/headless.txt", cwd=checkout)
