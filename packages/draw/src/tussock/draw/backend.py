"""What Tussock's other packages need from this one. These names are not promised to games."""

from ._decoding import to_rgba

__all__ = ["to_rgba"]
