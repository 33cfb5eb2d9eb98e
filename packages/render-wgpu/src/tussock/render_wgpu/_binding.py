"""Loads wgpu's native library, and takes the delay out of the first use of each C type.

wgpu names C types by strings. To read one, cffi parses a line for each of the header's 400
typedefs first, so a first frame spends over a second on some 70 types, and a game stalls whenever
it meets another. Only the typedefs that the string mentions can affect how it is read.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any


def load_binding() -> None:
    """Loads the library, and patches wgpu's own cffi parser if it has the expected members."""
    from wgpu.backends.wgpu_native import ffi

    parser: Any = getattr(ffi, "_parser", None)
    if hasattr(parser, "_declarations") and hasattr(type(parser), "_parse"):
        parser._parse = partial(_parse_with_fewer_typedefs, type(parser)._parse, parser)


def _parse_with_fewer_typedefs(
    parse: Callable[[Any, str], object], parser: Any, source: str
) -> object:
    # cffi holds its lock here, so no other thread sees the shortened table.
    declared = parser._declarations
    mentioned = (f"typedef {word}" for word in re.findall(r"\w+", source))
    parser._declarations = {name: declared[name] for name in mentioned if name in declared}
    try:
        return parse(parser, source)
    finally:
        parser._declarations = declared
