"""The build hooks of the bundle and of `tussock-packages`. docs/architecture.md explains both."""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote, urlsplit

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

# Hatchling loads this file by its path, and not as a module of `tools`.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tools.members import ROOT, closure, headless_members, is_sibling, read_members

_PIPS_CLONE = re.compile(r"/pip-(req-build-\w{8}|(install|wheel|download|lock)-\w{8}/[^/]+)$")
# `pip freeze` prints `NAME @ URL`, so a marker after the URL makes installers skip that line.
_BUNDLED_URL = "bundled://tussock ; python_version < '3'"


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]  # They vary with the version.
    """Adds metadata for each package to the bundle, so that it meets a requirement on any."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        included = build_data[
            "force_include_editable" if version == "editable" else "force_include"
        ]
        for name, project in read_members().items():
            # With the dot, it is not the folder that the package's own wheel would install.
            folder = f"tussock.{name.replace('-', '_')}-{project['version']}.dist-info"
            path = Path(self._scratch.name, folder)
            path.mkdir()
            files = {
                "METADATA": _metadata(project),
                "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
                "direct_url.json": json.dumps({"url": _BUNDLED_URL, "archive_info": {}}),
            }
            files["RECORD"] = "".join(f"{folder}/{file},,\n" for file in [*files, "RECORD"])
            for file, text in files.items():
                (path / file).write_bytes(text.encode())
            included[str(path)] = f"tussock-{self.metadata.version}.data/purelib/{folder}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


class PackagesHook(MetadataHookInterface):
    """Gives `tussock-packages` an extra for each package, which names all that it needs by URL."""

    def update(self, metadata: dict[str, Any]) -> None:
        members, base = read_members(), _packages_url()
        extras = {name: [name] for name in members} | {"headless": list(headless_members())}
        metadata["optional-dependencies"] = {
            extra: [f"tussock-{name} @ {base}/{name}" for name in sorted(closure(members, names))]
            for extra, names in extras.items()
        }


def _metadata(project: dict[str, Any]) -> str:
    lines = ["Metadata-Version: 2.1", f"Name: {project['name']}", f"Version: {project['version']}"]
    lines.append("Summary: Provided by the distribution tussock")
    for extra, requirements in project.get("optional-dependencies", {}).items():
        lines.append(f"Provides-Extra: {extra}")
        others = [each for each in requirements if not is_sibling(each)]
        lines += [f"Requires-Dist: {each}; extra == '{extra}'" for each in others]
    return "\n".join(lines) + "\n"


def _packages_url() -> str:
    """Returns the URL of packages/: in this folder, or in the repository that pip cloned it from.

    pip deletes its clone but may cache the wheel, which must therefore not refer to the clone.
    """
    if not (_PIPS_CLONE.search(ROOT.as_posix()) and (ROOT / ".git").exists()):
        return (ROOT / "packages").as_uri()
    origin = urlsplit(_git("config", "remote.origin.url"))
    # The URL is stored in the environment, so it loses any password or token.
    host = origin.netloc.rpartition("@")[2] or "localhost"  # pip 23 refuses `git+file:///`.
    if origin.scheme == "ssh" and origin.username:
        host = f"{origin.username}@{host}"
    commit = _git("rev-parse", "HEAD")
    path = quote(origin.path, safe="/:%")  # pip gives git a file URL with its spaces decoded.
    return f"git+{origin.scheme}://{host}{path}@{commit}#subdirectory=packages"


def _git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, encoding="utf-8").strip()
