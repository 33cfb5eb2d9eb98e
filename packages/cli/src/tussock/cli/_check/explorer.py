"""Takes a game to as many screens as can be reached, in each of its languages."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from traceback import walk_tb

from tussock.game import App, Game
from tussock.scenegraph import SceneStack, is_drawn
from tussock.testing import Harness
from tussock.ui import DialogueBox, Menu, RadialMenu
from tussock.values import Device, Key, MouseButton

from .crashes import CrashReporter
from .report import counted
from .screens import ScreenChecker
from .watchdog import HangError, Watchdog

_SETTLE_SECONDS = 0.75
"""Long enough for a usual fade or slide to end."""
_USUAL_SCRIPT = "Enter wait*20 Enter wait*20 Enter wait*20 Escape"
"""For a game that lists none: in most, it gets past the title and opens the pause menu."""


@dataclass(frozen=True)
class Plan:
    """What the command line asks `check` to play."""

    scripts: tuple[str, ...]
    locales: tuple[str, ...]
    pseudo: bool
    target: str | None
    skin: str | None
    timeout: float


class Explorer:
    """Visits a game's screens. Each visit is to a new game, so none depends on another."""

    def __init__(
        self, create: Callable[[], App], plan: Plan, screens: ScreenChecker, crashes: CrashReporter
    ) -> None:
        self._create, self._plan, self._screens, self._crashes = create, plan, screens, crashes
        self._named: dict[str, list[str]] = {}
        """Each named scene, and the scripts after which its stack is in the game."""
        self._entered: set[str] = set()
        self._unreachable: set[str] = set()
        """Scenes that could not be entered, which another language will not change."""
        self._menus: set[str] = set()
        self._played: list[str] = []
        self._when = ""
        self._is_forced = False
        """Whether the game in hand has been put in a state that no input led to."""
        self._watchdog, self._hung = Watchdog(plan.timeout), False

    def play(self, locale: str) -> None:
        """Visits every screen in one language. After a hang it does nothing, to save the wait."""
        if not self._hung:
            try:
                with self._watchdog.watching():
                    self._visit_all(locale)
            except HangError as hang:
                self._hung = True
                self._add_crash(hang)

    def _visit_all(self, locale: str) -> None:
        seen: set[str] = set()
        for script in dict.fromkeys((*(self._plan.scripts or [_USUAL_SCRIPT]), "")):
            try:
                with self._start(locale) as h:
                    self._follow(h, script, seen)
                    self._played += [locale] * (locale not in self._played)
                    self._check_with_menus(h)
            except (Exception, SystemExit) as crash:
                self._add_crash(crash)
        for name, scripts in self._named.items():
            if name not in seen | self._unreachable:
                self._enter_directly(name, scripts, locale)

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
        texts = counted(len(self._screens.texts), "text")
        missed = ", ".join(name for name in self._named if name not in self._entered)
        told = f"{texts} in {', '.join(self._played)}, from {', '.join(parts)}"
        return f"{told}. Not reached, so in need of a key script: {missed}" if missed else told

    @contextmanager
    def _start(self, locale: str) -> Iterator[Harness]:
        self._when, self._is_forced = "at the start", False
        self._watchdog.feed()
        with (
            TemporaryDirectory(prefix="tussock-", ignore_cleanup_errors=True) as home,
            Harness(
                self._create(),
                renderer="soft",  # Shaders are compiled apart, so that a bad one hides no fault.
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
        """Plays a key script. With `seen`, it checks after each stroke and adds the scenes met."""
        strokes = script.split()
        for done in range(len(strokes) + 1):
            if done:
                self._when = f"after the keys {' '.join(strokes[:done])!r}"
                with _quitting(h):
                    h.keys(strokes[done - 1])
            if done == len(strokes):
                _settle(h)
            if seen is not None and h.running:
                self._screens.check_moving(h, self._when)
                for stack in _stacks(h):
                    seen.update(filter(None, stack.names))
                    self._entered |= seen
                    for name in stack.entrances() if done == len(strokes) else ():
                        if script not in self._named.setdefault(name, []):
                            self._named[name].append(script)

    def _check_with_menus(self, h: Harness) -> None:
        """Checks the screen as it is, and then with each closed menu open."""
        when = self._when
        self._screens.check_settled(h, when)
        menus = h.find_all(Menu) if isinstance(h.app, Game) and h.running else []
        # A DialogueBox with nothing to say cannot be opened, and has no text of its own.
        closed = [menu for menu in menus if not (menu.is_open or isinstance(menu, DialogueBox))]
        # Those that a key opens go first, while the game is still as a player could have it.
        for menu in sorted(closed, key=lambda each: not _opening_keys(h, each)):
            if not (h.running and menu in h.find_all(Menu)):
                continue
            kind = type(menu).__name__
            self._when = f"with a {kind} opened {when}"
            try:
                with _quitting(h), self._opened(h, menu):
                    if menu.is_open:
                        self._menus.add(f"{kind} {menus.index(menu)}")
                    self._screens.check_moving(h, self._when)
                    _settle(h)
                    self._screens.check_settled(h, self._when)
            except (Exception, SystemExit) as crash:
                self._add_crash(crash)
                menu.visible, self._is_forced = False, True

    @contextmanager
    def _opened(self, h: Harness, menu: Menu) -> Iterator[None]:
        """Opens a menu for the block, with its key or else by calling `open`."""
        is_held = isinstance(menu, RadialMenu) and menu.trigger is not None
        for key in (keys := _opening_keys(h, menu)):
            h.press(key)
            h.step()
            if not is_held:
                h.release(key)
        if not (menu.is_open or is_held):
            self._is_forced = True
            menu.open()
        yield
        for key in keys:
            h.release(key)
        menu.close()
        if h.running:
            h.step(2)

    def _enter_directly(self, name: str, scripts: list[str], locale: str) -> None:
        """Enters a scene directly, after each script in turn until one leaves it what it needs."""
        when, crashes = f"in the scene {name!r}", []
        for script in scripts:
            try:
                with self._start(locale) as h:
                    self._follow(h, script, None)
                    self._when, self._is_forced = when, True
                    for stack in [each for each in _stacks(h) if name in each][:1]:
                        stack.go(stack.entrances()[name])
                        h.step()
                        self._screens.check_moving(h, when)
                        _settle(h)
                        self._check_with_menus(h)
                        self._entered.add(name)
                return
            except (Exception, SystemExit) as crash:
                crashes.append(crash)
        self._unreachable.add(name)
        if not _lacks_argument(crashes[0]):
            self._crashes.add_forced(crashes[0], when)

    def _add_crash(self, crash: BaseException) -> None:
        (self._crashes.add_forced if self._is_forced else self._crashes.add)(crash, self._when)


def _stacks(h: Harness) -> list[SceneStack]:
    nodes = h.app.root.walk() if isinstance(h.app, Game) and h.running else ()
    return [stack for node in nodes if (stack := node.find_component(SceneStack))]


def _opening_keys(h: Harness, menu: Menu) -> list[Key | MouseButton]:
    """Returns the key that opens a menu, if it has one and a player could open it now."""
    action = (menu.trigger if isinstance(menu, RadialMenu) else None) or menu.toggle
    player = menu.owner or h.game.players.primary
    others = (each for each in h.find_all(Menu) if each.is_open and each.modal and is_drawn(each))
    is_blocked = any(others) and not (isinstance(menu, RadialMenu) and menu.trigger)
    if action is None or action not in player.input_map or is_blocked:
        return []
    if menu.parent and not is_drawn(menu.parent):
        return []
    controls = player.input_map.controls_for(action, Device.KEYBOARD)
    return [each for each in controls if isinstance(each, Key | MouseButton)][:1]


def _settle(h: Harness) -> None:
    with _quitting(h):
        h.wait(_SETTLE_SECONDS)


@contextmanager
def _quitting(h: Harness) -> Iterator[None]:
    """Treats a plain `sys.exit()` in the block as quitting, and not as a crash."""
    try:
        yield
    except SystemExit as stop:
        if stop.code:
            raise
        h.app.close()


def _lacks_argument(crash: BaseException) -> bool:
    """Returns whether a Fresh scene failed for want of the value that its move brings."""
    frame, _ = list(walk_tb(crash.__traceback__))[-1]
    in_engine = frame.f_globals["__name__"].startswith("tussock.scenegraph.")
    return in_engine and isinstance(crash, TypeError) and "required positional" in str(crash)
