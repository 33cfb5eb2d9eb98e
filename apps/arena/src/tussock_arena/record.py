"""The best score that any one pilot has made."""

import logging
from dataclasses import dataclass

from tussock.game import SaveDamagedError, SaveError, SaveFile, Saves
from tussock.scenegraph import Node2D
from tussock.values import AnyText

from . import strings

_log = logging.getLogger(__name__)


@dataclass
class Record:
    score: int = 0


def describe(node: Node2D) -> AnyText:
    """Returns a line about the record for the title, which is empty until someone has scored."""
    try:
        best = _file(node).read().score
    except SaveError as error:
        _log.info("%s", error)
        return strings.BEST_UNREADABLE
    return strings.BEST.format(score=best) if best else ""


def submit_score(node: Node2D, score: int) -> AnyText:
    """Keeps a score if it is the best, and gives a line for the results."""
    file = _file(node)
    try:
        try:
            best = file.read().score
        except SaveDamagedError:
            best = 0  # Writing keeps the damaged file aside.
        if score <= best:
            return strings.BEST.format(score=best) if best else ""
        file.write(Record(score))
    except SaveError as error:
        _log.warning("The best score was not saved. %s", error)
        return strings.BEST_UNSAVED
    return strings.NEW_BEST


def _file(node: Node2D) -> SaveFile[Record]:
    return node.system(Saves).slot("best", Record)
