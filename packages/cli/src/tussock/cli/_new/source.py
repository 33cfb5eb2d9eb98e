"""Finds the URL that a new project gets Tussock from. A bare name could be a stranger's."""

import json
import os
import shlex
import tomllib
from dataclasses import dataclass, replace
from importlib.metadata import Distribution, entry_points
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlencode, urlsplit
from urllib.request import url2pathname

import click

from .._version import own_distribution

HEADLESS_NOTE = (
    "This game is set up with no window. To play it in one, add platform-glfw, render-wgpu and\n"
    "audio to the list after tussock-packages in pyproject.toml, and install it again."
)

_CLI_FOLDER = "packages/cli"
_SCHEMES = ("https", "http", "file", "git+https", "git+http", "git+ssh", "git+git", "git+file")
_ARCHIVES = (".whl", ".tar.gz", ".zip")
_KEPT = ("sha256", "subdirectory")
_ASK = "Give --source a clone of Tussock, its wheel, or a URL such as git+https://HOST/tussock.git."


@dataclass(frozen=True)
class Source:
    """Where a new project gets Tussock from, and how much of it."""

    url: str
    """It has no credentials, and nothing that TOML or a requirement would need escaped."""
    editable: Path | None = None
    notes: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    """The extras of `tussock-packages` to install. With none, the project gets the bundle."""

    @property
    def requirement(self) -> str:
        """The project's dependency on Tussock."""
        name = f"tussock-packages[{','.join(self.packages)}]" if self.packages else "tussock"
        return f"{name} @ {self.url}"

    @property
    def is_headless(self) -> bool:
        """Whether the project will lack the package that opens a window."""
        return bool(self.packages) and "platform-glfw" not in self.packages

    @property
    def install_commands(self) -> list[str]:
        """The commands that install the project. An editable Tussock needs one of its own."""
        project = 'pip install -e ".[dev]"'
        if self.editable is None:
            return [project]
        folder = f'"{self.editable}"' if os.name == "nt" else shlex.quote(str(self.editable))
        return [project, f"pip install -e {folder}"]


def find_source(where: str | None) -> Source:
    """Returns the source that `--source` names, or else the one that this Tussock came from.

    If this Tussock is single packages, the project gets the headless ones and the same backends.
    """
    own = own_distribution()
    source = _installed_source(own) if where is None else _given_source(where)
    url, _, fragment = source.url.partition("#")
    if own.name == "tussock" or url.endswith(_ARCHIVES):
        return source
    if url.startswith("git+"):
        inside = dict(parse_qsl(fragment)).get("subdirectory", "")
        url += "#subdirectory=" + quote(f"{inside}/packages".lstrip("/"))
    else:
        url = f"{url.rstrip('/')}/packages"
    return replace(source, url=url, editable=None, packages=("headless", *_device_packages()))


def _device_packages() -> list[str]:
    """Returns the installed packages of Tussock that offer a backend and are not headless."""
    installed = entry_points()
    groups = (f"tussock.{kind}" for kind in ("platforms", "renderers", "speakers"))
    modules = {point.module for group in groups for point in installed.select(group=group)}
    ours = {module.split(".")[1] for module in modules if module.startswith("tussock.")}
    return sorted(name.replace("_", "-") for name in ours - {"render_soft"})


def _installed_source(own: Distribution) -> Source:
    """Reads the direct_url.json that the installer left."""
    try:
        return _recorded(own)
    except (LookupError, TypeError, AttributeError, ValueError):
        raise click.ClickException(
            f"It is not known where this Tussock was installed from, and it is not on PyPI. {_ASK}"
        ) from None


def _given_source(where: str) -> Source:
    try:
        return _from_url(where if "://" in where else Path(where).resolve().as_uri())
    except ValueError:
        # Not repeated, as it may hold a password.
        raise click.BadParameter(f"pip cannot use it. {_ASK}", param_hint="--source") from None


def _recorded(distribution: Distribution) -> Source:
    record = json.loads(distribution.read_text("direct_url.json") or "{}")
    url, inside = record["url"], record.get("subdirectory", "")
    if distribution.name != "tussock":
        # The command is a single package, and its record leads to the repository's root.
        if inside.endswith(_CLI_FOLDER):
            inside = inside.removesuffix(_CLI_FOLDER).rstrip("/")
        elif "dir_info" in record and url.endswith(f"/{_CLI_FOLDER}"):
            url = url.removesuffix(f"/{_CLI_FOLDER}")
        else:
            raise LookupError
    parts, extras = urlsplit(url), {}
    if vcs := record.get("vcs_info"):
        parts = parts._replace(
            scheme=f"{vcs['vcs']}+{parts.scheme}", path=f"{parts.path}@{vcs['commit_id']}"
        )
    digest = record.get("archive_info", {}).get("hashes", {}).get("sha256")
    if digest and parts.scheme != "file":  # A wheel on this machine may well be built again.
        extras["sha256"] = digest
    if inside:
        extras["subdirectory"] = inside
    url = f"{parts.scheme}://{parts.netloc}{parts.path}?{parts.query}#{urlencode(extras)}"
    return _from_url(url, editable=record.get("dir_info", {}).get("editable", False))


def _from_url(url: str, *, editable: bool = False) -> Source:
    parts = urlsplit(url)
    if parts.scheme not in _SCHEMES:
        raise ValueError
    host = parts.netloc.rpartition("@")[2]
    if parts.scheme == "git+ssh" and parts.username:
        host = f"{parts.username}@{host}"  # An account such as git. The key is the secret.
    # A signed URL has its credentials in the query.
    notes = ("Credentials and any query were left out of that URL.",)
    trimmed = host != parts.netloc or parts.query
    extras = {key: value for key, value in parse_qsl(parts.fragment) if key in _KEPT}
    folder = None
    if parts.scheme.endswith("file"):
        path = parts.path.rsplit("@", 1)[0] if parts.scheme == "git+file" else parts.path
        folder = Path(url2pathname(path if host in ("", "localhost") else f"//{host}{path}"))
        folder /= extras.get("subdirectory", "")
        if not (folder.exists() if parts.scheme == "git+file" else _is_tussock(folder)):
            raise click.ClickException(f"There is no Tussock at {str(folder)!r}. {_ASK}")
    url = f"{parts.scheme}://" + quote(host + parts.path, safe="/:@%+[]")
    if extras:
        url += "#" + urlencode(extras, safe="/", quote_via=quote)
    return Source(url, folder if editable else None, notes if trimmed else ())


def _is_tussock(path: Path) -> bool:
    try:
        if path.is_file():
            return path.name.startswith("tussock-")
        project = tomllib.loads((path / "pyproject.toml").read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return False
    return bool(project.get("project", {}).get("name") == "tussock")
