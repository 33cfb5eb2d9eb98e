"""What a backend tells `tussock doctor` about this machine."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """One finding for `tussock doctor`, which a backend's optional static `diagnose()` yields."""

    topic: str
    """The subject, such as `GPU`, `Display`, `Sound` or `Pads`."""
    found: bool
    """Whether a working one was found."""
    detail: str
    """A description of what was found, or of why nothing was."""
    fix: str = ""
    """Advice on what to install or do on this system, or nothing."""
