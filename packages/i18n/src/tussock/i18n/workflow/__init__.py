"""What `tussock i18n` does: from a game's source to its catalogs, and back to a verdict."""

from ._catalogs import compile_catalogs, init_catalog, update_catalogs
from ._findings import Finding
from ._project import Project
from ._status import Progress, Status, check_catalogs
from ._template import Extraction, extract_messages, write_template

__all__ = [
    "Extraction",
    "Finding",
    "Progress",
    "Project",
    "Status",
    "check_catalogs",
    "compile_catalogs",
    "extract_messages",
    "init_catalog",
    "update_catalogs",
    "write_template",
]
