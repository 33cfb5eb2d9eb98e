"""What Tussock's other packages need from this one. These names are not promised to games."""

from ._atomic import retry_while_busy, staged_write, sync_folder
from ._codec.converter import MAX_BITS, MAX_BYTES, MAX_VALUES, whole_to_int
from ._file_kinds import SAMPLE_BYTES, not_text, wrong_kind
from ._json_parsing import RepeatedKeys, has_more_values, parse_json
from ._paths import FolderListing, folded, nfc, portable_path
from ._syntax_advice import explain_json

__all__ = [
    "MAX_BITS",
    "MAX_BYTES",
    "MAX_VALUES",
    "SAMPLE_BYTES",
    "FolderListing",
    "RepeatedKeys",
    "explain_json",
    "folded",
    "has_more_values",
    "nfc",
    "not_text",
    "parse_json",
    "portable_path",
    "retry_while_busy",
    "staged_write",
    "sync_folder",
    "whole_to_int",
    "wrong_kind",
]
