"""Reads the packages of this repository, and how they depend on one another.

It uses only the standard library, since builds and CI import it with nothing installed.
"""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]

_SIBLING = re.compile(r"tussock[-_.](?P<name>[\w.-]+) *(?:\[(?P<extras>.*?)\])?", re.IGNORECASE)


def read_pyproject(folder: Path) -> dict[str, Any]:
    """Returns the contents of a folder's pyproject.toml."""
    return tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))


def read_members(root: Path = ROOT) -> dict[str, dict[str, Any]]:
    """Returns the `[project]` table of each package, by the name of its folder."""
    files = sorted(root.glob("packages/*/pyproject.toml"))
    return {file.parent.name: read_pyproject(file.parent)["project"] for file in files}


def headless_members(root: Path = ROOT) -> set[str]:
    """Returns the packages that own no device, going by the import contract `devices`."""
    contracts = read_pyproject(root)["tool"]["importlinter"]["contracts"]
    (owners,) = (each["protected_modules"] for each in contracts if each["id"] == "devices")
    return {name for name in read_members(root) if module_of(name) not in owners}


def module_of(name: str) -> str:
    """Returns the name by which a package is imported."""
    return f"tussock.{name.replace('-', '_')}"


def is_sibling(requirement: str) -> bool:
    """Returns whether a requirement names one of Tussock's own packages."""
    return _SIBLING.match(requirement) is not None


def closure(
    members: dict[str, dict[str, Any]], names: Iterable[str], *, all_extras: bool = False
) -> set[str]:
    """Returns these packages and every sibling that they need, directly or not."""
    waiting, seen = [(name, "") for name in names], set()
    while waiting:
        name, extra = wanted = waiting.pop()
        if wanted in seen:
            continue
        if name not in members:
            raise ValueError(f"tussock-{name} is required, but it is not a folder in packages/.")
        seen.add(wanted)
        optional = members[name].get("optional-dependencies", {})
        waiting += [(name, each) for each in optional if all_extras]
        for requirement in optional[extra] if extra else members[name]["dependencies"]:
            if found := _SIBLING.match(requirement):
                extras = "", *re.findall(r"[\w.-]+", found["extras"] or "")
                waiting += [(re.sub("[_.]", "-", found["name"].lower()), each) for each in extras]
    return {name for name, _ in seen}
