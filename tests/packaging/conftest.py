"""Installs as a user would: from a copy of the working tree, into fresh virtual environments.

Every install uses an index on this machine. It has the third-party libraries, which are
downloaded once, and a stranger's distribution under each of Tussock's names.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import threading
import tomllib
import venv
from dataclasses import dataclass
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
NOT_INHERITED = ("DISPLAY", "WAYLAND_", "XDG_SESSION_TYPE", "PYTHONPATH", "TUSSOCK_", "GIT_")
INSTALLER_SETTINGS = ("PIP_", "UV_", "HATCH_", "VIRTUAL_ENV")
BIN = "Scripts" if os.name == "nt" else "bin"
TOOLS = "hatchling", "editables", "mypy", "ruff", "pyinstaller", "hypothesis", "pyte"


def run(*command, cwd, settings=None, succeeds=True):
    """Runs a command with no display, and returns all that it printed."""
    hidden = NOT_INHERITED + (INSTALLER_SETTINGS if settings else ())
    env = {key: value for key, value in os.environ.items() if not key.startswith(hidden)}
    result = subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env=env | {"TUSSOCK_HOME": str(cwd)} | (settings or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=600,
    )
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout


def write_wheel(folder, name, version, *requirements):
    """Writes a wheel with no code, and returns its path."""
    stem = f"{name.replace('-', '_')}-{version}"
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    lines += [f"Requires-Dist: {each}" for each in requirements]
    with ZipFile(path := folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{stem}.dist-info/METADATA", "\n".join(lines))
        wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{stem}.dist-info/RECORD", "")
    return path


class Index(ThreadingHTTPServer):
    """Serves a folder of folders as a package index, and notes what it is asked for."""

    def __init__(self, folder, caches):
        super().__init__(("127.0.0.1", 0), partial(IndexHandler, directory=folder))
        self.paths = []
        url = f"http://127.0.0.1:{self.server_port}"
        self.settings = {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": url,
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "PIP_CACHE_DIR": str(caches / "pip"),
            "UV_NO_CONFIG": "1",
            "UV_DEFAULT_INDEX": url,
            "UV_CACHE_DIR": str(caches / "uv"),
            "HATCH_DATA_DIR": str(caches / "hatch"),
            "HATCH_CACHE_DIR": str(caches / "hatch-cache"),
        }

    @property
    def siblings_sought(self):
        return [path for path in self.paths if "tussock" in path]

    @property
    def siblings_fetched(self):
        return [path for path in self.siblings_sought if ".whl" in path]

    def run(self, *command, **options):
        return run(*command, settings=self.settings, **options)


class IndexHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.paths.append(self.path)

    def end_headers(self):
        if "tussock" in self.path:  # So that every look is seen.
            self.send_header("Cache-Control", "no-store")
        super().end_headers()


@dataclass
class Environment:
    """A virtual environment, and the pip or uv that manages it from outside."""

    folder: Path
    installer: tuple
    index: Index

    def pip(self, *arguments, cwd=None, **options):
        return self.index.run(*self.installer, *arguments, cwd=cwd or self.folder, **options)

    def install(self, *requirements, **options):
        return self.pip("install", "--no-compile", *requirements, **options)

    def uninstall(self, *names):
        self.pip("uninstall", "-y", *names)

    def run(self, program, *arguments, cwd=None, **options):
        program = self.folder / BIN / program
        return self.index.run(program, *arguments, cwd=cwd or self.folder, **options)

    def distributions(self):
        return list(distributions(path=[str(next(self.folder.glob("[Ll]ib/**/site-packages")))]))

    def names(self):
        return {canonicalize_name(each.name) for each in self.distributions()}

    def siblings(self):
        found = (re.fullmatch("tussock-(.+)", name) for name in self.names())
        return {each[1] for each in found if each} - {"packages"}


class UvEnvironment(Environment):
    def pip(self, command, *arguments, **options):
        return super().pip(command, "--python", self.folder, *arguments, **options)

    def uninstall(self, *names):
        self.pip("uninstall", *names)


@pytest.fixture(scope="session")
def session_index(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("index")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    venv.create(folder / "pip", with_pip=True, symlinks=os.name != "nt")
    hatch = json.loads(
        run(sys.executable, "-m", "hatch", "env", "show", "-i", "--json", cwd=folder)
    )
    test_tools = next(each for name, each in hatch.items() if name.startswith("hatch-test"))
    libraries = *project["dependencies"], *project["optional-dependencies"]["sdl"]
    wanted = *libraries, *TOOLS, *test_tools["dependencies"]
    run(folder / "pip" / BIN / "pip", "wheel", "-w", folder / "wheels", *wanted, cwd=folder)
    names = [f"tussock-{path.parent.name}" for path in checkout.glob("packages/*/pyproject.toml")]
    for name in "tussock", "tussock-packages", *names:
        for version in "0.1.0", "0.1.9", "99":
            write_wheel(folder / "wheels", name, version)
    for wheel in list((folder / "wheels").iterdir()):
        os.renames(
            wheel, folder / "simple" / canonicalize_name(wheel.name.split("-")[0]) / wheel.name
        )
    with Index(folder / "simple", folder) as index:
        index.pip = folder / "pip" / BIN / "pip"
        threading.Thread(target=index.serve_forever, daemon=True).start()
        yield index
        index.shutdown()


@pytest.fixture
def index(session_index):
    """The index, with no note of earlier requests."""
    session_index.paths.clear()
    return session_index


@pytest.fixture(scope="session")
def new_environment(session_index, tmp_path_factory):
    """Makes an empty environment for "pip", which is the one that comes with Python, or "uv"."""

    def new_environment(installer):
        folder = tmp_path_factory.mktemp(installer) / "venv"
        venv.create(folder, symlinks=os.name != "nt")
        if installer == "uv":
            return UvEnvironment(folder, (sys.executable, "-m", "uv", "pip"), session_index)
        return Environment(folder, (session_index.pip, "--python", folder), session_index)

    return new_environment


@pytest.fixture(params=["pip", "uv"])
def environment(request, new_environment):
    """An empty environment, once for each installer."""
    return new_environment(request.param)


@pytest.fixture
def empty_wheel(tmp_path):
    """Writes a wheel that only has requirements: (name, version, *requirements)."""
    return partial(write_wheel, tmp_path)


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """The working tree's files as they are now, committed or not."""
    ignored = (ROOT / ".gitignore").read_text(encoding="utf-8").replace("/\n", "\n").split()
    folder = tmp_path_factory.mktemp("checkout") / "my clöne"
    return shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", *ignored))


