"""Every check, each in an environment of its own. `nox` runs them; `nox -l` lists them."""

import os
import re
import shutil
from pathlib import Path

import nox

nox.needs_version = ">=2026.8.17"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.download_python = "never"
# One session for each core, and one pytest process in each, so that no device test lacks a core.
nox.options.parallel = os.cpu_count()
nox.options.allow_parallel = True

ROOT = Path(__file__).parent.resolve()
PROJECT = nox.project.load_toml(ROOT / "pyproject.toml")
PACKAGES = sorted(path.parent.name for path in ROOT.glob("packages/*/pyproject.toml"))
SOURCES = os.pathsep.join(str(path) for path in ROOT.glob("*/*/src"))
DIST = ROOT / ".nox" / "dist"
PINS = DIST / "pins.txt"
BUILT_GAME = "tests/devices/test_built_game.py"
INTEGRATION = {
    "engine": ["tests"],  # All that no other part or session has
    "apps": ["tests/apps"],
    "devices": ["tests/devices", "tests/terminal"],
    "packaging": ["tests/packaging"],
}
NEWEST_PYTHON = (ROOT / ".ci" / "newest-python").read_text(encoding="utf-8").strip()
NEWEST = {
    "packages": ["packages"],
    "games": [
        "tests/apps/test_random_play.py",
        "tests/devices/test_real_game.py",
        "tests/test_templates.py",
        BUILT_GAME,
        f"--deselect={BUILT_GAME}::test_a_game_that_names_sdl_ships_it",  # `shipping` has it.
    ],
}


