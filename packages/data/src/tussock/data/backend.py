"""What Tussock's other packages need from this one. These names are not promised to games."""

from ._atomic import retry_while_busy, sync_folder
from ._codec.walk import MAX_BITS, MAX_BYTES, MAX_VALUES
from ._file_kinds import SAMPLE_BYTES, not_text, wrong_kind
from ._json_count import has_more_values
from ._lenient import portable_path, whole_to_int
from ._syntax_advice import explain_json

__all__ = [
    "MAX_BITS",
    "MAX_BYTES",
    "MAX_VALUES",
    "SAMPLE_BYTES",
    "explain_json",
    "has_more_values",
    "not_text",
    "portable_path",
    "retry_while_busy",
    "sync_folder",
    "whole_to_int",
    "wrong_kind",
]
