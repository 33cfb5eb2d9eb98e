"""The game's one save, and what to tell the players about it."""

import logging
from typing import NamedTuple

from tussock.game import SaveDamagedError, SaveError, SaveFile, Saves, SaveTooNewError
from tussock.scenegraph import Node2D
from tussock.values import AnyText

from . import strings
from .progress import Progress

_log = logging.getLogger(__name__)


class Found(NamedTuple):
    progress: Progress | None = None
    news: AnyText = ""
    """A message about what went wrong in loading, if anything did."""
    warning: AnyText = ""
    """A warning to show before starting a new game."""


def load(node: Node2D) -> Found:
    file = _file(node)
    try:
        progress = file.read(None)
    except SaveTooNewError:
        return Found(None, strings.SAVE_TOO_NEW, strings.WILL_NOT_SAVE)
    except SaveError as error:
        _log.info("%s", error)
        damaged = isinstance(error, SaveDamagedError)
        news = strings.SAVE_DAMAGED if damaged else strings.SAVE_UNREADABLE
        return Found(None, news, strings.WILL_REPLACE)
    warning = strings.WILL_REPLACE if progress and not progress.finished else ""
    return Found(progress, strings.SAVE_RECOVERED if file.recovery else "", warning)


def store(node: Node2D, progress: Progress) -> bool:
    """Saves the game, and returns whether that worked. The game can go on either way."""
    try:
        _file(node).write(progress)
    except SaveError as error:
        _log.warning("The game was not saved. %s", error)
        return False
    return True


def _file(node: Node2D) -> SaveFile[Progress]:
    return node.system(Saves).slot("adventure", Progress)