@nox.session
def lint(session: nox.Session) -> None:
    """Checks style and formatting."""
    _install(session, *_groups("lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")


@nox.session
def types(session: nox.Session) -> None:
    """Checks the source with strict mypy."""
    _install(session, *PROJECT["project"]["dependencies"], *_groups("types"))
    session.run("mypy", *session.posargs)


@nox.session
def layers(session: nox.Session) -> None:
    """Checks the layers, declared dependencies, import cycles and access to private names."""
    _install(session, *_groups("layers", "test"))
    session.run("lint-imports", env={"PYTHONPATH": SOURCES})
    session.run("python", "-m", "tools.structure")
    _pytest(session, "tests/packaging/test_members.py")


@nox.session
def docs(session: nox.Session) -> None:
    """Builds the manual and the API reference in build/site, and fails on any warning."""
    _install(session, *PROJECT["project"]["dependencies"], *_groups("docs"))
    shutil.rmtree(ROOT / "build" / "site", ignore_errors=True)
    options = ["--quiet", "--fail-on-warning", "--conf-dir", "tools/site"]
    options += ["--fresh-env", "--doctree-dir", session.create_tmp()]
    session.run("python", "-m", "sphinx", *options, ".", "build/site", env={"PYTHONPATH": SOURCES})


@nox.session(default=False)
def wheels(session: nox.Session) -> None:
    """Builds a wheel of each package, and the bundle of them all, in .nox/dist."""
    _install(session, *_groups("build"))
    shutil.rmtree(DIST, ignore_errors=True)
    for folder in [ROOT, *(ROOT / "packages" / name for name in PACKAGES)]:
        _refuse_unknown_siblings(session, folder / "pyproject.toml")
        with session.chdir(folder):
            session.run("hatchling", "build", "-t", "wheel", "-d", str(DIST), silent=True)
    # Pinned to its file, a sibling is installed only if declared, and is never sought on an index.
    pins = [f"{wheel.name.split('-')[0]} @ {wheel.as_uri()}\n" for wheel in DIST.glob("*.whl")]
    PINS.write_text("".join(pins), encoding="utf-8")


# Sessions start in this order, so the long ones come first and all cores finish together. None
# reuses its environment, which would keep the last wheel, as its version has not changed.
@nox.session(requires=["wheels"], reuse_venv=False)
def release(session: nox.Session) -> None:
    """Runs the last release's manual, apps and templates, and opens what it stored."""
    _install(session, "-c", str(PINS), "tussock", *_groups("test"))
    _pytest(session, "tests/release", *session.posargs)


@nox.session(requires=["wheels"], reuse_venv=False)
@nox.parametrize("part", list(INTEGRATION), ids=INTEGRATION)
def integration(session: nox.Session, part: str) -> None:
    """Tests what crosses packages, against the bundle's wheel."""
    bundle = "tussock[sdl]" if part == "devices" else "tussock"
    _install(session, "-c", str(PINS), bundle, *_groups("integration"))
    own, elsewhere = INTEGRATION[part], ["tests/corpus", "tests/release", BUILT_GAME]
    if part == "engine":
        elsewhere += [path for paths in INTEGRATION.values() if paths != own for path in paths]
    ignored = [f"--ignore={path}" for path in elsewhere]
    _pytest(session, "-o", f"testpaths={' '.join(own)}", *ignored, *session.posargs)


@nox.session(python=NEWEST_PYTHON, requires=["wheels"], reuse_venv=False)
@nox.parametrize("part", list(NEWEST), ids=NEWEST)
def newest(session: nox.Session, part: str) -> None:
    """Tests the packages, or the demos, templates and builds, on the newest supported Python."""
    _install(session, "-c", str(PINS), "tussock[build,sdl]", *_groups("lint", "types"))
    _pytest(session, *NEWEST[part], *session.posargs)


@nox.session(requires=["wheels"], reuse_venv=False)
def shipping(session: nox.Session) -> None:
    """Builds games with PyInstaller, and plays the results in a window and in a terminal."""
    _install(session, "-c", str(PINS), "tussock[build,sdl]", *_groups("test"))
    _pytest(session, BUILT_GAME, *session.posargs)


@nox.session(requires=["wheels"], reuse_venv=False)
def corpus(session: nox.Session) -> None:
    """Compares with Tiled's renders and other outside answers, where TUSSOCK_CORPUS has them."""
    _install(session, "-c", str(PINS), "tussock", *_groups("test"))
    _pytest(session, "tests/corpus", *session.posargs)


@nox.session(requires=["wheels"], reuse_venv=False)
@nox.parametrize("name", PACKAGES, ids=PACKAGES)
def isolated(session: nox.Session, name: str) -> None:
    """Tests one package's wheel with only the dependencies that it declares."""
    extras = "[ui]" if name == "testing" else ""  # Its tests operate menus.
    _install(session, "-c", str(PINS), f"tussock-{name}{extras}", *_groups("test"))
    _pytest(session, f"packages/{name}/tests", *session.posargs)


@nox.session(default=False, allow_parallel=False)
def bench(session: nox.Session) -> None:
    """Measures Tussock beside pygame-ce, arcade and pyglet."""
    _install(session, "-e", ".", *_groups("bench"))
    # arcade pins pymunk 6.9 and Tussock needs 7, so arcade's own copy goes in a folder beside it.
    _install(session, "--no-deps", "arcade==3.3.3")
    folder = Path(session.virtualenv.location, "arcade-pymunk")
    _install(session, "--no-deps", "--upgrade", "--target", str(folder), "pymunk~=6.9.0")
    session.run("python", "tools/bench/run.py", *session.posargs)


def _groups(*names: str) -> tuple[str, ...]:
    return nox.project.dependency_groups(PROJECT, *names)


def _install(session: nox.Session, *requirements: str) -> None:
    # Compiling all of NumPy takes longer than most of these sessions do.
    session.install("--no-compile", *requirements)


def _pytest(session: nox.Session, *arguments: str) -> None:
    # Otherwise every process that imports NumPy starts threads, which spin on the other cores.
    env = {"OPENBLAS_NUM_THREADS": "1"}
    session.run("pytest", "-q", "-c", "pyproject.toml", *arguments, env=env)


def _refuse_unknown_siblings(session: nox.Session, pyproject: Path) -> None:
    """A misspelt sibling has no pin, so pip would fetch whatever a stranger put under its name."""
    for requirement in nox.project.load_toml(pyproject)["project"]["dependencies"]:
        sibling = re.match(r"tussock[-_.]([\w.-]+)", requirement, re.IGNORECASE)
        if sibling and sibling[1] not in PACKAGES:
            session.error(f"{pyproject} needs {sibling[0]}, which is not a folder in packages/.")
