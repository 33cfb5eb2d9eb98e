"""The work of the `tussock i18n` commands: extracting messages, and keeping and checking catalogs.

It is for the command line, and its names are not promised to games.
"""

from ._catalogs import compile_catalogs, init_catalog, update_catalogs
from ._extraction import Extraction, extract_for_babel, extract_messages
from ._findings import Finding
from ._libraries import add_libraries
from ._project import Project
from ._status import Progress, Status, check_catalogs
from ._template import write_template

__all__ = [
    "Extraction",
    "Finding",
    "Progress",
    "Project",
    "Status",
    "add_libraries",
    "check_catalogs",
    "compile_catalogs",
    "extract_for_babel",
    "extract_messages",
    "init_catalog",
    "update_catalogs",
    "write_template",
]
