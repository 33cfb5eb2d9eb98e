"""Takes a game to as many screens as can be reached, in each of its languages."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from traceback import walk_tb

from tussock.game import App, Game
from tussock.scenegraph import SceneStack
from tussock.testing import Harness
from tussock.ui import Menu, RadialMenu
from tussock.values import Key, MouseButton

from .crashes import Crashes
from .report import counted
from .sight import Sight
from .watchdog import Hung, Watchdog

_SETTLE_SECONDS = 0.75
"""Long enough for a usual fade or slide to end."""
_USUAL_SCRIPT = "Enter wait*20 Enter wait*20 Enter wait*20 Escape"
"""For a game that lists none: in most, it gets past the title and opens the pause menu."""
_BY_SCRIPT = "If it needs what a player does first, list keys that lead to it under `scripts`."


@dataclass(frozen=True)
class Plan:
    scripts: tuple[str, ...]
    locales: tuple[str, ...]
    pseudo: bool
    target: str | None
    skin: str | None
    timeout: float


class Tour:
    """Every visit is to a new game with empty folders, so none depends on another."""

    def __init__(
        self, create: Callable[[], App], plan: Plan, sight: Sight, crashes: Crashes
    ) -> None:
        self._create, self._plan, self._sight, self._crashes = create, plan, sight, crashes
        self._named: dict[str, list[str]] = {}
        """Each named scene, and the scripts after which its stack is in the game."""
        self._entered: set[str] = set()
        self._shut: set[str] = set()
        """Scenes that could not be entered, which another language will not change."""
        self._menus: set[str] = set()
        self._played: list[str] = []
        self._when = ""
        self._watchdog, self._hung = Watchdog(plan.timeout), False

    def play(self, locale: str) -> None:
        """A hang ends the whole tour, since each visit might wait as long again."""
        if not self._hung:
            try:
                with self._watchdog.watching():
                    self._visit_all(locale)
            except Hung as hang:
                self._hung = True
                self._crashes.add(hang, self._when)

    def _visit_all(self, locale: str) -> None:
        seen: set[str] = set()
        for script in dict.fromkeys((*(self._plan.scripts or [_USUAL_SCRIPT]), "")):
            try:
                with self._start(locale) as h:
                    self._follow(h, script, seen)
                    self._played += [locale] * (locale not in self._played)
                    self._study(h)
            except (Exception, SystemExit) as crash:
                self._crashes.add(crash, self._when)
        for name, scripts in self._named.items():
            if name not in seen | self._shut:
                self._jump(name, scripts, locale)

    def summary(self) -> str:
        if self._hung:
            return "not all, as the game hangs"
        if not self._played:
            return "none, as the game does not start"
        scripts = self._plan.scripts
        known = self._entered | self._named.keys()
        parts = [
            f"{len(self._entered)} of {counted(len(known), 'named scene')}",
            counted(len(self._menus), "closed menu"),
            counted(len(scripts), "key script") if scripts else "the usual keys",
        ]
        texts = counted(len(self._sight.texts), "text")
        missed = ", ".join(name for name in self._named if name not in self._entered)
        told = f"{texts} in {', '.join(self._played)}, from {', '.join(parts)}"
        return f"{told}. Not reached, so in need of a key script: {missed}" if missed else told

    @contextmanager
    def _start(self, locale: str) -> Iterator[Harness]:
        self._when = "at the start"
        self._watchdog.feed()
        with (
            TemporaryDirectory(prefix="tussock-", ignore_cleanup_errors=True) as home,
            Harness(
                self._create(),
                locale=locale,
                skin=self._plan.skin,
                target=self._plan.target,
                on_missing="fallback",
                home=home,
            ) as h,
        ):
            h.app.on.frame_begin(self._watchdog.feed)
            yield h

    def _follow(self, h: Harness, script: str, seen: set[str] | None) -> None:
        """With `seen`, it looks after each stroke, and adds the scenes on the way."""
        strokes = script.split()
        for done in range(len(strokes) + 1):
            if done:
                self._when = f"after the keys {' '.join(strokes[:done])!r}"
                with _quitting(h):
                    h.keys(strokes[done - 1])
            if done == len(strokes):
                _settle(h)
            if seen is not None and h.running:
                self._sight.glance(h, self._when)
                for stack in _stacks(h):
                    seen.update(filter(None, stack.names))
                    self._entered |= seen
                    for name in stack.entrances() if done == len(strokes) else ():
                        if script not in self._named.setdefault(name, []):
                            self._named[name].append(script)

    def _study(self, h: Harness) -> None:
        """The screen as it is, and then with each closed menu open."""
        when = self._when
        self._sight.study(h, when)
        menus = h.find_all(Menu) if isinstance(h.app, Game) and h.running else []
        closed = [menu for menu in menus if not menu.is_open]
        for menu in closed:
            if not (h.running and menu in h.find_all(Menu)):
                continue
            kind = type(menu).__name__
            self._when = f"with a {kind} opened {when}"
            try:
                with _opened(h, menu):
                    if menu.is_open:
                        self._menus.add(f"{kind} {menus.index(menu)}")
                    self._sight.glance(h, self._when)
                    _settle(h)
                    self._sight.study(h, self._when)
            except Exception as crash:
                self._crashes.add(crash, self._when, _BY_SCRIPT, error=not _lacks_state(crash))
                menu.visible = False

    def _jump(self, name: str, scripts: list[str], locale: str) -> None:
        """Enters a scene directly, after each script in turn until one leaves it what it needs."""
        when, crashes = f"in the scene {name!r}", []
        for script in scripts:
            try:
                with self._start(locale) as h:
                    self._follow(h, script, None)
                    self._when = when
                    for stack in [each for each in _stacks(h) if name in each][:1]:
                        stack.go(stack.entrances()[name])
                        h.step()
                        self._sight.glance(h, when)
                        _settle(h)
                        self._study(h)
                        self._entered.add(name)
                return
            except (Exception, SystemExit) as crash:
                crashes.append(crash)
        self._shut.add(name)
        if not _wants_value(crashes[0]):
            self._crashes.add(crashes[0], when, _BY_SCRIPT, error=not _lacks_state(crashes[0]))


def _stacks(h: Harness) -> list[SceneStack]:
    nodes = h.app.root.walk() if isinstance(h.app, Game) and h.running else ()
    return [stack for node in nodes if (stack := node.find_component(SceneStack))]


@contextmanager
def _opened(h: Harness, menu: Menu) -> Iterator[None]:
    if isinstance(menu, RadialMenu) and menu.trigger:
        bound = (menu.owner or h.game.players.primary).input_map[menu.trigger].buttons
        keys = [each for each in bound if isinstance(each, Key | MouseButton)][:1]
        for key in keys:
            h.press(key)
        h.step()
        yield
        for key in keys:
            h.release(key)
    else:
        menu.open()
        yield
    menu.close()


def _settle(h: Harness) -> None:
    with _quitting(h):
        h.wait(_SETTLE_SECONDS)


@contextmanager
def _quitting(h: Harness) -> Iterator[None]:
    """A plain `sys.exit()` is a way to quit, and no crash."""
    try:
        yield
    except SystemExit as stop:
        if stop.code:
            raise
        h.app.close()


def _wants_value(crash: BaseException) -> bool:
    """Whether a Fresh scene could not be called without the value that its move brings."""
    frame, _ = list(walk_tb(crash.__traceback__))[-1]
    in_engine = frame.f_globals["__name__"].startswith("tussock.scenegraph.")
    return in_engine and isinstance(crash, TypeError) and "required positional" in str(crash)


def _lacks_state(crash: BaseException) -> bool:
    """Whether it may only have come of arriving out of turn, which no player can do."""
    return "NoneType" in str(crash) or isinstance(crash, AssertionError)
