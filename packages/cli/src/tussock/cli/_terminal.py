"""Keeps text from other people's files from acting on the terminal."""

import sys
import unicodedata

# Zero-width joiners are a part of Persian and Indic spelling, and move nothing.
_JOINERS = "\u200c\u200d"


def harmless(text: str, *, err: bool = False) -> str:
    """Returns text as one line, with control characters and unencodable ones escaped."""
    shown = "".join(
        ascii(each)[1:-1]
        if unicodedata.category(each) in ("Cc", "Cf", "Cs", "Zl", "Zp") and each not in _JOINERS
        else each
        for each in text
    )
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
    return shown.encode(encoding, "backslashreplace").decode(encoding)
