"""Typed data in and out of TOML and JSON, errors that name their place, and atomic writes."""

from ._atomic import write_atomically
from ._codec.reader import check_version, from_data
from ._codec.rules import Length, Named, Range, StoredAs
from ._codec.writer import to_data
from ._errors import DataError, FileError, TussockError, UnknownNameError, nearest_name
from ._json import JsonFile
from ._toml import TomlError, TomlFile

__all__ = [
    "DataError",
    "FileError",
    "JsonFile",
    "Length",
    "Named",
    "Range",
    "StoredAs",
    "TomlError",
    "TomlFile",
    "TussockError",
    "UnknownNameError",
    "check_version",
    "from_data",
    "nearest_name",
    "to_data",
    "write_atomically",
]
