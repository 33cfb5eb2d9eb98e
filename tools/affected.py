"""Prints the CI jobs that a change needs, as JSON:  python -m tools.affected [BASE]

The change is what the working tree has gained since it left the commit BASE. With no BASE, or one
that git does not know, every job is needed.
"""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from .members import ROOT, closure, read_members, read_pyproject

CHECKS = ("lint", "types", "layers", "docs")
MANUAL = ("integration(engine)",)
ACROSS_PACKAGES = (
    *(f"integration({part})" for part in ("apps", "devices", "engine", "packaging")),
    *("shipping", "release", "corpus", "newest(games)"),
)
LINUX, *OTHER_SYSTEMS = "ubuntu-24.04", "macos-latest", "windows-latest"


def changed_files(base: str, root: Path = ROOT) -> list[str] | None:
    """Returns the files that differ from where HEAD left `base`, or None if that is unknown."""

    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], cwd=root, encoding="utf-8")

    try:
        fork = git("merge-base", "--end-of-options", base, "HEAD").strip()
    except subprocess.CalledProcessError:
        return None
    # Without --no-renames, a file that moves is listed only in its new package.
    names = git("diff", "--name-only", "--no-renames", "-z", fork)
    names += git("ls-files", "--others", "--exclude-standard", "-z")
    return names.split("\0")[:-1]


def sessions_for(files: Iterable[str] | None, root: Path = ROOT) -> set[str]:
    """Returns the nox sessions that test a change to these files. None stands for any change."""
    members = read_members(root)
    needs = {name: closure(members, [name], all_extras=True) for name in members}
    everything = {*CHECKS, *ACROSS_PACKAGES, *(f"isolated({name})" for name in members)}
    if files is None:
        return everything
    sessions = set(CHECKS)
    for file in files:
        match file.split("/"):
            case ["CHANGELOG.md"]:
                sessions.update(MANUAL, ["release"])
            case ["README.md"] | ["docs", *_] | ["packages", _, "README.md"]:
                sessions.update(MANUAL)
            case ["packages", name, "tests", *_] if name in members:
                sessions.add(f"isolated({name})")
            case ["packages", name, _, *_] if name in members:
                sessions.update(f"isolated({each})" for each in members if name in needs[each])
                sessions.update(ACROSS_PACKAGES)
            case ["apps" | "tests" | "tools", *_]:
                sessions.update(ACROSS_PACKAGES)
            case _:
                return everything
    return sessions


def jobs_for(sessions: Iterable[str], root: Path = ROOT) -> list[dict[str, str]]:
    """Returns a job for each system and Python that each session runs on."""
    oldest = read_pyproject(root)["project"]["requires-python"].removeprefix(">=")
    newest = (root / ".ci" / "newest-python").read_text(encoding="utf-8").strip()

    def places(session: str) -> list[tuple[str, str]]:
        if session in CHECKS:
            return [(LINUX, oldest)]
        everywhere = [LINUX, *OTHER_SYSTEMS]
        if session.startswith("isolated"):
            return [(LINUX, oldest), *((system, newest) for system in everywhere)]
        return [(each, newest if session.startswith("newest") else oldest) for each in everywhere]

    return [
        {"session": session, "os": system, "python": python}
        for session in sorted(sessions)
        for system, python in places(session)
    ]


if __name__ == "__main__":
    base = sys.argv[1] if sys.argv[1:] else ""
    print(json.dumps(jobs_for(sessions_for(changed_files(base) if base else None))))
