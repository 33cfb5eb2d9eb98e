"""What Tussock's other packages need from this one. These names are not promised to games."""

from ._addons import MissingAddOnError
from ._program import program_of
from ._speakers import MutedSpeaker

__all__ = ["MissingAddOnError", "MutedSpeaker", "program_of"]
