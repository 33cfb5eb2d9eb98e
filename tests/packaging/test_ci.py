"""Which CI jobs a change gets, and that the layering check can fail."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CHECKS = {"lint", "types", "layers", "docs"}
PACKAGES = {
    "low": "dependencies = []",
    "mid": 'dependencies = ["tussock-low==1+source", "numpy"]',
    "add-on": 'dependencies = ["tussock-mid==1+source"]',
    "top": 'dependencies = []\noptional-dependencies.more = ["tussock-add-on==1+source"]',
    "apart": "dependencies = []",
}


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stdout


def jobs(*base, cwd):
    return json.loads(run(sys.executable, "-Bm", "tools.affected", *base, cwd=cwd))


def packages_in(found):
    return {job["session"][9:-1] for job in found if job["session"].startswith("isolated(")}


def write(path, text="changed"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def commit(folder):
    run("git", "add", ".", cwd=folder)
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    run("git", *identity, "commit", "-q", "--no-gpg-sign", "-m", "Change", cwd=folder)


@pytest.fixture
def repo(tmp_path):
    """A small repository with the real script, on a branch that has just left `main`."""
    if not shutil.which("git"):
        pytest.skip("needs system package: git")
    for name in "tools/affected.py", "tools/members.py", ".ci/newest-python", "pyproject.toml":
        write(tmp_path / name, (ROOT / name).read_text())
    for name, requirements in PACKAGES.items():
        write(tmp_path / "packages" / name / "pyproject.toml", f"[project]\n{requirements}")
        write(tmp_path / "packages" / name / "src" / "code.py", f"# {name}")
    run("git", "init", "-qb", "main", cwd=tmp_path)
    commit(tmp_path)
    run("git", "switch", "-qc", "work", cwd=tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("file", "packages", "integration"),
    [
        ("packages/low/src/code.py", "low mid add-on top", True),
        ("packages/add-on/src/né w.py", "add-on top", True),
        ("packages/apart/src/data/README.md", "apart", True),
        ("packages/low/tests/test_new.py", "low", False),
        ("packages/low/README.md", "", True),
        ("docs/page.md", "", True),
        ("apps/demo/game.py", "", True),
        ("conftest.py", " ".join(PACKAGES), True),
        ("packages/pyproject.toml", " ".join(PACKAGES), True),
        ("packages/gone/src/code.py", " ".join(PACKAGES), True),
    ],
)
def test_a_change_tests_its_packages_and_those_above(repo, file, packages, integration):
    write(repo / file)
    commit(repo)
    found = jobs("main", cwd=repo)
    sessions = {job["session"] for job in found}
    assert packages_in(found) == set(packages.split())
    assert ("integration(engine)" in sessions) == integration
    assert sessions >= CHECKS


def test_a_moved_file_counts_in_both_packages(repo):
    (repo / "packages/apart/src/code.py").rename(repo / "packages/top/src/moved.py")
    commit(repo)
    assert packages_in(jobs("main", cwd=repo)) == {"apart", "top"}


def test_uncommitted_work_counts_and_later_commits_on_the_base_do_not(repo):
    run("git", "switch", "-q", "main", cwd=repo)
    write(repo / "packages/low/src/code.py")
    commit(repo)
    run("git", "switch", "-q", "work", cwd=repo)
    assert {job["session"] for job in jobs("main", cwd=repo)} == CHECKS
    write(repo / "packages/apart/src/code.py")
    write(repo / "packages/top/src/new.py")
    assert packages_in(jobs("main", cwd=repo)) == {"apart", "top"}


@pytest.mark.parametrize("base", ["", "0" * 40])
def test_an_unknown_base_tests_everything(repo, base):
    assert packages_in(jobs(base, cwd=repo)) == set(PACKAGES)


def test_a_package_is_tested_on_the_oldest_and_the_newest_python():
    found = [job for job in jobs(cwd=ROOT) if job["session"] == "isolated(ecs)"]
    newest = (ROOT / ".ci/newest-python").read_text().strip()
    assert {job["python"] for job in found if "ubuntu" in job["os"]} == {"3.11", newest}
    assert len({job["os"] for job in found}) == 3


def test_the_whole_matrix_is_noxs_sessions_and_fits_githubs_limit():
    listed = json.loads(run(sys.executable, "-Bm", "nox", "-l", "--json", cwd=ROOT))
    # The matrix runs each isolated session on the newest Python instead.
    wanted = {each["session"] for each in listed} - {"wheels", "newest(packages)"}
    assert {job["session"] for job in jobs(cwd=ROOT)} == wanted
    assert len(jobs(cwd=ROOT)) <= 256


def test_the_layering_check_fails_on_each_kind_of_wrong_declaration(checkout, tmp_path):
    copy = shutil.copytree(checkout, tmp_path / "copy", ignore=shutil.ignore_patterns("docs"))
    for name, line in {
        "ecs": 'dependencies = ["tussock-game==0.1.0+source", ',
        "text": 'dependencies = ["tussock-ecs==0.1.0+source", ',
        "grids": 'optional-dependencies.more = ["tussock-draw==0.1.0+source"]\ndependencies = [',
        "saves": 'dependencies = ["tussock-data>=0.1", "tussock-valeus", ',
    }.items():
        file = copy / "packages" / name / "pyproject.toml"
        file.write_text(file.read_text().replace("\ndependencies = [", f"\n{line}"))
    command = "pytest", "tests/packaging/test_members.py", "-k", "ecs or text or grids or saves"
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run(sys.executable, "-m", *command, cwd=copy)
    for test in (
        "imports_all_that_it_requires[ecs]",
        "declares_only_lower_layers[ecs]",
        "imports_all_that_it_requires[text]",
        "declares_only_lower_layers[grids]",
        "no_public_index_accepts[saves]",
    ):
        assert test in failure.value.stdout.partition("short test summary")[2]
