"""Typed data in and out of TOML and JSON, errors that name their place, and atomic writes."""

from ._atomic import write_atomically
from ._codec.reader import from_data
from ._codec.writer import to_data
from ._errors import DataError, FileError, TussockError, UnknownNameError, nearest_name
from ._toml import TomlError, TomlFile

__all__ = [
    "DataError",
    "FileError",
    "TomlError",
    "TomlFile",
    "TussockError",
    "UnknownNameError",
    "from_data",
    "nearest_name",
    "to_data",
    "write_atomically",
]
