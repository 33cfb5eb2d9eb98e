"""Finds the installed distribution of Tussock."""

from importlib.metadata import Distribution, PackageNotFoundError, distribution


def own_distribution() -> Distribution:
    """Returns the bundle, or else the command's own package."""
    try:
        return distribution("tussock")
    except PackageNotFoundError:
        return distribution("tussock-cli")
