"""Lets wgpu be imported by a program that has already set up the logger named "wgpu"."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def keeping_wgpu_logger() -> Iterator[None]:
    """Hides an existing logger while wgpu is imported, then shares its settings with wgpu's.

    wgpu asserts on import that it made that logger itself.
    """
    loggers = logging.root.manager.loggerDict
    early = None if "wgpu" in sys.modules else loggers.get("wgpu")
    if not isinstance(early, logging.Logger):
        yield
        return
    del loggers["wgpu"]
    try:
        yield
    finally:
        logger = logging.getLogger("wgpu")
        level, logger.__dict__ = early.level or logger.level, vars(early)
        logger.setLevel(level)
