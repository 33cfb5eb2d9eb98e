"""The messages of the libraries that a game has chosen to translate for itself."""

import sys
from contextlib import suppress
from pathlib import Path

from tussock.values import TussockError

from .._errors import CatalogError
from ._po_file import Key, PoFile, key_of
from ._project import Project

HEADER = "X-Libraries"
"""The field of the template's header that lists them, so that they are named only once."""


def listed_libraries(project: Project) -> dict[str, set[Key]]:
    """Each library that the template lists, and the messages that it has from that one."""
    with suppress(CatalogError):
        template = PoFile.read(project.template)
        return {
            name: {key_of(each) for each in template.entries if f"#: {name}" in each.comments}
            for name in template.get(HEADER).split()
        }
    return {}


def library_project(name: str) -> Project:
    """Finds an installed package's `locales` folder, and runs none of its code."""
    parts = name.split(".")
    for entry in sys.path if all(map(str.isidentifier, parts)) else ():
        root = Path(entry, *parts)
        if (project := Project(root, root / "locales")).template.is_file():
            return project
    raise TussockError(
        f"No installed package {name!r} has a locales/messages.pot. Name a library as it is "
        f"imported, as in tussock.ui, or take it out of {HEADER} in the template's header."
    )
