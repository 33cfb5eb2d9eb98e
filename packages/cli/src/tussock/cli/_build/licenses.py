"""Finds the licences of the libraries in a build, most of which ask to travel with them."""

import re
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def license_files(collected: Iterable[str]) -> Iterator[tuple[str, Path]]:
    """Yields each licence's place and source, for the modules and native files `collected`."""
    tops = set(map(_top, collected))
    if (python := Path(sysconfig.get_path("stdlib"), "LICENSE.txt")).is_file():
        yield str(Path("licenses", "python", python.name)), python
    for distribution in distributions():
        files = distribution.files or []
        # An editable install lists none of its code.
        ours = re.fullmatch(r"tussock(-.+)?", distribution.name)
        if not (ours or any(file.suffix == ".py" and _top(str(file)) in tops for file in files)):
            continue
        for file in files:
            folder, *inner = file.parts
            is_notice = folder.endswith(".dist-info") and _NOTICE.search("/".join(inner))
            if is_notice and (path := Path(str(file.locate()))).is_file():
                inner = inner[1:] if inner[0] == "licenses" else inner
                yield str(Path("licenses", distribution.name, *inner)), path


def _top(name: str) -> str:
    return re.split(r"[./\\]", name)[0]
