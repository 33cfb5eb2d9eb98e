"""What Tussock's other packages need from this one. These names are not promised to games."""

from ._files.kinds import SAMPLE_BYTES, not_text, wrong_kind
from ._files.lenient import portable_path, whole_to_int
from ._files.syntax import explain_json

__all__ = [
    "SAMPLE_BYTES",
    "explain_json",
    "not_text",
    "portable_path",
    "whole_to_int",
    "wrong_kind",
]
