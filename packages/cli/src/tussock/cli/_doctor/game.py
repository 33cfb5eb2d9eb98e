"""Compares the game of the current project with its platform."""

from tussock.values import TussockError

from .._check.platform import platform_findings
from .._check.report import Report
from .._check.source import Source
from .._targets import find_project


def game_findings() -> list[str]:
    """Returns a line for each thing that the game lacks, or none outside a project."""
    try:
        project = find_project()
        source = project and Source(project.target, project, (), Report())
        return [str(each) for each in platform_findings(source, None)] if source else []
    except TussockError as error:
        return [f"It was not checked. {error}"]
