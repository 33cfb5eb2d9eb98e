"""Drives a Loop in real time, also where a backend cannot hand control back."""

import logging
import os
import sys
from contextlib import suppress

from tussock.draw import Renderer
from tussock.values import BackendLostError, Platform

from ._loop import Loop

# A blocked platform calls back at no fixed rate, so a frame may be this early.
_MIN_FRAME_SHARE = 0.9

_log = logging.getLogger("tussock.game")


def run_loop(loop: Loop, platform: Platform, renderer: Renderer) -> None:
    """Plays a started loop until its app closes."""

    def frame_if_due() -> None:
        # A loop that is holding is in the middle of a hook.
        if loop.running and not loop._holding and loop.delta * loop._fps >= _MIN_FRAME_SHARE:
            loop.frame()

    def stop_and_exit(error: BackendLostError) -> None:
        try:
            platform.poll()
        except BackendLostError as cause:  # The renderer failed because its window had gone.
            error = cause
        _log.error("%s", error)
        try:
            loop.__exit__(type(error), error)
        finally:
            with suppress(Exception):
                sys.stdout.flush()
            os._exit(1)

    if hasattr(platform, "while_blocked"):
        platform.while_blocked(frame_if_due)
    if hasattr(renderer, "before_abort"):
        renderer.before_abort(stop_and_exit)
    while loop.running:
        loop.frame()
        loop.wait()
