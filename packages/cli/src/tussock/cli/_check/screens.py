"""Checks the text and the sizes of what a game shows now."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tussock.game import Game, target_faults
from tussock.i18n import without_isolates
from tussock.scenegraph import Screen, is_drawn
from tussock.testing import Harness, Overflow
from tussock.ui import Menu, Tabs
from tussock.values import Rect

from .key_names import KeyNames
from .report import Finding, Report
from .words import GLYPH_FIX, Origins

_BY_PLACE = ("off its region", "clipped")
"""The kinds of overflow that are normal for text that is sliding in or scrolling by."""
_MOTION_TICKS = 6
_CAUSES = {
    "truncated": "is cut short",
    "clipped": "is clipped",
    "off its region": "runs off the screen",
    "outside its widget": "runs out of its widget",
    "too small": "is shrunk too far to read, to make its menu fit",
}


class ScreenChecker:
    """Adds a finding for each text that has no glyph, does not fit or is too small."""

    def __init__(
        self,
        origins: Origins,
        missing: Callable[[str, str], set[str]],
        key_names: KeyNames,
        report: Report,
    ) -> None:
        self.texts: set[str] = set()
        self._origins, self._missing, self._report = origins, missing, report
        self._key_names = key_names

    def check_moving(self, h: Harness, when: str) -> None:
        """Checks the screen with no time passing, and ignores what may be in motion."""
        self._check(h, when, settled=False)

    def check_settled(self, h: Harness, when: str) -> None:
        """Checks the screen with each of its tabs, and in each of its skins."""
        self._check(h, when, settled=True)
        if not isinstance(game := h.app, Game):
            return
        for _ in _pages(h, set()):
            self._check(h, when, settled=True)
        original_skin, screens = game.skin, h.find_all(Screen)
        for skin in dict.fromkeys(name for screen in screens for name in screen.skins):
            if h.running and skin != screens[-1].skin:
                game.skin = skin
                self._check(h, f"{when}, in the skin {skin}", settled=False, sizes=False)
                game.skin = original_skin

    def _check(self, h: Harness, when: str, *, settled: bool, sizes: bool = True) -> None:
        if not h.running:
            return
        texts, locale = h.texts(), h.app.locale
        for text in sorted(set(texts) - self.texts):
            if absent := sorted(self._missing(text, locale) - self._report.glyphs):
                self._report.glyphs.update(absent)
                names = ", ".join(f"U+{ord(each):04X}" for part in absent[:8] for each in part)
                problem = f"The game's fonts lack {names}, in {_quoted(text)}."
                path, line, _ = self._origins.find(text, locale)
                self._report.add(Finding(path, line, problem, GLYPH_FIX))
        self.texts.update(texts)
        self._key_names.check(texts, locale, self._origins)
        if sizes and h.app.target:
            for fault in target_faults(h.app, h.render()):
                if fault.kind == "frame too small" and h.app.target.cells and _shows_menu(h):
                    continue  # It has no console here, but in a terminal a menu is drawn in one.
                path, line, _ = self._origins.find(without_isolates(fault.text), locale)
                finding = Finding(path, line, f"{fault.problem} Seen {when}.", fault.fix)
                self._report.add(finding, (fault.kind, path, line or fault.problem))
        overflows = h.overflows()
        placed = [each for each in overflows if each.kind in _BY_PLACE]
        moving = _moving(h) if placed and settled else set()
        for each in overflows:
            if each not in placed or (settled and each.text not in moving):
                self._add(each, when)

    def _add(self, overflow: Overflow, when: str) -> None:
        path, line, template = self._origins.find(overflow.text, overflow.locale)
        cause = _CAUSES[overflow.kind]
        problem = f"In {overflow.locale}, {_quoted(overflow.text)} {cause}. Seen {when}."
        fix = "Give it more room, let it wrap, or shorten it."
        self._report.add(Finding(path, line, problem, fix), (path, line, template))


def _pages(h: Harness, turned: set[Tabs]) -> Iterator[None]:
    """Shows each other page of each Tabs on screen, and then those of the Tabs on that page."""
    for tabs in h.find_all(Tabs):
        if (
            tabs not in turned
            and tabs.usable
            and is_drawn(tabs)
            and (first := tabs.index) is not None
        ):
            turned.add(tabs)
            for index, page in enumerate(tabs.pages):
                if index != first and page.enabled:
                    tabs.index = index
                    tabs.changed.emit(index)  # A game may fill a page as it is turned to.
                    yield
                yield from _pages(h, turned)
            if tabs.index != first and first < len(tabs.pages):
                tabs.index = first
                tabs.changed.emit(first)


def _shows_menu(h: Harness) -> bool:
    return isinstance(h.app, Game) and any(map(is_drawn, h.find_all(Menu)))


def _moving(h: Harness) -> set[str]:
    def places() -> set[tuple[str, Rect]]:
        return {(without_isolates(each.text), each.bounds) for each in h.render().texts}

    before = places()
    h.step(_MOTION_TICKS)
    after = places() if h.running else before
    # A counter that changes where it stands has not moved.
    return {text for text, _ in before - after} & {text for text, _ in after - before}


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
