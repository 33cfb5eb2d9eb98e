"""Which Tussock this is."""

from importlib.metadata import Distribution, PackageNotFoundError, distribution


def own_distribution() -> Distribution:
    """The bundle, or else the command's own package."""
    try:
        return distribution("tussock")
    except PackageNotFoundError:
        return distribution("tussock-cli")
