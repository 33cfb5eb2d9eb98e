"""What Tussock's other packages need from this one. These names are not promised to games."""

from ._core.spans import plain_text
from ._shown_text import shown_text

__all__ = ["plain_text", "shown_text"]
