"""Finds English key names, from `player.prompt` or `key_label`, on a screen in another language."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from traceback import walk_stack
from typing import Any
from unittest.mock import patch

from tussock.game import App
from tussock.scenegraph import Player

from .report import Finding, Report
from .source import Source
from .words import Origins

# Enter, Tab, Start and Back are printed on keyboards and pads in most countries.
_WORD = re.compile("(?!(?:Enter|Tab|Start|Back)$)[A-Z][a-z]")
_FIX = "Use action_label or control_label from tussock.ui, which a catalog can translate."


class KeyNames:
    """Remembers the key names that the game's code asks for, and reports those that it shows."""

    def __init__(self, source: Source, report: Report) -> None:
        self._source, self._report = source, report
        self._asked: dict[str, tuple[Path, int]] = {}

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Records each name that is a word, such as Space, with the line that asked for it."""
        with ExitStack() as stack:
            for owner, name in ((Player, "prompt"), (App, "key_label")):
                stack.enter_context(patch.object(owner, name, self._recorded(getattr(owner, name))))
            yield

    def check(self, texts: Iterable[str], locale: str, origins: Origins) -> None:
        """Reports each recorded name in `texts`, unless it is in the wording of their message."""
        if locale.partition("-")[0] == "en":
            return
        for text in texts:
            for name in self._asked.keys() & re.findall(r"\w+", text):
                origin = origins.find(text, locale)
                if text == name or origin.line is None or name not in origin.template:
                    problem = f"In {locale}, the key name {name!r} is shown in English."
                    place = self._asked[name]
                    self._report.add(Finding(*place, problem, _FIX, error=False), (place, name))

    def _recorded(self, method: Callable[..., str]) -> Callable[..., str]:
        def record(*arguments: Any, **options: Any) -> str:
            name = method(*arguments, **options)
            if _WORD.match(name) and name not in self._asked:
                for frame, line in walk_stack(sys._getframe()):
                    if (path := Path(frame.f_code.co_filename)) in self._source.trees:
                        self._asked[name] = path, line
                        break
            return name

        return record