@pytest.fixture(scope="session")
def repository(checkout, tmp_path_factory):
    """The checkout as a git repository: its URL, and its commit."""
    if not shutil.which("git"):
        pytest.skip("needs system package: git")
    folder = tmp_path_factory.mktemp("git") / "my tussock.git"
    run("git", "init", "-q", "--bare", folder, cwd=checkout)
    git = "git", "--git-dir", folder, "--work-tree", checkout
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run(*git, "add", ".", cwd=checkout)
    run(*git, *identity, "commit", "-q", "--no-gpg-sign", "-m", "Snapshot", cwd=checkout)
    run(*git, "repack", "-adq", cwd=checkout)  # Otherwise every clone packs it again.
    url = folder.as_uri().replace("file:///", "git+file://localhost/")
    return url, run(*git, "rev-parse", "HEAD", cwd=checkout).strip()


def build(folder, target, out):
    run(sys.executable, "-m", "hatchling", "build", "-t", target, "-d", out, cwd=folder)
    (built,) = out.iterdir()
    return built


@pytest.fixture(scope="session")
def build_wheel(checkout, tmp_path_factory):
    """Builds a folder's wheel by way of its source archive, as a release would."""

    @cache
    def build_wheel(folder):
        scratch = tmp_path_factory.mktemp("build")
        with tarfile.open(build(checkout / folder, "sdist", scratch / "sdist")) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # From 3.11.4
            archive.extractall(scratch / "source")
        (source,) = (scratch / "source").iterdir()
        return build(source, "wheel", scratch / "wheel")

    return build_wheel


@pytest.fixture(scope="session")
def bundle_wheel(build_wheel):
    return build_wheel(".")


@pytest.fixture(scope="session")
def pip_install(new_environment, session_index):
    """Installs with pip in a new environment, and checks that no sibling was sought."""

    def pip_install(*requirements, cwd=None):
        session_index.paths.clear()
        (environment := new_environment("pip")).install(*requirements, cwd=cwd)
        assert "/numpy/" in session_index.paths
        assert session_index.siblings_sought == []
        return environment

    return pip_install


@pytest.fixture(scope="session")
def wheel_install(pip_install, bundle_wheel):
    return pip_install(bundle_wheel)


@pytest.fixture(scope="session")
def folder_install(pip_install, checkout):
    return pip_install(".", cwd=checkout)


@pytest.fixture(scope="session")
def git_install(pip_install, repository):
    return pip_install(repository[0])


@pytest.fixture(scope="session")
def headless_install(pip_install, checkout):
    return pip_install("-r", "tools/headless.txt", cwd=checkout)
